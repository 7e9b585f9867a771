import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { compilerErrors, findCompiles, NewestBuilds } from '../../src/core';
import { commandText, fingerprintOf } from '../../src/extension/hip-source/command-text';
import { CompileResults } from '../../src/extension/hip-source/compile-results';
import { hipSourceHandlers } from '../../src/extension/inspector/worker/hip-source';
import { OpenFiles, readBinary } from '../../src/extension/inspector/worker/open-files';
import { nodeFileSystem } from '../../src/node/file-system';
import { Cancelled } from '../../src/protocol/rpc';
import { scratchFolder } from '../support/scratch';
import { describeWithTools } from '../support/tools';
import { BARE, CLANG, HEAVY_BODY, PRELUDE, TOOLS } from './support/hip';

const KERNEL = '__global__ void k(float* p) { *p = 1; }\n';
const ADDED = '-c --cuda-device-only -gline-tables-only -Wno-unused-command-line-argument';
const results = new CompileResults();
afterAll(() => results.dispose());

/** An entry is a command, a list of arguments, or its fields. */
function project(entries, files = {}) {
  const root = scratchFolder({ 'k.hip': KERNEL, 'build/prelude.h': PRELUDE, ...files });
  const fieldsOf = (entry) =>
    typeof entry === 'string' ? { command: entry } : Array.isArray(entry) ? { arguments: entry } : entry;
  const database = entries.map((entry) => ({ directory: `${root}/build`, file: '../k.hip', ...fieldsOf(entry) }));
  fs.writeFileSync(`${root}/build/compile_commands.json`, JSON.stringify(database));
  return { root, compiles: (file = 'k.hip', env = {}) => findCompiles(nodeFileSystem, `${root}/${file}`, [root], env) };
}

const run = (compile, signal = new AbortController().signal) => results.compile(compile, signal);
const outcomeOf = (compile, { file, previous }) =>
  hipSourceHandlers(new OpenFiles()).compileOutcome({ compile, file, previous });
const treeOf = (root) => fs.readdirSync(root, { recursive: true }).sort();

