// Every result is a small whole number, which no option may change.
kernel void exact(global int *values) {
  const float a = values[0], b = values[1], c = values[2];
  values[0] = (int)(a * b + c);
  values[1] = (int)(a + b + c);
#ifdef __FAST_RELAXED_MATH__
  values[2] = __FAST_RELAXED_MATH__;
#else
  values[2] = 0;
#endif
}

kernel void divide_and_root(global float2 *pairs) {
  const float2 pair = pairs[get_global_id(0)];
  pairs[get_global_id(0)] = (float2)(pair.x / pair.y, sqrt(pair.y));
}
