import { InputError } from '../../base/input-error';
import { dirname } from '../../base/paths';
import { countOf, listOf } from '../../base/prose';
import { parseCompileCommand } from '../command-line/compile';
import { CLANG_DEFAULT_TARGET } from '../knowledge/tables/processors';
import { CONSUMERS } from './consumers';
import { checkContents, coreLibraries, digestOf, withContents } from './contents';
import type { Found, Problem, Resolution, ResolveRequest } from './resolution';
import { Search } from './search';
import { withTriedAdvice } from './remedies';

export const CONSUMER_NAMES: readonly string[] = CONSUMERS.map(({ name }) => name);

/** How to resolve for a Python package that is built on MLIR: by the model of its name, or else by MLIR's. */
export function consumerOfPackage(pythonPackage: string): string {
  return CONSUMER_NAMES.includes(pythonPackage) ? pythonPackage : 'mlir';
}

/** Predicts what a consumer finds, from the machine's files alone. It runs nothing. */
export function resolve(name: string, request: ResolveRequest): Resolution {
  const { problems, ...resolution } = withTriedAdvice(request, (changed, inVain) => predict(name, changed, inVain));
  return {
    ...resolution,
    problems,
    verdict: verdictOf(resolution, problems, resolution.assumption),
  };
}

function predict(name: string, request: ResolveRequest, inVain?: ReadonlySet<string>): Resolution {
  const consumer = CONSUMERS.find((candidate) => candidate.name === name);
  if (!consumer)
    throw new InputError(`'${name}' is not a tool that ROCm Lens knows; choose ${listOf(CONSUMER_NAMES, 'or')}`);
  const inFlags = parseCompileCommand(['clang', ...(request.flags ?? [])])?.targets[0]?.text;
  const given = request.target ?? inFlags ?? CLANG_DEFAULT_TARGET;
  const search = new Search(
    request,
    given === 'native' ? (request.machine.gpus?.[0]?.processor ?? given) : given,
    inVain,
  );
  const modelled = consumer.resolve(search);
  const found = { ...modelled, libraries: modelled.libraries.map((library) => withContents(search, library)) };
  checkContents(search, consumer.title, found);
  const { problems, trace, target, assumption } = search;
  const fatal = problems.filter((problem) => problem.fatal);
  return {
    consumer: name,
    title: consumer.title,
    target,
    ok: fatal.length === 0,
    certain: fatal.length === 0 ? search.certain : fatal.some(({ certain }) => certain),
    assumption,
    verdict: verdictOf(found, problems, assumption),
    ...found,
    digest: digestOf(coreLibraries(search, found.libraries)),
    linkDigest: digestOf(found.libraries),
    problems,
    trace,
  };
}

function verdictOf({ libraries }: Found, problems: readonly Problem[], assumption?: string): string {
  const failure = problems.find(({ fatal }) => fatal);
  if (failure) return failure.message;
  const folders = [...new Set(libraries.map(({ path }) => dirname(path)))];
  const resolves =
    folders.length === 0
      ? 'Finds all that it needs, and links no device library from a file.'
      : `Finds all that it needs, and links ${countOf(libraries.length, 'file')} from ${listOf(folders)}.`;
  const hasOldHeaders = problems.some(({ kind }) => kind === 'headers-too-old');
  return [resolves, hasOldHeaders && 'Its HIP headers are too old for this compiler.', assumption]
    .filter(Boolean)
    .join(' ');
}
