struct record { char small; int wide; };

__device__ int partly[4] = {5, 6, 7};
__device__ record records[2] = {{1, 2}, {7, 70000}};
__device__ int *pointer = &partly[2];
__device__ int unset;
__device__ int counter = 5;
__constant__ int table[3] = {10, 20, 30};

// Indices come from the size of the block, which is 1, so that the compiler cannot know them.
extern "C" __global__ void given_values(int *out) {
  const int one = blockDim.x;
  out[0] = partly[one];
  out[1] = partly[one + 2];
  out[2] = records[one].wide;
  out[3] = *pointer;
  out[4] = unset;
  out[5] = table[one];
}

__device__ int next_ticket() {
  static int ticket = 100;
  return ++ticket;
}

extern "C" __global__ void count(int *out) {
  out[0] = ++counter;
  out[1] = next_ticket();
}
