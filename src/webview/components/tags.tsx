import type { JSX } from 'preact';

export function TargetTags({ targets }: { targets: readonly string[] }): JSX.Element {
  return <>{targets.map((target) => [<span class="tag">{target}</span>, ' '])}</>;
}
