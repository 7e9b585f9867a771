import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { InputError } from '../../src/base/input-error';
import { NewestBuilds, openObjdump } from '../../src/core';
import { readElf } from '../../src/core/binary/elf/elf-file';
import { readLineTables } from '../../src/core/binary/elf/line-table';
import { hipSourceHandlers } from '../../src/extension/inspector/worker/hip-source';
import { OpenFiles, readBinary } from '../../src/extension/inspector/worker/open-files';
import { nodeFileSystem } from '../../src/node/file-system';
import { nodeProcessRunner } from '../../src/node/process-runner';
import { scratchFolder } from '../support/scratch';
import { describeWithTools, LLVM_BIN } from '../support/tools';
import { compile, HEAVY_BODY, lineWith, PRELUDE, TOOLS } from './support/hip';

const LINES = '-gline-tables-only';

/** What the host's half of a kernel calls. */
const LAUNCH =
  'struct dim3 { int x; }; extern "C" int hipLaunchKernel(const void*, dim3, dim3, void**, unsigned long, void*);';

const NAMES = `typedef float real;
#define OPEN_NAMESPACE namespace lib {
#define CLOSE_NAMESPACE }
__global__ void plain(float* p) { *p = 1; }
namespace a { __global__ void plain(float* p) { *p = 2; } }
extern "C" __global__ void c_name(int* p) { *p = 3; }
namespace { __global__ void hidden(int* p) { *p = 4; } }
static __global__ void local(int* p) { *p = 5; }
__global__ void over(const unsigned* __restrict__ in, long long n = 0) {}
__global__ void over(unsigned* out, long long n) {}
__global__ void over(real x) {}
template <class T, int N> __global__ void tile(T* p) { *p = N; }
template <> __global__ void tile<char, 1>(char* p) { *p = 0; }
template __global__ void tile<int, 2>(int*);
template __global__ void tile<float, 3>(float*);
template <class T> __global__ void unused(T* p) {}
template <class T> struct S { static __global__ void member(T* p) { *p = 6; } };
template struct S<int>;
OPEN_NAMESPACE
__global__ void nested(int* p) { *p = 7; }
CLOSE_NAMESPACE
void* use(int i) { return i ? (void*)hidden : (void*)local; }
`;

const SPILLS = `#include "body.h"
template <int N>
__global__ void heavy(float* out, const float* in, int n) ${HEAVY_BODY}
template __global__ void heavy<4>(float*, const float*, int);
template __global__ void heavy<90>(float*, const float*, int);
__global__ void outer(float* out, const float* in, int n) { body<90>(out, in, n); }
__global__ void lookup(float* out, const int* in) {
  float table[200];
#pragma nounroll
  for (int k = 0; k < 200; k++) table[k] = in[k];
  *out = table[in[__builtin_amdgcn_workitem_id_x()]];
}
`;

const small = (type = 'float') => `__global__ void k(${type}* p) {\n  *p = 1;\n}\n`;
const buildsOf = (path, ...binaries) => new NewestBuilds(nodeFileSystem, readBinary).of(path, binaries);
const targetsOf = async (...args) => (await buildsOf(...args))[0].targets;
const setTime = (file, seconds) => fs.utimesSync(file, seconds, seconds);

