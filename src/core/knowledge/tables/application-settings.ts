import type { ForeignOption, VariablePair } from '../schemas/application-settings';

const VLLM = /\bvllm(?: serve|\.entrypoints|-openai|[\w/-]*:)/;
const NEEDS_XFORMERS = "needs xformers, whose usual build is for NVIDIA's GPUs";

export const FOREIGN_OPTIONS: readonly ForeignOption[] = [
  {
    title: "kohya's training scripts",
    program: /(?:train_(?:network|db|textual_inversion|control_net)|sdxl_train|fine_tune)\w*\.py\b/,
    option: / (--xformers)(?= |$)/,
    effect: NEEDS_XFORMERS,
    advice: 'Write --sdpa.',
    mendedBy: 'xformers',
    source: 'kohya-ss/sd-scripts@48d368fa library/train_util.py; bmaltais/kohya_ss#2667',
  },
  {
    title: "Diffusers' training scripts",
    program: /\btrain_\w+\.py\b/,
    option: / (--enable_xformers_memory_efficient_attention)(?= |$)/,
    effect: NEEDS_XFORMERS,
    advice: 'Remove it.',
    mendedBy: 'xformers',
    source: "public copies of huggingface/diffusers' training examples",
  },
  {
    title: 'The Stable Diffusion web UI',
    program: /\b(?:webui\.(?:sh|py)|launch\.py) /,
    option: / (--xformers)(?= |$)/,
    effect: "installs PyPI's xformers, which is built for CUDA",
    advice: 'Remove it.',
    mendedBy: 'xformers',
    source: 'lshqqytiger/stable-diffusion-webui-amdgpu@e61adddd modules/cmd_args.py, modules/launch_utils.py',
  },
  {
    title: 'vLLM',
    program: VLLM,
    option: / (?:--quantization|-q)[ =](gptq_marlin|marlin)(?= |$)/,
    effect: "asks for Marlin's kernels, which vLLM builds only for NVIDIA's GPUs",
    advice: 'Write gptq, or leave the option out.',
    source: 'ROCm/vllm@f8c9a3852 vllm/platforms/rocm.py; vllm-project/vllm#46655',
  },
  {
    title: 'text-generation-webui',
    program: /\b(?:server\.py|start_linux\.sh) /,
    option: / --loader[ =](tensorrt(?:[-_]?llm)?)(?= |$)/i,
    effect: "loads the model with NVIDIA's TensorRT-LLM",
    advice: 'Use the loader llama.cpp or Transformers.',
    source: 'oobabooga/text-generation-webui@1dcde41d modules/shared.py',
  },
  {
    title: 'FaceFusion',
    program: /\b(?:facefusion|run)\.py /,
    option: / --execution-providers (cuda|tensorrt)(?= -| cpu|$)/,
    effect: "asks ONNX Runtime for a provider that needs one of NVIDIA's GPUs",
    advice: "Write migraphx or rocm, with AMD's build of ONNX Runtime.",
    source: 'facefusion/facefusion@33cc6b40 facefusion/choices.py',
  },
  {
    title: 'WhisperX and other front ends of CTranslate2',
    program: /(?:^|[ /])(?:whisperx|whisper-ctranslate2|wyoming[-_]faster[-_]whisper) /,
    option: / --device[ =](cuda)(?= |$)/,
    effect: "computes with CTranslate2, whose wheel on PyPI knows only NVIDIA's GPUs",
    advice: "Write cpu, or install a ROCm wheel from CTranslate2's releases on GitHub.",
    mendedBy: 'ctranslate2',
    source:
      'm-bain/whisperX@2cfd7b7; Softcatala/whisper-ctranslate2@2cb4452; rhasspy/wyoming-faster-whisper@5b5854f; OpenNMT/CTranslate2@0d8bcd36 docs/installation.md',
  },
];

const OLD_RAY = /\bray(?:\[[\w,]*\])?["' ]*(?:>=[\d.]+, ?)?(?:<|[=~]= ?(?:1\.|2\.(?:[1-3]?\d|4[0-4])\b))/;

export const VARIABLE_PAIRS: readonly VariablePair[] = [
  {
    variable: 'RAY_EXPERIMENTAL_NOSET_ROCR_VISIBLE_DEVICES',
    companion: 'RAY_EXPERIMENTAL_NOSET_HIP_VISIBLE_DEVICES',
    unless: OLD_RAY,
    problem: 'Assuming Ray 2.45 or later, Ray still limits HIP_VISIBLE_DEVICES for each worker',
    advice: 'Set RAY_EXPERIMENTAL_NOSET_HIP_VISIBLE_DEVICES=1 too.',
    source: 'ray-project/ray#51104; vllm-project/vllm#21522',
  },
  {
    variable: 'ROCR_VISIBLE_DEVICES',
    companion: 'HIP_VISIBLE_DEVICES',
    command: /^ray start\b|--distributed-executor-backend[ =]ray\b/,
    unless: OLD_RAY,
    problem: 'Assuming Ray 2.45 or later, Ray stops with "Please use HIP_VISIBLE_DEVICES"',
    advice: 'Choose the GPUs with HIP_VISIBLE_DEVICES instead.',
    source: 'ray-project/ray#51104 and #53757; verl-project/verl#1399',
  },
];
