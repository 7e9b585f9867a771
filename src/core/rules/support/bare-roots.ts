import { firstLaunches } from '../../config/derived/environments';
import type { Env } from '../../config/model/facts';
import { installAt } from '../../machine/installs';
import type { Machine } from '../../machine/machine';
import type { Severity } from '../../findings/finding';
import type { RuleContext } from '../rule';
import { machineHolding, type PathSetting, pathSettingsOf } from './path-settings';
import { toolRuns } from './resolutions';
import { rootMistake } from './root-shape';

interface BareSetting extends PathSetting {
  readonly machine: Machine;
  readonly env: Env | undefined;
  /** A file that only starts finished programs may need neither linker nor bitcode. */
  readonly severity: Severity;
}

/** Settings of a folder that exists, where no modelled command of the file shows what is needed of it. */
export function bareSettings(context: RuleContext, name: string): BareSetting[] {
  const { facts } = context;
  return pathSettingsOf(facts).flatMap((setting) => {
    const { assignment, value, scope } = setting;
    const machine =
      setting.name === name && assignment?.namespace === 'env' && value.known
        ? machineHolding(context, scope, value.text)
        : undefined;
    if (
      !assignment ||
      machine?.files.kind(value.text) !== 'directory' ||
      machine.platform === 'windows' ||
      rootMistake(setting)
    )
      return [];
    if (toolRuns(context).some(({ command }) => command.env.bindings.get(name)?.assignment === assignment)) return [];
    const layout = setting.role === 'root' ? installAt(machine.files, value.text)?.layout : undefined;
    if (layout === 'distribution' || layout === 'conda' || (setting.role === 'root' && /^\/usr\/?$/.test(value.text)))
      return [];
    const programs = facts.commands
      .filter(({ env }) => env.bindings.get(name)?.assignment === assignment)
      .map((command) => command.name ?? '');
    const onlyRuns = programs.some((program) => /^(?:ollama|llama-|rocminfo|rocm-smi)/.test(program));
    return [
      { ...setting, machine, env: firstLaunches(facts).get(assignment)?.env, severity: onlyRuns ? 'info' : 'warning' },
    ];
  });
}
