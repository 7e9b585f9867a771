import type { KnownError } from '../../schemas/error';
import {
  CONTAINER,
  DEVICE_EXTRA,
  GROUPS,
  MALFORMED_OVERRIDE,
  MASK,
  OVERRIDE_NEEDED,
  PYTHON_VERSION,
  TORCH_NOT_ROCM,
  WRONG_OVERRIDE,
  WSL_RUNTIME,
} from './usual-causes';

/** The errors of PyTorch, of the packages built on it, and of pip. */
export const PYTHON_ERRORS: readonly KnownError[] = [
  {
    id: 'cuda-wheel',
    pattern:
      /Found no NVIDIA driver on your system|No Nvidia drivers found|Torch not compiled with CUDA enabled|The NVIDIA driver on your system is too old|Cannot initialize CUDA without ATen_cuda|PyTorch is not linked with support for (?:cuda|hip) devices/,
    vendor: 'any',
    topics: ['wheels'],
    meaning:
      'This PyTorch was built for CUDA or for the CPU, and cannot use an AMD GPU. A ROCm build has torch.version.hip.',
    advice:
      'Install torch, torchvision and torchaudio together from a ROCm index, and keep later installs from replacing them.',
    causes: [
      TORCH_NOT_ROCM,
      {
        text: 'The container image is the CUDA or CPU one: use its rocm tag, with /dev/kfd and /dev/dri.',
        topic: 'images',
      },
      { text: "The index came as --extra-index-url, or lacks the pinned version or this Python, so PyPI's torch won." },
    ],
    source: 'torch 2.14.1; logs quoted in public repositories',
  },
  {
    id: 'torch-cannot-use-gpu',
    pattern: /Torch is not able to use GPU|Your device does not support the current version of Torch\/CUDA/,
    vendor: 'any',
    topics: ['wheels', 'devices'],
    meaning: 'torch.cuda.is_available() is false. --skip-torch-cuda-test only moves the work to the CPU.',
    causes: [
      {
        text: 'torch in the venv is the CUDA or CPU build: set TORCH_COMMAND="pip install torch torchvision --index-url https://download.pytorch.org/whl/rocmX.Y" and delete the venv. Windows needs AMD\'s wheels, or a ZLUDA or DirectML fork.',
        topic: 'wheels',
      },
      GROUPS,
      OVERRIDE_NEEDED,
      CONTAINER,
      WSL_RUNTIME,
    ],
    source: 'lshqqytiger/stable-diffusion-webui-amdgpu@e61adddd modules; logs quoted in public repositories',
  },
  {
    id: 'torchvision-mismatch',
    pattern:
      /operator torchvision::\w+ does not exist|Couldn't load custom C\+\+ ops|Could not run 'torchvision::\w+' with arguments|module 'torchvision' has no attribute 'extension'|PyTorch and (?:torchvision|TorchAudio) were compiled with different/,
    vendor: 'any',
    topics: ['torch-packages', 'wheels'],
    meaning:
      "torchvision or torchaudio was built for another torch than the one installed, often PyPI's CUDA build beside a ROCm torch, or two different nightlies.",
    advice:
      'Uninstall torch, torchvision and torchaudio, and install all three in one command from one ROCm index, with versions that belong together.',
    source: 'torchvision 0.29.1; logs quoted in public repositories',
  },
  {
    id: 'torch-abi-mismatch',
    pattern:
      /undefined symbol: (?:_ZNK?(?:3c10|2at|5torch|6caffe2)|torch_|aoti_torch)|Could not load this library: \S*(?:torchaudio|torchcodec|torchao)/,
    vendor: 'any',
    topics: ['torch-packages', 'wheels'],
    meaning:
      'A compiled extension was built against another torch than the one installed: another version, or a CUDA build beside a ROCm one.',
    advice:
      'Install the extension from the same ROCm index as torch, or rebuild it against this torch with pip install --no-build-isolation --no-cache-dir.',
    source: 'vllm-project/vllm#14942; lemonade-sdk/vllm-rocm#11',
  },
  {
    id: 'torch-lacks-gpu',
    pattern:
      /(?:Radeon|gfx\d).*is not compatible with the current PyTorch|No module named '_?rocm_sdk_(?:libraries|device)\w*'/,
    topics: ['built-for'],
    meaning: 'This torch has no kernels for the GPU.',
    causes: [
      DEVICE_EXTRA,
      { text: 'The wheel is for another GPU family or too old a ROCm: take it from the index for this GPU.' },
    ],
    source: 'torch 2.14.1',
  },
  {
    id: 'hip-device-name',
    pattern:
      /at start of device string: (?:rocm|amd)|Could not run 'aten::[\w.]+' with arguments from the 'HIP' backend/,
    topics: [],
    meaning: 'PyTorch for ROCm calls its GPUs "cuda".',
    advice: 'Write device="cuda", not "rocm" or "hip".',
    source: 'torch 2.14.1',
  },
  {
    id: 'no-torch-distributed',
    pattern:
      /No module named 'torch\._C\._distributed_c10d'|module 'torch\.distributed' has no attribute|cannot import name '\w+' from 'torch\.distributed'|Distributed package doesn't have NCCL built in/,
    vendor: 'any',
    topics: [],
    meaning: "This torch was built without torch.distributed or RCCL, as AMD's Windows wheels have been.",
    advice:
      'Update to a build that has it, use a version of the importing package that checks torch.distributed.is_available(), or run under Linux.',
    source: 'torch 2.14.1; logs quoted in public repositories',
  },
  {
    id: 'cuda-version-is-none',
    pattern: /torch\.version\.cuda[^]{0,200}?(?:'NoneType' object|got 'NoneType'|not NoneType)/,
    vendor: 'any',
    topics: ['wheels'],
    meaning:
      "The code reads torch.version.cuda, which is None in a ROCm build. The package assumes that every GPU is NVIDIA's.",
    advice: 'Use its ROCm release or fork, or make it test torch.version.hip first.',
    source: 'pytorch/pytorch torch/version.py',
  },
  {
    id: 'cuda-xformers',
    pattern:
      /No operator found for '(?:memory_efficient_attention|\w+_attention)\w*'|xFormers (?:can't load C\+\+\/CUDA extensions|wasn't build with CUDA support)/,
    vendor: 'any',
    topics: ['wheels'],
    meaning: "xformers has no kernel for this GPU: it is PyPI's CUDA build, or was built for another torch.",
    advice:
      "Run pip uninstall xformers and drop --xformers, so that PyTorch's own attention is used (ComfyUI: --use-pytorch-cross-attention).",
    source: 'facebookresearch/xformers@ca6d2aa0',
  },
  {
    id: 'flash-attn-no-extension',
    pattern: /No module named '(?:flash_attn_2_cuda|flash_attn_cuda)'/,
    vendor: 'any',
    topics: ['switches', 'wheels'],
    meaning: 'flash-attn looks for its compiled extension, which a build with the Triton backend does not have.',
    advice: 'Export FLASH_ATTENTION_TRITON_AMD_ENABLE=TRUE when running, as well as when building.',
    source: 'Dao-AILab/flash-attention#1499',
  },
  {
    id: 'flash-attn-unsupported-gpu',
    pattern:
      /is invalid or not supported by Flash-Attention|FlashAttention (?:currently )?only supports (?:AMD|MI|Ampere)/,
    vendor: 'any',
    topics: ['switches'],
    meaning: 'This flash-attention has no kernels for the GPU; its Composable Kernel backend covers few targets.',
    advice:
      'Build and run with FLASH_ATTENTION_TRITON_AMD_ENABLE=TRUE, name only supported targets in GPU_ARCHS, or use PyTorch\'s own attention (attn_implementation="sdpa").',
    source: 'ROCm/flash-attention#37 and #93',
  },
  {
    id: 'attention-experimental',
    pattern:
      /attention on Current AMD GPU is still experimental|Torch was not compiled with (?:flash|memory efficient) attention|attention was not compiled for current AMD GPU/i,
    rank: 'notice',
    topics: [],
    meaning: 'PyTorch falls back to plain attention, which is slower and needs more memory.',
    advice:
      'Export TORCH_ROCM_AOTRITON_ENABLE_EXPERIMENTAL=1 on RDNA 3 or 4, with a recent torch. RDNA 2 has no such kernels.',
    source: "copies of PyTorch's sdp_utils.cpp in public repositories",
  },
  {
    id: 'no-attention-kernel',
    pattern: /No available kernel\. Aborting execution|\[AOTriton\] Accelerated SDPA only supports/,
    vendor: 'any',
    topics: [],
    meaning: 'The code demands flash or memory-efficient attention, which this torch lacks for the GPU.',
    advice:
      'Allow the math backend, or on RDNA 3 and 4 export TORCH_ROCM_AOTRITON_ENABLE_EXPERIMENTAL=1 with a recent torch.',
    source: 'logs quoted in public repositories',
  },
  {
    id: 'no-expandable-segments',
    pattern: /expandable_segments not supported on this platform/,
    vendor: 'any',
    rank: 'notice',
    topics: [],
    meaning: 'This torch ignores expandable_segments. That is harmless.',
    advice: 'Take it out of PYTORCH_HIP_ALLOC_CONF or PYTORCH_CUDA_ALLOC_CONF.',
    source: 'torch 2.14.1 c10/cuda/CUDAAllocatorConfig.h',
  },
  {
    id: 'bad-allocator-option',
    pattern:
      /Unrecognized CachingAllocator option|Unrecognized key '[^']*' in (?:CUDA|HIP|Accelerator) allocator config/,
    vendor: 'any',
    topics: ['allocator'],
    meaning: 'PyTorch cannot parse PYTORCH_HIP_ALLOC_CONF or PYTORCH_CUDA_ALLOC_CONF.',
    advice:
      'Write name:value pairs with commas between them and no quotes inside the value, as in garbage_collection_threshold:0.8,max_split_size_mb:512.',
    source: 'torch 2.14.1; logs quoted in public repositories',
  },
  {
    id: 'no-fp8',
    pattern:
      /_scaled_mm is only supported on|type fp8e4\w+ not supported in this architecture|Float8_e4m3fn\w* is only supported for ROCm|quantization is currently not supported in (?:ROCm|rocm)/,
    vendor: 'any',
    topics: [],
    meaning:
      "The model's number format or quantisation has no kernels on this GPU. FP8 needs an MI300 or later, or RDNA 4.",
    advice: 'Use an FP16 or BF16 model, or a quantisation that the program lists for ROCm.',
    source: 'Triton 3.8.0; ROCm/vllm@f8c9a385 vllm/platforms/interface.py; logs quoted in public repositories',
  },
  {
    id: 'bitsandbytes-other-rocm',
    pattern:
      /(?:not find|not found|No such file|not load).*libbitsandbytes_rocm|libbitsandbytes_rocm\w*\.(?:so|dll).*(?:No such file|not found)|Configured ROCm binary not found/,
    topics: ['other-rocm'],
    meaning: 'bitsandbytes names its library after the ROCm that torch was built for, and has none of that name.',
    advice:
      'Update bitsandbytes, or build it with -DCOMPUTE_BACKEND=hip under the same ROCm release as torch (torch.version.hip). BNB_ROCM_VERSION picks another of its libraries.',
    source: 'bitsandbytes-foundation/bitsandbytes@95f9af30 bitsandbytes/cextension.py',
  },
  {
    id: 'bitsandbytes-not-for-amd',
    pattern:
      /bitsandbytes was compiled without GPU support|CUDA Setup failed despite (?:GPU|CUDA) being available|libbitsandbytes_cpu\.so: (?:undefined symbol|cannot open)|CUDA is required but not available for bitsandbytes|Could not load bitsandbytes native library/,
    vendor: 'any',
    rank: 'symptom',
    topics: ['wheels'],
    meaning: 'This bitsandbytes has no ROCm backend; older wheels on PyPI are for CUDA alone.',
    advice:
      'Install a current release beside a ROCm torch, or build it with -DCOMPUTE_BACKEND=hip -DBNB_ROCM_ARCH=gfxNNNN.',
    source: 'bitsandbytes-foundation/bitsandbytes@95f9af30',
  },
  {
    id: 'nvidia-triton',
    pattern:
      /Internal Triton PTX codegen error|Cannot find ptxas|libcuda\.so cannot found|ptxas(?:-\w+)? fatal ?: Value 'sm_(?:\d{3,4}|90a?)' is not defined/,
    vendor: 'any',
    topics: ['overwritten'],
    meaning: "Triton compiles for NVIDIA: PyPI's triton has overwritten the ROCm one.",
    advice:
      'Uninstall triton and pytorch-triton-rocm (or triton-rocm), then reinstall torch from its ROCm index, which brings the right one.',
    source: 'Triton 3.8.0; logs quoted in public repositories',
  },
  {
    id: 'triton-mismatch',
    pattern:
      /cannot import name '\w+' from 'triton[\w.]*'|module 'triton[\w.]*' has no attribute|No module named 'triton\.[\w.]+'|Cannot find a working triton installation/,
    vendor: 'any',
    topics: ['overwritten'],
    meaning:
      'The triton that is installed is not the one that this torch or package expects. triton and pytorch-triton-rocm write the same folder.',
    advice:
      "Uninstall both, then install only the version of pytorch-triton-rocm (or triton-rocm) that torch requires, from torch's index.",
    source: 'torch 2.14.1; logs quoted in public repositories',
  },
  {
    id: 'triton-no-driver',
    pattern: /\b[02] active drivers \(\[/,
    vendor: 'any',
    topics: ['devices', 'wheels'],
    meaning: 'Triton needs exactly one GPU backend, and found none or two.',
    causes: [
      TORCH_NOT_ROCM,
      {
        text: 'No GPU is visible, as in an image build, on a login node, or in a container without /dev/kfd.',
        topic: 'devices',
      },
    ],
    source: 'Triton 3.8.0 runtime/driver.py',
  },
  {
    id: 'triton-unsupported-gpu',
    pattern: /unsupported target: '(?<target>gfx\w+)'/,
    topics: ['override'],
    meaning: 'Triton has no backend for {target}.',
    advice:
      'Update Triton if the GPU is new. For an old one, turn off torch.compile and the Triton kernels (TORCHDYNAMO_DISABLE=1).',
    source: 'triton-lang/triton third_party/amd',
  },
  {
    id: 'triton-shared-memory',
    pattern: /out of resource: shared memory, Required: \d+, Hardware limit: 65536/,
    vendor: 'any',
    topics: [],
    meaning: "The Triton kernel was tuned for NVIDIA's larger shared memory; this GPU has 64 KB.",
    advice: 'Lower its block sizes or num_stages, or choose another attention backend.',
    source: 'Triton 3.8.0 runtime/errors.py',
  },
  {
    id: 'triton-no-compiler',
    pattern: /Failed to find C compiler\. Please specify via CC|Python\.h(?:: No such file|' file not found)/,
    vendor: 'any',
    topics: [],
    meaning: "Triton and PyTorch extensions compile C code, and the compiler or Python's headers are missing.",
    advice: 'Install gcc and the python3-dev of this Python version.',
    source: 'Triton 3.8.0 runtime/build.py',
  },
  {
    id: 'no-amdsmi-module',
    pattern: /No module named 'amdsmi'|name 'amdsmi\w*' is not defined/,
    topics: [],
    meaning: 'The amdsmi Python package is missing, and vLLM and others detect ROCm through it.',
    advice: 'Install the one of your ROCm: pip install /opt/rocm/share/amd_smi.',
    source: 'logs quoted in public repositories',
  },
  {
    id: 'amdsmi-failed',
    pattern:
      /AMDSMI_STATUS_(?!SUCCESS)[A-Z_]+|AmdSmiLibraryException|undefined symbol: amdsmi_\w+|Can't initialize amdsmi|RSMI_STATUS_INIT_ERROR|Driver not initialized \(amdgpu not found in modules\)/,
    topics: ['devices', 'mixed-versions'],
    meaning: "AMD's management library cannot reach the driver, or does not match its Python package.",
    causes: [
      {
        text: 'The amdsmi package is of another release than libamd_smi.so: pip install /opt/rocm/share/amd_smi.',
        sign: /undefined symbol/,
      },
      { text: 'WSL has no amdgpu driver, so rocm-smi and amd-smi do not work there even when HIP does.', on: ['wsl'] },
      {
        text: 'amdgpu is not loaded (a failed DKMS build, Secure Boot), or a container lacks /dev/kfd and /dev/dri.',
        topic: 'devices',
      },
    ],
    source: 'ROCm/rocm-systems@1b1610fc; torch 2.14.1',
  },
  {
    id: 'vllm-no-platform',
    pattern:
      /Failed to infer device type|No platform detected, vLLM is running on UnspecifiedPlatform|Device string must not be empty/,
    vendor: 'any',
    rank: 'symptom',
    topics: ['wheels', 'devices'],
    meaning: 'vLLM found no GPU platform.',
    causes: [
      {
        text: "vLLM or torch is PyPI's CUDA wheel: use vLLM's ROCm wheels or image, or build it against a ROCm torch.",
        topic: 'wheels',
      },
      { text: 'The amdsmi package is missing or fails, as under WSL: pip install /opt/rocm/share/amd_smi.' },
      CONTAINER,
    ],
    source: 'vllm-project/vllm#39653',
  },
  {
    id: 'vllm-no-extension',
    pattern:
      /No module named 'vllm\._(?:rocm_|moe_)?C\w*'|Failed to import from vllm\._\w+|'_OpNamespace' '_(?:rocm_|moe_)?C\w*' object has no attribute/,
    vendor: 'any',
    rank: 'symptom',
    topics: ['wheels', 'torch-packages'],
    meaning: "vLLM's compiled operators are missing or did not load.",
    advice:
      "Use a vLLM built for ROCm and for this exact torch; PyPI's is for CUDA. After a source build, do not run from the checkout's folder, and set PYTORCH_ROCM_ARCH to the GPU's target.",
    source: 'vllm-project/vllm#17388',
  },
  {
    id: 'vllm-unknown-runtime',
    pattern: /RuntimeError: Unknown runtime environment/,
    vendor: 'any',
    topics: ['wheels'],
    meaning: "vLLM's build saw a torch for neither CUDA nor ROCm.",
    advice: 'Install the ROCm torch first, and build with VLLM_TARGET_DEVICE=rocm and --no-build-isolation.',
    source: 'ROCm/vllm@f8c9a385 setup.py',
  },
  {
    id: 'aiter-unsupported-gpu',
    pattern:
      /Get GPU arch from rocminfo failed|Unknown GPU architecture: gfx\w+|One of GPU archs of .* is invalid or not supported|No module named 'aiter[\w.]*'|\[aiter\].*(?:failed|error)/,
    topics: [],
    meaning: 'AITER is missing, cannot ask rocminfo, or has no kernels for this GPU. It is made for MI300 and later.',
    advice:
      'On other GPUs turn it off: VLLM_ROCM_USE_AITER=0 or SGLANG_USE_AITER=0. In a build with no GPU, set GPU_ARCHS=gfx942.',
    source: 'ROCm/aiter#1552',
  },
  {
    id: 'needs-cuda-toolkit',
    pattern:
      /CUDA_HOME (?:environment variable is not set|does not exist|is not set)|No such file or directory: '[^']*nvcc'|nvcc(?: was|:)? (?:command )?not found|Cannot find CUDA_HOME/,
    vendor: 'any',
    topics: ['wheels'],
    meaning: 'The build takes the CUDA path, as it does when the torch that it sees is not a ROCm build.',
    causes: [
      {
        text: "pip's isolated build fetched PyPI's CUDA torch: install the ROCm torch first and pass --no-build-isolation.",
      },
      TORCH_NOT_ROCM,
      { text: 'The package supports only CUDA, or needs its own switch for HIP: use its ROCm fork, or leave it out.' },
    ],
    source: 'deepspeedai/DeepSpeed#3091; pytorch/pytorch torch/utils/cpp_extension.py',
  },
  {
    id: 'needs-nvidia-tools',
    pattern:
      /NVMLError_(?:LibraryNotFound|DriverNotLoaded)|NVML Shared Library Not Found|nvidia-smi(?:: command|:)? not found|No such file or directory: 'nvidia-smi'|CUDA driver version is insufficient for CUDA runtime version|not compiled with CUDA support/,
    vendor: 'any',
    topics: ['wheels'],
    meaning: "This package was built for NVIDIA's driver, even if the torch beside it is for ROCm.",
    advice:
      "Install its ROCm build (PyPI's ctranslate2, cupy-cuda and onnxruntime-gpu are for CUDA), use the image's rocm tag, or run that part on the CPU.",
    source: 'ROCm/vllm@f8c9a385 vllm/third_party/pynvml.py; OpenNMT/CTranslate2@0d8bcd36 src/devices.cc',
  },
  {
    id: 'torch-no-target',
    pattern:
      /No GPU arch specified for ROCm build|No supported ROCm (?:GPU )?architectures|None of the detected ROCm architectures|Only the following arch is supported/,
    topics: ['no-target'],
    meaning: 'The build has no GPU target that it supports.',
    advice:
      "Export PYTORCH_ROCM_ARCH with the GPU's target, such as gfx1100, with semicolons between several. An image build has no GPU to detect.",
    source: 'torch 2.14.1 LoadHIP.cmake; ROCm/vllm@f8c9a385 cmake/utils.cmake; logs quoted in public repositories',
  },
  {
    id: 'not-hipified',
    pattern:
      /(?:c10\/hip|ATen\/hip|src\/THH)\S*.*(?:does not exist|No such file|file not found|not an existing directory)/,
    topics: [],
    meaning: "PyTorch's HIP sources or headers are not there.",
    advice:
      "In PyTorch's own tree, run python tools/amd_build/build_amd.py before building. For an extension, install the ROCm torch and pass --no-build-isolation.",
    source: 'pytorch/pytorch tools/amd_build/build_amd.py',
  },
  {
    id: 'no-such-wheel',
    pattern:
      /(?:No matching distribution found for|Could not find a version that satisfies the requirement|there (?:is|are) no versions? of) (?<name>(?:pytorch-)?triton[\w-]*|torch(?:vision|audio)?\b|[\w-]*(?:rocm|migraphx)[\w-]*)/,
    vendor: 'any',
    topics: ['indexes'],
    meaning: 'No index that was named has {name} in that version for this Python.',
    causes: [
      {
        text: 'This index has only the versions that pip lists. Pin one of those, or take a newer ROCm index, which has a newer torch.',
        sign: /from versions: \d/,
      },
      PYTHON_VERSION,
      {
        text: 'A +rocm version, and pytorch-triton-rocm, exist only on their own index: name it with --index-url, or in uv list each package under [tool.uv.sources].',
        sign: /triton|\+rocm/,
      },
      {
        text: 'The address names a ROCm release that has no index, or whose index lacks the pinned version; a nightly needs --pre.',
        topic: 'indexes',
      },
    ],
    source: 'pip 23.0.1',
  },
  {
    id: 'wheel-for-other-platform',
    pattern:
      /is not a supported wheel on this platform|(?:doesn't|does not) have a source distribution or wheel for the current platform|has no wheels with a matching (?:Python|platform)/,
    vendor: 'named',
    topics: ['indexes'],
    meaning: 'The wheel is for another Python version, system or glibc.',
    causes: [
      { text: "Make the environment with the Python in the wheel's name (cp312 is 3.12)." },
      {
        text: "PyTorch's own +rocm wheels are for Linux only. On Windows, take AMD's from repo.radeon.com/rocm/windows, or work under WSL.",
        sign: /win_amd64|win32|Windows/,
      },
    ],
    source: 'pip 23.0.1; logs quoted in public repositories',
  },
  {
    id: 'torch-version-conflict',
    pattern:
      /requires (?:torch|triton|pytorch-triton-rocm)\S*, but you have|depends on (?:torch|triton|pytorch-triton-rocm)==/,
    vendor: 'named',
    rank: 'symptom',
    topics: ['torch-packages'],
    meaning:
      "A package pins another torch or triton than the ROCm one, so pip fails or replaces it with PyPI's CUDA build.",
    advice:
      'Install versions that belong together from one ROCm index, and the rest with a constraints file or --no-deps.',
    source: 'pypa/pip',
  },
  {
    id: 'nvidia-only-package',
    pattern:
      /No module named '(?:flash_attn|xformers|flashinfer|sgl_kernel|sageattention|nunchaku|cupy|pynvml|tensorrt|triton|apex|amp_C|fused_layer_norm_cuda|cuda|nvidia)[\w.]*'/,
    vendor: 'any',
    rank: 'symptom',
    topics: ['wheels'],
    meaning: 'The program imports a package that is missing, and whose usual wheel is for NVIDIA alone.',
    advice:
      "Turn off the feature that needs it (for attention, choose sdpa), or install its ROCm build. For triton, that is the one from torch's own index.",
    source: 'pypa/pip; sgl-project/sglang#3189',
  },
  {
    id: 'no-rocm-extra',
    pattern: /(?<name>[\w.-]+) \S+ does not provide the extra '(?<extra>rocm[\w-]*|device-gfx[\w-]+)'/,
    topics: ['wheels', 'device-extra'],
    meaning: 'This version of {name} has no extra called {extra}, so pip has installed it with nothing for the GPU.',
    advice:
      'Take a version and an index that have the extra, or install its packages by name: for JAX, the plugin and pjrt wheels of your ROCm.',
    source: 'pip 23.0.1; jax-ml/jax#25856',
  },
  {
    id: 'script-not-in-checkout',
    pattern: /can't open file '[^']*tools\/amd_build\/build_amd\.py'/,
    topics: [],
    meaning: "build_amd.py is part of PyTorch's source tree, and this folder is not that tree.",
    advice: 'Clone PyTorch, cd into the checkout, and run it there.',
    source: 'pytorch/pytorch#121582',
  },
  {
    id: 'pip-takes-cuda-torch',
    pattern:
      /Looking in indexes: https:\/\/pypi\.org\S*, \S*rocm[^]{0,2000}?(?:Downloading|Using cached) torch-[\d.]+-(?:\d-)?cp/,
    topics: ['wheels'],
    meaning: "pip took PyPI's torch, which is for CUDA: a ROCm wheel has +rocm in its name.",
    advice:
      'An --extra-index-url is searched together with PyPI, and the higher version wins. Name the ROCm index with --index-url.',
    source: 'pip 23.0.1',
  },
  {
    id: 'build-sees-no-torch',
    pattern:
      /(?:get_requires_for_build_\w+|Getting requirements to build \w+ did not run successfully|pip-build-env-)[^]{0,1500}?No module named 'torch'/,
    vendor: 'any',
    rank: 'symptom',
    topics: [],
    meaning: 'pip builds the package in an isolated environment, which has no ROCm torch.',
    advice: 'Install the ROCm torch first, and pass --no-build-isolation.',
    source: 'pip 23.0.1',
  },
  {
    id: 'index-address-wrong',
    pattern:
      /(?:HTTP error 40[34]|40[34] (?:Client Error|Forbidden|Not Found)).*(?:download\.pytorch\.org\/whl\S*rocm|repo\.radeon\.com\/rocm\/manylinux|(?:nightlies|repo)\.amd\.com)/,
    topics: ['indexes'],
    meaning: 'There is no such wheel or index at that address.',
    advice:
      "Open the folder and copy a name from it. PyTorch has an index for only some ROCm releases, nightlies expire, and repo.radeon.com's folders need --find-links, not --index-url.",
    source: 'ROCm/legacy-rocm-build#5946; pypa/pip',
  },
  {
    id: 'nan-output',
    pattern: /NansException|A tensor with (?:all )?NaNs was produced|probability tensor contains either 'inf', 'nan'/,
    vendor: 'any',
    rank: 'follow-on',
    topics: ['override'],
    meaning: 'The GPU gave NaNs.',
    causes: [
      {
        text: 'Half precision is faulty on this GPU, as on Polaris and RDNA 1: pass --no-half, --no-half-vae or --upcast-sampling.',
      },
      WRONG_OVERRIDE,
      { text: 'Copies between several GPUs are corrupt: boot with iommu=pt.' },
    ],
    source: 'lshqqytiger/stable-diffusion-webui-amdgpu@e61adddd modules',
  },
  {
    id: 'numpy-2',
    pattern: /compiled using NumPy 1\.x cannot be run in|RuntimeError: Numpy is not available/,
    vendor: 'named',
    topics: [],
    meaning: "This wheel was built for NumPy 1, as AMD's older ones were.",
    advice: 'Run pip install "numpy<2".',
    source: 'logs quoted in public repositories',
  },
  {
    id: 'release-lacks-gpu',
    pattern: /(?:\+rocm|whl\/(?:nightly\/)?rocm|\/opt\/rocm-|ROCm(?: [Vv]ersion)?:? )(?<rocm>[3-7]\.\d)\b/,
    needsLackingGpu: true,
    rank: 'follow-on',
    topics: ['built-for'],
    meaning: 'The log names ROCm {rocm} and a {target}, for which the libraries of that release have no code.',
    advice: [
      '{shipped} Take wheels or an image for a ROCm that has it.',
      'Take a newer ROCm or build that has it, or set HSA_OVERRIDE_GFX_VERSION={override}.',
      'Take wheels or an image for a ROCm that has it.',
    ],
    source: 'the table of support',
  },
  {
    id: 'torch-sees-no-gpu',
    pattern:
      /No CUDA GPUs are available|torch\.cuda\.is_available\(\)(?: is| returns?| ?[:=]+|) False|CUDA (?:is not available|available: False)|not implemented for 'Half'|cannot find any torch accelerator|Unsloth currently only works on|Device: cpu$|Invalid device id/,
    vendor: 'any',
    rank: 'follow-on',
    topics: ['wheels', 'devices'],
    meaning:
      'PyTorch has no GPU, and runs on the CPU. \'python -c "import torch; print(torch.version.hip)"\' prints None unless it is a ROCm build.',
    causes: [TORCH_NOT_ROCM, GROUPS, CONTAINER, MASK, MALFORMED_OVERRIDE, WSL_RUNTIME],
    source: 'torch 2.14.1; logs quoted in public repositories',
  },
];
