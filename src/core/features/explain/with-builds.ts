import type { AuditOptions } from '../../audit/gather';
import { TOPICS } from '../../knowledge/tables/topics';
import { auditPath } from '../../project/audit-path';
import { explain, type Explanation, readLog } from './explain';
import type { ExplainContext } from './searches';

/** As `explain`. For an error whose cause may lie in generated commands or built objects, it audits the workspace too. */
export async function explainWithBuilds(
  log: string,
  context: ExplainContext,
  io: Pick<AuditOptions, 'files' | 'spool'>,
): Promise<Explanation[]> {
  const { project } = context;
  const read = readLog(log);
  const needsAudit = read.matches.some(({ error }) => error.topics.some((topic) => TOPICS[topic]?.inBuilds));
  const audited = project && needsAudit ? (await auditPath(project, project.root, io)).findings : [];
  return explain(log, { ...context, audited }, read);
}
