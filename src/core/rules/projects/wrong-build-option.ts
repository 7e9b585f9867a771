import type { RuleContext } from '../../analysis/context';
import { mentions } from '../../analysis/mentions';
import { type GivenOption, isOn } from '../../analysis/projects/build-runs';
import { placeWithoutGpu } from '../../analysis/projects/open-targets';
import {
  hipSwitchOf,
  mistakenIn,
  type ProjectBuild,
  projectBuildsOf,
  selected,
} from '../../analysis/projects/project-builds';
import type { Facts } from '../../config/facts/facts';
import type { Report } from '../../findings/finding';
import { imageIs } from '../../knowledge/images';
import { CURRENT, type ProjectOption } from '../../knowledge/schemas/project';
import { holdsFor } from '../../knowledge/projects';
import type { Rule } from '../rule';
import { guessedOptions } from './guessed-options';
import { missingRoots } from './missing-root';
import { fetchedAt, renameOption } from './wording';

type Name = ProjectOption['names'][number];

const OTHER_BACK_END = /VULKAN|SYCL|OPENCL|CLBLAST/;

export const wrongBuildOption: Rule = {
  id: 'wrong-build-option',
  severity: 'warning',
  evidence: 'text',
  summary: 'An option that this version of a known project does not take',
  why: `Projects rename the option that turns HIP on, and guides keep the old name. CMake and make ignore a name that they do not know, so the build succeeds and runs on the CPU.

The project and its version come from a clone, an archive, a folder's name or a pip requirement; see [Projects](../projects.md). With no version pinned, the current one is assumed. The rule is quiet for a fork, a commit, and a command that also gives the right name. A made-up name with a project's own prefix, such as \`AMReX_GPU_ARCH\`, is reported wherever that project is embedded.`,
  example: {
    file: 'install.sh',
    bad: 'CMAKE_ARGS="-DLLAMA_HIPBLAS=on" pip install llama-cpp-python',
    good: 'CMAKE_ARGS="-DGGML_HIP=on" pip install llama-cpp-python',
  },
  *checkFile(context) {
    yield* missingRoots(context);
    const reports = projectBuildsOf(context).flatMap((build) => [...faultsOf(context, build)]);
    yield* reports;
    for (const guess of guessedOptions(context))
      if (!reports.some(({ subject }) => subject?.variable === guess.subject?.variable)) yield guess;
  },
};

function* faultsOf(context: RuleContext, build: ProjectBuild): Iterable<Report> {
  // Files on disk outrank the table, and have a rule of their own.
  if (build.origin.isFork || build.listFile) return;
  const dropped = droppedMakefile(build);
  const faults = dropped ? [dropped] : [...ignoredOptions(build), ...notPassedOn(context.facts, build)];
  yield* faults.length > 0 ? faults : missingSwitch(build);
  yield* conflicts(build);
  yield* fallsBackToCpu(context, build);
}

/** A build that looks for a GPU while an image is built, and is not told that there will be one. */
function* fallsBackToCpu(context: RuleContext, build: ProjectBuild): Iterable<Report> {
  const { project, origin, tool, scope, env, requirement, label } = build;
  const row = project.withoutGpu;
  // A folder's name alone, such as `vision`, says too little.
  if (!row || tool !== 'python' || !(origin.command ?? requirement) || origin.isPatched) return;
  const { image } = scope.site;
  if (
    !holdsFor(origin.version, row) ||
    env.opaque ||
    !image?.isRocm ||
    !imageIs(image.name.text, 'sets-no-build-options')
  )
    return;
  if (placeWithoutGpu(context, scope) !== 'image' || mentions(context.facts, new RegExp(`\\b${row.variable}\\b`)))
    return;
  if (row.when && !mentions(context.facts, row.when)) return;
  yield {
    at: build.at,
    subject: { variable: row.variable },
    related: fetchedAt(build),
    message: `${label} finds no GPU while an image is built, so it is compiled for the CPU alone. Set ${row.variable}=${row.value}, which applies to ROCm too.`,
  };
}

const switchesOf = ({ project }: ProjectBuild): Name[] =>
  (project.options ?? []).flatMap(({ turnsOnHip, names }) => (turnsOnHip ? names : []));
const spelled = ({ name, value }: Name): string => (value ? `${name}=${value}` : name);

function droppedMakefile(build: ProjectBuild): Report | undefined {
  const { tool, project, origin, label } = build;
  if (tool !== 'make' || !origin.version || holdsFor(origin.version, { versions: project.makefile })) return undefined;
  const given = switchesOf(build)
    .map((each) => selected(build, each))
    .find(Boolean);
  const right = switchesOf(build).find((each) => holdsFor(origin.version, each));
  if (!given || !right) return undefined;
  return {
    at: given.nameAt,
    subject: { variable: given.name },
    related: fetchedAt(build),
    message: `${label} is built with CMake, and make ${given.name}=… gives no HIP build. Run cmake -B build -D${right.name}=ON, then cmake --build build.`,
  };
}

