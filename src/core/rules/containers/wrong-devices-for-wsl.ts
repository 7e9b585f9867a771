import { isGiven } from '../../analysis/container-access';
import type { RuleContext } from '../../analysis/context';
import { mentions } from '../../analysis/mentions';
import type { Container } from '../../config/facts/facts';
import type { Rule } from '../rule';
import { derived } from '../../analysis/derived';

const MOUNT = 'mount /usr/lib/wsl/lib/libdxcore.so at /usr/lib/libdxcore.so';
export const WSL_ADVICE = `Give it /dev/dxg, and ${MOUNT}.`;
const WSL_LIBRARIES = /\/usr\/lib\/wsl|libdxcore/;

export const wrongDevicesForWsl: Rule = {
  id: 'wrong-devices-for-wsl',
  severity: 'warning',
  evidence: 'text',
  blames: 'container',
  summary: "A container under WSL is given Linux's GPU devices, or lacks WSL's library",
  why: `WSL, and so Docker Desktop on Windows, has no \`/dev/kfd\`, and the engine refuses to start a container that asks for it. The GPU is reached through \`/dev/dxg\` and Windows' \`libdxcore.so\`.

The rule recognises WSL from the machine that you have named, from a script for Windows, or from the container's own use of \`/dev/dxg\` or \`/usr/lib/wsl\`.`,
  example: {
    file: 'run.sh',
    bad: 'docker run --device /dev/dxg rocm/pytorch',
    good: 'docker run --device /dev/dxg -v /usr/lib/wsl/lib/libdxcore.so:/usr/lib/libdxcore.so rocm/pytorch',
  },
  *checkFile(context) {
    for (const container of context.facts.containers) {
      const { options, complete, image, gpuRequests, syntax, built } = container;
      if (!options || syntax === 'kubernetes') continue;
      const [kfd, dxg] = [isGiven(container, '/dev/kfd'), isGiven(container, '/dev/dxg')];
      const hasLibraries = options.volumes.some(({ text }) => WSL_LIBRARIES.test(text));
      // A Quadlet may list both, each as optional.
      if (kfd && (dxg ? syntax !== 'quadlet' : hasLibraries || runsUnderWsl(context, container))) {
        yield {
          at: kfd.at,
          message: `WSL and Docker Desktop have no /dev/kfd, so there the container does not start. ${dxg ? 'Remove it; /dev/dxg takes its place.' : `Remove it and /dev/dri. ${WSL_ADVICE}`}`,
        };
      } else if (dxg && image?.isRocm && complete && !hasLibraries && gpuRequests.length === 0) {
        if (
          options.volumes.some(({ known }) => known === undefined) ||
          (built && mentions(built.script, WSL_LIBRARIES))
        )
          continue;
        yield {
          at: dxg.at,
          message: `ROCm opens /dev/dxg through Windows' libdxcore.so, and the container is not given that, so it finds no GPU. Also ${MOUNT}.`,
        };
      }
    }
  },
};

const namesWslDevice = derived(({ containers }) => containers.some((each) => isGiven(each, '/dev/dxg')));

/** A container that a condition or a profile chooses may be the one for Linux. */
export function runsUnderWsl({ facts, destinationFor }: RuleContext, { scope }: Container): boolean {
  const platform = scope.parent?.site.windows ? 'windows' : destinationFor(scope)?.machine?.platform;
  return (platform === 'wsl' || platform === 'windows') && !scope.uncertain && !namesWslDevice(facts);
}
