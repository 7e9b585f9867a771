import { InputError, unlessBadInput } from '../../../base/input-error';
import type { Destination } from '../../analysis/context';
import { surveyFolder } from '../../audit/survey';
import { isSpan } from '../../findings/finding';
import type { FileSystem } from '../../io/interfaces';
import { readEnvironments } from '../../project/environments';
import type { Project } from '../../project/project';
import { type NamedCard, parseCard } from '../../runtime/gpu-spec';
import { judge } from './judge';
import type { Compatibility } from './report';

/** A workspace's packages, images and environments, read once and judged for any card. */
export interface CompatibilitySurvey {
  /** By default for the card or machine that each file is bound to, else for this machine's GPU. */
  judge(card?: NamedCard): Compatibility;
}

/** `elsewhere` are the package folders of environments outside the path. Throws InputError. */
export async function surveyCompatibility(
  project: Project,
  files: FileSystem,
  path: string,
  elsewhere: readonly string[] = [],
): Promise<CompatibilitySurvey> {
  const [broken] = project.settingsProblems(`${path}/.`).filter(({ severity }) => severity === 'error');
  if (broken && isSpan(broken.at))
    throw new InputError(`${broken.at.file}:${project.originOf(broken.at).line}: ${broken.message}`);
  const isFolder = files.stat(path)?.kind === 'directory';
  if (!isFolder) files.open(path).close(); // Says why, when it cannot be read.
  const own = isFolder ? surveyFolder(files, path).sitePackages : [];
  const usage = await readEnvironments(project, files, own.length > 0 || !isFolder ? own : elsewhere);
  const unread: Compatibility['notices'][number][] = [];
  const onUnreadable = (file: string, { message }: InputError): void =>
    void unread.push({ file, message: `This was not read: ${message}.` });
  const facts = [...(isFolder ? project.discover(path, onUnreadable) : [path])].flatMap((file) => {
    try {
      return project.factsOf(file) ?? [];
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      onUnreadable(file, error);
      return [];
    }
  });
  const start = isFolder ? `${path}/.` : path;
  return {
    judge(card) {
      const report = judge(project, facts, usage, (file) => destinationOf(project, file ?? start, card));
      return { ...report, notices: [...unread, ...report.notices] };
    },
  };
}

function destinationOf(project: Project, file: string, chosen: NamedCard | undefined): Destination {
  const { machine, card, presumed } = project.machineOf(file);
  if (chosen) return { card: { ...chosen, rocm: chosen.rocm ?? card?.rocm }, machine: presumed ? undefined : machine };
  return (machine ?? card)
    ? { machine, card }
    : { machine: project.host.gpus?.length ? project.host : undefined, card: project.boundCards()[0] };
}

/** The card that a report is about, where nothing named one: this machine's, or a profile's. */
export function judgedCard({ gpu }: Compatibility): NamedCard | undefined {
  if (gpu === null) return undefined;
  return unlessBadInput(() => parseCard(gpu)) ?? unlessBadInput(() => parseCard(/gfx\w+/.exec(gpu)?.[0] ?? ''));
}
