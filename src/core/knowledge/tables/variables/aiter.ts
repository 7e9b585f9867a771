import { SOURCES } from '../sources';
import { group, offer, ON_OFF, STRICT_INTEGER, TEXT, USUALLY_OFF } from './rows';

export const AITER = group(['aiter'], SOURCES.aiter, [
  [
    'GPU_ARCHS',
    { type: 'targets', reader: 'AITER', separators: ';', verbatim: false, trimsItems: true },
    'Processors separated by semicolons, or native.',
    { shared: true },
  ],
  ['AITER_JIT_DIR', TEXT, 'The folder for the modules that are compiled on first use.'],
  ['AITER_META_DIR', TEXT, 'The folder of the sources that those are compiled from.'],
  ['AITER_REBUILD', STRICT_INTEGER, '1 compiles those modules again.'],
  ['AITER_LOG_LEVEL', TEXT, "A level of Python's logging; INFO by default.", offer('DEBUG INFO WARNING ERROR')],
  ['AITER_LOG_MORE', STRICT_INTEGER, 'Above 0, logs more about each build and call.'],
  ['AITER_LOG_TUNED_CONFIG', STRICT_INTEGER, '1 logs the tuned configuration that each call takes.'],
  ['AITER_TRITON_ONLY', USUALLY_OFF, '1 offers only the kernels that are written in Triton.'],
  ['AITER_ENABLE_EXPERIMENTAL', ON_OFF, '1 offers the kernels that are still experimental.'],
]);
