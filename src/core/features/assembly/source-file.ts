import { blanked } from '../../../base/blanked';
import { escapeRegExp } from '../../../base/regexp';
import { isaVersion } from '../../knowledge/processors';
import { processorIn, type Surroundings } from './describe';
import { withRealRegisters } from './statement';

const STRING_OR_COMMENT = /"(?:\\.|[^"\\\n])*"|(?:\/\/|;).*|\/\*[^]*?(?:\*\/|$)/g;
/** In a directive, in the metadata, or at the top of a saved listing. */
const TARGET =
  /^\uFEFF?[ \t]*(?:(?:\.amdgcn_target|\.amd_amdgpu_isa|amdhsa\.target:)[ \t]+["']?amdgcn-[\w-]*?-|\/\/ Target: )(gfx[\w:+-]+)/gm;
const OLD_TARGET = /^[ \t]*\.hsa_code_object_isa[ \t]+(\d+)[ \t]*,[ \t]*(\d+)[ \t]*,[ \t]*(\d+)/gm;

/** Block comments become spaces, so that all else stays where it is. */
export function withoutBlockComments(text: string): string {
  if (!text.includes('/*')) return text;
  return withRealRegisters(text).replace(STRING_OR_COMMENT, (found) =>
    found.startsWith('/*') ? blanked(found) : found,
  );
}

/** Undefined unless the file names just one. Several are the branches of an `.if`. */
function targetOf(text: string): string | undefined {
  const targets = new Set([
    ...Array.from(text.matchAll(TARGET), ([, target = '']) => target),
    ...Array.from(
      text.matchAll(OLD_TARGET),
      ([, major, minor, stepping]) => `gfx${major}${minor}${Number(stepping).toString(16)}`,
    ),
  ]);
  const [only = ''] = targets;
  return targets.size === 1 && isaVersion(processorIn(only)) ? only : undefined;
}

/** What the rest of a file says about one line. `text` has no block comments. */
export function surroundingsIn(text: string): Surroundings {
  const has = (pattern: string): boolean => new RegExp(pattern, 'm').test(text);
  const isDefined = (name: string): boolean => has(String.raw`^[ \t]*#[ \t]*define[ \t]+${escapeRegExp(name)}\b`);
  return {
    target: targetOf(text),
    isMacro: (name) =>
      isDefined(name) ||
      has(String.raw`^[ \t]*\.macro[ \t]+${name}\b`) ||
      // Capitals are the custom for a macro that wraps the instruction of that name.
      (/[A-Z]/.test(name) && has(String.raw`^[ \t]*[.#][ \t]*include\b`)),
    mayExpand(name) {
      if (name.startsWith('\\')) return has(String.raw`\b${escapeRegExp(name.slice(1))}[ \t]*:[ \t]*vararg`);
      if (isDefined(name))
        return !has(String.raw`^[ \t]*#[ \t]*define[ \t]+${escapeRegExp(name)}[ \t]+[(-]*\d[^,\n]*$`);
      const isSet = has(
        String.raw`^[ \t]*(?:\.(?:set|equ)[ \t]+${escapeRegExp(name)}\b|${escapeRegExp(name)}[ \t]*[=:])`,
      );
      // It may come from a header, or be the parameter of a macro.
      return !isSet && has(String.raw`^[ \t]*(?:#[ \t]*(?:include|define[ \t]+\w+\()|\.altmacro)`);
    },
  };
}
