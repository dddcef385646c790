<%template "prelude"%>
#include <sycl/vector.hpp>

template <class T> using vector3 = sycl::vec<T, 3>;
template <class T> using vector4 = sycl::vec<T, 4>;
template <class T> using vector16 = sycl::vec<T, 16>;
#define VECTOR1(T) T
#define VECTOR3(T) vector3<T>
#define VECTOR4(T) vector4<T>
#define VECTOR16(T) vector16<T>
#define WIDEST(T) vector16<T>

#define IN_SPACE(space, V, pointer) \
  sycl::address_space_cast<sycl::access::address_space::space, sycl::access::decorated::yes>((V *)(pointer))
#define COPY(to, from, count, stride) \
  item.wait_for(stride ? item.async_work_group_copy(to, from, count, stride) : item.async_work_group_copy(to, from, count))

// An event has no empty state, so each copy waits for itself.
#define DECLARE_EVENTS
#define COPY_IN(V, to, from, count, stride) COPY(IN_SPACE(local_space, V, to), IN_SPACE(global_space, V, from), count, stride)
#define COPY_OUT(V, to, from, count, stride) COPY(IN_SPACE(global_space, V, to), IN_SPACE(local_space, V, from), count, stride)
#define WAIT_FOR_COPY_IN()
#define WAIT_FOR_COPY_OUT()
