import { basename } from '../../../base/paths';
import { escapeMarkdown, listOf } from '../../../base/prose';
import type { Linked } from '../../bitcode/link';
import { formatSignature } from '../../bitcode/signature';
import { environmentOf } from '../../machine/environment';
import { definitionsOn, locateSymbol } from '../../resolve/on-demand';
import type { AssistedDocument, Hover } from './document';
import { code, paragraphs } from './markdown';
import { nameAt } from './tokens';

const PURPOSES: Readonly<Record<string, string>> = {
  ocml: "ROCm's device library of mathematics",
  ockl: "ROCm's device library for work-items, atomics and calls to the host",
  oclc: 'a control that the compiler links by its flags and target',
};

/** Gives the signature and the device library of an `__ocml_*`, `__ockl_*` or `__oclc_*` name. */
export function hoverOnSymbol({ text, machine, host }: AssistedDocument, offset: number): Hover | undefined {
  const name = nameAt(text, offset);
  if (!name?.text.startsWith('__oc')) return undefined;
  const searched = machine ?? host;
  const home = locateSymbol(name.text, searched && { machine: searched, env: environmentOf(searched.env) });
  if (!home) return undefined;
  const where = `On ${escapeMarkdown(searched?.label ?? '')}`;
  const signature = searched && definitionsOn(searched)?.get(name.text)?.signature;
  const markdown = paragraphs(
    code(signature ? formatSignature(name.text, signature) : name.text),
    `${home.path ? 'Defined in' : 'Belongs to'} ${code(home.library)}, ${PURPOSES[name.text.slice(2, 6)]}.`,
    home.path
      ? `${where}: ${code(home.path)}`
      : home.folder && `${where}, no library in ${code(home.folder)} defines it.`,
    ...(home.linked && !name.text.startsWith('__oclc') ? needsOf(home.linked, home.path) : []),
  );
  return { start: name.start, end: name.end, markdown };
}

function needsOf({ libraries, controls, hostcall }: Linked, own: string | undefined): (string | false)[] {
  const others = libraries.filter(({ path }) => path !== own && !basename(path).startsWith('oclc_'));
  return [
    others.length > 0 && `Pulls in ${listOf(others.map(({ path }) => code(basename(path))))}.`,
    controls.length > 0 && `Reads ${listOf(controls.map(({ name }) => code(name)))}.`,
    hostcall && 'Needs the hostcall service.',
  ];
}
