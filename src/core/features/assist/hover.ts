import type { AssistedDocument, Hover } from './document';
import { hoverOnImage } from './hover-image';
import { hoverOnIndex } from './hover-index';
import { hoverOnInstruction } from './hover-instruction';
import { hoverOnPackage } from './hover-package';
import { hoverOnSymbol } from './hover-symbol';
import { hoverOnTarget } from './hover-target';
import { hoverOnVariable } from './hover-variable';

export function hover(document: AssistedDocument, offset: number): Hover | undefined {
  return (
    hoverOnVariable(document, offset) ??
    hoverOnIndex(document, offset) ??
    hoverOnTarget(document, offset) ??
    hoverOnImage(document, offset) ??
    hoverOnPackage(document, offset) ??
    hoverOnSymbol(document, offset) ??
    hoverOnInstruction(document, offset)
  );
}
