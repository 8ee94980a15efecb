// Between surfaces and planes. A kernel under strips sees a row as planes of floats, `pitch` apart: one colour or
// three, then alpha if it is filtered. So one loop over a plane serves every pixel format.
#include "common/steps.h"
#include "strips/workers.h"

typedef struct {
  global float* start;
  int pitch, colours, alpha;
} Planes;

INLINE int plane_count(const Arguments* args) { return args->colours + args->epilogue.filters_alpha; }

INLINE Planes planes_at(const Arguments* args, global float* start, int pitch) {
  const Planes planes = {start, pitch, args->colours, args->epilogue.filters_alpha};
  return planes;
}

INLINE Pixel load_planes(Planes from, int x) {
  global const float* at = from.start + x;
  const floats first = load_floats(at);
  return make_pixel(first, from.colours == 1 ? first : load_floats(at + from.pitch),
                    from.colours == 1 ? first : load_floats(at + 2 * from.pitch),
                    from.alpha ? load_floats(at + from.colours * from.pitch) : (floats)1.0f);
}

INLINE void store_planes(Planes to, int x, Pixel p) {
  global float* at = to.start + x;
  store_floats(at, p.r);
  if (to.colours == 3) store_floats(at + to.pitch, p.g), store_floats(at + 2 * to.pitch, p.b);
  if (to.alpha) store_floats(at + to.colours * to.pitch, p.a);
}

// Compiles a loop once more for the formats of opaque pictures that gain most from having no branches in it.
#define FOR_PLAIN_FORMAT(LOOP, surface, planes, count, sample_depth)                                          \
  if (surface.depth == sample_depth && surface.channels == count && planes.colours == (count == 1 ? 1 : 3) && \
      !planes.alpha) {                                                                                        \
    planes.alpha = 0, planes.colours = count == 1 ? 1 : 3;                                                    \
    LOOP(count, sample_depth) return;                                                                         \
  }
#define FOR_PLAIN_FORMATS(LOOP, surface, planes)        \
  FOR_PLAIN_FORMAT(LOOP, surface, planes, 1, DEPTH_U8)  \
  FOR_PLAIN_FORMAT(LOOP, surface, planes, 3, DEPTH_U8)  \
  FOR_PLAIN_FORMAT(LOOP, surface, planes, 4, DEPTH_U8)  \
  FOR_PLAIN_FORMAT(LOOP, surface, planes, 1, DEPTH_U16) \
  FOR_PLAIN_FORMAT(LOOP, surface, planes, 1, DEPTH_F32)

// Pixels that are all inside the source, from (x, y) on, into the planes from `first` on.
RARE void load_inside(const Pass* pass, int x, int y, int count, const Planes* planes, int first) {
  const Surface in = pass->args.source;
  Planes to = *planes;
  global const uchar* from = pass->source + byte_offset(in, x, y);
  // A tile's rows are too short for the hardware to see the next one coming.
  const size_t ahead = byte_offset(in, 0, 4);
#define LOAD_RUNS(channels, depth, action)                                                             \
  for (int i = first; i < first + count; i += LANES, from += LANES * channels << depth) {              \
    for (int line = 0; line < LANES * channels << depth; line += 64) fetch_early(from + ahead + line); \
    Pixel p = load_run(from, channels, depth);                                                         \
    action;                                                                                            \
    store_planes(to, i, p);                                                                            \
  }
#define LOAD_PLAIN(channels, depth) LOAD_RUNS(channels, depth, )
#define IF_STEPS_ARE(one, two)                                                             \
  if (in.steps == (one | two << STEP_BITS)) {                                              \
    LOAD_RUNS(in.channels, in.depth, p = after_step(two, true, after_step(one, false, p))) \
    return;                                                                                \
  }
  // These cost less than the call that other steps take.
  IF_STEPS_ARE(STEP_PREMULTIPLY, 0)
  IF_STEPS_ARE(STEP_GRAY, 0)
  IF_STEPS_ARE(STEP_GRAY, STEP_ROUND_8)
  if (in.steps >= STEP_KEEP_DIM && in.steps <= STEP_MARK_NON_FINITE && in.depth == DEPTH_F32) {
#define IN_LAYER(channel) in_layer(in.steps, p.channel)
    LOAD_RUNS(in.channels, DEPTH_F32, p = make_pixel(IN_LAYER(r), IN_LAYER(g), IN_LAYER(b), IN_LAYER(a)))
    return;
  }
  if (in.steps != 0) {
    LOAD_RUNS(in.channels, in.depth, apply_steps(in.steps, in.channels < 3, &p))
    return;
  }
  FOR_PLAIN_FORMATS(LOAD_PLAIN, in, to)
  LOAD_PLAIN(in.channels, in.depth)
}

