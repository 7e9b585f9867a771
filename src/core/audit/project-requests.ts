import { basename } from '../io/paths';
import { targetRequestsOf } from '../project/overview';
import type { Project } from '../project/project';
import { BUILD_FILES } from './build/read-build';
import { unlessDamaged } from './loader/shelves';
import type { TargetRequest } from './requests';

/** For `AuditOptions.requestsIn`. A source folder is read once, and may lie outside the project's root. */
export function requestsOfProject(project: Project): (sourceFolder: string) => readonly TargetRequest[] {
  const known = new Map<string, TargetRequest[]>();
  const requestsOfFile = (path: string): TargetRequest[] => {
    const facts = BUILD_FILES.includes(basename(path)) ? undefined : unlessDamaged(() => project.factsOf(path));
    return facts ? targetRequestsOf(project, facts) : [];
  };
  return (sourceFolder) => {
    const requests = known.get(sourceFolder) ?? [...project.discover(sourceFolder)].flatMap(requestsOfFile);
    known.set(sourceFolder, requests);
    return requests;
  };
}
