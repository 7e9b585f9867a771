export type * from './module';
export { readBitcode } from './read-bitcode';
export type { Linked, Pulled } from './link';
