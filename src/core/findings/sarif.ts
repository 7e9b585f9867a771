import type { Diagnostic, Location } from './diagnostic';
import type { RuleInfo } from './finding';

const LEVELS = { error: 'error', warning: 'warning', info: 'note', hint: 'note' } as const;

/** SARIF 2.1.0. */
export function toSarif(diagnostics: readonly Diagnostic[], rules: readonly RuleInfo[], version: string): object {
  const driver = {
    name: 'ROCm Lens',
    version,
    rules: rules.map(({ id, summary, why, severity }) => ({
      id,
      shortDescription: { text: summary },
      help: { text: why, markdown: why },
      defaultConfiguration: { level: LEVELS[severity] },
    })),
  };
  const results = diagnostics.map((diagnostic) => ({
    ruleId: diagnostic.rule,
    ruleIndex: rules.findIndex(({ id }) => id === diagnostic.rule),
    level: LEVELS[diagnostic.severity],
    message: messageOf(diagnostic),
    locations: [locationOf(diagnostic)],
    relatedLocations: diagnostic.related.map((related, id) => ({
      id,
      ...locationOf(related),
      message: messageOf(related),
    })),
  }));
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [{ tool: { driver }, columnKind: 'utf16CodeUnits', results }],
  };
}

/** In SARIF text, brackets make a link. */
function messageOf({ message }: { readonly message: string }): object {
  return { text: message.replace(/[[\]]/g, '\\$&') };
}

function locationOf({ file, line, column, endLine, endColumn }: Location): object {
  const artifactLocation = { uri: file.split('/').map(encodeURIComponent).join('/') };
  const region = line === null ? undefined : { startLine: line, startColumn: column, endLine, endColumn };
  return { physicalLocation: { artifactLocation, region } };
}
