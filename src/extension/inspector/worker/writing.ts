import fs from 'node:fs';
import { KERNEL_CSV_HEADER, kernelCsvRow, type KernelDetails, kernelJson } from '../../../core';
import { fileError } from '../../../node/file-system';
import { draftOf } from './api';
import type { KernelEntry } from './kernel-table';
import { objectAt, type OpenBinary } from './open-files';

/** Writes beside the destination first, so that a failure or a cancel leaves the old file as it was. */
export function writeWhole(destination: string, chunks: Iterable<string | Uint8Array>): void {
  const draft = draftOf(destination);
  try {
    const descriptor = fs.openSync(draft, 'w');
    try {
      for (const chunk of chunks) fs.writeFileSync(descriptor, chunk);
    } finally {
      fs.closeSync(descriptor);
    }
    fs.renameSync(draft, destination);
  } catch (error) {
    fs.rmSync(draft, { force: true });
    throw fileError('write', destination, error);
  }
}

export function* kernelExport(
  { binary }: OpenBinary,
  entries: readonly KernelEntry[],
  format: 'csv' | 'json',
): Generator<string> {
  // In the file's order, since a compressed bundle is inflated again each time that it is come back to.
  const indexes = [...new Set(entries.map(({ object }) => object))].sort((a, b) => a - b);
  const details = new Map(indexes.map((index) => [index, objectAt(binary, index).kernelDetails()]));
  yield format === 'csv' ? KERNEL_CSV_HEADER : `{"path":${JSON.stringify(binary.path)},"kernels":[`;
  for (const [row, { object, kernel, target }] of entries.entries()) {
    const found = details.get(object)?.[kernel] as KernelDetails;
    if (format === 'csv') yield kernelCsvRow(binary.path, objectAt(binary, object), found);
    else yield `${row > 0 ? ',' : ''}\n${JSON.stringify({ object, target, ...kernelJson(found) })}`;
  }
  if (format === 'json') yield '\n]}\n';
}
