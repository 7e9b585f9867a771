import { execFileSync } from 'node:child_process';
import path from 'node:path';
import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { groupBy } from '../../src/base/lists';
import { implicitRegisters, rolesOf } from '../../src/core/features/assembly/accesses';
import { familyOf } from '../../src/core/features/assembly/family';
import { decodeDelay, decodeWait } from '../../src/core/features/assembly/waits';
import { INSTRUCTION_FAMILIES } from '../../src/core/knowledge/tables/instruction-families';
import { scratchFolder } from '../support/scratch';
import { describeWithTools, LLVM_BIN } from '../support/tools';

const LLVM = path.dirname(LLVM_BIN);
const IMMEDIATES = [0, 0xffff, ...Array.from({ length: 16 }, (_, bit) => [1 << bit, 0xffff ^ (1 << bit)]).flat()];
IMMEDIATES.push(...fc.sample(fc.nat(0xffff), { seed: 1, numRuns: 100 }));

/** The operands of each line, as llvm-mc prints them. */
function reprinted(processor, lines) {
  const options = { input: lines.join('\n'), encoding: 'utf8' };
  const output = execFileSync(`${LLVM_BIN}/llvm-mc`, ['-triple=amdgcn', `-mcpu=${processor}`], options);
  return Array.from(output.matchAll(/^\ts_\w+ (.*)$/gm), ([, operands]) => operands);
}

describeWithTools('waits', { [`${LLVM_BIN}/llvm-mc`]: 'llvm-22' }, () => {
  test.each([
    ...['gfx803', 'gfx906', 'gfx950', 'gfx1010', 'gfx1030', 'gfx1100', 'gfx1151'].map((each) => ['s_waitcnt', each]),
    ...['gfx1010', 'gfx1030', 'gfx1100'].map((each) => ['s_waitcnt_depctr', each]),
    ...['gfx1201', 'gfx1250'].map((each) => ['s_wait_alu', each]),
  ])('a number after %s is read on %s as llvm-mc reads it', (mnemonic, processor) => {
    // llvm-mc names the fields only where no other bit is set.
    const used = mnemonic === 's_waitcnt' ? 0xffff : processor === 'gfx1010' ? 0xff1f : 0xff9f;
    const printed = reprinted(
      processor,
      IMMEDIATES.map((immediate) => `${mnemonic} ${immediate & used}`),
    );
    expect(printed).toHaveLength(IMMEDIATES.length);
    IMMEDIATES.forEach((immediate, index) => {
      const waits = decodeWait(mnemonic, `0x${immediate.toString(16)}`, processor);
      const real = waits.filter(({ limit, most }) => limit !== most);
      const shown = real.length > 0 ? real : waits;
      expect(shown.map(({ counter, limit }) => `${counter}(${limit})`).join(' ')).toBe(
        printed[index].replaceAll('depctr_', ''),
      );
      expect(decodeWait(mnemonic, printed[index], processor)).toEqual(shown);
    });
  });

  test('a number after s_delay_alu is read as llvm-mc reads it', () => {
    const immediates = Array.from({ length: 1 << 11 }, (_, immediate) => immediate);
    const printed = reprinted(
      'gfx1100',
      immediates.map((immediate) => `s_delay_alu ${immediate}`),
    );
    const valid = immediates.filter((immediate) => decodeDelay(String(immediate)));
    expect(valid).toEqual(immediates.filter((immediate) => !printed[immediate].includes('invalid')));
    expect(valid.map((immediate) => decodeDelay(printed[immediate]))).toEqual(valid.map(String).map(decodeDelay));
  });
});

describeWithTools('the combined waits', { [`${LLVM_BIN}/llc`]: 'llvm-22' }, () => {
  // llvm-mc prints these as numbers, so the compiler is made to join two waits whose counts are known.
  test.each(['loadcnt', 'storecnt'])('%s with dscnt', (counter) => {
    const calls = [`${counter}(i16 37)`, 'dscnt(i16 5)'].map((call) => `call void @llvm.amdgcn.s.wait.${call}`);
    const input = `define amdgpu_kernel void @k() {\n${calls.join('\n')}\nret void\n}`;
    const output = execFileSync(`${LLVM_BIN}/llc`, ['-mtriple=amdgcn', '-mcpu=gfx1201'], { input, encoding: 'utf8' });
    const [, mnemonic, operand] = /(s_wait_\w+_dscnt) (\w+)/.exec(output);
    expect(decodeWait(mnemonic, operand, 'gfx1201')).toMatchObject([
      { counter, limit: 37 },
      { counter: 'dscnt', limit: 5 },
    ]);
  });
});

