// The upper tail of the normal distribution. scripts/jit.sh compiles it.
module attributes {gpu.container_module} {
  gpu.module @tail [#rocdl.target<chip = "gfx1030">] {
    llvm.func @__ocml_erfc_f32(f32) -> f32
    llvm.func @tail_probability(%z: !llvm.ptr) attributes {gpu.kernel, rocdl.kernel} {
      %x = llvm.load %z : !llvm.ptr -> f32
      %y = llvm.call @__ocml_erfc_f32(%x) : (f32) -> f32
      llvm.store %y, %z : f32, !llvm.ptr
      llvm.return
    }
  }
}
