import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { CLASSES_WITH_TYPEINFO } from '../../src/core/knowledge/tables/llvm-classes';
import { audit } from '../audit/support/check';
import { BUILD_TOOLS, project } from '../audit/support/toolchain';
import { check, checkFolder } from '../support/check';
import { runCli } from '../support/cli';
import { scratchFolder } from '../support/scratch';
import { describeWithTools } from '../support/tools';
import { HERE, libraries, loadError, versioned } from './support/llvm-builds';
import { configureWith, FIND, HOST, listFile, llvmPrefix, unmarked } from './support/llvm-projects';
import { ruleTester } from './support/rule-tester';

const rule = ruleTester('llvm-rtti-mismatch');

describeWithTools('an LLVM without RTTI', BUILD_TOOLS, () => {
  test('fails only the library that needs its type information', async () => {
    const built = libraries(`lib libLLVM.so llvm.cpp -fno-rtti ${versioned('LLVM_22')}
      lib librtti.so pass.cpp libLLVM.so ${HERE}; lib libplain.so pass.cpp -fno-rtti libLLVM.so ${HERE}
      lib libplugin.so pass.cpp`);
    await rule.auditFires(built.at(), /librtti\.so.*_ZTIN4llvm4PassE.*-fno-rtti/);
    await rule.auditQuiet(built.at('libplain.so'));
    expect(loadError(built, 'librtti.so')).toContain('undefined symbol: _ZTIN4llvm4PassE');
    expect(loadError(built, 'libplain.so')).toBe('');
  });

  test.each([
    ['exported', ''],
    ['hidden', '-Wl,--exclude-libs,ALL'],
  ])('shows in a stripped library that holds it, with its symbols %s', async (_, flags) => {
    const built = libraries(`g++ -c -fPIC -fno-rtti llvm.cpp -o off.o; ar rc off.a off.o
      g++ -c -fPIC llvm.cpp -o on.o; ar rc on.a on.o
      lib libbad.so pass.cpp off.a -s ${flags}; lib libgood.so pass.cpp on.a -s ${flags}`);
    await rule.auditFires(built.at('libbad.so'), /typeinfo for llvm::Pass.*linked into it/);
    await rule.auditQuiet(built.at('libgood.so'));
    expect(loadError(built, 'libbad.so')).toContain('undefined symbol: _ZTIN4llvm4PassE');
    expect(loadError(built, 'libgood.so')).toBe('');
  });
});

const [OFF, ON] = [llvmPrefix('OFF'), llvmPrefix('ON')];
const PASS = `#include "llvm/Pass.h"
struct Mine : llvm::ModulePass {
  Mine(char &id) : ModulePass(id) {}
  bool runOnModule(llvm::Module &) override { return false; }
};
llvm::Pass *make(char &id) { return new Mine(id); }\n`;
const TARGET = 'add_library(jit SHARED jit.cpp)';
const workspace = (body, more = {}) => ({ 'CMakeLists.txt': listFile(body), 'jit.cpp': PASS, ...more });
const PLAIN = `${FIND}\n${TARGET}`;
const fires = (files, mentions = []) => rule.fires(files, { machine: HOST, mentions });
const quiet = (files) => rule.quiet(unmarked(files), HOST);

