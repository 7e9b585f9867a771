import type { ComponentChildren, JSX } from 'preact';
import { countOf, listOf } from '../../base/prose';
import type { AuditFinding, AuditReport, Link } from '../../protocol/inspector';
import { Section } from '../components/details';
import { BinaryPicker, FileLink } from '../components/file-link';
import { Icon } from '../components/icon';
import { Prose } from '../components/prose';
import { Loaded, Message } from '../components/states';
import { useRequest } from '../hooks/use-request';
import { useFileRevision, useRevision } from '../hooks/use-revision';
import { act } from '../host';
import { Parts, Trace } from '../libraries/toolchain';
import { save, useSaved } from '../saved-state';
import { Chain } from './chain';
import { FlagMatrix, lostTargets, TargetStages } from './matrices';
import { TypeTable } from './type-table';

const REPEATS_SHOWN = 5;

export function AuditView(): JSX.Element {
  const { auditPath: path } = useSaved();
  const revision = useRevision('buildChanged') + useFileRevision(path === undefined ? [] : [path]);
  const request = useRequest('audit', { path }, { revision, slow: true });
  return (
    <>
      <div class="toolbar">
        <h1>Did the build get what it asked for?</h1>
        <span class="muted fill">{request.value && scopeOf(request.value)}</span>
        {path !== undefined && (
          <button class="link" onClick={() => save({ auditPath: undefined })}>
            Audit the workspace
          </button>
        )}
        <BinaryPicker
          title="Audit"
          prompt="Audit one binary…"
          file={path}
          onPick={(auditPath) => save({ auditPath })}
        />
        <button onClick={request.retry}>Run again</button>
      </div>
      <Loaded request={request} activity="Auditing">
        {(report) =>
          report.binaries + report.builds.length + report.findings.length > 0 ? (
            <Report report={report} />
          ) : (
            <NothingBuilt />
          )
        }
      </Loaded>
    </>
  );
}

function scopeOf({ builds, binaries }: AuditReport): string {
  const parts = [
    builds.length > 0 && countOf(builds.length, 'build folder'),
    binaries > 0 && countOf(binaries, 'binary file'),
  ];
  return parts.filter(Boolean).join(', ');
}

function NothingBuilt(): JSX.Element {
  return (
    <Message title="No build to audit yet">
      <p>
        A build is found by its CMakeCache.txt, compile_commands.json or build.ninja. The audit compares its targets,
        sanitizers and flags with what the binaries hold, and looks for two copies of LLVM in one process.
      </p>
      <p>Scripts and LLVM IR files need no build. None of them shows a fault of the toolchain.</p>
    </Message>
  );
}

/** A default that was overruled on purpose is no finding, but only the reader knows whether it was. */
function NoFindings({ lost }: { lost: readonly string[] }): JSX.Element {
  return (
    <h2 class="verdict" aria-live="polite">
      <Icon name={lost.length > 0 ? 'info' : 'ok'} />{' '}
      {lost.length > 0
        ? `Some steps of the build go without ${listOf(lost)}. The table shows where; it may be intended.`
        : 'The audit found no fault.'}
    </h2>
  );
}

function Report({ report: { findings, builds, matrices, chains } }: { report: AuditReport }): JSX.Element {
  return (
    <div class="page audit">
      {findings.length === 0 ? (
        <NoFindings lost={[...new Set(builds.flatMap(lostTargets))]} />
      ) : (
        <Part title={countOf(findings.length, 'finding')}>
          {findings.map((finding) => (
            <Finding key={`${finding.rule} ${finding.link.label} ${finding.message}`} finding={finding} />
          ))}
        </Part>
      )}
      <Part title="Targets, from the configuration to the binaries">
        {builds
          .filter(({ targets }) => targets.length > 0)
          .map((build) => (
            <TargetStages build={build} />
          ))}
      </Part>
      <Part title="Flags of the device compiles">
        {matrices.map((matrix) => (
          <FlagMatrix matrix={matrix} />
        ))}
      </Part>
      <Part title="Copies of LLVM in one process">
        {chains.map((chain) => (
          <Chain chain={chain} />
        ))}
      </Part>
    </div>
  );
}

function Part({ title, children }: { title: string; children: ComponentChildren[] }): JSX.Element | null {
  if (children.length === 0) return null;
  return (
    <section aria-label={title}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

function Repeats({ links }: { links: readonly Link[] }): JSX.Element {
  return (
    <p class="muted">
      The same at {links.slice(0, REPEATS_SHOWN).map((link, index) => [index > 0 && ', ', <FileLink link={link} />])}
      {links.length > REPEATS_SHOWN && ` and ${links.length - REPEATS_SHOWN} more`}.
    </p>
  );
}

function Finding({
  finding: { severity, message, link, repeats, rule, evidence, types, toolchain },
}: {
  finding: AuditFinding;
}): JSX.Element {
  return (
    <article class="finding">
      <Icon name={severity === 'hint' ? 'info' : severity} label={severity} />
      <div>
        <div class="actions">
          <FileLink link={link} />
          <button
            class="plain muted"
            title="Open the manual page of this rule"
            onClick={() => act('openRule', { rule })}
          >
            {rule}
          </button>
        </div>
        <p>
          <Prose text={message} />
        </p>
        {repeats.length > 0 && <Repeats links={repeats} />}
        {types && <TypeTable types={types} />}
        {toolchain && <Parts toolchain={toolchain} />}
        {evidence.length > 0 && (
          <ul aria-label="Evidence">
            {evidence.map((item) => (
              <li>
                <FileLink link={item.link} />{' '}
                <span class="muted">
                  <Prose text={item.message} />
                </span>
              </li>
            ))}
          </ul>
        )}
        {toolchain && (
          <Section title={`Each place that ${toolchain.title} tries`}>
            <Trace steps={toolchain.trace} />
          </Section>
        )}
      </div>
    </article>
  );
}
