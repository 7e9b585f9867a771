import { closestName } from '../../../base/spelling';
import { compareVersions } from '../../../base/versions';
import { listsAndChips } from '../../analysis/named-sources';
import type { TargetList } from '../../analysis/target-lists';
import { type Toolchain, toolchainFor } from '../../analysis/toolchain';
import type { Value } from '../../config/facts/value';
import type { Report } from '../../findings/finding';
import { firstRocm, firstRocmThatLoads, isWithin, OLDEST_LISTED_ROCM } from '../../knowledge/releases';
import type { Processor } from '../../knowledge/schemas/general';
import { NEWEST_TESTED_LLVM, PROCESSORS } from '../../knowledge/tables/processors';
import { parseTargetId, SPIRV_TARGET } from '../../targets/target-id';
import { replaceFor } from '../fixes';
import type { Rule } from '../rule';

export const unsupportedTarget: Rule = {
  id: 'unsupported-target',
  severity: 'error',
  evidence: 'text',
  summary: 'A target that this compiler is too old or too new for',
  why: `A compiler knows only the processors of its release, and ROCm 7.0 removed gfx940 and gfx941. The compiler is known from an image's tag, a name such as \`clang++-19\`, a versioned path, or the machine that you have named.

Where the compiler is not known, a retired target and a well-formed name that no known release has get only a note.`,
  example: {
    file: 'Dockerfile',
    bad: 'FROM rocm/dev-ubuntu-22.04:6.1.2\nRUN hipcc --offload-arch=gfx950 saxpy.hip',
    good: 'FROM rocm/dev-ubuntu-22.04:7.0\nRUN hipcc --offload-arch=gfx950 saxpy.hip',
  },
  *checkFile(context) {
    for (const list of listsAndChips(context)) {
      const reachesCompiler = list.compile ?? (list.assignment && list.consumer.separators !== undefined);
      const toolchain = reachesCompiler ? toolchainFor(context, list.scope, list.env, list.compile) : undefined;
      for (const item of list.items) {
        const { processor, problem } = item.known === undefined ? {} : parseTargetId(item.text);
        const report = processor
          ? judge(item, list, processor, toolchain)
          : problem?.kind === 'unlisted'
            ? unlisted(item, list, toolchain)
            : spirvTooEarly(item, toolchain);
        if (report) yield { related: toolchain?.related, subject: { target: item.text }, ...report };
      }
    }
  },
};

function judge(
  item: Value,
  list: TargetList,
  processor: Processor,
  toolchain: Toolchain | undefined,
): Report | undefined {
  const { name, successor } = processor;
  const { at } = item;
  const fix = successor && replaceFor(list, item, item.text.replace(name, successor.name), 'guess');
  const today = `${successor?.cards} cards are ${successor?.name}`;
  if (!toolchain) {
    const message = `${name} is retired: ROCm ${processor.rocm?.before} and later reject it. ${today}.`;
    return successor && { at, severity: 'info', message, fix };
  }
  const { label, rocm, llvm = 0 } = toolchain;
  if (!isWithin(rocm ?? llvm, { before: (rocm ? processor.rocm : processor.llvm)?.before })) {
    return {
      at,
      fix,
      message: `${name} is retired, and ${label} rejects it as an unsupported GPU architecture. Remove it; ${today}.`,
    };
  }
  const since = firstRocm(processor);
  const tooNew = rocm
    ? toolchain.llvm !== undefined &&
      since !== undefined &&
      since !== OLDEST_LISTED_ROCM &&
      compareVersions(rocm, since) < 0
    : llvm < Number(processor.llvm.from);
  const needed = rocm ? `ROCm ${since}` : `clang ${processor.llvm.from}`;
  if (tooNew)
    return {
      at,
      message: `${label} is older than ${name} and cannot build for it. Use ${needed} or later, or remove the target.`,
    };
  const { featuresFromLlvm = 0 } = processor;
  if (!item.text.includes(':') || (toolchain.llvm ?? Infinity) >= featuresFromLlvm) return undefined;
  return {
    at,
    message: `${label} takes no feature after ${name}, and rejects ${item.text} as an invalid target ID. Use clang ${featuresFromLlvm} or later, or write ${name}.`,
    fix: replaceFor(list, item, name, 'guess'),
  };
}

function spirvTooEarly({ text, at }: Value, toolchain: Toolchain | undefined): Report | undefined {
  const since = firstRocmThatLoads('spirv');
  if (text !== SPIRV_TARGET || !toolchain?.rocm || isWithin(toolchain.rocm, { from: since })) return undefined;
  return {
    at,
    message: `${toolchain.label} is older than ${text} and cannot build for it. Use ROCm ${since} or later, or name the processors.`,
  };
}

function unlisted(item: Value, list: TargetList, toolchain: Toolchain | undefined): Report | undefined {
  const { consumer } = list;
  const [name = ''] = item.text.split(':');
  const near = closestName(
    name,
    PROCESSORS.map((processor) => processor.name),
  );
  const hint = near ? ` Did you mean ${near}?` : '';
  const shared = { at: item.at, fix: replaceFor(list, item, near && item.text.replace(name, near), 'guess') };
  if (toolchain?.llvm !== undefined && toolchain.llvm <= NEWEST_TESTED_LLVM) {
    return { ...shared, message: `${toolchain.label} has no processor ${name}, and rejects it.${hint}` };
  }
  const message = `${name} is not a processor of any LLVM release that ROCm Lens knows; only a newer compiler can accept it.${hint}`;
  return consumer.separators === undefined && !consumer.verbatim ? undefined : { ...shared, severity: 'info', message };
}
