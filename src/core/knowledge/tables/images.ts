import type { ImageRow } from '../schemas/general';

const source = "the images' pages on Docker Hub and their Dockerfiles";

/** Container images, by their names. An image has the traits of every row that it matches. */
export const IMAGES: readonly ImageRow[] = [
  { pattern: /(?:^|\/)rocm\/dev-/, traits: ['tagged-by-rocm', 'lacks-pytorch'], source: 'ROCm/ROCm-docker' },
  { pattern: /(?:^|\/)rocm\/rocm-terminal(?:[:@]|$)/, traits: ['tagged-by-rocm'], source: 'ROCm/ROCm-docker' },
  { pattern: /rocm\/pytorch/, traits: ['has-pytorch'], source },
  {
    pattern: /pytorch\/manylinux\w*-builder|(?:^|\/)rocm\/pytorch(?:[:@]|$)/,
    traits: ['rocm-from-wheels'],
    rocm: { from: '7.14' },
    source: 'pytorch/pytorch#190572 and #190276; ROCm/aorta#381',
  },
  {
    pattern: /^(?:docker\.io\/)?(?:rocm\/(?:dev-|pytorch|rocm-terminal)|(?:ubuntu|debian|fedora|almalinux)\b)/,
    traits: ['sets-no-build-options'],
    source,
  },
  { pattern: /pytorch/, traits: ['may-set-rocm-root'], source },
  { pattern: /pytorch|vllm|ollama/, traits: ['runs-hip'], source },
  {
    pattern: /ollama|vllm|sglang|text-generation|llama[.-]cpp|comfyui|localai|local-ai|whisper|invoke/i,
    traits: ['server'],
    source,
  },
  { pattern: /k8s-device-plugin|metrics-exporter|operator|no[_-]rocm|therock_build/, traits: ['not-rocm'], source },
  { pattern: /cuda|nvidia|[-_:]cpu/, traits: ['not-rocm'], source },
];
