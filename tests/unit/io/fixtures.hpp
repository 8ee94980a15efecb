#pragma once

#include <gmock/gmock.h>

#include <algorithm>
#include <filesystem>
#include <random>
#include <string>
#include <vector>

#include "core/image/channels.hpp"
#include "io/image_file.hpp"
#include "support/refusal.hpp"
#include "system/files/files.hpp"

namespace clview::test {

// Gives each test an empty folder.
class InFolder : public testing::Test {
 protected:
  void SetUp() override { ASSERT_TRUE(std::filesystem::create_directory(folder)); }
  void TearDown() override { std::filesystem::remove_all(folder); }

  [[nodiscard]] std::string contents(const std::string& name) const {
    return std::string(read_file(folder / name).text());
  }

  // The file that write_image makes.
  std::string encode(const Image& image, const std::string& extension, const WriteOptions& options = {}) {
    write_image(folder / ("out." + extension), image, options, notices);
    return contents("out." + extension);
  }

  // From a copy of exactly the file's size, so that AddressSanitizer sees any read past its end.
  Image decode(const std::string& file) {
    const std::vector<char> copy(file.begin(), file.end());
    return decode_image(std::as_bytes(std::span(copy)), notices);
  }

  std::string refusal_of(const std::string& file) {
    return refusal([&] { decode(file); });
  }

  const std::filesystem::path folder = testing::TempDir() + "clview-" + std::to_string(std::random_device()());
  Notices notices;
};

// Every pixel of an integer image, as RGBA.
inline std::vector<int> samples(const Image& stored) {
  const Image image = with_channels(stored, 4);
  const std::size_t count = 4 * image.size().pixels();
  if (image.depth() == Depth::u8) return {image.row<std::uint8_t>(0), image.row<std::uint8_t>(0) + count};
  return {image.row<std::uint16_t>(0), image.row<std::uint16_t>(0) + count};
}

// One channel of them.
inline std::vector<int> channel(const Image& image, std::size_t index) {
  const std::vector<int> all = samples(image);
  std::vector<int> values;
  for (std::size_t i = index; i < all.size(); i += 4) values.push_back(all[i]);
  return values;
}

inline std::string bytes(std::initializer_list<int> values) { return {values.begin(), values.end()}; }

// Little-endian numbers of one size.
inline std::string numbers(int size, std::initializer_list<std::int64_t> values) {
  std::string text;
  for (const std::int64_t value : values) {
    for (int i = 0; i < size; ++i) text += static_cast<char>(value >> 8 * i);
  }
  return text;
}

}  // namespace clview::test
