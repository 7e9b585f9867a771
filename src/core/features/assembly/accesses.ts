import { type OperandRole, operandRoles } from '../../isa/roles';
import type { Operation } from '../../isa/syntax';
import type { SpecialRegister } from '../../knowledge/schemas/instruction-help';
import { IMPLICIT_REGISTERS } from '../../knowledge/tables/implicit-registers';

export interface ImplicitRegisters {
  readonly reads: readonly SpecialRegister[];
  readonly writes: readonly SpecialRegister[];
}

/** `generation` is the ISA's major version. Without it, only what holds for all is given. */
export function implicitRegisters(operation: Operation, generation: number | undefined): ImplicitRegisters {
  const rows = IMPLICIT_REGISTERS.filter(
    ({ mnemonic, operands, modifier, until }) =>
      (operands === undefined || operands === operation.operands.length) &&
      (until === undefined || (generation ?? Infinity) <= until) &&
      mnemonic.test(operation.mnemonic) &&
      (modifier?.test(operation.modifiers) ?? true),
  );
  return {
    reads: [...new Set(rows.flatMap(({ reads = [] }) => reads))],
    writes: [...new Set(rows.flatMap(({ writes = [] }) => writes))],
  };
}

/** As `operandRoles`, and also for what only people write. A label is left out, since it may look like a register. */
export function rolesOf(operation: Operation, hasSramEcc: boolean): OperandRole[] {
  const { mnemonic, operands } = operation;
  if (/^s_(c?branch|delay_alu|wait(?!cnt_\w+cnt))/.test(mnemonic)) return [];
  if (/^v_cmps?_/.test(mnemonic) && operands.length === 2)
    return operands.map((operand) => ({ operand, isRead: true, isWritten: false }));
  return operandRoles(operation, hasSramEcc).slice(0, mnemonic.startsWith('s_call') ? 1 : undefined);
}
