#include "io/formats/codec.hpp"
#include "io/formats/tiff/tiff_handle.hpp"

namespace clview {

// Uncompressed, which every program reads, floats included.
void write_tiff(const OutputRows& rows, const WriteOptions& /*options*/, OutputFile& file) {
  constexpr std::size_t classic_limit = 4'000'000'000;
  const TiffHandle handle(file, rows.row_bytes() * rows.height() > classic_limit);
  TIFF* tiff = handle.get();
  const auto set = [&](std::uint32_t tag, auto... values) { handle.check(TIFFSetField(tiff, tag, values...) == 1); };
  const PixelFormat format = rows.format;
  set(TIFFTAG_IMAGEWIDTH, rows.width());
  set(TIFFTAG_IMAGELENGTH, rows.height());
  set(TIFFTAG_SAMPLESPERPIXEL, format.channels);
  set(TIFFTAG_BITSPERSAMPLE, 8 * format.sample_bytes());
  set(TIFFTAG_SAMPLEFORMAT, format.depth == Depth::f32 ? SAMPLEFORMAT_IEEEFP : SAMPLEFORMAT_UINT);
  set(TIFFTAG_PHOTOMETRIC, format.gray() ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB);
  set(TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
  set(TIFFTAG_ROWSPERSTRIP, 64);
  const std::uint16_t straight_alpha = EXTRASAMPLE_UNASSALPHA;
  if (format.has_alpha()) set(TIFFTAG_EXTRASAMPLES, 1, &straight_alpha);
  const Buffer& profile = rows.tags.icc_profile;
  if (!profile.empty()) set(TIFFTAG_ICCPROFILE, static_cast<std::uint32_t>(profile.size()), profile.data());

  Buffer row(rows.row_bytes());
  for (int y = 0; y < rows.height(); ++y) {
    rows.pack(y, row.data());
    handle.check(TIFFWriteScanline(tiff, row.data(), y, 0) == 1);
  }
  handle.check(TIFFFlush(tiff) == 1);
}

}  // namespace clview
