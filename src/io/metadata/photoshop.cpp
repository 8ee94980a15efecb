// Photoshop's image resources, which is where JPEG keeps IPTC. Each is "8BIM", a number, a name and data.
#include <algorithm>

#include "io/metadata/blocks.hpp"

namespace clview {
namespace {

constexpr std::uint32_t iptc_resource = 1028;

// The resolution, two thumbnails, the ICC profile, EXIF twice and XMP. Other blocks hold what is still true of these.
constexpr std::array<std::uint32_t, 7> outdated_resources{1005, 1033, 1036, 1039, 1058, 1059, 1060};

}  // namespace

void absorb_photoshop(Metadata& metadata, Bytes resources) try {
  while (as_text(resources).starts_with("8BIM")) {
    const Bytes start = resources;
    const std::uint32_t id = number(take(resources, 6).last(2), std::endian::big);
    take(resources, take(resources, 1)[0] | 1U);  // the name, padded to an even length
    const Bytes data = take(resources, number(take(resources, 4), std::endian::big));
    if (id == iptc_resource) {
      metadata.iptc.assign(data.begin(), data.end());
      erase_previews(metadata.iptc);
    } else if (!std::ranges::contains(outdated_resources, id)) {
      metadata.photoshop.insert(metadata.photoshop.end(), start.begin(), resources.begin());
      extend(metadata.photoshop, data.size() % 2);
      metadata.has_paths = metadata.has_paths || (id >= 2000 && id < 3000);
    }
    take(resources, std::min(data.size() % 2, resources.size()));
  }
} catch (const Error&) {
  metadata.unkept.emplace_back("damaged Photoshop resources");
}

Buffer photoshop_resources(const Metadata& metadata) {
  Buffer resources;
  if (!metadata.iptc.empty()) {
    resources = {'8', 'B', 'I', 'M'};
    append(resources, iptc_resource, 2, std::endian::big);
    append(resources, 0, 2);  // no name
    append(resources, metadata.iptc.size(), 4, std::endian::big);
    append(resources, metadata.iptc);
    extend(resources, metadata.iptc.size() % 2);
  }
  append(resources, metadata.photoshop);
  return resources;
}

}  // namespace clview
