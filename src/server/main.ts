import v8 from 'node:v8';
import { createConnection } from 'vscode-languageserver/node';
import { nodePlatform } from './node-platform';
import { serve } from './server';

// On a machine with much memory, V8 lets garbage grow to four times the live heap, and each edit makes a reading garbage.
v8.setFlagsFromString('--heap-growing-percent=40');

// The transport is the one that the command line names: --stdio, or --node-ipc from the extension.
serve(createConnection(), nodePlatform);
