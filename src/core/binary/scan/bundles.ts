import { readBundle } from '../containers/bundle';
import { matchesHash, readCompressedBundle } from '../containers/compressed-bundle';
import { readOffloadBinary } from '../containers/offload-binary';
import type { Region } from '../region';
import { SNIFF_BYTES, sniffFormat } from '../sniff';
import type { Place, Scan } from './scan';

const PADDING_STEP = 4096;
const ZEROS = Buffer.alloc(PADDING_STEP);

function skipZeros(region: Region, from: number): number {
  for (let at = from; at < region.size; at += PADDING_STEP) {
    const chunk = region.peek(at, PADDING_STEP);
    if (chunk.equals(ZEROS)) continue;
    let index = 0;
    while (chunk[index] === 0) index++;
    if (index < chunk.length) return at + index;
  }
  return region.size;
}

/** Each of these returns the length of what it read. */
async function scanPlain(scan: Scan, region: Region, place: Place): Promise<number> {
  const { entries, size } = readBundle(region);
  if (entries.length > 0) await scan.addEntries(entries, scan.addBundle(place, 'offload-bundle'));
  return size;
}

async function scanCompressed(scan: Scan, region: Region, place: Place): Promise<number> {
  const { method, stream, inflatedSize, hash, size } = await readCompressedBundle(region);
  const inBundle = scan.addBundle(place, 'offload-bundle', method);
  await scan.attempt(place, `bundle ${inBundle.bundle?.index}`, async () => {
    const plain = await scan.inflate(method, stream, inflatedSize);
    if (!(await matchesHash(plain, hash))) throw region.malformed('the inflated bundle does not match its hash');
    await scan.addEntries(readBundle(plain).entries, inBundle);
  });
  return size;
}

/** Bundles and offload binaries follow each other, one for each translation unit, with zeros between. */
export async function scanBundles(scan: Scan, region: Region, place: Place): Promise<void> {
  let images: Place | undefined; // The offload binaries of a section are alternatives, like the entries of a bundle.
  for (let at = skipZeros(region, 0); at < region.size && !scan.problems.isFull; at = skipZeros(region, at)) {
    const rest = region.from(at, 'a bundle');
    const format = sniffFormat(rest.peek(0, SNIFF_BYTES));
    if (format === 'offload-bundle') at += await scanPlain(scan, rest, place);
    else if (format === 'compressed-bundle') at += await scanCompressed(scan, rest, place);
    else if (format === 'offload-binary') {
      const { entries, size } = readOffloadBinary(rest);
      if (entries.length > 0) await scan.addEntries(entries, (images ??= scan.addBundle(place, format)));
      at += size;
    } else throw rest.malformed('an offload bundle was expected');
  }
}
