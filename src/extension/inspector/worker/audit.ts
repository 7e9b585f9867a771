import {
  type Audit,
  auditBinaries,
  auditFolder,
  type AuditOptions,
  dirname,
  type LibraryChain,
  requestsOfProject,
} from '../../../core';
import { nodeFileSystem } from '../../../node/file-system';
import { spoolToTemporaryFile } from '../../../node/spool';
import type { AuditReport } from '../../../protocol/inspector';
import type { Links } from './links';
import type { Surroundings } from './surroundings';

const SEVERITIES = ['error', 'warning', 'info', 'hint'];

/** Of one binary or folder, or of every folder of the workspace. */
export async function audit(around: Surroundings, paths: readonly string[]): Promise<AuditReport> {
  const audits: Audit[] = [];
  for (const path of paths) audits.push(await auditOf(around, path));
  return reportOf(audits, around.links);
}

async function auditOf(around: Surroundings, path: string): Promise<Audit> {
  const isFolder = nodeFileSystem.stat(path)?.kind === 'directory';
  const project = around.projectFor(path, isFolder ? path : dirname(path));
  const options: AuditOptions = {
    files: nodeFileSystem,
    machine: project.machineOf(path).machine ?? around.host,
    spool: spoolToTemporaryFile,
    requestsIn: requestsOfProject(project),
  };
  const found = await (isFolder ? auditFolder(path, options) : auditBinaries([path], options));
  return { ...found, findings: project.configured(found.findings) };
}

/** Every HIP program reaches one LLVM, which is not worth a drawing. */
function faultyChains({ chains, findings }: Audit): LibraryChain[] {
  return chains.filter(
    ({ binary, libraries }) =>
      libraries.filter(({ providesLlvm }) => providesLlvm).length > 1 || findings.some(({ at }) => at.file === binary),
  );
}

function reportOf(audits: readonly Audit[], links: Links): AuditReport {
  const all = <T>(part: (audit: Audit) => readonly T[]): T[] => audits.flatMap(part);
  return {
    binaries: all(({ binaries }) => binaries).length,
    findings: all(({ findings }) => findings)
      .sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity))
      .map(({ rule, severity, message, at, related = [] }) => ({
        rule,
        severity,
        message,
        link: links.toPlace(at),
        evidence: related.map((item) => ({ message: item.message, link: links.toPlace(item.at) })),
      })),
    builds: all(({ builds }) => builds).map(({ folder, targets }) => ({
      label: links.nameOf(folder),
      targets: targets.map(({ at, ...row }) => ({ ...row, link: links.toPlace(at) })),
    })),
    matrices: all(({ matrices }) => matrices).map((matrix) => ({
      ...matrix,
      image: links.nameOf(matrix.image),
      groups: matrix.groups.map((group) => ({
        ...group,
        examples: group.examples.map(({ source, at }) => ({ ...links.toPlace(at), label: links.nameOf(source) })),
      })),
    })),
    chains: all(faultyChains),
  };
}