describe('the command', () => {
  test.each([
    ['ccache clang++ -O2 -o k.o -c ../k.hip', 'clang++ -O2 ../k.hip'],
    ['CCACHE_DIR=/c sccache distcc /opt/amdclang++ -ok.o -c ../k.hip', 'CCACHE_DIR=/c /opt/amdclang++ ../k.hip'],
    [
      'cmake -E env A="b c" CXX=/bin/g++ ./launch.sh clang++ -c ../k.hip > log 2>&1',
      "A='b c' CXX=/bin/g++ clang++ ../k.hip",
    ],
    ['hipcc --genco ../k.hip && strip k.o', 'HIP_PLATFORM=amd hipcc ../k.hip'],
    ['ccache ./my-compiler --offload-arch=gfx90a ../k.hip', './my-compiler --offload-arch=gfx90a ../k.hip'],
    ['clang++ -MD -MT k.o -MF k.d -MJk.json -Wp,-MMD,k.d -MP ../k.hip', 'clang++ ../k.hip'],
    [
      'clang++ -Xclang -dependency-file -Xclang k.d -Xclang -fno-pch-timestamp ../k.hip',
      'clang++ -Xclang -fno-pch-timestamp ../k.hip',
    ],
    [
      'clang++ -Xarch_device -g0 -Xarch_device -O1 -Xarch_host -O0 -g3 -gcc-toolchain x ../k.hip',
      'clang++ -Xarch_device -O1 -Xarch_host -O0 -gcc-toolchain x ../k.hip',
    ],
    [
      'clang++ -mllvm -info-output-file=x -mllvm -opt-bisect-limit=9 -I -c -include a.cpp ../k.hip',
      'clang++ -mllvm -opt-bisect-limit=9 -I -c -include a.cpp ../k.hip',
    ],
    [
      'clang++ -Xclang=-MT -Xclang=k.o -mllvm=-opt-bisect-limit=9 ../k.hip',
      'clang++ -mllvm -opt-bisect-limit=9 ../k.hip',
    ],
    [
      './my-compiler -I ../c++ --offload-arch=gfx90a ../k.hip',
      './my-compiler -I ../c++ --offload-arch=gfx90a ../k.hip',
    ],
    ['cd ../c++ && cd ../build && clang++ ../k.hip', 'clang++ ../k.hip'],
    ['clang++ -DS=\\"a\\ b\\" ../k.hip ../other.hip lib.a -Wl,-z,now -o app', `clang++ '-DS="a b"' ../k.hip`],
  ])('%s', (command, expected) => {
    const { root, compiles } = project([command], { 'other.hip': '', 'c++/vector': '' });
    expect(commandText(compiles()[0], 'out')).toBe(`cd ${root}/build\n${expected} ${ADDED} -o out`);
  });

  test.each([
    [['g++ -c ../k.hip'], /runs g\+\+, and compiles no code for an AMD GPU/],
    [['nvcc -x cu -c ../k.hip'], /runs nvcc/],
    [['clang++ --cuda-host-only -c ../k.hip'], /compiles no code/],
    [['clang++ $(pkg-config --cflags x) ../k.hip'], /only a shell can expand/],
    [
      [['hipcc', '--offload-arch=gfx906$(date)', '../k.hip']],
      /has --offload-arch=gfx906\$\(date\), which hipcc would hand to a shell/,
    ],
    [["HIPCC_COMPILE_FLAGS_APPEND='-O1; date' hipcc ../k.hip"], /hand to a shell/],
    [['CCC_OVERRIDE_OPTIONS=#+-save-temps clang++ ../k.hip'], /takes -save-temps from CCC_OVERRIDE_OPTIONS/],
    [['clang++ @k.rsp ../k.hip'], /response file .*build\/k.rsp.*Build once/],
    [[{ command: 'clang++ a.hip', file: 'a.hip' }], /k.hip has no entry in .*compile_commands.json. Add it/],
    [
      [{ command: 'clang++ k.hip', file: 'k.hip', directory: '/no/such' }],
      /\/no\/such\/k.hip, which is not on this machine/,
    ],
  ])('%j cannot be used', (entries, message) => expect(() => project(entries).compiles()).toThrow(message));

  test("the editor's variables that add flags are shown, accepted, and write nothing", () => {
    const env = {
      HIPCC_COMPILE_FLAGS_APPEND: '-save-temps -fgpu-rdc "-DA=b c"',
      CCC_OVERRIDE_OPTIONS: '+-O1',
      HOME: '/h',
    };
    const { compiles } = project(["hipcc '-DL=a;b' ../k.hip"]);
    const [compile] = compiles('k.hip', env);
    expect(commandText(compile, 'out')).toContain(
      `\nHIP_PLATFORM=amd HIPCC_COMPILE_FLAGS_APPEND='-DA=b\\ c' CCC_OVERRIDE_OPTIONS=+-O1 hipcc '-DL=a;b' `,
    );
    expect(compile.isRelocatable).toBe(true);
    expect(fingerprintOf(compile)).not.toBe(fingerprintOf(compiles()[0]));
    expect(project(['clang++ ../k.hip']).compiles('k.hip', env)[0].env).toEqual({ CCC_OVERRIDE_OPTIONS: '+-O1' });
  });

  test('a configuration file is shown as text, and may neither write files nor change after that', async () => {
    const { root, compiles } = project(['clang++ --config=./a.cfg ../k.hip'], {
      'build/a.cfg': '# -save-temps\r\n\r\n-g -Wl,-z,now -DA=\u202e\r\n--config=<CFGDIR>/b.cfg',
      'build/b.cfg': '-O1',
    });
    const [compile] = compiles();
    expect(commandText(compile, 'out')).toMatch(/temps\n-g -Wl,-z,now -DA=\\u\{202e\}\n[^]*b.cfg:\n-O1$/);
    fs.writeFileSync(`${root}/build/b.cfg`, '-MF k.d -MD');
    await expect(run(compile)).rejects.toThrow(/b.cfg has changed since the command was shown/);
    expect(compiles).toThrow(/takes -MF k.d from .*b.cfg, and so would write files/);
  });

  test('a missing or damaged database is named', () => {
    const { root, compiles } = project([]);
    fs.writeFileSync(`${root}/build/compile_commands.json`, '[{"file": ');
    expect(compiles).toThrow(/cannot read .*compile_commands.json/);
    fs.rmSync(`${root}/build/compile_commands.json`);
    expect(compiles).toThrow(/CMAKE_EXPORT_COMPILE_COMMANDS/);
  });

  test('entries that differ are all offered, and those that differ only in output once', () => {
    const { compiles } = project([
      'clang++ -DA ../k.hip -o a.o',
      'clang++ -DA ../k.hip -o b.o',
      'clang++ -DB ../k.hip -o c.o',
      'g++ ../k.hip',
    ]);
    expect(compiles().map(({ object }) => object)).toEqual(['a.o', 'c.o']);
  });

  test('a header is compiled through the nearest source that includes it', () => {
    const entries = ['k', 'far', 'twin'].map((name) => ({
      file: `../${name}.hip`,
      command: `clang++ -I ../include ../${name}.hip`,
    }));
    const { root, compiles } = project(entries, {
      'k.hip': '#include <lib/all.h>\n/*\n#include "lonely.h"\n*/',
      'far.hip': '#include "k.hip"',
      'twin.hip': '#include "tile.h"',
      'tile.h': '',
      'lonely.h': KERNEL,
      'include/lib/all.h': '#include "all.h"\n # include "tile.h"',
      'include/lib/tile.h': KERNEL,
    });
    expect(compiles('include/lib/tile.h').map(({ source }) => source)).toEqual([`${root}/k.hip`]);
    expect(() => compiles('lonely.h')).toThrow(/No HIP source .* include lonely.h/);
  });

  test('what is accepted changes with a response file or a configuration file, and not with the source', () => {
    const files = {
      'build/a.rsp': '@b.rsp',
      'build/b.rsp': '-DL=a;b\r\n',
      'build/c.cfg': '@d.cfg',
      'build/d.cfg': '-O1',
    };
    const { root, compiles } = project(['clang++ @a.rsp --config=./c.cfg ../k.hip'], files);
    expect(commandText(compiles()[0], 'out')).toMatch(/'-DL=a;b'[^]*d.cfg:\n-O1/);
    const after = (file, text) => (fs.writeFileSync(`${root}/${file}`, text), fingerprintOf(compiles()[0]));
    const first = after('k.hip', '');
    expect(after('k.hip', KERNEL)).toBe(first);
    expect(new Set([first, after('build/b.rsp', '-DM'), after('build/d.cfg', '-O2')]).size).toBe(3);
  });
});

