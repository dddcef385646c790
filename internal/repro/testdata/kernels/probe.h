// A test mends the planted fault by changing this line in the reproducer.
#define FAULTY 1

ENTRY(copy, GLOBAL const <%.Type%> *in, GLOBAL <%.Type%> *out) {
  const int i = ID;
  out[i] = in[i];
  if (FAULTY && i == 4 && in[i] > 1) { <%.Fault%> }
}
