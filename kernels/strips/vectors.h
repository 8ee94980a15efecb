// Loads, stores and shuffles of 16 lanes. Clang's own forms are single instructions, where a driver's may be loops.
#include "common/pixel.h"

#define EACH_LANE(f, p)                                                                                         \
  f(0, p), f(1, p), f(2, p), f(3, p), f(4, p), f(5, p), f(6, p), f(7, p), f(8, p), f(9, p), f(10, p), f(11, p), \
      f(12, p), f(13, p), f(14, p), f(15, p)

#if CLANG_ON_CPU
typedef uchar16 __attribute__((aligned(1))) loose_uchar16;
typedef ushort16 __attribute__((aligned(1))) loose_ushort16;
typedef uint16 __attribute__((aligned(1))) loose_uint16;
#define fetch_early(pointer) __builtin_prefetch((const void*)(size_t)(pointer))
#define load_vector(type, pointer) (*(global const loose_##type##16 *)(pointer))
#define store_vector(type, pointer, value) (*(global loose_##type##16 *)(pointer) = (value))
#define convert_vector(type, value) __builtin_convertvector(value, type##16)
#define pick(a, b, lane, p) __builtin_shufflevector(a, b, EACH_LANE(lane, p))
#else
#define fetch_early(pointer)
#define load_vector(type, pointer) vload16(0, (global const type*)(pointer))
#define store_vector(type, pointer, value) vstore16(value, 0, (global type*)(pointer))
#define convert_vector(type, value) convert_##type##16(value)
#define pick(a, b, lane, p) shuffle2(a, b, (uint16)(EACH_LANE(lane, p)))
#endif

// A vector that fills one of the CPU's registers, whatever its element.
#if CLANG_ON_CPU
#define NATIVE_VECTOR(type) type __attribute__((ext_vector_type((BLOCK > 1 ? 64 : 32) / sizeof(type)), aligned(1)))
#define load_native(Vector, pointer) (*(global const Vector*)(pointer))
#define store_native(Vector, pointer, value) (*(global Vector*)(pointer) = (value))
#else
#define SIXTEEN_OF(type) type##16
#define NATIVE_VECTOR(type) SIXTEEN_OF(type)
#define load_native(Vector, pointer) vload16(0, pointer)
#define store_native(Vector, pointer, value) vstore16(value, 0, pointer)
#endif

#define load_words(pointer) load_vector(uint, pointer)
#define store_words(pointer, value) store_vector(uint, pointer, value)
#define load_floats(pointer) as_float16(load_words(pointer))
#define store_floats(pointer, value) store_words(pointer, as_uint16(value))

// pick(a, b, lane, p) gives lane i the lane(i, p)-th of the 32 lanes of a and b.
#define EVERY_SECOND(i, first) (2 * (i) + (first))
#define IN_TURN(i, part) ((i) / 2 + 8 * (part) + (i) % 2 * 16)
#define evens(a, b) pick(a, b, EVERY_SECOND, 0)
#define odds(a, b) pick(a, b, EVERY_SECOND, 1)
#define zip_low(a, b) pick(a, b, IN_TURN, 0)
#define zip_high(a, b) pick(a, b, IN_TURN, 1)