function* ignoredOptions(build: ProjectBuild): Iterable<Report> {
  const { project, origin, options, tool } = build;
  const isHip = hipSwitchOf(build) !== undefined;
  for (const option of project.options ?? []) {
    const { names, turnsOnHip } = option;
    if (turnsOnHip ? isHip && !names[0]?.name.startsWith('--') : !isHip || tool === 'make') continue;
    const read = names.filter((each) => origin.version === undefined || holdsFor(origin.version, each));
    // A name that is given with an unknown value may be the one that works.
    const isGiven = (each: Name): boolean =>
      options.has(each.name) && (!each.value || !options.get(each.name)?.value.known || !!selected(build, each));
    if (read.some(isGiven)) continue;
    const given = names.map((each) => selected(build, each)).find(Boolean) ?? mistakenIn(build, [option]);
    if (given) yield ignored(build, option, given, read[0]);
  }
}

function ignored(build: ProjectBuild, option: ProjectOption, given: GivenOption, right: Name | undefined): Report {
  const { label, origin, complete } = build;
  const hasValue = option.names.some(({ name, value }) => value && name === given.name);
  const since = option.names.find(({ name }) => name === given.name)?.versions?.from;
  const isTooOld = since !== undefined && !holdsFor(origin.version, { versions: { from: since } });
  const fault = hasValue ? `does not accept ${given.name}=${given.value.text}` : `does not read ${given.name}`;
  const effect = option.turnsOnHip && complete && !hasValue ? ', so this builds nothing for the GPU' : '';
  const advice = right
    ? `Write ${spelled(right)}.`
    : isTooOld && since !== CURRENT
      ? `It was added in ${since}; build that or a later version.`
      : (option.advice ?? 'Remove it.');
  return {
    at: given.nameAt,
    severity: option.harmless ? 'info' : 'warning',
    subject: { variable: given.name },
    related: fetchedAt(build),
    message: `${label} ${fault}${effect}. ${advice}`,
    fix: right && !right.value && !right.name.startsWith('--') ? renameOption(given, right.name) : undefined,
  };
}

/** Targets are named, and no back end is. */
function* missingSwitch(build: ProjectBuild): Iterable<Report> {
  const { tool, project, origin, options, complete } = build;
  const { names = [] } = project.options?.find(({ offByDefault }) => offByDefault) ?? {};
  const right = names.find((each) => holdsFor(origin.version, each));
  const target = [...options.values()].find(({ value }) => /^gfx\d/.test(value.text));
  if (tool !== 'cmake' || !complete || !right || !target) return;
  if ([...options.keys()].some((name) => OTHER_BACK_END.test(name)) || names.some(({ name }) => options.has(name)))
    return;
  yield {
    at: target.nameAt,
    subject: { variable: target.name },
    message: `${target.name} alone does not turn on HIP in ${project.name}, so this builds nothing for that GPU. Add -D${right.name}=${right.value ?? 'ON'}.`,
  };
}

function* conflicts(build: ProjectBuild): Iterable<Report> {
  if (build.tool === 'make' || !hipSwitchOf(build)) return;
  for (const name of build.project.conflicts ?? []) {
    const given = build.options.get(name);
    if (isOn(given))
      yield {
        at: given.nameAt,
        subject: { variable: name },
        message: `${build.project.name} refuses ${name} in a HIP build, and configuring stops. Turn it off.`,
      };
  }
}

/** The switch is written in the file, where CMake does not get it. */
function* notPassedOn({ assignments }: Facts, build: ProjectBuild): Iterable<Report> {
  const { tool, project, env, complete, options, origin, scope } = build;
  const right = switchesOf(build).find((each) => holdsFor(origin.version, each));
  if (!right || !complete || project.environment || switchesOf(build).some(({ name }) => options.has(name))) return;
  const { assignment, value } = env.bindings.get(right.name) ?? {};
  if (tool !== 'make' && assignment && value && isOn({ ...assignment, value }) && !assignment.uses.has('referenced'))
    yield {
      at: assignment.nameAt,
      subject: { variable: right.name },
      message: `${project.name} does not read ${right.name} from the environment, so this builds nothing for the GPU. Pass -D${right.name}=ON ${tool === 'cmake' ? 'to cmake' : 'in CMAKE_ARGS'}.`,
    };
  const kept = assignments.findLast(({ name }) => name === 'CMAKE_ARGS');
  const isLost = kept?.scope === scope && !kept.uses.has('exported') && !kept.uses.has('referenced');
  if (tool === 'python' && isLost && kept.value.text.includes(right.name) && !env.bindings.has(kept.name))
    yield {
      at: kept.nameAt,
      subject: { variable: kept.name },
      message: `CMAKE_ARGS is not exported, so pip builds ${project.name} for the CPU. Write export before it, or put it on the line of pip.`,
    };
}
