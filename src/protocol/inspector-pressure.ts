import type { PressureReport, SourcePlace } from '../core';
import type { KernelRef } from './inspector-objects';

export type {
  HotLoop,
  HotSpot,
  InstructionRange,
  PressureMark,
  PressureCause,
  PressureCurve,
  PressurePlace,
  PressureReport,
} from '../core';

export interface InstructionTexts {
  /** The index of the first. */
  readonly start: number;
  readonly texts: readonly string[];
}

export interface InstructionRef {
  readonly kernel: KernelRef;
  readonly title: string;
  readonly address: number;
  readonly source: SourcePlace | null;
}

/** What the webview asks that takes llvm-objdump. */
export interface PressureApi {
  pressure(params: { kernel: KernelRef }): PressureReport;
  instructionTexts(params: { kernel: KernelRef; start: number; count: number }): InstructionTexts;
}

/** Whether the editor lets llvm-objdump run, and which. */
export interface ObjdumpChoice {
  readonly isTrusted: boolean;
  readonly objdump: string | undefined;
}
