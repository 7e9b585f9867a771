import { COMMANDS } from './commands';
import { runProgram } from './program';

runProgram(COMMANDS);
