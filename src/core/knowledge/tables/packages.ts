import type { Package } from '../schemas/stack';
import { CUDA_PACKAGES } from './cuda-packages';
import { TORCH_USERS } from './torch-users';

const PYPI = "PyPI's summary of the package";
const PYTORCH = 'pytorch/test-infra@61a77570f release/promote.sh';
const TRITON = 'triton-lang/triton@764d4432c and @7acb4ff2d python/setup.py; state-spaces/mamba#595';
const ORT = 'onnxruntime.ai/docs/execution-providers; ssube/onnx-web#19; microsoft/onnxruntime#22171';
const ORT_ON_PYPI = 'Looong01/onnxruntime-rocm-build@53740999 README.md';
const ORT_PLUGIN = 'rocm.docs.amd.com/projects/ai-ecosystem, "Install ONNX Runtime for ROCm" for 10.1.0';
const BNB = 'bitsandbytes-foundation/bitsandbytes';
const CUPY = 'cupy/cupy@v14.2.0 README.md, docs/source/install.rst';
const JAX = 'jax-ml/jax@jax-v0.4.13 to @jax-v0.11.0 setup.py, docs/installation.md';
const TENSORFLOW = 'tensorflow/docs@06798ba3 site/en/install/pip.md';
const TENSORFLOW_ROCM =
  'ROCm/tensorflow-upstream@1c16b60b rocm_docs/tensorflow-rocm-release.md and #2529; ROCm/rocm-install-on-linux@f297bde docs';
const REMBG = 'danielgatis/rembg@684f8e9 pyproject.toml, README.md';
const LOCKED = 'NVIDIA-NeMo/RL@7ea279abf uv.lock';

const ROCM_5 = { from: '5', before: '6' };
const ROCM_6 = { from: '6', before: '7' };
const ROCM_7 = { from: '7', before: '10' };

const ON_THE_CPU = 'it runs on the CPU';
const FINDS_NO_GPU = 'it finds no GPU that it can use';

function advise(advice: string): NonNullable<Package['forAmd']> {
  return [{ advice }];
}

function cudaOnly(name: Package['name'], symptom: string, advice: string, source: string): Package {
  return { name, backend: 'cuda', symptom, forAmd: advise(advice), source };
}

function optional(row: Package): Package {
  return { ...row, optional: true };
}

/** A row for each range of versions that needs one exact torch, and then the general row. */
function pinningTorch(row: Package, source: string, pins: Record<string, string>): Package[] {
  const pinned = Object.entries(pins).map(([versions, torch]) => ({
    ...row,
    versions,
    requires: [`torch==${torch}`],
    source: `${row.source}; ${source}`,
  }));
  return [...pinned, { ...row, requires: ['torch'] }];
}

const TORCH: Package[] = [
  { name: 'torch', backend: 'cuda', onWindows: 'cpu', symptom: 'torch.cuda.is_available() is false', source: PYTORCH },
  ...['torchvision', 'torchaudio'].map((name): Package => ({
    name,
    backend: 'cuda',
    onWindows: 'cpu',
    symptom: 'its compiled operators do not work with a ROCm torch',
    source: PYTORCH,
  })),
  ...pinningTorch({ name: 'torch-directml', backend: 'directml', source: PYPI }, "pip's conflict reports", {
    '==0.2.5.dev240914': '2.4.1',
  }),

  {
    ...optional(
      cudaOnly('triton', 'its kernels cannot be compiled', 'Use the Triton that comes with the ROCm torch.', TRITON),
    ),
    versions: '<3',
    folder: 'triton',
  },
  { name: 'triton', folder: 'triton', source: TRITON },
  { name: 'pytorch-triton', folder: 'triton', source: 'pytorch/pytorch#133438' },
  { name: 'pytorch-triton-rocm', backend: 'rocm', folder: 'triton', source: `${TRITON}; unslothai/unsloth#3526` },
  { name: 'triton-rocm', backend: 'rocm', folder: 'triton', source: 'pytorch/test-infra#7569; astral-sh/uv#18844' },
];

