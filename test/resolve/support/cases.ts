import fs from 'node:fs';
import { seeded } from './random';
import { DEBIAN_BITCODE, Tree } from './trees';

const ROOTS = ['a', 'b', 'with space'];
const COMMON_TARGETS =
  'gfx90a gfx90a:xnack+ gfx942:sramecc+:xnack+ gfx942:xnack+:sramecc- gfx906 gfx908:xnack- gfx1030 gfx1100 gfx803';
const RARE_TARGETS =
  'gfx700 gfx801 fiji gfx90c gfx940 gfx950 gfx1010:xnack+ gfx1201 gfx1250 gfx1151 gfx9-generic:xnack+ gfx11-generic amdgcnspirv gfx1100:xnack+ gfx90a:xnack gfx90a: gfx999 GFX90A';
const TOGGLES =
  '-ffast-math -ffinite-math-only -funsafe-math-optimizations -fgpu-flush-denormals-to-zero -fcuda-flush-denormals-to-zero -fhip-fp32-correctly-rounded-divide-sqrt -mwavefrontsize64 -fgpu-sanitize -fsanitize=address';
const OTHERS =
  '-O2 -Ofast -ffp-model=fast -fgpu-rdc -g -cl-finite-math-only -cl-fast-relaxed-math -cl-unsafe-math-optimizations -cl-denorms-are-zero -cl-fp32-correctly-rounded-divide-sqrt -fsanitize=address -fsanitize=address -fsanitize=undefined,address -fsanitize=address,undefined -fno-sanitize=all -fgpu-sanitize';

function compileFlag({ pick, chance }, target) {
  if (chance(0.15)) return [`-mcode-object-version=${pick([4, 4, 5, 5, 5, 6, 6, 6, 3, 7, 'none'])}`];
  const toggle = pick(TOGGLES.split(' '));
  const flag = chance(0.35) ? pick(OTHERS.split(' ')) : chance(0.7) ? toggle : toggle.replace(/^-[fm]/, '$&no-');
  const canBeScoped = /^-(?:f(?!gpu-rdc)|m)/.test(flag) && chance(0.15);
  return canBeScoped ? [`-Xarch_${pick(['device', 'device', 'host', target, 'gfx906'])}`, flag] : [flag];
}

function pathFlag(tree) {
  const { pick, chance } = tree.random;
  const root = () => tree.spell(pick(ROOTS));
  const folder = () => tree.spell(`${pick(ROOTS)}/amdgcn/bitcode`);
  const common = [
    () => [`--rocm-path=${root()}`],
    () => [`--rocm-path=${root()}`],
    () => [`--${pick(['rocm', 'hip'])}-device-lib-path=${folder()}`],
    () => [`--hip-device-lib=${pick(['ocml.bc', 'ockl.bc', 'ocml.amdgcn.bc', 'a/amdgcn/bitcode/hip.bc'])}`],
    () => (chance(0.5) ? ['-resource-dir', tree.spell('resource')] : [`-resource-dir=${tree.spell('resource')}`]),
    () => (chance(0.3) ? ['--sysroot', tree.spell('system')] : [`--sysroot=${tree.spell('system')}`]),
  ];
  const rare = [
    () => [pick(['-nogpulib', '-nocudalib', '--no-offloadlib', '--offloadlib'])],
    () => [`--hip-path=${root()}`],
    () => pick([['--rocm-path', 'a'], ['-mxnack'], ['-parallel-jobs=4']]),
    () => [`--gpu-instrument-lib=${pick(['plain', 'missing', ''])}`],
    () => ['-Xclang', '-mlink-builtin-bitcode', '-Xclang', 'plain'],
    () => pick([['-B', 'tools'], ['-Btools/'], ['-Btools/my-'], ['--prefix=tools'], ['-Bmissing']]),
    () => ['@flags.rsp'],
    () => [pick(['--config=./own.cfg', '--no-default-config', '-no-canonical-prefixes'])],
  ];
  return pick(chance(0.75) ? common : rare)();
}

function someVariables(tree, chances) {
  const { pick, chance } = tree.random;
  const value = (name) => tree.spell(pick(ROOTS) + (name.includes('LIB_PATH') ? '/amdgcn/bitcode' : ''));
  return Object.fromEntries(
    Object.entries(chances).flatMap(([name, odds]) => (chance(odds) ? [[name, value(name)]] : [])),
  );
}

