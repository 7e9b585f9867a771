import { dirname, isInside, join } from '../../../base/paths';
import {
  environmentOf,
  environmentsOf,
  lastPythonPrefix,
  type Machine,
  type Project,
  requestedTargets,
  SETTINGS_FILE,
  type WorkspaceEnvironment,
  workspaceFacts,
} from '../../../core';
import { openHost } from '../../../node/machine';
import { openProject } from '../../../node/project';
import type { Choice } from '../../../protocol/inspector';
import type { Workspace } from './api';
import { Links } from './links';

export interface MachineChoice extends Choice {
  readonly machine: Machine;
}

interface EnvironmentChoice extends Choice, Pick<WorkspaceEnvironment, 'over' | 'machine'> {
  /** Where its relative paths start. */
  readonly root: string | undefined;
  readonly pythonPrefix?: string;
}

/** What the configuration files of the whole workspace say. */
export interface Survey {
  readonly environments: readonly EnvironmentChoice[];
  readonly targets: readonly string[];
}

export function machineId({ kind, label }: Machine): string {
  return `${kind} ${label}`;
}

/** The machines, environments and targets that a workspace speaks of, with its unsaved changes. */
export class Surroundings {
  readonly links: Links;
  private readonly host: Machine;
  private readonly projects: readonly Project[];

  constructor(private readonly workspace: Workspace) {
    this.links = new Links(workspace.roots);
    this.host = openHost(workspace.roots);
    this.projects = workspace.roots.map((root) => this.projectAt(root));
  }

  /** The files as they are saved, on the machines that the language server takes for them. */
  savedProjectFor(path: string): Project {
    const root = this.workspace.roots.find((folder) => isInside(folder, path)) ?? dirname(path);
    // The index of readers serves only the check for misspelled variables, and costs a walk of every source.
    return openProject(root, { openHost: () => this.host, presumeHost: true, requestReaderIndex: () => undefined });
  }

  /** Those that the settings bind come first, then the host, then those that single files name. */
  machines(environments: readonly EnvironmentChoice[] = []): MachineChoice[] {
    const bound = this.projects.flatMap((project) => project.boundMachines());
    const all = [...bound, this.host, ...environments.flatMap(({ machine }) => machine ?? [])];
    const choices = all.map((machine) => ({ value: machineId(machine), label: machine.label, machine }));
    return choices.filter(({ value }, index) => choices.findIndex((other) => other.value === value) === index);
  }

  /** Settings and profiles that cannot be used. */
  problems(): string[] {
    const findings = this.projects.flatMap((project) => project.settingsProblems(join(project.root, SETTINGS_FILE)));
    return findings.map(({ at, message }) => `${this.links.nameOf(at.file)}: ${message}`);
  }

  survey(): Survey {
    const own = { value: 'own', label: "The machine's own", root: this.workspace.roots[0], machine: undefined };
    const environments: EnvironmentChoice[] = [{ ...own, over: environmentOf }];
    const targets = new Set<string>();
    for (const project of this.projects) {
      for (const facts of workspaceFacts(project)) {
        for (const target of requestedTargets(facts)) targets.add(target);
        for (const found of environmentsOf(project, facts)) {
          const pythonPrefix = found.site === 'host' ? lastPythonPrefix(facts) : undefined;
          environments.push({ ...this.choiceOf(found, facts.file, project.root), pythonPrefix });
        }
      }
    }
    return { environments, targets: [...targets] };
  }

  private choiceOf({ label, machine, over }: WorkspaceEnvironment, file: string, root: string): EnvironmentChoice {
    const name = this.links.nameOf(file);
    const shown = name.endsWith(label) ? name : `${name}: ${label}`;
    return { value: shown, label: shown, group: 'At the end of', root, machine, over };
  }

  private projectAt(root: string): Project {
    const project = openProject(root, { openHost: () => this.host });
    for (const [path, text] of Object.entries(this.workspace.unsaved)) project.setText(path, text);
    return project;
  }
}
