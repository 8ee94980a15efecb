#pragma once

#include <cstdint>
#include <future>
#include <memory>
#include <span>
#include <vector>

#include "io/formats/bytes.hpp"

struct inflate_state;

namespace clview {

// Inflates a zlib stream that lies in several parts. A long one is inflated ahead of its reader, on another thread.
class Inflater {
 public:
  explicit Inflater(std::vector<Bytes> parts);
  ~Inflater();
  Inflater(const Inflater&) = delete;
  Inflater& operator=(const Inflater&) = delete;

  // The next bytes, valid until the next call; empty once the stream has ended and its checksum was right.
  Bytes next();

  // Throws if the stream ends first.
  void read(std::span<std::uint8_t> out);

 private:
  Buffer inflate_piece(Buffer piece);

  std::vector<Bytes> parts_;
  std::size_t next_part_ = 0;
  std::unique_ptr<inflate_state> state_;
  Buffer piece_;
  Bytes unread_;               // of piece_
  std::future<Buffer> ahead_;  // last, so that its thread ends before the rest goes
};

}  // namespace clview
