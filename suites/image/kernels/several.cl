uint4 right_of(read_only image2d_t image, sampler_t sampler, int2 at) { return read_imageui(image, sampler, at + (int2)(1, 0)); }

// The order of the parameters mixes their kinds.
kernel void shift_both(read_only image2d_t first, sampler_t first_sampler, write_only image2d_t first_out, int width,
                       sampler_t second_sampler, read_only image2d_t second, write_only image2d_t second_out) {
  const int2 at = (int2)(get_global_id(0) % width, get_global_id(0) / width);
  write_imageui(first_out, at, right_of(first, first_sampler, at));
  write_imageui(second_out, at, right_of(second, second_sampler, at));
}
