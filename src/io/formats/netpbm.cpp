// P1 to P6, and PFM. Written here because stb_image reads no ASCII, ignores maxval and swaps 16-bit samples.
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>
#include <vector>

#include "io/formats/codec.hpp"
#include "io/pixels/row_chunks.hpp"
#include "io/pixels/samples.hpp"

namespace clview {
namespace {

constexpr std::size_t plain_line_limit = 70;

bool is_space(std::uint8_t byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }

void skip_comment(Bytes& data) {
  if (data.empty() || data[0] != '#') return;
  while (!data.empty() && data[0] != '\n' && data[0] != '\r') take(data, 1);
}

void skip_blanks(Bytes& data) {
  for (skip_comment(data); !data.empty() && is_space(data[0]); skip_comment(data)) take(data, 1);
}

std::string_view take_word(Bytes& data) {
  skip_blanks(data);
  if (data.empty()) fail_truncated();
  const auto end = std::find_if(data.begin(), data.end(), [](std::uint8_t c) { return is_space(c) || c == '#'; });
  return as_text(take(data, end - data.begin()));
}

template <class Number>
Number parse(std::string_view word) {
  Number value{};
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  if (error == std::errc::result_out_of_range) fail_damaged("a number is far too large");
  if (error != std::errc{} || end != word.data() + word.size()) fail_damaged("other text stands where a number should");
  return value;
}

// One blank ends a binary file's header, but a program that wrote it in text mode on Windows leaves two.
Bytes take_raster(Bytes& data, std::size_t size) {
  skip_comment(data);
  take(data, data.size() == size + 2 && as_text(data).starts_with("\r\n") ? 2 : 1);
  return take(data, size);
}

// Fills the image with next_sample(y, index), for each sample of each row in turn.
template <class Sample, class NextSample>
void fill(Image& image, std::uint32_t maxval, NextSample next_sample) {
  std::vector<Sample> levels(maxval + 1);
  for (std::uint32_t value = 0; value <= maxval; ++value) levels[value] = rescale<Sample>(value, maxval);
  const std::size_t count = image.row_bytes() / sizeof(Sample);
  for (int y = 0; y < image.height(); ++y) {
    auto* row = image.row<Sample>(y);
    for (std::size_t i = 0; i < count; ++i) {
      const std::uint32_t value = next_sample(y, i);
      if (value > maxval) fail_damaged("a sample is above the maximum in its header");
      row[i] = levels[value];
    }
  }
}

Image read_integers(Bytes& data, int kind, Size size, Findings& findings) {
  const bool plain = kind <= 3;
  const bool bitmap = kind % 3 == 1;  // in which 1 is black
  const bool gray = kind % 3 != 0;
  const std::uint32_t maxval = bitmap ? 1 : parse<std::uint32_t>(take_word(data));
  if (maxval < 1 || maxval > 65535) fail_damaged("its maximum sample is not from 1 to 65535");
  if (!bitmap && maxval != 255 && maxval != 65535)
    findings.metadata.unkept.push_back(fmt::format("samples from 0 to {}", maxval));
  const std::size_t step = maxval > 255 ? 2 : 1;
  const std::size_t stride = bitmap ? (size.width + 7) / 8 : size.width * step * (gray ? 1 : 3);
  if (plain) require_data(size, 1, data.size());
  const Bytes raster = plain ? Bytes() : take_raster(data, stride * size.height);

  Image image(size, {channel_count(gray, false), step == 2 ? Depth::u16 : Depth::u8});
  const auto fill_with = [&](auto next_sample) {
    step == 2 ? fill<std::uint16_t>(image, maxval, next_sample) : fill<std::uint8_t>(image, maxval, next_sample);
  };
  if (plain && bitmap) {
    fill_with([&](int, std::size_t) {
      skip_blanks(data);  // the digits need none between them
      return 1 - parse<std::uint32_t>(as_text(take(data, 1)));
    });
  } else if (plain) {
    fill_with([&](int, std::size_t) { return parse<std::uint32_t>(take_word(data)); });
  } else if (bitmap) {
    fill_with([=](int y, std::size_t i) { return 1 - packed_sample(&raster[y * stride], i, 1); });
  } else if (step == 2) {
    fill_with([=](int y, std::size_t i) { return number(raster.subspan(y * stride + 2 * i, 2), std::endian::big); });
  } else {
    fill_with([=](int y, std::size_t i) { return raster[y * stride + i]; });
  }
  return image;
}

// The scale's sign gives the byte order. Its size is the value of white, which ffmpeg and OpenCV divide by too.
Image read_floats(Bytes& data, int channels, Size size) {
  const auto scale = parse<double>(take_word(data));
  if (scale == 0 || !std::isfinite(scale)) fail_damaged("its scale is zero or not finite");
  const std::endian order = scale < 0 ? std::endian::little : std::endian::big;
  Bytes raster = take_raster(data, size.pixels() * channels * sizeof(float));
  Image image(size, {channels, Depth::f32});
  for (int y = size.height - 1; y >= 0; --y) {
    const std::span row(image.row<std::uint8_t>(y), image.row_bytes());
    std::memcpy(row.data(), take(raster, row.size()).data(), row.size());
    reorder_bytes(row, sizeof(float), order);
  }
  if (std::abs(scale) != 1) {
    for (float& sample : image.samples<float>()) sample = static_cast<float>(sample / std::abs(scale));
  }
  return image;
}

void append_plain_row(Bytes row, std::size_t step, Buffer& chunk) {
  std::size_t line_start = chunk.size();
  while (!row.empty()) {
    const fmt::format_int digits(number(take(row, step), std::endian::big));
    if (chunk.size() - line_start + digits.size() > plain_line_limit) {
      chunk.back() = '\n';
      line_start = chunk.size();
    }
    std::memcpy(extend(chunk, digits.size()), digits.data(), digits.size());
    chunk.push_back(row.empty() ? '\n' : ' ');
  }
}

// Those before the header's last word.
void read_comments(Bytes header, Findings& findings) {
  const bool bitmap = header[1] == '1' || header[1] == '4';
  for (int words_left = bitmap ? 3 : 4; words_left > 0 && !header.empty();) {
    const Bytes start = header;
    if (is_space(header[0])) {
      take(header, 1);
    } else if (header[0] == '#') {
      skip_comment(header);
      findings.add_comment(trim(as_text(start.first(start.size() - header.size())).substr(1)));
    } else {
      take_word(header);
      --words_left;
    }
  }
}

}  // namespace

Image read_netpbm(Bytes file, Findings& findings) {
  read_comments(file, findings);
  const std::uint8_t kind = take(file, 2)[1];
  const auto width = parse<std::int64_t>(take_word(file));
  const Size size = checked_size(width, parse<std::int64_t>(take_word(file)));
  Image image = kind == 'F' || kind == 'f' ? read_floats(file, kind == 'F' ? 3 : 1, size)
                                           : read_integers(file, kind - '0', size, findings);
  skip_blanks(file);
  if (as_text(file).starts_with('P')) {
    findings.metadata.unkept.emplace_back("all its images");
    findings.note("only the first of its images is used");
  } else {
    findings.note_trailer(file);
  }
  return image;
}

void write_pnm(const OutputRows& rows, const WriteOptions& options, OutputFile& file) {
  file.write(fmt::format("P{}\n{}{} {}\n{}\n", (rows.format.gray() ? 2 : 3) + (options.plain ? 0 : 3),
                         comment_lines(rows.metadata), rows.width(), rows.height(),
                         rows.format.depth == Depth::u16 ? 65535 : 255));
  write_rows(rows, file, [&](int y, Buffer& chunk) {
    Buffer row;
    rows.pack(y, extend(options.plain ? row : chunk, rows.row_bytes()), std::endian::big);
    append_plain_row(row, rows.format.sample_bytes(), chunk);
  });
}

void write_pbm(const OutputRows& rows, const WriteOptions& options, OutputFile& file) {
  file.write(
      fmt::format("P{}\n{}{} {}\n", options.plain ? 1 : 4, comment_lines(rows.metadata), rows.width(), rows.height()));
  write_rows(rows, file, [&](int y, Buffer& chunk) {
    Buffer row(rows.row_bytes());
    rows.pack(y, row.data());
    for (std::uint8_t& level : row) level = level < 128 ? 1 : 0;
    if (options.plain) return append_plain_row(row, 1, chunk);
    std::uint8_t* out = extend(chunk, (row.size() + 7) / 8);
    for (std::size_t x = 0; x < row.size(); ++x) out[x / 8] |= row[x] << (7 - x % 8);
  });
}

void write_pfm(const OutputRows& rows, const WriteOptions& /*options*/, OutputFile& file) {
  file.write(fmt::format("P{}\n{} {}\n-1.0\n", rows.format.gray() ? 'f' : 'F', rows.width(), rows.height()));
  write_rows(rows, file, [&](int y, Buffer& chunk) {
    rows.pack(rows.height() - 1 - y, extend(chunk, rows.row_bytes()), std::endian::little);
  });
}

}  // namespace clview
