#include "io/formats/tiff/tiff_handle.hpp"

#include <algorithm>
#include <array>
#include <cstdarg>
#include <cstdio>

namespace clview {
namespace {

int keep_error(TIFF* /*tiff*/, void* problem, const char* /*module*/, const char* format, va_list arguments) {
  std::array<char, 256> message{};
  std::vsnprintf(message.data(), message.size(), format, arguments);
  if (auto& first = *static_cast<std::string*>(problem); first.empty()) first = message.data();
  return 1;
}

// These decoders only warn about corrupt data, and make up the pixels.
int keep_decoder_warning(TIFF* tiff, void* problem, const char* module, const char* format, va_list arguments) {
  const std::string_view name = module != nullptr ? module : "";
  const bool corrupt = name == "JPEGLib" || name.starts_with("Fax") || name == "PackBitsDecode";
  return corrupt ? keep_error(tiff, problem, module, format, arguments) : 1;
}

}  // namespace

TiffHandle::TiffHandle(Bytes file) : input_(file) {
  const auto read = [](thandle_t handle, void* out, tmsize_t wanted) -> tmsize_t {
    auto& self = *static_cast<TiffHandle*>(handle);
    const Bytes left = self.input_.subspan(std::min<std::uint64_t>(self.position_, self.input_.size()));
    const tmsize_t count = std::min<tmsize_t>(wanted, std::ssize(left));
    std::copy_n(left.data(), count, static_cast<std::uint8_t*>(out));
    self.position_ += count;
    return count;
  };
  const auto write = [](thandle_t, void*, tmsize_t) -> tmsize_t { return -1; };
  const auto seek = [](thandle_t handle, toff_t offset, int from) -> toff_t {
    auto& self = *static_cast<TiffHandle*>(handle);
    return self.position_ = offset + (from == SEEK_CUR ? self.position_ : from == SEEK_END ? self.input_.size() : 0);
  };
  const auto close = [](thandle_t) { return 0; };
  const auto size = [](thandle_t handle) -> toff_t { return static_cast<TiffHandle*>(handle)->input_.size(); };

  const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(TIFFOpenOptionsAlloc(),
                                                                                 TIFFOpenOptionsFree);
  TIFFOpenOptionsSetErrorHandlerExtR(options.get(), keep_error, &problem_);
  TIFFOpenOptionsSetWarningHandlerExtR(options.get(), keep_decoder_warning, &problem_);
  tiff_.reset(TIFFClientOpenExt("TIFF", "r", this, read, write, seek, close, size, nullptr, nullptr, options.get()));
  if (!tiff_) check(false);
  forget_problems();
}

void TiffHandle::check(bool succeeded) const {
  if (succeeded && problem_.empty()) return;
  if (problem_.empty()) fail_truncated();
  fail_damaged(problem_);
}

}  // namespace clview
