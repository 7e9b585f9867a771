import type { Command } from 'commander';
import { registerAnalyze } from './analyze';
import { registerCheck } from './check';
import { registerCompat } from './compat';
import { registerDiff } from './diff';
import { registerDoctor } from './doctor';
import { registerExplain } from './explain';
import { registerExtract } from './extract';
import { registerInspect } from './inspect';
import { registerLsp } from './lsp';
import { registerMachine } from './machine';
import { registerResolve } from './resolve';
import { registerRules } from './rules';
import { registerTarget } from './target';

export const COMMANDS: readonly ((program: Command) => void)[] = [
  registerCheck,
  registerCompat,
  registerInspect,
  registerAnalyze,
  registerExtract,
  registerResolve,
  registerTarget,
  registerDiff,
  registerDoctor,
  registerExplain,
  registerMachine,
  registerRules,
  registerLsp,
];
