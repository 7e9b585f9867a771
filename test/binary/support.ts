import { openBinary } from '../../src/core';
import { nodeFileSystem } from '../../src/node/file-system';

export async function withBinary(path, use, options = {}) {
  const binary = await openBinary(nodeFileSystem, path, options);
  try {
    return await use(binary);
  } finally {
    binary.close();
  }
}
