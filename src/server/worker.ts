import { parentPort, workerData } from 'node:worker_threads';
import { auditFolder, Project, type TargetRequest, targetRequestsOf, workspaceFacts } from '../core';
import { nodeFileSystem as files } from '../node/file-system';
import { openHost } from '../node/machine';
import { spoolToTemporaryFile as spool } from '../node/spool';
import type { Jobs } from './platform';
import { problemOf } from './problems';

const { job, root } = workerData as { job: keyof Jobs; root: string };
const project = new Project({ files, root, openHost: () => openHost([root]) });

const JOBS: { [J in keyof Jobs]: () => Promise<Jobs[J]> } = {
  discover: () => Promise.resolve([...project.discover()]),
  async audit() {
    const requestsIn = (): TargetRequest[] =>
      [...workspaceFacts(project)].flatMap((facts) => targetRequestsOf(project, facts));
    const { findings } = await auditFolder(root, {
      files,
      spool,
      machine: project.machineOf(root).machine ?? openHost([root]),
      requestsIn,
    });
    return project.configured(findings).map((finding) => problemOf(project, finding));
  },
};

void JOBS[job]().then((result) => parentPort?.postMessage(result));
