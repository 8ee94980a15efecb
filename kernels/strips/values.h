// Samples as they are stored, a register of them at a time: keys for erode and dilate, and otherwise floats in levels.
#include "strips/keys.h"

#if RANKS
typedef Keys Values;
#define STEP KEYS
#define values_at(pointer) keys_of(load_keys(pointer))
#else
typedef NATIVE_VECTOR(float) Values;
typedef NATIVE_VECTOR(int) Words;
#define STEP ((int)(sizeof(Values) / sizeof(float)))
typedef Key Levels __attribute__((ext_vector_type(STEP), aligned(1)));
#define as_words(values) __builtin_astype(values, Words)
#if DEPTH == 2
#define values_at(pointer) load_native(Values, pointer)
#else
#define values_at(pointer) __builtin_convertvector(__builtin_convertvector(load_native(Levels, pointer), Words), Values)
#endif
#endif

#include "common/flat.h"

#if !RANKS
// The epilogue of an opaque picture.
typedef struct {
  float gain, offset, first;
} Finish;

INLINE Finish finish_of(const Epilogue* how) {
  const float first = DEPTH == DEPTH_F32 ? 0 : first_rounder(how, DEPTH);
  const Finish finish = {how->gain, how->bias * full_scale(DEPTH) + first, first};
  return finish;
}

INLINE void store_sums(global Key* to, Values sums, Finish by) {
  sums = multiply_add(sums, by.gain, (Values)by.offset);
#if DEPTH == 2
  store_native(Values, to, sums);
#else
  store_native(Levels, to, __builtin_convertvector(LEVEL_BITS(sums, by.first, as_words), Levels));
#endif
}
#endif
