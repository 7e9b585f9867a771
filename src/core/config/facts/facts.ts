import type { Span } from '../../../base/span';
import type { JobDirective, JobOption, SpackSpec } from './clusters';
import type { InstructionNote, RunOptions } from './containers';
import type { FileView } from './file-view';
import type { LibraryFunction } from './library-functions';
import type { PythonAction, PythonPlace } from './python';
import type { Uses } from './uses';
import type { TorchExtension } from './torch-extension';
import type { Value } from './value';
import type { WrittenFile } from './written-file';

export interface Image {
  readonly name: Value;
  readonly isRocm: boolean;
  /** The ROCm release that the tag names. */
  readonly rocmVersion?: string;
}

/** Where a scope's programs run. */
export interface Site {
  /** `build` is a Dockerfile stage; `container` is one that some other file starts. */
  readonly kind: 'host' | 'ci' | 'build' | 'container';
  readonly windows?: boolean;
  readonly image?: Image;
  /** The label of a hosted CI machine, such as `ubuntu-24.04`. */
  readonly runner?: Value;
  /** How many GPUs the job or container was given. */
  readonly gpus?: { readonly count: number; readonly at: Span };
}

/** `script`: one that another starts. `cell`: the shell of a notebook's line or cell. `written`: a file that a script writes. */
export type ScopeKind =
  | 'file'
  | 'stage'
  | 'run'
  | 'post'
  | 'job'
  | 'step'
  | 'service'
  | 'recipe'
  | 'subshell'
  | 'branch'
  | 'prefix'
  | 'script'
  | 'cell'
  | 'written';

export interface Scope {
  readonly kind: ScopeKind;
  readonly parent?: Scope;
  readonly site: Site;
  /** Why it may not run as it is written. A condition can guard against the very fault that a rule sees. */
  readonly uncertain: Uncertainty | undefined;
  /** Of a stage, a service or a project's extra; the path of a written file. */
  readonly name?: string;
  /** The stage that this one is built from. */
  readonly base?: Scope;
}

/**
 * `branch`: it depends on a condition. `partial`: it is one half of a preset or job. `remote`: it runs on a machine
 * that we do not see. `sampled`: it is a row of a matrix that may never be run.
 */
export type Uncertainty = 'branch' | 'partial' | 'remote' | 'sampled';

/** What a scope does not take from its parent. */
export type ScopeOptions = Partial<Pick<Scope, 'site' | 'uncertain' | 'name' | 'base'>>;

/** `env` is a process's variables, exported or not; `cmake` those of a CMake run; `local` a file's own. */
export type Namespace = 'env' | 'cmake' | 'local';

export interface Assignment {
  readonly name: string;
  readonly nameAt: Span;
  readonly value: Value;
  /** The value as written, quotes and references included. */
  readonly valueAt: Span;
  readonly namespace: Namespace;
  readonly scope: Scope;
  /** Whether it gives way to a value from outside, as a CMake cache entry does. */
  readonly isDefault: boolean;
  /** How many launches came before it. */
  readonly launchesBefore: number;
  /** For one of ROCm's variables: those that its value names. */
  readonly refersTo: readonly NamedVariable[];
  /** What its language writes before a name to export it, where that is not `export`. */
  readonly exportAs: string | undefined;
  readonly uses: Uses;
  /** The assignment that takes its place in the same scope. */
  readonly replacedBy: Assignment | undefined;
}

export interface NamedVariable {
  readonly name: string;
  /** Whether the reference is the whole value. */
  readonly isWhole: boolean;
  /** As in `${NAME:-}`. */
  readonly hasEmptyDefault: boolean;
}

export interface Binding {
  /** Undefined when the variable is provably unset. */
  readonly value: Value | undefined;
  readonly exported: boolean;
  readonly assignment?: Assignment;
  /** The elements of a shell array. */
  readonly items?: readonly Value[];
  /** The bindings that it may be, when that depends on a branch. */
  readonly candidates?: readonly Binding[];

  /** Whether a condition has looked at it. */
  readonly tested?: boolean;
}

/** The exported variables that bear on ROCm. A name that is absent is inherited from outside the file. */
export interface Env {
  readonly bindings: ReadonlyMap<string, Binding>;
  /** Whether something that cannot be read, such as `module load`, may have set more. */
  readonly opaque: boolean;
}

export interface Word {
  readonly value: Value;
  /** Where the command spells it, which may be a reference to a value written elsewhere. */
  readonly at: Span;
}

/** An environment that reaches a program, or is left when a file, stage or service ends. */
export interface Launch {
  readonly env: Env;
  readonly scope: Scope;
  readonly at: Span;
  readonly command?: Command;
  /** Names an environment that is left at an end, such as `stage builder`. */
  readonly label?: string;
}

