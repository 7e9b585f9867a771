import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { KernelRef, PressureCause, PressureReport } from '../../protocol/inspector';
import { Icon } from '../components/icon';
import { Loaded, Notice } from '../components/states';
import { useRequest } from '../hooks/use-request';
import { useRevision } from '../hooks/use-revision';
import { act } from '../host';
import { Chart } from './chart';
import { unpackCurve } from './curve';
import { HotTable } from './hot-table';
import type { Pointed } from './pointing';

/** These reach no memory. */
const CHEAP_CAUSES: readonly PressureCause['kind'][] = ['agpr-spills', 'sgpr-spills', 'occupancy'];

interface Props {
  kernel: KernelRef;
  title: string;
  revision: number;
}

/** Where and why a kernel spills. */
export function Pressure({ kernel, title, revision }: Props): JSX.Element {
  const tools = useRevision('objdumpChanged');
  const request = useRequest('pressure', { kernel }, { revision: revision + tools, costly: true });
  // The cursor and the zoom count instructions, so they end with the code that they were for.
  const code = useMemo(() => JSON.stringify(request.value?.curve?.series), [request.value]);
  return (
    <div class="pressure">
      <Loaded request={request} activity="Analyzing the kernel">
        {(report) => <Report key={code} kernel={kernel} title={title} report={report} />}
      </Loaded>
    </div>
  );
}

type ReportProps = Omit<Props, 'revision'> & { report: PressureReport };

function Report({ kernel, title, report }: ReportProps): JSX.Element {
  const { summary, causes, lines, loops, missing, doubts } = report;
  const curve = useMemo(() => report.curve && unpackCurve(report.curve), [report]);
  const [chosen, setChosen] = useState<Pointed>();
  const [previewed, setPreviewed] = useState<Pointed>();
  const open = (pointed: Pointed): void => {
    const { at, source } = pointed.place;
    setChosen(pointed);
    act('showInstruction', { kernel, title, address: curve?.addresses[at] ?? 0, source });
  };
  const [first, ...others] = causes.map((cause) => <Cause cause={cause} onOpen={open} />);
  return (
    <>
      {first}
      {summary && <p>{summary}</p>}
      {curve && (
        <Chart
          kernel={kernel}
          report={report}
          curve={curve}
          chosen={chosen}
          previewed={previewed}
          onChoose={setChosen}
          onOpen={open}
        />
      )}
      {others}
      {missing.map((text) => (
        <Notice icon="info">{text}</Notice>
      ))}
      {doubts.map((text) => (
        <Notice icon="unknown">Unsure: {text}</Notice>
      ))}
      <div class="tables">
        <HotTable title="Hottest lines" rows={lines} onPreview={setPreviewed} onOpen={open} />
        <HotTable title="Hottest loops" rows={loops} onPreview={setPreviewed} onOpen={open} />
      </div>
    </>
  );
}

function Cause({ cause, onOpen }: { cause: PressureCause; onOpen: (pointed: Pointed) => void }): JSX.Element {
  const { kind, text, cure, place } = cause;
  return (
    <div class="notice cause">
      <Icon name={CHEAP_CAUSES.includes(kind) ? 'info' : 'warning'} />
      <div>
        <p>
          {text}{' '}
          {place && (
            <button class="link" aria-label={`Go to ${place.name}`} onClick={() => onOpen({ place })}>
              Go there
            </button>
          )}
        </p>
        {cure && (
          <p>
            <strong>Cure:</strong> {cure}
          </p>
        )}
      </div>
    </div>
  );
}
