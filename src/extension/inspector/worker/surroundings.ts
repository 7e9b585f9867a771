import { type Environment, environmentOf, type Machine } from '../../../core';
import { openHost } from '../../../node/machine';
import type { Choice } from '../../../protocol/inspector';
import type { Workspace } from './api';
import { Links } from './links';

export interface MachineChoice extends Choice {
  readonly machine: Machine;
}

export interface EnvironmentChoice extends Choice {
  /** The value of the machine that it is bound to. */
  readonly machine?: string;
  readonly cwd?: string;
  on(machine: Machine): Environment;
}

/** The machines, environments and targets that a workspace speaks of. */
export class Surroundings {
  readonly links: Links;
  readonly host: Machine;
  readonly machines: readonly MachineChoice[];
  readonly problems: string[] = [];

  constructor(private readonly workspace: Workspace) {
    this.links = new Links(workspace.roots);
    const host = (this.host = openHost(workspace.roots));
    this.machines = [{ value: 'host', label: host.label, machine: host }];
  }

  environments(): EnvironmentChoice[] {
    return [
      { value: 'own', label: "The machine's own", cwd: this.workspace.roots[0], on: ({ env }) => environmentOf(env) },
    ];
  }

  targets(): string[] {
    return [];
  }
}
