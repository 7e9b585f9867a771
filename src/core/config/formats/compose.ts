import { basename, dirname, join } from '../../io/paths';
import { startContainer, withMounts } from '../commands/container';
import { runCommand } from '../commands/run-command';
import { wordOf } from '../model/facts';
import { describeImage } from '../model/image';
import { interpolate } from '../model/interpolate';
import type { Process } from '../model/process';
import { quotedWords, unquote } from '../model/quoting';
import { child, type Entry, entryOf, itemsOf, merged, type Node, scalar, scalars } from '../model/tree';
import { Value } from '../model/value';
import { baseImageOf } from './dockerfile';
import { readEnvFile } from './env-file';
import { envSettings } from './env-node';

type Expand = (text: Value) => Value;

export const COMPOSE_FILE = /compose[^/]*\.ya?ml$/;

export function readCompose(process: Process, root: Node): void {
  const { sources, facts } = process.reading;
  const dotenv = process.spawn('file');
  const path = join(dirname(facts.file), '.env');
  if (sources.exists(path)) readEnvFile(dotenv, path, 'dotenv');
  const expand: Expand = (text) => interpolate(text, (name, at) => dotenv.lookup(name, at)?.value);
  const services = child(root, 'services');
  for (const { key, node } of services?.entries ?? []) {
    const extended = child(node, 'extends');
    const base = child(extended, 'file')
      ? undefined
      : child(services, (extended?.scalar ?? scalar(extended, 'service'))?.text ?? '');
    readService(process, dotenv, { key, node: merged(base, node) }, expand, !extended && !isMergedWithOthers(process));
  }
}

/** Compose files that stand side by side are often merged, one giving the image and another the devices. */
function isMergedWithOthers({ reading: { sources, facts } }: Process): boolean {
  const folder = dirname(facts.file);
  const others = sources.list(folder).filter((name) => COMPOSE_FILE.test(name) && name !== basename(facts.file));
  return (
    /override/.test(basename(facts.file)) ||
    others.some((name) => /\/dev\/(?:kfd|dri|dxg)/.test(sources.load(join(folder, name))?.text ?? ''))
  );
}

function readService(host: Process, dotenv: Process, { key, node }: Entry, expand: Expand, complete: boolean): void {
  const image = scalar(node, 'image');
  const reserved = itemsOf(child(node, 'deploy', 'resources', 'reservations', 'devices'));
  const paths = (name: string): Value[] =>
    itemsOf(child(node, name))
      .flatMap((item) => item.scalar ?? scalar(item, 'source') ?? [])
      .map(expand);
  const gpus = entryOf(node, 'gpus')?.key;
  const builtFrom = builtImage(host, child(node, 'build'));
  const container = startContainer(host, {
    syntax: 'compose',
    at: (image ?? key).at,
    image: builtFrom && (!image || describeImage(builtFrom).isRocm) ? builtFrom : image && expand(image),
    ...withMounts(
      [...paths('devices'), ...reserved.flatMap((item) => scalars(child(item, 'device_ids')))],
      paths('volumes').filter(({ text }) => /^\/dev(?:[/:]|$)/.test(text)),
      child(node, 'device_cgroup_rules') !== undefined,
    ),
    gpuRequests: [
      ...scalars(child(node, 'runtime')),
      ...reserved.flatMap((item) => scalar(item, 'driver') ?? []),
      ...(gpus ? [gpus] : []),
    ].map(expand),
    privileged: (scalar(node, 'privileged')?.text ?? 'false') !== 'false',
    complete,
  });
  for (const item of itemsOf(child(node, 'env_file'))) {
    const path = item.scalar ?? scalar(item, 'path');
    readEnvFile(
      container,
      path && host.locator()(expand(path).text),
      scalar(item, 'format')?.text === 'raw' ? 'docker' : 'dotenv',
    );
  }
  readEnvironment(container, dotenv, child(node, 'environment'), expand);
  for (const setting of envSettings(child(node, 'build', 'args'), expand)) host.record(setting, 'local');
  const words = ['entrypoint', 'command'].flatMap((name) => commandWords(child(node, name), expand));
  runCommand(container, words.map(wordOf), (words[0] ?? key).at);
  container.finish(`service ${key.text}`, key.at);

  const mayReadDotenv =
    child(node, 'env_file') ??
    child(node, 'build') ??
    paths('volumes').find(({ text }) => /^\.\/?(?:\.env)?:/.test(text));
  for (const { assignment } of dotenv.variables.env().bindings.values()) {
    if (assignment && (mayReadDotenv || !complete)) assignment.uses.add('referenced');
    else if (assignment && container.scope.site.image?.isRocm && !container.variables.get(assignment.name))
      host.lose('interpolation-only', assignment, key);
  }
}

function readEnvironment(container: Process, dotenv: Process, node: Node | undefined, expand: Expand): void {
  for (const setting of envSettings(node, expand)) container.setEnv(setting);
  const bareItems = scalars(node).filter(({ text }) => !text.includes('='));
  const bareKeys = (node?.entries ?? []).filter((entry) => !entry.node.scalar).map(({ key }) => key);
  for (const name of [...bareItems, ...bareKeys]) {
    container.setEnv({
      name,
      value: dotenv.lookup(name.text, name.at)?.value ?? Value.unknown(name.at),
      valueAt: name.at,
    });
  }
}

function commandWords(node: Node | undefined, expand: Expand): Value[] {
  return node?.scalar ? quotedWords(expand(node.scalar)).map((word) => unquote(word)) : scalars(node).map(expand);
}

function builtImage(host: Process, build: Node | undefined): Value | undefined {
  if (!build || child(build, 'args') || child(build, 'target')) return undefined;
  const context = (build.scalar ?? scalar(build, 'context'))?.text ?? '.';
  return baseImageOf(host.reading, host.locator()(join(context, scalar(build, 'dockerfile')?.text ?? 'Dockerfile')));
}
