import { InputError } from '../../../base/input-error';
import { type Binary, type Objdump, whyNoObjects } from '../../binary';
import { analyzeKernels } from '../../isa/analyze';
import type { KernelAnalysis } from '../../isa/model';
import { exportKernels } from '../../kernels/export';
import type { KernelId, ObjectId } from '../../kernels/identity';
import { type KernelSelection, KernelTable, type ReadProgress, type TableQuery } from '../../kernels/table';
import { groupByTarget, targetFilter } from '../../kernels/targets';
import type { Machine } from '../../machine/machine';
import { listKernel } from '../disassembly/listing';
import type { KernelListing } from '../disassembly/model';
import { extractedName } from './extract';
import { describeKernel, type KernelReport, type KernelRow, kernelRow } from './kernel-report';
import { describeContainer, describeFormat, describeObject, metadataText, type ObjectDetails } from './object-report';
import { runsOn, type RunsOn } from './runs-on';

export interface ObjectRow {
  readonly id: ObjectId;
  /** The member or bundle that holds it; empty when the file is the object. */
  readonly container: string;
  readonly format: string;
  readonly bytes: number;
}

export interface TargetTotal {
  readonly target: string;
  readonly objects: number;
  readonly bytes: number;
}

export interface FileSummary {
  readonly bytes: number;
  readonly targets: readonly TargetTotal[];
  readonly objects: number;
  readonly whyEmpty?: string;
  readonly problems: readonly string[];
}

export interface KernelPage extends Omit<KernelSelection, 'kernels'> {
  readonly matched: number;
  /** Where the kernel that was asked for stands among those that match. */
  readonly located?: { readonly index: number; readonly id: KernelId };
  readonly rows: readonly KernelRow[];
  /** Those of the summary, and those that reading the kernels met. */
  readonly problems: readonly string[];
}

/** Answers an inspector's questions about one open file. Throws InputError for an identity that is no longer there. */
export class Inspection {
  private readonly table: KernelTable;

  constructor(readonly binary: Binary) {
    this.table = new KernelTable(binary);
  }

  /** Reads no kernels. */
  summary(): FileSummary {
    const { size, objects, problems } = this.binary;
    return {
      bytes: size,
      targets: groupByTarget(objects).map((group) => ({ ...group, objects: group.objects.length })),
      objects: objects.length,
      problems: problems.map(({ message }) => message),
      whyEmpty: objects.length === 0 ? whyNoObjects(this.binary) : undefined,
    };
  }

  objects(target?: string, onProgress?: ReadProgress): ObjectRow[] {
    const objects = this.binary.objects.filter(targetFilter(target));
    this.table.read(objects, onProgress); // An object's identity can depend on its kernels.
    return objects.map((object) => ({
      id: this.table.identities.ofObject(object),
      container: describeContainer(object),
      format: describeFormat(object),
      bytes: object.size,
    }));
  }

  kernels(
    { locate, ...query }: TableQuery & { readonly locate?: KernelId },
    offset: number,
    count: number,
    onProgress?: ReadProgress,
  ): KernelPage {
    const { kernels, ...counts } = this.table.select(query, onProgress);
    const rows = kernels.slice(offset, offset + count).map((kernel) => kernelRow(this.table, kernel));
    const isSought = (kernel: (typeof kernels)[number]): boolean =>
      kernel.name === locate?.name &&
      kernel.target === locate.target &&
      isWithinId(kernelRow(this.table, kernel).id, locate);
    const index = locate ? kernels.findIndex(isSought) : -1;
    const found = kernels[index];
    const located = found && { index, id: kernelRow(this.table, found).id };
    return {
      ...counts,
      matched: kernels.length,
      rows,
      located,
      problems: this.binary.problems.map(({ message }) => message),
    };
  }

  kernel(id: KernelId): KernelReport {
    return describeKernel(this.table, id);
  }

  object(id: ObjectId): ObjectDetails {
    return describeObject(this.table.identities.find(id));
  }

  metadata(id: ObjectId): string {
    return metadataText(this.table.identities.find(id));
  }

  disassemble(id: KernelId, objdump: Objdump): Promise<KernelListing> {
    return listKernel(this.table.identities.find(id), id.name, objdump);
  }

  /** `objdump` may throw InputError; the analysis then says what is missing. */
  async analyze(id: KernelId, objdump: () => Objdump): Promise<KernelAnalysis> {
    const object = this.table.identities.find(id);
    for await (const analysis of analyzeKernels(object, ({ name }) => name === id.name, objdump)) return analysis;
    throw new InputError('The file is being rewritten.');
  }

  extract(id: ObjectId): { name: string; chunks: Iterable<Uint8Array> } {
    const object = this.table.identities.find(id);
    return { name: extractedName(this.binary.path, object), chunks: object.region.chunks() };
  }

  export(query: TableQuery, format: 'csv' | 'json'): { count: number; chunks: Iterable<string> } {
    const { kernels } = this.table.select(query);
    return { count: kernels.length, chunks: exportKernels(this.binary.path, kernels, format) };
  }

  /** `wanted` is the value of one of the answer's choices. */
  runsOn(machines: readonly Machine[], wanted: string | undefined, override?: string): RunsOn {
    return runsOn(this.binary, machines, wanted, override);
  }
}

/** An identity that leaves out a part stands for any kernel with the rest. */
function isWithinId(id: KernelId, sought: KernelId): boolean {
  return (['member', 'namesHash', 'bytesHash'] as const).every((part) => (sought[part] ?? id[part]) === id[part]);
}
