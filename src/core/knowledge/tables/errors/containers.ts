import type { KnownError } from '../../schemas/error';

/** The errors of Docker, Podman, Apptainer and Kubernetes. */
export const CONTAINER_ERRORS: readonly KnownError[] = [
  {
    id: 'nvidia-runtime-requested',
    pattern:
      /could not select device driver "[^"]*" with capabilities: \[\[gpu|unknown or invalid runtime name: nvidia|nvidia-container-cli: initialization error|unresolvable CDI devices nvidia\.com|failed to discover GPU vendor from CDI/,
    vendor: 'any',
    topics: ['devices'],
    meaning: "Docker was asked for a GPU through NVIDIA's runtime.",
    advice:
      'For an AMD GPU, replace --gpus, or Compose\'s "driver: nvidia" reservation, with --device /dev/kfd --device /dev/dri, and use the image\'s ROCm tag.',
    source: 'moby/moby@b985e231 daemon',
  },
  {
    id: 'keep-groups-in-docker',
    pattern: /[Uu]nable to find group keep-groups/,
    vendor: 'any',
    topics: ['containers'],
    meaning: "--group-add keep-groups is a feature of Podman. Docker takes it for a group's name.",
    advice: "Run it with podman, or give Docker the numeric GID that 'getent group render' prints.",
    source: 'containers/podman@c6580b4a docs; logs quoted in public repositories',
  },
  {
    id: 'group-not-in-image',
    pattern:
      /[Uu]nable to find group (?:render|video)|group '(?:render|video)' does not exist|groups: cannot find name for group ID/,
    vendor: 'any',
    topics: ['containers'],
    meaning: 'Group names are looked up inside the image, which has no such group.',
    advice:
      "Pass the host's numeric GID: --group-add $(getent group render | cut -d: -f3), or that number under group_add. In a Dockerfile, make the group first with groupadd.",
    source: 'coreutils 9.1; logs quoted in public repositories',
  },
  {
    id: 'container-device-missing',
    pattern: /adding custom device "\/dev\/(?:kfd|dri|dxg|fdk)[^"]*"|Error: stat \/dev\/(?:kfd|dri)\S*: no such file/,
    topics: ['containers', 'devices'],
    meaning: 'The machine that runs the container has no such device.',
    causes: [
      {
        text: 'Docker Desktop runs containers in a VM with no GPU: on Linux, use Docker Engine (docker context use default).',
      },
      {
        text: 'Windows and WSL have no /dev/kfd or /dev/dri: pass --device /dev/dxg, and mount libdxcore.so and the WSL runtime.',
        on: ['wsl', 'windows'],
      },
      { text: "The host's amdgpu driver is not loaded, or the path is misspelled.", topic: 'devices' },
    ],
    source: 'hydrian/stable-diffusion-webui-rocm#17; ROCm/container-toolkit#86',
  },
  {
    id: 'amd-runtime-missing',
    pattern:
      /unknown or invalid runtime name: (?:amd|rocm)|unresolvable CDI devices amd\.com|could not select device driver "(?:amd|rocm)\w*"/,
    topics: ['containers'],
    meaning: 'Docker has no AMD runtime or CDI description.',
    advice:
      "Pass --device /dev/kfd --device /dev/dri, which needs neither; or install AMD's container toolkit and run 'amd-ctk runtime configure' or 'amd-ctk cdi generate'.",
    source: 'moby/moby@b985e231 daemon; ROCm/container-toolkit@192fe8e9 README.md',
  },
  {
    id: 'no-such-image-tag',
    pattern:
      /rocm\S*:? not found: manifest unknown|manifest for \S*rocm\S* not found|(?:docker\.io|ghcr\.io)\/\S*rocm\S*: not found/,
    topics: ['images'],
    meaning: 'The registry has no such tag.',
    advice:
      "Copy one from the image's list of tags. Each ROCm release has images for some Ubuntu versions only, and a .0 release is often tagged without it, as 6.4.",
    source: 'moby/moby',
  },
  {
    id: 'apptainer-host-libraries',
    pattern:
      /version '(?:GLIBC|GLIBCXX|CXXABI)_[\d.]+' not found \(required by \/\.singularity\.d\/libs|\/\.singularity\.d\/libs\/\S+: (?:undefined symbol|version)|Could not find any rocm (?:files|libraries|binaries) on this host/,
    vendor: 'any',
    topics: ['apptainer'],
    meaning: "--rocm replaces the image's ROCm and libdrm libraries with the host's, which do not work in it.",
    advice:
      'Leave out --rocm when the image has its own ROCm, since /dev/kfd and /dev/dri are there anyway. Else use an image as new as the host.',
    source: 'apptainer/apptainer@917d6657; logs quoted in public repositories',
  },
  {
    id: 'no-gpu-resource',
    pattern: /Insufficient amd\.com\/gpu/,
    topics: [],
    meaning: 'No node offers a free amd.com/gpu.',
    advice:
      "Check that AMD's device plugin runs on the node and that amdgpu is loaded there. Each GPU goes to one pod only.",
    source: 'logs quoted in public repositories',
  },
];
