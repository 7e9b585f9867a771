import { countOf } from '../../../base/prose';
import { preemptibleObjects } from '../../audit/preemptible';
import { brokenLinks } from '../../audit/visibility';
import { someSymbols } from '../../audit/wording';
import type { Rule } from '../rule';

const SYMBOLS_SHOWN = 10;

export const preemptibleDeviceSymbol: Rule = {
  id: 'preemptible-device-symbol',
  severity: 'warning',
  evidence: 'project',
  summary: 'A relocatable code object has `R_AMDGPU_REL32_LO` relocations against preemptible symbols',
  why: `A code object is a shared library, where a global symbol of default visibility may be replaced at load time. A
PC-relative reference cannot follow it, so \`ld.lld\` stops with "relocation R_AMDGPU_REL32_LO cannot be used against
symbol; recompile with -fPIC". \`-fPIC\` does not help: the symbol has to be hidden or protected.

The rule is quiet when another object of the same link, or one nearby where no link is known, hides the symbol; when a
linked code object already holds it; and when the link has \`-Bsymbolic\` or a version script.`,
  *checkBuild(facts) {
    for (const { binary, object, symbols, declarer } of preemptibleObjects(facts)) {
      const { path, build, image } = binary;
      // A link that also compiles may hide the symbols in an object that is not written yet, or is deleted.
      if (build?.steps[image?.link ?? -1]?.kind === 'compile') {
        if (!declarer || brokenLinks(facts).some((found) => found.image === image)) continue;
      }
      const related = declarer && [{ at: { file: declarer.path }, message: 'It declares them without hiding them.' }];
      const cause = image?.basis === 'link' ? `${build?.folder} ${image.link}` : undefined;
      yield { at: { file: path }, message: describe(object, symbols), related, cause };
    }
  },
};

function describe(object: string, names: readonly string[]): string {
  return (
    `${object} has R_AMDGPU_REL32_LO relocations against ${countOf(names.length, 'preemptible symbol')} of default ` +
    `visibility: ${someSymbols(names, SYMBOLS_SHOWN)}. ld.lld rejects them unless another object of the link hides ` +
    'them. Add .hidden or .protected where they are defined, or remove -fvisibility= from the compile that declares them.'
  );
}
