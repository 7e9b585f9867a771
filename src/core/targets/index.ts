export * from './masks';
export * from './override';
export * from './processors';
export * from './releases';
export * from './target-id';
export * from './hardware';
export * from './occupancy';
