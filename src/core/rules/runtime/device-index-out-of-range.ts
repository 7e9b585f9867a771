import { countOf } from '../../../base/prose';
import { contains } from '../../../base/span';
import type { RuleContext } from '../../analysis/context';
import { distinctLaunches } from '../../analysis/environments';
import { hipMask, isMeantForRocm } from '../../analysis/gpus';
import { gpusOfStep } from '../../analysis/job-steps';
import { type Assignment, type Env, type KnownSetting, knownSetting, type Launch } from '../../config/facts/facts';
import type { Related, Report } from '../../findings/finding';
import { HIP_MASK, ROCR_MASK } from '../../knowledge/tables/variables';
import { parseMask } from '../../runtime/masks';
import { replaceWith, setHere } from '../fixes';
import type { Rule } from '../rule';
import { maskUnderServer } from './server-masks';
import { toolkitGpus } from '../../analysis/container-toolkit';

/** The GPUs that a mask chooses from. */
interface Supply {
  readonly count: number;
  /** Completes "but …". */
  readonly reason: string;
  /** Whether indices were numbered anew, so that the writer most likely meant all that are left. */
  readonly renumbered: boolean;
  readonly related?: Related;
  readonly uuids?: readonly string[];
  /** The indices of the GPUs that are not integrated, where that is known. */
  readonly cards?: readonly number[];
}

/** An index that no machine has is a common way to ask for no GPU. */
const HIDES_ALL = /^9{2,}$/;
const LOCAL_RANK = /^SLURM_LOCALID$|LOCAL_?RANK/;

export const deviceIndexOutOfRange: Rule = {
  id: 'device-index-out-of-range',
  severity: 'error',
  evidence: 'text',
  summary: 'A device mask, such as HIP_VISIBLE_DEVICES, names a GPU that is not there',
  why: `\`ROCR_VISIBLE_DEVICES\` is applied first, and the GPUs that it keeps are numbered again from 0; \`HIP_VISIBLE_DEVICES\` uses the new numbers. Slurm, Kubernetes and single render nodes renumber in the same way. So \`2,3\` in both masks leaves no GPU at all.

ollama before 0.30 sets the first mask itself, so a HIP mask above 0 hides its GPU. That is a note unless the image's tag shows such a release.

When you have named a machine, indices are also checked against its GPUs.`,
  example: {
    file: 'train.sh',
    bad: 'export ROCR_VISIBLE_DEVICES=2,3\nexport HIP_VISIBLE_DEVICES=2,3',
    good: 'export ROCR_VISIBLE_DEVICES=2,3\nexport HIP_VISIBLE_DEVICES=0,1',
  },
  *checkFile(context) {
    for (const launch of distinctLaunches(context.facts)) {
      const { env, scope } = launch;
      const perRank = scope.site.windows ? undefined : rankInBothMasks(env);
      if (perRank) yield perRank;
      const rocr = scope.site.windows ? undefined : knownSetting(env, ROCR_MASK);
      const hip = hipMask(env);
      const given = rocr || hip ? supplyOf(context, launch) : undefined;
      if (rocr && given) yield* beyond(rocr, given);
      if (hip && !scope.site.windows) yield* maskUnderServer(context, launch, hip);
      const left = rocr ? keptBy(rocr) : given;
      if (hip && left && isMeantForRocm(context, hip.name, env, scope)) yield* beyond(hip, left);
    }
  },
};

/** Each rank keeps one GPU, so the same number in HIP's mask fits rank 0 alone. */
function rankInBothMasks({ bindings }: Env): Report | undefined {
  const [rocr, hip] = [bindings.get(ROCR_MASK)?.assignment, bindings.get(HIP_MASK)?.assignment];
  if (!rocr || !hip || rocr.value.known !== undefined || hip.value.known !== undefined) return undefined;
  const rankIn = ({ refersTo }: Assignment): string | undefined =>
    refersTo.find(({ name, isWhole }) => isWhole && LOCAL_RANK.test(name))?.name;
  const rank = rankIn(hip);
  if (!rank || rank !== rankIn(rocr)) return undefined;
  return {
    at: hip.valueAt,
    subject: { variable: HIP_MASK },
    severity: 'warning',
    message: `${ROCR_MASK} leaves each rank one GPU, numbered again from 0, so with ${rank} in ${HIP_MASK} too, every rank but the first sees no GPU. Write 0, or remove it.`,
    related: [setHere(rocr)],
  };
}

/** Undefined for a mask that is faulty or keeps nothing, which is for another rule to report. */
function keptBy(rocr: KnownSetting): Supply | undefined {
  const {
    entries: { length: count },
    stop,
  } = parseMask(ROCR_MASK, rocr.text);
  if (count === 0 || stop) return undefined;
  return {
    count,
    reason: `${ROCR_MASK}=${rocr.text} leaves ${countOf(count, 'GPU')}`,
    renumbered: true,
    related: setHere(rocr.assignment),
  };
}

function supplyOf({ gpusFor, facts }: RuleContext, launch: Launch): Supply | undefined {
  const { scope, env } = launch;
  const { kind } = scope.site;
  const hasOnlyToolkit = (): boolean =>
    facts.containers.some((each) => each.scope.site === scope.site && !each.privileged && each.devices.length === 0);
  const listed = toolkitGpus(env);
  const gpus = gpusOfStep(facts, launch) ?? scope.site.gpus ?? (listed && hasOnlyToolkit() ? listed : undefined);
  if (scope.uncertain) return undefined;
  if (gpus) {
    const reason = `the ${kind === 'container' ? 'container' : 'job'} is given ${countOf(gpus.count, 'GPU')}`;
    return {
      count: gpus.count,
      reason,
      renumbered: true,
      related: { at: gpus.at, message: 'The GPUs are given here' },
    };
  }
  const all = gpusFor(scope);
  const uuids = all?.flatMap(({ uuid }) => uuid?.toUpperCase() ?? []);
  return (
    all && {
      count: all.length,
      reason: `the machine has ${countOf(all.length, 'GPU')}`,
      renumbered: false,
      uuids: uuids?.length ? uuids : undefined,
      cards: all.flatMap(({ integrated }, index) => (integrated ? [] : index)),
    }
  );
}

function* beyond(mask: KnownSetting, { count, reason, renumbered, related, uuids, cards }: Supply): Iterable<Report> {
  const { entries } = parseMask(mask.name, mask.text);
  const place = entries.findIndex((entry) =>
    typeof entry === 'number' ? entry >= count : uuids?.some((uuid) => uuid.startsWith(entry)) === false,
  );
  if (place < 0 || HIDES_ALL.test(mask.text)) return;
  const usable = cards?.length ? cards : Array.from({ length: Math.min(count, entries.length) }, (_, index) => index);
  const valid = usable.slice(0, entries.length).join(',');
  yield {
    at: mask.at,
    subject: { variable: mask.name },
    severity: place === 0 ? 'error' : 'warning',
    message: `${mask.name} names GPU ${entries[place]}, but ${reason}${renumbered ? ', numbered again from 0' : ''}, so the program sees ${place === 0 ? 'no GPU' : `only ${place}`}. Write ${valid}, or remove it.`,
    related: related && [related],
    fix: contains(mask.at, mask.value.at) ? replaceWith(mask.value, valid, 'guess') : undefined,
  };
}
