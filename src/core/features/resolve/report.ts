import { InputError } from '../../../base/input-error';
import { askCompiler } from '../../resolve/clang/compiler';
import { compareConsumers, type Comparison } from '../../resolve/compare';
import {
  describeComparison,
  describeLinked,
  describeResolution,
  describeTrial,
  describeVerification,
} from '../../resolve/describe';
import {
  compareSignatures,
  linkRequiredSymbols,
  readRequiredSymbols,
  type RequiredSymbols,
  type SignatureMismatch,
} from '../../resolve/on-demand';
import { isProgram } from '../../resolve/programs';
import type { CompilerFacts, Resolution, ResolveRequest } from '../../resolve/resolution';
import { resolve } from '../../resolve/resolve';
import { trialCompile } from '../../resolve/trial-compile';
import { type Tools, verify } from '../../resolve/verify';

/** What `rocm-lens resolve` asks. */
export interface ResolveQuestion extends Pick<ResolveRequest, 'machine' | 'env' | 'target' | 'compiler'> {
  readonly cwd: string;
  /** Without it, all are compared. */
  readonly consumer?: string;
  readonly flags: readonly string[];
  readonly symbols: readonly string[];
  /** A .bc or .ll file whose calls are followed. */
  readonly module?: { readonly name: string; readonly bytes: Uint8Array };
  /** Also run the real tool. */
  readonly verify?: boolean;
}

interface ResolveReport {
  readonly ok: boolean;
  readonly json: object;
  readonly lines: readonly string[];
}

/** Throws InputError. */
export async function resolveReport(question: ResolveQuestion, tools: Tools): Promise<ResolveReport> {
  const required = requiredSymbolsOf(question);
  const request: ResolveRequest = {
    ...question,
    target: targetOf(question, required),
    compilerFacts: await compilerFactsOf(question, tools),
    symbols: required?.imports,
  };
  const consumer = question.consumer ?? (required || question.verify ? 'clang' : undefined);
  if (!consumer) return comparisonReport(compareConsumers(request));

  const resolution = resolve(consumer, request);
  const onDemand = required && resolution.ok ? linkRequiredSymbols(request.machine, resolution, required) : undefined;
  const mismatches = onDemand && required ? compareSignatures(request.machine, resolution, required) : [];
  const wrongCall = mismatches.find(({ fatal }) => fatal);
  // The real tool, which `verify` compares with, links such a call without an error.
  const shown = wrongCall ? { ...resolution, ok: false, verdict: wrongCall.message } : resolution;
  const verified = question.verify ? await verify(resolution, request, tools) : undefined;
  const compile = verified?.ok ? await trialCompile(resolution, request, tools) : undefined;
  const compileFails = compile !== undefined && 'ok' in compile && !(compile.ok && compile.agrees);
  return {
    ok: shown.ok && !onDemand?.unresolved.length && verified?.agrees !== false && !compileFails,
    json: {
      ...jsonOf(shown),
      onDemand: onDemand && { ...onDemand, mismatches },
      verify: verified && { ...verified, compile },
    },
    lines: [
      ...describeResolution(shown),
      ...(onDemand ? ['', ...describeLinked(onDemand)] : []),
      ...mismatches.flatMap(mismatchLines),
      ...(verified ? ['', ...describeVerification(resolution, verified)] : []),
      ...(compile ? ['', ...describeTrial(resolution, compile)] : []),
    ],
  };
}

function mismatchLines({ kind, fatal, written, defined, message }: SignatureMismatch): string[] {
  const label = kind === 'call' ? 'called  ' : 'declared';
  return ['', `${fatal ? 'error' : 'note'}: ${message}`, `  ${label}  ${written}`, `  defined   ${defined}`];
}

function requiredSymbolsOf({ symbols, module }: ResolveQuestion): RequiredSymbols | undefined {
  if (!module) return symbols.length > 0 ? { imports: [...symbols], exports: [] } : undefined;
  const required = readRequiredSymbols(module.bytes, module.name);
  return { ...required, imports: [...required.imports, ...symbols] };
}

function targetOf({ target, flags, machine }: ResolveQuestion, required?: RequiredSymbols): string | undefined {
  if (target !== undefined || flags.some((flag) => flag.startsWith('--offload-arch='))) return target;
  const implied = required?.processor ?? machine.gpus?.[0]?.processor;
  if (implied !== undefined) return implied;
  throw new InputError(`${machine.label} has no GPU to take the target from; give one, as in --target gfx90a`);
}

/** Only a clang that the user names is asked for its version, and never one inside a sysroot. */
async function compilerFactsOf(
  { consumer = 'clang', compiler, machine, cwd }: ResolveQuestion,
  { run }: Tools,
): Promise<CompilerFacts | undefined> {
  if (compiler === undefined || machine.kind !== 'host') return undefined;
  if (!isProgram(machine, compiler, cwd)) throw new InputError(`--compiler '${compiler}' is not a program`);
  const isClang = consumer === 'clang' || (consumer === 'cmake' && !compiler.includes('hipcc'));
  return isClang ? askCompiler(run, compiler) : undefined;
}

function jsonOf(resolution: Resolution): object {
  const { root = null, linker = null, digest = null } = resolution;
  return { ...resolution, root, linker, digest };
}

function comparisonReport(comparison: Comparison): ResolveReport {
  const { resolutions, disagreements } = comparison;
  const installed = resolutions.filter((resolution) => resolution.installed);
  const ok = installed.length > 0 && installed.every((resolution) => resolution.ok);
  return { ok, json: { ok, consumers: resolutions.map(jsonOf), disagreements }, lines: describeComparison(comparison) };
}
