import { devicePathFaults } from '../../analysis/device-paths';
import { quoted, replaceWith } from '../fixes';
import type { Rule } from '../rule';

export const malformedDevicePath: Rule = {
  id: 'malformed-device-path',
  severity: 'error',
  evidence: 'text',
  blames: 'container',
  summary: "A GPU device that a container's engine cannot find",
  why: 'Docker and Podman take each entry for one absolute path, or for `HOST:CONTAINER`. A missing slash, a typo such as `/dev/kdf`, or two devices in one entry stops the container from starting, or starts it without the device.',
  example: {
    file: 'run.sh',
    bad: 'docker run --device /dev/kdf --device /dev/dri ollama/ollama:rocm',
    good: 'docker run --device /dev/kfd --device /dev/dri ollama/ollama:rocm',
  },
  *checkFile({ facts }) {
    for (const { device, problem, meant } of facts.containers.flatMap(devicePathFaults)) {
      const advice = meant ? `Write ${meant}.` : 'Give each device an entry of its own.';
      yield {
        at: device.at,
        message: `${quoted(device.text)} ${problem}, so the container does not get the GPU. ${advice}`,
        fix: replaceWith(device, meant, 'guess'),
      };
    }
  },
};
