typedef struct { char small; int wide; short last[2]; } record;

global char tiny = -3;
global int partly[4] = {5, 6, 7};
global record records[2] = {{1, 2, {3, 4}}, {7, 70000, {8, 9}}};
global float3 triples[2] = {(float3)(0.0f), (float3)(1.0f, 2.0f, 3.0f)};
global int *global pointer = &partly[2];

global int unset;
global record unset_records[2];
global int *global unset_pointer;

// With no address space, a variable at program scope is global.
int counter = 5;
global int slots[256];
global int filled;

// Indices come from the size of the launch, which is 1, so that the compiler cannot know them.
kernel void given_values(global int *out) {
  const size_t one = get_global_size(0);
  out[0] = tiny;
  out[1] = partly[one];
  out[2] = records[one].wide;
  out[3] = records[one].last[one];
  out[4] = (int)triples[one].z;
  out[5] = partly[one + 2];
}

kernel void zero_values(global int *out) {
  out[0] = unset;
  out[1] = unset_records[get_global_size(0)].wide;
  out[2] = unset_pointer == NULL;
}

kernel void pointers(global int *out) {
  out[0] = *pointer;
  *pointer = 77;
  out[1] = partly[get_global_size(0) + 1];
}

int next_ticket(void) {
  static int ticket = 100;
  return ++ticket;
}

kernel void count(global int *out) {
  out[0] = ++counter;
  out[1] = next_ticket();
}

kernel void fill_slots(int factor) {
  slots[get_global_id(0)] = factor * get_global_id(0);
  atomic_inc(&filled);
}

kernel void read_slots(global int *out) { out[get_global_id(0)] = slots[get_global_id(0)] + filled; }
