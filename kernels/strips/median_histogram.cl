// A large median, at a cost that hardly grows with it (Perreault and Hebert, 2007). Each column of a tile has a
// cumulative histogram, and the footprint's is kept by adding one and dropping another.
// Deeper samples are first sorted into 256 equal bins, and the median is then looked for among one bin's members.
#include "strips/keys.h"

#define BINS 256
// Of the most source that a tile needs. A position in it fits two bytes.
#define SIDE 256

typedef NATIVE_VECTOR(uchar) Bytes;
#define BYTES ((int)sizeof(Bytes))

// The tile's samples of one channel.
typedef struct {
  int width, height;
  global uchar* bins;     // of each position
  global ushort* sorted;  // the positions, by their samples
  global uchar *xs, *ys;  // likewise
  int members;            // of each bin
} Channel;

#if DEPTH > 0
// A radix sort, a byte at a time. There is an even number of those, so it ends where it began.
RARE void sort_into_bins(Channel* channel, global const Key* keys, int pitch, int stride, global ushort* spare) {
#define DIGIT(position) \
  ((as_uint((int)keys[((position) >> 8) * pitch + ((position) & 255) * stride]) ^ 0x80000000) >> shift & 255)
  global ushort *from = channel->sorted, *to = spare;
  const int count = channel->width * channel->height;
  for (int y = 0, i = 0; y < channel->height; ++y) {
    for (int x = 0; x < channel->width; ++x) from[i++] = y * SIDE + x;
  }
  for (int shift = 0; shift < 8 * (int)sizeof(Key); shift += 8) {
    int next[BINS + 1] = {0};
    for (int y = 0; y < channel->height; ++y) {
      for (int x = 0; x < channel->width; ++x) ++next[DIGIT(y * SIDE + x) + 1];
    }
    for (int digit = 0; digit < BINS; ++digit) next[digit + 1] += next[digit];
    for (int i = 0; i < count; ++i) to[next[DIGIT(from[i])]++] = from[i];
    global ushort* done = to;
    to = from, from = done;
  }
  channel->members = padded((count + BINS - 1) / BINS, 8);
  for (int bin = 0, i = 0; i < count; ++bin) {
    for (const int end = min(i + channel->members, count); i < end; ++i)
      channel->bins[from[i]] = bin, channel->xs[i] = from[i] & 255, channel->ys[i] = from[i] >> 8;
  }
}

// The position of the bin's member that has `skipped` others before it in the footprint at (x, y).
INLINE int find_member(const Channel* channel, int bin, int skipped, int x, int y, int side, global uchar* marks) {
  const int first = bin * channel->members;
  for (int i = 0; i < channel->members; i += BYTES) {
    const Bytes across = load_native(Bytes, channel->xs + first + i) - (uchar)x;
    const Bytes down = load_native(Bytes, channel->ys + first + i) - (uchar)y;
    store_native(Bytes, marks + i, (across > down ? across : down) < (uchar)side ? (Bytes)255 : (Bytes)0);
  }
  // The product's bytes are the running totals of eight marks.
  const ulong ones = 0x0101010101010101;
  for (int i = 0; i < channel->members; i += 8) {
    const ulong totals = (*(global const ulong*)(marks + i) & ones) * ones;
    if ((int)(totals >> 56) > skipped)
      return channel->sorted[first + i + (((0x80 + skipped) * ones - totals >> 7 & ones) * ones >> 56)];
    skipped -= totals >> 56;
  }
  return 0;
}
#endif

// Counts are sums of two bytes each, and are kept as one line of those from even bins and one from odd bins.
typedef NATIVE_VECTOR(ushort) Counts;
#define count_of(counts, bin) counts[((bin) & 1) * (BINS / 2) + ((bin) >> 1)]

