import { compareVersions } from '../../../base/versions';
import { compilesOf } from '../../analysis/compiles';
import type { RuleContext } from '../../analysis/context';
import { distinctLaunches } from '../../analysis/environments';
import { configurationsOf } from '../../analysis/hip-builds/configurations';
import { moduleBehindRoot, moduleGiving } from '../../analysis/modules';
import { versionOfPath } from '../../analysis/rocm-version';
import type { Env, Scope } from '../../config/facts/facts';
import { HOLE, type Value } from '../../config/facts/value';
import type { Report } from '../../findings/finding';
import { GENERAL_VARIABLES } from '../../knowledge/tables/general-variables';
import { variableNames } from '../../knowledge/variables';
import type { Rule } from '../rule';
import { foundElsewhere } from './other-hip-package';

interface Part {
  readonly name: string;
  readonly path: Value;
  /** Of a module, whose path is its name. */
  readonly release?: string;
}

const SINGLE = variableNames(
  ({ value, cmake }) => value.type === 'path' && value.role && value.role !== 'program' && !cmake,
);

const LISTS = GENERAL_VARIABLES.flatMap(({ name, choosesRelease }) => (choosesRelease ? String(name) : []));

const OWN_FOLDER = /^\/opt\/rocm(?:-[\d.]+)?(?:\/hip)?\/(?:include|lib)\/?$/;
const IN_CMAKE = /^(?:ROCM_PATH|CMAKE_PREFIX_PATH|CMAKE_(?:HIP|CXX)_COMPILER|hip_DIR)$/;

export const mixedRocmVersions: Rule = {
  id: 'mixed-rocm-versions',
  severity: 'warning',
  evidence: 'text',
  summary: 'One environment takes parts from two ROCm releases',
  why: `Each tool follows its own variable: PyTorch \`ROCM_HOME\`, clang \`ROCM_PATH\`, the loader \`LD_LIBRARY_PATH\`. When they name different releases, headers, compiler and libraries no longer match, and programs stop on undefined symbols.

A release is known from the path's name, from where it points on the machine that you have named, from an image's tag, or from a loaded module. In a search path only the first ROCm entry counts, and after \`module load\` only one that is put in front.`,
  example: {
    file: 'env.sh',
    bad: 'export ROCM_PATH=/opt/rocm-6.4.1\nexport LD_LIBRARY_PATH=/opt/rocm-6.2.4/lib',
    good: 'export ROCM_PATH=/opt/rocm-6.4.1\nexport LD_LIBRARY_PATH=$ROCM_PATH/lib',
  },
  *checkFile(context) {
    const { facts } = context;
    for (const { env, scope } of distinctLaunches(facts)) {
      const parts = partsOf(env);
      if (parts.length > 1) yield* disagreements(context, scope, parts);
    }
    for (const { command, words, programIndex, flags } of compilesOf(facts)) {
      const program = words[programIndex]?.value;
      if (!program || !/[\\/]/.test(program.text)) continue;
      const root = flags.findLast(({ text }) => text.startsWith('--rocm-path='));
      const path = root
        ? words[root.index]?.value.slice('--rocm-path='.length)
        : command.env.bindings.get('ROCM_PATH')?.value;
      const roots = path
        ? [{ name: root ? '--rocm-path' : 'ROCM_PATH', path }]
        : partsOf(command.env).filter(({ name }) => name === 'HIP_DEVICE_LIB_PATH');
      const compiler = { name: 'The compiler', path: program };
      yield* disagreements(context, command.scope, [...roots, compiler]);
      for (const name of ['-I', '-L']) {
        const folder = words
          .find(({ value }) => value.text.startsWith(name) && /rocm/.test(value.text))
          ?.value.slice(2);
        if (folder && OWN_FOLDER.test(folder.text))
          yield* disagreements(context, command.scope, [compiler, { name, path: folder }]);
      }
    }
    for (const configuration of configurationsOf(context)) yield* foundElsewhere(context, configuration);
    for (const { variables, env, scope } of facts.cmakeRuns) {
      const parts: Part[] = [];
      for (const { name, value } of variables.values())
        if (IN_CMAKE.test(name)) parts.push(...firstRocmEntry(name, value, ';'));
      if (parts.length > 0)
        yield* disagreements(context, scope, [...partsOf(env).filter(({ name }) => name === 'ROCM_PATH'), ...parts]);
    }
  },
};

function firstRocmEntry(name: string, list: Value | undefined, separator: string): Part[] {
  const place = list?.text.search(/rocm/i) ?? -1;
  if (!list || place < 0) return [];
  const between = /[A-Za-z]:\\/.test(list.text) ? ';' : separator;
  const end = list.text.indexOf(between, place);
  return [{ name, path: list.slice(list.text.lastIndexOf(between, place) + 1, end < 0 ? undefined : end) }];
}

function partsOf(env: Env): Part[] {
  const parts: Part[] = [];
  const site = moduleBehindRoot(env);
  for (const name of SINGLE) {
    const path = env.bindings.get(name)?.value;
    if (path) parts.push({ name, path });
  }
  const compiler = site && moduleGiving(env, 'compiler');
  if (compiler?.release)
    parts.push({ name: `The module ${compiler.name}`, path: compiler.written, release: compiler.release });
  for (const name of LISTS) {
    const list = env.bindings.get(name)?.value;
    // The module's own folder is in the part that was there before.
    const inherited = site && list ? `:${list.text}:`.indexOf(`:${HOLE}:`) : -1;
    parts.push(...firstRocmEntry(name, inherited < 0 ? list : list?.slice(0, inherited), ':'));
  }
  const root = parts.findIndex(({ name }) => name === 'ROCM_PATH');
  return site ? [{ name: 'ROCM_PATH', path: site.written, release: site.release }, ...parts.toSpliced(root, 1)] : parts;
}

function* disagreements(context: RuleContext, scope: Scope, parts: readonly Part[]): Iterable<Report> {
  if (parts.length < 2) return;
  const [first, ...rest] = parts.flatMap((part) =>
    [part.release ?? versionOfPath(context, scope, part.path.text) ?? []]
      .flat()
      .map((version) => ({ ...part, version })),
  );
  for (const other of rest) {
    if (!first || compareVersions(first.version, other.version) === 0) continue;
    // The loader passes over a folder that is not there.
    if (LISTS.includes(other.name) && context.machineFor(scope)?.files.kind(other.path.text) === 'missing') continue;
    const rival = first.release ? `the module ${first.path.text}` : first.name;
    yield {
      at: other.path.at,
      message: `${other.name} takes ROCm ${other.version}, but ${rival} ${first.release ? 'gives' : 'takes'} ${first.version}. Mixing two releases in one build or process causes undefined symbols. Point both at one release.`,
      related: [
        { at: first.path.at, message: first.release ? 'The module is loaded here' : `${first.name} is set here` },
      ],
    };
  }
}
