/** What shows that a workspace uses a tool, where no command of its files is seen to run it. */
interface ToolSign {
  /** As `resolve --consumer` names it. */
  readonly tool: string;
  /** By default, any file that bears on ROCm. */
  readonly file?: RegExp;
  /** Tried on a file without its lines of comment. */
  readonly text: RegExp;
}

const PYTHON = /\.(?:py|ipynb)$/;

export const TOOL_SIGNS: readonly ToolSign[] = [
  { tool: 'hipcc', text: /\bhipcc\b/ },
  { tool: 'clang', text: /\bamdclang\b/ },
  { tool: 'mlir', text: /#rocdl\.target\b|\brocdl-attach-target\b/ },
  { tool: 'comgr', text: /(?:\b|-l)(?:hiprtc|amd_comgr)\b/ },
  { tool: 'triton', file: PYTHON, text: /\b(?:import|from) triton\b/ },
  { tool: 'flydsl', file: PYTHON, text: /\b(?:import|from) flydsl\b/ },
  { tool: 'quadrants', file: PYTHON, text: /\b(?:import|from) quadrants\b/ },
  { tool: 'amdgpu-jl', file: /\.jl$/, text: /\b(?:using|import) (?:\w+, *)*AMDGPU\b/ },
];
