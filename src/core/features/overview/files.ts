import { unlessBadInput } from '../../../base/input-error';
import type { Span } from '../../../base/span';
import { cmakeProjectOf } from '../../analysis/cmake-project';
import { viewOf } from '../../analysis/machine-view';
import { allTargets } from '../../analysis/target-ids';
import { targetListsOf } from '../../analysis/target-lists';
import { toolRuns } from '../../analysis/tool-runs';
import type { Facts } from '../../config/facts/facts';
import { isFailure } from '../../findings/diagnostic';
import type { Finding } from '../../findings/finding';
import { mergeFindings } from '../../findings/merge';
import { TOOL_SIGNS } from '../../knowledge/tables/tool-signs';
import { OVERRIDE_VARIABLE } from '../../knowledge/tables/variables';
import type { Project } from '../../project/project';
import { parseOverride } from '../../targets/override';

const COMMENT_LINE = /^[ \t]*(?:#(?!rocdl)|\/\/).*/gm;

export interface BuildTargets {
  readonly at: Span;
  /** Undefined when an item is unknown or invalid, so that the build may hold anything. */
  readonly processors: readonly string[] | undefined;
}

/** What the text files of a workspace say, apart from its packages and images. */
export interface FileSurvey {
  /** How many bear on ROCm. */
  readonly files: number;
  /** Errors and warnings. */
  readonly faults: readonly Finding[];
  readonly targetLists: readonly BuildTargets[];
  /** The valid values that any file gives HSA_OVERRIDE_GFX_VERSION. */
  readonly overrides: readonly string[];
  /** The compilers and JITs that it uses, as `resolve` names them. */
  readonly tools: readonly string[];
}

/** Asks all of one file at once, since a project keeps only the last few readings. */
export function surveyFiles(project: Project, paths: Iterable<string> = project.discover()): FileSurvey {
  const [findings, targetLists]: [Finding[], BuildTargets[]] = [[], []];
  const [tools, overrides] = [new Set<string>(), new Set<string>()];
  let files = 0;
  for (const path of paths) {
    const facts = unlessBadInput(() => project.factsOf(path));
    for (const tool of toolsNamedIn(project, path, facts !== undefined)) tools.add(tool);
    if (!facts) continue;
    files++;
    for (const finding of project.findings(path)) findings.push(finding);
    for (const tool of toolsRunBy(project, facts)) tools.add(tool);
    for (const { at, items } of targetListsOf(facts))
      targetLists.push({ at, processors: allTargets(items)?.map(({ processor }) => processor) });
    for (const { name, value } of facts.assignments)
      if (name === OVERRIDE_VARIABLE && parseOverride(value.text)?.processor) overrides.add(value.text);
  }
  const faults = mergeFindings(findings).filter(isFailure);
  return { files, faults, targetLists, overrides: [...overrides], tools: [...tools] };
}

function toolsNamedIn(project: Project, path: string, bearsOnRocm: boolean): string[] {
  const signs = TOOL_SIGNS.filter(({ file }) => file?.test(path) ?? bearsOnRocm);
  const whole = signs.length > 0 ? (project.textOf(path) ?? '') : '';
  return signs
    .filter(({ text }) => text.test(whole) && text.test(whole.replace(COMMENT_LINE, '')))
    .map(({ tool }) => tool);
}

function toolsRunBy(project: Project, facts: Facts): string[] {
  const runs = toolRuns({ ...project.contextOf(facts), ...viewOf({}), views: new Map() });
  const { hipLanguage, hipPackage } = cmakeProjectOf(facts);
  return [
    ...runs.map(({ consumer }) => consumer),
    ...((hipLanguage ?? hipPackage) ? ['cmake'] : []),
    ...(facts.torchExtensions.length > 0 ? ['pytorch'] : []),
  ];
}
