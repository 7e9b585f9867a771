import type { Chosen } from '../protocol/inspector';

const NUMBER = new Intl.NumberFormat('en-US');

export function figure(value: number | undefined): string {
  return value === undefined ? '?' : NUMBER.format(value);
}

export function fileName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

export function folderName(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

export function labelOf({ choices, value }: Chosen): string {
  return choices.find((choice) => choice.value === value)?.label ?? value;
}
