import * as vscode from 'vscode';
import { once } from '../../base/memoize';
import type { SpillMark, TargetBuild } from '../../core';
import { addCommand } from '../commands';
import { reportingFailure } from '../inspector/dialogs';
import type { InspectorPanel } from '../inspector/panel';
import type { Services } from '../inspector/services';
import { FileAnalyzer } from './analyze-file';
import { CompileResults } from './compile-results';
import { Consent } from './consent';
import { SOURCES } from './documents';
import { ANALYZE, chooseTarget, KernelLenses, SHOW_KERNEL } from './lenses';
import { LineMarks, SHOW_INSTRUCTION } from './line-marks';
import { SourceBuilds } from './source-builds';

function start(context: vscode.ExtensionContext, services: Services, panel: InspectorPanel): FileAnalyzer {
  const results = new CompileResults();
  const builds = new SourceBuilds(services, results);
  const marks = new LineMarks(services, builds);
  const lenses = new KernelLenses(builds, marks, results);
  const consent = new Consent(context.workspaceState);
  const analyzer = new FileAnalyzer(services, panel, consent, results, () => builds.refresh());
  // Compilers end before their folder goes.
  context.subscriptions.push(
    vscode.Disposable.from(analyzer, results, builds, marks, lenses),
    consent.register(),
    vscode.languages.registerCodeLensProvider(SOURCES, lenses),
    vscode.languages.registerHoverProvider(SOURCES, marks),
  );
  addCommand(context, SHOW_KERNEL, async (name: string, targets: readonly TargetBuild[]) => {
    const build = await chooseTarget(targets);
    if (build) panel.show({ view: 'objects', file: build.file, kernel: build.id, filter: name });
  });
  addCommand(context, SHOW_INSTRUCTION, ({ file, id, title, address }: SpillMark['instruction']) =>
    reportingFailure(services.disassembly.show({ ...id, file }, title, { address })),
  );
  return analyzer;
}

/** Returns what turns on the lenses and marks. Until then a CUDA project, whose kernels look the same, sees nothing. */
export function registerHipSource(
  context: vscode.ExtensionContext,
  services: Services,
  panel: InspectorPanel,
): () => void {
  const started = once(() => start(context, services, panel));
  addCommand(context, ANALYZE, (uri: unknown) =>
    reportingFailure(started().analyze(uri instanceof vscode.Uri ? uri : vscode.window.activeTextEditor?.document.uri)),
  );
  return () => void started();
}
