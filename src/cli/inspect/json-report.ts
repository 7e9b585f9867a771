import { type CodeObject, type Kernel, kernelJson, withNulls } from '../../core';
import { briefKernelRows } from './kernel-rows';
import type { InspectOptions } from './options';
import type { FileView, KernelExtras, KernelList, ObjectView, Piece, Report } from './report';

/** The members of an object, without its braces. */
function members(record: object): string {
  return JSON.stringify(record).slice(1, -1);
}

function kernelRows(list: KernelList, extras: ReadonlyMap<Kernel, KernelExtras>): Piece {
  if (!list.detailed) return briefKernelRows(list.kernels);
  const rows = list.kernels.map((kernel) => {
    const { arguments: list, disassembly } = extras.get(kernel) ?? {};
    return `\n${JSON.stringify({ ...kernelJson(kernel), arguments: list?.map(withNulls), disassembly })}`;
  });
  return rows.join(',');
}

function objectFields(object: CodeObject, { details, sections, symbols, metadata }: InspectOptions): object {
  const { index, target, format, size, member, bundle, header } = object;
  return {
    index,
    target: target ?? null,
    format,
    size,
    member: member ?? null,
    bundle: bundle?.index ?? null,
    compression: bundle?.compression ?? null,
    codeObjectVersion: header?.version ?? null,
    eFlags: header?.eFlags ?? null,
    header: details && (header ? withNulls(header) : null),
    producers: details && object.producers(),
    marks: details && (object.marks() ?? null),
    sections: sections && object.sections(),
    symbols: symbols && object.symbols().map(withNulls),
    metadata: metadata && object.metadata(),
  };
}

export class JsonReport implements Report {
  private fileCount = 0;
  private objectCount = 0;

  constructor(private readonly options: InspectOptions) {}

  object({ path, object, list, extras }: ObjectView): Piece[] {
    const before = this.objectCount++ === 0 ? this.startFile(path) : ',';
    const start = `${before}\n{${members(objectFields(object, this.options))}`;
    return list ? [`${start},"kernels":[`, kernelRows(list, extras), ']}'] : [`${start}}`];
  }

  file({ path, binary, problems, runsOn }: FileView): string {
    const before = this.objectCount === 0 ? this.startFile(path) : '';
    this.objectCount = 0;
    const { format = null, size = null, kpackReferences = [] } = binary ?? {};
    const kpacks = kpackReferences.length > 0 ? kpackReferences.map(withNulls) : undefined;
    return `${before}],${members({ format, size, problems, kpacks, runsOn })}}`;
  }

  end(): string {
    return `${this.fileCount === 0 ? '{"files":[' : ''}]}\n`;
  }

  private startFile(path: string): string {
    return `${this.fileCount++ === 0 ? '{"files":[' : ','}\n{"path":${JSON.stringify(path)},"objects":[`;
  }
}
