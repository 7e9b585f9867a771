import { render } from 'preact';
import { App, FileApp } from './app';
import { host, onHostEvent } from './host';
import { navigate, saved } from './saved-state';

async function followWaitingRoute(): Promise<void> {
  const route = await host.call('takeRoute', null);
  if (route) navigate(route);
}

async function start(root: HTMLElement): Promise<void> {
  const { file } = root.dataset;
  if (file === undefined) {
    onHostEvent(({ kind }) => kind === 'routeWaiting' && void followWaitingRoute());
    await followWaitingRoute();
  } else if (saved().filePage?.query.file !== file) {
    navigate({ view: 'objects', file });
  }
  render(file === undefined ? <App /> : <FileApp />, root);
}

void start(document.querySelector('main') as HTMLElement);
