; Every way for a function or a global to name another. @in_comment is no reference.
target triple = "amdgcn-amd-amdhsa"

@text = private addrspace(4) constant [11 x i8] c"@in_string\00"
@table = addrspace(1) global [2 x { i32, ptr }] [{ i32, ptr } { i32 1, ptr @in_table }, { i32, ptr } { i32 2, ptr null }]
@offset = addrspace(1) global ptr getelementptr (i8, ptr addrspacecast (ptr addrspace(1) @in_expression to ptr), i64 8)
@number = weak addrspace(4) constant i32 -7
@in_expression = external addrspace(1) global [4 x i32]
@in_phi = external addrspace(1) global i32
@in_select = external addrspace(1) global i32
@in_store = external addrspace(1) global i32
@in_atomic = external addrspace(1) global i32
@in_varargs = external addrspace(1) global i32
@other_name = alias void (), ptr @"quoted name"

declare void @in_table()
declare i32 @variadic(i32, ...)
declare float @__ocml_erfc_f32(float)
declare i32 @llvm.read_register.i32(metadata)

define internal void @"quoted name"() #0 {
  ret void
}

define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i1 %flag, <2 x float> %pair) #0 {
entry:
  %slot = alloca i32, addrspace(5)
  br label %late
early:
  %sum = add i32 %defined_late, 1
  %called = call i32 (i32, ...) @variadic(i32 %defined_late, i32 %defined_late, ptr addrspace(1) @in_varargs)
  store i32 %defined_late, ptr addrspace(1) @in_store
  switch i32 %sum, label %done [ i32 1, label %late ]
late:
  %pointer = phi ptr addrspace(1) [ @in_phi, %entry ], [ %chosen, %early ]
  %chosen = select i1 %flag, ptr addrspace(1) %pointer, ptr addrspace(1) @in_select
  %defined_late = load i32, ptr addrspace(1) %chosen
  %register = call i32 @llvm.read_register.i32(metadata !0)
  %old = atomicrmw add ptr addrspace(1) @in_atomic, i32 1 monotonic
  fence acquire
  %lane = extractelement <2 x float> %pair, i32 0
  %negated = fneg float %lane
  %result = call fast float @__ocml_erfc_f32(float %negated)
  store float %result, ptr addrspace(1) %out
  br i1 %flag, label %early, label %done
done:
  call void @other_name()
  ret void
}

attributes #0 = { nounwind "target-cpu"="gfx90a" "target-features"="+xnack,+wavefrontsize64" }
!0 = !{!"exec_lo"}