RARE void fill_planes(const Planes* to, int first, int end, bool with_first_pixel, int border) {
  for (int c = 0; c < to->colours + to->alpha; ++c) {
    global float* plane = to->start + c * to->pitch;
    const floats value = with_first_pixel ? plane[first] : c == to->colours ? clview_border_alpha(border) : 0.0f;
    for (int i = first; i < end; i += LANES) store_floats(plane + i, value);
  }
}

RARE void reverse_planes(const Planes* planes, int first, int end) {
  for (int c = 0; c < planes->colours + planes->alpha; ++c) {
    global float* plane = planes->start + c * planes->pitch;
    for (int i = first, j = end - 1; i < j; ++i, --j) {
      const float kept = plane[i];
      plane[i] = plane[j];
      plane[j] = kept;
    }
  }
}

// A row that meets the border is made from left to right, in stretches. Each may write a little past its end.
RARE void load_with_border(const Pass* pass, int x, int y, int count, const Planes* to) {
  const int width = pass->args.source.width, height = pass->args.source.height, border = pass->args.border;
  if ((uint)y >= (uint)height && clview_is_constant(border)) {
    fill_planes(to, 0, count, false, border);
    return;
  }
  y = clview_fold(y, height, border);
  for (int i = 0, end; i < count; i = end) {
    const int at = x + i, column = clview_fold(at, width, border);
    if (column != at && !clview_repeats(border)) {
      end = at < 0 ? min(count, -x) : count;
      if (!clview_is_constant(border)) load_inside(pass, column, y, 1, to, i);
      fill_planes(to, i, end, !clview_is_constant(border), border);
    } else if (border == CLVIEW_BORDER_MIRROR
                   ? (at - column) % (2 * width) != 0
                   : border == CLVIEW_BORDER_REFLECT101 && clview_fold(at + 1, width, border) < column) {
      end = min(count, i + column + 1);
      load_inside(pass, column + 1 - (end - i), y, end - i, to, i);
      reverse_planes(to, i, end);
    } else {
      // A long stretch starts on a whole vector, which is quicker to store.
      end = min(i % LANES != 0 && count > 8 * LANES ? padded(i, LANES) : count, min(count, i + width - column));
      load_inside(pass, column, y, end - i, to, i);
    }
  }
}

// `count` pixels from (x, y) on, with the border and the source's steps. It may write one vector more than that.
INLINE void load_row(const Pass* pass, int x, int y, int count, Planes to) {
  if (x >= 0 && x + count <= pass->args.source.width && (uint)y < (uint)pass->args.source.height) {
    load_inside(pass, x, y, count, &to, 0);
  } else {
    load_with_border(pass, x, y, count, &to);
  }
}

