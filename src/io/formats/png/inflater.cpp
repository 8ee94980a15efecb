#include "io/formats/png/inflater.hpp"

#include <isa-l/igzip_lib.h>

#include <algorithm>
#include <utility>

namespace clview {
namespace {

constexpr std::size_t first_piece_size = 1 << 16;
constexpr std::size_t piece_size = 1 << 20;

}  // namespace

Inflater::Inflater(std::vector<Bytes> parts) : parts_(std::move(parts)), state_(std::make_unique<inflate_state>()) {
  isal_inflate_init(state_.get());
  state_->crc_flag = ISAL_ZLIB;
  ahead_ = std::async(std::launch::deferred, &Inflater::inflate_piece, this, Buffer(first_piece_size));
}

Inflater::~Inflater() = default;

Bytes Inflater::next() {
  if (!ahead_.valid()) return {};
  Buffer spent = std::exchange(piece_, ahead_.get());
  if (state_->block_state != ISAL_BLOCK_FINISH) {
    spent.resize(piece_size);
    ahead_ = std::async(std::launch::async, &Inflater::inflate_piece, this, std::move(spent));
  }
  return piece_;
}

void Inflater::read(std::span<std::uint8_t> out) {
  while (!out.empty()) {
    if (unread_.empty()) unread_ = next();
    if (unread_.empty()) fail_truncated();
    const Bytes part = take(unread_, std::min(out.size(), unread_.size()));
    std::copy(part.begin(), part.end(), out.begin());
    out = out.subspan(part.size());
  }
}

Buffer Inflater::inflate_piece(Buffer piece) {
  inflate_state& state = *state_;
  state.next_out = piece.data();
  state.avail_out = piece.size();
  while (true) {
    const int status = isal_inflate(&state);
    if (status == ISAL_INCORRECT_CHECKSUM) fail_damaged("a checksum is wrong");
    if (status != ISAL_DECOMP_OK) fail_damaged("its compressed data makes no sense");
    if (state.avail_out == 0 || state.block_state == ISAL_BLOCK_FINISH) break;
    if (state.avail_in > 0) continue;
    if (next_part_ == parts_.size()) fail_truncated();
    const Bytes part = parts_[next_part_++];
    state.next_in = const_cast<std::uint8_t*>(part.data());  // it is only read
    state.avail_in = part.size();
  }
  piece.resize(piece.size() - state.avail_out);
  return piece;
}

}  // namespace clview
