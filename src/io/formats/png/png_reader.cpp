#include <png.h>

#include <algorithm>
#include <array>
#include <csetjmp>

#include "io/color/profiles.hpp"
#include "io/formats/codec.hpp"
#include "io/formats/png/png_metadata.hpp"
#include "io/pixels/palette.hpp"

namespace clview {
namespace {

constexpr double deflate_best_ratio = 1032;
constexpr std::size_t largest_chunk = 64 << 20;

// Owns libpng's state, and turns its errors into exceptions.
class PngDecoder {
 public:
  explicit PngDecoder(Bytes file)
      : left(file),
        png(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, on_warning)),
        info(png_create_info_struct(png)) {
    if (info == nullptr) throw std::bad_alloc();
    png_set_read_fn(png, this, read);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);  // checked_size has a clearer message
    png_set_chunk_malloc_max(png, largest_chunk);
    png_set_option(png, PNG_SKIP_sRGB_CHECK_PROFILE, PNG_OPTION_ON);
    png_set_check_for_invalid_index(png, 0);
    // These pass through as they are. libpng would make the colour chunks agree with each other.
    static constexpr png_byte raw_chunks[] =
        "gAMA\0cHRM\0sRGB\0cICP\0mDCV\0cLLI\0eXIf\0pHYs\0oFFs\0pCAL\0sCAL\0acTL\0fcTL\0fdAT";
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_ALWAYS, raw_chunks, sizeof raw_chunks / 5);
    png_set_read_user_chunk_fn(png, this, on_chunk);
  }
  ~PngDecoder() { png_destroy_read_struct(&png, &info, nullptr); }
  PngDecoder(const PngDecoder&) = delete;
  PngDecoder& operator=(const PngDecoder&) = delete;

  // Returns whether they succeeded. libpng leaves `calls` by longjmp, so nothing with a destructor may live in it.
  bool attempt(const auto& calls) {
    if (setjmp(png_jmpbuf(png)) != 0) return false;
    calls();
    return true;
  }

  void run(const auto& calls) {
    if (attempt(calls)) return;
    if (problem_.contains("CgBI")) fail_unsupported("Apple's variant of PNG");
    if (problem_.contains("critical chunk")) fail_unsupported("a PNG with an unknown critical chunk");
    if (problem_.contains("ASCII conversion")) fail_damaged("its line ends were changed, as if it were text");
    const bool checksum = problem_.contains("CRC error") || problem_.contains("data check");
    fail_damaged(checksum ? "a checksum is wrong" : problem_);
  }

  Bytes left;
  png_structp png;
  png_infop info;
  std::vector<ForeignBlock> chunks;  // those that libpng leaves to us
  std::vector<std::string> warnings;

 private:
  static PngDecoder& of(png_structp state) { return *static_cast<PngDecoder*>(png_get_error_ptr(state)); }

  static void read(png_structp state, png_bytep out, std::size_t count) {
    if (count > of(state).left.size()) png_error(state, "it is cut short");
    std::copy_n(take(of(state).left, count).data(), count, out);
  }

  [[noreturn]] static void on_error(png_structp state, png_const_charp message) {
    of(state).problem_ = message;
    png_longjmp(state, 1);
  }

  // libpng only warns of some faults that spoil pixels or their alpha.
  static void on_warning(png_structp state, png_const_charp message) {
    const std::string_view text = message;
    const bool surplus = text.contains("xtra compressed") || text.contains("oo m");
    if ((text.starts_with("IDAT") && !surplus) || text == "tRNS: CRC error") on_error(state, message);
    of(state).warnings.emplace_back(text);
    of(state).warned_at_ = of(state).left.size();
  }

  // It is called for a chunk with a wrong checksum too, right after the warning.
  static int on_chunk(png_structp state, png_unknown_chunkp chunk) {
    const bool critical = chunk->name[0] < 'a';
    if (!critical && of(state).warned_at_ != of(state).left.size()) {
      of(state).chunks.push_back({{chunk->name, chunk->name + 4}, {chunk->data, chunk->data + chunk->size}});
    }
    return critical ? 0 : 1;
  }

  std::string problem_;
  std::optional<std::size_t> warned_at_;
};

Image read_pixels(PngDecoder& decoder, Size size) {
  png_structp png = decoder.png;
  int passes = 0;
  decoder.run([&] {
    png_get_color_type(png, decoder.info) == PNG_COLOR_TYPE_PALETTE ? png_set_packing(png) : png_set_expand(png);
    if (std::endian::native == std::endian::little) png_set_swap(png);
    passes = png_set_interlace_handling(png);
    png_read_update_info(png, decoder.info);
  });
  Image image(
      size, {png_get_channels(png, decoder.info), png_get_bit_depth(png, decoder.info) == 16 ? Depth::u16 : Depth::u8});
  decoder.run([&] {
    for (int row = 0; row < passes * size.height; ++row)
      png_read_row(png, image.row<png_byte>(row % size.height), nullptr);
  });
  return image;
}

Palette<Pixel8> png_palette(const PngDecoder& decoder) {
  png_colorp colours = nullptr;
  png_bytep alphas = nullptr;
  int count = 0;
  int alpha_count = 0;
  png_get_PLTE(decoder.png, decoder.info, &colours, &count);
  png_get_tRNS(decoder.png, decoder.info, &alphas, &alpha_count, nullptr);
  Palette<Pixel8> palette;
  for (int i = 0; i < count; ++i) {
    palette.colours.push_back(
        {colours[i].red, colours[i].green, colours[i].blue, i < alpha_count ? alphas[i] : png_byte{255}});
  }
  return palette;
}

void read_texts(const PngDecoder& decoder, Findings& findings) {
  png_textp texts = nullptr;
  const int count = png_get_text(decoder.png, decoder.info, &texts, nullptr);
  for (const png_text& text : std::span(texts, count)) {
    read_png_text({text.key, text.text != nullptr ? text.text : "", text.compression < PNG_ITXT_COMPRESSION_NONE},
                  findings);
  }
}

}  // namespace

Image read_png(Bytes file, Findings& findings) {
  PngDecoder decoder(file);
  png_structp png = decoder.png;
  png_infop info = decoder.info;
  decoder.run([&] { png_read_info(png, info); });
  const Size size = checked_size(png_get_image_width(png, info), png_get_image_height(png, info));
  require_data(size, deflate_best_ratio * 8 / (png_get_bit_depth(png, info) * png_get_channels(png, info)),
               file.size());
  const int type = png_get_color_type(png, info);
  Image image = read_pixels(decoder, size);

  png_charp name = nullptr;
  png_bytep icc = nullptr;
  png_uint_32 icc_size = 0;
  int compression = 0;
  png_get_iCCP(png, info, &name, &compression, &icc, &icc_size);
  if (type == PNG_COLOR_TYPE_PALETTE) image = look_up(image, png_palette(decoder), findings);
  image.tags.alpha_channel = (type & PNG_COLOR_MASK_ALPHA) != 0;

  if (decoder.attempt([&] { png_read_end(png, info); })) {
    findings.note_trailer(decoder.left);
  } else {
    findings.note("its end is missing or damaged, but every pixel is there");
  }
  for (const std::string& warning : decoder.warnings) findings.note("a damaged part is ignored (" + warning + ")");
  read_texts(decoder, findings);
  adopt_png_colours(image.info, read_png_chunks(std::move(decoder.chunks), findings), {icc, icc_size},
                    findings.notices);
  return image;
}

}  // namespace clview
