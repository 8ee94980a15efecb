#pragma once

#include <condition_variable>
#include <deque>
#include <exception>
#include <functional>
#include <future>
#include <memory>
#include <mutex>
#include <thread>

#include "core/image/image.hpp"
#include "system/files/streams.hpp"

namespace clview {

// Fresh pages cost more than filling them, so a frame comes back here once its last pointer is gone.
class FramePool {
 public:
  FramePool();

  // The frame holds old pixels, and may outlive the pool.
  std::shared_ptr<Image> borrow(Size size, PixelFormat format);

 private:
  struct Spares;
  std::shared_ptr<Spares> spares_;
};

// Reads raw RGBA8 frames from standard input on its own thread, a little ahead of the taker, and drops none.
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
  std::deque<std::future<std::shared_ptr<const Image>>> ready_;
  std::exception_ptr failure_;
  bool over_ = false;
  std::thread thread_;
};

// Writes frames to standard output as raw RGBA8, each while the caller makes the next.
class FrameWriter {
 public:
  FrameWriter();  // throws UsageError on a terminal

  // Both wait for the frame before, and return false once the pipe's reader has gone.
  bool put(std::shared_ptr<const Image> frame);
  bool finish();

 private:
  OutputStream output_;
  std::future<bool> writing_;  // waits when destroyed, so an error elsewhere never cuts a frame short
};

}  // namespace clview
