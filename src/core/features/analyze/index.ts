export { type Objdump, openObjdump } from '../../binary';
export type * from '../../isa/model';
export { type AnalysisQuery, analyzeBinary } from './analyze';
export * from './pressure';
export { AnalysisReport } from './report';
