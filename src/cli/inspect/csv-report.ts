import { KERNEL_CSV_HEADER, kernelCsvRow } from '../../core';
import type { ObjectView, Report } from './report';

export class CsvReport implements Report {
  private pendingHeader = KERNEL_CSV_HEADER;

  object({ path, object, list }: ObjectView): string[] {
    const rows = list?.detailed ? list.kernels.map((kernel) => kernelCsvRow(path, object, kernel)) : [];
    return [this.takeHeader(), ...rows];
  }

  file(): string {
    return '';
  }

  end(): string {
    return this.takeHeader();
  }

  private takeHeader(): string {
    const header = this.pendingHeader;
    this.pendingHeader = '';
    return header;
  }
}
