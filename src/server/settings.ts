import type { ServerSettings } from '../protocol/server';

type Given = { readonly [K in keyof ServerSettings]?: Readonly<Record<string, unknown>> | null } | null | undefined;

/** Any client may send anything, so whatever is not a known value reads as the default. */
export function readSettings(given: unknown): ServerSettings {
  const { diagnostics, inlayHints } = (given as Given) ?? {};
  return {
    diagnostics: {
      scope: diagnostics?.scope === 'openFiles' ? 'openFiles' : 'workspace',
      buildAudits: diagnostics?.buildAudits !== false,
    },
    inlayHints: { cardNames: inlayHints?.cardNames !== false },
  };
}
