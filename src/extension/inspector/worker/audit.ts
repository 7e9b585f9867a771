import { groupBy } from '../../../base/lists';
import {
  type Audit,
  auditFiles,
  auditPath,
  bySeverity,
  type LibraryChain,
  mergeFindings,
  type Place,
  type ShownFinding,
} from '../../../core';
import { nodeFileSystem } from '../../../node/file-system';
import { spoolToTemporaryFile } from '../../../node/spool';
import type { AuditFinding, AuditReport, Link } from '../../../protocol/inspector';
import { linkedTrace } from './libraries';
import type { Links } from './links';
import type { Surroundings } from './surroundings';

interface WholeAudit extends Audit {
  readonly findings: readonly ShownFinding[];
}

/** Of one binary or folder, or of every folder of the workspace. */
export async function audit(around: Surroundings, paths: readonly string[]): Promise<AuditReport> {
  const audits: WholeAudit[] = [];
  const io = { files: nodeFileSystem, spool: spoolToTemporaryFile };
  for (const path of paths) {
    const project = around.savedProjectFor(path);
    const built = await auditPath(project, path, io);
    const written = nodeFileSystem.stat(path)?.kind === 'directory' ? auditFiles(project, path) : undefined;
    audits.push({
      ...built,
      findings: mergeFindings([...(written?.findings ?? []), ...built.findings]),
      matrices: [...built.matrices, ...(written?.matrices ?? [])],
    });
  }
  return reportOf(audits, around.links);
}

/** Every HIP program reaches one LLVM, which is not worth a drawing. Nor is a library that stands alone. */
function faultyChains({ chains, findings }: Audit): LibraryChain[] {
  return chains.filter(
    ({ binary, libraries }) =>
      libraries.length > 1 &&
      (libraries.filter(({ providesLlvm }) => providesLlvm).length > 1 ||
        findings.some(({ at }) => at.file === binary)),
  );
}

/** Old headers fail every compile of every script, and one showing of the toolchain is enough. */
function faultOf(finding: ShownFinding): unknown {
  const { resolution, message } = finding;
  return resolution ? [message, resolution.program, resolution.linkDigest].join('\n') : finding;
}

function reportOf(audits: readonly WholeAudit[], links: Links): AuditReport {
  const all = <T>(part: (audit: WholeAudit) => readonly T[]): T[] => audits.flatMap(part);
  const withDeviceCode = new Set(all((each) => each.withDeviceCode));
  const linkTo = (place: Place): Link => {
    const link = links.toPlace(place);
    return link.line === undefined && !withDeviceCode.has(link.file) ? { ...link, isPlain: true } : link;
  };
  const findingOf = ({
    rule,
    severity,
    message,
    at,
    related = [],
    types,
    resolution,
  }: ShownFinding): Omit<AuditFinding, 'repeats'> => ({
    rule,
    severity,
    message,
    link: linkTo(at),
    evidence: related.map((item) => ({ message: item.message, link: linkTo(item.at) })),
    types,
    toolchain: resolution && { ...resolution, trace: linkedTrace(resolution.trace, links) },
  });
  return {
    binaries: all(({ binaries }) => binaries).length,
    findings: [...groupBy(all(({ findings }) => findings).sort(bySeverity), faultOf).values()].flatMap(
      ([first, ...others]) => (first ? { ...findingOf(first), repeats: others.map(({ at }) => linkTo(at)) } : []),
    ),
    builds: all(({ builds }) => builds).map(({ folder, targets }) => ({
      label: links.nameOf(folder),
      targets: targets.map(({ at, ...row }) => ({ ...row, link: linkTo(at) })),
    })),
    matrices: all(({ matrices }) => matrices).map((matrix) => ({
      ...matrix,
      image: links.nameOf(matrix.image),
      source: links.nameOf(matrix.groups[0]?.examples[0]?.at.file ?? matrix.image),
      groups: matrix.groups.map((group) => ({
        ...group,
        examples: group.examples.map(({ source, at }) => ({ ...linkTo(at), label: links.nameOf(source) })),
      })),
    })),
    chains: all(faultyChains),
  };
}