const ONNX_FOR_AMD: Package['forAmd'] = [
  {
    advice: "Install onnxruntime-rocm from AMD's wheels for ROCm {rocm}, under repo.radeon.com/rocm/manylinux.",
    rename: 'onnxruntime-rocm',
    rocm: { before: '7.1' },
  },
  {
    advice: "Install onnxruntime-migraphx from AMD's wheels for ROCm {rocm}, under repo.radeon.com/rocm/manylinux.",
    rename: 'onnxruntime-migraphx',
    rocm: { from: '7.1', before: '7.9' },
  },
  {
    advice: 'Install onnxruntime with the onnxruntime-ep-migraphx plugin from stable.repo.amd.com.',
    rocm: { from: '10' },
  },
  { advice: "Install AMD's MIGraphX build of ONNX Runtime for the ROCm release in use." },
];

function onnxRuntime(name: string, columns: Partial<Package>): Package {
  return { name, folder: 'onnxruntime', source: ORT, ...columns };
}

function onnxRuntimeRocm(columns: Partial<Package>): Package {
  return onnxRuntime('onnxruntime-rocm', {
    backend: 'rocm',
    providers: ['ROCMExecutionProvider', 'MIGraphXExecutionProvider'],
    forAmd: ONNX_FOR_AMD,
    ...columns,
  });
}

const ONNX_RUNTIME: Package[] = [
  onnxRuntime('onnxruntime', {
    backend: 'cpu',
    symptom: 'its models run on the CPU',
    optional: true,
    providers: [],
    forAmd: ONNX_FOR_AMD,
  }),
  onnxRuntime('onnxruntime-gpu', {
    backend: 'cuda',
    symptom: 'its GPU providers fail to load and models run on the CPU',
    providers: ['CUDAExecutionProvider', 'TensorrtExecutionProvider'],
    forAmd: ONNX_FOR_AMD,
  }),
  // PyPI's builds are not AMD's, and the last of them brings the ROCm provider to releases for which AMD dropped it.
  onnxRuntimeRocm({
    versions: '==1.22.2.post3',
    rocm: { from: '7' },
    source: `${ORT_ON_PYPI}; users' reports that it links libamdhip64.so.7 and runs on ROCm 7.2.4`,
  }),
  onnxRuntimeRocm({
    versions: '==1.22.2',
    rocm: ROCM_6,
    source: "Looong01/onnxruntime-rocm-build@v1.23.0 README.md; users' reports that it links libhipblas.so.2",
  }),
  onnxRuntimeRocm({ rocm: { before: '7.1' }, tiedTo: 'major', source: `${ORT} and #20929; ROCm/TheRock#1995` }),
  onnxRuntime('onnxruntime-migraphx', {
    backend: 'rocm',
    tiedTo: 'major',
    providers: ['MIGraphXExecutionProvider'],
    source: `${ORT}; ${ORT_ON_PYPI}`,
  }),
  onnxRuntime('onnxruntime-directml', { backend: 'directml', providers: ['DmlExecutionProvider'] }),
  onnxRuntime('onnxruntime-openvino', { providers: ['OpenVINOExecutionProvider'] }),
  // A plugin: it adds its provider to plain onnxruntime and does not replace it.
  { name: 'onnxruntime-ep-migraphx', backend: 'rocm', providers: ['MIGraphXExecutionProvider'], source: ORT_PLUGIN },

  {
    ...cudaOnly('rembg', ON_THE_CPU, "Install AMD's build of ONNX Runtime, and rembg without the gpu extra.", REMBG),
    extra: 'gpu',
    requires: ['onnxruntime-gpu'],
  },
  { name: 'rembg', extra: 'cpu', requires: ['onnxruntime'], source: REMBG },
  { name: 'rembg', extra: 'rocm', requires: ['onnxruntime-rocm'], source: REMBG },
  {
    ...cudaOnly(
      'optimum',
      'its ONNX models cannot use the GPU',
      "Leave out the onnxruntime-gpu extra and install AMD's build of ONNX Runtime.",
      'huggingface/optimum@v1.27.0 and @83c88b8f setup.py',
    ),
    extra: 'onnxruntime-gpu',
    requires: ['torch', 'onnxruntime-gpu'],
  },
];

