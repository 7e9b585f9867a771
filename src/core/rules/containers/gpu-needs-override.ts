import type { RuleContext } from '../../analysis/context';
import { mentions } from '../../analysis/mentions';
import { releaseInstalledIn } from '../../analysis/repositories';
import { installsRocm, rocmVersionFor } from '../../analysis/rocm-version';
import { type Env, hasTrait, knownSetting } from '../../config/facts/facts';
import type { Report } from '../../findings/finding';
import type { Support } from '../../knowledge/schemas/stack';
import { OWN_TENSILE_FILES } from '../../knowledge/tables/libraries';
import { OVERRIDE_VARIABLE } from '../../knowledge/tables/variables';
import type { DeviceCode } from '../../packages/device-code';
import { codeOfRelease, gpusOf, partsWithCode } from '../../stack/gpus';
import { overridePlaces } from '../../stack/override-places';
import { imageOnRocblas, packageOnRocblas } from '../../stack/rocblas-users';
import { codeOfList } from '../../stack/source-builds';
import type { StackGpu } from '../../stack/stack';
import { type ProgramStart, programStartsOf } from '../../stack/starts';
import { rocblasBuildsOf, systemCode } from '../../stack/system';
import { lacksCode, remedyFor, usualCode } from '../../stack/usual-code';
import type { Rule } from '../rule';

/** Signs of another back end, or of libraries that are built for more GPUs than AMD's usual packages. */
const OTHER_LIBRARIES = /vulkan|zluda|directml|therock|nightlies\.amd|repo\.amd\.com|ollama-for-amd|rocmlibs/i;
const ANY_OVERRIDE = new RegExp(OVERRIDE_VARIABLE);

export const gpuNeedsOverride: Rule = {
  id: 'gpu-needs-override',
  severity: 'warning',
  evidence: 'machine',
  summary: "An application or a ROCm container runs on a GPU that ROCm's libraries have no code for",
  why: `Prebuilt ROCm libraries cover only some members of each Radeon family. Their siblings, such as the RX 6700 XT (gfx1031) or a Ryzen's own GPU (gfx90c), run that code once \`HSA_OVERRIDE_GFX_VERSION\` presents them as one of those.

The rule checks ollama, llama.cpp and similar programs, Python programs that ask for the GPU, and ROCm images and wheels whose contents are not known. Where the release is not known, only a GPU that ROCm 6.0 to 7.2 all lack is reported. It is quiet when a file nearby sets the override, or when Vulkan or other libraries are in use.`,
  *checkFile(context) {
    for (const start of programStartsOf(context)) yield* judgeStart(context, start);
  },
  *checkStack(stack) {
    const { gpus, platform, container, env } = stack;
    // What is known of an image or of its packages is judged by no-code-for-gpu.
    if (gpus.length === 0 || stack.isConditional || env.opaque || partsWithCode(stack).length > 0) return;
    const user = packageOnRocblas(stack) ?? imageOnRocblas(stack);
    if (!user || stack.mentions(OTHER_LIBRARIES) || stack.mentions(OWN_TENSILE_FILES)) return;
    const { title, release, at } = user;
    const [code] = release ? codeOfRelease(release, platform) : [usualCode(platform)];
    const gpu = code && gpus.find((each) => each.processor !== undefined && lacksCode(code, each));
    if (!code || !gpu || isMeantForAnother(env, gpu)) return;
    if (!stack.override && (stack.mentions(ANY_OVERRIDE) || stack.mayGetOverride(ANY_OVERRIDE))) return;
    yield {
      component: user.name,
      at: stack.override?.at ?? at,
      subject: { variable: OVERRIDE_VARIABLE, target: gpu.runsAs },
      problem: `Assuming that ${title} has AMD's prebuilt libraries, it cannot use the GPU: ${code.holder} has no code for ${gpu.runsAs}.`,
      ...remedyFor(code, gpu, platform, container ? 'in this container' : 'for the program'),
    };
  },
};

/** Then the choice of the GPU is the fault, which mask-selects-wrong-gpu reports. */
function isMeantForAnother(env: Env, { runsAs }: StackGpu): boolean {
  const built = codeOfList(knownSetting(env, 'PYTORCH_ROCM_ARCH')?.value);
  return built !== undefined && env.bindings.has('HIP_VISIBLE_DEVICES') && !built.targets.includes(runsAs);
}

function* judgeStart(context: RuleContext, start: ProgramStart): Iterable<Report> {
  const { facts } = context;
  const { application, way, scope, env } = start;
  const destination = context.destinationFor(scope);
  const isForServer = way === 'service' || way === 'client';
  if (!destination || scope.uncertain || env.opaque || (isForServer && env.bindings.has(OVERRIDE_VARIABLE))) return;
  const platform = scope.site.windows ? 'windows' : destination.machine?.platform === 'wsl' ? 'wsl' : 'linux';
  const code = codeUnder(context, start, platform);
  const gpu = code && gpusOf(destination, env, platform).find((each) => lacksCode(code, each));
  const signs = [OTHER_LIBRARIES, OWN_TENSILE_FILES, application?.leavesGpu, way === 'client' ? /_HOST=/ : undefined];
  if (!code || !gpu || OTHER_LIBRARIES.test(facts.file.slice(context.root.length))) return;
  if (isMeantForAnother(env, gpu) || signs.some((sign) => sign && mentions(facts, sign))) return;
  const given = platform === 'windows' ? undefined : knownSetting(env, OVERRIDE_VARIABLE);
  const places = given || platform === 'windows' ? undefined : overridePlaces(context, start);
  // An override that only the service gets is for override-misses-server.
  if (places && (places.elsewhere || places.units.length > 0)) return;
  const where =
    way === 'direct'
      ? 'before this line'
      : way === 'unit'
        ? 'with Environment= under [Service]'
        : `for its service, with systemctl edit ${application?.server?.unit}`;
  const assumption = !application
    ? "Assuming that this program uses AMD's prebuilt libraries"
    : application.bringsLibraries
      ? `Assuming that ${application.title} uses its bundled libraries`
      : `Assuming that this ${application.title} is built for ROCm`;
  yield {
    at: given?.at ?? start.at,
    subject: { variable: OVERRIDE_VARIABLE, target: gpu.runsAs },
    message: `${assumption}, ${application?.symptom ?? 'it cannot use the GPU'}: ${code.holder ?? 'rocBLAS'} has no code for ${gpu.runsAs}. ${remedyFor(code, gpu, platform, where).step}`,
  };
}

/** Undefined where nothing shows that the program uses ROCm, or what that ROCm has. */
function codeUnder(
  context: RuleContext,
  { application, scope, env }: ProgramStart,
  platform: Support['platform'],
): DeviceCode | undefined {
  const { facts } = context;
  if (!application || application.bringsLibraries) return usualCode(platform);
  // A build in the same file is judged by no-code-for-gpu.
  if (rocblasBuildsOf(facts).size > 0) return undefined;
  const destination = context.destinationFor(scope);
  const rocm = installsRocm(facts) ? releaseInstalledIn(facts, scope) : rocmVersionFor(context, scope, env);
  if (rocm) return systemCode(rocm.version, platform, destination)[0];
  return hasTrait(facts, 'mentions-rocm') && !destination?.machine?.installs.length ? usualCode(platform) : undefined;
}
