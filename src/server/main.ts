import { createConnection } from 'vscode-languageserver/node';
import { nodePlatform } from './node-platform';
import { serve } from './server';

// The transport is the one that the command line names: --stdio, or --node-ipc from the extension.
serve(createConnection(), nodePlatform);
