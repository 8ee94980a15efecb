// Separable weights on samples as they are stored, so every number of channels is the same, and nothing is shuffled.
// It sums down the columns into BLUR_ROWS lines of floats, which share their loads, and then along those lines.
#include "strips/values.h"

#define VECTORS 3  // of each line at once, which leaves every sum in a register
#define SPAN (VECTORS * STEP)
#define EACH_ROW UNROLL for (int j = 0; j < BLUR_ROWS; ++j)
#define EACH_VECTOR UNROLL for (int v = 0; v < VECTORS; ++v)

// A source row, and its weight in each line.
typedef struct {
  global const Key* row;
  float weights[BLUR_ROWS];
} Term;

// `count` samples from `first` on. It may write a span more than that.
RARE void sum_down(const Term* terms, int term_count, int first, int count, global float* lines, int pitch,
                   long ahead) {
  for (int x = 0; x < count; x += SPAN) {
    Values sums[BLUR_ROWS][VECTORS];
    EACH_ROW EACH_VECTOR sums[j][v] = NO_TERMS;
    EACH_ROW for (int line = 0; line < SPAN; line += 64 / sizeof(Key))
        fetch_early(terms[term_count - 1].row + (j + 1) * ahead + first + x + line);
    for (const Term* term = terms; term < terms + term_count; ++term) {
      Values values[VECTORS];
      EACH_VECTOR values[v] = values_at(term->row + first + x + v * STEP);
      EACH_ROW EACH_VECTOR sums[j][v] = with_term(sums[j][v], values[v], term->weights[j]);
    }
    EACH_ROW EACH_VECTOR store_native(Values, lines + j * pitch + x + v * STEP, sums[j][v]);
  }
}

INLINE void sum_across(global const float* restrict weights, int taps, int channels, global const float* lines,
                       int pitch, Finish finish, global Key* to, size_t to_pitch) {
  Values sums[BLUR_ROWS][VECTORS];
  EACH_ROW EACH_VECTOR sums[j][v] = NO_TERMS;
  for (int t = 0; t < taps; ++t, lines += channels) {
    EACH_ROW EACH_VECTOR sums[j][v] =
        with_term(sums[j][v], load_native(Values, lines + j * pitch + v * STEP), weights[t]);
  }
  EACH_ROW EACH_VECTOR store_sums(to + j * to_pitch + v * STEP, sums[j][v], finish);
}

// The lines for `width` pixels from `left` on, with the border.
INLINE void fill_lines(const Pass* pass, const Term* terms, int term_count, int left, int width, global float* lines,
                       int pitch, global float* spare) {
  const Surface in = pass->args.source;
  const int first = clamp(-left, 0, width), end = clamp(in.width - left, first, width), border = pass->args.border;
  sum_down(terms, term_count, (left + first) * in.channels, (end - first) * in.channels, lines + first * in.channels,
           pitch, in.width * in.channels);
  for (int x = first > 0 ? 0 : end; x < width; x = x + 1 == first ? end : x + 1) {
    const int column = clview_fold(left + x, in.width, border);
    const bool summed = column - left >= first && column - left < end;
    if (!summed) sum_down(terms, term_count, column * in.channels, in.channels, spare, pitch, 0);
    global const float* from = summed ? lines + (column - left) * in.channels : spare;
    for (int c = 0; c < in.channels; ++c)
      EACH_ROW lines[j * pitch + x * in.channels + c] = clview_is_constant(border) ? 0 : from[j * pitch + c];
  }
}

KERNEL run(PASS_PARAMETERS, Footprint f, global const float* row_weights, global const float* column_weights) {
  BEGIN_PASS
  const int channels = args.source.channels, pitch = args.scratch_floats / BLUR_ROWS;
  const size_t target_pitch = args.target.width * channels;
  global float *lines = pass.scratch, *spare = lines + pitch - BLUR_SPAN;
  const Finish finish = finish_of(&args.epilogue);
  Term terms[LONGEST_FLAT_BLUR + BLUR_ROWS - 1];
  FOR_EACH_TILE(tile) {
    const int width = tile.right - tile.left, count = width * channels;
    for (int y = tile.top; y < tile.bottom; y += BLUR_ROWS) {
      const int rows = min((int)BLUR_ROWS, tile.bottom - y), term_count = f.height + rows - 1;
      for (int i = 0; i < term_count; ++i) {
        const int row = clview_fold(y + f.top + i, args.source.height, args.border);
        const bool counts = row == y + f.top + i || !clview_is_constant(args.border);
        terms[i].row = (global const Key*)(source + byte_offset(args.source, 0, row));
        EACH_ROW terms[i].weights[j] = counts && i >= j && i - j < f.height ? column_weights[i - j] : 0;
      }
      fill_lines(&pass, terms, term_count, tile.left + f.left, width + f.width - 1, lines, pitch, spare);
      global Key* to = target_row(&pass, tile, y);
      for (int x = 0; x < count; x += SPAN) {
        const bool whole = rows == BLUR_ROWS && x + SPAN <= count;
        EACH_ROW for (int line = 0; line < SPAN; line += 64 / sizeof(Key))
            fetch_early(to + (j + BLUR_ROWS) * target_pitch + x + line);
        sum_across(row_weights, f.width, channels, lines + x, pitch, finish, whole ? to + x : (global Key*)spare,
                   whole ? target_pitch : pitch * sizeof(float) / sizeof(Key));
        for (int j = 0; !whole && j < rows; ++j) {
          for (int i = 0; i < min(SPAN, count - x); ++i)
            to[j * target_pitch + x + i] = ((global Key*)(spare + j * pitch))[i];
        }
      }
    }
  }
}
