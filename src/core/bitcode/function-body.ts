import { type Block, type BlockInfo, entries, MalformedBitcode } from './bitstream';
import { type Signature, UNKNOWN_TYPE } from './signature';
import { type Constant, type IrType, readConstants, signed } from './tables';

export const CONSTANTS_BLOCK = 11;

/**
 * How each instruction's record starts, a letter an operand: `t` is a value, followed by its type if it is defined later;
 * `v` is a bare value; `-` is neither. A final `*` repeats the letter before it, and `=` marks those with a result.
 */
const SHAPES: Readonly<Record<number, string>> = {
  1: '', // block count
  2: '=tv', // binary operator
  3: '=t', // cast
  6: '=tt', // extractelement
  7: '=tvt', // insertelement
  8: '=tvt', // shufflevector
  10: 't', // ret
  11: '--v', // br
  12: '-v', // switch
  15: '', // unreachable
  19: '=', // alloca
  20: '=t', // load
  23: '=-v', // va_arg
  26: '=t', // extractvalue
  27: '=tt', // insertvalue
  28: '=tv', // comparison
  29: '=tvt', // select
  31: '-v', // indirectbr
  33: '', // debug location, again
  35: '', // debug location
  36: '', // fence
  38: '=tv', // atomicrmw, before LLVM 13
  39: 't', // resume
  41: '=t', // atomic load
  43: '=--t*', // getelementptr
  44: 'tt', // store
  45: 'tt', // atomic store
  46: '=ttv', // cmpxchg
  47: '=', // landingpad
  55: '-t*', // operand bundle
  56: '=t', // unary operator
  58: '=t', // freeze
  59: '=tt', // atomicrmw
  60: '', // blockaddress users
  ...Object.fromEntries([61, 62, 63, 64, 65].map((debugRecord) => [debugRecord, ''])),
};
const [INVOKE, PHI, CALL] = [13, 16, 34];
const CALL_HAS_MATH_FLAGS = 1 << 17;

export interface ModuleContext {
  readonly info: BlockInfo;
  readonly types: readonly IrType[];
  /** Globals and module-level constants; a function's own values are numbered after them. */
  readonly valueCount: number;
}

export interface FunctionBody {
  /** The numbers of the values that its instructions use. */
  readonly used: Set<number>;
  readonly constants: Map<number, Constant>;
  /** Each with the number of the value that it calls. */
  readonly calls: { readonly callee: number; readonly signature: Signature }[];
}

/** Operands count back from the instruction's own number, so every instruction must be sized to read the next. */
export function readFunctionBody(block: Block, type: number, module: ModuleContext): FunctionBody {
  const body: FunctionBody = { used: new Set(), constants: new Map(), calls: [] };
  let next = module.valueCount + signatureOf(module, type).parameters.length;
  for (const entry of entries(block, module.info)) {
    if ('code' in entry) {
      if (readInstruction(entry.code, new Operands(entry.operands, next, body.used), module, body)) next++;
    } else if (entry.id === CONSTANTS_BLOCK) {
      for (const constant of readConstants(entry, module.info)) body.constants.set(next++, constant);
    }
  }
  return body;
}

function signatureOf({ types }: ModuleContext, type: number): Signature {
  const signature = types[type]?.signature;
  if (!signature) throw new MalformedBitcode(`type ${type} is used as a function type but is not one`);
  return signature;
}

class Operands {
  private index = 0;

  constructor(
    private readonly operands: readonly number[],
    private readonly instruction: number,
    private readonly used: Set<number>,
  ) {}

  get left(): number {
    return this.operands.length - this.index;
  }

  number(): number {
    return this.operands[this.index++] ?? 0;
  }

  /** The number of the value that the next operand stands for. */
  get value(): number {
    return this.instruction - ((this.operands[this.index] ?? 0) | 0);
  }

  use(distance: number): void {
    this.used.add(this.instruction - distance);
  }

  read(shape: string): void {
    for (let at = 0; at < shape.length && this.left > 0; at += shape[at + 1] === '*' ? 0 : 1) {
      const distance = this.number() | 0; // A value defined later is a negative distance in 32 bits.
      if (shape[at] !== '-') this.use(distance);
      if (shape[at] === 't' && distance <= 0) this.number();
    }
  }
}

/** Returns whether it has a result. */
function readInstruction(code: number, operands: Operands, module: ModuleContext, body: FunctionBody): boolean {
  if (code === CALL || code === INVOKE) return readCall(code, operands, module, body);
  if (code === PHI) {
    for (operands.number(); operands.left >= 2; operands.number()) operands.use(signed(operands.number()));
    return true;
  }
  const shape = SHAPES[code];
  if (shape === undefined) throw new MalformedBitcode(`instruction ${code} is not one that ROCm Lens knows`);
  const hasResult = shape.startsWith('=');
  operands.read(hasResult ? shape.slice(1) : shape);
  return hasResult;
}

function readCall(code: number, operands: Operands, module: ModuleContext, body: FunctionBody): boolean {
  operands.read('-');
  const convention = operands.number();
  operands.read(code === INVOKE ? '--' : convention & CALL_HAS_MATH_FLAGS ? '-' : '');
  const { result, parameters } = signatureOf(module, operands.number());
  const callee = operands.value;
  const fixed = parameters.map((type) => (type === 'metadata' || type === 'label' ? '-' : 'v'));
  operands.read(`t${fixed.join('')}`);
  const given = [...parameters];
  // The record has no type for a variadic argument.
  for (; operands.left > 0; operands.read('t')) given.push(UNKNOWN_TYPE);
  body.calls.push({ callee, signature: { result, parameters: given } });
  return result !== 'void';
}
