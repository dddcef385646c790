// Bindless images. Each texel of a counted image holds its own index, so that a value says where it was read.
<%template "extension.cpp"%>
#include <numeric>

using sycl::addressing_mode, sycl::filtering_mode, sycl::float2, sycl::int2;
constexpr auto floats = sycl::image_channel_type::fp32;
constexpr auto in_texels = sycl::coordinate_normalization_mode::unnormalized, normalised = sycl::coordinate_normalization_mode::normalized;
inline const ex::bindless_image_sampler nearest(addressing_mode::clamp_to_edge, in_texels, filtering_mode::nearest);
inline const ex::bindless_image_sampler linear(addressing_mode::clamp_to_edge, in_texels, filtering_mode::linear);

inline std::vector<float> counted(size_t count) {
  std::vector<float> texels(count);
  std::iota(texels.begin(), texels.end(), 0);
  return texels;
}

// Leaves in r[0] what read gives for an image, and releases the image.
template <class Read> void read_image(sycl::queue &q, int *r, ex::sampled_image_handle image, Read read) {
  q.single_task([=] { r[0] = sycl::rint(read(image)); }).wait();
  ex::destroy_image_handle(image, q);
}

template <class Read> void read_counted(sycl::queue &q, int *r, ex::image_descriptor shape, ex::bindless_image_sampler sampler, Read read) {
  ex::image_mem memory(shape, q);
  const std::vector<float> texels = counted(256);
  q.ext_oneapi_copy(texels.data(), memory.get_handle(), shape).wait();
  read_image(q, r, ex::create_image(memory, sampler, shape, q), read);
}

// The image lies in USM, and has 8 rows of 8 texels.
template <class Read> void read_pitched(sycl::queue &q, int *r, ex::bindless_image_sampler sampler, Read read) {
  const ex::image_descriptor shape({8, 8}, 1, floats);
  size_t pitch;
  void *memory = ex::pitched_alloc_device(&pitch, shape, q);
  const std::vector<float> texels = counted(64);
  q.ext_oneapi_copy(texels.data(), memory, shape, pitch).wait();
  read_image(q, r, ex::create_image(memory, pitch, sampler, shape, q), read);
  sycl::free(memory, q);
}

