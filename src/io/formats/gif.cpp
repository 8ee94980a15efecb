#include <gif_lib.h>

#include <algorithm>
#include <memory>
#include <optional>

#include "io/color/profiles.hpp"
#include "io/formats/codec.hpp"
#include "io/pixels/palette.hpp"
#include "io/pixels/samples.hpp"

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

struct Extensions {
  int transparent = NO_TRANSPARENT_COLOR;
  Buffer icc;
};

void read_extension(GifFileType& gif, Extensions& extensions, Findings& findings) {
  int code = 0;
  GifByteType* block = nullptr;
  Buffer data;
  check(gif, DGifGetExtension(&gif, &code, &block));
  for (; block != nullptr; check(gif, DGifGetExtensionNext(&gif, &block))) append(data, {block + 1, block[0]});
  constexpr std::string_view icc_name = "ICCRGBG1012";
  if (GraphicsControlBlock control{};
      code == GRAPHICS_EXT_FUNC_CODE && DGifExtensionToGCB(data.size(), data.data(), &control) == GIF_OK) {
    extensions.transparent = control.TransparentColor;
  }
  if (code == COMMENT_EXT_FUNC_CODE) findings.add_comment(as_text(data));
  if (code == APPLICATION_EXT_FUNC_CODE && as_text(data).starts_with(icc_name))
    extensions.icc.assign(data.begin() + icc_name.size(), data.end());
}

// With none in the file, the indices run from black to white.
Palette<Pixel8> gif_palette(const GifFileType& gif, int code_bits, Findings& findings) {
  const ColorMapObject* map = gif.Image.ColorMap != nullptr ? gif.Image.ColorMap : gif.SColorMap;
  Palette<Pixel8> palette;
  if (map == nullptr) {
    findings.note("it has no palette, so it is shown in greys");
    const std::uint32_t last = (1U << std::clamp(code_bits, 1, 8)) - 1;
    for (std::uint32_t index = 0; index <= last; ++index) {
      const auto level = rescale<std::uint8_t>(index, last);
      palette.colours.push_back({level, level, level, 255});
    }
    return palette;
  }
  for (const GifColorType& colour : std::span(map->Colors, map->ColorCount))
    palette.colours.push_back({colour.Red, colour.Green, colour.Blue, 255});
  return palette;
}

void skip_frame(GifFileType& gif) {
  int code_size = 0;
  GifByteType* block = nullptr;
  check(gif, DGifGetCode(&gif, &code_size, &block));
  while (block != nullptr) check(gif, DGifGetCodeNext(&gif, &block));
}

// As in a browser, the canvas is transparent where the frame does not cover it.
Image read_frame(GifFileType& gif, int transparent, Bytes file, Findings& findings) {
  const std::size_t file_size = file.size();
  const GifImageDesc& frame = gif.Image;
  const Size canvas =
      checked_size(std::max(gif.SWidth, frame.Left + frame.Width), std::max(gif.SHeight, frame.Top + frame.Height));
  require_data(checked_size(frame.Width, frame.Height), lzw_best_ratio, file_size);
  require_data(canvas, 64 * lzw_best_ratio, file_size);
  const int code_bits = file[file_size - static_cast<Bytes*>(gif.UserData)->size() - 1];  // the last byte that was read
  Palette palette = gif_palette(gif, code_bits, findings);
  if (transparent != NO_TRANSPARENT_COLOR) {
    palette.colours.resize(std::max<std::size_t>(palette.colours.size(), transparent + 1), {0, 0, 0, 255});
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
  palette.note_overrun(findings);
  return image;
}

}  // namespace

Image read_gif(Bytes file, Findings& findings) {
  Bytes left = file;
  int error = 0;
  const std::unique_ptr<GifFileType, CloseGif> gif(DGifOpen(&left, read_bytes, &error));
  if (!gif) fail(left.empty() ? D_GIF_ERR_READ_FAILED : error);

  std::optional<Image> first;
  std::size_t frames = 0;
  Extensions extensions;
  try {
    for (GifRecordType record{}; record != TERMINATE_RECORD_TYPE;) {
      check(*gif, DGifGetRecordType(gif.get(), &record));
      if (record == EXTENSION_RECORD_TYPE) read_extension(*gif, extensions, findings);
      if (record != IMAGE_DESC_RECORD_TYPE) continue;
      ++frames;
      check(*gif, DGifGetImageDesc(gif.get()));
      if (first) {
        skip_frame(*gif);
      } else {
        first = read_frame(*gif, extensions.transparent, file, findings);
      }
    }
  } catch (const Error&) {
    if (!first) throw;
    findings.note("its end is missing or damaged, but every pixel of its first frame is there");
  }
  if (!first) fail_damaged("it has no frame");
  findings.note_first_of(frames, "frames");
  adopt_icc(first->info, extensions.icc, findings.notices);
  return std::move(*first);
}

}  // namespace clview
