export * from './environment';
export type * from './machine';
