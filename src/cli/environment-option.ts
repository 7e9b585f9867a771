import { Option } from 'commander';
import { InputError } from '../base/input-error';
import { type Environment, environmentOf, environmentsOf, type Machine } from '../core';
import { nodeFileSystem, toCorePath } from '../node/file-system';
import { openProject } from '../node/project';
import { variablesFor } from './machine-options';

export interface EnvironmentOptions {
  readonly envFrom?: string;
}

export function environmentOption(): Option {
  return new Option(
    '--env-from <file>',
    'also use the variables that a script, .env file or Dockerfile sets; it is read, never run',
  );
}

/** The file is read, never run. */
export function chosenEnvironment({ envFrom }: EnvironmentOptions, machine: Machine): Environment {
  const variables = variablesFor(machine);
  if (envFrom === undefined) return environmentOf(variables);
  const file = toCorePath(envFrom);
  nodeFileSystem.open(file).close(); // Says why, when it cannot be read.
  const project = openProject(toCorePath('.'), { openHost: () => machine });
  const facts = project.factsOf(file);
  const last = facts && environmentsOf(project, facts).at(-1);
  if (!last) throw new InputError(`${envFrom} leaves none of ROCm's variables set`);
  return last.over(variables);
}
