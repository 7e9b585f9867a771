import { dirname, isInside, join, resolvePath } from '../../../../../base/paths';
import type { Span } from '../../../../../base/span';
import type { FolderReader } from '../../../../io/interfaces';
import { CMAKE_OWN_MODULES } from '../../../../knowledge/tables/hip-builds';
import type { Value } from '../../../facts/value';
import { armsOf, type CMakeStatement } from '../parse';
import { expandItem, expandItems } from './arguments';
import { decide } from './conditions';
import { type Call, CMakeGraph, type Directory, isWithin } from './graph';
import { ALWAYS, both, DOUBTFUL, type Guard, impliedItem, type Item, textOf, under, unknownItem } from './items';
import { statementsIn } from './parsed-files';
import { type Contents, VariableScope } from './scope';
import { targetCall } from './target-calls';
import { variableCall } from './variable-calls';

export interface Configuring {
  readonly workspace: FolderReader;
  readonly listFile: string;
  /** The folder that is being checked. The way to it is always read, and other folders while the budget lasts. */
  readonly focus: string;
  /** The `-D` options of a run. */
  readonly given: ReadonlyMap<string, Value>;
  /** Whether those are all of them. */
  readonly keepsDefaults: boolean;
  /** The variables that are known not to be set. Here and in `given`, one of the environment is named `ENV{NAME}`. */
  readonly unset?: readonly string[];
  /** The files of `cmake -C`. */
  readonly cacheFiles?: readonly string[];
}

/** What an observer sees of the walk as it comes to a call. */
export interface WalkState {
  readonly variable: (name: string) => Contents | undefined;
  readonly bind: (name: string, items: readonly Item[]) => void;
  /** Runs a file of CMake code here. False when it is not there. */
  readonly readFile: (file: string) => boolean;
  /** The `if` and `elseif` calls of the innermost block around it. */
  readonly conditions: readonly CMakeStatement[];
}

/** Sees each call that the project does not define, and each message that is an error. True when it carried that out. */
export type Observer = (call: Call, state: WalkState) => boolean;

const MAX_FOLDERS = 24;
const MAX_STEPS = 5_000;
/** An observer asks about few projects, and may have this many times the steps and folders. */
const OBSERVED_REACH = 4;
/** In characters, over all references to variables. */
const MAX_EXPANDED = 1 << 20;
const ITEM_COST = 50;
const MAX_DEPTH = 40;
const MAX_PASSES = 64;
const SETTING_NAMES = [
  ...['C', 'CXX', 'HIP', 'Fortran'].flatMap((language) =>
    ['COMPILER', 'FLAGS', 'FLAGS_RELEASE', 'FLAGS_DEBUG'].map((what) => `CMAKE_${language}_${what}`),
  ),
  ...['EXE', 'SHARED', 'MODULE'].map((type) => `CMAKE_${type}_LINKER_FLAGS`),
];
/** Calls that may name a target or a variable, and change nothing that we ask about. */
const HARMLESS =
  /^(?:message|install|export|add_test|add_dependencies|add_custom_\w+|mark_as_advanced|set_tests_properties|gtest_\w+|target_(?:(?:include|link)_directories|compile_features)|cmake_(?:minimum_required|policy)|end\w+)$/;

/** Undefined when the project is too large or broken to follow, or includes code that we cannot see, since half of a graph could mislead. */
export function readGraph(configuring: Configuring): CMakeGraph | undefined {
  const walk = new Walk(configuring);
  walk.enter(dirname(configuring.listFile), undefined);
  return walk.gaveUp || walk.graph.open ? undefined : walk.graph;
}

/** As `readGraph`, but it goes on past code that we cannot see, and further, so the graph may be open. */
export function observeGraph(configuring: Configuring, observer: Observer): CMakeGraph | undefined {
  const walk = new Walk(configuring, observer);
  walk.enter(dirname(configuring.listFile), undefined);
  return walk.gaveUp ? undefined : walk.graph;
}

/** The variables that a file of CMake code leaves, such as a package's configuration. Those it includes are not read. */
export function variablesAfter(
  file: string,
  text: string,
  given: Configuring['given'] = new Map(),
): WalkState['variable'] {
  const workspace = { list: () => [], read: (path: string) => (path === file ? text : undefined) };
  return new Walk(
    { workspace, listFile: file, focus: dirname(file), given, keepsDefaults: true },
    () => false,
  ).runAlone();
}

