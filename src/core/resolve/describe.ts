import { basename } from '../../base/paths';
import { countOf } from '../../base/prose';
import { alignColumns } from '../../base/table';
import type { Linked, Pulled } from '../bitcode/link';
import type { Comparison } from './compare';
import type { Resolution, Step } from './resolution';
import type { Trial } from './trial-compile';
import type { Verification } from './verify';

const LABEL_WIDTH = 11;

function field(label: string, value: string | undefined): string[] {
  return value ? [label.padEnd(LABEL_WIDTH) + value] : [];
}

export function statusOf({ ok, certain, problems }: Resolution): string {
  const has = (wanted: string): boolean => problems.some(({ kind }) => kind === wanted);
  const resolves = has('compiler')
    ? 'finds ROCm once you follow the advice'
    : has('headers-too-old')
      ? 'finds ROCm, but its headers do not compile'
      : 'resolves';
  return `${certain ? '' : 'probably '}${ok ? resolves : 'fails'}`;
}

export function linkerOf({ linker, linksInProcess }: Resolution): string | undefined {
  return linksInProcess ? 'built in' : linker;
}

function describeStep({ subject, outcome, source, path, reason, origin }: Step): string {
  const what = `${source}${path ? `: ${path}` : ''}${reason ? ` (${reason})` : ''}`;
  return `  ${subject.padEnd(10)}${outcome.padEnd(10)}${what}${origin ? `, set at ${origin.file}:${origin.line}` : ''}`;
}

export function describeResolution(resolution: Resolution): string[] {
  const { title, target, program, llvmMajor, root, digest, libraries, problems, trace } = resolution;
  const { ok, assumption, headers, rootBuiltInto } = resolution;
  return [
    `${title} for ${target}: ${statusOf(resolution)}`,
    ...problems.map(({ fatal, message }) => `${fatal ? 'error' : 'warning'}: ${message}`),
    ...(ok && assumption ? [`note: ${assumption}`] : []),
    '',
    ...field('program', program && program + (llvmMajor ? ` (LLVM ${llvmMajor})` : '')),
    ...field('root', rootBuiltInto ? `${root || 'empty'} (built into ${rootBuiltInto})` : root),
    ...field('headers', headers && headers.folder + (headers.version ? ` (HIP ${headers.version})` : '')),
    ...field('linker', linkerOf(resolution)),
    ...field('digest', digest),
    ...libraries.flatMap(({ path, exists, reason }, index) =>
      field(index === 0 ? 'libraries' : '', `${path} (${exists ? reason : 'missing'})`),
    ),
    '',
    'trace',
    ...trace.map(describeStep),
  ];
}

/** A heading row, then a row for each consumer. */
export function consumerTable(resolutions: readonly Resolution[]): string[][] {
  const cells = (one: Resolution): (string | undefined)[] =>
    one.installed ? [statusOf(one), one.root, linkerOf(one), one.digest] : ['not installed', '', '', ''];
  const rows = resolutions.map((one) => [one.consumer, ...cells(one).map((cell) => cell ?? '-')]);
  return [['consumer', 'verdict', 'root', 'linker', 'digest'], ...rows];
}

export function describeComparison({ resolutions, disagreements }: Comparison): string[] {
  const notes = [
    ...resolutions.flatMap(({ consumer, installed, problems }) =>
      installed ? problems.map(({ message }) => `${consumer}: ${message}`) : [],
    ),
    ...disagreements.map(({ message }) => message),
  ];
  return [...alignColumns(consumerTable(resolutions)), ...(notes.length > 0 ? ['', ...notes] : [])];
}

/** The references that lead to a symbol, from the one that was asked for. */
function chainTo({ name, via }: Pulled, { libraries }: Linked): string {
  const callers = new Map(libraries.flatMap(({ symbols }) => symbols.map((symbol) => [symbol.name, symbol.via])));
  const chain = [name];
  for (let next = via; next !== undefined && !chain.includes(next); next = callers.get(next)) chain.unshift(next);
  return chain.join(' > ');
}

export function describeLinked(linked: Linked): string[] {
  const { libraries, controls, unresolved, hostcall } = linked;
  const pulled = libraries.flatMap(({ path, symbols }) => {
    const own = new Set(symbols.map(({ name }) => name));
    const entries = symbols.filter(({ via }) => via === undefined || !own.has(via));
    return [
      `  ${basename(path)}: ${countOf(symbols.length, 'symbol')}`,
      ...entries.map((entry) => `    ${chainTo(entry, linked)}`),
    ];
  });
  const undefinedNames = new Set(unresolved.map(({ name }) => name));
  const read = controls.map(({ name, path, value }) => {
    const source = undefinedNames.has(name)
      ? 'undefined'
      : path
        ? `${value ?? '?'}, from ${basename(path)}`
        : 'generated';
    return `  ${name}: ${source}`;
  });
  const missing = unresolved.map((symbol) => {
    const late = symbol.definedIn ? ` (in ${basename(symbol.definedIn)}, which is linked too early)` : '';
    return `  ${chainTo(symbol, linked)}${late}`;
  });
  const section = (title: string, lines: string[]): string[] =>
    lines.length > 0 ? [title, ...lines] : [`${title}: none`];
  return [
    ...section('pulled in', pulled),
    ...section('controls read', read),
    ...section('undefined', missing),
    `hostcall: ${hostcall ? 'needed' : 'not needed'}`,
  ];
}

function pair(label: string, predicted = '-', seen = '-'): string[] {
  return field(label, predicted === seen ? `both ${seen}` : `predicted ${predicted}, observed ${seen}`);
}

function verdict(ok: boolean | undefined): string {
  return ok === undefined ? 'neither' : ok ? 'success' : 'failure';
}

export function describeTrial({ headers }: Resolution, trial: Trial): string[] {
  if ('skipped' in trial) return [`no HIP source was compiled: ${trial.skipped}`];
  return [
    `a HIP source ${trial.ok ? 'compiles and links' : 'does not compile and link'}: the tool ${trial.agrees ? 'agrees' : 'disagrees'}`,
    ...field('command', trial.command.join(' ')),
    ...pair('verdict', verdict(trial.predicted), verdict(trial.ok)),
    ...field('error', trial.error),
    ...(trial.headers ? pair('headers', headers?.folder, trial.headers) : []),
  ];
}

export function describeVerification(resolution: Resolution, observed: Verification): string[] {
  const count =
    observed.ok && observed.libraries ? Math.max(observed.libraries.length, resolution.libraries.length) : 0;
  return [
    `verified: the tool ${observed.agrees ? 'agrees' : 'disagrees'}`,
    ...field('command', observed.command.join(' ')),
    ...pair('verdict', verdict(resolution.ok), verdict(observed.ok)),
    ...field('error', observed.error),
    ...(observed.root ? pair('root', resolution.root, observed.root) : []),
    ...(observed.linker ? pair('linker', resolution.linker, observed.linker) : []),
    ...Array.from({ length: count }, (_, index) =>
      pair(index === 0 ? 'libraries' : '', resolution.libraries[index]?.path, observed.libraries?.[index]),
    ).flat(),
  ];
}
