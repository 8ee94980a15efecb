// What lies beyond the edge. The host defines CLVIEW_BORDER_CLAMP and the rest. Names have a prefix because this
// file also goes before users' kernels.
#ifndef CLVIEW_BORDER_H
#define CLVIEW_BORDER_H
#define clview_is_constant(border) ((border) == CLVIEW_BORDER_BLACK || (border) == CLVIEW_BORDER_TRANSPARENT)
#define clview_repeats(border) ((border) >= CLVIEW_BORDER_MIRROR && (border) <= CLVIEW_BORDER_WRAP)
#define clview_border_alpha(border) ((border) == CLVIEW_BORDER_BLACK ? 1.0f : 0.0f)

// The position inside the picture that stands for i. Black and transparent clamp, and the caller replaces the pixel.
static inline int clview_fold(int i, int size, int border) {
  if (!clview_repeats(border)) return i < 0 ? 0 : i < size ? i : size - 1;
  if ((uint)i < (uint)size) return i;
  // Where the reflection of the first pixel would lie.
  const int image = border == CLVIEW_BORDER_MIRROR ? 2 * size - 1 : 2 * size - 2;
  const int period = border == CLVIEW_BORDER_WRAP                  ? size
                     : border == CLVIEW_BORDER_MIRROR || size == 1 ? image + 1
                                                                   : image;
  i %= period;
  if (i < 0) i += period;
  return i < size ? i : image - i;
}
#endif
