import { expect, test } from 'vitest';
import { project } from '../audit/support/toolchain';
import { check } from '../support/check';
import { describeWithTools } from '../support/tools';
import { configureWith, FIND, HOST, listFile, llvmPrefix, unmarked } from './support/llvm-projects';
import { ruleTester } from './support/rule-tester';

const rule = ruleTester('llvm-version-mismatch');
const LLVM = llvmPrefix('ON', '31.1.4');
const workspace = (body, script = configureWith(LLVM)) => ({
  'CMakeLists.txt': listFile(body, 'NONE'),
  'build.sh': script,
});
const stopIf = (condition) =>
  `${FIND}\nif(${condition})\n  message(FATAL_ERROR "Not LLVM \${LLVM_PACKAGE_VERSION}")\nendif()`;

describeWithTools('as CMake decides', { cmake: 'cmake', make: 'make' }, () => {
  test.each([
    [true, 'find_package(LLVM 32.1 REQUIRED CONFIG)'],
    [true, 'find_package(LLVM 31 REQUIRED)'],
    [true, 'find_package(LLVM 31.1.5 REQUIRED)'],
    [true, 'find_package(LLVM 31.1.2 EXACT REQUIRED)'],
    [
      true,
      'set(WANTED 30.1)\nfind_package(LLVM ${WANTED} QUIET)\nif(NOT LLVM_FOUND)\nmessage(FATAL_ERROR "None")\nendif()',
    ],
    [true, stopIf('${LLVM_PACKAGE_VERSION} VERSION_LESS "32.0"')],
    [true, stopIf('LLVM_VERSION_MAJOR LESS 20 OR LLVM_VERSION_MAJOR GREATER 30')],
    [true, stopIf('NOT (LLVM_VERSION_MAJOR GREATER_EQUAL 20 AND LLVM_VERSION_MAJOR LESS 31)')],
    [true, stopIf('NOT LLVM_PACKAGE_VERSION VERSION_EQUAL 31')],
    [true, stopIf('NOT LLVM_PACKAGE_VERSION MATCHES "^(29|30)\\\\."')],
    [true, `${FIND}\nif(LLVM_VERSION_MAJOR STREQUAL "30")\nelse()\nmessage(FATAL_ERROR "Only 30")\nendif()`],
    [false, 'find_package(LLVM 31.1 REQUIRED CONFIG)'],
    [false, 'find_package(LLVM 31.1.4 EXACT REQUIRED)'],
    [false, 'find_package(LLVM 30.1 QUIET)'],
    [false, stopIf('LLVM_PACKAGE_VERSION VERSION_LESS 31.1')],
    [false, stopIf('LLVM_PACKAGE_VERSION VERSION_LESS 4.0')],
    [false, stopIf('NOT (LLVM_VERSION_MAJOR EQUAL 30 OR LLVM_VERSION_MAJOR EQUAL 31)')],
    [false, stopIf('NOT LLVM_PACKAGE_VERSION MATCHES "^31\\\\."')],
    [false, stopIf('STRICT AND LLVM_VERSION_MAJOR LESS 32')],
    [false, `${FIND}\nif(LLVM_VERSION_MAJOR LESS 32)\nmessage(WARNING "Old")\nendif()`],
  ])('refused: %s, %j', (isRefused, body) => {
    const files = workspace(body);
    expect(project(unmarked(files)).attempt('sh build.sh').status !== 0).toBe(isRefused);
    if (isRefused) rule.fires(files, { machine: HOST, mentions: ['31.1.4'] });
    else rule.quiet(unmarked(files), HOST);
  });

  test('a build that the project stopped shows it at the test', async () => {
    const built = project(unmarked(workspace(stopIf('LLVM_VERSION_MAJOR LESS 32'))));
    built.attempt('sh build.sh');
    await rule.auditFires(built.at(), /Not LLVM 31\.1\.4/, { line: 'if(LLVM_VERSION_MAJOR LESS 32)' });
  });

  test.each(['AnyNewerVersion', 'SameMajorVersion'])("with CMake's own %s file", (policy) => {
    const prefix = llvmPrefix('ON');
    const write = `include(CMakePackageConfigHelpers)
      write_basic_package_version_file(${prefix}/lib/cmake/llvm/LLVMConfigVersion.cmake VERSION 31.1.4 COMPATIBILITY ${policy} ARCH_INDEPENDENT)`;
    project({ 'write.cmake': write }).run('cmake -P write.cmake');
    for (const version of [30, 31, 32]) {
      const files = unmarked(workspace(`find_package(LLVM ${version} REQUIRED)`, configureWith(prefix)));
      expect(check(files, HOST).failures.length).toBe(project(files).attempt('sh build.sh').status);
    }
  });
});

describeWithTools("with Debian's LLVM", { '/usr/lib/llvm-22/lib/cmake/llvm': 'llvm-22-dev' }, () => {
  const given = (version) => workspace(`find_package(LLVM ${version} REQUIRED)`, configureWith('/usr/lib/llvm-22'));
  test('22 is refused', () => rule.fires(given('22'), { machine: HOST, mentions: ['ask for 22.1'] }));
  test('22.1 is not', () => rule.quiet(unmarked(given('22.1')), HOST));
});

test('an LLVM_DIR that CMake passes over for one that fits is noted', () => {
  const script = configureWith(LLVM, `-DCMAKE_PREFIX_PATH=${llvmPrefix('ON', '32.1.0')}`);
  rule.notes(unmarked(workspace('find_package(LLVM 32.1 REQUIRED)', script)), [/skips it/], HOST);
});
