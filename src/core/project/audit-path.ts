import { type Audit, auditBinaries, auditFolder, type AuditOptions } from '../audit';
import type { Project } from './project';
import { requestsOfProject } from './requests';

/** Audits a folder or a binary with the project's requests, machine and settings. Dependencies are on the host by default. */
export async function auditPath(
  project: Project,
  path: string,
  io: Pick<AuditOptions, 'files' | 'spool'>,
): Promise<Audit> {
  const options = {
    ...io,
    machine: project.machineOf(path).machine ?? project.host,
    requestsIn: requestsOfProject(project),
  };
  const audit = await (io.files.stat(path)?.kind === 'directory'
    ? auditFolder(path, options)
    : auditBinaries([path], options));
  return { ...audit, findings: project.configured(audit.findings) };
}
