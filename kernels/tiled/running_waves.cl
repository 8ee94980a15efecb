// The blur of waves.h, with a stretch of one line to each work item.
#include "pass.h"
#include "waves.h"

typedef struct {
  Sums r, g, b, a;
} Running;
typedef Waves Constants;

INLINE Pixel slide(Running* sums, const Constants* waves, Pixel entering, Pixel leaving) {
  return make_pixel(advance(&sums->r, waves, entering.r, leaving.r), advance(&sums->g, waves, entering.g, leaving.g),
                    advance(&sums->b, waves, entering.b, leaving.b), advance(&sums->a, waves, entering.a, leaving.a));
}

#include "running.h"
