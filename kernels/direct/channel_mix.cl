// The convolution of channel_mix.h, a pixel to each work item.
#include "common/channel_mix.h"
#include "common/items.h"

kernel void run(PASS_PARAMETERS, ChannelMix own, global const MixedTap* taps) {
  KNOWN_ARGUMENTS
  FOR_EACH_BLOCK(x, y) {
    Pixel sum;
    MIX_CHANNELS(sum, own, taps, read_near(PASS, x + own.footprint.left, y + own.footprint.top, i, j),
                 args.epilogue.filters_alpha, (args.epilogue.reads_original ? read_original(PASS, x, y).a : 1.0f))
    write_sum(PASS, x, y, sum);
  }
}
