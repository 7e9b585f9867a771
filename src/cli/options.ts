import { Option } from 'commander';

export type Format = 'text' | 'json';

export function formatOption(...more: string[]): Option {
  return new Option('--format <format>', 'output format').choices(['text', 'json', ...more]).default('text');
}
