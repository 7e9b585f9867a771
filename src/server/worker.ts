import { parentPort, workerData } from 'node:worker_threads';
import { auditPath, explainWithBuilds, explanationsMarkdown, indexReaders } from '../core';
import { nodeFileSystem as files } from '../node/file-system';
import { openProject } from '../node/project';
import { spoolToTemporaryFile as spool } from '../node/spool';
import { variablesOn } from './node-platform';
import type { Jobs } from './platform';
import { problemOf } from './problems';
import { uriOfLine } from './uris';
import { escapeMarkdown } from '../base/prose';

type Handlers = { [J in keyof Jobs]: (input: Jobs[J]['input']) => Jobs[J]['result'] | Promise<Jobs[J]['result']> };

const QUOTED_LENGTH = 300;

const HANDLERS: Handlers = {
  discover: ({ root }) => [...openProject(root, { presumeHost: true }).discover()],

  readers: ({ root }) => indexReaders(files, root),
  async audit({ root }) {
    const project = openProject(root, { presumeHost: true });
    const { findings } = await auditPath(project, root, { files, spool });
    return findings.map((finding) => problemOf(project, finding));
  },

  async explain({ root, log, file = root, open }) {
    const project = openProject(root, { presumeHost: true });
    for (const { path, text, format } of open) project.setText(path, text, format);
    const machine = project.machineOf(file).machine ?? project.host;
    const explanations = await explainWithBuilds(
      log,
      { machine, variables: variablesOn(machine), project },
      { files, spool },
    );
    const recognised = explanations.length > 0;
    const read = recognised
      ? ''
      : `\nThe text that was read starts:\n\n> ${escapeMarkdown(log.trim().slice(0, QUOTED_LENGTH).replace(/\s+/g, ' '))}\n`;
    return { markdown: explanationsMarkdown(explanations, root, uriOfLine) + read, recognised };
  },
};

async function perform<J extends keyof Jobs>({ job, input }: { job: J; input: Jobs[J]['input'] }): Promise<void> {
  parentPort?.postMessage(await HANDLERS[job](input));
}

void perform(workerData as Parameters<typeof perform>[0]);
