import { parseTargetId } from './target-id';

/** These take the address sanitizer with no `xnack+`. */
export function needsNoXnack(processor: string): boolean {
  return processor.startsWith('gfx125');
}

/** Whether some target ID of the processor gets the address sanitizer. One that we do not know may. */
export function hasSanitizer(processor: string): boolean {
  return needsNoXnack(processor) || (parseTargetId(processor).processor?.features.includes('xnack') ?? true);
}
