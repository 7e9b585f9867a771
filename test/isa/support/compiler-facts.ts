import { spawnSync } from 'node:child_process';
import { LLVM_BIN } from '../../support/tools';
import { assemble, DEVICE_ONLY, HIP_WORDS, tool } from './analyze';

/** The vector registers in a block's `liveins:`. A lane mask has two bits for each register of a tuple. */
function countLiveIns(line) {
  const live = new Set();
  for (const [, tuple, mask] of line.matchAll(/\$(\w+)(?::(0x\w+))?/g)) {
    (tuple.match(/[va]gpr\d+/g) ?? []).forEach((register, place) => {
      if (!mask || (BigInt(mask) >> BigInt(place * 2)) & 3n) live.add(register);
    });
  }
  return live.size;
}

/** By `function.block`. */
function liveInsOf(machineIr) {
  const counts = new Map();
  let [name, block] = ['', ''];
  for (const line of machineIr.split('\n')) {
    name = /^# Machine code for function (\w+)/.exec(line)?.[1] ?? name;
    if (line.startsWith('bb.')) counts.set((block = `${name}.${parseInt(line.slice(3))}`), 0);
    if (line.startsWith('  liveins:')) counts.set(block, countLiveIns(line));
    // The blocks that llc adds for a long branch get only a rough list.
    if (/S_SETPC_B64 |S_ADD_PC_I64 /.test(line)) counts.delete(block);
  }
  return counts;
}

/**
 * Compiles HIP source, and gives the code object with what the compiler knew of each instruction in `kernels`, in order:
 * its loop depth, its line, whether it is a spill, and at the start of a block the live vector registers.
 */
export function compileWithFacts(source, target, kernels, llcFlags = []) {
  const flags = [...DEVICE_ONLY, `--offload-arch=${target}`, '-gline-tables-only', '-S', '-emit-llvm'];
  const input = tool('clang-22', [...flags, '-', '-o', '-'], { input: HIP_WORDS + source });
  // With no clauses, each spill carries its own comment.
  const llc = [`-mcpu=${target}`, '-amdgpu-hard-clause-length-limit=0', '-print-after=stack-frame-layout', ...llcFlags];
  const { stdout, stderr } = spawnSync(`${LLVM_BIN}/llc`, llc, { input, encoding: 'utf8', maxBuffer: 1 << 28 });
  const liveIns = liveInsOf(stderr);
  const facts = Object.fromEntries(kernels.map((name) => [name, []]));
  const now = { name: '', depth: 0, line: 0, live: undefined };
  for (const text of stdout.split('\n')) {
    now.name = /^(\w+):/.exec(text)?.[1] ?? now.name;
    const block = /^(?:\.LBB\d+_|; %bb\.)(\d+):/.exec(text)?.[1];
    if (block) Object.assign(now, { depth: 0, live: liveIns.get(`${now.name}.${block}`) });
    now.depth = Number(/(?:Header=\w+|Loop Header:) Depth=(\d+)/.exec(text)?.[1] ?? now.depth);
    now.line = Number(/^\t\.loc\t\d+ (\d+)/.exec(text)?.[1] ?? now.line);
    if (!/^\t[a-z]+_/.test(text)) continue;
    const spill = { Spill: 'store', Reload: 'reload' }[/Folded (Spill|Reload)/.exec(text)?.[1]] ?? null;
    facts[now.name]?.push({ ...now, mnemonic: text.trim().split(' ')[0], spill });
    now.live = undefined;
  }
  return { file: assemble(stdout, target), facts };
}
