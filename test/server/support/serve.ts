import { TextDocument } from 'vscode-languageserver-textdocument';
import { expect, onTestFinished } from 'vitest';
import { scratchFolder } from '../../support/scratch';
import { LspClient } from './client.mjs';

export const FAULTY = 'export HSA_OVERRIDE_GFX_VERSION=gfx1030\n';
export const MENDED = 'export HSA_OVERRIDE_GFX_VERSION=10.3.0\n';

/** Each is right alone. Together they hide every GPU. */
export const MASK_IN_ENV = 'export ROCR_VISIBLE_DEVICES=2\n';
export const MASK_IN_RUN = 'source ./env.sh\nexport HIP_VISIBLE_DEVICES=2\npython train.py\n';

/** A server on a folder, or on a new one with the given files. It must log no error, and exit cleanly. */
export async function serve(files, options) {
  const client = await LspClient.start(typeof files === 'string' ? files : scratchFolder(files), options);
  onTestFinished(async () => {
    expect(await client.stop()).toBe(0);
    expect(client.errors).toEqual([]);
  });
  return client;
}

export function until(read) {
  return expect.poll(read, { timeout: 20_000, interval: 10 });
}

export function applyEdit(text, edits) {
  return TextDocument.applyEdits(TextDocument.create('file:///edited', 'plaintext', 1, text), edits);
}

/** Opens a file whose text marks the cursor with ‸, and asks at that place. */
export async function askAt(client, method, file, marked) {
  const text = marked.replace('‸', '');
  await client.open(file, text);
  const position = TextDocument.create(client.uri(file), 'plaintext', 1, text).positionAt(marked.indexOf('‸'));
  const result = await client.ask(method, file, { position });
  await client.close(file);
  return result;
}
