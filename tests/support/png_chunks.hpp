#pragma once

#include <zlib.h>

#include <cstdint>
#include <string>
#include <string_view>

// Builds PNG files from parts, with zlib's checksums.
namespace clview::test {

inline std::string big_endian(std::uint32_t value) {
  return {static_cast<char>(value >> 24), static_cast<char>(value >> 16), static_cast<char>(value >> 8),
          static_cast<char>(value)};
}

inline std::string png_chunk(std::string type, std::string_view data) {
  const std::string body = type.append(data);
  return big_endian(data.size()) + body +
         big_endian(crc32(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
}

// A zlib stream of one stored block.
inline std::string zlib_stream(std::string_view data) {
  const std::size_t size = data.size();
  std::string stream{0x78,
                     1,
                     1,
                     static_cast<char>(size),
                     static_cast<char>(size >> 8),
                     static_cast<char>(~size),
                     static_cast<char>(~size >> 8)};
  return stream.append(data) + big_endian(adler32(1, reinterpret_cast<const Bytef*>(data.data()), size));
}

// Each of the rows starts with its filter.
inline std::string png_file(const std::string& chunks, std::string_view rows) {
  return "\x89PNG\r\n\x1a\n" + chunks + png_chunk("IDAT", zlib_stream(rows)) + png_chunk("IEND", "");
}

}  // namespace clview::test
