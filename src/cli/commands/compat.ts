import type { Command } from 'commander';
import { dirname, isInside, relativePath } from '../../base/paths';
import {
  activatedSitePackages,
  answerFor,
  type Compatibility,
  compatibilityText,
  environmentOf,
  type FileSystem,
  judgedCard,
  type Machine,
  type NamedCard,
  parseCard,
  type Project,
  surveyCompatibility,
  surveyFiles,
  type Task,
  withWslGpus,
} from '../../core';
import { nodeFileSystem, toCorePath } from '../../node/file-system';
import { hostTools } from '../../node/machine';
import { cardsOfHost, onOwnGpu } from '../../node/own-cards';
import { openProject } from '../../node/project';
import {
  addCardOptions,
  addMachineOptions,
  type CardOptions,
  chosenCard,
  chosenMachine,
  type MachineOptions,
} from '../machine-options';
import { type Format, formatOption } from '../options';
import { EXIT_FINE, EXIT_FOUND, printJson, printLines, terminal, withProgress } from '../output';
import { sourcesOf } from '../sources';

interface Options extends MachineOptions, CardOptions {
  readonly format: Format;
}

export function registerCompat(program: Command): void {
  const command = program
    .command('compat')
    .description('say whether a project runs on a GPU, and what to do if not')
    .argument('[path]', 'a folder, or one of its files', '.');
  addMachineOptions(addCardOptions(command)).addOption(formatOption()).action(run);
}

async function run(written: string, options: Options): Promise<void> {
  const [path, cwd] = [toCorePath(written), toCorePath('.')];
  const chosen = chosenMachine(options);
  const machine = chosen && (await withWslGpus(chosen, hostTools.run));
  const root = isInside(cwd, path) ? cwd : nodeFileSystem.stat(path)?.kind === 'directory' ? path : dirname(path);
  const views = options.format === 'json' ? undefined : terminal();
  const { project, judged, others } = await withProgress('Reading', async (files) => {
    const project = await projectOn(root, files, machine, chosenCard(options));
    const survey = await surveyCompatibility(project, files, path, environmentsOf(machine, options));
    const judged = survey.judge();
    return { project, judged, others: views ? otherFaults(project, path, judged) : [] };
  });
  const { components, notices, ...rest } = judged;
  const shown = (file: string): string => (isInside(cwd, file) ? relativePath(cwd, file) : file);
  const report = {
    ...rest,
    components: components.map((component) => ({ ...component, file: component.file && shown(component.file) })),
    notices: notices.map((notice) => ({ ...notice, file: shown(notice.file) })),
  };
  if (options.format === 'json') printJson(report);
  else printLines(views?.compat(judged, others, sourcesOf(project)) ?? compatibilityText(report));
  process.exitCode = report.verdict === 'fails' || report.verdict === 'needs-settings' ? EXIT_FOUND : EXIT_FINE;
}

/** What the inspector's first page adds to the packages: faults of the files, and a build for other GPUs. */
function otherFaults(project: Project, path: string, packages: Compatibility): Task[] {
  const isFolder = nodeFileSystem.stat(path)?.kind === 'directory';
  // The report has already named what cannot be read.
  const files = surveyFiles(project, isFolder ? project.discover(path, () => undefined) : [path]);
  const processor = judgedCard(packages)?.gpu.processor;
  const { tasks } = answerFor({ packages, files, built: undefined, processor, originOf: (at) => project.originOf(at) });
  return tasks.filter(({ problem }) => !packages.components.some(({ reason }) => reason === problem));
}

/** With no card named, this machine's own is meant, even where only a program can list it. */
async function projectOn(
  root: string,
  files: FileSystem,
  machine: Machine | undefined,
  card: NamedCard | undefined,
): Promise<Project> {
  if (!machine && !card) return onOwnGpu(openProject(root, { files }));
  const [own] = machine?.kind === 'host' && !card && !machine.gpus?.length ? await cardsOfHost(machine) : [];
  return openProject(root, { files, machine, card: own ? parseCard(own.name) : card });
}

/** Those of an unpacked image, or the one that is activated on this machine. */
function environmentsOf(machine: Machine | undefined, { sysroot }: Options): string[] {
  if (machine && sysroot !== undefined) return machine.sitePackages.map((folder) => toCorePath(sysroot) + folder);
  return machine?.kind === 'host' ? activatedSitePackages(machine.files, environmentOf(machine.env)) : [];
}
