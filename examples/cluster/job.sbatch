#!/bin/bash -l
#SBATCH --nodes=2
#SBATCH --ntasks-per-node=8
#SBATCH --gpus-per-task=1

module purge
module load PrgEnv-cray craype-accel-amd-gfx90a rocm/5.7.1

# Lets MPI send from the GPUs' memory.
export MPICH_GPU_SUPPORT_ENABLE=1

srun ./solver
