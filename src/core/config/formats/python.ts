import type { SyntaxNode } from '@lezer/common';
import { parser } from '@lezer/python';
import { basename } from '../../io/paths';
import { runCommand } from '../commands/run-command';
import { wordOf } from '../model/facts';
import { Process, type Setting } from '../model/process';
import { Value } from '../model/value';
import { type Call, partsOf, PythonEvaluator, pythonName } from '../python/evaluate';
import { readShell } from '../shell/shell';
import type { Format } from './format';

const NAME = String.raw`(?:HSA_|HIP_|ROC[MR]_|AMD_|PYTORCH_ROCM|GPU_ARCHS|HCC_|HIPCC_|TRITON_OVERRIDE|FLYDSL_GPU)\w*`;
const SETS_SOMETHING = new RegExp(
  String.raw`\[["']${NAME}["']\]\s*=[^=]|(?:setdefault|putenv)\(\s*["']${NAME}|["']${NAME}["']\s*:|(?:[(,"']\s*|export )${NAME}=|--(?:offload-arch|amdgpu-target)=|-D\w*(?:GPU_TARGETS|HIP_ARCHITECTURES)=|["']hipcc\b`,
);
const STARTS_RUNTIME =
  /^torch\.cuda\.(?:is_available|init|get_device_\w+|current_device|set_device|synchronize|mem_get_info)$|\.cuda$|^jax\.(?:local_)?devices$|^hip\.hip[A-Z]\w*$/;