// Runs of sums, through the epilogue and the target's steps. After (x, y) they go to the right, or else down.
RARE void store_runs(const Pass* pass, const Planes* planes, int x, int y, int runs, bool down) {
  const Surface out = pass->args.target;
  Planes from = *planes;
  Epilogue how = pass->args.epilogue;
  how.filters_alpha = from.alpha;
  global uchar* to = pass->target + byte_offset(out, x, y);
  const size_t step = down ? byte_offset(out, 0, 1) : LANES * pixel_bytes(out);
  // Most kernels walk down narrow tiles, which the hardware does not foresee, and a store must first own its line.
  const size_t ahead = down ? 0 : byte_offset(out, 0, 4);
  const int whole = down ? (x + LANES <= out.width ? runs : 0) : min(runs, (out.width - x) / LANES);
  const bool opaque = !from.alpha && !how.reads_original;
  const Steps steps = opaque && (out.steps & 15) == STEP_UNPREMULTIPLY ? out.steps >> STEP_BITS : out.steps;
  const float first = first_rounder(&how, out.depth);
  const bool scales_only = opaque && steps == 0 && !(how.clamps && out.depth == DEPTH_F32);
#define FETCH_TARGET(channels, depth) \
  for (int line = 0; line < LANES * channels << depth; line += 64) fetch_early(to + i * step + ahead + line);

  // A blur of a translucent 8-bit picture, with no branches in its loop.
  const bool translucent_bytes = out.channels == 4 && out.depth == DEPTH_U8 && steps == STEP_UNPREMULTIPLY &&
                                 from.colours == 3 && !how.reads_original && how.clamps;
  for (int i = 0; translucent_bytes && i < whole; ++i) {
    const Planes all = {from.start, from.pitch, 3, true};
    const Epilogue blur = {.gain = how.gain, .bias = how.bias, .filters_alpha = true, .clamps = true};
    FETCH_TARGET(4, DEPTH_U8)
    store_run(to + i * step, 4, DEPTH_U8,
              after_step(STEP_UNPREMULTIPLY, false, apply_epilogue(&blur, load_planes(all, i * LANES), BLACK_PIXEL)),
              1.0f, 0.0f, first);
  }

  // A layer of a bright picture joins the one before, which has the same shape.
  const bool joins_colours = how.layer != 0 && out.channels == 3 && !down;
  for (int i = 0; joins_colours && i < whole; ++i) {
    const Planes all = {from.start, from.pitch, 3, false};
    floats sums[4];
    interleave(load_planes(all, i * LANES), 3, sums);
    FETCH_TARGET(3, DEPTH_F32)
    global const uchar* before = pass->original + (to - pass->target) + i * step;
    FOR_EACH_VECTOR(v, 3) {
      fetch_early(before + ahead + 64 * v);
      store_floats(to + i * step + 64 * v, joined(&how, sums[v], load_floats(before + 64 * v)));
    }
  }

  for (int i = scales_only || translucent_bytes || joins_colours ? whole : 0; i < runs; ++i) {
    Pixel p = load_planes(from, i * LANES), original = BLACK_PIXEL;
    if (how.reads_original) {
      const Surface in = pass->args.original;
      const size_t at =
          byte_offset(in, x + how.original_x + (down ? 0 : i * LANES), y + how.original_y + (down ? i : 0));
      original = load_run(pass->original + at, in.channels, in.depth);
      if (in.steps != 0) {
        Pixel stepped = original;
        apply_steps(in.steps, in.channels < 3, &stepped);
        original = stepped;
      }
    }
    // What is left of a row, or all of it, must round alike.
    if (!scales_only) p = apply_epilogue(&how, p, original);
    if (steps == STEP_UNPREMULTIPLY) {
      p = after_step(STEP_UNPREMULTIPLY, false, p);
    } else if (steps != 0) {
      Pixel stepped = p;
      apply_steps(steps, from.colours == 1, &stepped);
      p = stepped;
    }
    FETCH_TARGET(out.channels, out.depth)
    store_run(i < whole ? to + i * step : pass->spare_run, out.channels, out.depth, p, scales_only ? how.gain : 1.0f,
              scales_only ? how.bias : 0.0f, first);
    if (i < whole) continue;
    const int bytes = (out.width - x) % LANES * pixel_bytes(out);
    for (int b = 0; b < bytes; ++b) to[i * step + b] = pass->spare_run[b];
  }
  if (!scales_only) return;
#define STORE_PLAIN(channels, depth)                                                                    \
  for (int i = 0; i < whole; ++i) {                                                                     \
    FETCH_TARGET(channels, depth)                                                                       \
    store_run(to + i * step, channels, depth, load_planes(from, i * LANES), how.gain, how.bias, first); \
  }
  from.alpha = 0;
  FOR_PLAIN_FORMATS(STORE_PLAIN, out, from)
  STORE_PLAIN(out.channels, out.depth)
}

// One row of a tile.
INLINE void store_row(const Pass* pass, Planes from, Tile tile, int y) {
  store_runs(pass, &from, tile.left, y, (tile.right - tile.left + LANES - 1) / LANES, false);
}
