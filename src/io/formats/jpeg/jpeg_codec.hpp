#pragma once

#include <cstdio>  // jpeglib.h needs FILE and size_t first

// clang-format off
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

#include <array>
#include <csetjmp>
#include <functional>
#include <new>

#include "io/formats/codec.hpp"

namespace clview {

// Owns a compressor or a decompressor, and turns its errors into exceptions.
template <class State>
class JpegCodec {
 public:
  JpegCodec() {
    state.err = jpeg_std_error(&errors_);
    state.client_data = this;
    errors_.error_exit = [](j_common_ptr codec) {
      std::longjmp(static_cast<JpegCodec*>(codec->client_data)->escape_, 1);
    };
    errors_.emit_message = [](j_common_ptr codec, int level) {
      if (level < 0 && !static_cast<JpegCodec*>(codec->client_data)->tolerates(*codec->err))
        codec->err->error_exit(codec);
    };
  }
  ~JpegCodec() { jpeg_destroy(reinterpret_cast<j_common_ptr>(&state)); }
  JpegCodec(const JpegCodec&) = delete;
  JpegCodec& operator=(const JpegCodec&) = delete;

  // Returns whether they succeeded. libjpeg leaves `calls` by longjmp, so nothing with a destructor may live in it.
  bool attempt(const auto& calls) {
    if (setjmp(escape_) != 0) return false;
    calls();
    return true;
  }

  void run(const auto& calls) {
    if (!attempt(calls)) fail();
  }

  [[noreturn]] void fail() {
    const int code = errors_.msg_code;
    if (code == JERR_OUT_OF_MEMORY) throw std::bad_alloc();
    if (met_the_end) fail_truncated();
    if (code == JERR_BAD_PRECISION) fail_unsupported(fmt::format("{}-bit JPEG", errors_.msg_parm.i[0]));
    if (code == JERR_SOF_UNSUPPORTED) fail_unsupported("lossless or hierarchical JPEG");
    if (code == JERR_IMAGE_TOO_BIG) throw Error("it is past JPEG's limit of {} pixels a side", JPEG_MAX_DIMENSION);
    std::array<char, JMSG_LENGTH_MAX> message{};
    errors_.format_message(reinterpret_cast<j_common_ptr>(&state), message.data());
    if (!state.is_decompressor) throw Error("cannot encode a JPEG: {}", message.data());
    fail_damaged(message.data());
  }

  State state{};
  std::function<bool(const jpeg_error_mgr&)> tolerates = [](const jpeg_error_mgr&) { return false; };  // a warning
  bool met_the_end = false;

 private:
  jpeg_error_mgr errors_{};
  std::jmp_buf escape_{};
};

}  // namespace clview