const SGLANG = `sgl-project/sglang@0175ceec docs/platforms/amd_gpu.md; ${LOCKED}`;
const SGLANG_FOR_AMD = 'Use a ROCm tag of the lmsysorg/sglang image, or build SGLang from source with setup_rocm.py.';
const SGLANG_BUILD = { repositories: ['sgl-project/sglang'] };

const SERVERS: Package[] = [
  ...pinningTorch(
    {
      ...cudaOnly(
        'vllm',
        'it finds no platform or fails to load libcudart',
        'Install vLLM from https://wheels.vllm.ai/rocm/ on Python 3.12, or use the vllm/vllm-openai-rocm image.',
        'vllm-project/vllm@061260d4 docs/getting_started/installation/gpu.rocm.inc.md; EmbeddedLLM/vllm@5ac268497 setup.py; ROCm/vllm@v0.2.7 and @f8c9a3852 pyproject.toml',
      ),
      build: {
        repositories: ['vllm-project/vllm', 'rocm/vllm'],
        inIsolation: 'pypi-torch',
        switches: [{ variable: 'VLLM_TARGET_DEVICE', value: /^rocm$/ }],
        automatic: true,
        targetVariables: ['PYTORCH_ROCM_ARCH'],
      },
    },
    'requirements/cuda.txt in its history and at the tags of red-hat-data-services/vllm; vllm-project/vllm#35462; conda-forge/vllm-feedstock@0f0bf0b; NVIDIA-NeMo/RL#4080',
    {
      '>=0.2.6,<0.4': '2.1.2',
      '==0.4.1': '2.2.1',
      '>=0.4.2,<0.5.2': '2.3.0',
      '>=0.5.2,<0.5.4': '2.3.1',
      '>=0.5.4,<0.6.4': '2.4.0',
      '>=0.6.4,<0.8': '2.5.1',
      '>=0.8,<0.9': '2.6.0',
      '>=0.9.1,<0.10': '2.7.0',
      '>=0.10,<0.10.2': '2.7.1',
      '>=0.10.2,<0.11.1': '2.8.0',
      '>=0.11.2,<0.13': '2.9.0',
      '>=0.14,<0.17': '2.9.1',
      '>=0.17,<0.20': '2.10.0',
      '>=0.20,<0.27': '2.11.0',
      '==0.29.0': '2.13.0',
    },
  ),
  // The version from which the bare package brings CUDA kernels is not known, only that 0.5.12 does.
  { name: 'sglang', versions: '<0.5.12', build: SGLANG_BUILD, source: SGLANG },
  {
    ...cudaOnly('sglang', 'its server cannot load its kernels', SGLANG_FOR_AMD, SGLANG),
    requires: ['torch', 'torchvision', 'torchaudio'],
    build: SGLANG_BUILD,
  },
  cudaOnly(/^(?:sgl|sglang)-kernel$/, 'its kernels do not load', SGLANG_FOR_AMD, SGLANG),
  { ...cudaOnly('tensorrt-llm', FINDS_NO_GPU, "Serve the model with vLLM's ROCm build.", LOCKED), requires: ['torch'] },
];

const FLASH_ATTENTION = 'Dao-AILab/flash-attention';
const TRITON_SWITCH = 'FLASH_ATTENTION_TRITON_AMD_ENABLE';
const FLASH_BUILD: Package['build'] = {
  repositories: ['dao-ailab/flash-attention', 'rocm/flash-attention'],
  inIsolation: 'no-torch',
  switches: [
    { variable: TRITON_SWITCH, value: /^TRUE$/ },
    { variable: 'BUILD_TARGET', value: /^rocm$/ },
  ],
  automatic: true,
  targetVariables: ['GPU_ARCHS'],
};

