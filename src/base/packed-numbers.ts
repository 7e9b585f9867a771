/**
 * A long list of whole numbers as short text, for messages that travel as JSON. Each is written as its step from the one
 * before, five bits to a character, and a step of 0 is followed by how often it repeats.
 */
export interface PackedNumbers {
  readonly length: number;
  readonly text: string;
}

const RADIX = 32;
/** From here come 32 characters for a last digit and 32 for any other. JSON escapes only the backslash among them. */
const FIRST_CODE = 48;

export function packNumbers(values: readonly number[]): PackedNumbers {
  const codes: number[] = [];
  // Addresses can pass 32 bits, where shifts end.
  const write = (whole: number): void => {
    let rest = whole;
    for (; rest >= RADIX; rest = Math.floor(rest / RADIX)) codes.push(FIRST_CODE + RADIX + (rest % RADIX));
    codes.push(FIRST_CODE + rest);
  };
  for (let index = 0, last = 0; index < values.length;) {
    const step = (values[index++] as number) - last;
    last += step;
    write(step < 0 ? -2 * step - 1 : 2 * step);
    if (step !== 0) continue;
    const first = index;
    while (values[index] === last) index++;
    write(index - first);
  }
  return { length: values.length, text: new TextDecoder().decode(Uint8Array.from(codes)) };
}

export function unpackNumbers({ length, text }: PackedNumbers): Float64Array {
  const values = new Float64Array(length);
  let at = 0;
  const read = (): number => {
    let [whole, weight, digit] = [0, 1, RADIX];
    for (; digit >= RADIX; weight *= RADIX) {
      digit = text.charCodeAt(at++) - FIRST_CODE;
      whole += (digit % RADIX) * weight;
    }
    return whole;
  };
  for (let index = 0, last = 0; index < length;) {
    const code = read();
    last += code % 2 === 0 ? code / 2 : -(code + 1) / 2;
    for (let count = code === 0 ? 1 + read() : 1; count > 0; count--) values[index++] = last;
  }
  return values;
}
