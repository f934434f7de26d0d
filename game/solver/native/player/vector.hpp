// Short vectors of floats. They are worked in eight fixed lanes, so they round alike on every
// processor.
#pragma once

// Clang's `flatten` goes only one call deep, so whatever works on vectors asks to be inlined.
#define SPIDER_INLINE __attribute__((always_inline)) inline

namespace spider::player {

// Compiles some work twice where the processor may lack AVX2. Both copies round alike.
#if defined(__x86_64__) && !defined(__AVX2__) && !defined(__SANITIZE_ADDRESS__) && \
    !defined(__SANITIZE_THREAD__)
__attribute__((flatten, target("avx2"))) auto with_avx2(auto work) { return work(); }
auto with_avx2_if_present(auto work) {
  return __builtin_cpu_supports("avx2") ? with_avx2(work) : work();
}
#elif defined(__AVX2__)
__attribute__((flatten)) auto with_avx2_if_present(auto work) { return work(); }
#else
auto with_avx2_if_present(auto work) { return work(); }
#endif

constexpr int kLanes = 8;
// Left to vectorise plain loops, GCC made the search several times slower.
using Lanes = float __attribute__((vector_size(kLanes * sizeof(float))));

template <int Size>
struct alignas(sizeof(Lanes)) Vector {
  Lanes lanes[Size / kLanes];

  float& operator[](int i) { return reinterpret_cast<float*>(lanes)[i]; }
  float operator[](int i) const { return reinterpret_cast<const float*>(lanes)[i]; }
};

template <int Size>
SPIDER_INLINE void add_scaled(Vector<Size>& sum, const Vector<Size>& term, float scale = 1) {
#pragma GCC unroll 16
  for (int i = 0; i < Size / kLanes; ++i) sum.lanes[i] += scale * term.lanes[i];
}

template <int Size>
SPIDER_INLINE float dot(const Vector<Size>& left, const Vector<Size>& right) {
  Lanes sums = left.lanes[0] * right.lanes[0];
#pragma GCC unroll 16
  for (int i = 1; i < Size / kLanes; ++i) sums += left.lanes[i] * right.lanes[i];
  return ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7]));
}

}  // namespace spider::player
