#include "io/frame_stream.hpp"

#include <utility>
#include <vector>

#include "system/error.hpp"

namespace clview {
namespace {

constexpr std::size_t frames_ahead = 2;

// Fresh pages cost more than reading a frame into them, so frames come back here when they are let go.
class FramePool : public std::enable_shared_from_this<FramePool> {
 public:
  std::shared_ptr<Image> borrow(Size size) {
    const std::scoped_lock lock(mutex_);
    if (spare_.empty()) spare_.push_back(std::make_unique<Image>(size, Depth::u8));
    Image* frame = spare_.back().release();
    spare_.pop_back();
    return {frame, [pool = shared_from_this()](Image* returned) {
              const std::scoped_lock returning(pool->mutex_);
              pool->spare_.emplace_back(returned);
            }};
  }

 private:
  std::mutex mutex_;
  std::vector<std::unique_ptr<Image>> spare_;
};

}  // namespace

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
  const auto pool = std::make_shared<FramePool>();
  for (std::int64_t number = 1;; ++number) {
    std::shared_ptr<Image> frame = pool->borrow(size);
    const std::size_t count = input_.read(frame->bytes());
    if (count == 0) return;
    if (count < frame->bytes().size()) {
      throw Error(
          "the stream ended inside frame {}, after {} of its {} bytes; check that it is {}x{} with -pix_fmt rgba",
          number, count, frame->bytes().size(), size.width, size.height);
    }
    frame->survey();

    std::unique_lock lock(mutex_);
    ready_.push_back(std::move(frame));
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
  std::shared_ptr<const Image> frame = std::move(ready_.front());
  ready_.pop_front();
  changed_.notify_all();
  return frame;
}

}  // namespace clview
