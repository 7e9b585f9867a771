import { parentPort, workerData } from 'node:worker_threads';
import { auditPath, explain, explanationsMarkdown, Project } from '../core';
import { nodeFileSystem as files } from '../node/file-system';
import { openHost } from '../node/machine';
import { spoolToTemporaryFile as spool } from '../node/spool';
import { variablesOn } from './node-platform';
import type { Jobs } from './platform';
import { problemOf } from './problems';
import { uriOfLine } from './uris';

type Handlers = { [J in keyof Jobs]: (input: Jobs[J]['input']) => Jobs[J]['result'] | Promise<Jobs[J]['result']> };

function projectAt(root: string): Project {
  return new Project({ files, root, openHost: () => openHost([root]), presumeHost: true });
}

const HANDLERS: Handlers = {
  discover: ({ root }) => [...projectAt(root).discover()],

  async audit({ root }) {
    const project = projectAt(root);
    const { findings } = await auditPath(project, root, { files, spool });
    return findings.map((finding) => problemOf(project, finding));
  },

  explain({ root, log, file = root }) {
    const project = projectAt(root);
    const machine = project.machineOf(file).machine ?? project.host;
    return explanationsMarkdown(explain(log, { machine, variables: variablesOn(machine), project }), root, uriOfLine);
  },
};

async function perform<J extends keyof Jobs>({ job, input }: { job: J; input: Jobs[J]['input'] }): Promise<void> {
  parentPort?.postMessage(await HANDLERS[job](input));
}

void perform(workerData as Parameters<typeof perform>[0]);
