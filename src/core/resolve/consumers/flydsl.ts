import { join } from '../../../base/paths';
import { BITCODE } from '../../machine/installs';
import { spelled } from '../advice';
import { type MlirFile, mlirOfPackage } from '../built-in-root';
import { findPackage } from '../packages';
import { append, type Consumer, type Search, type Candidate } from '../search';
import { serialize, TOOLKIT_VARIABLES, toolkitFromEnvironment } from './mlir';

const OWN_VARIABLE = 'FLYDSL_COMPILE_ROCM_PATH';
const BUNDLE = '_mlir/_rocm';

/** Follows ROCm/FlyDSL python/flydsl/compiler/backends/rocm.py: 11c4174d as released, 4827dcb0 with its own search. */
export const flydsl: Consumer = {
  name: 'flydsl',
  title: 'FlyDSL',
  resolve(search) {
    const program = findPackage(search, 'flydsl');
    const searches = program !== undefined && hasOwnSearch(search, program);
    if (!searches) search.ignores('root', [OWN_VARIABLE], 'this FlyDSL does not read it');
    const external = search.variable('linker', 'FLYDSL_COMPILE_LLVM_DIR');
    const hasLld = searches && search.exists(join(program, BUNDLE, '.has_inprocess_lld'));
    const linksInProcess = hasLld && !external;
    const root =
      (searches ? ownSearch(search, hasLld ? join(program, BUNDLE) : undefined) : undefined) ??
      toolkitFromEnvironment(search, () =>
        external ? externalMlir(search, external) : mlirOfPackage(search, 'flydsl', program),
      );
    if (external) search.choose('linker', external, 'its mlir-opt runs in place of the built-in pipeline');
    if (linksInProcess) search.choose('linker', { source: 'the lld built into FlyDSL', text: '' });
    return {
      ...serialize(search, root, 'FlyDSL', !linksInProcess),
      installed: program !== undefined,
      program,
      linksInProcess,
    };
  },
};

/** FlyDSL starts it with the prefix's lib first in LD_LIBRARY_PATH. */
function externalMlir(search: Search, prefix: Candidate): MlirFile {
  const program = append(prefix.text, 'bin/mlir-opt');
  const path = search.executable(program);
  return path === undefined
    ? { lacking: `${program} is not found` }
    : { path, libraryPath: append(prefix.text, 'lib') };
}

function hasOwnSearch(search: Search, folder: string): boolean {
  const sources = ['compiler/backends/rocm.py', 'utils/env.py'].map((file) => search.text(join(folder, file)) ?? '');
  return (
    search.exists(join(folder, BUNDLE)) ||
    sources.some((text) => /FLYDSL_COMPILE_ROCM_PATH|compile\.rocm_path/.test(text))
  );
}

function ownSearch(search: Search, bundle: string | undefined): Candidate | undefined {
  function* candidates(): Generator<Candidate | undefined> {
    yield search.variable('root', OWN_VARIABLE);
    if (bundle) yield { source: 'bundled with FlyDSL', text: bundle };
    for (const name of TOOLKIT_VARIABLES) yield search.variable('root', name);
  }
  const ocml = `${BITCODE}/ocml.bc`;
  const root = search.first('root', candidates(), (path) =>
    search.exists(append(path, ocml)) ? undefined : `has no ${ocml}`,
  );
  if (root && /[\s,{}'"]/.test(root.text)) {
    const message = `FlyDSL refuses ${spelled(root)}: a pass pipeline cannot hold white space, commas, braces or quotes. Name a link to it instead.`;
    search.fail('root', message, { cause: root, path: root.text });
  }
  return root;
}
