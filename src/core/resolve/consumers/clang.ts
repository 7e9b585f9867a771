import { identifyCompiler } from '../clang/compiler';
import { runDriver, startDriver } from '../clang/driver';
import { anyClang } from '../programs';
import type { Consumer } from '../search';

export const clang: Consumer = {
  name: 'clang',
  title: 'clang',
  resolve(search) {
    const { compiler: name, compilerFacts, flags = [] } = search.request;
    const found = name === undefined ? anyClang(search) : search.program(name);
    const compiler = identifyCompiler(search, name ?? found?.text ?? 'clang++', found, compilerFacts);
    return runDriver(startDriver(search, compiler, flags));
  },
};
