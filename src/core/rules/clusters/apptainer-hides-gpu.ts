import { basename, dirname, join } from '../../../base/paths';
import { programRuns } from '../../analysis/compiles';
import type { RuleContext } from '../../analysis/context';
import { mentions } from '../../analysis/mentions';
import { describeImage } from '../../config/facts/image';
import type { Command } from '../../config/facts/facts';
import { HOLE, type Value } from '../../config/facts/value';
import { type ApptainerRun, parseApptainerRun } from '../../config/programs/apptainer';
import { textsOf, valuesOf } from '../../config/programs/arguments';
import { nameOf, needsGpu } from '../../config/programs/purpose';
import { programIs } from '../../knowledge/programs';
import { replaceWith } from '../fixes';
import type { Rule } from '../rule';

const CONTAINS = /^(?:--contain(?:all)?|--compat|-[a-zA-Z]*[cC][a-zA-Z]*)$/;
const SET_OUTSIDE = /(?:APPTAINER|SINGULARITY)_(?:ROCM|BIND\w*=.*\/dev)/;
const ROCM_TOOL = /^(?:rocminfo|rocm-smi|amd-smi|rocm-bandwidth-test|rocprof\w*)$/;

export const apptainerHidesGpu: Rule = {
  id: 'apptainer-hides-gpu',
  severity: 'warning',
  evidence: 'text',
  blames: 'container',
  summary: 'Apptainer hides the AMD GPU from a ROCm image',
  why: `\`--contain\`, \`--containall\` and \`--compat\` give the container a minimal \`/dev\`, to which only \`--rocm\` or \`--bind\` adds the GPU. \`--nv\` adds NVIDIA's devices alone.

Without those options all of \`/dev\` is there, so leaving out \`--rocm\` is no fault, and \`--nv\` gets a note. An image is known to be for ROCm by its name, by what the script pulls or builds it from, by the definition file of the same name, or because it runs one of ROCm's tools.`,
  example: {
    file: 'run.sh',
    bad: 'apptainer exec --containall docker://rocm/pytorch python train.py',
    good: 'apptainer exec --containall --rocm docker://rocm/pytorch python train.py',
  },
  *checkFile(context) {
    for (const command of programRuns(context.facts)) {
      const run = programIs(command.name, 'apptainer') && parseApptainerRun(command);
      if (!run) continue;
      const { options, image } = run;
      const program = programOf(command, run);
      const [contain] = valuesOf(options, CONTAINS);
      const [nvidia] = valuesOf(options, /^--nv$/);
      const mayGiveGpu =
        options.some(({ name }) => name === '--rocm' || name === '--device' || name === HOLE) ||
        valuesOf(options, /^(?:-B|--bind|--mount)$/).some(
          ({ value }) => value.text.includes('/dev') || value.text === HOLE,
        );
      if (
        !(contain ?? nvidia) ||
        mayGiveGpu ||
        !(ROCM_TOOL.test(nameOf(program[0]?.value) ?? '') || isForRocm(context, image.value)) ||
        mentions(context.facts, SET_OUTSIDE)
      )
        continue;
      const fix = nvidia && replaceWith(nvidia.value, '--rocm', 'guess');
      if (contain && (nvidia ?? needsGpu(program)))
        yield {
          at: contain.at,
          fix,
          message: `${contain.value.text} leaves /dev/kfd and /dev/dri out of the container, so ROCm finds no GPU, unless the site always uses --rocm. ${nvidia ? 'Replace --nv with --rocm' : 'Add --rocm'}.`,
        };
      else if (nvidia)
        yield {
          at: nvidia.at,
          fix,
          severity: 'info',
          message: "--nv mounts NVIDIA's libraries, and does nothing for this ROCm image. Remove it, or write --rocm.",
        };
    }
  },
};

/** A runscript is handed the words after the image, and that of a Docker image with no entry point runs them. */
function programOf({ words }: Command, { verb, image, command }: ApptainerRun): ApptainerRun['command'] {
  return verb === 'run' ? words.slice(words.indexOf(image) + 1) : command;
}

/** The address that the script pulls or builds the image's file from. */
function originOf(commands: readonly Command[], image: Value): Value | undefined {
  const file = basename(image.text);
  if (file.includes(HOLE)) return undefined;
  const maker = commands.findLast(({ name, words }) => {
    const texts = textsOf(words);
    return (
      programIs(name, 'apptainer') &&
      /^(?:pull|build)$/.test(texts[1] ?? '') &&
      texts.some((text) => basename(text) === file)
    );
  });
  return maker?.words.find(({ value }) => /^(?:docker|oras|library):\/\//.test(value.text))?.value;
}

function isForRocm({ facts, factsOf, workspace }: RuleContext, image: Value): boolean {
  const isFromRegistry = image.text.includes('://');
  if (describeImage(isFromRegistry ? image : image.as(basename(image.text))).isRocm) return true;
  const [origin] = originOf(facts.commands, image)?.groups(/:\/\/(.+)/d) ?? [];
  if (origin) return describeImage(origin).isRocm;
  const name = basename(image.text).replace(/\.(?:sif|simg)$/, '.def');
  const folder = dirname(facts.file);
  const definition =
    name.endsWith('.def') && workspace.list(folder).includes(name) ? factsOf(join(folder, name)) : undefined;
  return definition?.launches.at(-1)?.scope.site.image?.isRocm === true;
}