function bitsandbytes(columns: Partial<Package> & Pick<Package, 'source'>): Package {
  return {
    name: 'bitsandbytes',
    build: {
      repositories: ['bitsandbytes-foundation/bitsandbytes', 'rocm/bitsandbytes'],
      switches: [
        { variable: 'COMPUTE_BACKEND', value: /^hip$/ },
        { variable: 'CMAKE_ARGS', value: /-DCOMPUTE_BACKEND=hip\b/ },
      ],
      targetVariables: ['BNB_ROCM_ARCH', 'AMDGPU_TARGETS'],
    },
    ...columns,
  };
}

/** A torch extension that is compiled for whichever back end the installed torch has. */
function extension(name: string, repository: string, revision: string, targetVariables?: string[]): Package {
  return {
    name,
    requires: ['torch'],
    build: { repositories: [repository.toLowerCase()], automatic: true, ...(targetVariables && { targetVariables }) },
    source: `${repository}@${revision} setup.py`,
  };
}

const KERNELS: Package[] = [
  ...pinningTorch(
    {
      ...cudaOnly(
        'xformers',
        'memory_efficient_attention finds no operator',
        "Remove xformers, or install it from the same ROCm index of PyTorch's as torch.",
        'facebookresearch/xformers@ca6d2aa0 README.md, setup.py, pyproject.toml and #1070',
      ),
      build: {
        repositories: ['facebookresearch/xformers', 'rocm/xformers'],
        inIsolation: 'pypi-torch',
        automatic: true,
        targetVariables: ['HIP_ARCHITECTURES'],
      },
    },
    '.github/workflows/wheels.yml and wheels_build.yml at each tag',
    {
      '==0.0.22.post7': '2.1.0',
      '==0.0.23': '2.1.1',
      '==0.0.23.post1': '2.1.2',
      '==0.0.24': '2.2.0',
      '==0.0.25': '2.2.1',
      '==0.0.25.post1': '2.2.2',
      '==0.0.26.post1': '2.3.0',
      '==0.0.27': '2.3.1',
      '>=0.0.27.post1,<0.0.28': '2.4.0',
      '>=0.0.28,<=0.0.28.post1': '2.4.1',
      '==0.0.28.post2': '2.5.0',
      '>=0.0.28.post3,<=0.0.29.post1': '2.5.1',
      '>=0.0.29.post2,<0.0.30': '2.6.0',
      '==0.0.30': '2.7.0',
      '>=0.0.31,<0.0.32': '2.7.1',
      '>=0.0.32,<0.0.33': '2.8.0',
      '>=0.0.33,<=0.0.33.post1': '2.9.0',
      '==0.0.33.post2': '2.9.1',
      '==0.0.34': '2.10.0',
    },
  ),

  {
    ...cudaOnly(
      'flash-attn',
      'it cannot be compiled',
      'Use flash-attn 2.6.2 or later, which compiles for ROCm.',
      `${FLASH_ATTENTION}@v2.6.2 setup.py`,
    ),
    versions: '<2.6.2',
    requires: ['torch'],
    build: FLASH_BUILD,
  },
  // From here on it turns to Triton by itself when its compiled kernels are missing.
  {
    name: 'flash-attn',
    versions: '>=2.8.4',
    requires: ['torch'],
    build: FLASH_BUILD,
    source: `${FLASH_ATTENTION}@0251105a setup.py and #2343`,
  },
  {
    name: 'flash-attn',
    requires: ['torch'],
    build: { ...FLASH_BUILD, alsoAtRun: TRITON_SWITCH },
    source: `${FLASH_ATTENTION}@v2.8.3.post1 flash_attn/flash_attn_interface.py, @0251105a setup.py`,
  },
  // PyPI's 1.0.6 is written in Triton, so it has no row.
  {
    ...optional(
      cudaOnly(
        'sageattention',
        'its kernels cannot be used',
        'Use sageattention 1.0.6, which is written in Triton.',
        'thu-ml/SageAttention@d1a57a5 README.md, setup.py',
      ),
    ),
    versions: '>=2',
  },
  {
    ...optional(
      cudaOnly(
        'flashinfer-python',
        'its kernels cannot be used',
        'Remove it, or install amd-flashinfer from https://pypi.amd.com/simple.',
        'flashinfer-ai/flashinfer@fb28d7242 README.md, requirements.txt; ROCm/flashinfer@89ed3c18 README.md',
      ),
    ),
    requires: ['torch'],
  },
  // The lower versions on PyPI are an unrelated project of the same name.
  {
    ...cudaOnly(
      'nunchaku',
      'importing it fails',
      'Remove nunchaku and use a model that is not quantised for it.',
      'Haoming02/sd-webui-forge-classic#268; nunchux-ai/ComfyUI-nunchaku#5',
    ),
    versions: '>=1',
  },

  bitsandbytes({
    versions: '<0.49',
    backend: 'cuda',
    symptom: 'quantised models and 8-bit optimisers fail without a ROCm library',
    followsTorch: true,
    forAmd: advise('Use bitsandbytes 0.49 or later, whose Linux wheels hold ROCm libraries.'),
    source: `${BNB}@0.48.2 .github/workflows/python-package.yml, docs/source/installation.mdx`,
  }),
  bitsandbytes({
    versions: '<0.50',
    onWindows: 'cuda',
    symptom: 'it finds no ROCm library of its own',
    followsTorch: true,
    requires: ['torch'],
    forAmd: advise('Use bitsandbytes 0.50 or later, whose Windows wheels hold ROCm libraries.'),
    source: `${BNB}@0.49.0 to @0.50.0 .github/workflows/python-package.yml`,
  }),
  // From here on it settles for a library of the same major release.
  bitsandbytes({ versions: '>=0.50', requires: ['torch'], source: `${BNB}@0.50.0 bitsandbytes/cextension.py` }),
  bitsandbytes({
    followsTorch: true,
    requires: ['torch'],
    source: `${BNB}@95f9af30 CMakeLists.txt, pyproject.toml; ROCm/bitsandbytes#82`,
  }),
  {
    ...cudaOnly(
      'auto-gptq',
      'its compiled kernels do not load',
      'Build auto-gptq from source with ROCM_VERSION set.',
      'AutoGPTQ/AutoGPTQ@9f7d370 README.md, setup.py',
    ),
    requires: ['torch'],
    build: {
      repositories: ['autogptq/autogptq'],
      switches: [{ variable: 'ROCM_VERSION' }],
      targetVariables: ['PYTORCH_ROCM_ARCH'],
    },
  },
  extension('exllamav2', 'turboderp-org/exllamav2', 'da07fac'),
  extension('deepspeed', 'deepspeedai/DeepSpeed', 'edaa72212'),
  extension('causal-conv1d', 'Dao-AILab/causal-conv1d', '0d2252d', ['HIP_ARCHITECTURES']),
  { ...extension('mamba-ssm', 'state-spaces/mamba', 'e9594ce', ['HIP_ARCHITECTURES']), requires: ['torch', 'triton'] },
];

