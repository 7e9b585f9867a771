#!/bin/bash -l
# Builds on the login node, for the cluster's MI250X.
set -e
source ./modules.sh

hipcc -O2 --offload-arch=gfx90a solver.hip -o solver
