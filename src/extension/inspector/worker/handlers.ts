import os from 'node:os';
import { once } from '../../../base/memoize';
import { countOf } from '../../../base/prose';
import {
  describeInstructionAt,
  diffBinaries,
  type Inspection,
  jitCacheFolders,
  type Objdump,
  openObjdump,
  type ReadProgress,
} from '../../../core';
import { nodeFileSystem, toCorePath } from '../../../node/file-system';
import { openHost, processVariables } from '../../../node/machine';
import { cardsOfHost } from '../../../node/own-cards';
import { nodeProcessRunner } from '../../../node/process-runner';
import { writeAtomically } from '../../../node/replace-file';
import { spoolToTemporaryFile } from '../../../node/spool';
import type { Call, Handlers } from '../../../protocol/rpc';
import type { WorkerApi } from './api';
import { audit } from './audit';
import { cardChoices } from './cards';
import { changesIn } from './changes';
import { compatibilityOf, SurveyedFolders } from './compatibility';
import { matrixOf } from './compatibility-matrix';
import { hipSourceHandlers } from './hip-source';
import { resolveLibraries } from './libraries';
import { OpenFiles } from './open-files';
import { Overviews } from './overview';
import { ChartedKernels } from './pressure';
import { reporterOf } from './progress';
import { scan } from './scan';
import { Surroundings, type Survey } from './surroundings';

const OBJDUMP_SETTING = 'rocmLens.objdumpPath';

function kernelProgress(call: Call): ReadProgress {
  const report = reporterOf(call);
  return (kernels, fraction) => report(() => ({ message: `${countOf(kernels, 'kernel')} so far`, fraction }));
}

export function createHandlers(): Handlers<WorkerApi> {
  const openFiles = new OpenFiles();
  const folders = new SurveyedFolders();
  const overviews = new Overviews();
  const ownCards = once(() => cardsOfHost(openHost()));
  const tools = once(() => ({ files: nodeFileSystem, run: nodeProcessRunner, env: processVariables() }));
  const objdumpAt = (path: string | undefined): Objdump => openObjdump(tools(), OBJDUMP_SETTING, path);
  const charted = new ChartedKernels(openFiles, objdumpAt);
  let surveyed: (Survey & { generation: number }) | undefined;
  const onFile =
    <P extends { file: string }, R>(answer: (file: Inspection, params: P, call: Call) => R | Promise<R>) =>
    async (params: P, call: Call): Promise<R> =>
      answer(await openFiles.get(params.file, reporterOf(call)), params, call);

  return {
    ...hipSourceHandlers(openFiles, objdumpAt),
    ping: () => undefined,
    scan: ({ paths }, call) => scan(paths, reporterOf(call)),
    changesIn: ({ paths }) => changesIn(paths),
    cards: async ({ typed }) => cardChoices(typed, await ownCards()),
    jitCaches: () =>
      jitCacheFolders(toCorePath(os.homedir()), process.env).filter(
        ({ path }) => nodeFileSystem.stat(path)?.kind === 'directory',
      ),
    summary: onFile((file) => file.summary()),
    objects: onFile((file, { target }, call) => file.objects(target, kernelProgress(call))),
    kernels: onFile((file, query, call) => file.kernels(query, query.offset, query.count, kernelProgress(call))),
    kernel: onFile((file, id) => file.kernel(id)),
    pressure: (params) => charted.report(params),
    instructionTexts: (params) => charted.texts(params),
    object: onFile((file, id) => file.object(id)),
    runsOn: onFile((file, { workspace, gpu, override }) => {
      const machines = new Surroundings(workspace).machines().map(({ machine }) => machine);
      return file.runsOn(machines, gpu, override?.trim());
    }),
    libraries: ({ workspace, ...query }) => {
      const around = new Surroundings(workspace);
      if (surveyed?.generation !== workspace.generation)
        surveyed = { ...around.survey(), generation: workspace.generation };
      return resolveLibraries(around, surveyed, query);
    },
    overview: async ({ workspace, root, binaries }) => {
      const folder = await folders.get(workspace, root);
      return folder ? overviews.of(folder, workspace.roots, binaries) : null;
    },
    compatibility: async ({ workspace, root, gpu }) => {
      const folder = await folders.get(workspace, root);
      return folder ? compatibilityOf(folder, gpu) : null;
    },
    compatibilityMatrix: async ({ workspace, root, cards }) => {
      const folder = await folders.get(workspace, root);
      return folder ? matrixOf(folder, cards) : null;
    },
    audit: ({ workspace, path }) => audit(new Surroundings(workspace), path === undefined ? workspace.roots : [path]),
    compare: ({ before, after }) => diffBinaries(nodeFileSystem, before, after, { spool: spoolToTemporaryFile }),
    writeKernels: onFile((file, { format, destination, draft, ...query }) => {
      const { count, chunks } = file.export(query, format);
      writeAtomically(destination, chunks, { draft });
      return count;
    }),
    metadata: onFile((file, id) => file.metadata(id)),
    objectFileName: onFile((file, id) => file.extract(id).name),
    writeObject: onFile((file, { destination, draft, ...id }) =>
      writeAtomically(destination, file.extract(id).chunks, { draft }),
    ),
    analysis: onFile((file, { objdump, ...id }) => file.analyze(id, () => objdumpAt(objdump))),
    disassembly: onFile((file, { objdump, ...id }) => file.disassemble(id, objdumpAt(objdump))),
    instructionHover: ({ line, column, target }) => describeInstructionAt(line, column, { target }) ?? null,
  };
}
