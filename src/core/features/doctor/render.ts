import { escapeMarkdown, printable } from '../../../base/prose';
import { alignColumns } from '../../../base/table';
import { findProcessor } from '../../knowledge/processors';
import type { Origin } from '../../machine/environment';
import type { Gpu } from '../../machine/machine';
import { consumerTable } from '../../resolve/describe';
import { type Advice, COMPILING_TITLE, splitAdvice } from './advice';
import type { DoctorReport } from './doctor';

const WHAT_TO_DO = 'What to do';

interface Section {
  readonly title: string;
  /** With a heading row. */
  readonly table?: readonly (readonly string[])[];
  readonly items?: readonly string[];
}

function table(title: string, heading: string[], rows: string[][], otherwise: string): Section {
  return rows.length > 0 ? { title, table: [heading, ...rows] } : { title, items: [otherwise] };
}

function placeOf(origin: Origin | undefined): string {
  return origin ? ` (${origin.file}:${origin.line})` : '';
}

function gpuRow(gpu: Gpu, { visible }: DoctorReport): string[] {
  const index = visible?.findIndex(({ node }) => node === gpu.node) ?? -1;
  const reportedAs = visible?.[index]?.reportedAs;
  const seen = index < 0 ? 'hidden' : `device ${index}${reportedAs === gpu.processor ? '' : `, as ${reportedAs}`}`;
  const name = gpu.name ?? findProcessor(gpu.processor)?.architecture ?? '-';
  return [String(gpu.node), gpu.processor, name + (gpu.integrated ? ', integrated' : ''), seen];
}

function adviceSection(title: string, advice: readonly Advice[]): Section {
  const items = advice.map(({ severity, message, origin }) => `${severity}: ${message}${placeOf(origin)}`);
  return { title, items: items.length > 0 ? items : ['Nothing: no fault was found.'] };
}

function splitSections({ advice }: DoctorReport): Section[] {
  const { general, compiling } = splitAdvice(advice);
  return [
    ...(general.length > 0 || compiling.length === 0 ? [adviceSection(WHAT_TO_DO, general)] : []),
    ...(compiling.length > 0 ? [adviceSection(COMPILING_TITLE, compiling)] : []),
  ];
}

function tablesOf(report: DoctorReport): Section[] {
  const { installs, gpus, devices, variables, target, consumers } = report;
  const installRows = installs.map(({ root, version, layout, llvmMajor, bitcode }) =>
    [root, version, layout, llvmMajor?.toString(), bitcode].map((cell) => cell ?? '-'),
  );
  return [
    table('Installs', ['root', 'version', 'layout', 'LLVM', 'device libraries'], installRows, 'None found.'),
    table(
      'GPUs',
      ['node', 'processor', 'name', 'HIP sees it as'],
      gpus?.map((gpu) => gpuRow(gpu, report)) ?? [],
      gpus ? 'None.' : 'Unknown.',
    ),
    table(
      'Devices',
      ['path', 'access'],
      devices.map(({ path, access }) => [path, access]),
      'None on this platform.',
    ),
    { title: `Tools, for ${target}`, table: consumerTable(consumers) },
    table('Variables', ['name', 'value'], Object.entries(variables), 'None set.'),
  ];
}

export function doctorHeadline({ machine, summary, platform }: DoctorReport): string {
  return `${machine ? `On ${machine}: ` : ''}${summary} (${platform})`;
}

function sectionText({ title, table: rows = [], items = [] }: Section): string[] {
  return ['', title, ...[...alignColumns(rows), ...items].map((line) => `  ${line}`)];
}

export function doctorText(report: DoctorReport): string[] {
  const sections = [adviceSection(WHAT_TO_DO, report.advice), ...tablesOf(report)];
  return [doctorHeadline(report), ...sections.flatMap(sectionText)].map(printable);
}

/** The text without its headline and advice. */
export function doctorTables(report: DoctorReport): string[] {
  return tablesOf(report).flatMap(sectionText).map(printable);
}

/** For a bug tracker. Pass the report through `redact` first. */
export function doctorMarkdown(report: DoctorReport): string {
  const text = (cell: string): string => escapeMarkdown(printable(cell));
  const row = (cells: readonly string[]): string => `| ${cells.map(text).join(' | ')} |`;
  const sections = [...splitSections(report), ...tablesOf(report)].flatMap(
    ({ title, table: [heading, ...rows] = [], items = [] }) => [
      '',
      `## ${text(title)}`,
      '',
      ...(heading ? [heading, heading.map(() => '---'), ...rows].map(row) : []),
      ...items.map((item) => `- ${text(item)}`),
    ],
  );
  return ['# ROCm Lens doctor', '', text(doctorHeadline(report)), ...sections, ''].join('\n');
}
