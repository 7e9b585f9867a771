/** Undefined where the binary does not say. */
export interface LensFigures {
  readonly vgprs?: number;
  readonly vgprSpills?: number;
  readonly sgprSpills?: number;
  readonly scratch?: number;
  readonly occupancy?: number;
  readonly maxOccupancy?: number;
}

/** The worse first. */
export function bySeverityOfFigures(a: LensFigures, b: LensFigures): number {
  const more = (field: keyof LensFigures): number => (b[field] ?? 0) - (a[field] ?? 0);
  return more('vgprSpills') || more('scratch') || -more('occupancy') || more('sgprSpills') || more('vgprs');
}
