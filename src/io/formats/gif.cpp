#include <gif_lib.h>

#include <algorithm>
#include <memory>
#include <optional>

#include "io/formats/codec.hpp"
#include "io/pixels/palette.hpp"

namespace clview {
namespace {

constexpr double lzw_best_ratio = 4096.0 * 8 / 12;

struct CloseGif {
  void operator()(GifFileType* gif) const { DGifCloseFile(gif, nullptr); }
};

int read_bytes(GifFileType* gif, GifByteType* out, int wanted) {
  Bytes& left = *static_cast<Bytes*>(gif->UserData);
  const int count = static_cast<int>(std::min<std::size_t>(wanted, left.size()));
  std::copy_n(take(left, count).data(), count, out);
  return count;
}

[[noreturn]] void fail(int error) {
  if (error == D_GIF_ERR_READ_FAILED) fail_truncated();
  const char* cause = GifErrorString(error);
  fail_damaged(cause != nullptr ? cause : "a frame's header makes no sense");
}

void check(const GifFileType& gif, int status) {
  if (status != GIF_OK) fail(gif.Error);
}

// Reads an extension to its end, and keeps the transparent index if it gives one.
void read_extension(GifFileType& gif, int& transparent) {
  int code = 0;
  GifByteType* block = nullptr;
  check(gif, DGifGetExtension(&gif, &code, &block));
  GraphicsControlBlock control{};
  if (code == GRAPHICS_EXT_FUNC_CODE && block != nullptr &&
      DGifExtensionToGCB(block[0], block + 1, &control) == GIF_OK) {
    transparent = control.TransparentColor;
  }
  while (block != nullptr) check(gif, DGifGetExtensionNext(&gif, &block));
}

void skip_frame(GifFileType& gif) {
  int code_size = 0;
  GifByteType* block = nullptr;
  check(gif, DGifGetCode(&gif, &code_size, &block));
  while (block != nullptr) check(gif, DGifGetCodeNext(&gif, &block));
}

// As in a browser, the canvas is transparent where the frame does not cover it.
Image read_frame(GifFileType& gif, int transparent, std::size_t file_size) {
  const GifImageDesc& frame = gif.Image;
  const Size canvas =
      checked_size(std::max(gif.SWidth, frame.Left + frame.Width), std::max(gif.SHeight, frame.Top + frame.Height));
  require_data(checked_size(frame.Width, frame.Height), lzw_best_ratio, file_size);
  require_data(canvas, 64 * lzw_best_ratio, file_size);
  const ColorMapObject* map = frame.ColorMap != nullptr ? frame.ColorMap : gif.SColorMap;
  if (map == nullptr) fail_damaged("it has no palette");
  Palette<Pixel8> palette;
  for (const GifColorType& colour : std::span(map->Colors, map->ColorCount)) {
    palette.colours.push_back({colour.Red, colour.Green, colour.Blue, 255});
  }
  if (transparent != NO_TRANSPARENT_COLOR) {
    palette.colours.resize(std::max(map->ColorCount, transparent + 1));
    palette.colours[transparent][3] = 0;
  }

  const bool alpha = palette.has_alpha() || canvas != Size{frame.Width, frame.Height};
  Image image(canvas, {channel_count(palette.gray(), alpha), Depth::u8});
  Buffer indices(frame.Width);
  const auto read_rows = [&](int first, int step) {
    for (int y = first; y < frame.Height; y += step) {
      check(gif, DGifGetLine(&gif, indices.data(), frame.Width));
      for (int x = 0; x < frame.Width; ++x) put_pixel(image, frame.Left + x, frame.Top + y, palette[indices[x]]);
    }
  };
  read_rows(0, frame.Interlace ? 8 : 1);
  for (int step = 8; frame.Interlace && step > 1; step /= 2) read_rows(step / 2, step);
  return image;
}

}  // namespace

Image read_gif(Bytes file, Notices& notices) {
  Bytes left = file;
  int error = 0;
  const std::unique_ptr<GifFileType, CloseGif> gif(DGifOpen(&left, read_bytes, &error));
  if (!gif) fail(left.empty() ? D_GIF_ERR_READ_FAILED : error);

  std::optional<Image> first;
  std::size_t frames = 0;
  int transparent = NO_TRANSPARENT_COLOR;
  for (GifRecordType record{}; record != TERMINATE_RECORD_TYPE;) {
    check(*gif, DGifGetRecordType(gif.get(), &record));
    if (record == EXTENSION_RECORD_TYPE) read_extension(*gif, transparent);
    if (record != IMAGE_DESC_RECORD_TYPE) continue;
    check(*gif, DGifGetImageDesc(gif.get()));
    if (++frames == 1) {
      first = read_frame(*gif, transparent, file.size());
    } else {
      skip_frame(*gif);
    }
  }
  if (!first) fail_damaged("it has no frame");
  note_first_of(frames, "frames", notices);
  return std::move(*first);
}

}  // namespace clview
