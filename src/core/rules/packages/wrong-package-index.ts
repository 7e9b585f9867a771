import type { PackageSource } from '../../config/facts/python';
import type { Fix } from '../../findings/finding';
import { describeIndex, findIndex, type KnownIndex, torchIndexFor, urlOf } from '../../knowledge/indexes';
import type { StackFault } from '../../stack/stack';
import { replaceWith } from '../fixes';
import type { Rule } from '../rule';

/** As `==7.14.0a20260624`. */
const DATED_PIN = /==[\w.+]*20\d{6}/;

export const wrongPackageIndex: Rule = {
  id: 'wrong-package-index',
  severity: 'warning',
  evidence: 'text',
  summary: 'An address of ROCm wheels that does not exist, is retired, or is not a package index',
  why: `PyTorch has indexes for some ROCm releases only, so an address edited to match the installed release may lead nowhere. AMD has renamed some of its indexes, and its pages under repo.radeon.com are flat lists, which only \`--find-links\` reads. As an extra index, any of these is silently skipped, and PyPI's CUDA build is installed.

An index that is newer than ROCm Lens's tables is not checked.`,
  example: {
    file: 'install.sh',
    bad: 'pip install torch --index-url https://download.pytorch.org/whl/rocm6.4.1',
    good: 'pip install torch --index-url https://download.pytorch.org/whl/rocm6.4',
  },
  *checkStack({ sources, components, failures, mentions }) {
    for (const source of sources) {
      const isPinned =
        mentions(DATED_PIN) ||
        components.some(({ resolved }) => resolved?.source === source && resolved.requirement.pin?.includes('+'));
      const index = findIndex(source.url.text);
      const fault =
        index?.backend === 'rocm'
          ? faultOf(source, index, { isPinned, wanted: failures[0]?.requirement.name ?? 'package' })
          : undefined;
      if (index && fault) yield { component: describeIndex(index), at: source.url.at, ...fault };
    }
  },
};

function faultOf(
  source: PackageSource,
  index: KnownIndex,
  { isPinned, wanted }: { isPinned: boolean; wanted: string },
): Omit<StackFault, 'component' | 'at'> | undefined {
  const { role, option } = source;
  const result =
    role === 'index' ? `the installer finds no ${wanted} there` : 'packages come from PyPI, built for CUDA';
  if (index.meant) {
    const folder = index.address.slice(index.address.lastIndexOf('/') + 1);
    return {
      problem: `${index.title} has no folder ${folder}, so ${result}.`,
      step: `Use ${urlOf({ address: index.meant })}.`,
      fix: moveTo(source, index, index.meant),
    };
  }
  const nearest = index.isMissing && index.release ? torchIndexFor(index.release) : undefined;
  if (nearest) {
    return {
      problem: `${index.title} has no folder for ROCm ${index.release}, so ${result}.`,
      step: `Use --index-url ${urlOf(nearest)}, whose wheels bring their own ROCm libraries.`,
      fix: moveTo(source, index, nearest.address),
    };
  }
  if (index.layout === 'links' && role !== 'links' && option) {
    return {
      problem: `${describeIndex(index)} is a flat list of files, not a package index, so ${result}.`,
      step: 'Name it with --find-links.',
      fix: option.text.startsWith('--') ? replaceWith(option, '--find-links', 'guess') : undefined,
    };
  }
  // A build that is pinned is where it was put.
  if (!index.replacedBy || isPinned) return undefined;
  // An old nightly index of PyTorch's may still serve its last builds.
  const severity = index.serves ? 'info' : undefined;
  const fix =
    findIndex(index.replacedBy)?.deviceExtras && !index.deviceExtras
      ? undefined
      : moveTo(source, index, index.replacedBy);
  return {
    severity,
    problem: `${describeIndex(index)} is retired and gets no new builds.`,
    step: `Use ${urlOf({ address: index.replacedBy })}.`,
    fix,
  };
}

/** Only the address is replaced, so that a login before it stays. */
function moveTo({ url }: PackageSource, { address }: KnownIndex, other: string): Fix | undefined {
  const start = url.text.indexOf(address);
  return replaceWith(url.slice(start, start + address.length), other, 'guess');
}
