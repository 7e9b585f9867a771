import { hasTrait } from '../config/facts/facts';
import { isRocmOnly } from '../knowledge/variables';
import type { Rule } from './rule';

export const unreadFile: Rule = {
  id: 'unread-file',
  severity: 'info',
  evidence: 'text',
  summary: 'A file, or a part of one, could not be checked',
  why: `ROCm Lens cannot check what a syntax error hides. This note says so, since that part may have faults too. The rest of the file is checked as usual.

A file past one of the [limits](../limits.md) gets this one note and no other.`,
  example: { file: 'run.sh', bad: 'export ROCM_PATH="/opt/rocm', good: 'export ROCM_PATH="/opt/rocm"' },
  *checkFile({ facts }) {
    const notice = facts.notices.find(({ at }) => at.file === facts.file);
    if (notice?.kind === 'limit') yield { at: notice.at, message: `This file was not checked: ${notice.message}.` };
    else if (notice?.at.file.match(/\.(?:toml|lock)$/))
      yield { at: notice.at, message: `${notice.message}, so the packages that it lists are not checked.` };
    else if (notice && (facts.assignments.some(({ name }) => isRocmOnly(name)) || hasTrait(facts, 'mentions-rocm'))) {
      yield { at: notice.at, message: `${notice.message}, so ROCm settings that it hides are not checked.` };
    }
  },
};