const CUPY_FOR_AMD: Package['forAmd'] = [
  { advice: 'Install cupy-rocm-7-0.', rename: 'cupy-rocm-7-0', rocm: ROCM_7 },
  {
    advice:
      'Install cupy from source, with CUPY_INSTALL_USE_HIP=1, ROCM_HOME and HCC_AMDGPU_TARGET set, or cupy-rocm-7-0 on ROCm 7.',
  },
];

const CUPY_ROWS: Package[] = [
  {
    name: 'cupy',
    symptom: 'it cannot be compiled without a CUDA toolkit',
    forAmd: CUPY_FOR_AMD,
    build: {
      repositories: ['cupy/cupy', 'rocm/cupy'],
      switches: [{ variable: 'CUPY_INSTALL_USE_HIP', value: /^1$/ }],
      targetVariables: ['HCC_AMDGPU_TARGET'],
      usesRocblas: true,
    },
    source: CUPY,
  },
  { name: /^cupy-cuda\d+x?$/, backend: 'cuda', symptom: FINDS_NO_GPU, forAmd: CUPY_FOR_AMD, source: CUPY },
  {
    name: /^cupy-rocm-(?<rocm>\d+-\d+)$/,
    backend: 'rocm',
    tiedTo: 'major',
    forAmd: CUPY_FOR_AMD,
    source: `${CUPY} and #8589`,
  },
  { name: 'amd-cupy', backend: 'rocm', source: CUPY },
];

