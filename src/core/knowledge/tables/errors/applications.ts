import type { KnownError } from '../../schemas/error';
import { SOURCES } from '../sources';
import { CONTAINER, GROUPS, IGPU, MALFORMED_OVERRIDE, MASK, OVERRIDE_NEEDED, WRONG_OVERRIDE } from './usual-causes';

/** The errors of ollama, llama.cpp, ONNX Runtime, TensorFlow, JAX and other programs that people run. */
export const APPLICATION_ERRORS: readonly KnownError[] = [
  {
    id: 'ollama-unsupported-gpu',
    pattern:
      /(?:amdgpu is not supported|no rocblas support for gfx target)(?:.*(?:gpu_type|gfx_target|gfx)="?(?<target>gfx[\da-f]+))?|amdgpu too old/,
    topics: ['override', 'no-override'],
    meaning: [
      "ollama's rocBLAS has no kernels for {target}, so it uses the CPU.",
      "ollama's rocBLAS has no kernels for this GPU, so it uses the CPU.",
    ],
    advice: [
      "On Linux, set HSA_OVERRIDE_GFX_VERSION={override} for the server: with 'systemctl edit ollama' or docker -e, since a service reads no .bashrc. Windows ignores it; there, use OLLAMA_VULKAN=1 or rocBLAS files for the GPU.",
      "On Linux, set HSA_OVERRIDE_GFX_VERSION (10.3.0 for an RX 6000, 11.0.0 for a 780M) for the server: with 'systemctl edit ollama' or docker -e, since a service reads no .bashrc. On Windows or an older GPU, use OLLAMA_VULKAN=1.",
    ],
    source: 'ollama/ollama#8710 and discover/',
  },
  {
    id: 'program-lacks-gpu',
    pattern:
      /[Uu]nsupported (?:AMD |ROCm |HIP )?(?:GPU|device|arch\w*)(?: arch\w*)?:? ['"]?(?<target>gfx[\da-f]+)|\bgfx\d\w+'? is (?:not |un)supported/,
    rank: 'symptom',
    topics: ['override', 'no-override'],
    meaning: 'This program has its own list of GPUs, and this one is not on it.',
    advice: 'Update the program, or use its Vulkan or CPU backend.',
    causes: [IGPU, OVERRIDE_NEEDED],
    source: 'lemonade-sdk/lemonade#2686; ROCm/AMDMIGraphX',
  },
  {
    id: 'vllm-memory',
    pattern:
      /Free memory on device .* is less than desired GPU memory utilization|No available memory for the cache blocks/,
    vendor: 'any',
    topics: [],
    meaning: 'vLLM has too little GPU memory for the model and its cache.',
    advice:
      'Adjust --gpu-memory-utilization and lower --max-model-len. Hide an integrated GPU with HIP_VISIBLE_DEVICES; on an APU, raise the GTT limit (ttm.pages_limit).',
    source: 'ROCm/vllm@f8c9a385 vllm/v1',
  },
  {
    id: 'server-did-not-start',
    pattern:
      /Engine core initialization failed|llama-server failed to start|Error loading model|rpc error: code = Unavailable/,
    vendor: 'named',
    rank: 'follow-on',
    topics: ['devices'],
    meaning: 'The process that runs the model died. Its own log, above this line, has the error.',
    causes: [
      { text: 'The build or image has no kernels for this GPU: use one for its target.', topic: 'built-for' },
      OVERRIDE_NEEDED,
      IGPU,
      CONTAINER,
    ],
    source: 'vllm-project/vllm#28460; lemonade-sdk/llamacpp-rocm#45',
  },
  {
    id: 'ollama-skips-igpu',
    pattern: /unsupported Radeon iGPU detected|dropping integrated GPU/,
    vendor: 'any',
    rank: 'notice',
    topics: [],
    meaning: 'ollama leaves out the integrated GPU.',
    advice:
      'That is right if there is a card as well. To use it, set OLLAMA_IGPU_ENABLE=1 for the server; older releases need 1 GB or more of VRAM set in the BIOS, and often HSA_OVERRIDE_GFX_VERSION.',
    source: 'ollama/ollama@6b50f2b9 and @fb307609 discover',
  },
  {
    id: 'ollama-no-rocm',
    pattern: /no compatible rocm library found|no suitable rocm found|unable to verify rocm library/,
    topics: ['images'],
    meaning: 'ollama sees the GPU, and has no ROCm libraries for it.',
    advice:
      "Unpack ollama-linux-amd64-rocm over the install, install the distribution's ollama-rocm, or use the image ollama/ollama:rocm.",
    source: 'ollama/ollama@6b50f2b9 discover',
  },
  {
    id: 'ollama-no-permission',
    pattern: /amdgpu devices detected but permission problems|permissions not set up properly/,
    topics: ['devices'],
    meaning: "ollama's user may not open /dev/kfd or /dev/dri.",
    advice:
      'Run sudo usermod -aG render,video ollama and restart the service. Give a container both devices and --group-add with their numeric GIDs.',
    source: 'ollama/ollama#2718',
  },
  {
    id: 'ollama-discovery-failed',
    pattern:
      /failure during (?:llama-server )?GPU discovery|filtering device which didn't fully initialize|GPU discovery watchdog timed out/,
    vendor: 'any',
    rank: 'symptom',
    topics: ['override'],
    meaning: "ollama's probe of the GPU crashed or timed out, so it uses the CPU.",
    causes: [
      {
        text: 'Its ROCm has no kernels for this GPU: set HSA_OVERRIDE_GFX_VERSION for the server (10.3.0 for an RX 6000), or use OLLAMA_VULKAN=1. Vega has been dropped.',
        topic: 'no-override',
      },
      WRONG_OVERRIDE,
      {
        text: "The amdgpu driver is older than ollama's bundled ROCm, or files of an older ollama remain in lib/ollama.",
      },
      GROUPS,
    ],
    source: 'ollama/ollama#12774, #12708 and #13070',
  },
  {
    id: 'ollama-on-cpu',
    pattern:
      /no compatible (?:GPUs were discovered|amdgpu devices detected)|msg="inference compute" id=(?:cpu|0 library=cpu)|entering low vram mode.*"0 B"|offloaded 0\/\d+ layers to GPU/,
    vendor: 'any',
    rank: 'follow-on',
    topics: ['devices', 'images'],
    meaning: 'The server found no GPU that it can use, and runs on the CPU.',
    causes: [
      {
        text: 'It is not the ROCm build: use the image ollama/ollama:rocm, or add the rocm archive or package.',
        topic: 'images',
      },
      CONTAINER,
      OVERRIDE_NEEDED,
      GROUPS,
      MASK,
      MALFORMED_OVERRIDE,
    ],
    source: 'ollama/ollama#6152 and discover/',
  },
  {
    id: 'ollama-runner-died',
    pattern: /llama runner process (?:has terminated|no longer running)|model runner has unexpectedly stopped/,
    vendor: 'any',
    rank: 'follow-on',
    topics: ['override'],
    meaning: "ollama's runner crashed. The server's log (journalctl -u ollama) has the error before this one.",
    causes: [WRONG_OVERRIDE, IGPU, OVERRIDE_NEEDED, { text: "The model does not fit the GPU's memory." }],
    source: 'ollama/ollama@6b50f2b9 llm/server.go',
  },
  {
    id: 'ollama-driver-note',
    pattern: /amdgpu version file missing/,
    rank: 'notice',
    topics: [],
    meaning: "ollama notes that the kernel's own amdgpu is in use, not AMD's DKMS one. That is harmless.",
    advice: 'If the GPU is not used, the lines after this one say why.',
    source: 'ollama/ollama@6b50f2b9 discover/amd_linux.go',
  },
  {
    id: 'llama-no-gpu',
    pattern:
      /no usable GPU found|llama\.cpp was compiled without|compiled without support for GPU|[Nn]ot compiled with GPU offload support|load_backend: failed to load \S*ggml-hip/,
    vendor: 'any',
    rank: 'symptom',
    topics: ['options', 'devices'],
    meaning: 'llama.cpp runs on the CPU: it has no HIP backend, or that did not load.',
    causes: [
      {
        text: 'It was built without -DGGML_HIP=ON; LLAMA_HIPBLAS and GGML_HIPBLAS are ignored now. For llama-cpp-python, pass it in CMAKE_ARGS with --no-cache-dir --force-reinstall.',
        topic: 'options',
      },
      {
        text: "libggml-hip.so cannot find ROCm's libraries: put ROCm's lib folder on LD_LIBRARY_PATH (Windows: its bin on PATH).",
      },
      CONTAINER,
    ],
    source: 'ggml-org/llama.cpp#15245 and common/arg.cpp',
  },
  {
    id: 'onnx-cuda-provider',
    pattern:
      /Failed to load library \S*onnxruntime_providers_(?:cuda|tensorrt)|Unable to load ONNXRUNTIME libraries|Failed to create CUDAExecutionProvider|Specified provider 'CUDAExecutionProvider' is not in available/,
    vendor: 'any',
    topics: ['providers'],
    meaning: 'The code asks ONNX Runtime for CUDA, often because torch.cuda.is_available() is true on ROCm too.',
    advice:
      'Install onnxruntime-migraphx (or onnxruntime-rocm) in place of onnxruntime-gpu, and ask for MIGraphXExecutionProvider (ROCMExecutionProvider up to ROCm 7.0).',
    source: 'logs quoted in public repositories',
  },
  {
    id: 'onnx-provider-missing',
    pattern: /Specified provider '(?:ROC[Mm]|MIGraphX)ExecutionProvider' is not in available/,
    topics: ['providers', 'overwritten'],
    meaning:
      'The ONNX Runtime that Python imports has no such provider. All of its packages write one folder, so the last one installed wins.',
    advice:
      'Uninstall onnxruntime and onnxruntime-gpu, then install onnxruntime-migraphx or onnxruntime-rocm from repo.radeon.com. From ROCm 7.1 on, ask for MIGraphXExecutionProvider.',
    source: 'logs quoted in public repositories',
  },
  {
    id: 'onnx-other-rocm',
    pattern:
      /Failed to load library \S*onnxruntime_providers_(?:rocm|migraphx)|Failed to create MIGraphXExecutionProvider/,
    topics: ['other-rocm'],
    meaning:
      "ONNX Runtime's AMD provider cannot load its libraries: the wheel is for another ROCm release, or they are not installed.",
    advice:
      'Install the wheel from repo.radeon.com for your exact release, with the migraphx and miopen-hip packages. From ROCm 7.1 on, that is onnxruntime-migraphx with MIGraphXExecutionProvider.',
    source: 'microsoft/onnxruntime; immich-app/immich#26178',
  },
  {
    id: 'tensorflow-ignores-gpu',
    pattern:
      /Ignoring visible gpu device[^]{0,200}?AMDGPU version ?: ?(?<target>gfx[\da-f]+)|The supported AMDGPU versions are/,
    topics: ['override', 'no-override'],
    meaning: 'This TensorFlow has a fixed list of GPUs, and leaves out any other.',
    advice:
      'Update tensorflow-rocm, or export HSA_OVERRIDE_GFX_VERSION for a listed relative (10.3.0 or 11.0.0). A list with "gfx1030gfx1100" in it is a fault of that release, which only another wheel fixes.',
    source: 'logs quoted in public repositories',
  },
  {
    id: 'xla-no-bitcode',
    pattern:
      /bitcode module (?:is required by this HLO module but was )?not found at|Failure when generating HSACO|unable to find ld\.lld in PATH/,
    topics: ['root'],
    meaning: "XLA cannot find ROCm's device libraries or linker.",
    advice: 'Export ROCM_PATH=/opt/rocm, or whichever folder holds amdgcn/bitcode and llvm/bin/ld.lld.',
    source: 'ROCm/legacy-rocm-build#1796 and #3835',
  },
  {
    id: 'jax-no-rocm',
    pattern:
      /Unable to initialize backend 'rocm'|Backend 'rocm' is not in the list of known backends|Unknown backend:? '?rocm|jax_rocm\w+ version \S+ is installed, but it is not compatible/,
    topics: ['other-rocm', 'wheels'],
    meaning: 'JAX has no working ROCm plugin.',
    advice:
      "Install jax-rocmN-plugin and jax-rocmN-pjrt for your ROCm's major version, at the same version as jax and jaxlib. The plugin needs ROCm's libraries on LD_LIBRARY_PATH, and a visible GPU.",
    source: 'ROCm/TheRock#3627 and #4578',
  },
  {
    id: 'program-finds-no-gpu',
    pattern:
      /\b(?:no|(?:could not|cannot|unable to|failed to) (?:find|detect)(?: an?| any)?) (?:supported |compatible )?(?:AMD |ROCm |HIP )?GPUs?\b(?! arch| target)|\bGPU (?:was |is )?not (?:found|detected)|\b(?:GFX|GPU) (?:version )?detection (?:error|failed)/i,
    vendor: 'any',
    rank: 'follow-on',
    topics: ['devices'],
    meaning:
      "The program's own test found no GPU. Run rocminfo in the same place: if it lists the GPU, the program's build is at fault.",
    causes: [CONTAINER, GROUPS, MASK, MALFORMED_OVERRIDE, OVERRIDE_NEEDED],
    source: 'the wording of many programs, such as hartmark/sd-rocm',
  },
  {
    id: 'framework-on-cpu',
    pattern:
      /Could not find cuda drivers on your machine|Cannot dlopen some GPU libraries|No GPU\/TPU found, falling back to CPU|Unknown backend: 'gpu' requested|failed call to cuInit/,
    vendor: 'any',
    rank: 'follow-on',
    topics: ['wheels', 'other-rocm'],
    meaning: 'TensorFlow or JAX found no GPU libraries, and runs on the CPU.',
    advice:
      "Install tensorflow-rocm in place of tensorflow, or JAX's ROCm plugin, in the version for your ROCm release, with ROCm's libraries on LD_LIBRARY_PATH.",
    source: 'jax-ml/jax@cec06d11 jax/_src/xla_bridge.py; logs quoted in public repositories',
  },
  {
    id: 'cupy-not-for-rocm',
    pattern: /Your CUDA environment is invalid|CuPy is not correctly installed|Failed to import CuPy/,
    vendor: 'any',
    topics: ['wheels'],
    meaning: 'CuPy was built, or is being built, for CUDA or for another ROCm.',
    advice: "Build it with CUPY_INSTALL_USE_HIP=1, ROCM_HOME=/opt/rocm and HCC_AMDGPU_TARGET set to the GPU's target.",
    source: 'cupy/cupy#4218; cupy/cupy@6b6d9563',
  },
  {
    id: 'cupy-misses-rocm',
    pattern: /Please install hipCUB and retry/,
    topics: ['pytorch'],
    meaning: "CuPy's build does not find hipCUB, which it looks for under ROCM_HOME.",
    advice: 'Set ROCM_HOME=/opt/rocm for the install, and install hipcub-dev if it is missing.',
    source: 'cupy/cupy#6033',
  },
  {
    id: 'blender-no-hip',
    pattern:
      /HIP binary kernel for this graphics card|HIPEW initialization failed|Failed to load HIP kernel|Requires AMD GPU with RDNA architecture/,
    topics: ['devices'],
    meaning: 'Blender cannot load the HIP runtime, or has no kernel for this GPU.',
    advice:
      'Install the HIP runtime (hip-runtime-amd) of the major ROCm version that this Blender was built for, outside any Flatpak or Snap sandbox. A new GPU needs a newer Blender.',
    source: "copies of Blender's Cycles in public repositories",
  },
  {
    id: 'julia-discovery-failed',
    pattern: /ROCm discovery failed|ld\.lld was not found; cannot link kernel|HIP library is unavailable/,
    topics: ['amdgpu-jl'],
    meaning: 'AMDGPU.jl did not find the HIP runtime or a linker.',
    advice: 'Set ROCM_PATH to the root that holds lib/libamdhip64.so, and start Julia again.',
    source: SOURCES.julia,
  },
  {
    id: 'quadrants-no-linker',
    pattern: /Make sure ld\.lld is available in your ROCm installation/,
    topics: ['quadrants'],
    meaning: 'Quadrants found no llvm/bin/ld.lld under ROCM_PATH or /opt/rocm, and no ld.lld on PATH.',
    advice: 'Set ROCM_PATH to a root that has it, or install lld.',
    source: SOURCES.quadrants,
  },
  {
    id: 'quadrants-no-isa-library',
    pattern: /AMDGPU ISA version file/,
    topics: ['quadrants', 'override'],
    meaning: 'Quadrants links only the device libraries that it bundles, and they do not cover this GPU.',
    advice: 'Update Quadrants. ROCM_PATH does not change its libraries.',
    source: SOURCES.quadrants,
  },
];
