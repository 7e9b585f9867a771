// Prints each AMDGPU opcode of LLVM: its name, mnemonic, number of results, and the registers that it reads and writes unnamed.
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstPrinter.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCTargetOptions.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/raw_ostream.h"

extern "C" void LLVMInitializeAMDGPUTargetInfo();
extern "C" void LLVMInitializeAMDGPUTargetMC();
using namespace llvm;

int main() {
  LLVMInitializeAMDGPUTargetInfo();
  LLVMInitializeAMDGPUTargetMC();
  Triple triple("amdgcn-amd-amdhsa");
  std::string error;
  const Target *target = TargetRegistry::lookupTarget(triple, error);
  auto *registers = target->createMCRegInfo(triple);
  auto *opcodes = target->createMCInstrInfo();
  auto *syntax = target->createMCAsmInfo(*registers, triple, MCTargetOptions());
  auto *printer = target->createMCInstPrinter(triple, 0, *syntax, *opcodes, *registers);
  for (unsigned opcode = 0; opcode < opcodes->getNumOpcodes(); opcode++) {
    const MCInstrDesc &description = opcodes->get(opcode);
    MCInst instruction;
    instruction.setOpcode(opcode);
    const char *mnemonic = printer->getMnemonic(instruction).first;
    if (description.isPseudo() || !mnemonic) continue;
    outs() << opcodes->getName(opcode) << '|' << StringRef(mnemonic).trim() << '|' << description.getNumDefs() << '|';
    for (auto read : description.implicit_uses()) outs() << registers->getName(read) << ' ';
    outs() << '|';
    for (auto written : description.implicit_defs()) outs() << registers->getName(written) << ' ';
    outs() << '\n';
  }
}