const STARTS_PROCESS = /^(?:subprocess\.)?(?:run|call|check_call|check_output|Popen)$|^os\.system$/;
/** Child processes do get a variable that came too late for their parent. */
const MAY_HAVE_CHILDREN =
  /subprocess|multiprocessing|os\.(?:system|exec|spawn|fork)|\bray\b|\.spawn\(|ProcessPool|vllm/;
const RUNTIME_STARTED = pythonName('<runtime>');

export const python: Format = {
  id: 'python',
  path: /\.py$/,
  firstLine: /^#!.*python/,
  comment: '#',
  mayMatter: (text) => SETS_SOMETHING.test(text),
  read(reading, source) {
    const process = Process.forFile(reading, { kind: 'host' });
    const reader = new PythonReader(process, source);
    reader.block(parser.parse(source.text).topNode);
    process.finish(basename(reading.facts.file), source.spanOf(0, 0));
    reader.readFunctions();
  },
};

class PythonReader {
  private readonly evaluator: PythonEvaluator;
  private readonly functions = new Map<SyntaxNode, string>();
  private readonly hasChildren: boolean;

  constructor(
    private readonly process: Process,
    source: Value,
  ) {
    this.evaluator = new PythonEvaluator(source, process);
    this.hasChildren = MAY_HAVE_CHILDREN.test(source.text);
  }

  block(node: SyntaxNode): void {
    for (const statement of partsOf(node)) this.process.reading.step(() => this.statement(statement));
  }

  /** Those that the module did not call itself. Tests are left out: they set wrong values on purpose. */
  readFunctions(): void {
    for (const [definition, name] of this.functions) {
      if (/^_?test/.test(name)) continue;
      this.process.variables.isolated(() =>
        this.process.within('branch', () => {
          this.process.variables.set(RUNTIME_STARTED, undefined);
          this.enter(definition);
          this.process.markEnv('kept');
        }),
      );
    }
  }

  private enter(definition: SyntaxNode): void {
    this.functions.delete(definition);
    this.forgetNames(definition.getChild('ParamList'));
    for (const body of definition.getChildren('Body')) this.block(body);
  }

  private statement(node: SyntaxNode): void {
    const parts = partsOf(node);
    const bodies = node.getChildren('Body');
    if (node.name === 'FunctionDefinition')
      return void this.functions.set(node, this.evaluator.raw(node.getChild('VariableName') ?? node).text);
    if (node.name === 'DecoratedStatement' || node.name === 'StatementGroup') return this.block(node);
    if (node.name === 'AssignStatement' || node.name === 'UpdateStatement') return this.assignment(node, parts);
    if (node.name === 'DeleteStatement')
      for (const key of parts.flatMap((part) => this.evaluator.environKey(part) ?? [])) this.process.unset(key.text);
    const heads = parts.filter(({ name }) => name !== 'Body');
    for (const head of heads) this.expression(head);
    if (bodies.length === 0) return;
    for (const head of heads) this.forgetNames(head);
    const always =
      /^(?:With|Class)/.test(node.name) || /^if __name__ ?==/.test(this.evaluator.raw(node).text.slice(0, 16));
    if (always) bodies.forEach((body) => this.block(body));
    else
      this.process.branch(
        [...bodies.map((body) => () => this.block(body)), () => undefined],
        this.evaluator.span(node),
      );
  }

  private forgetNames(node: SyntaxNode | null): void {
    for (const [name] of node ? this.evaluator.raw(node).text.matchAll(/[A-Za-z_]\w*/g) : []) {
      this.process.variables.forget(pythonName(name));
      this.process.variables.forget(name);
    }
  }

  private assignment(node: SyntaxNode, parts: readonly SyntaxNode[]): void {
    const { evaluator, process } = this;
    const [target] = parts;
    const right = parts.at(-1);
    if (!target || !right) return;
    this.expression(right);
    const plain = node.name === 'AssignStatement' && parts.filter(({ name }) => name !== 'TypeDef').length === 3;
    const key = evaluator.environKey(target);
    const childKey = evaluator.keyOf(target, /env$/i);
    if (key)
      this.setEnv(plain ? evaluator.setting(key, right) : { name: key, value: Value.unknown(evaluator.span(right)) });
    else if (childKey) this.setForChild([evaluator.setting(childKey, right)]);
    else if (plain && target.name === 'VariableName') {
      const name = evaluator.raw(target).text;
      process.variables.set(pythonName(name), {
        value: evaluator.text(right).bounded(),
        items: evaluator.items(right)?.slice(0, 1_000),
        exported: false,
      });
      if (/env$/i.test(name)) this.setForChild(evaluator.entries(right));
    } else for (const part of parts.slice(0, -1)) this.forgetNames(part);
  }

  private setEnv(setting: Setting): void {
    if (setting.name.known === undefined) return this.process.variables.obscure();
    const assignment = this.process.setEnv(setting);
    assignment.uses.add('kept'); // Any call that follows may start the runtime.
    const starter = this.process.variables.get(RUNTIME_STARTED)?.value;
    if (starter?.known !== undefined && !this.hasChildren) this.process.lose('runtime-started', assignment, starter);
  }

  /** A dictionary that is by its name the environment of some other process. */
  private setForChild(settings: readonly Setting[]): void {
    const child = this.process.spawn('branch');
    for (const setting of settings) child.setEnv(setting);
    child.markEnv('kept');
  }

  private expression(node: SyntaxNode): void {
    const { process, evaluator } = this;
    if (node.name === 'LambdaExpression') return;
    for (const part of partsOf(node)) process.reading.step(() => this.expression(part));
    if (node.name === 'CallExpression') this.call(node, evaluator.call(node));
    if (
      /^Array(?:Comprehension)?Expression$/.test(node.name) &&
      /--offload-arch=|--amdgpu-target=|-D\w+=/.test(evaluator.raw(node).text)
    ) {
      process.reading.facts.flagLists.push({ words: (evaluator.items(node) ?? []).map(wordOf), scope: process.scope });
    }
  }

  private call(node: SyntaxNode, call: Call): void {
    const { process, evaluator } = this;
    const {
      callee,
      receiver,
      positional: [first, second],
    } = call;
    const definition = receiver ? undefined : [...this.functions].find(([, name]) => name === callee)?.[0];
    if (definition && !/^_?test/.test(callee)) return process.reading.step(() => this.enter(definition));
    if (/^(?:os\.)?(?:putenv|environ\.setdefault)$/.test(callee) && first && second) {
      const setting = evaluator.setting(evaluator.text(first), second);
      if (callee.endsWith('putenv') || !process.variables.get(setting.name.text)?.value) this.setEnv(setting);
    } else if (/^(?:os\.)?environ\.update$/.test(callee))
      for (const setting of [...evaluator.entries(first), ...evaluator.keywordSettings(call)]) this.setEnv(setting);
    else if (/^(?:os\.)?environ\.pop$/.test(callee) && first) process.unset(evaluator.text(first).text);
    else if (/^(?:os\.)?(?:environ\.get|getenv)$/.test(callee) && first)
      process.lookup(evaluator.text(first).text, evaluator.span(first));
    else if (STARTS_PROCESS.test(callee) && first) this.startProcess(node, first, call);
    else if (receiver?.name === 'VariableName' && /\.(?:append|extend|insert|remove|pop)$/.test(callee))
      this.changeList(receiver, call);
    else if (this.startsRuntime(call) && !process.variables.get(RUNTIME_STARTED)) {
      process.variables.set(RUNTIME_STARTED, {
        value: Value.implied(`${callee.replace(/^.*[^\w.]/s, '')}()`, evaluator.span(node)),
        exported: false,
      });
    }
  }

  private startsRuntime({ callee, positional, keywords }: Call): boolean {
    const device = callee.endsWith('.to')
      ? positional[0]
      : callee.startsWith('torch.')
        ? keywords.find(({ name }) => this.evaluator.raw(name).text === 'device')?.value
        : undefined;
    return STARTS_RUNTIME.test(callee) || (device !== undefined && this.evaluator.text(device).text.startsWith('cuda'));
  }

  private changeList(receiver: SyntaxNode, { callee, positional: [first] }: Call): void {
    const { process, evaluator } = this;
    const name = pythonName(evaluator.raw(receiver).text);
    const before = process.variables.get(name);
    const added =
      first &&
      (callee.endsWith('.append')
        ? [evaluator.text(first)]
        : callee.endsWith('.extend')
          ? evaluator.items(first)
          : undefined);
    if (added) process.reading.facts.flagLists.push({ words: added.map(wordOf), scope: process.scope });
    if (before?.items && added && before.items.length < 1_000)
      process.variables.set(name, { ...before, items: [...before.items, ...added] });
    else process.variables.set(name, undefined);
  }

  private startProcess(node: SyntaxNode, command: SyntaxNode, { keywords }: Call): void {
    const { process, evaluator } = this;
    const words = evaluator.items(command);
    const line = evaluator.text(command);
    process.variables.isolated(() => {
      for (const setting of evaluator.entries(keywords.find(({ name }) => evaluator.raw(name).text === 'env')?.value))
        process.setEnv(setting);
      if (words) runCommand(process, words.map(wordOf), evaluator.span(node));
      else if (/^[\w./=-]+ /.test(line.text)) process.ephemeral('subshell', line, () => readShell(process, line));
      else process.launch(evaluator.span(node));
    });
  }
}
