#include <hip/hip_runtime.h>

__global__ void saxpy(int n, float a, const float *x, float *y) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) y[i] += a * x[i];
}

template <typename T, int Block>
__global__ void __launch_bounds__(Block) block_sum(int n, const T *x, T *sums) {
  __shared__ T partial[Block];
  int i = blockIdx.x * Block + threadIdx.x;
  partial[threadIdx.x] = i < n ? x[i] : T(0);
  for (int stride = Block / 2; stride > 0; stride /= 2) {
    __syncthreads();
    if (threadIdx.x < stride) partial[threadIdx.x] += partial[threadIdx.x + stride];
  }
  if (threadIdx.x == 0) sums[blockIdx.x] = partial[0];
}

template __global__ void block_sum<float, 256>(int, const float *, float *);
template __global__ void block_sum<double, 1024>(int, const double *, double *);
