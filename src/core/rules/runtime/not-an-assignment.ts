import type { NonAssignmentReason } from '../../config/facts/facts';
import type { Value } from '../../config/facts/value';
import type { Fix } from '../../findings/finding';
import { isRocmOnly } from '../../knowledge/variables';

import type { Rule } from '../rule';

const MESSAGES: Record<NonAssignmentReason, (name: string, cause: string) => string> = {
  'spaces-around-equals': (name) =>
    `With a space beside the =, this does not set ${name}. Write ${name}=… with no spaces.`,
  'stray-words': (name) =>
    `The value of ${name} ends at the first space, and export takes the rest as more names. Quote the value; to run a program with it, drop the word export.`,
  'invalid-name': (name) =>
    `${name} is not a valid name in a shell, so export fails and sets nothing. ${name.endsWith('_DIR') ? `Pass -D${name}=… to cmake` : 'Use only letters, digits and underscores'}.`,
  'wrong-shell': (name, cause) =>
    `In this shell, "${cause}" does not set ${name}. Write ${cause === 'export' ? 'set' : 'export'} ${name}=….`,
  'no-shell': (name) =>
    `No shell reads this line, so ${name}=… is taken as the name of the program. Set it in the environment, or put env before it.`,
  'after-image': (name) =>
    `Docker's options end at the image, so this is an argument of the container's command and ${name} is not set. Move it before the image.`,
  'after-program': (name) =>
    `After the program, this is one of its arguments and does not set ${name}. Move it before the program.`,
  'dollar-before-name': (name) => `The $ expands ${name} to its value, so this does not set it. Remove the $.`,
  'not-expanded': (name, cause) =>
    `systemd expands no variables in Environment=, so ${name} holds the text ${cause} as it is. Write the value out.`,
  'map-in-list': (name) =>
    `An item of this list is written ${name}=value; with a colon it is a map, which is rejected.`,
  'export-in-env-file': (name) =>
    `This file is read by Docker or systemd, not by a shell, and a line that starts with export does not set ${name} there. Remove the word export.`,
  'python-variable': (name, value) =>
    `In Python this makes a variable of the script, which ROCm never sees. Write os.environ["${name}"] = "${value}" before the GPU is first used.`,
  'outside-environment': (name) => `systemd takes ${name} only from an Environment= line in the [Service] section.`,
};

const FIXES: Partial<Record<NonAssignmentReason, { text: string; title: string; safe: boolean }>> = {
  'spaces-around-equals': { text: '=', title: 'Remove the spaces', safe: true },
  'dollar-before-name': { text: '', title: 'Remove the $', safe: false },
};

function fixFor(reason: NonAssignmentReason, { editable: at }: Value): Fix | undefined {
  const fix = FIXES[reason];
  return fix && at && { title: fix.title, safe: fix.safe, edits: [{ at, text: fix.text, intent: 'setting' }] };
}

export const notAnAssignment: Rule = {
  id: 'not-an-assignment',
  severity: 'warning',
  evidence: 'text',
  summary: "A line that looks like a setting, in another format's syntax",
  why: `Settings are copied from one guide into a file of another kind.

| Written | Where it sets nothing |
| --- | --- |
| \`NAME = value\`, \`export NAME=0, 1\` | a shell; the first also in cmd, a Dockerfile and a Compose list |
| \`set NAME=value\`; \`export NAME=value\` | a POSIX shell; cmd, \`--env-file\` and \`EnvironmentFile\` |
| \`NAME=value program\` | \`ExecStart\` and the JSON form of \`CMD\` |
| \`export $NAME=value\`, \`program NAME=value\` | a shell |
| \`Environment=NAME=$OTHER\` | a systemd unit, which keeps the \`$\` as text |
| \`-e NAME=value\` after the image | \`docker run\` |
| \`NAME=value\` | a Python script that uses the name nowhere else |
| \`- NAME: value\` | a Compose list |
| \`NAME=value\` alone, or \`Environment=\` outside \`[Service]\` | a systemd unit |`,
  example: {
    file: 'run.sh',
    bad: 'set HSA_OVERRIDE_GFX_VERSION=10.3.0',
    good: 'export HSA_OVERRIDE_GFX_VERSION=10.3.0',
  },
  *checkFile({ facts }) {
    for (const { reason, name, cause } of facts.nonAssignments) {
      if (!(reason === 'invalid-name' ? /rocm|^(?:hsa|hip)[-_]/i.test(cause.text) : isRocmOnly(name.text))) continue;
      yield {
        at: name.at,
        message: MESSAGES[reason](name.text, cause.text),
        fix: fixFor(reason, cause),
        subject: { variable: name.text },
      };
    }
  },
};
