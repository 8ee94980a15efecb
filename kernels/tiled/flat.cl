// The filter of flat.h, on buffers. A work item takes a column of words. The host defines CHANNELS, and WORD: how many
// samples a word holds. With more than one, rows are whole words and the footprint is centred.
#include "common/items.h"

#if DEPTH == 0
typedef uchar Sample;
#elif DEPTH == 1
typedef ushort Sample;
#else
typedef int Sample;
#endif

#if RANKS
typedef int Values;
#define value_of(sample) (DEPTH == DEPTH_F32 ? order_key(sample) : (sample))
#else
typedef float Values;
// A level's bits are a float of 2^-149 times it. Under SUBNORMALS that saves converting it, and the weights come
// multiplied by 2^90.
#define value_of(sample) (DEPTH == DEPTH_F32 || SUBNORMALS ? as_float((int)(sample)) : (float)(sample))
#endif

#include "common/flat.h"

INLINE Sample sample_of(const Epilogue* how, Values result) {
#if RANKS
  return DEPTH == DEPTH_F32 ? reordered(result) : result;
#else
  if (DEPTH == DEPTH_F32) return as_int(result * how->gain + how->bias);
  const float first = first_rounder(how, DEPTH), gain = how->gain * (SUBNORMALS ? 0x1p59f : 1);
  return LEVEL_BITS(mad(result, gain, how->bias * full_scale(DEPTH) + first), first, as_int);
#endif
}

#if WORD == 1
typedef Sample Word;
#define sample_in(words, index) (words)[index]
#else
typedef uint Word;
#define sample_in(words, index) \
  (Sample)((words)[((index) + 64) / WORD - 64 / WORD] >> ((index) + 64) % WORD * (32 / WORD))
#endif

kernel void run(global const Word* restrict source, INPUT original, global Word* restrict target, SAMPLER sampler,
                Arguments args, Footprint f, constant float* weights) {
  const int x = ITEM_X * WORD, y = ITEM_Y * ROWS, top = y + f.top;
  const int pitch = args.source.width * CHANNELS / WORD, target_pitch = args.target.width * CHANNELS / WORD;
  if (x >= target_pitch * WORD || y >= args.target.height) return;

  Values results[ROWS];
  Word words[ROWS] = {0};
#define KEEP_RESULTS EACH_RESULT words[j] |= (Word)sample_of(&args.epilogue, results[j]) << lane * (32 / WORD)
  if (x / CHANNELS + f.left >= 0 && (x + WORD - 1) / CHANNELS + f.left + SIDE <= args.source.width && top >= 0 &&
      top + ROWS + SIDE - 1 <= args.source.height) {
    global const Word* middle = source + (size_t)top * pitch + (x + (f.left + SIDE / 2) * CHANNELS) / WORD;
    UNROLL for (int lane = 0; lane < WORD; ++lane) {
      FILTER_ROWS(results, weights, value_of(sample_in(middle + i * pitch, lane + (u - SIDE / 2) * CHANNELS)))
      KEEP_RESULTS;
    }
  } else {
    int lines[ROWS + SIDE - 1];
    EACH_LINE {
      const int line = clview_fold(top + i, args.source.height, args.border);
      lines[i] = clview_is_constant(args.border) && line != top + i ? -1 : line;
    }
    _Pragma("unroll 1") for (int lane = 0; lane < WORD; ++lane) {
      const int left = (x + lane) / CHANNELS + f.left;
      int columns[SIDE];
      UNROLL for (int u = 0; u < SIDE; ++u) {
        const int column = clview_fold(left + u, args.source.width, args.border);
        const bool constant_border = clview_is_constant(args.border) && column != left + u;
        columns[u] = constant_border ? -1 : column * CHANNELS + (x + lane) % CHANNELS;
      }
#define line_of(i) ((global const Sample*)(source + (size_t)lines[i] * pitch))
      FILTER_ROWS(results, weights, value_of((lines[i] | columns[u]) < 0 ? 0 : line_of(i)[columns[u]]))
      KEEP_RESULTS;
    }
  }
  target += (size_t)y * target_pitch + x / WORD;
  EACH_RESULT if (y + j < args.target.height) target[j * target_pitch] = words[j];
}
