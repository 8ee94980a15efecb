// Floats as whole numbers in the same order, with NaN above all the rest.
#include "common/pixel.h"

// Turns a float's bits into its key, and back.
#define reordered(bits) ((bits) ^ ((bits) >> 31 & INT_MAX))
#define order_key(bits) (((bits) & INT_MAX) > 0x7f800000 ? INT_MAX : reordered(bits))
