#include <algorithm>
#include <cstdlib>
#include <memory>

#include "io/color/profiles.hpp"
#include "io/color/to_srgb.hpp"
#include "io/formats/jpeg/jpeg_codec.hpp"
#include "io/formats/jpeg/jpeg_segments.hpp"

namespace clview {
namespace {

// Compressed data follows each of its 0xff bytes with a zero. Padding, text and trailers hardly ever do.
bool looks_compressed(std::string_view bytes) {
  const auto marks = std::ranges::count(bytes, '\xff');
  std::ptrdiff_t stuffed = 0;
  for (std::size_t at = 0; (at = bytes.find(std::string_view("\xff\0", 2), at)) != bytes.npos; ++at) ++stuffed;
  return marks > 0 && stuffed == marks;
}

// libjpeg only warns about missing and corrupt data, and paints it grey. This decides which warnings leave every pixel.
class JpegDecoder {
 public:
  JpegDecoder(Bytes file, Findings& findings) : file_(file), findings_(findings) {
    codec_.tolerates = [this](const jpeg_error_mgr& warning) { return tolerates(warning); };
    codec_.run([&] {
      jpeg_create_decompress(&reader_);
      jpeg_mem_src(&reader_, file.data(), file.size());
      jpeg_save_markers(&reader_, JPEG_COM, 0xffff);
      for (int number = 0; number < 16; ++number) jpeg_save_markers(&reader_, JPEG_APP0 + number, 0xffff);
      jpeg_read_header(&reader_, TRUE);
    });
  }

  Buffer icc_profile() {
    std::uint8_t* data = nullptr;
    unsigned size = 0;
    codec_.run([&] { jpeg_read_icc_profile(&reader_, &data, &size); });
    const std::unique_ptr<std::uint8_t, decltype(&std::free)> owner(data, std::free);
    return {data, data + size};
  }

  void read_pixels(Image& image) {
    codec_.run([&] {
      reader_.out_color_space = reader_.num_components == 4   ? JCS_CMYK
                                : reader_.num_components == 1 ? JCS_GRAYSCALE
                                                              : JCS_RGB;
      reader_.buffered_image = jpeg_has_multiple_scans(&reader_);
      jpeg_start_decompress(&reader_);
      // It stops at the last scan that adds anything, so that what follows cannot spoil the picture.
      for (int event = JPEG_REACHED_SOS; reader_.buffered_image && event != JPEG_REACHED_EOI;) {
        event = jpeg_consume_input(&reader_);
        if (event == JPEG_SCAN_COMPLETED && has_every_scan()) break;
      }
    });
    if (reader_.buffered_image && codec_.met_the_end && !has_every_scan()) fail_truncated();
    codec_.run([&] {
      if (reader_.buffered_image) jpeg_start_output(&reader_, reader_.input_scan_number);
      for (int y = 0; y < image.height(); ++y) {
        JSAMPROW row = image.row<std::uint8_t>(y);
        jpeg_read_scanlines(&reader_, &row, 1);
      }
    });
  }

  // Returns what comes after the picture.
  Bytes finish() {
    const Bytes after_pixels = unread();
    has_pixels_ = true;
    const bool ended = codec_.attempt([&] {
      while (jpeg_consume_input(&reader_) != JPEG_REACHED_EOI) continue;
    });
    if (misread_) fail_damaged("compressed data is left over, so it was misread");
    if (ended && !codec_.met_the_end) return unread();
    findings_.note("it has no end marker, but every pixel is there");
    return after_pixels;
  }

  [[nodiscard]] const jpeg_decompress_struct& header() const { return reader_; }

 private:
  // At the end of the file, libjpeg reads an end marker of its own.
  [[nodiscard]] Bytes unread() const { return file_.last(codec_.met_the_end ? 0 : reader_.src->bytes_in_buffer); }

  [[nodiscard]] bool has_every_scan() const {
    for (int c = 0; c < reader_.num_components; ++c) {
      if (reader_.comp_info[c].quant_table == nullptr) return false;  // it is set by the component's first scan
      if (reader_.progressive_mode && std::ranges::count(reader_.coef_bits[c], 0) < DCTSIZE2) return false;
    }
    return true;
  }

