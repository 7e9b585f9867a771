/** The variables that steer the device libraries, each with the stem of the `oclc_*` files that define it. */
export const CONTROL_VARIABLES: Readonly<Record<string, string>> = {
  __oclc_daz_opt: 'oclc_daz_opt',
  __oclc_unsafe_math_opt: 'oclc_unsafe_math',
  __oclc_finite_only_opt: 'oclc_finite_only',
  __oclc_correctly_rounded_sqrt32: 'oclc_correctly_rounded_sqrt',
  __oclc_wavefrontsize64: 'oclc_wavefrontsize64',
  __oclc_ISA_version: 'oclc_isa_version',
  __oclc_ABI_version: 'oclc_abi_version',
};