function startTree(folder, seed) {
  const tree = new Tree(folder, seeded(seed));
  tree.oddities();
  return tree;
}

/** A copy of clang inside a mock install, where it deduces its roots from its own place. */
function installedClang(tree, major) {
  const { pick, chance } = tree.random;
  const prefix = pick(['sdk/llvm', 'sdk/lib/llvm', 'sdk/aomp_1', 'sdk', 'sdk/lib']);
  const program = tree.copy(`${prefix}/bin/clang`, `/usr/lib/llvm-${major}/bin/clang`);
  const places = ['sdk', 'sdk/lib', prefix, `${prefix}/lib/clang/${major}`, `${prefix}/lib/clang/${major}/lib`];
  for (const place of new Set(places.filter(() => chance(0.35)))) tree.bitcode(`${place}/amdgcn/bitcode`);
  if (chance(0.7)) tree.file(`${prefix}/bin/lld`);
  if (chance(0.2)) tree.file(`${prefix}/bin/clang.cfg`, `# comment\n@rocm.cfg\n`);
  tree.file(`${prefix}/bin/rocm.cfg`, `--rocm-path='<CFGDIR>/../..'\n`);
  if (chance(0.7)) return program;
  tree.link('elsewhere/bin/clang', program);
  return tree.place('elsewhere/bin/clang');
}

export function clangCase(folder, seed, major) {
  const tree = startTree(folder, seed);
  const { pick, chance, several } = tree.random;
  for (const root of ROOTS) tree.root(root);
  tree.bitcode('resource/lib/amdgcn/bitcode');
  const system = [
    'opt/rocm',
    'opt/rocm-6.2.4',
    'opt/rocm-6.10',
    'opt/rocm-6.10.0',
    'opt/rocm-6.10-12',
    'opt/rocm-dev',
    'usr/local',
    'usr',
  ];
  for (const root of system.filter(() => chance(0.25))) tree.root(`system/${root}`);
  for (const linker of ['tools/lld', 'tools/my-lld']) tree.file(linker);
  tree.file('flags.rsp', `-ffast-math\n"--rocm-path=${tree.folder}/with space"\n`);
  tree.file('own.cfg', '--rocm-path=<CFGDIR>/b -mwavefrontsize64\n');
  const compiler = chance(0.3) ? installedClang(tree, major) : `/usr/bin/${pick(['clang', 'clang++'])}-${major}`;
  const target = pick((chance(0.8) ? COMMON_TARGETS : RARE_TARGETS).split(' '));
  const env = someVariables(tree, {
    ROCM_PATH: 0.8,
    HIP_DEVICE_LIB_PATH: 0.25,
    DEVICE_LIB_PATH: 0.1,
    ROCM_HOME: 0.1,
    HIP_PATH: 0.1,
  });
  if (chance(0.05)) env.COMPILER_PATH = 'missing:tools';
  const flags = [...several(2, () => pathFlag(tree)), ...several(4, () => compileFlag(tree.random, target))].flat();
  return { compiler, target, env, flags, cwd: folder };
}

/** MLIR reads the files and runs the linker, so these roots link to real ones. */
function toolkit(tree, name) {
  const { pick, chance } = tree.random;
  const bitcode = `${name}/${chance(0.9) ? '' : 'lib/llvm/'}amdgcn/bitcode`;
  for (const file of ['ocml.bc', 'ockl.bc', 'hip.bc', 'opencl.bc']) {
    if (chance(0.9)) tree.link(`${bitcode}/${file}`, `${DEBIAN_BITCODE}/${file}`);
    else
      pick([
        () => tree.link(`${bitcode}/${file}`, 'nowhere'),
        () => tree.file(`${bitcode}/${file}/inside`),
        () => tree.file(`${bitcode}/${file.replace('.', '.amdgcn.')}`),
      ])();
  }
  const linker = `${name}/llvm/bin/ld.lld`;
  const real = '/usr/lib/llvm-22/bin/lld';
  if (chance(0.75)) return tree.link(linker, real);
  return pick([
    () => tree.link(`${name}/llvm`, '/usr/lib/llvm-22'),
    () => tree.link(`${name}/lib/llvm/bin/ld.lld`, real),
    () => tree.link(`${name}/llvm/bin/lld`, real),
    () => tree.link(linker, 'ld.lld'),
    () => tree.file(linker, 'not executable', 0o644),
    () => fs.mkdirSync(tree.place(linker)),
  ])();
}

