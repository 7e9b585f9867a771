import { join } from '../../../base/paths';
import {
  bindableName,
  type Compatibility,
  type CompatibilitySurvey,
  type ComponentVerdict,
  type NamedCard,
  parseCard,
  type Project,
  SETTINGS_FILE,
  surveyCompatibility,
  judgedCard,
} from '../../../core';
import { nodeFileSystem } from '../../../node/file-system';
import { onOwnGpu } from '../../../node/own-cards';
import { openProject } from '../../../node/project';
import type { CompatibilityReport, ComponentReport } from '../../../protocol/inspector';
import type { Workspace } from './api';
import { Links } from './links';

export interface SurveyedFolder {
  /** As the settings have it, with no card of this machine laid over them. */
  readonly project: Project;
  readonly survey: CompatibilitySurvey;
  readonly links: Links;
}

/** Keeps the last survey, so that trying a card reads no binary again. */
export class SurveyedFolders {
  private last: { key: string; folder: SurveyedFolder } | undefined;

  async get({ roots, unsaved, generation }: Workspace, wanted?: string): Promise<SurveyedFolder | undefined> {
    const root = roots.find((each) => each === wanted) ?? roots[0];
    if (root === undefined) return undefined;
    const key = `${generation} ${root}`;
    if (this.last?.key === key) return this.last.folder;
    const project = openProject(root);
    layOver(project, unsaved);
    const judged = await onOwnGpu(project);
    layOver(judged, unsaved);
    const survey = await surveyCompatibility(judged, nodeFileSystem, root);
    this.last = { key, folder: { project, survey, links: new Links([root]) } };
    return this.last.folder;
  }
}

function layOver(project: Project, unsaved: Workspace['unsaved']): void {
  for (const [path, text] of Object.entries(unsaved)) project.setText(path, text);
}

/** `gpu` is a card to try in place of the bound one. */
export function compatibilityOf({ project, survey, links }: SurveyedFolder, gpu?: string): CompatibilityReport {
  const tried = gpu === undefined ? undefined : parseCard(gpu);
  const report = survey.judge(tried);
  const bound = project.machineOf(join(project.root, SETTINGS_FILE)).card;
  const judged = tried ?? judgedCard(report);
  return {
    ...report,
    root: project.root,
    bound: bound?.gpu.label,
    unbound: judged && report.gpu !== bound?.gpu.label ? nameOf(judged) : undefined,
    components: report.components.map((component) => linked(component, links)),
    notices: noticesOf(report, links),
  };
}

export function nameOf({ gpu: { label, processor } }: NamedCard): string {
  return label.startsWith(processor) ? label : bindableName(label.replace(` (${processor})`, ''), processor);
}

export function linked({ file, line, ...component }: ComponentVerdict, links: Links): ComponentReport {
  return { ...component, link: file === null ? undefined : links.toLine({ file, line: line ?? 1 }) };
}

export function noticesOf({ notices }: Compatibility, links: Links): string[] {
  return notices.map(({ file, message }) => `${links.nameOf(file)}: ${message}`);
}
