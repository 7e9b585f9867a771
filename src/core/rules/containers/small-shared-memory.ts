import { isForAmd } from '../../analysis/container-access';
import type { Container } from '../../config/facts/facts';
import { Value } from '../../config/facts/value';
import { PARALLEL_OPTIONS } from '../../knowledge/tables/containers';
import { replaceWith } from '../fixes';
import type { Rule } from '../rule';

const HOW: Partial<Record<Container['syntax'], string>> = {
  docker: 'Add --shm-size=8g or --ipc=host.',
  compose: 'Add shm_size: 8g or ipc: host.',
  quadlet: 'Add ShmSize=8g.',
  kubernetes: 'Mount an emptyDir with medium: Memory at /dev/shm.',
};

export const smallSharedMemory: Rule = {
  id: 'small-shared-memory',
  severity: 'warning',
  evidence: 'text',
  blames: 'container',
  summary: "A container's /dev/shm is too small for its processes",
  why: 'A container has 64 MB of `/dev/shm` unless it is given more. A model that vLLM spreads over several GPUs often needs more than that, and stops with an "unhandled system error". With two GPUs it may be enough, so that is only a note. A size with no unit counts bytes.',
  example: {
    file: 'run.sh',
    bad: 'docker run --device /dev/kfd --device /dev/dri rocm/vllm vllm serve m --tensor-parallel-size 4',
    good: 'docker run --device /dev/kfd --device /dev/dri --ipc=host rocm/vllm vllm serve m --tensor-parallel-size 4',
  },
  *checkFile({ facts }) {
    for (const { options, complete, syntax, at } of facts.containers.filter(isForAmd)) {
      if (!options || !complete) continue;
      const { shmSize, ipc, volumes, args } = options;
      if (ipc || volumes.some(({ text, known }) => known === undefined || /\/dev\/shm|^\/dev\/?:/.test(text))) continue;
      if (shmSize && /^[1-9]\d{0,2}$/.test(shmSize.text)) {
        yield {
          at: shmSize.at,
          message: `A size with no unit counts bytes, so /dev/shm holds ${shmSize.text} bytes. Write ${shmSize.text}g.`,
          fix: replaceWith(shmSize, `${shmSize.text}g`, 'guess'),
        };
      }
      const line = Value.join(args, ' ', at);
      const [option] = PARALLEL_OPTIONS.flatMap(({ pattern }) =>
        line.matches(new RegExp(pattern, 'g')).filter(({ text }) => Number(pattern.exec(text)?.[1]) > 1),
      );
      if (!shmSize && option)
        yield {
          at: option.at,
          severity: /\D2$/.test(option.text) ? 'info' : 'warning',
          message: `${option.text} starts processes that talk through /dev/shm, and the engine's default of 64 MB is often too small for them. ${HOW[syntax]}`,
        };
    }
  },
};