describeWithTools('the builds of a source file', TOOLS, () => {
  let root;
  beforeAll(() => {
    root = scratchFolder({
      'prelude.h': PRELUDE,
      'names.hip': NAMES,
      'spills.hip': SPILLS,
      'body.h': `template <int N> __device__ __attribute__((always_inline)) void body(float* out, const float* in, int n) ${HEAVY_BODY}`,
      'scan/main.hip': small(),
      'reduce/main.hip': small(),
      'other.hip': small(),
      'doubles.hip': small('double'),
      'build/scan/.keep': '',
    });
    compile(root, 'names.hip', 'names.co');
    compile(root, 'names.hip', 'names-g.co', LINES);
    compile(root, 'spills.hip', 'spills.co', LINES, '--offload-arch=gfx906,gfx1100', '--no-offload-compress');
  });

  test.each(['names.co', 'names-g.co'])('each definition gets its own kernels from %s', async (binary) => {
    const kernels = await buildsOf(`${root}/names.hip`, `${root}/${binary}`);
    expect(
      kernels.map(
        ({ targets: [build] }) => build && `${build.title.replace(/<(int|float).*/, '<…>')} ×${build.instantiations}`,
      ),
    ).toEqual([
      'plain(float*) ×1',
      'a::plain(float*) ×1',
      'c_name ×1',
      '(anonymous namespace)::hidden(int*) ×1',
      'local(int*) ×1',
      'over(unsigned int const*, long long) ×1',
      'over(unsigned int*, long long) ×1',
      'over(float) ×1',
      'tile<…> ×2',
      'tile<char, 1>(char*) ×1',
      undefined,
      'S<…> ×1',
      'lib::nested(int*) ×1',
    ]);
  });

  test('a template shows its worst instantiation on each target', async () => {
    const [older, newer] = await targetsOf(`${root}/spills.hip`, `${root}/spills.co`);
    expect(older).toMatchObject({
      id: { target: 'gfx906' },
      title: expect.stringContaining('heavy<90>'),
      instantiations: 2,
      figures: { vgprs: 64, occupancy: 4 },
    });
    expect(older.figures.vgprSpills).toBeGreaterThan(0);
    expect(newer).toMatchObject({
      id: { target: 'gfx1100' },
      title: expect.stringContaining('heavy<90>'),
      figures: { vgprSpills: 0 },
    });
  });

  test.each([
    ['line tables', 'a.co', [LINES]],
    ['DWARF 4', 'b.co', ['-gdwarf-4', LINES]],
    ['a build in a container', 'c.co', [LINES, '-fdebug-compilation-dir=/no/such/src']],
    ['the folder of the binary', 'build/scan/app.co', []],
  ])('%s tell files of one name apart', async (_, output, flags) => {
    compile(root, 'scan/main.hip', output, ...flags);
    expect(await targetsOf(`${root}/scan/main.hip`, `${root}/${output}`)).toHaveLength(1);
    expect(await targetsOf(`${root}/reduce/main.hip`, `${root}/${output}`)).toEqual([]);
  });

  test("without line tables, the host's symbols and the parameters rule out another file's kernel", async () => {
    fs.writeFileSync(`${root}/launch.h`, LAUNCH);
    compile(root, 'other.hip', 'host.o', '-include', 'launch.h', '-fhip-new-launch-api');
    expect(await targetsOf(`${root}/other.hip`, `${root}/host.o`)).toMatchObject([{ evidence: 'file-name' }]);
    expect(await targetsOf(`${root}/scan/main.hip`, `${root}/host.o`)).toEqual([]);
    compile(root, 'doubles.hip', 'doubles.co');
    expect(await targetsOf(`${root}/other.hip`, `${root}/doubles.co`)).toEqual([]);
  });

  test('static kernels of one name in one program are told apart by line tables, and else left alone', async () => {
    const kernel = (body) =>
      `static __global__ void k(float* p) { ${body} }\nstatic void* used __attribute__((used)) = (void*)k;\n`;
    const folder = scratchFolder({
      'prelude.h': PRELUDE + LAUNCH,
      'a.hip': kernel(''),
      'b.hip': kernel('p[0] = p[1] * p[2];'),
    });
    const vgprsWith = async (...flags) => {
      for (const name of ['a', 'b']) compile(folder, `${name}.hip`, `${name}.o`, '-fhip-new-launch-api', ...flags);
      execFileSync(`${LLVM_BIN}/ld.lld`, ['-shared', 'a.o', 'b.o', '-o', 'lib.so'], { cwd: folder });
      const both = await Promise.all(['a', 'b'].map((name) => targetsOf(`${folder}/${name}.hip`, `${folder}/lib.so`)));
      return both.map(([build]) => build?.figures.vgprs);
    };
    expect(await vgprsWith('-fPIC')).toEqual([undefined, undefined]);
    const [empty, busy] = await vgprsWith('-fPIC', LINES);
    expect(empty).toBeLessThan(busy);
  });

  test('the newest build counts, a rebuild is followed, and damaged or missing files are passed over', async () => {
    const folder = scratchFolder({ 'prelude.h': PRELUDE, 'k.hip': small(), 'broken.co': '\x7fELF' });
    const [source, first, second] = ['k.hip', 'first.co', 'second.co'].map((name) => `${folder}/${name}`);
    compile(folder, 'k.hip', first, '--offload-arch=gfx906,gfx90a');
    compile(folder, 'k.hip', second);
    const builds = new NewestBuilds(nodeFileSystem, readBinary);
    const now = async () =>
      (await builds.of(source, [first, second, `${folder}/broken.co`, `${folder}/gone.co`]))[0].targets.map(
        ({ id, file, changed }) => [id.target, file, changed],
      );
    [source, first, second].forEach((file, index) => setTime(file, 10 * (index + 1)));
    expect(await now()).toEqual([
      ['gfx906', second, undefined],
      ['gfx90a', first, undefined],
    ]);
    setTime(source, 25);
    expect(await now()).toEqual([['gfx906', second, undefined]]);
    setTime(source, 35);
    expect(await now()).toEqual([
      ['gfx906', second, source],
      ['gfx90a', first, source],
    ]);
    compile(folder, 'k.hip', first, '--offload-arch=gfx1030');
    expect(await now()).toEqual([['gfx1030', first, undefined]]);
  });

  test('a checksum outranks the times, and a changed header is named', async () => {
    const text = `#include "f.h"\n__global__ void k(float* p) { f(p); }\n`;
    const folder = scratchFolder({
      'prelude.h': PRELUDE,
      'k.hip': text,
      'f.h': 'inline __device__ void f(float* p) { p[1] = p[0] * 3; }\n',
    });
    compile(folder, 'k.hip', 'k.co', LINES);
    const changed = async () => (await targetsOf(`${folder}/k.hip`, `${folder}/k.co`))[0].changed;
    setTime(`${folder}/k.co`, 10);
    expect(await changed()).toBeUndefined();
    fs.appendFileSync(`${folder}/f.h`, '\n');
    expect(await changed()).toBe(`${folder}/f.h`);
    fs.writeFileSync(`${folder}/k.hip`, `\n\n${text.replace('p)', 'p, int more)')}`);
    setTime(`${folder}/k.hip`, 5);
    expect(await changed()).toBe(`${folder}/k.hip`);
  });

  async function marksWith(objdump, kernels) {
    const tools = { files: nodeFileSystem, run: nodeProcessRunner, env: {} };
    const worker = hipSourceHandlers(new OpenFiles(), (program) => openObjdump(tools, 'the setting', program));
    const path = `${root}/spills.hip`;
    return worker.spillMarks({ path, kernels: kernels ?? (await buildsOf(path, `${root}/spills.co`)), objdump });
  }

  test('spilling lines are marked with their counts, cause and cure', async () => {
    const { marks, problem } = await marksWith(`${LLVM_BIN}/llvm-objdump`);
    const at = (text) => marks.find(({ line }) => line === lineWith(SPILLS, text));
    expect(problem).toBeUndefined();
    expect(at('acc[k] * x').label).toMatch(/^\d+ spills, \d+ reloads in a loop$/);
    expect(at('acc[k] * x').hover).toMatch(/\| gfx906.*\d+ of 64[^]*Cause on gfx906[^]*Cure:.*launch\\_bounds/);
    expect(at('void outer').label).toMatch(/in a loop at body.h:10$/);
    expect(at('*out = table')).toMatchObject({
      label: 'array in scratch memory',
      hover: expect.stringContaining('Cure'),
    });
    expect(at('int i =')).toBeUndefined();
  });

  test("a kernel's name stays text in the hover's table", async () => {
    const path = `${root}/spills.hip`;
    const kernels = (await buildsOf(path, `${root}/spills.co`)).map(({ definition, targets }) => ({
      definition,
      targets: targets.flatMap((build) => [build, { ...build, title: 'a | [b](c)' }]),
    }));
    const { marks } = await marksWith(`${LLVM_BIN}/llvm-objdump`, kernels);
    expect(marks[0].hover).toContain(String.raw`| gfx906 a \| \[b\](c)&emsp; |`);
  });

  test('without llvm-objdump there are no marks, and the reason is given', async () => {
    expect(await marksWith('/no/objdump')).toEqual({
      marks: [],
      problem: expect.stringContaining('needs llvm-objdump'),
    });
  });

  const rowsOf = (bytes) => {
    const rows = [];
    const source = { size: bytes.length, read: (offset, length) => bytes.subarray(offset, offset + length) };
    readLineTables(readElf(source), (address, _, line) => rows.push([address, line]));
    return rows;
  };

  test.each(['-gdwarf-4', '-gdwarf-5'])('the line table of %s is read as llvm-dwarfdump reads it', (version) => {
    compile(root, 'spills.hip', 'table.co', version, '--no-gpu-bundle-output');
    const dump = execFileSync(`${LLVM_BIN}/llvm-dwarfdump`, ['--debug-line', `${root}/table.co`], { encoding: 'utf8' });
    const expected = [...dump.matchAll(/^(0x[\da-f]{16}) +([1-9]\d*) (?!.*end_sequence)/gm)].map(
      ([, address, line]) => [Number(address), Number(line)],
    );
    const bytes = fs.readFileSync(`${root}/table.co`);
    expect(expected.length).toBeGreaterThan(100);
    expect(rowsOf(bytes)).toEqual(expected);

    const { offset } = readElf(nodeFileSystem.open(`${root}/table.co`)).section('.debug_line');
    const survives = (at, byte) => {
      try {
        return Array.isArray(rowsOf(Buffer.from(bytes).fill(byte, offset + at, offset + at + 1)));
      } catch (error) {
        return error instanceof InputError;
      }
    };
    fc.assert(fc.property(fc.nat(150), fc.nat(255), survives), { seed: 1, numRuns: 300 });
  });
});
