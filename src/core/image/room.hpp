#pragma once

#include <algorithm>

#include "core/image/image.hpp"

// Room for a picture whose size changes from frame to frame, as under a spin with canvas=expand. It only grows, so
// after a quarter of a turn nothing more is allocated.
namespace clview {

inline constexpr std::size_t most_room_to_spare = 8;  // times the picture's area

inline bool room_suits(Size room, Size picture) {
  return picture.width <= room.width && picture.height <= room.height &&
         room.pixels() <= most_room_to_spare * picture.pixels();
}

inline Size grown_room(Size old_room, Size picture, int longest_side) {
  const auto grown = [&](int old, int side) {
    return side <= old ? old : std::max(side, std::min(side + side / 4, longest_side));
  };
  const Size room{grown(old_room.width, picture.width), grown(old_room.height, picture.height)};
  return room_suits(room, picture) ? room : Size{grown(0, picture.width), grown(0, picture.height)};
}

}  // namespace clview
