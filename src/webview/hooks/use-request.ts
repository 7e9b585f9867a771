import { useEffect, useRef, useState } from 'preact/hooks';
import type { InspectorApi } from '../../protocol/inspector';
import { Cancelled, type Params, type Progress, type Result } from '../../protocol/rpc';
import { host } from '../host';

export interface Request<T> {
  readonly status: 'loading' | 'done' | 'cancelled' | 'failed';
  /** While loading, the previous answer, so that the page does not flash. */
  readonly value?: T;
  readonly progress?: Progress;
  readonly error?: string;
  readonly cancel: () => void;
  readonly retry: () => void;
}

type State<T> = Omit<Request<T>, 'cancel' | 'retry'>;

interface Options {
  /** The request is repeated when this changes. */
  readonly revision?: number;
  /** Whether work that is no longer wanted is worth the restart of a worker. */
  readonly slow?: boolean;
}

/** Asks the extension, and asks again whenever the parameters change. */
export function useRequest<M extends keyof InspectorApi>(
  method: M,
  params: Params<InspectorApi, M>,
  { revision, slow }: Options = {},
): Request<Result<InspectorApi, M>> {
  const [state, setState] = useState<State<Result<InspectorApi, M>>>({ status: 'loading' });
  const [attempt, setAttempt] = useState(0);
  const running = useRef<AbortController | undefined>(undefined);

  useEffect(() => {
    const controller = (running.current = new AbortController());
    const update: typeof setState = (next) => {
      if (running.current === controller) setState(next);
    };
    const onProgress = (progress: Progress): void => update((old) => ({ ...old, progress }));
    update(({ value }) => ({ status: 'loading', value }));
    host.call(method, params, { signal: controller.signal, onProgress }).then(
      (value) => update({ status: 'done', value }),
      (error: Error) => update({ status: error instanceof Cancelled ? 'cancelled' : 'failed', error: error.message }),
    );
    return () => {
      running.current = undefined;
      if (slow) controller.abort();
    };
  }, [method, JSON.stringify(params), revision, attempt]);

  return { ...state, cancel: () => running.current?.abort(), retry: () => setAttempt(attempt + 1) };
}