/** Runs a project's CMake code as far as targets depend on it. An undecided branch runs too, under its guard. */
class Walk {
  readonly graph = new CMakeGraph();
  gaveUp = false;
  private readonly cache = new VariableScope();
  private readonly definitions = new Map<string, CMakeStatement>();
  private readonly conditionKeys = new Map<unknown, number>();
  private scope = this.cache;
  private directory!: Directory;
  private when = ALWAYS;
  /** Set by `return` and its kin, until the file, function or pass that they leave has ended. */
  private leaving: { readonly by: string; readonly certainly: boolean } | undefined;
  /** A folder that is read no further. */
  private abandoned: Directory | undefined;
  private steps = 0;
  private expanded = 0;
  private depth = 0;
  private folders = 0;
  private conditions: readonly CMakeStatement[] = [];
  private readonly reach: number;

  constructor(
    private readonly run: Configuring,
    private readonly observer?: Observer,
  ) {
    this.reach = observer ? OBSERVED_REACH : 1;
    for (const name of run.unset ?? []) this.scope.set(name, { items: [], exact: true, isUnset: true }, ALWAYS);
    const at = { file: run.listFile, start: 0, end: 0 };
    const platform: Record<string, string> = run.keepsDefaults ? { WIN32: '0', MSVC: '0', APPLE: '0', UNIX: '1' } : {};
    for (const [name, text] of Object.entries({ ...platform, CMAKE_SOURCE_DIR: dirname(run.listFile) }))
      this.bind(name, [impliedItem(text, at)]);
    this.bindGiven();
  }

  private bindGiven(): void {
    for (const [name, list] of this.run.given) {
      const items = list.split(';').map((value) => ({ value, at: value.at, when: ALWAYS }));
      this.cache.set(name, { items, exact: true }, ALWAYS);
    }
  }

  /** Only what they put in the cache stays. The `-D` options are taken to come after them. */
  private readCacheFiles(): void {
    const { scope, run } = this;
    if (!run.cacheFiles?.length) return;
    this.scope = new VariableScope(scope);
    for (const file of run.cacheFiles) this.readFile(file);
    this.scope = scope;
    this.bindGiven();
  }

  enter(folder: string, parent: Directory | undefined): void {
    const file = join(folder, 'CMakeLists.txt');
    const { scope } = this;
    this.scope = new VariableScope(scope);
    const directory: Directory = { folder, parent, usages: [...(parent?.usages ?? [])], settings: new Map() };
    this.directory = directory;
    this.bind('CMAKE_CURRENT_SOURCE_DIR', [impliedItem(folder, { file, start: 0, end: 0 })]);
    if (!parent) this.readCacheFiles();
    const isRead = this.readFile(file);
    for (const name of SETTING_NAMES) {
      const contents = this.variable(name);
      if (contents) directory.settings.set(name, contents);
    }
    this.scope = scope;
    this.directory = parent ?? directory;
    if (!isRead) this.skipFolder();
  }

  runAlone(): WalkState['variable'] {
    this.directory = { folder: this.run.focus, parent: undefined, usages: [], settings: new Map() };
    this.readFile(this.run.listFile);
    return this.variable;
  }

  private readonly bind = (name: string, items: readonly Item[]): void => {
    this.scope.set(name, { items, exact: true }, this.when);
  };

  private readonly variable = (name: string): Contents | undefined => {
    const contents = this.gaveUp ? undefined : this.scope.get(name, this.when);
    for (const { value } of contents?.items ?? []) this.expanded += ITEM_COST + value.text.length;
    this.gaveUp ||= this.expanded > MAX_EXPANDED * this.reach;
    return contents;
  };

  private readonly readFile = (file: string): boolean => {
    const text = this.graph.files.get(file) ?? this.run.workspace.read(file);
    if (text === undefined) return false;
    this.graph.files.set(file, text);
    const statements = statementsIn(file, text);
    const outer = this.variable('CMAKE_CURRENT_LIST_DIR');
    this.bind('CMAKE_CURRENT_LIST_DIR', [impliedItem(dirname(file), { file, start: 0, end: 0 })]);
    if (statements) this.block(statements, ALWAYS);
    else this.gaveUp = true;
    this.leaving = undefined;
    if (outer) this.bind('CMAKE_CURRENT_LIST_DIR', outer.items);
    return true;
  };

  private block(statements: readonly CMakeStatement[], when: Guard): void {
    const outer = this.when;
    this.when = both(outer, when);
    this.gaveUp ||= ++this.depth > MAX_DEPTH;
    let mayHaveLeft = this.leaving;
    for (const statement of statements) {
      if ((this.gaveUp ||= (this.graph.open && !this.observer) || ++this.steps > MAX_STEPS * this.reach)) break;
      if (this.abandoned === this.directory) break;
      this.leaving = undefined;
      const left = this.statement(statement);
      mayHaveLeft = left ?? mayHaveLeft;
      if (left?.certainly) break;
      if (left) this.when = both(this.when, new Map([[`past ${this.steps}`, true]]));
    }
    this.leaving = mayHaveLeft;
    this.depth--;
    this.when = outer;
  }

