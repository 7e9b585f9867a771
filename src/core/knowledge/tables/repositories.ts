import type { Distribution, Installable, MissingFolder } from '../schemas/container';
import { SOURCES } from './sources';

const INSTALL = 'ROCm/rocm-install-on-linux@f297bde docs';
const REPORTS = 'ROCm/legacy-rocm-build';
const MATRIX = `${SOURCES.rocmDocs}/compatibility/compatibility-matrix-historical-6.0.csv`;
const NOTES = 'ROCm/ROCm@e396b489, the release notes';
const RUNNERS = 'actions/runner-images@74951446 images/ubuntu, the lists of apt packages';
const TOOLS = 'google/benchmark docs/dependencies.md; public logs of apt';
const ONLY_LTS = `${INSTALL}/conf.py, which lists only Ubuntu's long-term releases`;

/** The releases that repo.radeon.com numbers as these tables say. A folder such as 22.20 or 30.10 is a driver's. */
export const LISTED_RELEASES = { from: '4', before: '7.3' };

/** Their folders under rocm/apt hold no rocm.gpg.key, nor does debian (ROCm/legacy-rocm-build#1613; apache/tvm#9413). */
export const FOLDERS_WITHOUT_KEY = { from: '4.5' };

/** Folders that follow the releases, each with one that it is known to have reached (ROCm/hip#2398). */
export const MOVING_FOLDERS: ReadonlyMap<string, string> = new Map([
  ['debian', '4.5'],
  ['latest', '6.3'],
]);

function unserved(servedBy: string, titles: Record<string, string>): Distribution[] {
  return Object.entries(titles).map(([codename, title]) => ({ codename, title, servedBy, source: ONLY_LTS }));
}

export const DISTRIBUTIONS: readonly Distribution[] = [
  { codename: 'xenial', title: 'Ubuntu 16.04', rocm: { before: '5.2' }, source: `${REPORTS}#1736` },
  {
    codename: 'focal',
    title: 'Ubuntu 20.04',
    images: /ubuntu[-:_]?20\.04|focal/,
    glibc: '2.31',
    gcc: '9',
    cmake: '3.16.3',
    source: `${MATRIX}; askubuntu.com/questions/1380062; ${TOOLS}`,
  },
  {
    codename: 'jammy',
    title: 'Ubuntu 22.04',
    images: /ubuntu[-:_]?22\.04|jammy/,
    glibc: '2.35',
    gcc: '11',
    cmake: '3.22.1',
    outranksAmd: true,
    rocm: { from: '5.3' },
    source: `ROCm/ROCm-docker@20a178c; ${REPORTS}#1713 and #1899; ${RUNNERS}; ${TOOLS}`,
  },
  {
    codename: 'noble',
    title: 'Ubuntu 24.04',
    images: /ubuntu[-:_]?24\.04|noble/,
    glibc: '2.39',
    gcc: '13',
    outranksAmd: true,
    rocm: { from: '6.2' },
    source: `${MATRIX}; ${REPORTS}#3656 and #6367; ${RUNNERS}`,
  },
  { codename: 'resolute', title: 'Ubuntu 26.04', images: /ubuntu[-:_]?26\.04/, gcc: '15', source: RUNNERS },
  {
    codename: 'bullseye',
    title: 'Debian 11',
    images: /debian:11\b|bullseye/,
    glibc: '2.31',
    servedBy: 'focal',
    source: ONLY_LTS,
  },
  {
    codename: 'bookworm',
    title: 'Debian 12',
    images: /debian:12\b|bookworm/,
    glibc: '2.36',
    outranksAmd: true,
    servedBy: 'jammy',
    source: `${ONLY_LTS}; Debian 12's rocminfo 5.2.3`,
  },
  ...unserved('jammy', { kinetic: 'Ubuntu 22.10', lunar: 'Ubuntu 23.04', mantic: 'Ubuntu 23.10' }),
  ...unserved('noble', {
    oracular: 'Ubuntu 24.10',
    plucky: 'Ubuntu 25.04',
    questing: 'Ubuntu 25.10',
    trixie: 'Debian 13',
  }),
];

export const MISSING_FOLDERS: readonly MissingFolder[] = [
  {
    pattern: /^(?:rocm\/apt|amdgpu|amdgpu-install)\/(\d\.\d+)\.0$/,
    problem: "AMD's folder names leave out a trailing .0",
    instead: '$1',
    source: `ROCm/rocm-install-on-linux#437; ${REPORTS}#1410 and #4691`,
  },
  {
    pattern: /^amdgpu\//,
    rocm: { from: '7.2' },
    problem: "The driver's repository has numbers of its own, such as 30.30 for ROCm 7.2",
    advice: 'Use that number, or the folder graphics in place of amdgpu for the user-space libraries.',
    source: `${REPORTS}#5903, #5968 and #6156`,
  },
];

/**
 * Packages that need one exact version of rocminfo, rocm-cmake, rocm-device-libs or hipcc
 * (ROCm/legacy-rocm-build#1713, #1899, #2378 and #6367).
 */
export const NEEDS_PIN =
  /^rocm(?:-dev|-utils|-hip-(?:runtime|runtime-dev|libraries|sdk)|-ml-(?:libraries|sdk)|-openmp-sdk)?$/;

export const SYSTEM_PACKAGES: readonly Installable[] = [
  ...['rock-dkms', 'rocm-dkms'].map((name) => ({
    name,
    rocm: { before: '4.5' },
    advice: 'Install amdgpu-dkms for the driver, and rocm-dev for the rest.',
    source: `${REPORTS}#1614`,
  })),
  { name: 'rocm-clang-ocl', rocm: { before: '6.2' }, advice: 'Remove it.', source: `${NOTES} of 6.2.0` },
  { name: 'omniperf', rocm: { before: '6.3' }, advice: 'Install rocprofiler-compute.', source: `${NOTES} of 6.3.0` },
  { name: 'omnitrace', rocm: { before: '6.3' }, advice: 'Install rocprofiler-systems.', source: `${NOTES} of 6.3.0` },
];

export const USE_CASES: readonly Installable[] = [
  ...`dkms graphics multimedia multimediasdk workstation rocm rocmdev rocmdevtools amf lrt opencl openclsdk hip hiplibsdk
    openmpsdk mllib mlsdk asan`
    .split(/\s+/)
    .map((name) => ({ name, source: `${INSTALL}/install/amdgpu-install.rst` })),
  {
    name: 'wsl',
    rocm: { from: '6.1.1' },
    advice: "Use a release that AMD's guide for WSL names.",
    source: `${REPORTS}#3051, where it fails with 6.0.2 and 6.1`,
  },
];
