import type { RuleInfo } from '../../findings/finding';

const compile = (name: string, flags: string): string =>
  `amdclang++ -x hip -fgpu-rdc --offload-arch=gfx942:xnack+ ${flags}-c ${name}.hip -o ${name}.o\n`;
const script = (dispatcherFlags: string): string =>
  compile('reduce', '-fsanitize=address ') +
  compile('gather', '-fsanitize=address ') +
  compile('dispatch', dispatcherFlags);

export const deviceCompileMissingFlag: RuleInfo = {
  id: 'device-compile-missing-flag',
  severity: 'warning',
  evidence: 'project',
  summary: 'One device compile lacks a flag that the others of its image have.',
  why: `A custom command often misses the flag list that every other file gets. Its kernels then lack the sanitizer,
the coverage counters or the code generation option, and the build stays green.

Compiles are compared when one link reads them, or, where no link is known, when they share a build target or an output
folder. The flags compared are \`-fsanitize=address\`, \`-fprofile-instr-generate\`, \`-mcode-object-version=\`,
\`-mwavefrontsize64\` and \`-mllvm -amdgpu-…\`.

The rule is quiet when only a minority has the flag, when the command turns it off by name, when it does nothing on
that command's GPU, and between unrelated targets.`,
  example: { file: 'build.sh', bad: script(''), good: script('-fsanitize=address ') },
};