describe('the LLVM that is selected', () => {
  const script = (text) => workspace(PLAIN, { 'build.sh': `#!/bin/sh\n${text}\n` });
  const preset = (fields) =>
    workspace(PLAIN, {
      'CMakePresets.json': JSON.stringify({ version: 3, configurePresets: [{ name: 'a', ...fields }] }),
    });

  test.each([
    ['-DLLVM_DIR', (at) => script(configureWith(at))],
    ['a typed option', (at) => script(`mkdir -p build && cd build\ncmake .. -D LLVM_DIR:PATH=«${at}/lib/cmake/llvm»`)],
    ['LLVM_DIR of the environment', (at) => script(`export LLVM_DIR=«${at}»\ncmake -B build`)],
    ['-DLLVM_ROOT', (at) => script(`cmake -B build -DLLVM_ROOT=«${at}» "$@"`)],
    ['LLVM_ROOT of the environment', (at) => script(`LLVM_ROOT=«${at}» cmake -B build`)],
    ['-DCMAKE_PREFIX_PATH', (at) => script(`cmake -B build -DCMAKE_PREFIX_PATH="/nowhere;«${at}»"`)],
    [
      'CMAKE_PREFIX_PATH of the environment',
      (at) => script(`export CMAKE_PREFIX_PATH=«${at}»:$CMAKE_PREFIX_PATH\ncmake -B build`),
    ],
    [
      'a variable set after a module is loaded',
      (at) => script(`module load gcc\nexport LLVM_DIR=«${at}»\ncmake -B build`),
    ],
    ['llvm-config', (at) => script(`cmake -B build -DLLVM_DIR=«$(${at}/bin/llvm-config --cmakedir)»`)],
    [
      'llvm-config on PATH',
      (at) => script(`export PATH=${at}/bin:$PATH\nP=$(llvm-config --prefix)\ncmake -B build «-DLLVM_ROOT=$P»`),
    ],
    ['PATH', (at) => script(`export PATH=«${at}/bin»:$PATH\ncmake -B build`)],
    ['CMAKE_ARGS', (at) => script(`CMAKE_ARGS="-DLLVM_DIR=«${at}/lib/cmake/llvm»" pip install .`)],
    ["pip's settings", (at) => script(`pip install . -Ccmake.define.LLVM_DIR=«${at}/lib/cmake/llvm»`)],
    [
      'a Makefile',
      (at) => workspace(PLAIN, { Makefile: `LLVM = «${at}»\nall:\n\tcmake -B build -DLLVM_ROOT=$(LLVM)\n` }),
    ],
    [
      'a script in a folder',
      (at) => workspace(PLAIN, { 'scripts/build.sh': `cd "$(dirname "$0")/.."\n${configureWith(at)}` }),
    ],
    ['a preset', (at) => preset({ cacheVariables: { LLVM_DIR: `«${at}/lib/cmake/llvm»` } })],
    ["a preset's environment", (at) => preset({ environment: { LLVM_ROOT: `«${at}»` } })],
    ...['--toolchain sdk.cmake', '-DCMAKE_TOOLCHAIN_FILE=$PWD/sdk.cmake', '-C sdk.cmake'].map((option) => [
      option,
      (at) => ({ ...script(`cmake -B build ${option}`), 'sdk.cmake': `set(LLVM_ROOT «${at}» CACHE PATH "")` }),
    ]),
    [
      'a toolchain file of the environment',
      (at) => ({ ...script('CMAKE_TOOLCHAIN_FILE=sdk.cmake cmake -B build'), 'sdk.cmake': `set(LLVM_ROOT «${at}»)` }),
    ],
    [
      "a preset's toolchain file",
      (at) => ({ ...preset({ toolchainFile: 'sdk.cmake' }), 'sdk.cmake': `list(APPEND CMAKE_PREFIX_PATH «${at}»)` }),
    ],
    [
      "a variable of the project's own",
      (at) => workspace(`set(LLVM_ROOT \${SDK})\n${PLAIN}`, { 'a.sh': `cmake -B build -DSDK=«${at}»` }),
    ],
    ['set', (at) => workspace(`set(LLVM_DIR «${at}/lib/cmake/llvm»)\n${PLAIN}`)],
    [
      'a default',
      (at) =>
        workspace(`if(NOT DEFINED LLVM_DIR)\nset(LLVM_DIR "«${at}/lib/cmake/llvm»" CACHE PATH "")\nendif()\n${PLAIN}`),
    ],
    ['list(APPEND)', (at) => workspace(`list(APPEND CMAKE_PREFIX_PATH «${at}»)\n${PLAIN}`)],
    ['HINTS', (at) => workspace(`find_package(LLVM REQUIRED CONFIG HINTS «${at}»)\n${TARGET}`)],
    ['PATHS', (at) => workspace(`find_package(LLVM REQUIRED PATHS «${at}» NO_DEFAULT_PATH)\n${TARGET}`)],
    [
      'MLIR_DIR',
      (at) =>
        workspace(`find_package(MLIR REQUIRED CONFIG)\n${TARGET}`, {
          'a.sh': `cmake -DMLIR_DIR=«${at}/lib/cmake/mlir» .`,
        }),
    ],
    [
      'a variable that an included file copies',
      (at) =>
        workspace(`include(cmake/Core.cmake)\nadd_subdirectory(lib)`, {
          'cmake/Core.cmake': `option(WITH_LLVM "" ON)\nif(WITH_LLVM)\nif(DEFINED ENV{LLVM_DIR})\nset(LLVM_DIR $ENV{LLVM_DIR})\nendif()\n${FIND}\nendif()`,
          'lib/CMakeLists.txt': 'add_library(jit ../jit.cpp)',
          'build.sh': `export LLVM_DIR=«${at}»\npip install -e .`,
        }),
    ],
  ])('by %s', (_, filesWith) => {
    fires(filesWith(OFF), ['without RTTI', 'Mine derives from llvm::ModulePass']);
    quiet(filesWith(ON));
  });

  test.each(['NO', '0', 'false', '""', ''])('has no RTTI with the value %j', (value) =>
    fires(script(configureWith(llvmPrefix(value)))),
  );
  test.each(['YES', '1', 'True', '${UNKNOWN}'])('may have it with %j', (value) =>
    quiet(script(configureWith(llvmPrefix(value)))),
  );

  test.each([
    ['an option wins over the environment', script(`export LLVM_DIR=${OFF}\n${configureWith(ON)}`)],
    ['an earlier prefix wins', script(`cmake -B build "-DCMAKE_PREFIX_PATH=${ON};${OFF}"`)],
    ['an earlier prefix is unknown', script(`cmake -B build "-DCMAKE_PREFIX_PATH=$SDK;${OFF}"`)],
    ['the variable is not exported', script(`LLVM_DIR=${OFF}\ncmake -B build`)],
    ['the script installs it', script(`cmake --install llvm-build --prefix=${OFF}\n${configureWith(OFF)}`)],
    [
      "a script replaces the project's default",
      workspace(`set(LLVM_DIR ${OFF}/lib/cmake/llvm CACHE PATH "")\n${PLAIN}`, { 'a.sh': configureWith(ON) }),
    ],
    [
      'the project replaces the option',
      workspace(`set(LLVM_DIR ${ON}/lib/cmake/llvm)\n${PLAIN}`, { 'a.sh': configureWith(OFF) }),
    ],
    ['a -C file sets no cache entry', { ...script('cmake -C a.cmake .'), 'a.cmake': `set(LLVM_ROOT ${OFF})` }],
    [
      'an option replaces the entry of a -C file',
      { ...script(`cmake -C a.cmake -DLLVM_ROOT=${ON} .`), 'a.cmake': `set(LLVM_ROOT ${OFF} CACHE PATH "" FORCE)` },
    ],
    [
      'a toolchain file moves the search',
      { ...script(`cmake --toolchain a.cmake -DLLVM_ROOT=${OFF} .`), 'a.cmake': 'set(CMAKE_FIND_ROOT_PATH /arm)' },
    ],
    ['the project does not look for it', workspace(TARGET, { 'a.sh': configureWith(OFF) })],
  ])('is another, or unknown, when %s', (_, files) => {
    expect(check(unmarked(files), HOST).diagnostics.filter((each) => each.rule.startsWith('llvm-'))).toEqual([]);
  });

  test('is noted in the editor, which presumes its own machine', () => {
    const root = scratchFolder(unmarked(script(configureWith(OFF))));
    const { diagnostics } = checkFolder(root, {
      presumeHost: true,
      openHost: () => ({ ...HOST, gpus: [{ node: 1, processor: 'gfx90a' }] }),
    });
    expect(diagnostics).toMatchObject([{ rule: 'llvm-rtti-mismatch', severity: 'info' }]);
  });

  test('is unknown with no machine', () => rule.quiet(unmarked(script(configureWith(OFF)))));
});