/** What a Make rule or a CMake custom command declares that it reads and writes. */
export interface DeclaredFiles {
  readonly inputs: readonly string[];
  readonly outputs: readonly string[];
}

export interface Command extends FileView {
  /** After wrappers such as `env`, `sudo` and `srun`. */
  readonly words: readonly Word[];
  /** The program's file name, which may be known when its folder is not. */
  readonly name: string | undefined;
  readonly at: Span;
  readonly env: Env;
  readonly scope: Scope;

  readonly step: DeclaredFiles | undefined;
  /** The working folder with holes for its unknown parts, where `cwd` does not have it. */
  readonly folder?: string;
}

export interface Container {
  readonly syntax: 'docker' | 'compose' | 'kubernetes' | 'systemd' | 'quadlet';
  readonly options?: RunOptions;
  readonly at: Span;
  readonly image: Image | undefined;
  /** Device nodes, CDI names and Kubernetes resources. */
  readonly devices: readonly Value[];
  /** Paths under /dev that are only mounted: the container sees them, and may not open them. */
  readonly mountedDevices?: readonly Value[];
  /** What asks a vendor's runtime for GPUs: `--gpus`, a runtime or a driver name. */
  readonly gpuRequests: readonly Value[];
  readonly privileged: boolean;
  /** False when options that cannot be read may add devices. */
  readonly complete: boolean;
  readonly scope: Scope;
  /** The Dockerfile that its image is built from, read with its build arguments, and the stage. */
  readonly built?: { readonly file: string; readonly script: Facts; readonly stage: Scope };
}

/** One srun. */
export interface JobStep {
  readonly options: readonly JobOption[];
  /** Whether the job's own `--export` still holds for it. */
  readonly followsJobExport: boolean;
  readonly env: Env;
  readonly scope: Scope;
  readonly at: Span;
}

/** A Dockerfile as one build takes it. */
export type ImageBuildRun = NonNullable<Container['built']> & {
  readonly args: ReadonlyMap<string, Value>;
  readonly tags: readonly string[];
};

/** What a file does, in order. */
export type Script = Pick<
  Facts,
  'assignments' | 'commands' | 'launches' | 'cmakeRuns' | 'pythonSteps' | 'otherWords' | 'writtenFiles' | 'views'
>;

export interface PythonStep {
  readonly action: PythonAction;
  readonly place: PythonPlace;
  /** The versions of Python that it is known to be among, as a specifier. */
  readonly python?: Value;
  readonly scope: Scope;
  readonly env: Env;
  readonly at: Span;
  /** Undefined for a file that only declares what it needs. */
  readonly command?: Command;
}

/** One configure run: a cmake command line, a preset, a cache, or what a CMakeLists.txt sets itself. */
export interface CMakeRun {
  readonly variables: ReadonlyMap<string, Assignment>;
  /** Flags from add_compile_options and its kin. */
  readonly options: readonly Word[];
  readonly env: Env;
  readonly scope: Scope;
  readonly at: Span;
  readonly command?: Command;
  /** The CMakeLists.txt that it configures, when that is in the workspace. */
  readonly listFile?: string;
  readonly buildFolder?: string;
  /** What its command line says, when that is `cmake` configuring a build. */
  readonly configures?: ConfigureArguments;
  /** A preset's `toolchainFile`. */
  readonly toolchainFile?: Value;
}

export interface ConfigureArguments {
  readonly source: string;
  readonly build: string;
  readonly preset: string | undefined;
  readonly toolchain: Value | undefined;
  /** Those of `-C`. */
  readonly cacheFiles: readonly string[];
}

/** A call in a CMake file, with its arguments expanded. */
export interface CMakeCall {
  readonly name: string;
  readonly words: readonly Word[];
  readonly at: Span;
  readonly scope: Scope;
  /** How many assignments came before it. */
  readonly order: number;
}

/** A call in a CMake file as it is written, whether or not it runs. */
export interface WrittenCall {
  /** In lower case. */
  readonly name: string;
  readonly args: readonly { readonly text: Value }[];
  readonly at: Span;
}

export type LossReason =
  'scope-ends' | 'not-passed-on' | 'build-argument' | 'argument-out-of-scope' | 'other-stage' | 'interpolation-only';

export type NonAssignmentReason =
  | 'spaces-around-equals'
  | 'stray-words'
  | 'invalid-name'
  | 'wrong-shell'
  | 'no-shell'
  | 'after-image'
  | 'after-program'
  | 'dollar-before-name'
  | 'not-expanded'
  | 'map-in-list'
  | 'export-in-env-file'
  | 'outside-environment'
  | 'python-variable';

/** A reader's observation that a setting stops short of its reader. Rules decide whether that matters. */
export interface Loss {
  readonly reason: LossReason;
  readonly assignment: Assignment;
  /** What stops it. */
  readonly cause: Value;
}

