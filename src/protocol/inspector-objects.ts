/** The Code objects view. A figure that a binary does not state is absent, never 0. */

export interface FileEntry {
  readonly path: string;
  /** The path as the workspace names it. */
  readonly label: string;
  readonly bytes: number;
  readonly objects: number;
  readonly targets: readonly string[];
  readonly problem?: string;
}

export interface ObjectRef {
  readonly file: string;
  readonly object: number;
}

export interface KernelRef extends ObjectRef {
  readonly kernel: number;
}

export interface ObjectRow {
  readonly object: number;
  /** The member or bundle that holds it; empty when the file is the object. */
  readonly container: string;
  readonly target: string;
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
  readonly objects: readonly ObjectRow[];
  readonly whyEmpty?: string;
  readonly problems: readonly string[];
}

export interface Sort<Key extends string> {
  readonly by: Key;
  readonly descending: boolean;
}

export type KernelFigure = 'vgprs' | 'sgprs' | 'lds' | 'scratch' | 'vgprSpills' | 'sgprSpills' | 'occupancy';
export type KernelColumn = 'title' | 'target' | KernelFigure;
export type KernelFlag = 'spills' | 'scratch' | 'lowOccupancy';

export interface KernelQuery {
  readonly file: string;
  /** Words that must all occur in the mangled or the demangled name. */
  readonly search?: string;
  readonly target?: string;
  readonly object?: number;
  readonly flags?: readonly KernelFlag[];
  readonly sort?: Sort<KernelColumn>;
}

export interface KernelRow extends Readonly<Partial<Record<KernelFigure, number>>> {
  readonly object: number;
  readonly kernel: number;
  /** Demangled where that is possible. */
  readonly title: string;
  readonly target: string;
  readonly maxOccupancy?: number;
  readonly flags: readonly KernelFlag[];
}

export interface KernelPage {
  readonly total: number;
  readonly matched: number;
  /** How many would be left by each flag alone, under the rest of the query. */
  readonly flagged: Readonly<Record<KernelFlag, number>>;
  readonly rows: readonly KernelRow[];
  /** Those of the summary, and those that reading the kernels met. */
  readonly problems: readonly string[];
}

export type Fact = readonly [label: string, value: string];

export interface Table {
  readonly headings: readonly string[];
  readonly rows: readonly (readonly (string | number)[])[];
}

export interface OccupancyChart {
  readonly waves: number;
  readonly maxWaves: number;
  readonly resource: 'vgprs' | 'lds';
  readonly used: number;
  readonly explanation: string;
  /** The waves that the kernel would get with up to so much of the resource, from little to much. */
  readonly steps: readonly { readonly upTo: number; readonly waves: number }[];
}

export interface KernelReport {
  readonly row: KernelRow;
  readonly name: string;
  readonly occupancy?: OccupancyChart;
  readonly facts: readonly Fact[];
  readonly arguments: Table;
  readonly descriptor: readonly Fact[];
  /** The kernels of this name in the file, itself among them. */
  readonly acrossTargets: readonly KernelRow[];
}

export interface ObjectDetails {
  readonly target: string;
  readonly facts: readonly Fact[];
  readonly sections: Table;
  readonly symbols: Table;
}

export interface Choice<T extends string = string> {
  readonly value: T;
  readonly label: string;
  readonly group?: string;
}

export interface Chosen {
  readonly choices: readonly Choice[];
  readonly value: string;
}

export interface RunsOnQuery {
  readonly file: string;
  /** One of the answer's choices. By default, a GPU of the workspace's machine. */
  readonly gpu?: string;
  readonly override?: string;
}

export interface RunsOn {
  readonly gpu: Chosen;
  readonly status: 'ok' | 'warning' | 'error';
  readonly verdict: string;
  readonly targets: readonly { readonly target: string; readonly loaded: boolean; readonly reason: string }[];
}
