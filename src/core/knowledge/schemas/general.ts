/** The shape of every table's rows. The product takes only the types from here; a test checks the rows against it. */
import * as v from 'valibot';
import {
  flag,
  list,
  pattern,
  processorName,
  provenance,
  type Row,
  text,
  variableName,
  version,
  versions,
} from './columns';
import type { variableSchema } from './variable';

export const toolSchema = v.strictObject({
  title: text,
  /** When it reads its variables: as the GPU runtime starts, each time it is used in a running program, or in a build. */
  reads: v.picklist(['at-start', 'on-use', 'in-build']),
  linuxOnly: flag,
  /** Whether it takes quotes and spaces off a value before it reads it. */
  trimsQuotes: flag,
  /** Whether it is a program that uses ROCm, and no part of it. */
  outsideRocm: flag,
});

export const generalVariableSchema = v.strictObject({
  name: v.union([variableName, pattern]),
  /** `search`: a list of folders or libraries. `folder`: one. Unreadable code such as `module load` may change both. */
  path: v.optional(v.picklist(['search', 'folder'])),
  /** Whether its first ROCm entry chooses a release. */
  choosesRelease: flag,
  /** Whether an application hands its value to pip. */
  holdsInstall: flag,
  /** Whether its value in a file bears on a rule. */
  inFiles: v.boolean(),
  inReports: v.boolean(),
  ...provenance,
});

export const processorSchema = v.strictObject({
  name: processorName,
  architecture: text,
  /** The low byte of e_flags; left out where no source gives it. */
  mach: v.optional(v.number()),
  /** The features that a target ID may name, in canonical order. */
  features: list(v.picklist(['sramecc', 'xnack'])),
  /** The first LLVM whose IDs take those features, where that came later than the processor. */
  featuresFromLlvm: v.optional(v.number()),
  /** The generic target whose code also runs on it. */
  generic: v.optional(processorName),
  aliases: list(text),
  /** Filled in from the table of cards. */
  cards: list(text),
  chips: list(text),
  /** A key of the table of hardware; left out where no source gives the figures. */
  hardware: v.optional(text),
  integrated: flag,
  preloadsKernelArguments: flag,
  /** Whether the address sanitizer works with no `xnack+`. */
  sanitizesWithoutXnack: flag,
  /** Whether e_flags marks both features as "any", even one that its IDs do not take. */
  marksFeatures: flag,
  /** Whether its siblings can pose as it, since ROCm's libraries have code for it today or had it once. */
  standIn: v.optional(v.picklist(['current', 'past'])),
  /** The last ROCm whose maths libraries, as AMD packages them, hold no code for it. */
  noLibraryCodeUpTo: v.optional(version),
  /** For a retired one: what its cards are now, and what they are called. */
  successor: v.optional(v.strictObject({ name: processorName, cards: text })),
  ...provenance,
  /** The compilers that accept it. ROCm's is a snapshot with patches, so `rocm.from` is given where it came first. */
  llvm: v.strictObject({ from: version, before: v.optional(version) }),
});

export const cardSchema = v.strictObject({
  name: text,
  /** A `product` is sold under this name: a card, a CPU or its graphics. A `chip` is known by it. */
  kind: v.picklist(['product', 'chip']),
  processor: processorName,
  /** For a series of CPUs: their model numbers, in lower case. */
  models: v.optional(pattern),
  ...provenance,
});

export const releaseSchema = v.strictObject({
  /** It stands for every release up to the next row. */
  version,
  /** Left out where no source gives it. */
  llvmMajor: v.optional(v.number()),
  /** What its runtime is the first to load: a code object version, a kind of target, or a compressed bundle. */
  firstLoads: v.optional(list(v.union([v.number(), v.picklist(['generic', 'spirv', 'compressed'])]))),
  source: text,
});

const optionsSchema = v.strictObject({
  /** Options whose value is the next word. */
  valued: v.optional(pattern),
  /** Or the options that take none, where all others do. */
  switches: v.optional(pattern),
  /** Short options whose value may be joined on. */
  joined: v.optional(pattern),
});

