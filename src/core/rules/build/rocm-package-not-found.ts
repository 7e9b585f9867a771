import { dirname } from '../../../base/paths';
import type { RuleContext } from '../../analysis/context';
import { configurationsOf } from '../../analysis/hip-builds/configurations';
import { isRocmPackage } from '../../analysis/hip-builds/usages';
import { mentions } from '../../analysis/mentions';
import type { CMakeRun } from '../../config/facts/facts';
import { textOf } from '../../config/languages/cmake/graph/items';
import { PLAIN_PACKAGES } from '../../knowledge/tables/hip-builds';
import { DEFAULT_ROOT } from '../../machine/installs';
import { exists, libraryFolders } from '../../machine/search';
import type { Rule } from '../rule';

const LEADS = String.raw`CMAKE_(?:\w+_)?(?:PREFIX|MODULE)_PATH|\b(?:hip|roc|rccl)\w*_(?:DIR|ROOT)\b|INSTALL_PREFIX.*rocm`;
const PROJECT_LEADS = new RegExp(String.raw`${LEADS}|ENV\{PATH\}`, 'i');
const SCRIPT_LEADS = new RegExp(
  String.raw`${LEADS}|^PATH=|GITHUB_(?:PATH|ENV)|conda|libamdhip64-dev|^(?:module|ml|spack|source|\.) `,
  'im',
);
/** They set neither PATH nor a prefix: ROCm/ROCm-docker@20a178c dev. */
const BARE_IMAGE = /^(?:docker\.io\/)?rocm\/dev-ubuntu-[\d.]+:[4-6]\.[\d.]+$/;

export const rocmPackageNotFound: Rule = {
  id: 'rocm-package-not-found',
  severity: 'warning',
  evidence: 'project',
  summary: "A project requires one of ROCm's packages, and CMake is not told where ROCm is",
  why: `\`find_package\` looks under \`CMAKE_PREFIX_PATH\`, beside each folder on \`PATH\`, and in the system's prefixes. \`/opt/rocm\` is none of these. Neither \`ROCM_PATH\` nor the compiler's own folder counts.

The rule needs a \`cmake\` command, and a machine or one of AMD's plain images. It is quiet when the project or the script names a prefix, changes \`PATH\` or loads a module.`,
  *checkFile(context) {
    const { facts } = context;
    if (facts.cmakeCalls.length > 0) return;
    for (const { graph, run, isWhole } of configurationsOf(context)) {
      if (!run?.command || !isWhole || mentions(facts, SCRIPT_LEADS)) continue;
      if ([...graph.files.values()].some((text) => PROJECT_LEADS.test(text))) continue;
      // Another package may add prefixes of its own.
      const search = graph.calls.find(
        ({ name, items }) => name === 'find_package' && !PLAIN_PACKAGES.test(textOf(items[0]) ?? ''),
      );
      const [wanted = '', ...options] = search?.items.map(({ value }) => value.known) ?? [];
      if (!search || search.when.size > 0 || !isRocmPackage(wanted) || !options.includes('REQUIRED')) continue;
      if (options.some((word) => word === undefined || word === 'PATHS' || word === 'HINTS')) continue;
      const place = hiddenRoot(context, run, wanted.toLowerCase());
      if (!place) continue;
      yield {
        at: run.command.words[0]?.at ?? run.at,
        message: `find_package(${wanted}) stops, because nothing tells CMake to look in ${place.root} ${place.where}. Add -DCMAKE_PREFIX_PATH=${place.root}.`,
        related: [{ at: search.at, message: 'The package is required here' }],
        subject: { variable: 'CMAKE_PREFIX_PATH' },
      };
    }
  },
};

function hiddenRoot(
  context: RuleContext,
  { scope }: CMakeRun,
  name: string,
): { root: string; where: string } | undefined {
  const { image } = scope.site;
  if (image) return BARE_IMAGE.test(image.name.text) ? { root: DEFAULT_ROOT, where: 'in this image' } : undefined;
  const machine = context.machineFor(scope);
  const install = machine?.installs[0];
  if (!machine || !install || machine.platform === 'windows') return undefined;
  const { env, files, installs, label } = machine;
  if (Object.keys(env).some((key) => key === 'CMAKE_PREFIX_PATH' || key.startsWith(`${name}_`))) return undefined;
  const prefixes = ['/usr', '/usr/local', ...(env.PATH?.split(':').map(dirname) ?? [])];
  const isSearched = (prefix: string): boolean =>
    installs.some(({ root }) => root === (files.realPath(prefix) ?? prefix)) ||
    libraryFolders(prefix).some((lib) => exists(files, `${lib}/cmake/${name}`));
  if (prefixes.some(isSearched)) return undefined;
  const root = files.realPath(DEFAULT_ROOT) === install.root ? DEFAULT_ROOT : install.root;
  return { root, where: `on ${label}, unless the shell that starts this has its bin folder on PATH` };
}
