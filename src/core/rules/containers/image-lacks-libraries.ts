import { librariesUsed } from '../../analysis/library-uses';
import { mentions as scriptMentions } from '../../analysis/mentions';
import { runsUnreadScript } from '../../analysis/system-installs';
import { HOLE } from '../../config/facts/value';
import { findImage } from '../../knowledge/images';
import { TORCH } from '../../knowledge/packages';
import { usesSystemLibraries } from '../../stack/system';
import { replaceWith } from '../fixes';
import type { Rule } from '../rule';
import { runTimePackagesInBuilds } from './run-time-packages';

const BRINGS_LIBRARIES = new RegExp(
  `(?:apt|apt-get|dnf|yum) .*(?:rocm|${HOLE}|\\.deb)|amdgpu-install|^cp .*/opt/rocm`,
  'm',
);

/** They are built from source, or come inside wheels. */
const OWN_LIBRARIES = /^git clone .*(?:roc|hip)|torch|rocm-sdk|rocm\[/im;

export const imageLacksLibraries: Rule = {
  id: 'image-lacks-libraries',
  severity: 'warning',
  evidence: 'text',
  summary: "A slim ROCm image, and something in it that needs ROCm's math libraries",
  why: `\`rocm/dev-*\` images hold the compiler and the runtime. rocBLAS, hipBLAS and MIOpen come only with the \`-complete\` tags. Without them CMake stops at \`find_package(hipblas)\`, and a package that loads them fails to import. PyTorch's wheels bring their own.

The rule takes that need from a package, a build option, a \`-l\` flag, a required \`find_package\` of the project that the image configures, or an import of the Python script that it runs.

With \`--no-install-recommends\`, \`rocm-hip-libraries\` and \`hipblas\` bring only what programs need to run. A build needs the \`-dev\` packages.`,
  example: {
    file: 'Dockerfile',
    bad: 'FROM rocm/dev-ubuntu-24.04:6.4.1\nRUN cmake -B build -DGGML_HIP=ON -DGPU_TARGETS=gfx1100',
    good: 'FROM rocm/dev-ubuntu-24.04:6.4.1-complete\nRUN cmake -B build -DGGML_HIP=ON -DGPU_TARGETS=gfx1100',
  },
  *checkFile(context) {
    const { facts } = context;
    yield* runTimePackagesInBuilds(context);
    for (const command of facts.commands) {
      const { image, kind } = command.scope.site;
      const lacks = image?.isRocm && kind === 'build' ? findImage(image.name.text)?.row.lacks : undefined;
      if (!image || !lacks || command.scope.uncertain) continue;
      const use = librariesUsed(context, command).find(({ library }) => lacks.libraries.includes(library));
      if (!use || mayBring(lacks.libraries, (pattern) => scriptMentions(facts, pattern))) continue;
      if (scriptMentions(facts, OWN_LIBRARIES) || facts.commands.some(runsUnreadScript)) return;
      const full = image.name.text.replace(/(?<=:)[^:@]*$/, lacks.tag);
      yield {
        at: image.name.at,
        message: `${image.name.text} lacks ${lacks.what}, and ${use.user} needs ${use.library}. Use ${full}, or install ${use.library}.`,
        related: [{ at: command.at, message: 'It is needed here' }],
        fix: replaceWith(image.name, full, 'guess'),
      };
    }
  },
  *checkStack({ components, mentions }) {
    const { name, image } = components.find((component) => component.image) ?? {};
    const lacks = image?.row.lacks;
    const hasOwn = components.some((component) => component.name === TORCH && component.backend === 'rocm');
    const user = components.find(
      (component) => usesSystemLibraries(component) && !(hasOwn && component.origin === 'index'),
    );
    if (!name || !lacks || !user || mayBring(lacks.libraries, mentions)) return;
    const full = image.written.text.replace(/(?<=:)[^:@]*$/, lacks.tag);
    yield {
      component: name,
      at: image.written.at,
      problem: `${name} lacks ${lacks.what}, which ${user.name} needs.`,
      step: `Use ${full}, or install rocm-libs.`,
      related: [{ at: user.at, message: 'They are needed here' }],
      fix: replaceWith(image.written, full, 'guess'),
    };
  },
};

function mayBring(libraries: readonly string[], mentions: (pattern: RegExp) => boolean): boolean {
  return mentions(BRINGS_LIBRARIES) || mentions(new RegExp(` install .*(?<![\\w-])(?:${libraries.join('|')})`));
}