  private statement(statement: CMakeStatement): Walk['leaving'] {
    const { name, args, at } = statement;
    if (/^(?:return|break|continue)$/.test(name)) return { by: name, certainly: true };
    if (name === 'function' || name === 'macro')
      this.definitions.set(args[0]?.text.text.toLowerCase() ?? '', statement);
    else if (name === 'if') this.conditional(statement);
    else if (name === 'while') this.pass(statement, DOUBTFUL);
    else if (name !== 'message' || (this.observer && args[0]?.text.text.endsWith('_ERROR'))) {
      const unset: { name: string; at: Span }[] = [];
      const items = expandItems(args, (variable, place) => {
        if (!this.scope.versions(variable) && !variable.endsWith('}')) unset.push({ name: variable, at: place });
        return this.variable(variable) ?? (/^CMAKE_\w+_FLAGS/.test(variable) ? { items: [], exact: true } : undefined);
      });
      const call = { name, items, at, unset, when: this.when, directory: this.directory };
      this.graph.calls.push(call);
      const definition = this.definitions.get(name);
      if (definition) this.invoke(definition, call);
      else if (name === 'foreach') this.loop(statement, items);
      else if (
        !this.observer?.(call, {
          variable: this.variable,
          bind: this.bind,
          readFile: this.readFile,
          conditions: this.conditions,
        })
      )
        this.builtin(call);
    }
    return this.leaving;
  }

  private conditional(statement: CMakeStatement): void {
    const { conditions, arms } = armsOf(statement);
    let rest = ALWAYS;
    let left: Walk['leaving'];
    const outer = this.conditions;
    this.conditions = conditions;
    for (const [index, { name, args, grouped }] of conditions.entries()) {
      const outcome = name === 'else' || this.outcomeOf(grouped ?? args);
      if (outcome === false) continue;
      const negated = args.length === 2 && args[0]?.text.text === 'NOT';
      const key = outcome ? undefined : this.keyOf(args.slice(negated ? 1 : 0));
      const when = key === undefined ? rest : both(rest, new Map([[key, !negated]]));
      this.leaving = undefined;
      this.block(arms[index] ?? [], when);
      const leaving = this.leaving as Walk['leaving'];
      if (leaving) left = { by: leaving.by, certainly: leaving.certainly && when.size === 0 };
      if (key === undefined) break;
      rest = both(rest, new Map([[key, negated]]));
    }
    this.leaving = left;
    this.conditions = outer;
  }

  private outcomeOf(args: CMakeStatement['args']): boolean | undefined {
    const decided = (name: string): Contents | undefined => {
      const contents = this.variable(name);
      return contents?.exact && !contents.isDefault ? contents : undefined;
    };
    return decide(args, {
      variable: this.variable,
      expand(argument) {
        const texts = expandItem(argument, decided).map(textOf);
        return texts.includes(undefined) ? undefined : texts.join(';');
      },
    });
  }

  /** Two conditions are the same while their text and their variables are. */
  private keyOf(args: CMakeStatement['args']): string {
    const text = args.map((argument) => argument.text.text).join(' ');
    return text.replace(/\w+/g, (word) => {
      const versions = this.scope.versions(word);
      if (versions && !this.conditionKeys.has(versions)) this.conditionKeys.set(versions, this.conditionKeys.size);
      return versions ? `${word}@${this.conditionKeys.get(versions)}` : word;
    });
  }

  private loop(statement: CMakeStatement, [name, ...rest]: readonly Item[]): void {
    let mode = 'ITEMS';
    const items = rest.flatMap((item) => {
      const { text } = item.value;
      if (/^(?:IN|LISTS|ITEMS|RANGE|ZIP_LISTS)$/.test(text)) return ((mode = text), []);
      return mode === 'ITEMS'
        ? item
        : ((mode === 'LISTS' ? this.variable(text)?.items : undefined) ?? unknownItem(item.at));
    });
    for (const item of items.length > MAX_PASSES ? [unknownItem(statement.at)] : items) {
      this.bind(name?.value.text ?? '', [{ ...item, when: item.when === DOUBTFUL ? DOUBTFUL : ALWAYS }]);
      this.pass(statement, item.value.known === undefined ? DOUBTFUL : item.when);
    }
  }

  private pass({ body }: CMakeStatement, when: Guard): void {
    this.block(body, when);
    if (this.leaving) this.leaving = this.leaving.by === 'return' ? { by: 'return', certainly: false } : undefined;
  }