// test: image_write +bindless_images @bindless_images
{
  const ex::image_descriptor shape({8, 4}, 1, sycl::image_channel_type::signed_int32);
  ex::image_mem memory(shape, q);
  ex::unsampled_image_handle image = ex::create_image(memory, shape, q);
  q.parallel_for(sycl::range<2>(4, 8), [=](sycl::id<2> at) { ex::write_image(image, int2(at[1], at[0]), int(10 * at[0] + at[1])); });
  q.single_task([=] { r[0] = ex::fetch_image<int>(image, int2(7, 1)); });
  int texels[4][8];
  q.ext_oneapi_copy(memory.get_handle(), texels, shape).wait();
  r[0] += texels[2][5];
  ex::destroy_image_handle(image, q);
}
// test: image_filter +bindless_images @bindless_images
{
  // Half way between the texels 13 and 29 is 21.
  read_counted(q, r, {{16, 4}, 1, floats}, linear, [](auto image) { return 2 * ex::sample_image<float>(image, float2(13.5f, 1)); });
}
// test: image_addressing +bindless_images @unique_addressing_per_dim
{
  addressing_mode modes[] = {addressing_mode::repeat, addressing_mode::clamp_to_edge, addressing_mode::clamp_to_edge};
  read_counted(q, r, {{8, 6}, 1, floats}, {modes, normalised, filtering_mode::nearest},
               [](auto image) { return ex::sample_image<float>(image, float2(1 + 2.5f / 8, 1.25f)); });
}
// test: image_fetch_2d +bindless_images @bindless_sampled_image_fetch_2d
{ read_counted(q, r, {{8, 8}, 1, floats}, nearest, [](auto image) { return ex::fetch_image<float>(image, int2(2, 5)); }); }
// test: image_fetch_3d +bindless_images @bindless_sampled_image_fetch_3d
{ read_counted(q, r, {{4, 3, 5}, 1, floats}, nearest, [](auto image) { return ex::fetch_image<float>(image, sycl::int3(2, 1, 3)); }); }
// test: image_array +bindless_images @image_array
{
  read_counted(q, r, {{4, 3}, 1, floats, ex::image_type::array, 1, 5}, nearest,
               [](auto image) { return ex::sample_image_array<float>(image, float2(2.5f, 1.5f), 3); });
}
// test: image_cube +bindless_images @cubemap
{
  // The faces have 9 texels each. The middle of +y, the third, is 22, and that of -x, the second, is 13.
  read_counted(q, r, {{3, 3}, 1, floats, ex::image_type::cubemap, 1, 6}, {addressing_mode::clamp_to_edge, normalised, filtering_mode::nearest},
               [](auto image) { return 7 + ex::sample_cubemap<float>(image, {0, 1, 0}) + ex::sample_cubemap<float>(image, {-1, 0, 0}); });
}
// test: image_cube_seam +bindless_images @cubemap @cubemap_seamless_filtering
{
  // Each face has one value. On the edge between +x and +y, both count alike.
  const ex::image_descriptor shape({2, 2}, 1, floats, ex::image_type::cubemap, 1, 6);
  ex::image_mem memory(shape, q);
  float texels[6][4] = {{32, 32, 32, 32}, {}, {52, 52, 52, 52}};
  q.ext_oneapi_copy(texels, memory.get_handle(), shape).wait();
  const ex::bindless_image_sampler seamless(addressing_mode::clamp_to_edge, normalised, filtering_mode::linear, ex::cubemap_filtering_mode::seamless);
  read_image(q, r, ex::create_image(memory, seamless, shape, q), [](auto image) { return ex::sample_cubemap<float>(image, {1, 1, 0}); });
}
// test: image_gather +bindless_images @bindless_images_gather
{
  // The four texels round this point are 6, 7, 14 and 15.
  read_counted(q, r, {{8, 4}, 1, floats, ex::image_type::gather}, linear, [](auto image) {
    const sycl::float4 four = ex::gather_image<sycl::float4>(image, float2(7, 1), 0);
    return four[0] + four[1] + four[2] + four[3];
  });
}
// test: image_levels +bindless_images @mipmap @mipmap_level_reference
{
  const ex::image_descriptor shape({4, 4}, 1, floats, ex::image_type::mipmap, 2);
  ex::image_mem memory(shape, q);
  const std::vector<float> fine(16, 40), coarse(4, 48);
  q.ext_oneapi_copy(fine.data(), memory.get_mip_level_mem_handle(0), shape.get_mip_level_desc(0));
  q.ext_oneapi_copy(coarse.data(), memory.get_mip_level_mem_handle(1), shape.get_mip_level_desc(1)).wait();
  const ex::bindless_image_sampler blend(addressing_mode::clamp_to_edge, normalised, filtering_mode::nearest, filtering_mode::linear, 0, 1, 1);
  read_image(q, r, ex::create_image(memory, blend, shape, q), [](auto image) { return ex::sample_mipmap<float>(image, float2(0.5f, 0.5f), 0.25f); });
}
// test: image_anisotropy +bindless_images @mipmap @mipmap_level_reference @mipmap_anisotropy
{
  // The filter is left open, but along these gradients it stays in the top rows of both levels, where all texels are alike.
  const ex::image_descriptor shape({32, 32}, 1, floats, ex::image_type::mipmap, 2);
  ex::image_mem memory(shape, q);
  for (unsigned level = 0; level < 2; level++) {
    std::vector<float> texels(32 * 32 >> 2 * level, 1000);
    std::fill_n(texels.begin(), texels.size() / 2, 42);
    q.ext_oneapi_copy(texels.data(), memory.get_mip_level_mem_handle(level), shape.get_mip_level_desc(level)).wait();
  }
  const ex::bindless_image_sampler stretched(addressing_mode::clamp_to_edge, normalised, filtering_mode::linear, filtering_mode::linear, 0, 1, 8);
  read_image(q, r, ex::create_image(memory, stretched, shape, q),
             [](auto image) { return ex::sample_mipmap<float>(image, float2(0.5f, 0.125f), float2(0.125f, 0), float2(0, 1 / 32.0f)); });
}
// test: image_usm_sample +bindless_images @bindless_images_2d_usm @bindless_images_sample_2d_usm
{ read_pitched(q, r, linear, [](auto image) { return ex::sample_image<float>(image, float2(6.5f, 5)); }); }
// test: image_usm_fetch +bindless_images @bindless_images_2d_usm @bindless_sampled_image_fetch_2d_usm
{ read_pitched(q, r, nearest, [](auto image) { return ex::fetch_image<float>(image, int2(2, 5)); }); }
// test: image_usm_row +bindless_images @bindless_images_1d_usm @bindless_images_shared_usm @bindless_sampled_image_fetch_1d_usm
{
  float *memory = sycl::malloc_shared<float>(64, q);
  std::iota(memory, memory + 64, 0);
  const ex::image_descriptor shape(sycl::range<1>(64), 1, floats);
  read_image(q, r, ex::create_image(memory, 64 * sizeof(float), nearest, shape, q), [](auto image) { return ex::fetch_image<float>(image, 42); });
  sycl::free(memory, q);
}
