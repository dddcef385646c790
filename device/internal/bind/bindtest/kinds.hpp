// Each struct describes what a Go type assumes, and fits<C> says whether the C type agrees.
#include <cstddef>
#include <type_traits>

namespace go {

struct Void {
  template <class C> static constexpr bool fits = std::is_void_v<C>;
};

// The signedness of an enum or of plain char is the compiler's choice.
template <std::size_t Size, bool Signed> struct Integer {
  template <class C> static constexpr bool check() {
    if constexpr (std::is_enum_v<C> || std::is_same_v<std::remove_cv_t<C>, char>) return sizeof(C) == Size;
    else if constexpr (std::is_integral_v<C>) return sizeof(C) == Size && std::is_signed_v<C> == Signed;
    else return false;
  }
  template <class C> static constexpr bool fits = check<C>();
};

template <std::size_t Size> struct Float {
  template <class C> static constexpr bool fits = std::is_same_v<std::remove_cv_t<C>, std::conditional_t<Size == 4, float, double>>;
};

struct Opaque {
  template <class C> static constexpr bool fits = std::is_pointer_v<C>;
};

template <class To> struct Pointer {
  template <class C> static constexpr bool fits =
      std::is_pointer_v<C> && (std::is_void_v<std::remove_pointer_t<C>> || To::template fits<std::remove_pointer_t<C>>);
};

template <class Of, std::size_t Length> struct Array {
  template <class C> static constexpr bool fits = std::extent_v<C> == Length && Of::template fits<std::remove_extent_t<C>>;
};

template <class Named> struct Struct {
  template <class C> static constexpr bool fits = std::is_same_v<std::remove_cv_t<C>, Named>;
};

template <class Result, class... Parameters> struct Function {
  template <class R, class... P> static constexpr bool check(R (*)(P...)) {
    if constexpr (sizeof...(P) != sizeof...(Parameters)) return false;
    else return Result::template fits<R> && (Parameters::template fits<P> && ...);
  }
  template <class C> static constexpr bool fits = check(C{});
};

}  // namespace go
