import { compareVersions } from '../../../base/versions';
import { spanKey } from '../../../base/span';
import { cmakeDefinitions, programRuns } from '../../analysis/compiles';
import type { RuleContext } from '../../analysis/context';
import { derived } from '../../analysis/derived';
import { type PathSetting, pathSettingsOf } from '../../analysis/path-settings';
import { type Naming, oldFoldersOf, oldFoldersUnderVariable, removedPartsOf } from '../../analysis/removed-parts';
import { rocmVersionFor, versionOfPath } from '../../analysis/rocm-version';
import { isOldLayout, OLD_LAYOUT } from '../../analysis/root-shape';
import { placeOf } from '../../analysis/values';
import type { Report } from '../../findings/finding';
import { HOLE } from '../../config/facts/value';
import { replaceWith } from '../fixes';
import type { Rule } from '../rule';

type WrittenPath = Pick<PathSetting, 'name' | 'value' | 'at' | 'scope' | 'subject'> & Pick<Naming, 'mayBeHarmless'>;

const linkOperands = derived(({ commands }) => {
  const words = commands.filter(({ name }) => name === 'ln').flatMap((command) => command.words);
  return [...new Set(words.map(({ value }) => value.text).filter((text) => OLD_LAYOUT.test(text)))];
});

export const oldRocmLayout: Rule = {
  id: 'old-rocm-layout',
  severity: 'error',
  evidence: 'text',
  summary: 'A folder, library or program that ROCm no longer has',
  why: `Up to ROCm 5.1 each component had its own folder, such as \`/opt/rocm/hip\`. They were merged into the root, and 6.0 removed the old ones. The version is known from an image's tag, the path's own name or the machine that you have named; without a version, the path gets only a note.

Any exported variable, option or flag counts. Missing folders in search paths do no harm and are not reported, nor is an old \`-I\` or \`-L\` beside the right one.

The same goes for \`-lhip_hcc\`, \`libhsakmt.so\`, \`hipcc.pl\` and \`clang-ocl\`.`,
  example: {
    file: 'Dockerfile',
    bad: 'FROM rocm/dev-ubuntu-24.04:6.4.1\nENV HIP_PATH=/opt/rocm/hip',
    good: 'FROM rocm/dev-ubuntu-24.04:6.4.1\nENV HIP_PATH=/opt/rocm',
  },
  *checkFile(context) {
    yield* removedParts(context);
    yield* underVariable(context);
    for (const { name, value, at, scope, subject, mayBeHarmless } of pathsOf(context)) {
      const [folder, root] =
        !value.text.includes(HOLE, 1) && isOldLayout(value.text) ? (OLD_LAYOUT.exec(value.text) ?? []) : [];
      if (!folder || !root) continue;
      const version = scope.uncertain ? undefined : versionOfPath(context, scope, root);
      const linked = linkOperands(context.facts).some((operand) => operand.startsWith(folder));
      if (
        linked ||
        (version && compareVersions(version, '6.0') < 0) ||
        context.machineFor(scope)?.files.kind(folder) === 'directory'
      )
        continue;
      const mended = value.text
        .replace(folder, root)
        .replace(/\/cmake$/, (end) =>
          folder.endsWith('/hip') && !value.text.includes('/lib/') ? '/lib/cmake/hip' : end,
        );
      yield {
        at,
        subject,
        severity: version && !mayBeHarmless ? 'error' : 'info',
        message: `${name} points into ${folder}, which ${version ? `ROCm ${version} does not have` : 'ROCm 6.0 removed'}: its contents are now directly under the root. Write ${mended}.`,
        fix: replaceWith(value, mended, version ? 'safe' : 'guess'),
      };
    }
  },
};

function pathsOf({ facts }: RuleContext): WrittenPath[] {
  const packages = [...cmakeDefinitions(facts).keys()].filter(({ name }) => /_DIR$|^HIP_ROOT/.test(name));
  const paths: WrittenPath[] = [
    ...pathSettingsOf(facts),
    ...packages.map((assignment) => ({
      ...assignment,
      at: placeOf(assignment),
      subject: { variable: assignment.name },
    })),
  ];
  for (const { words, scope } of programRuns(facts)) {
    const value = words[0]?.value;
    if (value?.text.includes('/')) paths.push({ name: 'This command', value, at: value.at, scope, subject: {} });
  }
  const keyOf = ({ value }: Pick<Naming, 'value'>): string =>
    spanKey(value.at) + (value.text.startsWith(HOLE) ? value.text : '');
  const seen = new Set(paths.map(keyOf));
  const others = oldFoldersOf(facts).filter((other) => !seen.has(keyOf(other)) && seen.add(keyOf(other)));
  return [...paths, ...others.map((other) => ({ ...other, at: other.at ?? other.value.at, subject: {} }))];
}

function* underVariable(context: RuleContext): Iterable<Report> {
  for (const { name, value, scope, env } of oldFoldersUnderVariable(context.facts)) {
    const rocm = scope.uncertain ? undefined : rocmVersionFor(context, scope, env);
    if (!rocm || compareVersions(rocm.version, '6.0') < 0) continue;
    const [, folder, ...rest] = value.text.split('/');
    yield {
      at: value.at,
      message: `ROCm ${rocm.version}, ${rocm.source}, has no ${folder} folder: its contents are now directly under the root. Write ${[`$${name}`, ...rest].join('/')}.`,
    };
  }
}

function* removedParts(context: RuleContext): Iterable<Report> {
  for (const { part, value, scope, env } of removedPartsOf(context.facts)) {
    const { kind, name, goneIn, longGone, instead } = part;
    const path = kind === 'file' && value.text.includes('/') ? value.text : '';
    const version = scope.uncertain ? undefined : rocmVersionFor(context, scope, env, path)?.version;
    const isMade = context.facts.commands.some(
      (command) => command.name === 'ln' && command.words.some((word) => word.value.text.includes(name)),
    );
    if (isMade || (version && compareVersions(version, goneIn) < 0)) continue;
    const release = version ? `ROCm ${version}` : `ROCm ${goneIn} or later`;
    const problem = `${release} has no ${kind === 'library' ? `lib${name}, so the link fails` : name}.`;
    yield {
      at: value.at,
      severity: version ? 'error' : longGone && !scope.uncertain ? 'warning' : 'info',
      message: `${problem} Use ${instead}.`,
    };
  }
}
