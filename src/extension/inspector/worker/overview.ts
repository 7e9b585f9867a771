import { LRUCache } from 'lru-cache';
import { InputError } from '../../../base/input-error';
import { perObject } from '../../../base/memoize';
import { dirname, isInside } from '../../../base/paths';
import {
  answerFor,
  type BuiltFile,
  describeBuilt,
  INSTALLED_PACKAGES,
  surveyFiles,
  type Task,
  judgedCard,
} from '../../../core';
import { nodeFileSystem } from '../../../node/file-system';
import type { BuiltCode, Overview, OverviewTask } from '../../../protocol/inspector';
import { linked, nameOf, noticesOf, type SurveyedFolder } from './compatibility';
import type { Links } from './links';
import { readBinary } from './open-files';

/** The first page must not wait for the kernels of a whole distribution. */
const MOST_FILES = 200;
const MOST_BYTES = 256 << 20;
const KERNELS_SHOWN = 5;

/** Keeps what it has read of each binary, since the page asks again at each edit. */
export class Overviews {
  private readonly filesOf = perObject(({ project }: SurveyedFolder) => surveyFiles(project));
  private readonly described = new LRUCache<string, BuiltFile>({ max: 2 * MOST_FILES });

  async of(folder: SurveyedFolder, roots: readonly string[], binaries?: readonly string[]): Promise<Overview> {
    const { project, survey, links } = folder;
    const { root } = project;
    const [packages, files] = [survey.judge(), this.filesOf(folder)];
    const card = judgedCard(packages);
    const processor = card?.gpu.processor;
    // An added folder, such as a JIT's cache, lies in no root and counts for each.
    const here = binaries?.filter((path) => isInside(root, path) || !roots.some((other) => isInside(other, path)));
    const own = here?.filter((path) => !isInstalled(path)) ?? [];
    const built = await this.describe(own, processor, files.overrides);
    const isWhole = here !== undefined && built.length === own.length;
    const originOf = project.originOf.bind(project);
    const { tasks, ...answer } = answerFor({
      packages,
      files,
      built: isWhole ? built : undefined,
      processor,
      originOf,
    });
    const isChosen = project.boundCards().length > 0 || project.boundMachines().length > 0;
    return {
      ...answer,
      root,
      gpu: packages.gpu,
      processor,
      ownCard: card && !isChosen ? nameOf(card) : undefined,
      tasks: tasks.map((task) => linkedTask(task, links)),
      components: packages.components
        .filter(({ verdict }) => verdict === 'runs' || verdict === 'unknown')
        .map((each) => linked(each, links)),
      notices: noticesOf(packages, links),
      built: here && { ...digestOf(built), unread: own.length - built.length, installed: here.length - own.length },
      // Whatever built them, it drove clang.
      tools: files.tools.length === 0 && own.length > 0 ? ['clang'] : files.tools,
    };
  }

  private async describe(
    paths: readonly string[],
    gpu: string | undefined,
    overrides: readonly string[],
  ): Promise<BuiltFile[]> {
    const built: BuiltFile[] = [];
    let bytes = 0;
    for (const path of paths.slice(0, MOST_FILES)) {
      const stat = nodeFileSystem.stat(path);
      if (!stat || bytes + stat.size > MOST_BYTES) continue;
      bytes += stat.size;
      const key = JSON.stringify([path, stat, gpu, overrides]);
      const file = this.described.get(key) ?? (await readBuilt(path, gpu, overrides));
      this.described.set(key, file);
      if (file) built.push(file);
    }
    return built;
  }
}

async function readBuilt(
  path: string,
  gpu: string | undefined,
  overrides: readonly string[],
): Promise<BuiltFile | undefined> {
  let binary;
  try {
    binary = await readBinary(path);
    return describeBuilt(binary, gpu, overrides);
  } catch (error) {
    if (error instanceof InputError) return undefined; // The Code objects view names the damage.
    throw error;
  } finally {
    binary?.close();
  }
}

function isInstalled(path: string): boolean {
  return dirname(path) !== path && (INSTALLED_PACKAGES.test(path) || isInstalled(dirname(path)));
}

function digestOf(built: readonly BuiltFile[]): Pick<BuiltCode, 'files' | 'worst'> {
  const all = built.flatMap(({ file, worst }) => worst.map((kernel) => ({ ...kernel, file })));
  all.sort((a, b) => (b.vgprSpills ?? 0) - (a.vgprSpills ?? 0));
  // An object file and the library that it went into hold the same kernel.
  const distinct = all.filter(({ id }, index) => all.findIndex((other) => other.id.name === id.name) === index);
  return {
    files: built.map(({ file, runs, spilling }) => ({ file, runs, spilling })),
    worst: distinct.slice(0, KERNELS_SHOWN),
  };
}

function linkedTask({ at, ...task }: Task, links: Links): OverviewTask {
  if (!at) return task;
  const { file, line } = at;
  return { ...task, link: line === undefined ? { file, label: links.nameOf(file) } : links.toLine({ file, line }) };
}
