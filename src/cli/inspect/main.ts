import { registerInspect } from '../commands/inspect';
import { runProgram } from '../program';

runProgram([registerInspect]);
