import { InputError } from '../io/input-error';

/** For what an audit can do without. Only a fault in the input is swallowed. */
export function unlessDamaged<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
