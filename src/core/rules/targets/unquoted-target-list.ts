import { parseTargetId } from '../../targets/target-id';
import type { Rule } from '../rule';

const TARGET = String.raw`gfx[\w:+-]+`;
const LIST_START = new RegExp(`(?<==)(?:${TARGET};)+$`);
const LIST_END = new RegExp(`^${TARGET}(?:;${TARGET})*`);

export const unquotedTargetList: Rule = {
  id: 'unquoted-target-list',
  severity: 'error',
  evidence: 'text',
  summary: 'A shell ends the command at the semicolon of a target list',
  why: 'An unquoted semicolon ends a command. The setting keeps its first target, the shell tries to run the second as a program, and unless the script stops on errors it builds for the first alone.',
  example: {
    file: 'build.sh',
    bad: 'export PYTORCH_ROCM_ARCH=gfx90a;gfx942',
    good: 'export PYTORCH_ROCM_ARCH="gfx90a;gfx942"',
  },
  *check({ facts, textOf }) {
    let reportedTo = -1;
    for (const {
      words: [program],
    } of facts.commands) {
      if (!program?.value.text.startsWith('gfx') || !parseTargetId(program.value.text).processor) continue;
      const { file, start } = program.value.at;
      const text = textOf(file) ?? '';
      if (text[start - 1] !== ';' || (start < reportedTo && start > reportedTo - 400)) continue;
      const head = LIST_START.exec(text.slice(Math.max(0, start - 400), start))?.[0];
      const tail = LIST_END.exec(text.slice(start, start + 400))?.[0] ?? '';
      const at = { file, start: start - (head?.length ?? 0), end: (reportedTo = start + tail.length) };
      // Quotes go in only where the shell itself reads this text; in a variable of another tool, or in JSON, they would break it.
      const direct =
        head &&
        program.at.start === start &&
        !/\.json$|(?:[Mm]akefile|\.mk)$/.test(file) &&
        !text.slice(text.lastIndexOf('\n', start), at.start).includes('"');
      yield {
        at,
        message: `The shell ends the command at this semicolon and runs ${program.value.text} as a program, so only the first target is set. Put the list in quotes.`,
        fix: direct
          ? { title: 'Put the list in quotes', safe: true, edits: [{ at, text: `"${head}${tail}"` }] }
          : undefined,
      };
    }
  },
};
