typedef struct { char small; int wide; short last[2]; } record;

constant char tiny = -3;
constant int partly[4] = {5, 6};
constant char text[] = "abc";
constant record records[2] = {{1, 2, {3, 4}}, {7, 70000, {8, 9}}};
constant float3 triples[2] = {(float3)(0.0f), (float3)(1.0f, 2.0f, 3.0f)};
constant int *constant pointer = partly;
constant int aligned __attribute__((aligned(64))) = 1;

// The index is 1, which the compiler cannot know.
kernel void answer(global int *out) {
  constant int own[2] = {7, 8};
  const size_t one = get_global_size(0);
  out[0] = tiny;
  out[1] = partly[one];
  out[2] = partly[one + 2];
  out[3] = text[one];
  out[4] = records[one].wide;
  out[5] = records[one].last[one];
  out[6] = (int)triples[one].z;
  out[7] = pointer[one - 1];
  out[8] = own[one];
  out[9] = (size_t)(&aligned + one - 1) % 64;
}
