#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "io/image_file.hpp"
#include "io/stream/frame_stream.hpp"
#include "viewer/services/messages.hpp"
#include "viewer/services/task.hpp"

namespace clview::viewer {

struct LoadedImage {
  std::shared_ptr<const Image> image;
  std::filesystem::path path;  // empty for the built-in picture, and "-" for standard input
  Notices notices;
  bool from_stream = false;
  int page = 0;
  std::shared_ptr<ImageFile> pages;  // kept if there are several
};

// A page past the end means the last. The file is read unless its pages are given.
LoadedImage load_image(const std::filesystem::path& path, int page = 0, std::shared_ptr<ImageFile> pages = nullptr);

// Each folder is replaced by the images in it. Throws if one has none.
std::vector<std::filesystem::path> with_folders_listed(const std::vector<std::filesystem::path>& paths);

// A black frame, to show until the stream's first.
LoadedImage stream_placeholder(Size size);

// Where the chain's input comes from: a list of files, read in the background, or a stream.
class Source {
 public:
  // wake is called from another thread when a stream has a frame.
  Source(LoadedImage first, std::vector<std::filesystem::path> files, std::function<void()> wake);

  // Adds the files to the list, and goes to the first of them.
  void open(const std::vector<std::filesystem::path>& files);
  // With only one file in the list, its folder takes its place. Throws if that cannot be read.
  void step_file(int distance);
  // Past either end of a file's pages, it goes to the next file.
  void step_page(int distance);
  void reload() { load_wanted_ = reread_ = true; }

  // Takes what has arrived. Returns whether there is anything new to show.
  bool update(Messages& messages, bool wants_frame);

  [[nodiscard]] const std::shared_ptr<const Image>& image() const { return shown_.image; }
  [[nodiscard]] const std::filesystem::path& path() const { return shown_.path; }
  [[nodiscard]] std::string name() const;
  [[nodiscard]] const std::vector<std::filesystem::path>& files() const { return files_; }
  [[nodiscard]] std::size_t position() const { return position_; }
  [[nodiscard]] int page() const { return shown_.page; }
  [[nodiscard]] int page_count() const { return shown_.pages ? shown_.pages->page_count() : 1; }
  [[nodiscard]] bool loading() const { return load_wanted_ || loading_.busy(); }
  [[nodiscard]] bool from_stream() const { return shown_.from_stream; }  // which may have ended
  [[nodiscard]] bool streaming() const { return stream_.has_value(); }
  [[nodiscard]] bool awaiting_stream() const { return stream_ && !stream_started_; }
  [[nodiscard]] bool stream_failed() const { return stream_failed_; }

 private:
  bool take_frame(Messages& messages);

  LoadedImage shown_;
  std::vector<std::filesystem::path> files_;
  std::size_t position_ = 0;  // it moves past a file that cannot be read, while the picture stays
  int wanted_page_ = 0;
  bool load_wanted_ = false;
  bool reread_ = false;
  Task<LoadedImage> loading_;
  std::optional<FrameReader> stream_;
  bool stream_started_ = false;
  bool stream_failed_ = false;
};

}  // namespace clview::viewer
