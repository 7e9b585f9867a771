import { isInside, join } from '../../base/paths';
import { escapeMarkdown } from '../../base/prose';
import {
  captureProfile,
  doctor,
  doctorMarkdown,
  type Environment,
  environmentOf,
  type Machine,
  redact,
  SETTINGS_FILE,
  summarize,
  withWslGpus,
} from '../../core';
import { hostTools, ownIdentity } from '../../node/machine';
import type { ActiveFile } from '../../protocol/server';
import { variablesOn } from '../node-platform';
import { pathOfUri } from '../uris';
import { type Feature, onOwnRequest, openFileAt, type Services } from './feature';

function withEnvironment(machine: Machine): { machine: Machine; env: Environment } {
  return { machine, env: environmentOf(variablesOn(machine)) };
}

/** The profile that the file is bound to. */
function profileOf(services: Services, { uri }: ActiveFile): Machine | undefined {
  const file = uri === undefined ? undefined : openFileAt(services, uri);
  const machine = file?.folder.project.machineOf(file.path).machine;
  return machine?.kind === 'host' ? undefined : machine;
}

function cardOf(services: Services, { uri }: ActiveFile): string | undefined {
  const file = uri === undefined ? undefined : openFileAt(services, uri);
  const { workspace } = services;
  if (file && workspace.folders.includes(file.folder)) return file.folder.project.machineOf(file.path).card?.gpu.label;
  const { project, root } = workspace.mainFolder;
  return project.machineOf(join(root, SETTINGS_FILE)).card?.gpu.label;
}

export const machineReports: Feature = (services) => {
  const { platform, workspace } = services;

  onOwnRequest(services, 'rocmLens/status', (file) => {
    const profile = profileOf(services, file);
    const summary = summarize(withEnvironment(profile ?? workspace.mainFolder.project.host));
    const where = profile ? `This file runs on ${profile.label}` : 'This machine';
    return {
      text: profile ? `${summary} (profile)` : summary,
      details: escapeMarkdown(`${where}: ${summary}`),
      card: cardOf(services, file),
    };
  });

  onOwnRequest(services, 'rocmLens/doctor', (file) => {
    // People run the doctor after they change something, so it looks anew.
    const machine = profileOf(services, file) ?? platform.openHost(workspace.folders.map(({ root }) => root));
    return { markdown: doctorMarkdown(redact(doctor(withEnvironment(machine)), ownIdentity())) };
  });

  onOwnRequest(services, 'rocmLens/explain', async ({ uri, text }) => {
    const file = uri === undefined ? undefined : (pathOfUri(uri) ?? openFileAt(services, uri)?.path);
    const { root } = workspace.folders.find((folder) => file && isInside(folder.root, file)) ?? workspace.mainFolder;
    return platform.run('explain', { root, log: text, file, open: workspace.openTexts });
  });

  onOwnRequest(services, 'rocmLens/capture', async () => {
    const machine = await withWslGpus(platform.openHost(workspace.folders.map(({ root }) => root)), hostTools.run);
    return { text: `${JSON.stringify(captureProfile(machine), null, 2)}\n` };
  });

  return {};
};
