import { changes } from './changes';
import { codeActions } from './code-actions';
import { completion } from './completion';
import type { Feature } from './feature';
import { hovers } from './hover';
import { inlayHints } from './inlay-hints';
import { machineReports } from './machine-reports';

export const FEATURES: readonly Feature[] = [changes, codeActions, hovers, completion, inlayHints, machineReports];
