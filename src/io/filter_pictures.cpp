#include "io/filter_pictures.hpp"

#include <algorithm>

#include "core/parse/chain_text.hpp"
#include "io/image_file.hpp"

namespace clview {

void load_pictures(Filter& filter) {
  Pictures pictures;
  for (const auto& [key, path] : picture_files(filter)) {
    Notices notices;
    auto picture = std::make_shared<const Image>(read_image(path, notices));
    // A new pointer would count as an edit.
    const auto held = filter.pictures.find(path.string());
    const bool same = held != filter.pictures.end() && held->second->info == picture->info &&
                      std::ranges::equal(held->second->bytes(), picture->bytes());
    pictures[path.string()] = same ? held->second : std::move(picture);
  }
  filter.pictures = std::move(pictures);
}

}  // namespace clview