describe('what the project needs', () => {
  const given = (body, options, more) => workspace(body, { 'build.sh': configureWith(OFF, options), ...more });
  const ADAPTS = 'if(NOT LLVM_ENABLE_RTTI)\nstring(APPEND CMAKE_CXX_FLAGS " -fno-rtti")\nendif()';

  test.each([
    [`${PLAIN}\ntarget_compile_options(jit PRIVATE -frtti)`, '', '-frtti'],
    [`${PLAIN}\ntarget_compile_options(jit PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-frtti>)`, '', '-frtti'],
    [
      `${PLAIN}\nset_target_properties(jit PROPERTIES COMPILE_FLAGS "-O2 -frtti")`,
      '-DCMAKE_CXX_FLAGS=-fno-rtti',
      '-frtti',
    ],
    [
      `${FIND}\n${ADAPTS}\n${TARGET}\nset_source_files_properties(jit.cpp PROPERTIES COMPILE_OPTIONS -frtti)`,
      '',
      '-frtti',
    ],
    [PLAIN, '-DCMAKE_CXX_FLAGS="-fno-rtti -frtti"', '-frtti'],
    [`${PLAIN}\nadd_library(other other.cpp)\ntarget_compile_options(other PRIVATE -fno-rtti)`, '', 'default'],
    [`${FIND}\nif(LLVM_ENABLE_RTTI)\nadd_compile_options(-fno-rtti)\nendif()\n${TARGET}`, '', 'default'],
    [`${FIND}\ninclude(AddLLVM)\ninclude(HandleLLVMOptions)\n${TARGET}`, '', 'default'],
    [
      `${FIND}\ninclude(AddLLVM)\nset(LLVM_REQUIRES_RTTI ON)\nadd_llvm_library(jit MODULE jit.cpp)`,
      '',
      'LLVM_REQUIRES_RTTI',
    ],
    [`${FIND}\nif(NOT LLVM_ENABLE_RTTI)\nmessage(FATAL_ERROR "Needs RTTI")\nendif()`, '', 'Needs RTTI'],
  ])('fails: %j %s', (body, options, word) => fires(given(body, options), [word]));

  test.each([
    [`${FIND}\n${ADAPTS}\n${TARGET}`, ''],
    [
      `${PLAIN}\nif(LLVM_ENABLE_RTTI)\ntarget_compile_options(jit PRIVATE -frtti)\nelse()\ntarget_compile_options(jit PRIVATE -fno-rtti)\nendif()`,
      '',
    ],
    [`${PLAIN}\ntarget_compile_options(jit PRIVATE $<IF:$<BOOL:\${LLVM_ENABLE_RTTI}>,-frtti,-fno-rtti>)`, ''],
    [`${PLAIN}\ntarget_compile_options(jit PRIVATE $<IF:$<NOT:$<BOOL:\${LLVM_ENABLE_RTTI}>>,-fno-rtti,-frtti>)`, ''],
    [`${PLAIN}\ntarget_compile_options(jit PRIVATE -fno-rtti)`, '-DCMAKE_CXX_FLAGS=-frtti'],
    [
      `${PLAIN}\nadd_library(flags INTERFACE)\ntarget_compile_options(flags INTERFACE -fno-rtti)\ntarget_link_libraries(jit flags)`,
      '',
    ],
    [`${PLAIN}\nset_source_files_properties(jit.cpp PROPERTIES COMPILE_FLAGS -fno-rtti)`, ''],
    [`${PLAIN}\nadd_definitions(-fno-rtti)`, ''],
    [`${FIND}\ninclude(AddLLVM)\n${TARGET}\nllvm_update_compile_flags(jit)`, ''],
    [`${FIND}\ninclude(AddLLVM)\nadd_llvm_library(jit MODULE jit.cpp)`, '-DLLVM_ENABLE_RTTI=ON'],
    [`${FIND}\nset(CMAKE_CXX_FLAGS_RELEASE "-O2 -fno-rtti")\n${TARGET}`, ''],
    [`${FIND}\ninclude(CompanyFlags)\n${TARGET}`, ''],
    [`${FIND}\noption(JIT "" OFF)\nif(JIT)\n${TARGET}\nendif()`, ''],
    [PLAIN, '-DCMAKE_CXX_FLAGS=-fno-rtti'],
    [PLAIN, '-DCMAKE_CXX_FLAGS="$(llvm-config --cxxflags)"'],
    [PLAIN, '-C missing.cmake'],
    [PLAIN, '--toolchain $FILE'],
  ])('adapts, or may: %j %s', (body, options) => quiet(given(body, options)));

  test.each([
    ['-C', 'set(CMAKE_CXX_FLAGS FLAG_HERE CACHE STRING "")'],
    ['--toolchain', 'set(CMAKE_CXX_FLAGS_INIT FLAG_HERE)'],
  ])('takes the flags of a file that %s names', (option, text) => {
    fires(given(PLAIN, `${option} a.cmake`, { 'a.cmake': text.replace('FLAG_HERE', '-O2') }));
    quiet(given(PLAIN, `${option} a.cmake`, { 'a.cmake': text.replace('FLAG_HERE', '-fno-rtti') }));
  });

  test('-frtti on code that derives from nothing is only noted', () => {
    const files = given(`${PLAIN}\ntarget_compile_options(jit PRIVATE -frtti)`, '', {
      'jit.cpp': '#include "llvm-c/Core.h"',
    });
    rule.notes(unmarked(files), [/once it derives/], HOST);
  });

  describeWithTools(
    'by the compiler',
    { ...BUILD_TOOLS, '/usr/lib/llvm-22/lib/libLLVMSupport.a': 'llvm-22-dev' },
    () => {
      const STREAM =
        'void write_impl(const char *, size_t) override {} uint64_t current_pos() const override { return 0; }';
      test.each([
        [
          true,
          `using namespace llvm; class Null final : public raw_ostream { ${STREAM} }; void *make() { return new Null; }`,
        ],
        [true, 'bool is(llvm::raw_ostream *out) { return dynamic_cast<llvm::raw_fd_ostream *>(out); }'],
        [true, '#include "llvm/Support/Format.h"\nvoid say(int n) { llvm::outs() << llvm::format("%d", n); }'],
        [true, '#include "llvm/Support/CommandLine.h"\nstatic llvm::cl::opt<int> level("level");'],
        [false, `class Unused : public llvm::raw_ostream { ${STREAM} };`],
        [false, 'struct Mine : llvm::StringRef {}; Mine mine; // struct Old : llvm::raw_ostream {}; Old old;'],
      ])('needs typeinfo: %s, %s', (needs, code) => {
        const source = `#include "llvm/Support/raw_ostream.h"\n${code}\n`;
        const { stdout, status } = project({ 'jit.cpp': source }).attempt(
          'g++ -std=c++17 -c -I/usr/lib/llvm-22/include jit.cpp; nm -u jit.o',
        );
        expect([status, stdout.includes('_ZTIN4llvm')]).toEqual([0, needs]);
        (needs ? fires : quiet)(given(PLAIN, '', { 'jit.cpp': source }));
      });

      test('only LLVM defines the typeinfo of each class in the table', () => {
        const archives =
          'Support Core Analysis CodeGen ExecutionEngine OrcJIT RuntimeDyld JITLink MC MCDisassembler Object Target TransformUtils Option';
        const { stdout } = project({}).attempt(
          `for each in ${archives}; do llvm-nm -C /usr/lib/llvm-22/lib/libLLVM$each.a; done 2>&1 | grep ' D typeinfo for'`,
        );
        expect(
          CLASSES_WITH_TYPEINFO.trim()
            .split(/\s+/)
            .filter((name) => !stdout.includes(` llvm::${name}\n`)),
        ).toEqual([]);
      });
    },
  );

  test.each([
    'using Base = llvm::FunctionPass;\nstruct Mine : Base {};',
    'using namespace mlir;\nstruct Mine : public PassWrapper<Mine, OperationPass<ModuleOp>> {};',
  ])('%j derives from one too', (code) => fires(given(PLAIN, '', { 'jit.cpp': `${code}\nMine mine;` })));

  test("a class of the project's own does not count, and one in its header does", () => {
    const source = '#include "passes.h"\nusing namespace llvm;\nvoid *make() { return new Mine; }';
    quiet(given(PLAIN, '', { 'jit.cpp': source, 'include/passes.h': 'class Pass {};\nstruct Mine : Pass {};' }));
    fires(given(PLAIN, '', { 'jit.cpp': source, 'include/passes.h': 'struct Mine\r\n  : public Pass {};' }));
  });
});

