import fs from 'node:fs';
import { expect, test } from 'vitest';
import { openHost, openSysroot } from '../../src/node/machine';
import { sample } from '../support/samples';
import { describeWithTools } from '../support/tools';
import { audit, fault, faults } from './support/check';
import { BUILD_TOOLS, project } from './support/toolchain';

const SYSTEM = '/usr/lib/x86_64-linux-gnu';
const SOURCES = {
  'llvm.cpp': `namespace llvm { namespace cl { int Count; int AddOption() { return ++Count; } }
    struct Pass { virtual ~Pass(); }; Pass::~Pass() {} }`,
  'user.cpp': 'namespace llvm::cl { int AddOption(); } int use() { return llvm::cl::AddOption(); }',
  'newer.cpp': 'namespace llvm { int Newer(); } int use() { return llvm::Newer(); }',
  'pass.cpp':
    'namespace llvm { struct Pass { virtual ~Pass(); }; } struct Mine : llvm::Pass { ~Mine(); }; Mine::~Mine() {}',
  'empty.cpp': '',
  'main.cpp': 'int main() {}',
  'LLVM_21.map': 'LLVM_21 { global: *; };',
  'LLVM_22.map': 'LLVM_22 { global: *; };',
  'OWN.map': 'OWN { global: *; };',
};
const LIB = `lib() { mkdir -p "$(dirname "$1")"; g++ -shared -fPIC -Wl,--no-as-needed,-soname,"\${1##*/}" -o "$@"; }`;
const libraries = (script) => project(SOURCES).run(`${LIB}\n${script}`);
const versioned = (name) => `-Wl,--version-script=${name}.map`;
const HERE = `-Wl,-rpath,'$ORIGIN'`;

describeWithTools('two LLVMs', BUILD_TOOLS, () => {
  test('names the chain, the collisions and the remedy', async () => {
    const plugin = sample('two-llvms/clash/libplugin.so');
    const message =
      /libplugin\.so → libamdhip64\.so\.7 → libamd_comgr\.so\.3 → libLLVM\.so\.22\.0\. 9 symbols.*llvm::cl::.*--exclude-libs/;
    expect(await faults(plugin)).toEqual([fault('two-llvms', message, { severity: 'error' })]);
    expect(await faults(sample('two-llvms'))).toEqual(await faults(plugin));
    const [{ libraries, collisions }] = (await audit(plugin)).chains;
    expect(collisions).toBe(9);
    expect(libraries.map(({ parent, foundBy, providesLlvm }) => [parent, foundBy, providesLlvm])).toEqual([
      [undefined, undefined, true],
      [0, 'RUNPATH', false],
      [1, 'RUNPATH', false],
      [2, 'RUNPATH', true],
    ]);
  });

  test('finds it inside a wheel', async () => {
    const built = project({}).run(
      `for twin in clash clean; do cp -r ${sample('two-llvms')}/$twin .; python3 -m zipfile -c $twin.whl $twin; done`,
    );
    expect(await faults(built.at('clash.whl'))).toEqual([fault('two-llvms', /libplugin\.so exports/)]);
    expect(await faults(built.at('clean.whl'))).toEqual([]);
  });

  test('symbol versions decide, as they do for the loader', async () => {
    const built = libraries(`lib libLLVM.so.22 llvm.cpp ${versioned('LLVM_22')}
      lib libsame.so llvm.cpp libLLVM.so.22 ${versioned('LLVM_22')} ${HERE}
      lib libown.so llvm.cpp libLLVM.so.22 ${versioned('OWN')} ${HERE}
      lib libimports.so user.cpp libLLVM.so.22 ${HERE}
      g++ main.cpp -o app -Wl,--no-as-needed libsame.so ${HERE}`);
    expect(await faults(built.at())).toEqual([fault('two-llvms', /^libsame\.so exports/)]);
    expect(await faults(built.at('app'))).toEqual([fault('two-llvms', /^app → libsame\.so exports/)]);
  });

  test.each([
    ['RPATH is inherited', '--disable-new-dtags', undefined, 'RPATH'],
    ['RPATH comes before LD_LIBRARY_PATH', '--disable-new-dtags', 'other', 'RPATH'],
    ['RUNPATH is not inherited', '--enable-new-dtags', undefined, undefined],
    ['LD_LIBRARY_PATH is searched', '--enable-new-dtags', 'other', 'LD_LIBRARY_PATH'],
  ])('%s', async (_, tags, folder, foundBy) => {
    const built =
      libraries(`lib llvm/libLLVM.so.99 llvm.cpp; cp -r llvm other; lib rocm/libmid.so empty.cpp llvm/libLLVM.so.99
      lib libplugin.so llvm.cpp rocm/libmid.so -Wl,${tags},-rpath,'$ORIGIN/rocm:\${ORIGIN}/llvm'`);
    const env = folder ? { LD_LIBRARY_PATH: built.at(folder) } : {};
    const [{ libraries: chain }] = (await audit(built.at('libplugin.so'), openHost([], env))).chains;
    const found = chain.find(({ name }) => name === 'libLLVM.so.99');
    expect(found?.foundBy).toBe(foundBy);
    const { stdout } = built.attempt(`LD_LIBRARY_PATH=${env.LD_LIBRARY_PATH ?? ''} ldd ./libplugin.so`);
    const loaded = /libLLVM\.so\.99 => (\/\S+)/.exec(stdout)?.[1];
    expect(found?.path).toBe(loaded && fs.realpathSync(loaded));
  });

  test("follows a sysroot's ld.so.conf, even to libraries with no contents", async () => {
    const built = libraries('lib stub/libamdhip64.so.7 empty.cpp; lib libplugin.so llvm.cpp stub/libamdhip64.so.7');
    const root = project({
      'etc/ld.so.conf': 'include ld.so.conf.d/*.conf\n',
      'etc/ld.so.conf.d/rocm.conf': '/opt/rocm/lib # ROCm\n',
      'etc/ld.so.conf.d/i386.conf': '/lib32',
      'lib32/libamdhip64.so.7': '\x7fELF\x01\x01',
      'opt/rocm/lib/libamdhip64.so.7': '',
      'opt/rocm/lib/libamd_comgr.so.3': '',
      'opt/rocm/lib/llvm/lib/libLLVM.so.23.0git': '',
    });
    expect(await faults(built.at('libplugin.so'), openSysroot(root.at()))).toEqual([
      fault('two-llvms', /libamd_comgr\.so\.3 \(by dlopen, inferred\) → libLLVM\.so\.23\.0git/, {
        severity: 'warning',
      }),
    ]);
    expect((await audit(built.at('libplugin.so'))).findings).toEqual([
      fault('two-llvms', /not found/, { severity: 'info' }),
    ]);
  });

  test('an LLVM without RTTI, of another version, or without a symbol', async () => {
    const built = libraries(`lib libLLVM.so llvm.cpp ${versioned('LLVM_21')}; lib libold.so user.cpp libLLVM.so ${HERE}
      lib libLLVM.so llvm.cpp -fno-rtti ${versioned('LLVM_22')}
      lib librtti.so pass.cpp libLLVM.so ${HERE}; lib libplain.so pass.cpp -fno-rtti libLLVM.so ${HERE}
      lib libnewer.so newer.cpp libLLVM.so ${HERE}; lib libplugin.so pass.cpp`);
    expect((await faults(built.at())).sort((a, b) => a.file.localeCompare(b.file))).toEqual([
      fault('llvm-library-mismatch', /libnewer\.so imports.*llvm::Newer/),
      fault('llvm-library-mismatch', /libold\.so was built for LLVM_21.*LLVM 22/, { severity: 'error' }),
      fault('llvm-rtti-mismatch', /librtti\.so.*_ZTIN4llvm4PassE.*-fno-rtti/),
    ]);
    const load = (name) => built.attempt(`python3 -c 'import ctypes; ctypes.CDLL("./${name}")'`).stderr;
    expect(load('librtti.so')).toContain('undefined symbol: _ZTIN4llvm4PassE');
    expect(load('libold.so')).toContain("version `LLVM_21' not found");
    expect(load('libplain.so')).toBe('');
  });
});

