#pragma once

#include <condition_variable>
#include <deque>
#include <exception>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>

#include "core/image.hpp"
#include "system/streams.hpp"

namespace clview {

// Reads raw RGBA8 frames from standard input on its own thread, a little ahead of the taker, and drops none.
// A frame's memory is used again once its last pointer is gone; frames may outlive the reader.
class FrameReader {
 public:
  // wake is called on the reader's thread after each frame, and at the end. Throws UsageError on a terminal.
  explicit FrameReader(Size size, std::function<void()> wake = {});
  ~FrameReader();  // returns at once, even if the stream is stalled
  FrameReader(const FrameReader&) = delete;
  FrameReader& operator=(const FrameReader&) = delete;

  // Waits for the next frame; null at the end. A partial last frame is an Error, thrown once, after the whole ones.
  std::shared_ptr<const Image> take();

  // As take, but also null if no frame is ready.
  std::shared_ptr<const Image> try_take();

  // The stream is over, and everything was taken.
  [[nodiscard]] bool ended() const;

 private:
  void read_frames(Size size);
  std::shared_ptr<const Image> pop();

  InputStream input_;
  std::function<void()> wake_;
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::shared_ptr<const Image>> ready_;
  std::exception_ptr failure_;
  bool over_ = false;
  std::thread thread_;
};

}  // namespace clview
