// What reaches a compiler, or a shell, by other ways than its arguments.
import { InputError } from '../../../base/input-error';
import { dirname, resolvePath } from '../../../base/paths';
import { configFileWords } from '../../command-line/response-files';
import { splitWords } from '../../command-line/words';
import type { FileSystem } from '../../io/interfaces';
import { optionalText } from '../../io/text';
import { flagThatWrites, withoutOutputFlags } from './device-flags';

export type Variables = Readonly<Record<string, string>>;

const APPENDED = 'HIPCC_COMPILE_FLAGS_APPEND';
const OVERRIDES = 'CCC_OVERRIDE_OPTIONS';
/** They add flags or choose a program, so the user sees them even where they come from the editor. */
const CLANG_READS = [OVERRIDES];
const HIPCC_READS = [APPENDED, 'HCC_AMDGPU_TARGET', 'HIP_CLANG_LAUNCHER', 'HIP_CLANG_PATH', ...CLANG_READS];

/** hipcc builds a line for a shell, and leaves these unquoted in it (hipcc.pl, and hipBin_amd.h in ROCm/llvm-project). */
const UNQUOTED =
  /^(?:--(?:offload-arch|amdgpu-target|amdhsa-code-object-version|rocm-path|hip-path)|(?:HIP|HCC|ROCM|DEVICE_LIB)\w*)=|\.(?:a|lo)$/;
const SHELL_SYNTAX = /[$`;&|<>\n]/;

/** Those of the entry, over those of the editor that change the command. */
export function variablesFor(isHipcc: boolean, own: Variables, inherited: Partial<Variables>): Variables {
  // Left to itself, hipcc may pick NVIDIA's compiler where it finds one.
  const variables: Record<string, string> = isHipcc ? { HIP_PLATFORM: 'amd' } : {};
  for (const name of isHipcc ? HIPCC_READS : CLANG_READS) if (inherited[name]) variables[name] = inherited[name];
  return { ...variables, ...own };
}

export function appendedFlags(variables: Variables): string[] {
  return splitWords(variables[APPENDED] ?? '');
}

export function withoutAppendedOutput(variables: Variables): Variables {
  const all = appendedFlags(variables);
  const kept = withoutOutputFlags(all, () => false);
  if (kept.length === all.length && kept.every((word, index) => word === all[index])) return variables;
  return { ...variables, [APPENDED]: kept.map((word) => word.replace(/[^\w@%+=:,./-]/g, '\\$&')).join(' ') };
}

/** Throws InputError for a word that looks like plain text in the command, and that hipcc would run. */
export function refuseShellSyntax(subject: string, args: readonly string[], variables: Variables): void {
  const settings = Object.entries(variables).map(([name, value]) => `${name}=${value}`);
  const word = [...settings, ...args].find((each) => UNQUOTED.test(each) && SHELL_SYNTAX.test(each));
  if (word === undefined) return;
  throw new InputError(
    `${subject} has ${word}, which hipcc would hand to a shell unquoted. Write a plain value there.`,
  );
}

function configsNamed(words: readonly string[]): string[] {
  return words.flatMap(
    (word, index) => (word === '--config' ? words[index + 1] : /^(?:--config=|@)(.+)/.exec(word)?.[1]) ?? [],
  );
}

/** The text of each file that `--config` names, and of those that they name. */
export function configsOf(files: FileSystem, args: readonly string[], directory: string): Record<string, string> {
  const configs: Record<string, string> = {};
  const paths = new Set(configsNamed(args).map((name) => resolvePath(directory, name)));
  for (const path of paths) {
    const text = optionalText(files, path);
    if (text === undefined) continue;
    configs[path] = text;
    for (const name of configsNamed(configFileWords(text)))
      paths.add(resolvePath(dirname(path), name.replace(/^<CFGDIR>\/?/, '')));
  }
  return configs;
}

/** Throws InputError for a flag that writes a file, in a place that cannot be rewritten. */
export function refuseHiddenOutput(
  subject: string,
  configs: Readonly<Record<string, string>>,
  variables: Variables,
): void {
  const places = [
    ...Object.entries(configs).map(([path, text]) => [path, configFileWords(text)] as const),
    [
      OVERRIDES,
      Array.from((variables[OVERRIDES] ?? '').matchAll(/(?<![^\s#])[+^](\S+)/g), ([, word = '']) => word),
    ] as const,
  ];
  for (const [place, words] of places) {
    const flag = flagThatWrites(words);
    if (flag === undefined) continue;
    throw new InputError(
      `${subject} takes ${flag} from ${place}, and so would write files in your tree. Move that flag to the command, where it is left out.`,
    );
  }
}
