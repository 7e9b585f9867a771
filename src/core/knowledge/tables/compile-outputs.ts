import { SOURCES } from './sources';

export interface OutputFlags {
  /** Patterns for a whole word, parted by white space. */
  readonly alone?: string;
  /** The same, for flags whose value is the next word. */
  readonly withValue?: string;
  /** The flag that hands them to another program, if any. */
  readonly behind?: string;
  /** Each makes a file besides the output, which may be in the user's tree. */
  readonly writesFiles?: true;
  readonly source: string;
}

const source = SOURCES.clang;

/** Flags that choose what a compile writes, where, or how it reports. None changes the instructions of a kernel. */
export const OUTPUT_FLAGS: readonly OutputFlags[] = [
  // The output, and the stage at which the compiler stops.
  {
    alone: String.raw`-o(?!bj|ffload).+ --output=.* -[cSE] --(?:compile|assemble|preprocess) -fsyntax-only -emit-(?:llvm|ast) --
      --(?:cuda|offload)-(?:device-only|host-device|compile-host-device) --(?:no-)?gpu-bundle-output -fhip-emit-relocatable`,
    withValue: '-o --output',
    source,
  },
  { alone: '--genco', source: SOURCES.hipcc },
  // These leave bitcode, whose registers are allocated only at the link.
  {
    alone: String.raw`-f(?:no-)?(?:gpu|cuda)-rdc -f(?:offload-)?lto(?:[=-].*)? -ffat-lto-objects -fwhole-program-vtables
      -fvirtual-function-elimination --offload-new-driver`,
    source,
  },
  // Lists of dependencies.
  {
    alone: String.raw`-M(?:M?D?|[PGV]|[FTQJ].+) -Wp,-(?:M|dependency-).* --(?:write-)?(?:user-)?dependencies`,
    withValue: '-M[FTQJ] -dependency-(?:file|dot) -module-dependency-dir -gen-cdb-fragment-path',
    writesFiles: true,
    source,
  },
  // Files beside the output, or in the working folder.
  {
    alone: String.raw`--?save-(?:temps|stats)(?:=.*)? -ftime-trace.* -fsave-optimization-record.* -foptimization-record-.*
      -fstack-usage -ftest-coverage --?coverage -fproc-stat-report.* -fcrash-diagnostics-dir=.* -gen-reproducer.*
      -fmodule-output.* -fmodules-cache-path=.* -fthin-link-bitcode=.* -fcodegen-data-generate.* -fdiagnostics-add-output=.*`,
    withValue: '--?serialize-diagnostics -dumpdir',
    writesFiles: true,
    source,
  },
  {
    behind: '-Xclang',
    alone: '-stats-file=.* -ftime-trace.* -coverage-(?:notes|data)-file=.*',
    withValue: `-dependency-(?:file|dot) -MT -header-include-file -opt-record-file -serialize-diagnostic-file -stack-usage-file
      -split-dwarf-(?:file|output) -diagnostic-log-file`,
    writesFiles: true,
    source,
  },
  { behind: '-Xclang', alone: '-emit-(?:llvm|llvm-bc|pch) -debug-info-kind=.* -fcolor-diagnostics', source },
  { behind: '-Xpreprocessor', alone: '-M(?:M?D|P)', withValue: '-M[FTQ]', writesFiles: true, source },
  {
    behind: '-mllvm',
    alone:
      '--?(?:info-output-file|ir-dump-directory|pass-remarks-output|print-on-crash-path)=.* --?print-changed=dot-cfg.*',
    withValue: '--?(?:info-output-file|ir-dump-directory|pass-remarks-output|print-on-crash-path)',
    writesFiles: true,
    source,
  },
  {
    behind: '-Xoffload-linker',
    alone:
      '--?(?:Map|save-temps|reproduce|dependency-file|why-extract|time-trace|print-archive-stats|lto-obj-path)(?:=.*)?',
    withValue: '--?Map',
    writesFiles: true,
    source,
  },
  // The host's link.
  { alone: '-Wl,.*', withValue: '-Xlinker', source },
  // Debug information, and the paths in it.
  {
    alone: String.raw`-g(?:\d|gdb\d?|lldb|mlt|line-.*|dwarf.*|split-dwarf.*|z(?:=.*)?|codeview.*|embed-source)?
      -f(?:debug|file)-(?:prefix-map|compilation-dir)=.*`,
    withValue: '-f(?:debug|file)-compilation-dir',
    source,
  },
  // The form of messages.
  {
    alone: String.raw`-fcolor-diagnostics -fdiagnostics-(?:color|format).* -fansi-escape-codes -fmessage-length=.* -v -###`,
    source,
  },
];
