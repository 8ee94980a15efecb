#include "io/stream/frame_stream.hpp"

#include <utility>
#include <vector>

#include "io/pixels/output_rows.hpp"
#include "system/error.hpp"

namespace clview {
namespace {

constexpr std::size_t frames_ahead = 3;

}  // namespace

struct FramePool::Spares {
  std::mutex mutex;
  std::vector<std::unique_ptr<Image>> frames;
};

FramePool::FramePool() : spares_(std::make_shared<Spares>()) {}

std::shared_ptr<Image> FramePool::borrow(Size size, PixelFormat format) {
  const std::scoped_lock lock(spares_->mutex);
  auto& frames = spares_->frames;
  std::erase_if(frames, [&](const auto& frame) { return frame->size() != size || frame->format() != format; });
  if (frames.empty()) frames.push_back(std::make_unique<Image>(size, format));
  Image* frame = frames.back().release();
  frames.pop_back();
  return {frame, [spares = spares_](Image* returned) {
            const std::scoped_lock returning(spares->mutex);
            spares->frames.emplace_back(returned);
          }};
}

FrameReader::FrameReader(Size size, std::function<void()> wake) : wake_(std::move(wake)) {
  checked_size(size.width, size.height);
  if (is_terminal(StandardStream::input)) {
    throw UsageError(
        "standard input is a terminal; pipe frames in, as with ffmpeg -i FILE -f rawvideo -pix_fmt rgba -");
  }
  thread_ = std::thread([this, size] {
    std::exception_ptr failure;
    try {
      read_frames(size);
    } catch (...) {
      failure = std::current_exception();
    }
    {
      const std::scoped_lock lock(mutex_);
      failure_ = failure;
      over_ = true;
    }
    changed_.notify_all();
    if (wake_) wake_();
  });
}

FrameReader::~FrameReader() {
  {
    const std::scoped_lock lock(mutex_);
    over_ = true;
  }
  changed_.notify_all();
  input_.interrupt();
  thread_.join();
}

void FrameReader::read_frames(Size size) {
  FramePool pool;
  for (std::int64_t number = 1;; ++number) {
    std::shared_ptr<Image> frame = pool.borrow(size, rgba(Depth::u8));
    const std::size_t count = input_.read(frame->bytes());
    if (count == 0) return;
    if (count < frame->bytes().size()) {
      throw Error(
          "the stream ended inside frame {}, after {} of its {} bytes; check that it is {}x{} with -pix_fmt rgba",
          number, count, frame->bytes().size(), size.width, size.height);
    }
    // Meanwhile the next frame is read.
    auto surveyed = std::async(std::launch::async, [frame]() -> std::shared_ptr<const Image> {
      frame->survey();
      return frame;
    });

    std::unique_lock lock(mutex_);
    ready_.push_back(std::move(surveyed));
    lock.unlock();
    changed_.notify_all();
    if (wake_) wake_();
    lock.lock();
    changed_.wait(lock, [this] { return ready_.size() < frames_ahead || over_; });
    if (over_) return;
  }
}

std::shared_ptr<const Image> FrameReader::take() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return !ready_.empty() || over_; });
  return pop();
}

std::shared_ptr<const Image> FrameReader::try_take() {
  const std::scoped_lock lock(mutex_);
  return pop();
}

bool FrameReader::ended() const {
  const std::scoped_lock lock(mutex_);
  return over_ && ready_.empty() && !failure_;
}

std::shared_ptr<const Image> FrameReader::pop() {
  if (ready_.empty()) {
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
    return nullptr;
  }
  std::shared_ptr<const Image> frame = ready_.front().get();
  ready_.pop_front();
  changed_.notify_all();
  return frame;
}

FrameWriter::FrameWriter() {
  if (is_terminal(StandardStream::output)) {
    throw UsageError("standard output is a terminal; pipe the frames on, as to ffplay -f rawvideo -pixel_format rgba");
  }
}

bool FrameWriter::put(std::shared_ptr<const Image> frame) {
  if (!finish()) return false;
  writing_ = std::async(std::launch::async, [this, frame = std::move(frame)] {
    if (frame->format() == rgba(Depth::u8)) return output_.write(frame->bytes());
    const auto rgba8 = OutputRows{.image = *frame, .format = rgba(Depth::u8)}.pack_all();
    return output_.write(std::as_bytes(std::span(rgba8)));
  });
  return true;
}

bool FrameWriter::finish() { return !writing_.valid() || writing_.get(); }

}  // namespace clview
