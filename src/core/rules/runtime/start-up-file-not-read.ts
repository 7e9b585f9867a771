import { basename } from '../../../base/paths';
import type { RuleContext } from '../../analysis/context';
import { mentions } from '../../analysis/mentions';
import { enclosing } from '../../analysis/scopes';
import { type Assignment, type Command, type Facts, hasTrait } from '../../config/facts/facts';
import { shown } from '../../config/facts/value';
import { isStartUpFile } from '../../config/languages/written-files';
import { textsOf } from '../../config/programs/arguments';
import { needsGpu, runsApplication } from '../../config/programs/purpose';
import type { Report } from '../../findings/finding';
import { programIs } from '../../knowledge/programs';
import { typeOfVariable } from '../../knowledge/variables';
import { neighboursOf } from '../../analysis/surroundings';
import { setHere } from '../fixes';
import type { Rule } from '../rule';

/** Ways by which a shell's variables do reach a service or a container's command. */
const HANDS_OVER = /import-environment|update-activation-environment|set-environment|systemctl edit|BASH_ENV/;
const PROFILE_SHELL = /^\s*SHELL\s.*"(?:-[a-z]*[il][a-z]*|--login)"/im;
const SHELL_FORM = /^\s*(?:CMD|ENTRYPOINT)\s+[^\s[]/im;

/** A program that no interactive shell starts. */
interface Start {
  readonly command: Command;
  readonly who: string;
  readonly remedy: (setting: string) => string;
}

export const startUpFileNotRead: Rule = {
  id: 'start-up-file-not-read',
  severity: 'warning',
  evidence: 'project',
  kind: 'lost-setting',
  summary: 'HSA_OVERRIDE_GFX_VERSION is set in .bashrc, which a service or a container never reads',
  why: `systemd and Docker start a program with no login shell, so \`.bashrc\`, \`.profile\` and \`/etc/profile.d\` are not read. The program works from a terminal, and finds no usable GPU as a service.

The rule follows \`HSA_OVERRIDE_GFX_VERSION\` alone, since a card that needs it needs it everywhere; a mask may differ on purpose. It is quiet when a unit, a drop-in or an environment file nearby names the variable too.`,
  example: {
    file: 'install.sh',
    bad: "echo 'export HSA_OVERRIDE_GFX_VERSION=10.3.0' >> ~/.bashrc\nsudo systemctl restart ollama",
    good: "printf '[Service]\\nEnvironment=HSA_OVERRIDE_GFX_VERSION=10.3.0\\n' |\n  sudo tee /etc/systemd/system/ollama.service.d/gpu.conf\nsudo systemctl restart ollama",
  },
  *checkFile(context) {
    const { facts } = context;
    const start = facts.commands.flatMap((command) => startOf(facts, command) ?? [])[0];
    if (start && !mentions(facts, HANDS_OVER) && !startsInProfileShell(context, start)) yield* missedBy(context, start);
  },
};

/** A Dockerfile's SHELL runs a command that is not a JSON list, and may be a login or interactive shell. */
function startsInProfileShell({ facts, workspace }: RuleContext, { command }: Start): boolean {
  const text = command.scope.site.kind === 'build' ? (workspace.read(facts.file) ?? '') : '';
  return PROFILE_SHELL.test(text) && SHELL_FORM.test(text);
}

function startOf(facts: Facts, command: Command): Start | undefined {
  const { name, words, scope, env } = command;
  if (programIs(name, 'service-manager')) {
    const texts = textsOf(words);
    const unit = texts.at(-1)?.replace(/\.service$/, '');
    if (!texts.some((text) => /start$|^--now$/.test(text)) || !programIs(unit, 'needs-gpu')) return undefined;
    const remedy = (setting: string): string =>
      `Run systemctl edit ${unit}, and add Environment=${setting} under [Service]`;
    return { command, who: `The ${unit} service`, remedy };
  }
  // A shell that is started for the program may be a login shell.
  if (env.opaque || enclosing(scope, 'subshell') || enclosing(scope, 'script')) return undefined;
  if (hasTrait(facts, 'unit') && needsGpu(words))
    return { command, who: 'This service', remedy: (setting) => `Add Environment=${setting} under [Service]` };
  if (scope.site.kind === 'build' && enclosing(scope, 'service') && runsApplication(words))
    return { command, who: "The container's command", remedy: (setting) => `Write ENV ${setting}` };
  return undefined;
}

function* missedBy(context: RuleContext, { command, who, remedy }: Start): Iterable<Report> {
  const { facts, factsOf, workspace } = context;
  const near = neighboursOf(context, facts);
  const onHost = command.scope.site.kind === 'host' ? near.filter(isStartUpFile) : [];
  const overrides = [facts, ...onHost.flatMap((path) => factsOf(path) ?? [])].flatMap(({ assignments }) =>
    assignments.filter(({ name, uses }) => typeOfVariable(name) === 'override' && uses.has('kept')),
  );
  const [first] = overrides;
  const file = first && startUpFileOf(first);
  if (!first || !file || !overrides.every(startUpFileOf)) return;
  const isSetForIt = (path: string): boolean => {
    const text = workspace.read(path) ?? '';
    return HANDS_OVER.test(text) || (!isStartUpFile(path) && text.includes(first.name) && !/\.(?:md|py)$/.test(path));
  };
  if (near.some(isSetForIt)) return;
  yield {
    at: command.at,
    subject: { variable: first.name },
    message: `${who} does not read ${shown({ text: basename(file) })}, so it starts without the ${first.name} that is set there. ${remedy(`${first.name}=${shown(first.value)}`)}.`,
    related: [setHere(first)],
  };
}

/** The start-up file that the setting stands in, or is written to. */
function startUpFileOf({ scope, nameAt }: Assignment): string | undefined {
  const file = enclosing(scope, 'written')?.name ?? nameAt.file;
  return isStartUpFile(file) ? file : undefined;
}
