import type { Call, Progress } from '../../../protocol/rpc';

const INTERVAL_MS = 100;

export type Reporter = (describe: () => Progress) => void;

/** May be called for every item of a long loop: it reports a few times a second. */
export function reporterOf({ onProgress }: Call): Reporter {
  let last = Date.now();
  return (describe) => {
    if (Date.now() - last < INTERVAL_MS) return;
    last = Date.now();
    onProgress?.(describe());
  };
}
