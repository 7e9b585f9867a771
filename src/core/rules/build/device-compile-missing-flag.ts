import { spanKey } from '../../../base/span';
import { precedes } from '../../analysis/scopes';
import { placeIn, placeOfDifference, scriptBuildOf } from '../../analysis/script-build';
import { isRefuted } from '../../audit/left-out';
import { lineOfStep, relatedStep } from '../../audit/facts';
import { compareDeviceCompiles, type MissingFlag, missingFlagsOf, type WordRef } from '../../build/missing-flags';
import type { Rule } from '../rule';

const PEERS_SHOWN = 2;

const compile = (name: string, flags: string): string =>
  `amdclang++ -x hip -fgpu-rdc --offload-arch=gfx942:xnack+ ${flags}-c ${name}.hip -o ${name}.o\n`;
const script = (dispatcherFlags: string): string =>
  compile('reduce', '-fsanitize=address ') +
  compile('gather', '-fsanitize=address ') +
  compile('dispatch', dispatcherFlags);

export const deviceCompileMissingFlag: Rule = {
  id: 'device-compile-missing-flag',
  severity: 'warning',
  evidence: 'project',
  summary: "One file's device code is compiled without a flag that the other files get",
  why: `A custom command often misses the flag list that every other file gets. Its kernels then lack the sanitizer,
the coverage counters or the code generation option, and the build stays green.

A device compile is recognised by its arguments and outputs, so it may run through a driver of the project's own, a
shell loop or function, \`xargs\` or a pattern rule. Compiles are compared when one link reads them, or, where no link
is known, when they share a build target or an output folder. The flags compared are \`-fsanitize=address\`,
\`-fprofile-instr-generate\`, \`-mcode-object-version=\`, \`-mwavefrontsize64\` and \`-mllvm -amdgpu-…\`.

The rule is quiet when only a minority has the flag, when the command turns it off by name, when it does nothing on
that command's GPU, when the driver may add it by itself, and between unrelated targets.`,
  example: { file: 'build.sh', bad: script(''), good: script('-fsanitize=address ') },
  *checkFile(context) {
    const build = scriptBuildOf(context);
    for (const { at, flag, peers, message } of missingFlagsOf(compareDeviceCompiles(build.graph, build.images))) {
      const scope = build.steps[at.command]?.command.scope;
      // A condition of its own may be the very choice of a build without the flag.
      const runsWithPeers = ({ command }: WordRef): boolean => {
        const other = build.steps[command]?.command.scope;
        return scope?.uncertain === 'branch' && other !== undefined && precedes(scope, other);
      };
      const place = placeOfDifference(build, at, peers);
      const given = new Map(peers.flatMap((peer) => placeIn(build, peer) ?? []).map((span) => [spanKey(span), span]));
      const related = [...given.values()].slice(0, 3).map((span) => ({ at: span, message: `${flag} is given here` }));
      if (place && (!scope?.uncertain || peers.every(runsWithPeers)))
        yield { at: place, message, related, subject: { flag } };
    }
  },
  *checkBuild({ builds, binaries }) {
    for (const build of builds) {
      const holds = ({ at, key }: MissingFlag): boolean => !isRefuted(binaries, build.steps[at.command], key);
      for (const { at, message, flag, peers } of missingFlagsOf(build.compared, holds)) {
        const step = build.steps[at.command];
        if (!step) continue;
        const related = [
          ...relatedStep(step, 'The command that lacks the flag.'),
          ...peers
            .slice(0, PEERS_SHOWN)
            .flatMap(({ command }) => relatedStep(build.steps[command], `A command with ${flag}.`)),
        ];
        yield { at: lineOfStep(build, step), message, related, subject: { flag } };
      }
    }
  },
};