INLINE void slide_footprint(global ushort* counts, global const uchar* entering, global const uchar* leaving) {
  UNROLL for (int i = 0; i < BINS / 2; i += (int)(sizeof(Counts) / 2)) {
    const Counts in = load_native(Counts, (global const ushort*)entering + i),
                 out = load_native(Counts, (global const ushort*)leaving + i);
    store_native(Counts, counts + i, load_native(Counts, counts + i) + (in & (ushort)255) - (out & (ushort)255));
    store_native(Counts, counts + BINS / 2 + i, load_native(Counts, counts + BINS / 2 + i) + (in >> 8) - (out >> 8));
  }
}

// `steps` is 256 zeros and then 256 ones.
INLINE void slide_column(global uchar* column, global const uchar* steps, int entering, int leaving) {
  UNROLL for (int i = 0; i < BINS; i += BYTES) {
    store_native(Bytes, column + i,
                 load_native(Bytes, column + i) + load_native(Bytes, steps + BINS - entering + i) -
                     load_native(Bytes, steps + BINS - leaving + i));
  }
}

KERNEL run(PASS_PARAMETERS, Ranking own) {
  BEGIN_PASS
  const Footprint f = own.footprint;
  const int side = f.width, channels = args.source.channels, pitch = line_length(&args, f), wanted = side * side / 2;
  global uchar* steps = (global uchar*)pass.scratch;
  global uchar* marks = steps + 2 * BINS;
  global ushort* counts = (global ushort*)(marks + 2 * BINS);
  global uchar* columns = (global uchar*)(counts + BINS);
  global uchar* bins = columns + SIDE * BINS;
  global ushort* spare = (global ushort*)(bins + 3 * SIDE * SIDE);
  global Key* keys = (global Key*)(spare + 2 * SIDE * SIDE);
  for (int i = 0; i < 2 * BINS; ++i) steps[i] = i >= BINS;

  FOR_EACH_TILE(tile) {
    Channel channel = {tile.right - tile.left + side - 1,
                       tile.bottom - tile.top + side - 1,
                       bins,
                       spare + SIDE * SIDE,
                       bins + SIDE * SIDE,
                       bins + 2 * SIDE * SIDE};
    for (int y = 0; y < channel.height; ++y)
      load_line(&pass, tile.left + f.left, tile.top + f.top + y, channel.width, keys + y * pitch);
    for (int c = 0; c < channels; ++c) {
#if DEPTH > 0
      sort_into_bins(&channel, keys + c, pitch, channels, spare);
#define BIN_AT(x, y) bins[(y) * SIDE + (x)]
#else
#define BIN_AT(x, y) keys[(y) * pitch + (x) * channels + c]
#endif
      for (int i = 0; i < channel.width * BINS; i += BYTES) store_native(Bytes, columns + i, (Bytes)0);
      for (int y = 0; y < channel.height; ++y) {
        for (int x = 0; x < channel.width; ++x)
          slide_column(columns + x * BINS, steps, BIN_AT(x, y), y < side ? BINS : BIN_AT(x, y - side));
        if (y < side - 1) continue;
        global Key* row = target_row(&pass, tile, tile.top + y - side + 1) + c;
        for (int i = 0; i < BINS; ++i) counts[i] = 0;
        for (int x = 0; x < channel.width; ++x) {
          slide_footprint(counts, columns + x * BINS, x < side ? steps : columns + (x - side) * BINS);
          if (x < side - 1) continue;
          int bin = 0;
          UNROLL for (int bit = BINS / 2; bit > 0; bit /= 2) bin += bit & -(count_of(counts, bin + bit - 1) <= wanted);
#if DEPTH > 0
          const int at = find_member(&channel, bin, wanted - (bin > 0 ? count_of(counts, bin - 1) : 0), x - side + 1,
                                     y - side + 1, side, marks);
          const Key key = keys[(at >> 8) * pitch + (at & 255) * channels + c];
          row[(x - side + 1) * channels] = DEPTH == 2 ? reordered((int)key) : key;
#else
          row[(x - side + 1) * channels] = bin;
#endif
        }
      }
    }
  }
}
