import { dirname, resolvePath } from '../../../base/paths';
import { splitArguments } from '../../command-line/compile';
import { wordOf } from '../../config/facts/facts';
import { argvOf } from '../compiles';
import type { RuleContext } from '../context';
import { type Compilation, type HipBuild, languageOf } from './model';
import { neighboursIn } from './neighbours';

/** The C++ files of torch extensions, which go to the host compiler. The others go to nvcc or hipcc. */
export function torchBuildOf(context: RuleContext): HipBuild {
  const { facts } = context;
  const folder = dirname(facts.file);
  const extensions = facts.torchExtensions.filter(({ namesCompiler }) => !namesCompiler);
  if (extensions.length === 0 || neighboursIn(context, folder).some(({ text }) => /\bCXX\b/.test(text)))
    return { compilations: [], links: [] };
  const compilations = extensions.flatMap(({ sources, flags, scope }) => {
    const words = flags.filter(({ key }) => !key || key.text === 'cxx').flatMap((each) => each.flags.map(wordOf));
    const given = splitArguments(argvOf(words), 0).flags;
    return sources.flatMap(({ known, at }): Compilation[] => {
      if (known === undefined || languageOf(known) !== 'CXX') return [];
      const assumption = 'This applies unless CXX names another compiler.';
      return [
        {
          origin: 'torch',
          compiler: { family: 'gcc', name: 'g++', at, assumption },
          flags: given.map(({ text, index }) => ({ text, at: words[index]?.at ?? at })),
          mayHave: () => true,
          scope,
          name: known,
          at,
          file: resolvePath(folder, known),
          language: 'CXX',
        },
      ];
    });
  });
  return { compilations, links: [] };
}
