#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
<%template "prelude"%>
namespace groups = cooperative_groups;

template <class T, int N> struct alignas(N * sizeof(T)) vector { T elements[N]; };
template <class T> using vector2 = vector<T, 2>;
template <class T> using vector4 = vector<T, 4>;
#define VECTOR1(T) T
#define VECTOR2(T) vector2<T>
#define VECTOR4(T) vector4<T>
#define WIDEST(T) T

#define DECLARE_EVENTS const groups::thread_block block = groups::this_thread_block()
#define COPY_IN(V, to, from, count, stride) groups::memcpy_async(block, (V *)(to), (const V *)(from), (count) * sizeof(V))
#define COPY_OUT COPY_IN
#define WAIT_FOR_COPY_IN() groups::wait(block)
#define WAIT_FOR_COPY_OUT() groups::wait(block)