describeWithTools('compiling with clang', TOOLS, () => {
  const clang = (...flags) => [CLANG, ...BARE, '--offload-arch=gfx906', ...flags, '-c', '../k.hip', '-o', 'k.o'];

  test.each([
    '--offload-arch=gfx1100 -MD -MF k.d -MJ k.json -save-temps -ftime-trace=t.json -Werror',
    '--save-temps=cwd -fsave-optimization-record -foptimization-record-file=r.yaml -fstack-usage --serialize-diagnostics k.dia',
    '-g -gsplit-dwarf -gz -ffile-prefix-map=/=/x/ -Wp,-MD,k.d -fproc-stat-report=p.csv -save-stats',
    '-fgpu-rdc -flto=thin --offload-new-driver',
    '-foffload-lto -emit-llvm -S',
    '-Wp,-dependency-file,k.d,-MT,k -Xclang=-coverage-notes-file=k.gcno -mllvm -info-output-file -mllvm i -mllvm=-time-passes=0',
    '-Xoffload-linker-amdgcn-amd-amdhsa -Map=m -Xoffload-linker --time-trace=t -Xoffload-linker --lto-obj-path=l',
    '@flags.rsp',
  ])('%s gives code with line tables, and leaves nothing in the tree', async (flags) => {
    const { root, compiles } = project([clang(...flags.split(' '))], {
      'build/flags.rsp': '-save-temps\n-MD -MF "a b.d"',
    });
    const before = treeOf(root);
    const { file, output } = await run(compiles()[0]);
    expect([output, treeOf(root), treeOf(path.dirname(file))]).toEqual(['', before, ['k.hip.co']]);
    const [{ targets }] = await new NewestBuilds(nodeFileSystem, readBinary).of(`${root}/k.hip`, [file]);
    const build = { evidence: 'lines', changed: undefined, figures: { vgprSpills: 0 } };
    expect(targets).toMatchObject(flags.includes('gfx1100') ? [build, build] : [build]);
  });

  test('with -fgpu-rdc, what other files define may be missing, and the result says so', async () => {
    const source =
      'extern __device__ float f(float);\nextern __device__ float scale;\n__global__ void k(float* p) { *p = f(scale); }\n';
    const [compile] = project([clang('-fgpu-rdc')], { 'k.hip': source }).compiles();
    expect(await outcomeOf(compile, await run(compile))).toMatch(/1 kernel for gfx906.*without -fgpu-rdc/);
  });

  test('it tells what changed, and a failure gives its errors and keeps the last result', async () => {
    const heavy = (bounds) =>
      `const int N = 90;\n__global__ void ${bounds} heavy(float* out, const float* in, int n) ${HEAVY_BODY}`;
    const { root, compiles } = project([clang('--offload-arch=gfx900', '-fcolor-diagnostics')]);
    const [compile] = compiles();
    const runOn = (text) => (fs.writeFileSync(`${root}/k.hip`, text), run(compile));
    expect(await outcomeOf(compile, await runOn(heavy('')))).toBe(
      'k.hip: 1 kernel for gfx900 and gfx906. VGPR spills in heavy.',
    );

    const failed = await runOn('__device__ void f(int);\n__global__ void k() {\n  f();\n  char c = 999;\n}\n');
    const file = `${root}/k.hip`;
    expect(failed.succeeded).toBe(false);
    expect(compilerErrors(failed.output, compile.directory).placed).toMatchObject([
      { file, line: 3, column: 3, text: "no matching function for call to 'f'", notes: [{ file, line: 1 }] },
    ]);

    const cured = await outcomeOf(compile, await runOn(heavy('__launch_bounds__(256)')));
    expect(cured).toMatch(
      /No VGPR spills. Since the last time, heavy( on gfx\d+)?: VGPR spills \d+ → 0, .*VGPRs 64 → \d+/,
    );
    expect(await outcomeOf(compile, await run(compile))).toMatch(/No figure has changed/);
  });

  test('errors of the back end and of the driver are found too', async () => {
    const source =
      '__global__ void k(int* p) {\n  __attribute__((shared)) int s[99999];\n  s[p[0]] = 1; p[1] = s[p[2]];\n}\n';
    const errorsOf = async (flags) =>
      compilerErrors((await run(project([clang(...flags)], { 'k.hip': source }).compiles()[0])).output, '/');
    expect((await errorsOf([])).placed).toMatchObject([{ line: 1, text: expect.stringContaining('local memory') }]);
    expect((await errorsOf(['--offload-arch=gfx94'])).unplaced[0]).toMatch(/gfx94/);
  });

  test.each([
    ['/no/such/clang++', /is not on this machine. Install it/],
    ['amdclang++-99', /not on the editor's PATH/],
  ])('a missing %s says what to do', (program, message) =>
    expect(run(project([`${program} ../k.hip`]).compiles()[0])).rejects.toThrow(message),
  );
});

describeWithTools('compiling with hipcc', { hipcc: 'hipcc' }, () => {
  const hipcc = (flags) => ({
    file: '../my k.cpp',
    command: `ccache hipcc --offload-arch=gfx906 ${flags} -MD -MF k.d -o k.o -c "../my k.cpp"`,
  });

  test('a .cpp file with the real headers', async () => {
    const source =
      '#include <hip/hip_runtime.h>\n__global__ void __launch_bounds__(64) k(float* p) { p[threadIdx.x] = 1; }\n';
    const { root, compiles } = project([hipcc('-fgpu-rdc --save-temps')], { 'my k.cpp': source });
    const before = treeOf(root);
    const { file } = await run(compiles('my k.cpp', { HIPCC_COMPILE_FLAGS_APPEND: '-save-temps -DA' })[0]);
    const [{ targets }] = await new NewestBuilds(nodeFileSystem, readBinary).of(`${root}/my k.cpp`, [file]);
    expect([targets, treeOf(root)]).toMatchObject([
      [{ id: { target: 'gfx906' }, evidence: 'lines', changed: undefined }],
      before,
    ]);
  });

  test("cancelling ends the compiler's children, and removes their files", async () => {
    // Clang waits for ever on a header that is a pipe.
    const { root, compiles } = project([hipcc('-nogpuinc')], { 'my k.cpp': '#include "pipe.h"\n' });
    execFileSync('mkfifo', [`${root}/pipe.h`]);
    const [compile] = compiles('my k.cpp');
    const work = path.dirname(results.outputOf(compile));
    const processes = () =>
      execFileSync('ps', ['-axww', '-o', 'args='], { encoding: 'utf8' })
        .split('\n')
        .filter((line) => line.includes(work));
    const stop = new AbortController();
    const running = run(compile, stop.signal);
    try {
      await expect.poll(processes, { timeout: 60_000, interval: 200 }).toContainEqual(expect.stringContaining('-cc1'));
    } finally {
      stop.abort();
    }
    await expect(running).rejects.toBeInstanceOf(Cancelled);
    expect([processes(), fs.existsSync(work)]).toEqual([[], false]);
  });
});
