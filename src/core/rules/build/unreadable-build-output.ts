import type { Rule } from '../rule';

export const unreadableBuildOutput: Rule = {
  id: 'unreadable-build-output',
  severity: 'info',
  evidence: 'project',
  summary: 'A binary or a generated build file is damaged, so it was not fully audited',
  why: `A build that was interrupted, or is still running, leaves half-written files. The audit goes on with what it can
read, and this note says what it left out, since those parts may have faults too.`,
  checkBuild: ({ unreadable }) =>
    unreadable.map(({ file, message }) => ({ at: { file }, message: `Not fully audited: ${message}.` })),
};
