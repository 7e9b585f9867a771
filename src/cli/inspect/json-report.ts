import { type CodeObject, type Kernel, kernelJson, withNulls } from '../../core';
import type { InspectOptions } from './options';
import type { FileView, KernelList, ObjectView, Report } from './report';

/** The members of an object, without its braces. */
function members(record: object): string {
  return JSON.stringify(withNulls(record)).slice(1, -1);
}

// Written out by hand because a large library has some 100,000 of these.
function briefKernel({ name, vgprs, agprs, sgprs, lds, scratch, vgprSpills, sgprSpills }: Kernel): string {
  return (
    `"name":${JSON.stringify(name)},"vgprs":${vgprs ?? null},"agprs":${agprs ?? null},"sgprs":${sgprs ?? null},` +
    `"lds":${lds ?? null},"scratch":${scratch ?? null},` +
    `"vgprSpills":${vgprSpills ?? null},"sgprSpills":${sgprSpills ?? null}`
  );
}

function kernelsJson(list: KernelList, extras: ObjectView['extras']): string {
  const figures = list.detailed
    ? list.kernels.map((kernel) => members(kernelJson(kernel)))
    : list.kernels.map(briefKernel);
  const rows = list.kernels.map((kernel, index) => {
    const more = extras.get(kernel);
    return `\n{${figures[index]}${more ? `,${members({ ...more, ...(more.arguments && { arguments: more.arguments.map(withNulls) }) })}` : ''}}`;
  });
  return `,"kernels":[${rows.join(',')}]`;
}

function objectFields(object: CodeObject, { details, sections, symbols, metadata }: InspectOptions): object {
  const { index, target, format, size, member, bundle, header } = object;
  return {
    index,
    target,
    format,
    size,
    member,
    bundle: bundle?.index,
    compression: bundle?.compression,
    codeObjectVersion: header?.version,
    eFlags: header?.eFlags,
    ...(details && { header: header && withNulls(header), producers: object.producers(), marks: object.marks() }),
    ...(sections && { sections: object.sections() }),
    ...(symbols && { symbols: object.symbols().map(withNulls) }),
    ...(metadata && { metadata: object.metadata() }),
  };
}

export class JsonReport implements Report {
  private fileCount = 0;
  private objectCount = 0;

  constructor(private readonly options: InspectOptions) {}

  object({ path, object, list, extras }: ObjectView): string {
    const before = this.objectCount++ === 0 ? this.startFile(path) : ',';
    return `${before}\n{${members(objectFields(object, this.options))}${list ? kernelsJson(list, extras) : ''}}`;
  }

  file({ path, binary, problems, runsOn }: FileView): string {
    const before = this.objectCount === 0 ? this.startFile(path) : '';
    this.objectCount = 0;
    const kpacks = binary?.kpackReferences.length ? { kpacks: binary.kpackReferences.map(withNulls) } : {};
    return `${before}],${members({ format: binary?.format, size: binary?.size, problems, ...kpacks, ...(runsOn && { runsOn }) })}}`;
  }

  end(): string {
    return `${this.fileCount === 0 ? '{"files":[' : ''}]}\n`;
  }

  private startFile(path: string): string {
    return `${this.fileCount++ === 0 ? '{"files":[' : ','}\n{"path":${JSON.stringify(path)},"objects":[`;
  }
}
