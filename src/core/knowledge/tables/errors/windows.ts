import type { KnownError } from '../../schemas/error';
import { SOURCES } from '../sources';
import { IGPU } from './usual-causes';

/** The errors of Windows and WSL. */
export const WINDOWS_ERRORS: readonly KnownError[] = [
  {
    id: 'hip-dll-missing',
    pattern:
      /(?<library>(?:amdhip64|hipblas|rocblas|amd_comgr|hiprtc|hipblaslt|MIOpen)\w*\.dll)'?"?(?: was| is)? (?:not found|missing|could not be found|\(?or one of its dependencies)|(?:[Uu]nable|[Ff]ailed) to load \S*amdhip64\w*\.dll/,
    topics: ['root'],
    meaning:
      "Windows cannot load one of HIP's DLLs. amdhip64.dll is HIP 5, amdhip64_6.dll is HIP 6 and amdhip64_7.dll is HIP 7.",
    advice:
      'Install the HIP SDK of the version that the program was built for, with a current Adrenalin driver, and put %HIP_PATH%bin on PATH. Python needs os.add_dll_directory for that folder.',
    source: 'patientx/ComfyUI-Zluda#211 and #400',
  },
  {
    id: 'zluda-dll',
    pattern:
      /(?:caffe2_nvrtc|nvcuda|cublas(?:Lt)?64_\d+|cusparse64_\d+|cudnn\w*|nvrtc64\w*)\.dll["']? \(?or one of its dependencies/,
    vendor: 'any',
    topics: ['root'],
    meaning: "Under ZLUDA, the DLLs that replace CUDA's cannot find the HIP SDK.",
    advice:
      'Install the HIP SDK version that this ZLUDA was built for, point HIP_PATH at it, and put its bin folder on PATH. Open a new terminal afterwards.',
    source: 'patientx/ComfyUI-Zluda#5, #7 and #46',
  },
  {
    id: 'zluda-call-failed',
    pattern:
      /CUBLAS_STATUS_NOT_SUPPORTED when calling|CUDNN_STATUS_(?:INTERNAL_ERROR|EXECUTION_FAILED|NOT_SUPPORTED)|CUDA unknown error|unable to find an engine to execute this computation/,
    vendor: 'named',
    topics: [],
    meaning: 'A CUDA build of torch called something that ZLUDA does not provide.',
    advice:
      "Patch torch's DLLs again after each update of torch, set torch.backends.cudnn.enabled = False and DISABLE_ADDMM_CUDA_LT=1, and match ZLUDA to the HIP SDK and the driver.",
    source: 'lshqqytiger/ZLUDA; CS1o/Stable-Diffusion-Info#35',
  },
  {
    id: 'dll-dependency-missing',
    pattern:
      /Error loading "[^"]*torch.lib.[^"]*" or one of its dependencies|Could not find module '[^']*(?:llama|ggml|rocm|hip)[^']*' \(or one of its dependencies/,
    vendor: 'any',
    rank: 'symptom',
    topics: [],
    meaning: 'A DLL needs another that Windows cannot find.',
    advice:
      'Install the Visual C++ redistributable and a current Adrenalin driver, and take torch and the rocm packages from one index and date. A build with the HIP SDK needs %HIP_PATH%bin on the DLL path.',
    source: 'ROCm/TheRock#1309',
  },
  {
    id: 'gpu-probe-failed',
    pattern: /failed to run (?:amdgpu|offload)-arch/,
    rank: 'symptom',
    topics: ['built-for'],
    meaning:
      "ROCm's Python packages could not ask which GPU this is. The warning alone is harmless, but often comes before a crash.",
    causes: [
      {
        text: 'The wheels have no kernels for this GPU: an RX 6000 needs a gfx103X build of torch, not the bundle for RDNA 3 and 4.',
        topic: 'built-for',
      },
      { text: "The venv's Scripts folder is not on PATH, or its path has a space: activate it." },
    ],
    source: 'logs quoted in public repositories',
  },
  {
    id: 'access-violation',
    pattern:
      /Windows fatal exception: access violation|0xc0000005|exit (?:code|status):? (?:3221225477|-1073741819)|access violation reading/i,
    vendor: 'named',
    rank: 'follow-on',
    topics: ['built-for'],
    meaning: 'The process crashed inside a DLL, with ROCm usually when the GPU is first used.',
    causes: [
      {
        text: 'The wheels have no kernels for this GPU: install those for its family (gfx103X for an RX 6000).',
        topic: 'built-for',
      },
      IGPU,
      { text: 'The Adrenalin driver is older than the wheels ask for, or another HIP SDK on PATH supplies the DLLs.' },
    ],
    source: 'Comfy-Org/ComfyUI#14931',
  },
  {
    id: 'wsl-driver-mismatch',
    pattern:
      /(?:thunk_proxy|wddm)\S*:\d+.*Assertion|lib(?:dxcore|rocdxg)\.so\S*.*(?:cannot open|failed|not found)|(?:Cannot|Failed to) load lib(?:dxcore|rocdxg)|dxgkio_\w+: Ioctl failed/,
    topics: ['wsl'],
    meaning: 'ROCm under WSL cannot talk to the Windows driver.',
    advice:
      "Install the Adrenalin version that AMD lists for this ROCm release, and run 'wsl --update'. A container needs --device /dev/dxg, with libdxcore.so and the host's WSL runtime (librocdxg.so or libhsa-runtime64.so.1) mounted.",
    source: 'ROCm/legacy-rocm-build#4460; ROCm/librocdxg#34',
  },
  {
    id: 'msvc-headers-clash',
    pattern:
      /__clang_(?:cuda|hip)_\w+\.h.*error: __device__ function '\w+' cannot overload|STL1000: Unexpected compiler version/,
    topics: [],
    meaning: "The C++ headers of this Visual Studio are too new for the HIP SDK's clang.",
    advice: 'Select an older toolset with vcvars64.bat -vcvars_ver=14.3x, or update the HIP SDK.',
    source: 'logs quoted in public repositories',
  },
  {
    id: 'generator-ignores-compiler',
    pattern:
      /(?:CMAKE_(?:C|CXX|HIP)_COMPILER|\bCXX)(?::\w+)? ?=.*(?:clang|hipcc)[^]{0,900}?compiler identification is MSVC/,
    vendor: 'named',
    topics: [],
    meaning:
      "CMake was asked for clang and chose MSVC, as it does with Visual Studio's generator, the default on Windows.",
    advice: 'Delete the build folder, and configure again with -G Ninja.',
    source: `${SOURCES.cmake}; ggml-org/llama.cpp@c392e509 docs/build.md`,
  },
  {
    id: 'windows-generator',
    pattern:
      /HIP language not currently supported by "Visual Studio|mixes Clang and MSVC|D9002 ?: ignoring unknown option '-+(?:offload-arch|x ?hip)/,
    topics: [],
    meaning: "CMake gives HIP code to Visual Studio's compiler.",
    advice: "Configure afresh with -G Ninja, and name the HIP SDK's clang and clang++ as the C and C++ compilers.",
    source: SOURCES.cmake,
  },
];
