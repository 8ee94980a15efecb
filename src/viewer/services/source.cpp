#include "viewer/services/source.hpp"

#include <algorithm>

namespace clview::viewer {

namespace fs = std::filesystem;

LoadedImage load_image(const fs::path& path) {
  LoadedImage loaded{.path = path};
  loaded.image = std::make_shared<const Image>(path.empty() ? builtin_mars() : read_image(path, loaded.notices));
  return loaded;
}

LoadedImage stream_placeholder(Size size) {
  Image black(size, rgba(Depth::u8));
  for (std::size_t alpha = 3; alpha < black.bytes().size(); alpha += 4) black.bytes()[alpha] = std::byte{255};
  black.survey();
  return {std::make_shared<const Image>(std::move(black)), "-", {}, true};
}

Source::Source(LoadedImage first, std::vector<fs::path> files, std::function<void()> wake) : shown_(std::move(first)) {
  if (shown_.from_stream) {
    stream_.emplace(shown_.image->size(), std::move(wake));
  } else if (shown_.path != "-") {
    files_ = std::move(files);
  }
}

void Source::open(const std::vector<fs::path>& files) {
  if (files.empty()) return;
  for (const fs::path& file : files) {
    if (std::ranges::count(files_, file) == 0) files_.push_back(file);
  }
  position_ = std::ranges::find(files_, files.front()) - files_.begin();
  load_wanted_ = true;
}

void Source::step(int distance) {
  if (files_.size() < 2) return;
  position_ = (position_ + files_.size() + distance) % files_.size();
  load_wanted_ = true;
}

bool Source::update(Messages& messages, bool wants_frame) {
  const bool arrived = loading_.ready();
  if (arrived) {
    messages.attempt(Topic::image, [&] {
      shown_ = loading_.take();
      stream_.reset();
      messages.notify(shown_.notices);
    });
  }
  if (load_wanted_ && !loading_.busy()) {
    loading_ = Task<LoadedImage>([path = files_.at(position_)] { return load_image(path); });
    load_wanted_ = false;
  }
  return (stream_ && wants_frame && take_frame(messages)) || arrived;
}

bool Source::take_frame(Messages& messages) {
  try {
    if (std::shared_ptr<const Image> frame = stream_->try_take()) {
      shown_.image = std::move(frame);
      stream_started_ = true;
      return true;
    }
    if (!stream_->ended()) return false;
    messages.notify("the stream has ended");
  } catch (const std::exception& error) {
    messages.report(Topic::image, describe(error));
    stream_failed_ = true;
  }
  stream_.reset();
  return true;
}

std::string Source::name() const {
  if (path().empty()) return "mars.png";
  return from_stream() ? "stream" : path() == "-" ? "piped" : path().filename().string();
}

}  // namespace clview::viewer
