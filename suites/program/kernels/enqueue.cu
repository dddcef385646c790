#define ITEMS 16
// CHECK counts the calls that fail, and LAUNCHED the launches.
#define CHECK(call) if ((call) != cudaSuccess) atomicAdd(failures, 1)
#define LAUNCHED CHECK(cudaGetLastError())
#define PARENT(name) extern "C" __global__ void name(int *out, int *failures)

struct record { char small; int wide; };

__global__ void multiples(int *out) { out[threadIdx.x] = 7 * threadIdx.x; }

__global__ void twice(int *out) { out[threadIdx.x] *= 2; }

__global__ void add_values(int *out, char small, record both, long long wide) {
  out[blockIdx.x] = small + both.small + both.wide + (wide >> 32) + blockIdx.x;
}

__global__ void swap_in_pairs(int *out) {
  extern __shared__ int scratch[];
  scratch[threadIdx.x] = 3 * threadIdx.x;
  __syncthreads();
  out[threadIdx.x] = scratch[threadIdx.x ^ 1];
}

PARENT(launch_child) {
  multiples<<<1, ITEMS>>>(out);
  LAUNCHED;
}

PARENT(pass_values) {
  add_values<<<ITEMS, 1>>>(out, 1, record{20, 300}, 4000LL << 32);
  LAUNCHED;
}

PARENT(shared_memory) {
  swap_in_pairs<<<1, ITEMS, ITEMS * sizeof(int)>>>(out);
  LAUNCHED;
}

// A tail launch must see what its parent writes after making it.
PARENT(after_parent) {
  twice<<<1, ITEMS, 0, cudaStreamTailLaunch>>>(out);
  LAUNCHED;
  for (int i = 0; i < ITEMS; i++) out[i] = i + 1;
}

PARENT(chain_events) {
  cudaStream_t first, second;
  cudaEvent_t stored;
  CHECK(cudaStreamCreateWithFlags(&first, cudaStreamNonBlocking));
  CHECK(cudaStreamCreateWithFlags(&second, cudaStreamNonBlocking));
  CHECK(cudaEventCreateWithFlags(&stored, cudaEventDisableTiming));
  multiples<<<1, ITEMS, 0, first>>>(out);
  CHECK(cudaEventRecord(stored, first));
  CHECK(cudaStreamWaitEvent(second, stored, 0));
  twice<<<1, ITEMS, 0, second>>>(out);
  LAUNCHED;
  CHECK(cudaEventDestroy(stored));
  CHECK(cudaStreamDestroy(first));
  CHECK(cudaStreamDestroy(second));
}

PARENT(nested) {
  after_parent<<<1, 1>>>(out, failures);
  LAUNCHED;
}
