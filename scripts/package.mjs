// Packs the built extension as rocm-lens.vsix.
import { createVSIX } from '@vscode/vsce';
import { VSIX } from './lib/editors.mjs';
import { ROOT } from './lib/run.mjs';

// The manual ships in the package, so its relative links are left as they are.
await createVSIX({
  cwd: ROOT,
  packagePath: VSIX,
  dependencies: false,
  allowMissingRepository: true,
  allowUnusedFilesPattern: true,
  rewriteRelativeLinks: false,
});