  private invoke({ name, args: [, ...parameters], body }: CMakeStatement, { items }: Call): void {
    const { scope } = this;
    if (name === 'function') this.scope = new VariableScope(scope);
    for (const [index, { text }] of parameters.entries()) this.bind(text.text, items.slice(index, index + 1));
    for (const [index, item] of items.slice(0, 4).entries()) this.bind(`ARGV${index}`, [item]);
    this.bind('ARGV', items);
    this.bind('ARGN', items.slice(parameters.length));
    // A quoted list is one argument, and we have cut it up: the parameters may then be out of step.
    const isCut = items.slice(0, parameters.length).some(({ at }, index) => at === items[index + 1]?.at);
    if (isCut) for (const { text } of parameters) this.bind(text.text, [unknownItem(text.at)]);
    if (isCut) this.bind('ARGN', items[0] ? [unknownItem(items[0].at)] : []);
    this.block(body, ALWAYS);
    if (name === 'function') this.leaving = undefined;
    this.scope = scope;
  }

  private builtin(call: Call): void {
    const { graph, scope, cache, run } = this;
    const { name, items, when, at } = call;
    const [first] = items;
    if (HARMLESS.test(name) || targetCall(graph, call, this.variable)) return;
    if (variableCall({ scope, cache, keepsDefaults: run.keepsDefaults, workspace: run.workspace }, call)) return;
    if (name === 'project' || name === 'enable_language') return this.enable(call);
    if (name === 'include') return this.include(textOf(first));
    if (name === 'add_subdirectory') return this.subdirectory(textOf(first));
    if (/^find_(?:package|dependency)$/.test(name) && first) {
      graph.packages.push(under(first, when));
      if (items.some(({ value }) => value.text === 'REQUIRED'))
        this.bind(`${first.value.text}_FOUND`, [impliedItem('1', at)]);
      return;
    }
    if (/^(?:fetchcontent_makeavailable|cpm\w+)$/.test(name)) this.skipFolder();
    if (/add_\w*(?:library|module)$/.test(name)) graph.partial = true;
    if (name === 'cmake_language') graph.open = true;
    // Any bare name may be an output, or a target that it changes.
    for (const { value } of items) {
      if (/^\w+$/.test(value.text)) this.bind(value.text, [unknownItem(at)]);
      if (!/^(?:get_|find_|file$|string$|list$)/.test(name))
        for (const target of graph.targets.get(value.text) ?? []) target.open = true;
    }
  }

  private enable({ name, items, when, at }: Call): void {
    if (name === 'project') {
      this.bind('PROJECT_NAME', items.slice(0, 1));
      if (!this.variable('CMAKE_PROJECT_NAME')) this.bind('CMAKE_PROJECT_NAME', items.slice(0, 1));
      this.bind('PROJECT_SOURCE_DIR', [impliedItem(this.directory.folder, at)]);
    }
    const isValue = (index: number): boolean =>
      /^(?:VERSION|DESCRIPTION|HOMEPAGE_URL)$/.test(items[index - 1]?.value.text ?? '');
    for (const [index, item] of items.entries())
      if (name !== 'project' || (index > 0 && !isValue(index))) this.graph.languages.push(under(item, when));
  }

  private include(path: string | undefined): void {
    const folders = this.variable('CMAKE_MODULE_PATH')?.items.flatMap(({ value }) => value.known ?? []) ?? [];
    const names = path === undefined ? [] : /[./]/.test(path) ? [path] : folders.map((each) => `${each}/${path}.cmake`);
    const isRead = names.some((each) => this.readFile(resolvePath(this.directory.folder, each)));
    if (isRead || CMAKE_OWN_MODULES.test(path ?? '')) return;
    if (this.observer || isInside(this.directory.folder, this.run.focus)) return void (this.graph.open = true);
    // Off the way to the focus, it can do no more than a folder that is not read.
    this.abandoned = this.directory;
    for (const target of this.graph.allTargets) if (isWithin(target.directory, this.directory)) target.open = true;
    this.skipFolder();
  }

  private subdirectory(path: string | undefined): void {
    const folder = path === undefined ? undefined : resolvePath(this.directory.folder, path);
    if (folder === undefined) return this.skipFolder();
    const { focus } = this.run;
    const isOnTheWay = isInside(folder, focus);
    // Half of the budget is kept for what lies under the focus.
    const budget = isInside(focus, folder) ? MAX_FOLDERS : MAX_FOLDERS / 2;
    if (!isOnTheWay && (this.folders >= budget * this.reach || this.steps > (MAX_STEPS / 2) * this.reach))
      return this.skipFolder();
    this.folders++;
    this.enter(folder, this.directory);
  }

  /** A folder may add to the targets of those above it. */
  private skipFolder(): void {
    this.graph.partial = true;
    for (const target of this.graph.allTargets) if (isWithin(this.directory, target.directory)) target.open = true;
  }
}
