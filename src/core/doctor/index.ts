export * from './capture';
export { doctor, type DoctorReport, summarize } from './doctor';
export * from './redact';
export * from './render';