/** A line that names a variable as if to set it, and does not. */
interface NonAssignment {
  readonly reason: NonAssignmentReason;
  readonly name: Value;
  readonly cause: Value;
}

/**
 * `template`: its values are there to be filled in. `program`: it is run, never sourced. `start-up`: a shell reads it as
 * it starts. `fragment`: another file includes it. `env-file`: readers other than a shell may take it. `layered`: its
 * blocks override each other by design. `generated`: a build wrote it. `feeds-compose`: it fills in a Compose file.
 * `unit`: systemd starts its programs.
 */
export type FileTrait =
  | 'template'
  | 'program'
  | 'start-up'
  | 'fragment'
  | 'env-file'
  | 'layered'
  | 'generated'
  | 'feeds-compose'
  | 'unit'
  | 'mentions-rocm';

interface Reference {
  readonly name: string;
  readonly at: Span;
  readonly binding: Binding | undefined;
  /** Whether the value is only shown. */
  readonly printed: boolean;
}

/** Something that kept a part of a file from being read. */
interface Notice {
  readonly kind: 'syntax' | 'limit';
  readonly at: Span;
  readonly message: string;
}

/** All that was learnt from one file and the files that it pulls in, in the order of execution. It never changes. */
export interface Facts {
  readonly file: string;
  readonly assignments: readonly Assignment[];
  readonly references: readonly Reference[];
  readonly commands: readonly Command[];
  readonly launches: readonly Launch[];
  readonly containers: readonly Container[];
  readonly imageBuilds: readonly ImageBuildRun[];
  readonly instructionNotes: readonly (InstructionNote & { readonly scope: Scope })[];
  readonly cmakeRuns: readonly CMakeRun[];
  readonly cmakeCalls: readonly CMakeCall[];
  readonly writtenCalls: readonly WrittenCall[];
  /** Words that belong to no command: the files of redirections and of COPY, and the options of RUN. */
  readonly otherWords: readonly Value[];
  readonly writtenFiles: readonly WrittenFile<Scope>[];
  /** Lists of targets that a semicolon cuts into commands, each with the target that is run as a program. */
  readonly cutLists: readonly { readonly at: Span; readonly text: string | undefined; readonly program: string }[];
  /** The features that are written after a processor's name, whether or not they stay with it. */
  readonly featureSuffixes: readonly Value[];
  /** Compiler flags gathered for a compile that is not spelled out, as in setup.py. */
  readonly flagLists: readonly { readonly words: readonly Word[]; readonly scope: Scope }[];
  readonly torchExtensions: readonly TorchExtension<Scope>[];
  /** All that makes, fills and runs Python environments. */
  readonly pythonSteps: readonly PythonStep[];
  /** The back ends that Python code asks a library for by name, such as ONNX Runtime's providers. */
  readonly providers: readonly Value[];
  /** Places where a target's features are cut off a value that is itself unknown. */
  readonly featureCuts: readonly Span[];
  readonly jobDirectives: readonly JobDirective[];
  readonly jobSteps: readonly JobStep[];
  readonly spackSpecs: readonly SpackSpec[];
  readonly libraryFunctions: readonly LibraryFunction[];
  readonly losses: readonly Loss[];
  readonly nonAssignments: readonly NonAssignment[];
  /** Settings that come after the call which started the GPU runtime. */
  readonly lateSettings: readonly Omit<Loss, 'reason'>[];
  readonly notices: readonly Notice[];
  /** Of the file, and of each that it pulls in. */
  readonly traits: ReadonlyMap<string, readonly FileTrait[]>;
  /** The cache of `derived`. */
  readonly views: Map<object, unknown>;
}

export function hasTrait({ traits, file: own }: Facts, trait: FileTrait, file = own): boolean {
  return traits.get(file)?.includes(trait) === true;
}

export function wordOf(value: Value): Word {
  return { value, at: value.at };
}

export function childScope(parent: Scope, kind: ScopeKind, more?: ScopeOptions): Scope {
  const uncertain = parent.uncertain ?? (kind === 'branch' ? 'branch' : more?.uncertain);
  return { kind, parent, site: more?.site ?? parent.site, uncertain, name: more?.name, base: more?.base };
}

/** The binding of a variable whose value is fully known. */
export function knownSetting(env: Env, name: string): KnownSetting | undefined {
  const binding = env.bindings.get(name);
  if (!binding) return undefined;
  const { value, assignment } = binding;
  return value?.known === undefined || !assignment
    ? undefined
    : { name, text: value.text, value, assignment, at: assignment.valueAt };
}

export interface KnownSetting {
  readonly name: string;
  readonly text: string;
  readonly value: Value;
  readonly assignment: Assignment;
  readonly at: Span;
}

/** Whether the file sets the variable, to any value, or may do so. */
export function maySet(env: Env, name: string): boolean {
  return env.opaque || env.bindings.get(name)?.value !== undefined;
}
