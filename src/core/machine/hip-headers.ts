import { HEADER_NEEDS } from '../knowledge/tables/toolchain';
import type { HeaderFacts, MachineFiles } from './machine';

/** What clang's wrapper defines to make HIP's headers leave their own declarations out. */
const WRAPPER_MACRO = '__CLANG_HIP_RUNTIME_WRAPPER_INCLUDED__';

/** Major and minor of the HIP whose headers are in an include folder. */
export function hipVersionIn(files: MachineFiles, include: string): string | undefined {
  const text = files.readText(`${include}/hip/hip_version.h`) ?? '';
  const [major, minor] = ['MAJOR', 'MINOR'].map(
    (part) => new RegExp(`define\\s+HIP_VERSION_${part}\\s+(\\d+)`).exec(text)?.[1],
  );
  return major && minor && `${major}.${minor}`;
}

/** Conditions are not evaluated: a use under any but the include guard does not count, and a definition does. */
export function readHeaderFacts(text: string): HeaderFacts {
  const names = HEADER_NEEDS.map(({ name }) => name).filter((name) => text.includes(name));
  const [uses, provides] = [new Set<string>(), new Set<string>()];
  const lines = (names.length > 0 ? text : '')
    .replace(/\\\r?\n/g, '')
    .replace(/\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:[^"\\\n]|\\.)*"/g, ' ')
    .split('\n')
    .filter((line) => line.trim());
  const conditions: string[] = [];
  for (const [index, line] of lines.entries()) {
    const [, directive, rest = ''] = /^\s*#\s*(\w+)\s*(.*)/.exec(line) ?? [];
    if (directive === 'endif') conditions.pop();
    else if (directive?.startsWith('if')) conditions.push(isIncludeGuard(line, lines[index + 1]) ? '' : `#${rest}`);
    else if (directive?.startsWith('el')) conditions.splice(-1, 1, '#');
    for (const name of names.filter((each) => line.includes(each))) {
      if (new RegExp(`(?:#\\s*define|\\b(?:double|float))\\s+${name}\\b`).test(line)) {
        if (!conditions.some((condition) => condition.includes(WRAPPER_MACRO))) provides.add(name);
      } else if (!directive && conditions.join('') === '' && new RegExp(`\\b${name}\\b`).test(line)) uses.add(name);
    }
  }
  return { uses: [...uses], provides: [...provides] };
}

function isIncludeGuard(line: string, next = ''): boolean {
  const macro = /#\s*ifndef\s+(\w+)/.exec(line)?.[1];
  return macro !== undefined && /#\s*define\s+(\w+)\s*$/.exec(next)?.[1] === macro;
}
