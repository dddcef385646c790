<%template "prelude"%>
#define VECTOR1(T) T
#define VECTOR2(T) T##2
#define VECTOR3(T) T##3
#define VECTOR4(T) T##4
#define VECTOR8(T) T##8
#define VECTOR16(T) T##16
#define WIDEST(T) T##16

// A plain copy in is made in two parts, which share an event.
#define DECLARE_EVENTS event_t arrived = 0, left = 0
#define COPY_IN(V, to, from, count, stride)                                                                            \
  prefetch((const global V *)(from), count);                                                                           \
  if (stride) {                                                                                                        \
    arrived = async_work_group_strided_copy((local V *)(to), (const global V *)(from), count, stride, 0);              \
  } else {                                                                                                             \
    arrived = async_work_group_copy((local V *)(to), (const global V *)(from), (size_t)1, 0);                          \
    if ((count) > 1) async_work_group_copy((local V *)(to) + 1, (const global V *)(from) + 1, (count) - 1, arrived);   \
  }
#define COPY_OUT(V, to, from, count, stride)                                                                           \
  if (stride) left = async_work_group_strided_copy((global V *)(to), (const local V *)(from), count, stride, 0);       \
  else left = async_work_group_copy((global V *)(to), (const local V *)(from), count, 0)
#define WAIT_FOR_COPY_IN() wait_group_events(1, &arrived)
#define WAIT_FOR_COPY_OUT() wait_group_events(1, &left)
