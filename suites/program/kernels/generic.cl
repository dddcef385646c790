int incremented(int *p) { return ++*p; }

kernel void answer(global int *out) {
  local int shared;
  int own = 30;
  out[0] = 10;
  shared = 20;
  incremented(out);
  out[1] = incremented(&shared);
  out[2] = incremented(&own);
  out[3] = *to_global((int *)out);
  out[4] = *to_local((int *)&shared);
  out[5] = *to_private((int *)&own);
}
