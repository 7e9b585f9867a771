import { once } from '../../base/memoize';
import { type BitRecord, type Block, type BlockInfo, entries, MalformedBitcode, records, textOf } from './bitstream';
import { fileBlocks, readProducer } from './container';
import { CONSTANTS_BLOCK, type FunctionBody, type ModuleContext, readFunctionBody } from './function-body';
import type { IrCall, IrModule, IrSymbol, Linkage } from './module';
import { type Constant, type IrType, readAttributeGroups, readConstants, readTypes } from './tables';

const BLOCK = { module: 8, attributeLists: 9, attributeGroups: 10, function: 12, types: 17, strings: 23 };
const RECORD = { version: 1, triple: 2, variable: 7, function: 8, alias: 14, ifunc: 15 };
const GLOBAL_RECORDS = [RECORD.variable, RECORD.function, RECORD.alias, RECORD.ifunc];
const VERSION_WITH_STRING_TABLE = 2;
const AMDGPU_KERNEL = 91;
const LINKAGES: Readonly<Record<number, Linkage>> = { 0: 'external', 2: 'appending', 3: 'local', 9: 'local' };

/** Reads the first module of a bitcode file. It throws InputError, as does `references()` for a damaged function. */
export function readBitcode(bytes: Uint8Array): IrModule {
  const blocks = [...fileBlocks(bytes)];
  const [module, strings] = [BLOCK.module, BLOCK.strings].map((id) => blocks.find((block) => block.id === id));
  if (!module) throw new MalformedBitcode('it holds no module');
  const [table] = strings ? records(strings) : [];
  return { producer: readProducer(bytes), ...new ModuleReader(Buffer.from(table?.blob ?? [])).read(module) };
}

class ModuleReader {
  private readonly info: BlockInfo = new Map();
  private readonly globals: BitRecord[] = [];
  /** The numbers that textual IR gives to the globals with no name. */
  private readonly unnamed = new Map<number, number>();
  private readonly bodies: Block[] = [];
  private readonly bodyReaders: (() => FunctionBody)[] = [];
  private constants: Constant[] = [];
  private types: IrType[] = [];
  private attributeGroups = new Map<number, Map<string, string>>();
  private attributeLists: number[][] = [];
  private triple: string | undefined;

  constructor(private readonly strings: Buffer) {}

  read(module: Block): IrModule {
    for (const entry of entries(module, this.info)) {
      if ('code' in entry) this.readRecord(entry);
      else this.readBlock(entry);
    }
    const bodies = this.bodies.values();
    const symbols = this.globals.map((record, index) =>
      record.code === RECORD.function ? this.functionAt(index, bodies) : this.dataAt(index),
    );
    const first = symbols.findIndex(({ processor }) => processor !== undefined);
    const features = this.attribute(first, 'target-features')?.split(',') ?? [];
    return {
      triple: this.triple,
      processor: symbols[first]?.processor,
      features,
      symbols,
      calls: () => this.bodyReaders.flatMap((read) => this.callsIn(read())),
    };
  }

  private readRecord(record: BitRecord): void {
    if (record.code === RECORD.triple) this.triple = textOf(record.operands);
    else if (GLOBAL_RECORDS.includes(record.code)) {
      if (!record.operands[1]) this.unnamed.set(this.globals.length, this.unnamed.size);
      this.globals.push(record);
    } else if (record.code === RECORD.version && record.operands[0] !== VERSION_WITH_STRING_TABLE) {
      throw new MalformedBitcode(`its module has version ${record.operands[0]}, and LLVM 5 and later write version 2`);
    }
  }

  private readBlock(block: Block): void {
    const { info } = this;
    if (block.id === BLOCK.function) this.bodies.push(block);
    else if (block.id === BLOCK.types) this.types = readTypes(block, info);
    else if (block.id === CONSTANTS_BLOCK) this.constants = this.constants.concat(readConstants(block, info));
    else if (block.id === BLOCK.attributeGroups) this.attributeGroups = readAttributeGroups(block, info);
    else if (block.id === BLOCK.attributeLists) {
      this.attributeLists = [...records(block, info)].map(({ operands }) => operands);
    }
  }

  /** The operands that follow a global's name. */
  private fieldsAt(index: number): number[] {
    return this.globals[index]?.operands.slice(2) ?? [];
  }

  private nameAt(index: number): string {
    const [offset = 0, length = 0] = this.globals[index]?.operands ?? [];
    if (!(offset + length <= this.strings.length)) throw new MalformedBitcode('a name lies outside the string table');
    return length === 0 ? String(this.unnamed.get(index)) : this.strings.toString('utf8', offset, offset + length);
  }

  private attribute(index: number, key: string): string | undefined {
    const groups = this.attributeLists[(this.fieldsAt(index)[4] ?? 0) - 1] ?? [];
    return groups.map((group) => this.attributeGroups.get(group)?.get(key)).find(Boolean);
  }

  private functionAt(index: number, bodies: Iterator<Block, undefined>): IrSymbol {
    const [type = 0, convention, isDeclaration, linkage = 0] = this.fieldsAt(index);
    const body = isDeclaration ? undefined : bodies.next().value;
    if (!isDeclaration && !body) throw new MalformedBitcode(`the body of ${this.nameAt(index)} is missing`);
    const valueCount = this.globals.length + this.constants.length;
    const context: ModuleContext = { info: this.info, types: this.types, valueCount };
    const read = body && (() => readFunctionBody(body, type, context));
    if (read) this.bodyReaders.push(read);
    return {
      name: this.nameAt(index),
      kind: 'function',
      defined: !isDeclaration,
      linkage: LINKAGES[linkage] ?? 'weak',
      kernel: convention === AMDGPU_KERNEL,
      processor: this.attribute(index, 'target-cpu'),
      signature: this.types[type]?.signature,
      references: once(() => (read ? this.globalsIn(read()) : [])),
    };
  }

  private dataAt(index: number): IrSymbol {
    const isVariable = this.globals[index]?.code === RECORD.variable;
    const [type = 0, , valueField = 0, linkage = 0] = this.fieldsAt(index);
    const value = isVariable ? valueField - 1 : valueField; // A variable keeps 0 for "no initial value".
    return {
      name: this.nameAt(index),
      kind: isVariable ? 'variable' : 'alias',
      defined: value >= 0,
      linkage: LINKAGES[linkage] ?? 'weak',
      kernel: false,
      signature: isVariable ? undefined : this.types[type]?.signature,
      value: this.constants[value - this.globals.length]?.integer,
      references: () => this.globalsIn({ used: new Set([value]), constants: new Map() }),
    };
  }

  /** With typed pointers, a call of another type goes through a cast. */
  private callsIn({ calls, constants }: FunctionBody): IrCall[] {
    return calls.flatMap(({ callee, signature }) => {
      const value = (constants.get(callee) ?? this.constants[callee - this.globals.length])?.castOf ?? callee;
      return this.globals[value] ? { name: this.nameAt(value), signature } : [];
    });
  }

  /** The globals among the values used, and inside the constants used. */
  private globalsIn({ used, constants }: Omit<FunctionBody, 'calls'>): string[] {
    const count = this.globals.length;
    for (const value of used) {
      for (const part of (constants.get(value) ?? this.constants[value - count])?.parts ?? []) used.add(part);
    }
    return [...used].filter((value) => this.globals[value]).map((value) => this.nameAt(value));
  }
}
