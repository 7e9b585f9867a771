import type { JSX } from 'preact';
import { Select, TextBox } from '../components/controls';
import { Loaded, Notice, Problems } from '../components/states';
import { labelOf } from '../format';
import { useSaved } from '../saved-state';
import { ConsumerDetails } from './consumer-details';
import { ConsumerTable } from './consumer-table';
import { refineLibraries, useLibraries } from './use-libraries';
import { useEffect } from 'preact/hooks';
import { useFileRevision } from '../hooks/use-revision';
import { act } from '../host';

export function LibrariesView(): JSX.Element {
  const { consumer, libraries: query } = useSaved();
  const request = useLibraries();
  // Advice is followed in a terminal, where no event of the workspace tells of it.
  const sought = request.value?.consumers.flatMap(({ installed, problems, trace }) =>
    installed && problems.length > 0
      ? trace.flatMap(({ outcome, path }) => (outcome === 'rejected' && path) || [])
      : [],
  );
  const revision = useFileRevision([...new Set(sought)]);
  useEffect(() => void (revision > 0 && act('refresh', null)), [revision]);
  return (
    <Loaded request={request} activity="Resolving device libraries">
      {({ target, machine, environment, isUnbound, consumers, disagreements, problems }) => {
        const selected = consumers.find((report) => report.consumer === consumer) ?? consumers[0];
        return (
          <>
            <div class="toolbar">
              <Select label="Target" {...target} onChange={(value) => refineLibraries({ target: value })} />
              {/* An environment brings its own machine, unless another is chosen after it. */}
              <Select
                label="Environment"
                {...environment}
                onChange={(value) => refineLibraries({ environment: value, machine: undefined })}
              />
              <Select label="Machine" {...machine} onChange={(value) => refineLibraries({ machine: value })} />
              <TextBox
                label="Flags for clang"
                value={query.flags ?? ''}
                onChange={(flags) => refineLibraries({ flags })}
              />
              <button onClick={() => act('refresh', null)}>Refresh</button>
            </div>
            <Problems problems={[...problems, ...disagreements]} />
            <div class="page">
              {isUnbound && (
                <Notice icon="info">
                  No machine is chosen for {labelOf(environment)}, so its paths are looked up on {labelOf(machine)}. If
                  it runs elsewhere, run Choose Machine.
                </Notice>
              )}
              <ConsumerTable consumers={consumers} selected={selected} />
              {selected && <ConsumerDetails report={selected} />}
            </div>
          </>
        );
      }}
    </Loaded>
  );
}
