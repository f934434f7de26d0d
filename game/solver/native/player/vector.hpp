// Short vectors of floats. They are worked in eight fixed lanes, so they round alike on every
// processor.
#pragma once

// Compiles a function twice where the loader can choose between the copies. Both round alike.
#if defined(__AVX2__)
#define SPIDER_USE_AVX2_IF_PRESENT __attribute__((flatten))
#elif defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && \
    !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
#define SPIDER_USE_AVX2_IF_PRESENT __attribute__((flatten, target_clones("avx2", "default")))
#else
#define SPIDER_USE_AVX2_IF_PRESENT
#endif

namespace spider::player {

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
void add_scaled(Vector<Size>& sum, const Vector<Size>& term, float scale = 1) {
#pragma GCC unroll 16
  for (int i = 0; i < Size / kLanes; ++i) sum.lanes[i] += scale * term.lanes[i];
}

template <int Size>
float dot(const Vector<Size>& left, const Vector<Size>& right) {
  Lanes sums = left.lanes[0] * right.lanes[0];
#pragma GCC unroll 16
  for (int i = 1; i < Size / kLanes; ++i) sums += left.lanes[i] * right.lanes[i];
  return ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7]));
}

}  // namespace spider::player