describeWithTools("LLVM's opcodes", { 'g++': 'g++', [`${LLVM}/include/llvm/MC/MCInst.h`]: 'llvm-22-dev' }, () => {
  /** The encodings of each mnemonic, on all processors. */
  let opcodes;
  let known;
  beforeAll(() => {
    const program = `${scratchFolder()}/opcodes`;
    const flags = ['-std=c++17', '-fno-rtti', `-I${LLVM}/include`, `-L${LLVM}/lib`];
    execFileSync('g++', [...flags, `${import.meta.dirname}/opcodes.cpp`, '-lLLVM', '-o', program]);
    const lines = execFileSync(program, { encoding: 'utf8', maxBuffer: 1 << 26 })
      .trim()
      .split('\n');
    const rows = lines.map((line) => {
      const [, name, results, reads, writes] = line.toLowerCase().split('|');
      return {
        mnemonic: name.split(' ')[0].replace(/(_e32|_e64|_dpp|_sdwa)+$/, ''),
        results: Number(results),
        reads,
        writes,
      };
    });
    opcodes = groupBy(
      rows.filter(({ mnemonic }) => !mnemonic.endsWith('_pad_s_nop')),
      ({ mnemonic }) => mnemonic,
    );
    known = [...opcodes].filter(([mnemonic]) => familyOf(mnemonic));
  });
  const operationOf = (mnemonic, count) => ({ mnemonic, operands: Array(count).fill('v0'), modifiers: '' });

  test('nearly all have a family, and each row describes some', () => {
    expect(known.length / opcodes.size).toBeGreaterThan(0.955);
    const texts = known.map(([mnemonic]) => familyOf(mnemonic).text);
    const isUsed = (text) => texts.some((each) => text.split(/\$\d/).every((part) => each.includes(part)));
    expect(INSTRUCTION_FAMILIES.flatMap(({ rows }) => rows.filter(([, text]) => !isUsed(text)))).toEqual([]);
  });

  test('the implicit registers are those of the opcodes', () => {
    const wrong = [];
    for (const [mnemonic, encodings] of known) {
      const forms = [2, 3, 5].flatMap((count) =>
        [8, 12].map((isa) => implicitRegisters(operationOf(mnemonic, count), isa)),
      );
      for (const access of ['reads', 'writes']) {
        for (const register of ['exec', 'vcc', 'scc', 'm0']) {
          const theirs = encodings.map((encoding) => encoding[access].includes(register));
          const ours = forms.map((form) => form[access].includes(register));
          const isMissed = theirs.every(Boolean) && !ours.some(Boolean);
          // Before gfx9 there were fewer LDS instructions.
          const isInvented = ours.every(Boolean)
            ? !theirs.every(Boolean)
            : ours.some(Boolean) && !theirs.some(Boolean) && !/^ds_/.test(mnemonic);
          if (isMissed || isInvented) wrong.push(`${mnemonic} ${access} ${register}`);
        }
      }
    }
    expect(wrong.sort()).toEqual([
      // Only LLVM lists these; AMD's pseudocode does not.
      ...['ds_bpermute_fi_b32 reads m0', 's_barrier_signal_isfirst reads scc', 's_setvskip writes scc'],
      // These have no short spelling on the processors for which the row is meant.
      ...['f16', 'f32', 'f64'].map((type) => `v_cmpx_t_${type} writes vcc`),
      'v_cndmask_b16 reads vcc',
    ]);
  });

  test('an operand is written only where the opcode has a result', () => {
    const wrong = known.filter(([mnemonic, encodings]) => {
      const writes = rolesOf(operationOf(mnemonic, mnemonic.startsWith('v_cmpx_t_') ? 2 : 4), false).some(
        ({ isWritten }) => isWritten,
      );
      const takesRegisters = /^[sv]_\w+_[fiub]\d|_(load|store|read|write|atomic)/.test(mnemonic);
      return takesRegisters && !encodings.some(({ results }) => results > 0 === writes);
    });
    // Which register these write depends on m0, so LLVM gives them no result.
    expect(wrong.map(([mnemonic]) => mnemonic)).toEqual(['s_movreld_b32', 's_movreld_b64']);
  });
});
