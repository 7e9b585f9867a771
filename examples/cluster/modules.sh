# The environment of the build. The job needs it too.
module load PrgEnv-cray craype-accel-amd-gfx90a
module load rocm/6.4.3 cmake
