#include "io/pixels/fourth_channel.hpp"

#include "core/image/channels.hpp"
#include "io/pixels/samples.hpp"

namespace clview {
namespace {

// Calls visit(colours, last) for each pixel, where `last` is its last sample and `colours` are the others.
void for_each_pixel(Image& image, const auto& visit) {
  with_sample_type(image.depth(), [&]<class Sample>(Sample) {
    const std::size_t channels = image.format().channels;
    const std::span<Sample> samples = image.samples<Sample>();
    for (std::size_t i = 0; i < samples.size(); i += channels)
      visit(samples.subspan(i, channels - 1), samples[i + channels - 1]);
  });
}

}  // namespace

void discard_alpha(Image& image) {
  if (!image.format().has_alpha()) return;
  image = with_channels(image, image.format().colours());
  image.tags.alpha_channel = false;
}

void discard_alpha_if_all_zero(Image& image) {
  if (!image.format().has_alpha()) return;
  bool visible = false;
  for_each_pixel(image, [&](auto /*colours*/, auto alpha) { visible = visible || alpha != 0; });
  if (!visible) discard_alpha(image);
}

void unpremultiply(Image& image) {
  for_each_pixel(image, []<class Sample>(std::span<Sample> colours, Sample alpha) {
    if (alpha == 0 || alpha == full_sample<Sample>) return;
    for (Sample& colour : colours) colour = to_sample<Sample>(static_cast<double>(colour) / alpha);
  });
}

}  // namespace clview