const JAX_FOR_AMD: Package['forAmd'] = [
  { advice: 'Install jax, jax-rocm60-plugin and jax-rocm60-pjrt, all of one version.', rocm: ROCM_6 },
  { advice: 'Install jax, jax-rocm7-plugin and jax-rocm7-pjrt, all of one version.', rocm: ROCM_7 },
  { advice: 'Install jax, jax-rocm10-plugin and jax-rocm10-pjrt, all of one version.', rocm: { from: '10' } },
  { advice: "Install jax with AMD's plugin for the ROCm release in use." },
];

function jax(name: Package['name'], columns: Partial<Package>): Package {
  return { name, backend: 'rocm', forAmd: JAX_FOR_AMD, source: JAX, ...columns };
}

const JAX_ROWS: Package[] = [
  jax('jax', { extra: /^cuda(?:\d+(?:[-_](?:pip|local))?)?$/, backend: 'cuda', symptom: ON_THE_CPU }),
  jax('jax', { extra: 'rocm', versions: '>=0.5,<0.8.2', rocm: ROCM_6, requires: ['jax-rocm60-plugin'] }),
  jax('jax', { extra: 'rocm', versions: '>=0.8.2,<0.9.2', rocm: ROCM_7, requires: ['jax-rocm7-plugin'] }),
  // These versions have no such extra, and pip only warns of an unknown one.
  jax('jax', {
    extra: 'rocm',
    versions: '>=0.4.20,<0.5',
    backend: 'cpu',
    symptom: ON_THE_CPU,
    forAmd: advise('This jax has no rocm extra: install jax 0.5 or later, or the ROCm plugin of its own version.'),
  }),
  jax('jax', {
    extra: 'rocm',
    versions: '>=0.9.2,<=0.11.0',
    backend: 'cpu',
    symptom: ON_THE_CPU,
    forAmd: advise('Ask for jax[rocm7-local], which replaced the rocm extra in 0.9.2.'),
  }),
  jax('jax', { extra: 'rocm7-local', rocm: ROCM_7, requires: ['jax-rocm7-plugin'] }),
  jax(/^jax-cuda\d+-(?:plugin|pjrt)$/, { backend: 'cuda', symptom: 'JAX runs on the CPU' }),
  jax(/^jax-rocm60-(?:plugin|pjrt)$/, { rocm: ROCM_6, source: 'ROCm/rocm-jax#178; ROCm/jax#314' }),
  jax(/^jax-rocm7-(?:plugin|pjrt)$/, { rocm: ROCM_7 }),
  jax(/^jax-rocm10-(?:plugin|pjrt)$/, { rocm: { from: '10' }, source: 'ROCm/TheRock@89553ce3 RELEASES.md' }),
];

