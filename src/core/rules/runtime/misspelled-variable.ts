import { isInAmdCompany } from '../../analysis/amd-company';
import { intendedVariable } from '../../knowledge/misspellings';
import { HIP_MASK } from '../../knowledge/tables/variables';
import { findVariable, readersOf } from '../../knowledge/variables';
import { rename } from '../fixes';
import type { Rule } from '../rule';

export const misspelledVariable: Rule = {
  id: 'misspelled-variable',
  severity: 'warning',
  evidence: 'project',
  summary: 'A misspelled ROCm variable, which nothing reads',
  why: 'A misspelled name has no effect, and no tool warns of it. `ROCM_VISIBLE_DEVICES` is the commonest: the runtime reads `ROCR_VISIBLE_DEVICES`. The rule is quiet when any file of the workspace reads the name, and gives only a note when the right name is set as well.',
  example: { file: '.env', bad: 'ROCM_VISIBLE_DEVICES=2,3', good: 'ROCR_VISIBLE_DEVICES=2,3' },
  *checkFile(context) {
    const { facts, isReadInProject } = context;
    const names = new Set(facts.assignments.map(({ name }) => name));
    const intended = new Map([...names].map((name) => [name, intendedVariable(name)]));
    for (const assignment of facts.assignments) {
      const { name, namespace, uses } = assignment;
      const meant = uses.has('referenced') ? undefined : intended.get(name);
      const variable = meant === undefined ? undefined : findVariable(meant);
      if (!variable || !(variable.cmake ? namespace === 'cmake' : uses.has('exported'))) continue;
      if (!isInAmdCompany(context, variable, assignment) || isReadInProject(name)) continue;

      const covered = names.has(variable.name) || (variable.value.type === 'mask' && names.has(HIP_MASK));
      const reader = readersOf(variable).at(-1);
      const unread = reader?.outsideRocm ? `${reader.title} does not read` : 'No part of ROCm reads';
      yield {
        at: assignment.nameAt,
        subject: { variable: variable.name },
        severity: covered ? 'info' : 'warning',
        message: `${unread} ${name}, so it has no effect. Did you mean ${variable.name}?`,
        fix: covered ? undefined : rename(assignment, variable.name),
      };
    }
  },
};