export function mlirCase(folder, seed) {
  const tree = startTree(folder, seed);
  const { pick, chance, several } = tree.random;
  for (const root of [...ROOTS, ...(chance(0.2) ? ['.'] : [])]) toolkit(tree, root);
  const env = someVariables(tree, {
    ROCM_PATH: 0.6,
    ROCM_ROOT: 0.4,
    ROCM_HOME: 0.6,
    HIP_PATH: 0.2,
    HIP_DEVICE_LIB_PATH: 0.2,
  });
  const options = [
    ...(chance(0.25) ? [`toolkit=${tree.spell(pick(['a', 'b'])).trim()}`] : []),
    ...(chance(0.3) ? [`format=${pick(['isa', 'llvm', 'bin', 'fatbin', 'assembly', 'offloading', 'binary'])}`] : []),
  ];
  const calls = [
    '__ocml_erfc_f32',
    '__ocml_erfc_f32',
    '__ockl_median3_f32',
    '__atomic_work_item_fence',
    'printf',
    'mine',
  ];
  const symbols = chance(0.5) ? ['__ocml_erfc_f32'] : [...new Set(several(2, () => pick(calls)))];
  const flags = [`--gpu-module-to-binary=${options.join(' ')}`];
  return {
    compiler: '/usr/bin/mlir-opt-22',
    target: chance(0.9)
      ? pick(['gfx90a', 'gfx942', 'gfx1100'])
      : pick(['gfx803', 'gfx1250', 'gfx11-generic', 'gfx940', 'gfx1170']),
    env,
    flags,
    symbols,
    cwd: folder,
  };
}

/** The Perl hipcc hands paths to a shell unquoted, so these have no spaces. */
export function hipccCase(folder, seed) {
  const tree = startTree(folder, seed);
  const { pick, chance, several } = tree.random;
  for (const root of ['a', 'b']) {
    tree.root(root);
    if (chance(0.7))
      tree.link(`${root}/${pick(['llvm/bin/clang++-15', 'bin/clang++-15', 'llvm/bin/clang-15'])}`, '/usr/bin/clang-15');
    if (chance(0.3)) tree.file(`${root}/bin/rocm_agent_enumerator`);
  }
  const value = (suffix = '') => pick([`${folder}/a`, `${folder}/b`, `${folder}/a`, 'b', '/nonexistent']) + suffix;
  const variables = {
    ROCM_PATH: [0.4, () => (chance(0.1) ? '' : value())],
    HIP_PATH: [0.2, value],
    HIP_CLANG_PATH: [0.4, () => pick(['/usr/bin', '/usr/bin', '/usr/bin', '/nonexistent'])],
    DEVICE_LIB_PATH: [0.3, () => (chance(0.1) ? '' : value('/amdgcn/bitcode'))],
    HIP_DEVICE_LIB_PATH: [0.3, () => value('/amdgcn/bitcode')],
    HIPCC_COMPILE_FLAGS_APPEND: [0.3, () => pick(['-ffast-math', '-fno-fast-math -mcode-object-version=5'])],
    HIP_PLATFORM: [0.9, () => pick(['amd', 'amd', 'amd', 'amd', 'amd', 'hcc', 'rocm'])],
  };
  const env = Object.fromEntries(
    Object.entries(variables).flatMap(([name, [odds, make]]) => (chance(odds) ? [[name, make()]] : [])),
  );
  const flags = several(2, () =>
    pick([
      '-ffast-math',
      '-fno-fast-math',
      '-mwavefrontsize64',
      `--rocm-path=${value()}`,
      `--hip-device-lib-path=${value('/amdgcn/bitcode')}`,
    ]),
  );
  return {
    compiler: '/usr/bin/hipcc',
    target: pick(['gfx90a', 'gfx1030', 'gfx803']),
    env: { PATH: '/usr/bin:/bin', ...env },
    flags,
    cwd: folder,
  };
}