const TENSORFLOW_FOR_AMD: Package['forAmd'] = [
  {
    advice: 'Install the tensorflow-rocm whose version ends in the digits of the ROCm release, as 2.14.0.600 does.',
    rocm: { from: '5.2', before: '6.1' },
  },
  {
    advice: "Install the tensorflow-rocm that AMD's tensorflow-rocm-release.md lists for ROCm {rocm}.",
    rocm: { before: '5.2' },
  },
  {
    advice: "Install tensorflow-rocm from AMD's wheels for ROCm {rocm}, under repo.radeon.com/rocm/manylinux.",
    rename: 'tensorflow-rocm',
    rocm: { from: '6.1', before: '7.9' },
  },
  { advice: "Install AMD's build of TensorFlow, tensorflow-rocm, for the ROCm release in use." },
];

function tensorflow(name: string, columns: Partial<Package>): Package {
  const row = { name, folder: 'tensorflow', forAmd: TENSORFLOW_FOR_AMD };
  return name === 'tensorflow-rocm'
    ? { ...row, backend: 'rocm', tiedTo: 'major', source: TENSORFLOW_ROCM, ...columns }
    : { ...row, backend: 'cuda', symptom: ON_THE_CPU, source: TENSORFLOW, ...columns };
}

const TENSORFLOW_ROWS: Package[] = [
  tensorflow('tensorflow', { extra: 'and-cuda' }),
  // Many projects carry it only for TensorBoard or a small model.
  tensorflow('tensorflow', { versions: '<2.11', optional: true, framework: true }),
  tensorflow('tensorflow', { onWindows: 'cpu', optional: true, framework: true }),
  tensorflow('tensorflow-gpu', { source: `${TENSORFLOW}; ${PYPI}` }),
  ...Object.entries({
    2: ['==1.15.0', '>=2.0.0,<2.0.2'],
    3: ['>=1.15.1,<1.15.9', '>=2.0.2,<2.3.4'],
    4: ['>=1.15.9,<2', '>=2.3.4,<2.6.3', '==2.7.0'],
    5: ['>=2.6.3,<2.7'],
  }).flatMap(([from, ranges]) =>
    ranges.map((versions) =>
      tensorflow('tensorflow-rocm', { versions, rocm: { from, before: `${Number(from) + 1}` } }),
    ),
  ),
  // From 2.12 on the versions for ROCm 5 and 6 alternate, and only the last number tells them apart.
  ...['>=2.7.1,<2.12', '==2.12.0.560', '==2.12.1.570', '==2.13.0.570'].map((versions) =>
    tensorflow('tensorflow-rocm', { versions, rocm: ROCM_5 }),
  ),
  ...['==2.12.1.600', '==2.13.1.600', '==2.14.0.600'].map((versions) =>
    tensorflow('tensorflow-rocm', { versions, rocm: ROCM_6 }),
  ),
  tensorflow('tensorflow-rocm', {}),
];

/** A binding that CMake compiles as it is installed, for the CPU unless an option says otherwise. */
function ggml(name: string, repository: string, revision: string, option: string, value: RegExp): Package {
  return {
    name,
    symptom: ON_THE_CPU,
    optional: true,
    forAmd: advise(`Set CMAKE_ARGS="-D${option}=ON" when installing it.`),
    build: {
      repositories: [repository],
      switches: [{ variable: 'CMAKE_ARGS', value }],
      targetVariables: ['GPU_TARGETS', 'AMDGPU_TARGETS'],
      usesRocblas: true,
    },
    source: `${repository}@${revision} README.md and its history`,
  };
}

