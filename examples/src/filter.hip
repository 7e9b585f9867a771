#include <hip/hip_runtime.h>

// Each thread keeps its whole window in registers. With 160 taps they no longer fit, and the kernel spills.
template <int Taps>
__global__ void __launch_bounds__(1024) autocorrelate(const volatile float *signal, volatile float *out) {
  int first = (blockIdx.x * blockDim.x + threadIdx.x) * Taps;
  float window[Taps];
#pragma unroll
  for (int tap = 0; tap < Taps; tap++) window[tap] = signal[first + tap];
#pragma unroll
  for (int tap = 0; tap < Taps; tap++) out[first + tap] = window[tap] * window[Taps - 1 - tap] + window[0];
}

template __global__ void autocorrelate<16>(const volatile float *, volatile float *);
template __global__ void autocorrelate<160>(const volatile float *, volatile float *);
