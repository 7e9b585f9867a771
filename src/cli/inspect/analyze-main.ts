import { registerAnalyze } from '../commands/analyze';
import { runProgram } from '../program';

runProgram([registerAnalyze]);
