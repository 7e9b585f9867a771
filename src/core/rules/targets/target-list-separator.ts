import { dirname, join } from '../../../base/paths';
import { isReworked } from '../../analysis/cmake-project';
import { compilesOf } from '../../analysis/compiles';
import { validTargets } from '../../analysis/target-ids';
import { type TargetList, targetListsOf } from '../../analysis/target-lists';

import { findVariable } from '../../knowledge/variables';
import { parseTargetId } from '../../targets/target-id';
import type { Rule } from '../rule';
import { replaceFor } from '../fixes';

const NAMES: Readonly<Record<string, string>> = { ';': 'semicolons', ',': 'commas', ' ': 'spaces' };
const ONE_TARGET_OPTION = /^-D(CMAKE_HIP_ARCHITECTURES|(?:AMD)?GPU_TARGETS)(?::\w+)?=gfx[\w:+-]+[,;]?$/;

export const targetListSeparator: Rule = {
  id: 'target-list-separator',
  severity: 'error',
  evidence: 'text',
  summary: 'A target list has the wrong separator for the tool that reads it',
  why: `Each tool splits its list in its own way, and takes what it cannot split as one invalid target.

| List | Separators |
| --- | --- |
| \`--offload-arch=\`, \`HCC_AMDGPU_TARGET\` | comma |
| \`CMAKE_HIP_ARCHITECTURES\`, \`GPU_TARGETS\`, \`AMDGPU_TARGETS\` | semicolon; a comma works because clang splits it |
| \`PYTORCH_ROCM_ARCH\` | semicolon, space or comma, one at a time and none at the end |
| \`GPU_ARCHS\` (AITER) | semicolon |
| \`TRITON_OVERRIDE_ARCH\`, \`FLYDSL_GPU_ARCH\` | one target only |`,
  example: {
    file: 'build.sh',
    bad: 'cmake -DGPU_TARGETS="gfx90a gfx942" .',
    good: 'cmake -DGPU_TARGETS="gfx90a;gfx942" .',
  },
  *checkFile(context) {
    for (const { inputs, words, targets } of compilesOf(context.facts)) {
      const loose =
        targets.length > 0
          ? inputs.find(({ text }) => text.startsWith('gfx') && parseTargetId(text.replace(/,$/, '')).id)
          : undefined;
      const at = loose && words[loose.index]?.value.at;
      if (at)
        yield {
          at,
          message: `After a space, the compiler takes ${loose.text} as the name of a file. Join the targets of --offload-arch with commas alone.`,
        };
    }
    for (const { words } of context.facts.commands.filter(({ name }) => name === 'cmake')) {
      for (const [index, { value, at }] of words.entries()) {
        const name = ONE_TARGET_OPTION.exec(words[index - 1]?.value.text ?? '')?.[1];
        // With no other operand, it may be a folder that is named after its GPU.
        const hasFolder = words.slice(1).some((word) => /^(?:-S|\.)/.test(word.value.text));
        const isFolder = !hasFolder && context.workspace.list(join(dirname(at.file), value.text)).length > 0;
        if (!name || !/^gfx[\da-f]+$/.test(value.text) || !parseTargetId(value.text).id || isFolder) continue;
        yield {
          at,
          message: `After a space, CMake takes ${value.text} as a folder, and not as part of ${name}. Join the targets with semicolons, in quotes.`,
        };
      }
    }
    for (const list of targetListsOf(context.facts)) {
      const { written, consumer } = list;
      const problem = consumer.separators === undefined ? undefined : problemOf(list, consumer.separators);
      if (!problem || validTargets(written.matches(/[^\s,;]+/g)).length === 0 || isReworked(context, list)) continue;
      const best = consumer.separators?.[0];
      const mended =
        best &&
        written.known
          ?.split(/[\s,;]+/)
          .filter(Boolean)
          .join(best);
      yield {
        at: written.editable ?? list.at,
        message: `${problem}.${mended ? ` Write "${mended}".` : ''}`,
        fix: replaceFor(list, written, mended || undefined, 'safe'),
      };
    }
  },
};

function problemOf(
  { name, written, assignment, consumer: { reader, trimsItems, emptyItemAt } }: TargetList,
  separators: string,
): string | undefined {
  if (!/[\s,;]/.test(written.text) || /["'\\]/.test(written.text)) return undefined;
  // Other projects have a list of their own under a shared name.
  if (findVariable(name)?.shared && assignment?.uses.has('referenced')) return undefined;
  const text = trimsItems ? written.text.replace(/\s*([,;])\s*/g, '$1') : written.text;
  const wrong = text
    .trim()
    .replace(/\s/g, ' ')
    .match(/[ ,;]/g)
    ?.find((character) => !separators.includes(character));
  if (wrong && separators === '') return `${reader} takes one target in ${name}, not a list`;
  if (wrong) return `${reader} does not split ${name} at ${NAMES[wrong]}, so the list becomes one invalid target`;
  const hasEmptyItem = emptyItemAt && written.known?.split(new RegExp(`[${emptyItemAt}]`)).includes('');
  return hasEmptyItem ? `${reader} reads the extra separator in ${name} as an empty target` : undefined;
}
