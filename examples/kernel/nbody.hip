#include <hip/hip_runtime.h>

// Each thread keeps this many bodies in registers. With 8 they fit; with 22 the loop spills.
constexpr int Bodies = 22;
constexpr int Threads = 4096; // In the whole grid.

__global__ void attract(int count, const float *__restrict__ places, float *__restrict__ forces) {
  int thread = blockIdx.x * blockDim.x + threadIdx.x;
  float own[3 * Bodies], force[3 * Bodies] = {};
#pragma unroll
  for (int i = 0; i < 3 * Bodies; i++) own[i] = places[i * Threads + thread];

  for (int other = 0; other < count; other++) {
    float x = places[other], y = places[Threads + other], z = places[2 * Threads + other];
#pragma unroll
    for (int i = 0; i < 3 * Bodies; i += 3) {
      float dx = x - own[i], dy = y - own[i + 1], dz = z - own[i + 2];
      float inverse = __builtin_amdgcn_rsqf(dx * dx + dy * dy + dz * dz + 0.01f);
      float pull = inverse * inverse * inverse;
      force[i] += dx * pull;
      force[i + 1] += dy * pull;
      force[i + 2] += dz * pull;
    }
  }

#pragma unroll
  for (int i = 0; i < 3 * Bodies; i++) forces[i * Threads + thread] = force[i];
}
