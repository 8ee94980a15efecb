#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "system/error.hpp"

// Taking a file's bytes apart without ever reading past its end, and putting bytes together.
namespace clview {

using Bytes = std::span<const std::uint8_t>;
using Buffer = std::vector<std::uint8_t>;

[[noreturn]] inline void fail_damaged(std::string_view cause) {
  throw Error("the file is damaged ({}); get a fresh copy of it", cause);
}

[[noreturn]] inline void fail_truncated() { fail_damaged("it is cut short"); }

inline std::string_view as_text(Bytes bytes) { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }

inline Bytes slice(Bytes bytes, std::size_t start, std::size_t count) {
  if (start > bytes.size() || count > bytes.size() - start) fail_truncated();
  return bytes.subspan(start, count);
}

// Removes the first `count` bytes, and returns them.
inline Bytes take(Bytes& bytes, std::size_t count) {
  const Bytes taken = slice(bytes, 0, count);
  bytes = bytes.subspan(count);
  return taken;
}

// The unsigned number in as many bytes as its type has, or fewer.
template <class Number = std::uint32_t>
Number number(Bytes bytes, std::endian order = std::endian::little) {
  Number value = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    value = value << 8 | bytes[order == std::endian::big ? i : bytes.size() - 1 - i];
  }
  return value;
}

inline void append(Buffer& buffer, std::uint64_t value, int bytes, std::endian order = std::endian::little) {
  for (int i = 0; i < bytes; ++i) buffer.push_back(value >> 8 * (order == std::endian::big ? bytes - 1 - i : i));
}

inline Bytes bytes_of(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

inline void append(Buffer& buffer, Bytes more) { buffer.append_range(more); }

// Adds `count` zeros, and returns where they start.
inline std::uint8_t* extend(Buffer& buffer, std::size_t count) {
  buffer.resize(buffer.size() + count);
  return buffer.data() + buffer.size() - count;
}

}  // namespace clview
