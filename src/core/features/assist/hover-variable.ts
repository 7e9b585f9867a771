import { escapeMarkdown, listOf } from '../../../base/prose';
import { contains, type Span } from '../../../base/span';
import { firstLaunches } from '../../analysis/environments';
import type { Assignment, Binding } from '../../config/facts/facts';
import { HOLE, shown, type Value } from '../../config/facts/value';
import { findProcessor } from '../../knowledge/processors';
import type { RocmVariable } from '../../knowledge/schemas/general';
import { findVariable, isRetired, overrideNode, readersOf, typeOfVariable } from '../../knowledge/variables';
import { parseOverride } from '../../targets/override';
import type { AssistedDocument, Hover } from './document';
import { code, paragraphs } from './markdown';
import { maskTable } from './mask-table';
import { nameAt } from './tokens';

const MAX_CANDIDATES = 4;

function describeReaders(variable: RocmVariable): string {
  const { cmake, note = '', rocm, unread } = variable;
  if (unread) return escapeMarkdown(`${unread}.`);
  const readers = listOf(readersOf(variable).map(({ title }) => title)) || 'no current tool';
  const how = cmake ? ', as a CMake variable and not from the environment' : '';
  const when = rocm?.before ? ` until ROCm ${rocm.before} dropped it` : rocm?.from ? ` since ROCm ${rocm.from}` : '';
  return escapeMarkdown(`Read by ${readers}${how}${when}. ${note}`.trim());
}

function syntaxOf(variable: RocmVariable): string {
  const { syntax, replacedBy, value, needs } = variable;
  if (replacedBy) return `Use ${code(replacedBy)} instead.`;
  return [
    escapeMarkdown(syntax),
    value.type === 'boolean' && value.says && !isRetired(variable) && `It ${value.says}.`,
    value.type === 'choice' &&
      `One of ${listOf(
        value.of.map((word) => code(word)),
        'or',
      )}.`,
    needs && `It needs ${code(needs)}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function describeVariable(variable: RocmVariable): string {
  return paragraphs(describeReaders(variable), syntaxOf(variable));
}

export function hoverOnVariable(document: AssistedDocument, offset: number): Hover | undefined {
  const cursor = { file: document.path, start: offset, end: offset };
  const subject = namedAt(document, cursor) ?? valuedAt(document, cursor);
  const variable = subject && findVariable(subject.name);
  if (!subject || !variable) return undefined;
  const { name, at, binding } = subject;
  // A hover shows about ten lines before it scrolls, so what holds for this line comes before the general syntax.
  const markdown = paragraphs(
    `**${escapeMarkdown(name)}**: ${describeReaders(variable)}`,
    subject.isTraced && valueLine(document, binding, at),
    binding && effectOf(document, variable, name, binding),
    syntaxOf(variable),
  );
  return { start: at.start, end: at.end, markdown };
}

interface Subject {
  readonly name: string;
  readonly at: Span;
  /** False in a comment or a source file, where no value is known. */
  readonly isTraced: boolean;
  readonly binding?: Binding;
}

function bindingOf(assignment: Assignment): Binding {
  return { value: assignment.value, exported: assignment.uses.has('exported'), assignment };
}

function namedAt({ text, facts, path }: AssistedDocument, cursor: Span): Subject | undefined {
  const token = nameAt(text, cursor.start);
  if (!token || !findVariable(token.text)) return undefined;
  const named = { name: token.text, at: { file: path, start: token.start, end: token.end } };
  const assignment = facts?.assignments.find(({ name, nameAt }) => name === named.name && contains(nameAt, cursor));
  if (assignment) return { ...named, isTraced: true, binding: bindingOf(assignment) };
  const reference = facts?.references.find(({ name, at }) => name === named.name && contains(at, cursor));
  return { ...named, isTraced: reference !== undefined, binding: reference?.binding };
}

/** A mask or an override means little without its explanation, so its value has the hover too. */
function valuedAt({ facts }: AssistedDocument, cursor: Span): Subject | undefined {
  const assignment = facts?.assignments.find(
    ({ name, valueAt }) => contains(valueAt, cursor) && ['mask', 'override'].includes(typeOfVariable(name) ?? ''),
  );
  return (
    assignment && { name: assignment.name, at: assignment.valueAt, isTraced: true, binding: bindingOf(assignment) }
  );
}

function describeValue(value: Value | undefined): string {
  if (!value) return 'unset';
  if (value.text === HOLE) return 'not known before the file runs';
  return value.text === '' ? 'empty' : code(shown(value));
}

function valueLine(document: AssistedDocument, binding: Binding | undefined, at: Span): string {
  if (!binding) return 'Value here: inherited, as nothing before this line sets it.';
  const candidates = binding.candidates?.slice(0, MAX_CANDIDATES).map((one) => withOrigin(document, one, at));
  if (candidates) return `Value here: depends on a branch. It may be ${candidates.join('; or ')}.`;
  return `Value here: ${withOrigin(document, binding, at)}.`;
}

function withOrigin({ linkTo }: AssistedDocument, { value, assignment }: Binding, hovered: Span): string {
  if (!assignment || !value) return describeValue(value);
  const setHere = contains(assignment.nameAt, hovered) || contains(assignment.valueAt, hovered);
  const origins = [
    !setHere && `set at ${linkTo(assignment.nameAt)}`,
    !contains(assignment.valueAt, value.at) && value.text !== HOLE && `from ${linkTo(value.at)}`,
  ];
  return [describeValue(value), ...origins].filter(Boolean).join(', ');
}

function effectOf(
  document: AssistedDocument,
  { value: { type } }: RocmVariable,
  name: string,
  binding: Binding,
): string | undefined {
  const text = binding.value?.known;
  if (text === undefined) return undefined;
  if (type === 'override') return imitation(name, text);
  if (type !== 'mask') return undefined;
  const launch = document.facts && binding.assignment && firstLaunches(document.facts).get(binding.assignment);
  return maskTable({ name, text }, launch?.env, document.machine);
}

function imitation(name: string, text: string): string | undefined {
  const override = parseOverride(text);
  if (!override) return undefined;
  const node = overrideNode(name);
  const poses = `${node === undefined ? 'Every GPU' : `The GPU at KFD node ${node}`} poses as **${override.processor}**`;
  const processor = findProcessor(override.processor);
  if (!processor) return `${poses}, which is not a known processor.`;
  const cards = escapeMarkdown(listOf(processor.cards.slice(0, 3)));
  return `${poses} (${processor.architecture}${cards && `: ${cards}`}).`;
}
