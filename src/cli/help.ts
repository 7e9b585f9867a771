import { statSync } from 'node:fs';
import type { Command } from 'commander';
import { printable } from '../base/prose';
import { hasColour, inColour } from './style';

type Example = readonly [words: string, purpose: string];

const FIRST_STEPS: readonly Example[] = [
  ['check', 'find the faults in this folder'],
  ['compat --gpu "RX 7800 XT"', 'will this project run on my card?'],
  ['doctor', 'why is my GPU not found?'],
  ['explain build.log', 'why did this build or job fail?'],
  ['analyze kernel.hsaco', 'why does my kernel spill?'],
];

const EXAMPLES: Readonly<Record<string, readonly Example[]>> = {
  check: [
    ['check', 'this folder'],
    ['check --gpu "RX 7800 XT"', 'also what goes wrong on that card'],
    ['check --fix job.sh', 'correct one file'],
  ],
  compat: [
    ['compat', "this folder, on this machine's GPU"],
    ['compat --gpu MI300X --rocm 6.4', 'on another card'],
  ],
  inspect: [
    ['inspect libfoo.so', 'which GPUs it has code for'],
    ['inspect build --runs-on MI300X', 'whether a whole build runs on a card'],
  ],
  analyze: [['analyze libfoo.so --name gemm', "the kernels with 'gemm' in their names"]],
  extract: [['extract libfoo.so -o objects', 'one file for each code object']],
  resolve: [
    ['resolve --target gfx90a', 'every tool, side by side'],
    ['resolve --consumer hipcc --target gfx90a', 'each place where hipcc looks'],
  ],
  target: [['target "RX 7800 XT"', 'what to build for, for that card']],
  diff: [['diff old.so new.so --fail-on spills', 'fail if a kernel spills more']],
  doctor: [
    ['doctor', 'this machine'],
    ['doctor --format markdown', 'to paste into a bug report'],
  ],
  explain: [
    ['explain build.log', 'a whole log'],
    ['explain "invalid device function"', 'one message'],
  ],
  machine: [
    ['machine -o cluster.json', 'on the cluster'],
    ['check --machine cluster.json', 'then anywhere else'],
  ],
  rules: [['rules invalid-target-id', 'why it matters, with an example']],
};

/** What other tools call our commands. */
const OTHER_WORDS: readonly (readonly [command: string, words: string])[] = [
  ['check', 'lint scan audit validate verify test run'],
  ['check --fix', 'fix repair'],
  ['compat', 'compatible compatibility supports'],
  ['doctor', 'info status diagnose env gpu gpus devices'],
  ['explain LOG', 'why error log debug'],
  ['inspect FILE', 'list ls show dump kernels'],
  ['inspect --disassemble FILE', 'disassemble disasm objdump'],
  ['analyze FILE', 'spill spills registers'],
  ['diff OLD NEW', 'compare'],
  ['machine', 'capture snapshot'],
  ['--version', 'version'],
];

function examplesText(title: string, examples: readonly Example[]): string {
  const width = Math.max(...examples.map(([words]) => words.length));
  const lines = examples.map(([words, purpose]) => `  rocm-lens ${words.padEnd(width)}  # ${purpose}`);
  return ['', inColour('heading', title), ...lines].join('\n');
}

function isOnDisk(path: string): boolean {
  try {
    return statSync(path, { throwIfNoEntry: false }) !== undefined;
  } catch {
    return false;
  }
}

/** The command that was probably meant by a first word that is none. */
function commandMeantBy(word: string): string | undefined {
  const named = OTHER_WORDS.find(([, words]) => words.split(' ').includes(word.toLowerCase()));
  if (named) return named[0];
  const quoted = /^[\w./:+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
  if (/\.(?:log|out|err)$/.test(word)) return `explain ${quoted}`;
  if (/\.(?:so[.\d]*|co|hsaco|o|a|whl|dll)$/.test(word)) return `inspect ${quoted}`;
  if (/^(?:gfx\d|(?:rx|mi) ?\d)/i.test(word)) return `target ${quoted}`;
  if (isOnDisk(word)) return `check ${quoted}`;
  return /\s|^hipError/.test(word) ? `explain ${quoted}` : undefined;
}

/** One line: what commander found wrong, and what to type instead. */
function usageError(text: string, [first = '']: readonly string[]): string {
  const fault = text
    .replace(/^error: /, '')
    .trim()
    .replaceAll('\n', ' ');
  if (fault.startsWith('unknown command')) {
    const meant = commandMeantBy(first);
    if (meant) return `unknown command '${first}' (Did you mean: rocm-lens ${meant})`;
    return fault.endsWith('?)') ? fault : `${fault} ('rocm-lens --help' shows where to start)`;
  }
  const example = fault.startsWith('missing required argument') && EXAMPLES[first]?.[0];
  return example ? `${fault} (For example: rocm-lens ${example[0]})` : fault;
}

/** Call it before commands are added, which inherit it. Commander takes the colour out where there is to be none. */
export function addHelp(program: Command): void {
  program
    .configureHelp({ styleTitle: (title) => inColour('heading', title) })
    .configureOutput({
      getOutHasColors: () => hasColour(process.stdout),
      getErrHasColors: () => hasColour(process.stderr),
      outputError: (text, write) => write(`rocm-lens: ${printable(usageError(text, program.args))}\n`),
    })
    .addHelpText('afterAll', ({ command }) => {
      const examples = EXAMPLES[command.name()];
      if (command !== program) return examples ? examplesText('Examples:', examples) : '';
      return `${examplesText('Start here:', FIRST_STEPS)}\n\n'rocm-lens COMMAND --help' gives a command's options and examples.`;
    });
}