describe('a compile with no CMake', () => {
  const compile = (flags) => ({ 'jit.cpp': PASS, 'build.sh': `g++ -shared ${flags} jit.cpp -lLLVM -o libjit.so` });

  test('takes the LLVM of its headers', () => {
    const { diagnostics } = runCli(['check', '--machine', 'host', '--format', 'json'], {
      cwd: scratchFolder(compile(`-I${OFF}/include`)),
    }).json();
    expect(diagnostics).toMatchObject([{ rule: 'llvm-rtti-mismatch', file: 'build.sh' }]);
    fires(compile(`«-I${OFF}/include»`), ['jit.cpp is compiled with RTTI', 'Mine derives']);
    fires(compile(`-isystem ${ON}/include «-I${OFF}/include» -fno-rtti -frtti`));
  });

  test.each(
    [
      `-I${ON}/include -I${OFF}/include`,
      `-I$OTHER/include -I${OFF}/include`,
      `-I${OFF}/include -fno-rtti`,
      `-I${OFF}/include $CXXFLAGS`,
      `-I${OFF}/include $(llvm-config --cxxflags)`,
    ].map((flags, index) => [index, flags]),
  )('is quiet with other headers or flags: %i', (_, flags) => quiet(compile(flags)));
});

describeWithTools('one fault in a script, its build and the library', BUILD_TOOLS, () => {
  test('is reported once, at the line to change', () => {
    const llvm = libraries('g++ -c -fPIC -fno-rtti llvm.cpp -o off.o; ar rc off.a off.o');
    const built = project({
      'CMakeLists.txt': listFile(
        `${FIND}\nadd_library(jit SHARED jit.cpp)\ntarget_link_libraries(jit ${llvm.at('off.a')})`,
      ),
      'jit.cpp': fs.readFileSync(llvm.at('pass.cpp'), 'utf8'),
      'build.sh': `cmake -G Ninja -B build -DLLVM_ROOT=${OFF}`,
    });
    built.run(`sh build.sh; ninja -C build; mkdir out; cp build/libjit.so out`);
    const places = (path) => {
      const { stdout } = runCli(['check', '--machine', 'host', '--format', 'json', path], { cwd: built.at() });
      return JSON.parse(stdout).diagnostics.map(({ file }) => file);
    };
    expect(places('out/libjit.so')).toEqual(['out/libjit.so']);
    built.run('rm -r out');
    expect(places('.')).toEqual(['build.sh']);
    built.run(`sed -i s,${OFF},${ON}, build.sh`);
    expect(places('.')).toEqual(['CMakeLists.txt']);
  });
});

