import type { Problem, Remedy, Resolution, ResolveRequest } from './resolution';

type Model = (request: ResolveRequest, inVain?: ReadonlySet<string>) => Resolution;

/** Machines have a few installs at most. */
const MAX_TRIES = 5;

/**
 * Follows each piece of advice on the model. A path that would not help is not advised while another would, and advice
 * that leads to the next fault says so.
 */
export function withTriedAdvice(request: ResolveRequest, model: Model): Resolution {
  const first = model(request);
  const obstacles = new Map<string, Problem>();
  let resolution = first;
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    const known = obstacles.size;
    for (const problem of resolution.problems) {
      const { remedy } = problem;
      const obstacle =
        remedy && !obstacles.has(remedy.text) && obstacleTo(problem, first, model(following(request, remedy)));
      if (obstacle) obstacles.set(remedy.text, obstacle);
    }
    if (obstacles.size === known) break;
    resolution = model(request, new Set(obstacles.keys()));
  }

  const problems = resolution.problems.map((problem, index) => {
    const tried = problem.remedy ?? first.problems[index]?.remedy;
    const obstacle = tried && obstacles.get(tried.text);
    if (!obstacle) return problem;
    const more = problem.remedy ? 'That alone is not enough' : 'What this machine has is not enough';
    return { ...problem, message: `${problem.message} ${more}: ${obstacle.message}`, remedy: undefined };
  });
  return { ...resolution, problems };
}

/** The same fault again, or one that was not there before. What a profile does not show counts as none. */
function obstacleTo(problem: Problem, before: Resolution, after: Resolution): Problem | undefined {
  const isOld = (other: Problem): boolean =>
    other.kind !== problem.kind && before.problems.some(({ kind }) => kind === other.kind);
  const stopsTheBuild = ({ fatal, kind }: Problem): boolean => fatal || /^(?:bitcode|headers)-/.test(kind);
  return after.problems.find((other) => stopsTheBuild(other) && !isOld(other) && !other.unseen);
}

/** The request of a user who has done as told. */
export function following(request: ResolveRequest, { variable, flag = '', text }: Remedy): ResolveRequest {
  const { env, flags = [] } = request;
  if (variable)
    return { ...request, env: { get: (name) => (name === variable ? { state: 'set', text } : env.get(name)) } };
  if (flag === '-isystem') return { ...request, flags: [...flags, flag, text] };
  // The last of a flag counts, but for the folders of device libraries clang would read both.
  const others = flags.filter((word) => !word?.startsWith(`${flag}=`));
  return { ...request, flags: [...others, `${/^[A-Z]/.test(flag) ? '-D' : ''}${flag}=${text}`] };
}
