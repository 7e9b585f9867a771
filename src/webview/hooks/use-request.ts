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

/** Longer than a key takes to repeat, or a quick finger to press it again. */
const SETTLING_MS = 250;
/** About what the restart of a worker costs. */
const PATIENCE_MS = 1500;

interface Options {
  /** The request is repeated when this changes. */
  readonly revision?: number;
  /** Whether to cancel it when its view is left, which costs the restart of a worker. */
  readonly slow?: boolean;
  /**
   * For what starts a program. It is `slow`, is sent only once its parameters have settled, is cancelled when it holds up
   * its successor for long, and never gives the answer to other parameters.
   */
  readonly costly?: boolean;
}

/** Asks the extension, and asks again whenever the parameters change. */
export function useRequest<M extends keyof InspectorApi>(
  method: M,
  params: Params<InspectorApi, M>,
  { revision, slow, costly }: Options = {},
): Request<Result<InspectorApi, M>> {
  const [state, setState] = useState<State<Result<InspectorApi, M>>>({ status: 'loading' });
  const [attempt, setAttempt] = useState(0);
  const line = useRef({ controller: new AbortController(), free: Promise.resolve(), wanted: '' }).current;
  const key = JSON.stringify([method, params]);

  // One request at a time: those that are overtaken while they wait are never sent.
  useEffect(() => {
    const overtaken = line.controller;
    if (costly) setTimeout(() => overtaken.abort(), PATIENCE_MS);
    if (costly || overtaken.signal.aborted) line.controller = new AbortController();
    const { controller } = line;
    let isLatest = true;
    const onProgress = (progress: Progress): void => setState((old) => ({ ...old, progress }));
    const ask = async (): Promise<void> => {
      try {
        const value = await host.call(method, params, { signal: controller.signal, onProgress });
        // Under a steady stream of changes, an answer that is a moment old is the only kind there is.
        if (line.wanted === key) setState({ status: isLatest ? 'done' : 'loading', value });
      } catch (error) {
        if (isLatest)
          setState({ status: error instanceof Cancelled ? 'cancelled' : 'failed', error: (error as Error).message });
      }
    };
    const keepsValue = !costly || line.wanted === key;
    setState(({ value }) => ({ status: 'loading', value: keepsValue ? value : undefined }));
    line.wanted = key;
    const settled = costly && new Promise((resolve) => setTimeout(resolve, SETTLING_MS));
    line.free = line.free.then(() => settled).then(() => (isLatest ? ask() : undefined));
    return () => {
      isLatest = false;
    };
  }, [key, revision, attempt]);
  useEffect(() => () => (slow || costly) && line.controller.abort(), []);

  const shown = costly && line.wanted !== key ? { status: 'loading' as const } : state;
  return { ...shown, cancel: () => line.controller.abort(), retry: () => setAttempt(attempt + 1) };
}
