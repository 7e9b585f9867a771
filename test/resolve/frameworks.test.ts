import { describe, expect, test } from 'vitest';
import { namesOf, resolveOn, ROCM, SITE } from './support/machines';

const bitcode = (folder, names) => names.split(' ').map((name) => `${folder}/${name}.bc`);
const SECOND = { ...ROCM, installs: [...ROCM.installs, { root: '/srv/rocm', version: '7.0.2' }] };

describe('FlyDSL', () => {
  const backend = `${SITE}/flydsl/compiler/backends/rocm.py`;
  const bundle = `${SITE}/flydsl/_mlir/_rocm`;
  const released = { ...SECOND, files: [backend] };
  const searching = {
    ...SECOND,
    files: [backend, `${bundle}/.has_inprocess_lld`, ...bitcode(`${bundle}/amdgcn/bitcode`, 'ocml ockl')],
  };
  const withoutLld = { ...SECOND, files: bitcode(`${bundle}/amdgcn/bitcode`, 'ocml ockl') };

  test.each([
    [
      'as released, it is MLIR',
      released,
      { FLYDSL_COMPILE_ROCM_PATH: '/srv/rocm', ROCM_PATH: '/gone' },
      { ok: false, root: '/gone' },
    ],
    [
      'its own variable comes first',
      searching,
      { FLYDSL_COMPILE_ROCM_PATH: '/srv/rocm' },
      { ok: true, root: '/srv/rocm', linksInProcess: true },
    ],
    [
      'then its bundle',
      searching,
      { FLYDSL_COMPILE_ROCM_PATH: '/gone', ROCM_PATH: '/opt/rocm' },
      { ok: true, root: bundle, linker: undefined },
    ],
    [
      'without lld, the first good variable',
      withoutLld,
      { ROCM_PATH: '/gone', ROCM_HOME: '/srv/rocm' },
      { ok: true, linker: '/srv/rocm/llvm/bin/ld.lld' },
    ],
    [
      'an external mlir-opt needs a linker in the root',
      searching,
      { FLYDSL_COMPILE_LLVM_DIR: '/llvm' },
      { ok: false, problems: [{ kind: 'linker' }] },
    ],
    [
      'a space in the winner is refused',
      { ...searching, links: { '/my rocm': '/srv/rocm' } },
      { FLYDSL_COMPILE_ROCM_PATH: '/my rocm' },
      { ok: false },
    ],
  ])('%s', (_, machine, variables, expected) => {
    expect(resolveOn(machine, 'flydsl', variables)).toMatchObject(expected);
  });
});

describe('Triton', () => {
  const backend = `${SITE}/triton/backends/amd`;
  const files = bitcode(`${backend}/lib`, 'asanrtl ocml ockl');
  const older = { [`${backend}/compiler.py`]: 'os.getenv("TRITON_HIP_LLD_PATH")' };

  test('it links its own files, whatever ROCM_PATH says', () => {
    const resolution = resolveOn({ ...ROCM, files }, 'triton', { ROCM_PATH: '/gone', TRITON_ENABLE_ASAN: '1' });
    expect(resolution).toMatchObject({
      ok: true,
      linksInProcess: true,
      problems: [],
      libraries: files.map((path) => ({ path })),
    });
  });

  test('an older one runs the ld.lld of /opt/rocm, and fails without it', () => {
    expect(resolveOn({ ...SECOND, files, contents: older }, 'triton', { ROCM_PATH: '/srv/rocm' }).linker).toBe(
      '/opt/rocm/llvm/bin/ld.lld',
    );
    expect(resolveOn({ files, contents: older }, 'triton').problems[0]).toMatchObject({ kind: 'linker', fatal: true });
  });

  test('a bad TRITON_LIBHIP_PATH is fatal', () => {
    expect(resolveOn({ ...ROCM, files }, 'triton', { TRITON_LIBHIP_PATH: '/opt/rocm/lib' })).toMatchObject({
      ok: false,
      certain: true,
    });
  });

  test('an activated environment comes before that of the workspace', () => {
    const other = '/envs/a/lib/python3.11/site-packages/triton';
    expect(resolveOn({ files: [...files, `${other}/x`] }, 'triton', { VIRTUAL_ENV: '/envs/a' }).program).toBe(other);
  });
});

describe('PyTorch', () => {
  test.each([
    [{ PATH: '/srv/rocm/bin' }, { ok: true, root: '/srv/rocm', llvmMajor: 20 }],
    [
      { ROCM_HOME: '', ROCM_PATH: '' },
      { ok: false, root: '' },
    ],
    [
      { ROCM_HOME: '/gone' },
      { ok: false, problems: [{ kind: 'root', variable: 'ROCM_HOME', path: '/gone/bin/hipcc' }] },
    ],
    [
      { ROCM_HOME: '/opt/rocm', ROCM_PATH: '/srv/rocm' },
      { ok: true, root: '/opt/rocm', llvmMajor: 20, problems: [{ kind: 'mixed' }] },
    ],
    [
      { ROCM_HOME: '/opt/rocm', ROCM_PATH: '/opt/rocm-6.4.1' },
      { ok: true, problems: [] },
    ],
  ])('with %j', (variables, expected) => {
    expect(resolveOn(SECOND, 'pytorch', variables)).toMatchObject(expected);
  });
});

