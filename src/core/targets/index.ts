export * from './processors';
export * from './releases';
export * from './target-id';
