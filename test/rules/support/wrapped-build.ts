import { configure, HIP_PRELUDE, NO_ROCM, project } from '../../audit/support/toolchain';

/** A driver that exports device functions by editing their assembly, and compiles the entry kernel as it links. */
export const DRIVER = `#!/bin/sh
set -e
for word; do
  case $word in
    --chip=*) chip=\${word#*=} ;;
    --to=*) out=\${word#*=} ;;
    --main=*) main=\${word#*=} ;;
    *.hip) source=$word ;;
    *.o) objects="$objects $word" ;;
    *) flags="$flags $word" ;;
  esac
done
clang++ -x hip --offload-device-only --offload-arch=$chip ${NO_ROCM} $flags -S \${main:-$source} -o $out.s
if [ -z "$main" ]; then echo '.globl outer, inner' >>$out.s; fi
clang -target amdgcn-amd-amdhsa -mcpu=$chip -c $out.s -o $out\${main:+.main.o}
if [ -n "$main" ]; then ld.lld -shared $out.main.o $objects -o $out; fi
`;

const STAGE = 'extern "C" __device__ __attribute__((noinline, used))';

const FILES = {
  'drive.sh': DRIVER,
  'stages.hip': `${HIP_PRELUDE}${STAGE} void inner(int *p) { p[TID]++; }\n${STAGE} void outer(int *p) { inner(p); inner(p); }`,
  'entry.hip': `${HIP_PRELUDE}extern "C" { __device__ void outer(int *), inner(int *);
__global__ void entry(int *p, int n) { n ? outer(p) : inner(p); *p = n; } }`,
  'plain.hip': `${HIP_PRELUDE}extern "C" __global__ void plain(int *p) { p[TID] = 1; }`,
  'cmake/CMakeDetermineSTAGECompiler.cmake': `set(CMAKE_STAGE_COMPILER \${PROJECT_SOURCE_DIR}/drive.sh CACHE FILEPATH "")
set(CMAKE_STAGE_COMPILER_ENV_VAR STAGECC)
file(WRITE \${CMAKE_PLATFORM_INFO_DIR}/CMakeSTAGECompiler.cmake "")`,
  'cmake/CMakeTestSTAGECompiler.cmake': 'set(CMAKE_STAGE_COMPILER_WORKS ON)',
  'cmake/CMakeSTAGEInformation.cmake': `set(CMAKE_STAGE_OUTPUT_EXTENSION .o)
set(CMAKE_STAGE_COMPILE_OBJECT "sh <CMAKE_STAGE_COMPILER> <FLAGS> --to=<OBJECT> <SOURCE>")`,
};

const cmakeLists = (shared, entry) => `cmake_minimum_required(VERSION 3.21)
project(demo LANGUAGES CXX)
list(APPEND CMAKE_MODULE_PATH \${PROJECT_SOURCE_DIR}/cmake)
enable_language(STAGE)
set(src \${PROJECT_SOURCE_DIR})
set(SHARED_FLAGS -O2 ${shared})
set(ENTRY_FLAGS -O2 ${entry})
set(hip clang++ -x hip ${NO_ROCM} -fPIC --offload-arch=gfx942 \${SHARED_FLAGS})
add_library(stages OBJECT stages.hip)
set_source_files_properties(stages.hip PROPERTIES LANGUAGE STAGE)
set_target_properties(stages PROPERTIES LINKER_LANGUAGE STAGE)
target_compile_options(stages PRIVATE --chip=gfx942 \${SHARED_FLAGS})
add_custom_command(OUTPUT entry.o DEPENDS entry.hipfb
  COMMAND \${hip} --offload-host-only -Xclang -fcuda-include-gpubinary -Xclang entry.hipfb -c \${src}/entry.hip -o entry.o)
add_custom_command(OUTPUT entry.co DEPENDS stages $<TARGET_OBJECTS:stages>
  COMMAND sh \${src}/drive.sh --chip=gfx942 \${ENTRY_FLAGS} --main=\${src}/entry.hip --to=entry.co $<TARGET_OBJECTS:stages>)
add_custom_command(OUTPUT entry.hipfb DEPENDS entry.co
  COMMAND clang-offload-bundler --type=o --bundle-align=4096 --output=entry.hipfb --input=/dev/null --input=entry.co
    --targets=host-x86_64-unknown-linux-gnu-,hipv4-amdgcn-amd-amdhsa--gfx942)
add_custom_command(OUTPUT plain.o COMMAND \${hip} -c \${src}/plain.hip -o plain.o)
add_library(demo SHARED entry.o plain.o)
set_target_properties(demo PROPERTIES LINKER_LANGUAGE CXX)
`;

/** A configured library whose device functions are in a CMake language of its own. */
export function wrappedProject(shared, entry, generator = 'Ninja') {
  return project({ ...FILES, 'CMakeLists.txt': cmakeLists(shared, entry) }).run(configure('', generator));
}

/** A build.ninja that runs each line for the output before its colon. */
export function ninjaOf(...lines) {
  const edges = lines.map((line) => line.replace(/^(\S+): /, 'build $1: run\n  line = '));
  return `rule run\n  command = $line\n${edges.join('\n')}\n`;
}
