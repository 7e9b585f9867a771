import { execFileSync } from 'node:child_process';

const FEWEST_VALUES = 8;
const MOST_VALUES = 200;

/** Loads `count` values, works on them in a loop, and stores them: `3 * count + 4` instructions. */
function stage(count, label) {
  const each = (instruction) => Array.from({ length: count }, (_, index) => instruction(`v${index + 2}`));
  return [
    ...each((value) => `global_load_dword ${value}, v[0:1], off`),
    's_mov_b32 s8, 9',
    `${label}:`,
    ...each((value) => `v_mul_f32 ${value}, ${value}, ${value}`),
    's_sub_u32 s8, s8, 1',
    's_cmp_lg_u32 s8, 0',
    `s_cbranch_scc1 ${label}`,
    ...each((value) => `global_store_dword v[0:1], ${value}, off`),
  ];
}

/** Builds a code object whose one kernel, `name`, has at least so many instructions, and a pressure that never rests. */
export function compileChartedKernel(clang, output, name, instructions) {
  const stages = [];
  for (let total = 0; total < instructions;) {
    const count = FEWEST_VALUES + ((stages.length * 73) % (MOST_VALUES - FEWEST_VALUES));
    stages.push(stage(count, `.Lstage${stages.length}`).join('\n'));
    total += 3 * count + 4;
  }
  // clang takes minutes over so much inline assembly, so it is put into clang's output.
  const source = `extern "C" __attribute__((global, amdgpu_flat_work_group_size(1, 256))) void ${name}() {
    __asm__ volatile("s_nop 7" ::: "s8", "v${MOST_VALUES + 1}"); }`;
  const device = ['--cuda-device-only', '--no-gpu-bundle-output', '-nogpuinc', '-nogpulib', '--offload-arch=gfx942'];
  const frame = execFileSync(clang, ['-x', 'hip', '-O2', '-S', ...device, '-', '-o', '-'], { input: source });
  const input = frame.toString().replace('s_nop 7', stages.join('\n'));
  execFileSync(clang, ['-x', 'assembler', '--target=amdgcn-amd-amdhsa', '-mcpu=gfx942', '-', '-o', output], { input });
}
