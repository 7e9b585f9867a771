#!/usr/bin/env bash
# Runs the tests on the workstation's Radeon RX 6700 XT.
set -euo pipefail

# ROCm's libraries have no code for gfx1031, so the card must pose as its sibling.
export HSA_OVERRIDE_GFX_VERSION=gfx1030

# Keep off the GPU that drives the display.
export ROCR_VISIBLE_DEVICES=1
export HIP_VISIBLE_DEVICES=1

ctest --test-dir build "$@"
