import { compareVersions } from '../../../base/versions';
import { releaseInPath } from '../../analysis/rocm-version';
import { isOldLayout, OLD_LAYOUT } from '../../analysis/root-shape';
import { pinnedVersion } from '../../config/languages/spack';
import { describeModule, findSpackPackage } from '../../knowledge/clusters';
import { minorOf } from '../../knowledge/releases';
import { replaceWith } from '../fixes';
import type { Rule } from '../rule';

const BELOW_PREFIX = /^(.*\/rocm[^/]*(?:\/llvm)?)\/(?:bin|lib|lib64|include)\/?$/;

export const wrongSpackExternal: Rule = {
  id: 'wrong-spack-external',
  severity: 'warning',
  evidence: 'text',
  summary: 'A Spack external names another package, another ROCm release than its version, or a folder that is gone',
  why: 'Spack does not check what an external declares. With the prefix or module of another release, it picks patches and flags for a ROCm that is not there. A prefix such as `/opt/rocm-6.2.4/hip` is left from before ROCm 6.0, which removed those folders.',
  example: {
    file: 'packages.yaml',
    bad: 'packages:\n  hip:\n    externals:\n      - spec: hip@6.2.4\n        prefix: /opt/rocm-5.7.1',
    good: 'packages:\n  hip:\n    externals:\n      - spec: hip@6.2.4\n        prefix: /opt/rocm-6.2.4',
  },
  *checkFile({ facts }) {
    for (const { nodes, owner, prefix, modules = [] } of facts.spackSpecs) {
      const [node] = nodes;
      const name = node?.name?.text;
      if (owner && node?.name && name !== owner.text && findSpackPackage(owner.text)?.partOfRocm) {
        yield {
          at: node.name.at,
          message: `This external is listed under ${owner.text}, but its spec names ${name}, so Spack has no external ${owner.text}. Write ${owner.text} in the spec.`,
          fix: replaceWith(node.name, owner.text, 'guess'),
        };
        continue;
      }
      const version = node && findSpackPackage(name)?.partOfRocm && pinnedVersion(node);
      if (!version) continue;
      const places = [
        ...(prefix ? [{ written: prefix, release: releaseInPath(prefix.text) }] : []),
        ...modules.map((written) => ({ written, release: describeModule(written.text).release })),
      ];
      const other = places.find(({ release }) => release && compareVersions(minorOf(release), version) !== 0);
      const [folder, root] = prefix && isOldLayout(prefix.text) ? (OLD_LAYOUT.exec(prefix.text) ?? []) : [];
      const above = prefix && BELOW_PREFIX.exec(prefix.text)?.[1];
      if (other)
        yield {
          at: other.written.at,
          message: `This external is declared as ${name}@${version}, but ${other.written.text} is ROCm ${other.release}, so Spack builds against another release than it assumes. Make the two agree.`,
        };
      else if (prefix && root && compareVersions(version, '6.0') >= 0)
        yield {
          at: prefix.at,
          message: `ROCm ${version} has no ${folder}, so packages that Spack builds do not find ${name} there. Write ${root}.`,
          fix: replaceWith(prefix, root, 'safe'),
        };
      else if (prefix && above)
        yield {
          at: prefix.at,
          message: `Spack adds bin, lib and include to a prefix itself, so it does not find ${name} under ${prefix.text}. Write ${above}.`,
          fix: replaceWith(prefix, above, 'safe'),
        };
    }
  },
};
