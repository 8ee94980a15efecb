// The mean along one axis.
#include "pass.h"

typedef Pixel Running;
typedef float Constants;

INLINE Pixel slide(Running* sum, const Constants* weight, Pixel entering, Pixel leaving) {
  *sum = plus(*sum, minus(entering, leaving));
  return scaled(*sum, *weight);
}

#include "running.h"
