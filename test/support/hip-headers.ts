export const OLD_HEADER = '#ifndef OLD_H\n#define OLD_H\nconstexpr int lanes = __AMDGCN_WAVEFRONT_SIZE;\n#endif\n';

/** The files of an include folder with a HIP of one release, as { path: text }. */
export function hipHeaders(folder, version, text = '') {
  const [major, minor] = version.split('.');
  return {
    [`${folder}/hip/hip_version.h`]: `#define HIP_VERSION_MAJOR ${major}\n#define HIP_VERSION_MINOR ${minor}\n`,
    [`${folder}/hip/hip_runtime.h`]: text,
  };
}
