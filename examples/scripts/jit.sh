#!/usr/bin/env bash
# Compiles the MLIR kernel. On the workstation this fails with "lld invocation failed".
set -euo pipefail

export ROCM_PATH=/opt/rocm-7.0.2

mlir-opt --gpu-module-to-binary src/tail.mlir -o build/tail.mlir