  bool tolerates(const jpeg_error_mgr& warning) {
    switch (warning.msg_code) {
      case JWRN_JPEG_EOF:
        // Huffman decoding looks ahead, and warns again if it needs what is missing. Arithmetic decoding does not.
        codec_.met_the_end = true;
        return reader_.input_scan_number > 0 && (has_pixels_ || !reader_.arith_code);
      case JWRN_EXTRANEOUS_DATA:
        return tolerates_stray_bytes(warning.msg_parm.i[0], warning.msg_parm.i[1]);
      case JWRN_BOGUS_ICC:
        findings_.note("its ICC profile is damaged, so it is taken for sRGB");
        return true;
      default:
        return warning.msg_code == JWRN_JFIF_MAJOR || warning.msg_code == JWRN_ADOBE_XFORM ||
               warning.msg_code == JWRN_NOT_SEQUENTIAL;
    }
  }

  bool tolerates_stray_bytes(std::size_t count, int marker) {
    if (codec_.met_the_end) return true;
    const Bytes before = file_.first(file_.size() - unread().size());
    const std::string_view stray = as_text(before.last(std::min(count, before.size())));
    const bool after_a_scan = reader_.input_scan_number > 0;
    const bool expected_marker = (marker >= JPEG_RST0 && marker <= 0xda) || marker == 0xc4;
    misread_ = after_a_scan && expected_marker && looks_compressed(stray);
    const bool padding = !after_a_scan || stray.find_first_not_of('\0') == stray.npos;
    findings_.note(padding ? "it has stray bytes before a marker"
                           : "it has stray bytes after compressed data; check that the picture looks right");
    return !misread_;
  }

  JpegCodec<jpeg_decompress_struct> codec_;
  jpeg_decompress_struct& reader_ = codec_.state;
  Bytes file_;
  Findings& findings_;
  bool has_pixels_ = false;
  bool misread_ = false;
};

JpegCoding coding_of(const jpeg_decompress_struct& reader) {
  JpegCoding coding{.stores_rgb = reader.jpeg_color_space == JCS_RGB};
  for (const jpeg_component_info& component : std::span(reader.comp_info, reader.num_components)) {
    auto& kept = coding.components.emplace_back(
        JpegCoding::Component{.across = component.h_samp_factor, .down = component.v_samp_factor});
    kept.quantisation.fill(1);
    if (component.quant_table != nullptr) std::ranges::copy(component.quant_table->quantval, kept.quantisation.begin());
  }
  return coding;
}

}  // namespace

Image read_jpeg(Bytes file, Findings& findings) {
  JpegDecoder decoder(file, findings);
  const jpeg_decompress_struct& reader = decoder.header();
  const Size size = checked_size(reader.image_width, reader.image_height);
  if (!reader.arith_code) require_data(size, 8 * DCTSIZE2, file.size());  // a Huffman code takes a bit or more
  const Buffer icc = decoder.icc_profile();
  const bool cmyk = reader.num_components == 4;
  Image image(size, {channel_count(reader.num_components == 1, cmyk), Depth::u8});
  decoder.read_pixels(image);

  Metadata& metadata = findings.metadata;
  metadata.lossless = false;
  metadata.jpeg = coding_of(reader);
  const double scale = reader.density_unit == 2 ? 100 * metres_an_inch : 1;
  metadata.resolution = Resolution::from(scale * reader.X_density, scale * reader.Y_density, reader.density_unit != 0);
  std::vector<JpegSegment> segments;
  for (const auto* marker = reader.marker_list; marker != nullptr; marker = marker->next) {
    segments.push_back({marker->marker, {marker->data, marker->data + marker->data_length}});
  }
  read_jpeg_segments(segments, decoder.finish(), findings);
  if (!cmyk) {
    adopt_icc(image.info, icc, findings.notices);
    return image;
  }
  findings.note_conversion_from("CMYK");
  return cmyk_to_srgb(image, reader.saw_Adobe_marker != 0, icc, findings.notices);  // Adobe's programs invert the inks
}

}  // namespace clview
