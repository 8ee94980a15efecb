// The blur of sliding_cosine.h, with a stretch of one line to each work item.
#include "common/items.h"
#include "common/sliding_cosine.h"

typedef struct {
  Sums r, g, b, a;
} Running;

INLINE Pixel slide(Running* sums, const Sliding* blur, Pixel entering, Pixel leaving) {
  return make_pixel(advance(&sums->r, blur, entering.r, leaving.r), advance(&sums->g, blur, entering.g, leaving.g),
                    advance(&sums->b, blur, entering.b, leaving.b), advance(&sums->a, blur, entering.a, leaving.a));
}

#include "tiled/running.h"
