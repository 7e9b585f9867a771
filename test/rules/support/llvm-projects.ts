import fs from 'node:fs';
import { hostWith } from '../../audit/support/check';
import { scratchFolder } from '../../support/scratch';

const versionFile = (version) => {
  const [major, minor, patch] = version.split('.');
  return `set(PACKAGE_VERSION ${version})
if(PACKAGE_FIND_VERSION_MAJOR EQUAL ${major} AND PACKAGE_FIND_VERSION_MINOR EQUAL ${minor}
   AND PACKAGE_FIND_VERSION_PATCH LESS_EQUAL ${patch})
  set(PACKAGE_VERSION_COMPATIBLE TRUE)
  if(PACKAGE_FIND_VERSION_PATCH EQUAL ${patch})
    set(PACKAGE_VERSION_EXACT TRUE)
  endif()
endif()\n`;
};

/** The prefix of an install that holds little but the CMake packages of LLVM and MLIR. */
export function llvmPrefix(rtti, version = '31.1.4') {
  const prefix = scratchFolder({
    'bin/llvm-config': '',
    'include/llvm/Pass.h': '',
    'lib/cmake/llvm/LLVMConfig.cmake': `set(LLVM_VERSION_MAJOR ${parseInt(version)})\nset(LLVM_PACKAGE_VERSION ${version})\nset(LLVM_ENABLE_RTTI ${rtti})\n`,
    'lib/cmake/llvm/LLVMConfigVersion.cmake': versionFile(version),
    'lib/cmake/mlir/MLIRConfig.cmake': `set(LLVM_VERSION ${version})\nfind_package(LLVM \${LLVM_VERSION} EXACT REQUIRED CONFIG HINTS "\${CMAKE_CURRENT_LIST_DIR}/../llvm")\n`,
  });
  fs.chmodSync(`${prefix}/bin/llvm-config`, 0o755);
  return prefix;
}

export const HOST = hostWith({});
export const FIND = 'find_package(LLVM REQUIRED CONFIG)';
export const listFile = (body, languages = 'CXX') =>
  `cmake_minimum_required(VERSION 3.20)\nproject(demo ${languages})\n${body}\n`;
export const configureWith = (prefix, more = '') =>
  `cmake -S . -B build -DLLVM_DIR=«${prefix}/lib/cmake/llvm» ${more}\n`;
export const unmarked = (files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [name, text.replace(/[«»]/g, '')]));
