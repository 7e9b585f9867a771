import * as v from 'valibot';
import { InputError, messageOf } from '../../base/input-error';
import { basename, dirname } from '../../base/paths';
import { allowListed } from './environment';
import { LAYOUTS, type Machine } from './machine';
import { type SystemFacts, systemSchema } from './system/facts';
import { recordedNames, TreeFiles, type TreeNode } from './tree-files';

const FORMAT = 'rocm-lens-machine';
const VERSION = 2;
/** Version 1 lacks only `system`, which is then unknown. */
const READABLE: readonly unknown[] = [1, VERSION];

const optionalText = v.optional(v.string());
const count = v.optional(v.number());
const library = v.object({
  size: v.number(),
  sha256: v.string(),
  isBitcode: v.boolean(),
  producer: optionalText,
  controls: v.array(v.string()),
});

const texts = v.array(v.string());
const links = v.object({
  machine: v.number(),
  soname: optionalText,
  needed: texts,
  rpath: texts,
  runpath: v.optional(texts),
});

const profileSchema = v.object({
  name: optionalText,
  platform: v.picklist(['linux', 'wsl', 'windows', 'other']),
  gpus: v.optional(
    v.array(
      v.object({
        node: v.number(),
        processor: v.string(),
        name: optionalText,
        uuid: optionalText,
        integrated: v.boolean(),
        renderMinor: count,
        computeUnits: count,
      }),
    ),
  ),
  devices: v.array(v.object({ path: v.string(), access: v.picklist(['granted', 'denied', 'present', 'absent']) })),
  installs: v.array(
    v.object({
      root: v.string(),
      layout: v.picklist(LAYOUTS),
      version: optionalText,
      llvmMajor: count,
      llvmBin: optionalText,
      bitcode: optionalText,
    }),
  ),
  sitePackages: v.array(v.string()),
  env: v.record(v.string(), v.string()),
  system: v.optional(systemSchema),
  paths: v.record(
    v.string(),
    v.object({
      kind: v.picklist(['file', 'directory', 'link', 'missing']),
      target: optionalText,
      executable: v.optional(v.boolean()),
      names: v.optional(v.record(v.string(), v.array(v.string()))),
      text: optionalText,
      library: v.optional(library),
      links: v.optional(links),
      mlirRoot: v.optional(v.object({ path: optionalText, unreadable: optionalText })),
      header: v.optional(v.object({ uses: texts, provides: texts })),
    }),
  ),
});

export interface Profile extends Pick<Machine, 'platform' | 'devices' | 'installs' | 'sitePackages' | 'env'> {
  readonly format: typeof FORMAT;
  readonly version: number;
  readonly name?: string;
  readonly gpus: NonNullable<Machine['gpus']> | null;
  readonly system?: SystemFacts;
  readonly paths: Readonly<Record<string, TreeNode>>;
}

/** Holds the part of the file system that the machine has been asked about so far. */
export function profileOf(machine: Machine, name?: string): Profile {
  const { platform, gpus = null, devices, installs, sitePackages, env, files } = machine;
  const system = machine.system();
  const seen = files instanceof TreeFiles ? [...files.seen] : [];
  const paths = Object.fromEntries(
    seen.filter(([path, { kind }]) => kind !== 'unknown' && !/^\/(?:sys|proc)\//.test(path)).sort(byPath),
  );
  return {
    format: FORMAT,
    version: VERSION,
    name,
    platform,
    gpus,
    devices,
    installs,
    sitePackages,
    env,
    system,
    paths,
  };
}

function byPath([a]: [string, TreeNode], [b]: [string, TreeNode]): number {
  return a < b ? -1 : 1;
}

/** Turns a profile's text into a machine. `file` names it in errors, and in messages if it has no name. */
export function parseProfile(text: string, file: string): Machine {
  const { name, platform, gpus, devices, installs, sitePackages, env, system, paths } = checked(text, file);
  const nodes = new Map(Object.entries(paths));
  const node = (path: string): TreeNode => {
    const [parent, last] = [nodes.get(dirname(path)), basename(path)];
    const listed = parent && recordedNames(parent, last);
    return nodes.get(path) ?? { kind: listed && !listed.includes(last) ? 'missing' : 'unknown' };
  };
  return {
    kind: 'profile',
    label: name ?? basename(file).replace(/\.json$/, ''),
    platform,
    gpus,
    devices,
    installs,
    sitePackages,
    env: allowListed(env),
    files: new TreeFiles({ node }),
    system: () => system,
  };
}

function checked(text: string, file: string): v.InferOutput<typeof profileSchema> {
  const value = parseJson(text, file);
  if (!v.is(v.object({ format: v.literal(FORMAT), version: v.optional(v.unknown()) }), value)) {
    throw new InputError(`${file} is not a machine profile; make one with 'rocm-lens machine --output FILE'`);
  }
  if (!READABLE.includes(value.version)) {
    const version = JSON.stringify(value.version);
    throw new InputError(
      `${file} is a profile of version ${version}, and this ROCm Lens reads up to version ${VERSION}`,
    );
  }
  const result = v.safeParse(profileSchema, value, { abortEarly: true });
  if (result.success) return result.output;
  // The issue's own message quotes the value.
  throw new InputError(`${file} is a damaged profile: '${v.getDotPath(result.issues[0])}' is missing or wrong`);
}

function parseJson(text: string, file: string): unknown {
  try {
    // A null stands for an absent field.
    return JSON.parse(text, (_, value: unknown) => value ?? undefined);
  } catch (error) {
    // The parser's own message quotes the text, which may be a file of secrets given by mistake.
    const position = /at position \d+/.exec(messageOf(error))?.[0];
    throw new InputError(`${file} is not a machine profile: it is not valid JSON${position ? ` (${position})` : ''}`);
  }
}