const DEBIAN = {
  [`${SYSTEM}/librocrand.so.1`]: 'librocrand1',
  [`${SYSTEM}/librocsparse.so.0`]: 'librocsparse0',
  [`${SYSTEM}/libamdhip64.so.5`]: 'libamdhip64-5',
  [`${SYSTEM}/libLLVM.so.22.1`]: 'libllvm22',
  '/usr/lib/llvm-22/lib/libclang-cpp.so.22.1': 'libclang-cpp22',
  '/usr/lib/llvm-22/bin/llc': 'llvm-22',
  '/usr/lib/llvm-22/bin/mlir-pdll': 'mlir-22-tools',
  '/usr/lib/llvm-22/bin/mlir-translate': 'mlir-22-tools',
};
const STATIC_LLVM = '/usr/lib/llvm-22/lib/libLLVMSupport.a';

describeWithTools("Debian's libraries", { ...BUILD_TOOLS, ...DEBIAN, [STATIC_LLVM]: 'llvm-22-dev' }, () => {
  test.each(Object.keys(DEBIAN))('%s raises nothing', async (file) => {
    expect((await audit(file)).findings).toEqual([]);
  });

  test("a real static LLVM beside the real HIP runtime, through comgr's dlopen", async () => {
    const parts = `empty.cpp -Wl,-u,_ZN4llvm2cl20getRegisteredOptionsERNS0_10SubCommandE ${STATIC_LLVM} ${SYSTEM}/libamdhip64.so.5`;
    const built = libraries(`lib libjit.so ${parts}; lib libhidden.so ${parts} -Wl,--exclude-libs,ALL`);
    const chain =
      /libjit\.so → libamdhip64\.so\.5 → libamd_comgr\.so\.2 \(by dlopen, inferred\) → libLLVM-15\.so\.1\. [\d,]{3,} symbols/;
    expect(await faults(built.at())).toEqual([fault('two-llvms', chain)]);
  });

  test('a library that links another release than comgr does', async () => {
    const built = libraries(`lib libjit.so empty.cpp ${SYSTEM}/libLLVM.so.22.1 ${SYSTEM}/libamdhip64.so.5
      lib libsame.so empty.cpp ${SYSTEM}/libLLVM-15.so.1 ${SYSTEM}/libamdhip64.so.5`);
    expect(await faults(built.at())).toEqual([fault('llvm-library-mismatch', /LLVM 22\.1.*libjit\.so.*LLVM 15/)]);
  });
});
