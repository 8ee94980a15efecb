// The mean along one axis.
#include "common/items.h"

typedef Pixel Running;

INLINE Pixel slide(Running* sum, const Sliding* blur, Pixel entering, Pixel leaving) {
  *sum = plus(*sum, minus(entering, leaving));
  return scaled(*sum, blur->level);
}

#include "tiled/running.h"
