import type { InstructionNote } from '../../config/facts/containers';
import type { Scope } from '../../config/facts/facts';
import type { Report } from '../../findings/finding';
import { findPlainImage } from '../../knowledge/base-images';
import { mentionsRocm } from '../../knowledge/mentions';
import { findVariable, isRocmOnly } from '../../knowledge/variables';
import type { Rule } from '../rule';
import { undeclaredArgument } from './undeclared-argument';

type Undeclared = Extract<InstructionNote, { kind: 'undeclared' }> & { readonly scope: Scope };

/** What the plain images set themselves, and what every build has without ARG. */
const ALWAYS_SET = /^(?:PATH|HOME|LANG|PYTHON_VERSION|LD_LIBRARY_PATH|\w+_PROXY)$/i;

export const lostBuildArgument: Rule = {
  id: 'lost-build-argument',
  severity: 'warning',
  evidence: 'project',
  summary: 'A build argument that does not reach the step that uses it',
  why: `A stage sees a build argument only after an \`ARG\` of that name in the stage itself; one before the first \`FROM\` is not enough. Without it the reference is empty, and pip or apt gets an address with no release in it. Arguments come from \`docker build\`, \`podman build\`, Compose and dev containers.

\`ARG\` also splits its line at spaces, so an unquoted list keeps only its first item.`,
  example: {
    file: 'Dockerfile',
    bad: 'FROM rocm/pytorch\nARG CARDS=gfx90a gfx942',
    good: 'FROM rocm/pytorch\nARG CARDS="gfx90a gfx942"',
  },
  *checkFile({ facts }) {
    for (const note of facts.instructionNotes) {
      if (note.kind === 'undeclared') yield* undeclared(note);
      if (note.kind !== 'cut') continue;
      const { keyword, name, items } = note;
      const list = items.map(({ text }) => text).join(' ');
      if (!mentionsRocm(`${name.text}=${list}`)) continue;
      const result = keyword === 'ARG' ? 'the rest become arguments of their own' : 'Docker rejects the rest';
      yield {
        at: name.at,
        message: `${keyword} ends the value of ${name.text} at the first space, and ${result}. Write ${name.text}="${list}".`,
      };
    }
    for (const { script } of facts.imageBuilds) {
      for (const note of script.instructionNotes)
        if (note.kind === 'undeclared' && !note.isGlobal) yield* undeclared(note);
    }
  },
};

function* undeclared({ name, value, reference, instruction, isGlobal, scope }: Undeclared): Iterable<Report> {
  // lost-setting reports targets and ROCm's own variables. An image that we do not know may set any name itself.
  const isLeftOut = isGlobal
    ? /^gfx\d/.test(value.text) || isRocmOnly(name) || !findPlainImage(scope.site.image?.name.text)
    : findVariable(name)?.setByImages && !findPlainImage(scope.site.image?.name.text);
  const word = instruction.words().find(({ text }) => text.includes(reference.text))?.text ?? '';
  if (isLeftOut || ALWAYS_SET.test(name) || !mentionsRocm(`${name}=${value.text} ${word}`)) return;
  yield {
    at: reference.at,
    message: undeclaredArgument(name, isGlobal),
    related: [{ at: value.at, message: `${name} is given here` }],
  };
}
