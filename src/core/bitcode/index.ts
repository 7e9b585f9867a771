export type * from './module';
export { readBitcode } from './read-bitcode';