const OTHERS: Package[] = [
  ggml(
    'llama-cpp-python',
    'abetlen/llama-cpp-python',
    '3691546f',
    'GGML_HIP',
    /-D\s*(?:GGML_HIP|GGML_HIPBLAS|LLAMA_HIPBLAS)(?::BOOL)?=["']?(?:on|1|true|yes)\b/i,
  ),
  ggml(
    'stable-diffusion-cpp-python',
    'william-murray1204/stable-diffusion-cpp-python',
    'd81802e',
    'SD_HIPBLAS',
    /-D\s*SD_HIPBLAS(?::BOOL)?=["']?(?:on|1|true|yes)\b/i,
  ),
  {
    ...optional(
      cudaOnly(
        'ctranslate2',
        'it works only on the CPU',
        "Install a ROCm wheel from CTranslate2's releases on GitHub.",
        'OpenNMT/CTranslate2@0d8bcd36 README.md, docs/installation.md',
      ),
    ),
    askedForGpu:
      /\b(?:WhisperModel|ctranslate2\.\w+|whisperx\.load_model)\(.*["']cuda["']|^whisperx (?!.*\bcpu\b).*(?:\.(?:wav|mp[34]|m4a|flac)\b|--model)|(?:whisper[xX]|whisper-ctranslate2|faster.whisper)\b.*device\W{1,5}cuda/m,
    build: { repositories: ['opennmt/ctranslate2'], switches: [{ variable: 'WITH_HIP', value: /^(?:on|1|true)$/i }] },
  },
  optional(
    cudaOnly(
      /^faiss-gpu(?:-cu\d+)?(?:-cuvs)?$/,
      'only its CPU indexes work',
      'Use faiss-cpu, or build Faiss with -DFAISS_ENABLE_ROCM=ON.',
      'facebookresearch/faiss@02dbb4e42 INSTALL.md',
    ),
  ),
  cudaOnly(
    /^(?:cudf|dask-cudf)-cu\d+$/,
    FINDS_NO_GPU,
    'Use amd-hipdf from pypi.amd.com.',
    `${PYPI}; rocm.docs.amd.com/projects/hipDF, "Installing hipDF"`,
  ),
  { name: /^(?:cuml|cugraph|cuvs|cucim|rmm)-cu\d+$/, backend: 'cuda', symptom: FINDS_NO_GPU, source: PYPI },
  cudaOnly(
    'paddlepaddle-gpu',
    'it fails to load libcudart',
    'Use paddlepaddle, which runs on the CPU.',
    'PaddlePaddle/PaddleOCR#18145',
  ),
  // Only a binding: it fails with a libamd_smi that is older than itself, and PyPI's lags behind ROCm.
  {
    name: 'amdsmi',
    backend: 'rocm',
    forAmd: advise('Install amdsmi from share/amd_smi of the ROCm in use.'),
    source: 'ROCm/amdsmi#8 and #186; ROCm/TheRock#7890',
  },
  cudaOnly('pycuda', FINDS_NO_GPU, "Port the code that uses it to HIP's Python bindings or to CuPy.", PYPI),
  optional(
    cudaOnly(
      /^tensorrt(?:-(?:lean|dispatch|rtx))?(?:-cu\d+)?(?:-(?:bindings|libs))?$/,
      'it cannot build or run an engine',
      'Remove it, and run the model with MIGraphX.',
      PYPI,
    ),
  ),
  // A frozen list of a CUDA environment names these, and nothing loads them beside a ROCm torch.
  ...[
    /^nvidia-[a-z\d-]+-cu\d+$/,
    /^nvidia-(?:cublas|cuda-(?:cupti|nvcc|nvrtc|runtime)|cufft|cufile|curand|cusolver|cusparse|nvjitlink|nvtx)$/,
    /^cuda-(?:python|bindings|toolkit)$/,
  ].map((name) => optional(cudaOnly(name, 'it goes unused', 'Leave it out for an AMD GPU.', LOCKED))),
];

/** The rows of an extra, and those of some versions, stand before the general row of their package. */
export const PACKAGES: readonly Package[] = [
  ...TORCH,
  ...ONNX_RUNTIME,
  ...SERVERS,
  ...KERNELS,
  ...CUPY_ROWS.map((row) => ({ ...row, folder: 'cupy' })),
  ...JAX_ROWS,
  ...TENSORFLOW_ROWS,
  ...OTHERS,
  ...CUDA_PACKAGES,
  ...TORCH_USERS,
];
