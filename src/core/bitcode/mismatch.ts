import { listOf } from '../../base/prose';
import { differencesOf, formatSignature, type Signature } from './signature';

export interface Typed {
  readonly signature: Signature;
}

/** A declaration or a call that is unlike the function's definition. */
export interface Mismatch<Use extends Typed> {
  readonly use: Use;
  readonly kind: 'declaration' | 'call';
  /** False for a declaration that no call follows: only a call has undefined behaviour. */
  readonly harmful: boolean;
}

/** The calls that follow a wrong declaration count as that declaration, since it is what must change. */
export function mismatchesOf<Use extends Typed>(
  declaration: Use,
  calls: readonly Use[],
  defined: Signature,
): Mismatch<Use>[] {
  const isWrong = ({ signature }: Use): boolean => differencesOf(signature, defined).length > 0;
  const wrong = calls.filter(isWrong);
  const asCall = (use: Use): Mismatch<Use> => ({ use, kind: 'call', harmful: true });
  if (!isWrong(declaration)) return wrong.map(asCall);
  const own = wrong.filter(({ signature }) => differencesOf(signature, declaration.signature).length > 0);
  return [{ use: declaration, kind: 'declaration', harmful: own.length < wrong.length }, ...own.map(asCall)];
}

/** Whole sentences, with both signatures. */
export function describeMismatch(
  name: string,
  { use, kind, harmful }: Mismatch<Typed>,
  library: { readonly path: string; readonly signature: Signature },
): string {
  const [written, defined] = [use, library].map(({ signature }) => formatSignature(name, signature));
  const effect = harmful
    ? 'It links without an error, and the call is undefined behaviour. Declare and call it as the library defines it.'
    : 'No call uses this type yet. Declare it as the library defines it.';
  return (
    `${name} is ${kind === 'call' ? 'called' : 'declared'} as '${written}', but ${library.path} defines ` +
    `'${defined}': ${listOf(differencesOf(use.signature, library.signature))}. ${effect}`
  );
}
