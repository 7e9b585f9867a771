import { InputError } from '../../base/input-error';
import { basename, isInside, relativePath } from '../../base/paths';
import { binaryFormatOf } from '../binary';
import type { BuildStep } from '../build/build-step';
import { findLinkUnits, type LinkUnit } from '../build/link-units';
import { compareDeviceCompiles } from '../build/missing-flags';
import { readBuild } from '../build/read-build';
import { deviceCoverageFlag } from '../build/shared-flags';
import { deviceAsanFlag } from '../command-line/compile';
import type { FileSystem } from '../io/interfaces';
import type { Machine } from '../machine/machine';
import { type BinaryReading, readBinaryFacts, readLinkedSymbols } from './binary-facts';
import { ConfigLines } from './config-lines';
import type { AuditedBinary, AuditFacts, BuildFacts } from './facts';
import { librariesOfFiles } from '../machine/loader/library-sources';
import { Loader } from '../machine/loader/loader';
import { cachedTargets, canonicalTargets, type TargetRequest } from './requests';

export interface AuditOptions extends Pick<BinaryReading, 'spool'> {
  readonly files: FileSystem;
  /** Where dependencies are looked up. */
  readonly machine: Machine;
  /** The target lists that the files of a CMake source folder request. Called only for a build with device code. */
  readonly requestsIn?: (sourceFolder: string) => readonly TargetRequest[];
}

/** A file to audit, and where it comes from. */
export type Product = Pick<AuditedBinary, 'path' | 'build' | 'image' | 'steps'>;

export function looseProduct(path: string, build?: BuildFacts): Product {
  return { path, build, image: undefined, steps: [] };
}

export function buildFactsOf({ files, requestsIn }: AuditOptions, folder: string): BuildFacts {
  const build = readBuild(files, folder);
  const makesDeviceCode = (index: number): boolean => /compile|assemble/.test(build.steps[index]?.kind ?? '');
  const images = findLinkUnits(build.graph).filter(({ steps }) => steps.some(makesDeviceCode));
  const cached = cachedTargets(build.cache);
  const { sourceFolder } = build;
  const asked = sourceFolder !== undefined && images.length + cached.length > 0 ? requestsIn?.(sourceFolder) : [];
  const requests = (asked ?? [])
    .filter(({ at }) => !isInside(folder, at.file) || folder === sourceFolder)
    .map((request) => ({ ...request, targets: canonicalTargets(request.targets) }));
  const lines = new ConfigLines(files, sourceFolder);
  return { ...build, lines, requests, cached, images, compared: compareDeviceCompiles(build.graph, images) };
}

/** Each image's linked file; failing that, its objects. Then the other binaries that were found in the folder. */
export function productsOf(files: FileSystem, build: BuildFacts, found: readonly string[]): Product[] {
  const intermediate = new Set(build.steps.flatMap(({ links, outputs }) => (links ? [] : outputs)));
  const others = found.filter((path) => !intermediate.has(path));
  const products = build.images.flatMap((image) => {
    const product = (path: string, indices: readonly number[]): Product => {
      return { path, build, image, steps: indices.flatMap((index) => build.steps[index] ?? []) };
    };
    const linked = build.steps[image.link ?? -1]?.outputs[0] ?? namedAfterTarget(image, found);
    if (linked !== undefined && files.stat(linked)) return [product(linked, image.steps)];
    const objects = image.steps.flatMap((index) => {
      const step = build.steps[index];
      const path = step && step.kind !== 'host' && step.kind !== 'other' ? step.outputs[0] : undefined;
      return path !== undefined && files.stat(path) ? [product(path, build.graph.feeding(index))] : [];
    });
    return [...linkedFromOnlyImage(build, others).map((path) => product(path, image.steps)), ...objects];
  });
  return [...products, ...others.map((path) => looseProduct(path, build))];
}

/** compile_commands.json has no link steps, but a target's file is nearly always named after it. */
function namedAfterTarget({ basis, name }: LinkUnit, found: readonly string[]): string | undefined {
  const names = basis === 'target' ? [name, `lib${name}.so`, `${name}.so`, `lib${name}.a`] : [];
  return found.find((path) => names.includes(basename(path)));
}

/** Where all device code is compiled alike and no link is known, the libraries and programs at the top come from it. */
function linkedFromOnlyImage({ images, steps, folder }: BuildFacts, found: readonly string[]): string[] {
  if (images.length > 1 || steps.some(({ links }) => links)) return [];
  return found.filter((path) => /^(?:lib\/|bin\/)?[^/.]+(?:\.so[\d.]*)?$/.test(relativePath(folder, path)));
}

/** With `strict`, a file that cannot be read is the user's mistake, and throws InputError. */
export async function gatherFacts(
  options: AuditOptions,
  builds: readonly BuildFacts[],
  products: readonly Product[],
  strict: boolean,
): Promise<AuditFacts> {
  const { files, spool } = options;
  const binaries: AuditedBinary[] = [];
  const unreadable = builds.flatMap(({ problems }) => problems);
  const seen = new Set<string>();
  let reading: BinaryReading | undefined;
  for (const product of products) {
    const real = files.realPath(product.path) ?? product.path;
    if (seen.has(real) || (!strict && !binaryFormatOf(files, product.path))) continue;
    seen.add(real);
    reading ??= { files, spool, loader: new Loader(options.machine), source: librariesOfFiles(files) };
    try {
      const facts = await readBinaryFacts(reading, product.path, product.steps.some(asksForInstruments));
      binaries.push({ ...facts, ...product });
      unreadable.push(...facts.problems.slice(0, 1).map((message) => ({ file: product.path, message })));
    } catch (error) {
      if (strict || !(error instanceof InputError)) throw error;
      unreadable.push({ file: product.path, message: error.message });
    }
  }
  return { files, builds, binaries: reading ? await withLinkedSymbols(reading, binaries) : binaries, unreadable };
}

/** Where no link is known, a code object that holds an object's symbols shows that its link went through. */
async function withLinkedSymbols(reading: BinaryReading, binaries: readonly AuditedBinary[]): Promise<AuditedBinary[]> {
  const loose = binaries.filter(({ image }) => image?.basis !== 'link');
  const open = loose.flatMap(({ relocatables }) => relocatables.filter(({ preemptible }) => preemptible.length > 0));
  const names = new Set(open.flatMap(({ defined }) => [...defined]));
  const all: AuditedBinary[] = [];
  for (const binary of binaries) {
    const isLinked = names.size > 0 && binary.units.length > 0 && binary.relocatables.length === 0;
    all.push(isLinked ? { ...binary, linkedSymbols: await readLinkedSymbols(reading, binary.path, names) } : binary);
  }
  return all;
}

function asksForInstruments({ kind, compile }: BuildStep): boolean {
  return kind === 'compile' && compile !== undefined && Boolean(deviceAsanFlag(compile) ?? deviceCoverageFlag(compile));
}