describeWithTools('a configured build', BUILD_TOOLS, () => {
  test.each(['Ninja', 'Unix Makefiles'])('of %s shows it at the flag, with its evidence', async (generator) => {
    const built = project(workspace(`${PLAIN}\ntarget_compile_options(jit PRIVATE -frtti)`));
    const configure = (prefix) =>
      built.run(
        `cmake -G '${generator}' -B build -DCMAKE_CXX_COMPILER_WORKS=ON -ULLVM_DIR -DCMAKE_PREFIX_PATH=${prefix}`,
      );
    configure(OFF);
    await rule.auditFires(built.at(), /without RTTI/, { line: 'target_compile_options(jit PRIVATE -frtti)' });
    const [{ related }] = (await audit(built.at())).findings;
    expect(related.map(({ at }) => at.file.replace(/.*\//, ''))).toEqual([
      'LLVMConfig.cmake',
      'CMakeCache.txt',
      'CMakeLists.txt',
      'CMakeLists.txt',
      'jit.cpp',
    ]);
    configure(ON);
    await rule.auditQuiet(built.at());
  });

  test.each(['Ninja', 'Unix Makefiles'])('of %s shows it when the cache has no LLVM_DIR', async (generator) => {
    const built = project(workspace(`set(LLVM_DIR $ENV{SDK}/lib/cmake/llvm)\n${PLAIN}`));
    built.run(
      `SDK=${OFF} cmake -G '${generator}' -B build -DCMAKE_CXX_COMPILER_WORKS=ON; ! grep ^LLVM_DIR build/CMakeCache.txt`,
    );
    await rule.auditFires(built.at(), /without RTTI/, { line: FIND });
  });
});
