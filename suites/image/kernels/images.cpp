#include <sycl/accessor_image.hpp>
#include <sycl/image.hpp>
#include <sycl/sampler.hpp>
#include <sycl/vector.hpp>

#pragma clang diagnostic ignored "-Wdeprecated-declarations"

namespace CONFORMANCE_PROGRAM {

struct settings {
  int width, height, points;
  // data_type is an index into data_types, and kind says whether a colour has floats, signed or unsigned integers.
  int is_srgb, data_type, kind;
  int has_sampler, is_normalised, is_linear, addressing;
};

using type = sycl::image_channel_type;
constexpr type data_types[] = {type::unorm_int8,   type::unorm_int16,   type::snorm_int8,     type::snorm_int16,    type::signed_int8, type::signed_int16,
                               type::signed_int32, type::unsigned_int8, type::unsigned_int16, type::unsigned_int32, type::fp16,        type::fp32};

using mode = sycl::addressing_mode;
constexpr mode addressing_modes[] = {mode::none, mode::clamp_to_edge, mode::clamp, mode::repeat, mode::mirrored_repeat};

sycl::image<2> image_on(void *texels, const settings &given) {
  const auto order = given.is_srgb ? sycl::image_channel_order::ext_oneapi_srgba : sycl::image_channel_order::rgba;
  return {texels, order, data_types[given.data_type], sycl::range<2>(given.width, given.height)};
}

template <class Colour> void read_colours(sycl::queue &queue, const settings &given, void *texels, const void *points, void *out) {
  sycl::image<2> image = image_on(texels, given);
  sycl::buffer<sycl::int4> places(static_cast<const sycl::int4 *>(points), given.points);
  sycl::buffer<Colour> colours(static_cast<Colour *>(out), given.points);
  queue.submit([&](sycl::handler &handler) {
    const auto source = image.get_access<Colour, sycl::access::mode::read>(handler);
    const sycl::accessor at(places, handler, sycl::read_only);
    const sycl::accessor result(colours, handler, sycl::write_only);
    if (!given.has_sampler) {
      handler.parallel_for(sycl::range<1>(given.points), [=](sycl::id<1> i) { result[i] = source.read(sycl::int2(at[i][0], at[i][1])); });
      return;
    }
    sycl::sampler sampler(given.is_normalised ? sycl::coordinate_normalization_mode::normalized : sycl::coordinate_normalization_mode::unnormalized,
                                addressing_modes[given.addressing], given.is_linear ? sycl::filtering_mode::linear : sycl::filtering_mode::nearest);
    handler.parallel_for(sycl::range<1>(given.points), [=](sycl::id<1> i) {
      const sycl::float2 point(sycl::bit_cast<float>(at[i][0]), sycl::bit_cast<float>(at[i][1]));
      result[i] = source.read(/* site: sampled-point */ point /* end */, sampler);
    });
  });
}

template <class Colour> void write_colours(sycl::queue &queue, const settings &given, void *texels, const void *points, const void *in) {
  sycl::image<2> image = image_on(texels, given);
  sycl::buffer<sycl::int4> places(static_cast<const sycl::int4 *>(points), given.points);
  sycl::buffer<Colour> colours(static_cast<const Colour *>(in), given.points);
  queue.submit([&](sycl::handler &handler) {
    const auto target = image.get_access<Colour, sycl::access::mode::write>(handler);
    const sycl::accessor at(places, handler, sycl::read_only);
    const sycl::accessor colour(colours, handler, sycl::read_only);
    handler.parallel_for(sycl::range<1>(given.points), [=](sycl::id<1> i) { target.write(sycl::int2(at[i][0], at[i][1]), colour[i]); });
  });
}

} // namespace CONFORMANCE_PROGRAM

HOST(read_image, conformance::launch &launch, CONFORMANCE_PROGRAM::settings given, void *texels, const void *points, void *out) {
  if (given.kind == 0) read_colours<sycl::float4>(launch.queue, given, texels, points, out);
  if (given.kind == 1) read_colours<sycl::int4>(launch.queue, given, texels, points, out);
  if (given.kind == 2) read_colours<sycl::uint4>(launch.queue, given, texels, points, out);
}

HOST(write_image, conformance::launch &launch, CONFORMANCE_PROGRAM::settings given, void *texels, const void *points, const void *in) {
  if (given.kind == 0) write_colours<sycl::float4>(launch.queue, given, texels, points, in);
  if (given.kind == 1) write_colours<sycl::int4>(launch.queue, given, texels, points, in);
  if (given.kind == 2) write_colours<sycl::uint4>(launch.queue, given, texels, points, in);
}