describe('AMDGPU.jl', () => {
  const artifact = '/home/a/.julia/artifacts/5ad5/amdgcn/bitcode';
  const files = bitcode(
    artifact,
    'hip ockl ocml opencl oclc_isa_version_1100 oclc_abi_version_500 oclc_wavefrontsize64_off oclc_wavefrontsize64_on',
  );
  const HOME = '/home/a';

  test('its artifact beats the environment, and missing files are passed over', () => {
    const resolution = resolveOn(
      { ...ROCM, files },
      'amdgpu-jl',
      { HOME, HIP_DEVICE_LIB_PATH: '/gone' },
      { target: 'gfx1100' },
    );
    expect(resolution).toMatchObject({ ok: true, root: '/opt/rocm', linker: '/opt/rocm/lib/llvm/bin/ld.lld' });
    expect(namesOf(resolution).join(' ')).toBe(
      'hip ockl opencl ocml oclc_isa_version_1100 oclc_abi_version_500 oclc_wavefrontsize64_off',
    );
  });

  test("it follows the installed package's order, and warns of a missing ISA file", () => {
    const contents = {
      '/home/a/.julia/packages/AMDGPU/x1/src/compiler/device_libs.jl':
        'names = ("hc", "hip", "opencl", "ocml", "ockl", "irif")',
    };
    const resolution = resolveOn({ ...ROCM, files, contents }, 'amdgpu-jl', { HOME });
    expect(namesOf(resolution).slice(0, 4)).toEqual(['hip', 'opencl', 'ocml', 'ockl']);
    expect(resolution).toMatchObject({ ok: true, installed: true, problems: [{ kind: 'isa' }] });
  });

  test('without the artifact, ROCM_PATH comes before HIP_DEVICE_LIB_PATH', () => {
    expect(resolveOn(ROCM, 'amdgpu-jl', { HIP_DEVICE_LIB_PATH: '/gone', ROCM_PATH: '/opt/rocm' }).ok).toBe(true);
    expect(resolveOn(ROCM, 'amdgpu-jl', { HIP_DEVICE_LIB_PATH: '/gone' }).problems).toMatchObject([
      { variable: 'HIP_DEVICE_LIB_PATH' },
    ]);
  });
});

describe('Quadrants', () => {
  const names =
    'ocml oclc_wavefrontsize64_on ockl oclc_abi_version_400 oclc_correctly_rounded_sqrt_off oclc_daz_opt_off oclc_finite_only_off oclc_isa_version_90a oclc_unsafe_math_off opencl';
  const machine = { ...SECOND, files: bitcode(`${SITE}/quadrants/_lib/runtime_rocm70`, names) };

  test('ROCM_PATH gives only the linker, and a bad one is passed over', () => {
    const resolution = resolveOn(machine, 'quadrants', { ROCM_PATH: '/srv/rocm' });
    expect([resolution.linker, namesOf(resolution).join(' ')]).toEqual(['/srv/rocm/llvm/bin/ld.lld', names]);
    expect(resolveOn(machine, 'quadrants', { ROCM_PATH: '/gone' })).toMatchObject({
      ok: true,
      linker: '/opt/rocm/llvm/bin/ld.lld',
    });
  });

  test('it fails on a target that it does not bundle', () => {
    expect(resolveOn(machine, 'quadrants', {}, { target: 'gfx1250' }).problems).toMatchObject([
      { kind: 'isa', fatal: true },
    ]);
  });
});

describe('comgr', () => {
  test('it ignores ROCM_PATH, and HIP_DEVICE_LIB_PATH overrides its built-in copies', () => {
    expect(resolveOn(SECOND, 'comgr', { ROCM_PATH: '/srv/rocm' })).toMatchObject({
      ok: true,
      root: '/opt/rocm-6.4.1/llvm',
      libraries: [],
    });
    expect(resolveOn(SECOND, 'comgr', { HIP_DEVICE_LIB_PATH: '/gone' }).ok).toBe(false);
  });

  test('the library that is loaded decides', () => {
    const links = { ...ROCM.links, '/srv/rocm/llvm/lib/clang/20/lib/amdgcn': '/srv/rocm/amdgcn' };
    const { libraries } = resolveOn({ ...SECOND, links }, 'comgr', { LD_LIBRARY_PATH: '/srv/rocm/lib' });
    expect(libraries[1].path).toBe('/srv/rocm/llvm/lib/clang/20/lib/amdgcn/bitcode/ocml.bc');
  });
});