export const programSchema = v.strictObject({
  /** Alternatives of a pattern, separated by white space. A version suffix and `.exe` may follow each. */
  names: text,
  roles: list(
    v.picklist([
      'inert', // Neither reads ROCm's variables nor starts anything that does.
      'writes-paths',
      'system-installer',
      'python-installer',
      'python-project', // Installs what a project's file declares.
      'uv',
      'conda',
      'compiler',
      'clang',
      'hipcc',
      'host-compiler',
      'maybe-hip-compiler', // A name that sites point at any compiler.
      'compiler-cache',
      'linker',
      'archiver',
      'assembler',
      'bitcode-tool',
      'takes-mcpu',
      'build-tool',
      'make',
      'cmake',
      'python',
      'julia',
      'test-runner',
      'runs-python',
      'needs-gpu',
      'lists-gpus',
      'prebuilt', // Compiles nothing as it runs.
      'nvidia',
      'shell',
      'container-engine',
      'compose',
      'kubectl',
      'ssh',
      'wsl',
      'modules',
      'spack',
      'easybuild',
      'apptainer',
      'job-step',
      'cray-wrapper',
      'service-manager',
      'wrapper', // Starts the rest of its command line.
      'submits', // Starts a program out of our sight: in a job, a unit or an image.
    ]),
  ),
  options: v.optional(optionsSchema),
  /** Of a wrapper: the subcommands that make it one, each with the number of operands before the program. */
  subcommands: v.optional(v.record(text, v.number())),
  operands: v.optional(v.number()),
  /** The options by which it changes the environment of the program that it starts. */
  environment: v.optional(
    v.strictObject({
      set: v.optional(pattern),
      setList: v.optional(pattern),
      /** Whether that list is cut at every comma, even inside a value. */
      cutsAtCommas: v.optional(v.boolean()),
      unset: v.optional(pattern),
      clear: v.optional(pattern),
      /** It clears the environment unless it is given one of these. */
      keep: v.optional(pattern),
    }),
  ),
  /** Options with which a wrapper starts nothing. */
  queries: v.optional(pattern),
  /** How to get a variable through to the program that it starts; `{name}` is the variable's. */
  passWith: v.optional(text),
  ...provenance,
});

export const imageSchema = v.strictObject({
  pattern,
  /**
   * `tagged-by-rocm`: a bare number in its tag is ROCm's version. `not-rocm`: whatever else its name says, it has no
   * ROCm inside or no use for a GPU. `server`: it starts a model server by itself. `rocm-from-wheels`: its ROCm
   * is a Python package, and it has no /opt/rocm. `sets-no-build-options`: it sets neither CXX nor a project's own
   * variables. `rocm` is compared with the release in its tag.
   */
  traits: list(
    v.picklist([
      'tagged-by-rocm',
      'not-rocm',
      'server',
      'runs-hip',
      'has-pytorch',
      'lacks-pytorch',
      'rocm-from-wheels',
      'sets-no-build-options',
      'may-set-rocm-root',
    ]),
  ),
  ...provenance,
});

export const flagSchema = v.strictObject({
  name: text,
  /** What its value, after `=`, names. `cpu` is a target only where the compile is for a GPU. */
  takes: v.picklist(['targets', 'cuda-targets', 'cpu', 'root', 'bitcode']),
  ifMissing: v.optional(text),
  ...provenance,
});

/** A flag that some compilers reject: those that meet every condition of the row, its `llvm` range among them. */
export const rejectedFlagSchema = v.strictObject({
  pattern,
  advice: text,
  /** What replaces the part that `pattern` matches. */
  replacement: v.optional(text),
  /** `clang` when it is run directly, or `stock` for any LLVM but ROCm's. */
  by: v.optional(v.picklist(['clang', 'stock'])),
  target: v.optional(processorName),
  ...provenance,
});

export type Versions = Row<typeof versions>;
export type Tool = Row<typeof toolSchema>;
export type RocmVariable = Row<typeof variableSchema>;
export type GeneralVariable = Row<typeof generalVariableSchema>;
export type Processor = Row<typeof processorSchema>;
export type Card = Row<typeof cardSchema>;
export type Release = Row<typeof releaseSchema>;
export type OptionSyntax = Row<typeof optionsSchema>;
export type Program = Row<typeof programSchema>;
export type ImageRow = Row<typeof imageSchema>;
export type Flag = Row<typeof flagSchema>;
export type RejectedFlag = Row<typeof rejectedFlagSchema>;
