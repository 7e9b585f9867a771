/**
 * Classes of LLVM that projects derive from, and whose typeinfo only LLVM's own libraries define, since a virtual
 * function of theirs is defined there. Read from the symbols of LLVM 22.1.8, with which a test compares them.
 */
export const CLASSES_WITH_TYPEINFO = `
  AssemblyAnnotationWriter CallGraphSCCPass CallbackVH CrashRecoveryContextCleanup DAGDeltaAlgorithm DeltaAlgorithm
  DiagnosticHandler DiagnosticInfo DiagnosticInfoIROptimization DiagnosticInfoOptimizationBase
  DiagnosticInfoWithLocationBase ECError ErrorInfoBase FileCollectorBase FunctionPass IRBuilderDefaultInserter
  IRBuilderFolder ImmutablePass InlineAdvisor JITEventListener JITSymbolResolver LegacyJITSymbolResolver LoopPass
  MCAsmInfo MCJITMemoryManager MCObjectFileInfo MCObjectStreamer MCObjectWriter MCStreamer MCSubtargetInfo
  MCSymbolizer MCTargetStreamer MachineFunctionPass MachineSchedStrategy MemoryBuffer ModulePass ModuleSlotTracker
  ObjectCache Pass PrettyStackTraceEntry PrettyStackTraceString RTDyldMemoryManager RTTIRoot RegionPass
  RuntimeDyld::MemoryManager ScheduleDAGInstrs ScheduleDAGMI ScheduleDAGMILive ScheduleDAGMutation
  ScheduleHazardRecognizer ScopedPrinter SectionMemoryManager SectionMemoryManager::MemoryMapper
  SmallVectorMemoryBuffer StringError TargetLoweringObjectFile TargetMachine ThreadPoolInterface ValueMapTypeRemapper
  ValueMaterializer buffer_ostream circular_raw_ostream cl::GenericOptionValue cl::Option cl::basic_parser_impl
  cl::generic_parser_base format_object_base formatted_raw_ostream jitlink::JITLinkMemoryManager legacy::PassManager
  object::BuildIDFetcher opt::OptTable orc::DefinitionGenerator orc::ExecutorProcessControl
  orc::IRCompileLayer::IRCompiler orc::IRLayer orc::IRMaterializationUnit orc::IndirectStubsManager
  orc::LinkGraphLinkingLayer::Plugin orc::MaterializationUnit orc::MemoryMapper orc::ObjectLayer orc::Platform
  orc::ResourceManager orc::SimpleCompiler orc::TaskDispatcher raw_fd_ostream raw_null_ostream raw_os_ostream
  raw_ostream raw_pwrite_stream raw_string_ostream raw_svector_ostream support::detail::format_adapter vfs::File
  vfs::FileSystem vfs::InMemoryFileSystem vfs::OutputBackend vfs::OverlayFileSystem vfs::ProxyFileSystem
  vfs::detail::DirIterImpl yaml::IO yaml::Input yaml::Output`;

/** Templates of LLVM and classes of MLIR that projects derive from, each with the base whose typeinfo it needs. */
export const OTHER_BASES: Readonly<Record<string, string>> = {
  'llvm::ErrorInfo': 'llvm::ErrorInfoBase',
  'llvm::RTTIExtends': 'llvm::RTTIRoot',
  'llvm::FormatAdapter': 'llvm::support::detail::format_adapter',
  'llvm::cl::parser': 'llvm::cl::generic_parser_base',
  'llvm::cl::basic_parser': 'llvm::cl::basic_parser_impl',
  'mlir::Dialect': 'mlir::Dialect',
  'mlir::Pass': 'mlir::Pass',
  'mlir::PassWrapper': 'mlir::Pass',
  'mlir::RewritePattern': 'mlir::RewritePattern',
  'mlir::OpRewritePattern': 'mlir::RewritePattern',
  'mlir::ConversionPattern': 'mlir::ConversionPattern',
};

/** Templates whose every use makes such a class in the user's code. */
export const USES_WITH_TYPEINFO: readonly { readonly use: RegExp; readonly base: string }[] = [
  { use: /\bllvm::format(?=\s*\()/, base: 'format_object_base' },
  { use: /\bllvm::formatv(?=\s*\(\s*"[^"]*"\s*,)/, base: 'support::detail::format_adapter' },
  { use: /\bcl::(?:opt|list)(?=\s*<[^;(){}]*>\s*\w+\s*[({])/, base: 'cl::GenericOptionValue' },
];
