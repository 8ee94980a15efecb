#include "viewer/services/source.hpp"

#include <algorithm>

#include "system/error.hpp"

namespace clview::viewer {

namespace fs = std::filesystem;

LoadedImage load_image(const fs::path& path, int page, std::shared_ptr<ImageFile> pages) {
  if (path.empty()) return {std::make_shared<const Image>(builtin_mars())};
  if (!pages) pages = std::make_shared<ImageFile>(path);
  LoadedImage loaded{.path = path, .page = std::clamp(page, 0, pages->page_count() - 1)};
  loaded.image = std::make_shared<const Image>(pages->page(loaded.page, loaded.notices));
  if (pages->page_count() > 1) loaded.pages = std::move(pages);
  return loaded;
}

std::vector<fs::path> with_folders_listed(const std::vector<fs::path>& paths) {
  std::vector<fs::path> files;
  for (std::error_code unknown; const fs::path& path : paths) {
    if (!is_directory(path, unknown)) {
      files.push_back(path);
      continue;
    }
    const std::size_t before = files.size();
    for (const fs::directory_entry& entry : list_folder(path)) {
      if (entry.is_regular_file(unknown) && is_of_a_readable_type(entry))
        files.push_back(entry.path().lexically_normal());
    }
    if (files.size() == before) throw Error("there are no images in {}", path.string());
  }
  return files;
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
    position_ = files_.empty() ? 0 : std::ranges::find(files_, shown_.path) - files_.begin();
    wanted_page_ = shown_.page;
  }
}

void Source::open(const std::vector<fs::path>& files) {
  if (files.empty()) return;
  for (const fs::path& file : files) {
    if (!std::ranges::contains(files_, file)) files_.push_back(file);
  }
  position_ = std::ranges::find(files_, files.front()) - files_.begin();
  wanted_page_ = 0;
  reload();
}

void Source::step_file(int distance) {
  if (files_.size() == 1) {
    const fs::path own = files_.front();
    const std::vector<fs::path> neighbours = with_folders_listed({own.has_parent_path() ? own.parent_path() : "."});
    if (std::ranges::contains(neighbours, own.filename(), &fs::path::filename)) files_.clear();
    files_.append_range(neighbours);
    position_ = std::ranges::find(files_, own.filename(), &fs::path::filename) - files_.begin();
  }
  if (files_.size() < 2) return;
  position_ = (position_ + files_.size() + distance) % files_.size();
  wanted_page_ = 0;
  reload();
}

void Source::step_page(int distance) {
  const int page = wanted_page_ + distance;
  const bool in_this_file = !files_.empty() && files_[position_] == shown_.path;
  if (!in_this_file || page < 0 || page >= page_count()) return step_file(distance);
  wanted_page_ = page;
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
    const fs::path& path = files_.at(position_);
    const auto pages = std::exchange(reread_, false) || path != shown_.path ? nullptr : shown_.pages;
    loading_ = Task<LoadedImage>([path, page = wanted_page_, pages] { return load_image(path, page, pages); });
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
