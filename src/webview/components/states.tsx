import type { ComponentChildren, JSX } from 'preact';
import type { Request } from '../hooks/use-request';
import { Icon, type IconName } from './icon';

interface MessageProps {
  title: string;
  icon?: IconName;
  children?: ComponentChildren;
}

/** Fills a view that has nothing else to show. */
export function Message({ title, icon, children }: MessageProps): JSX.Element {
  return (
    <div class="message" role={icon === 'error' ? 'alert' : 'status'}>
      <h2>
        {icon && <Icon name={icon} />} {title}
      </h2>
      {children}
    </div>
  );
}

/** One line of note beside other content. */
export function Notice({ icon, children }: { icon: IconName; children: ComponentChildren }): JSX.Element {
  return (
    <p class="notice">
      <Icon name={icon} label={icon} />
      <span>{children}</span>
    </p>
  );
}

interface LoadedProps<T> {
  request: Request<T>;
  /** What is under way, such as "Reading kernels". */
  activity: string;
  children: (value: T) => ComponentChildren;
}

/** Shows a request's answer, or its progress, or why there is none. */
export function Loaded<T>({ request, activity, children }: LoadedProps<T>): JSX.Element {
  if (request.value === undefined) return <Unanswered request={request} activity={activity} />;
  return (
    <>
      {request.status === 'loading' && <div class="refreshing" role="progressbar" aria-label={activity} />}
      {children(request.value)}
    </>
  );
}

function Unanswered({ request, activity }: { request: Request<unknown>; activity: string }): JSX.Element {
  const { status, progress, error, cancel, retry } = request;
  if (status === 'loading') {
    return (
      <div class="message loading" role="status">
        <h2>{activity}…</h2>
        <progress aria-label={activity} {...(progress?.fraction !== undefined && { value: progress.fraction })} />
        <p>{progress?.message}</p>
        <button onClick={cancel}>Cancel</button>
      </div>
    );
  }
  return (
    <Message
      title={`${activity} ${status === 'failed' ? 'failed' : 'was cancelled'}`}
      icon={status === 'failed' ? 'error' : undefined}
    >
      {status === 'failed' && <p>{error}</p>}
      <button onClick={retry}>Try again</button>
    </Message>
  );
}

/** What could not be read. The rest of the view still holds. */
export function Problems({ problems }: { problems: readonly string[] }): JSX.Element | null {
  if (problems.length === 0) return null;
  return (
    <div class="problems">
      {problems.map((problem) => (
        <Notice icon="warning">{problem}</Notice>
      ))}
    </div>
  );
}
