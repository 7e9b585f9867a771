import type { RuleContext } from '../../analysis/context';
import { configurationsOf } from '../../analysis/hip-builds/configurations';
import { sourcesPassedByFindHip } from '../../analysis/hip-builds/find-hip-sources';
import { hipBuildOf } from '../../analysis/hip-builds/hip-build';
import {
  assuming,
  type Compilation,
  flagOf,
  type Invocation,
  isCompiledAsHip,
  isCompiledForHost,
} from '../../analysis/hip-builds/model';
import { hipSourceOf } from '../../analysis/hip-builds/sources';
import type { Report } from '../../findings/finding';
import { NOT_FOR_GCC } from '../../knowledge/tables/hip-builds';
import type { Rule } from '../rule';
import { compilerNote } from './compiler-note';

export const hostCompilerForHip: Rule = {
  id: 'host-compiler-for-hip',
  severity: 'warning',
  evidence: 'project',
  summary: 'Kernels or HIP flags reach a compiler that builds for the host',
  why: `Only clang in HIP mode compiles kernels. GCC rejects HIP's flags, and takes a \`.hip\` file for an object file. Clang takes a \`.cpp\` file for plain C++ unless it gets \`-x hip\`, which hipcc and \`hip::device\` add.

GCC may compile code that only calls HIP's API, and may link HIP objects. The rule is quiet on those, on kernels under \`#if\`, and on wrappers such as \`mpicxx\` and \`CC\`.`,
  example: {
    file: 'build.sh',
    bad: 'g++ --offload-arch=gfx942 saxpy.cpp -o saxpy',
    good: 'hipcc --offload-arch=gfx942 saxpy.cpp -o saxpy',
  },
  *checkFile(context) {
    const { compilations, links } = hipBuildOf(context);
    for (const compilation of compilations) {
      const report =
        rejectedFlag(compilation) ?? skippedFile(compilation) ?? kernels(context, compilation) ?? notCxx(compilation);
      if (report) yield report;
    }
    for (const source of configurationsOf(context).flatMap(sourcesPassedByFindHip)) {
      const { macro, name, file, at, compiler } = source;
      if (!hipSourceOf(context, file)?.hasKernels) continue;
      const message = `${name} has kernels, but ${macro} compiles it with ${compiler.name}. Before the call, write set_source_files_properties(${name} PROPERTIES HIP_SOURCE_PROPERTY_FORMAT 1).`;
      yield { at, message: assuming(source, message) };
    }
    for (const link of links) {
      const report = link.parts.some(rejectedFlag) ? undefined : rejectedFlag(link);
      if (report) yield report;
    }
  },
};

function rejectedFlag(invocation: Invocation): Report | undefined {
  const { compiler, origin, target } = invocation;
  const flag = compiler?.family === 'gcc' && flagOf(invocation, NOT_FOR_GCC);
  if (!flag) return undefined;
  if (flag.from) {
    const message = `${target} links ${flag.from}, whose -x hip ${compiler.name} rejects. Configure with -DCMAKE_CXX_COMPILER=hipcc or amdclang++, or link hip::host if it has no kernels.`;
    const related = [{ at: flag.at, message: `${flag.from} is linked here` }];
    return { at: compiler.at, message: assuming(invocation, message), related };
  }
  const advice = {
    command: 'Compile HIP code with hipcc, and keep this flag off the other lines.',
    cmake: `Compile ${target} with hipcc or amdclang++, or give the flag to one language with $<$<COMPILE_LANGUAGE:HIP>:…>.`,
    torch: 'Put it under the "nvcc" key of extra_compile_args, which torch hands to hipcc.',
  }[origin];
  return {
    at: origin === 'command' ? compiler.at : flag.at,
    message: assuming(invocation, `${flag.text} is a flag for HIP, and ${compiler.name} rejects it. ${advice}`),
    related: origin === 'command' ? [{ at: flag.at, message: 'The flag is given here' }] : compilerNote(invocation),
    subject: { flag: flag.text.replace(/=.*/, '=') },
  };
}

function skippedFile(compilation: Compilation): Report | undefined {
  const { compiler, language, origin, name } = compilation;
  if (origin !== 'command' || compiler?.family !== 'gcc' || language !== 'HIP' || flagOf(compilation, /^-x/))
    return undefined;
  const message = `${compiler.name} does not compile ${name.replace('%', '*')}: it takes a .hip file for an input of the linker. Compile it with hipcc.`;
  return { at: compiler.at, message: assuming(compilation, message) };
}

function kernels(context: RuleContext, compilation: Compilation): Report | undefined {
  const { compiler, name, at, origin, target, passedBy, file } = compilation;
  if (!compiler || !isCompiledForHost(compilation) || !hipSourceOf(context, file)?.hasKernels) return undefined;
  const problem = `${name} has kernels, and ${compiler.name} compiles it as plain ${compilation.language === 'C' ? 'C' : 'C++'}`;
  const report = (place: Report['at'], advice: string): Report => ({
    at: place,
    message: assuming(compilation, `${problem}${advice}`),
    related: compilerNote(compilation),
  });
  if (origin === 'torch')
    return report(at, ': torch gives only .cu and .hip files to hipcc. Rename it to .hip, and use CUDAExtension.');
  const isClang = compiler.family === 'clang';
  if (origin === 'command')
    return report(compiler.at, isClang ? '. Add -x hip before it, or use hipcc.' : '. Compile it with hipcc.');
  if (passedBy && isClang)
    return report(
      passedBy,
      `: INTERFACE hands hip::device to the users of ${target}, and not to its own sources. Write PRIVATE or PUBLIC.`,
    );
  const other = isClang ? `link ${target} to hip::device` : 'configure with -DCMAKE_CXX_COMPILER=hipcc';
  return report(at, `. Enable the HIP language and set this file's LANGUAGE property to HIP, or ${other}.`);
}

function notCxx(compilation: Compilation): Report | undefined {
  const { language, name, origin } = compilation;
  const flag = language === 'Fortran' && isCompiledAsHip(compilation) && flagOf(compilation, /^-x/);
  if (!flag || origin !== 'cmake') return undefined;
  return {
    at: flag.at,
    message: `-x hip also reaches ${name}, which is then read as HIP and not as Fortran. Write $<$<COMPILE_LANGUAGE:CXX>:…> around it, or link hip::device.`,
  };
}
