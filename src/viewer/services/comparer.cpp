#include "viewer/services/comparer.hpp"

#include "core/reference/difference.hpp"
#include "io/image_file.hpp"
#include "system/error.hpp"

namespace clview::viewer {
namespace {

constexpr std::chrono::milliseconds between_measurements{500};

}  // namespace

void Comparer::choose(Picture picture, std::string title) {
  chosen_ = std::move(picture);
  title_ = std::move(title);
  outdated_ = true;
}

void Comparer::open(const std::filesystem::path& path) {
  if (opening_.busy()) throw Error("the last picture is still being read; try again in a moment");
  opening_ = decltype(opening_)([path] {
    Notices notices;
    return std::pair(std::make_shared<const Image>(read_image(path, notices)), path.filename().string());
  });
}

const std::string& Comparer::figures() {
  wanted_ = true;
  return figures_;
}

bool Comparer::update(const std::function<Picture()>& result, const Picture& original, Messages& messages) {
  const bool opened = opening_.ready();
  if (opened) {
    messages.attempt(Topic::action, [&] {
      auto [picture, title] = opening_.take();
      choose(std::move(picture), std::move(title));
    });
  }
  const bool measured = measuring_.ready();
  if (measured) figures_ = measuring_.take();
  if (wanted_ && outdated_ && !measuring_.busy() && Clock::now() >= measured_at_ + between_measurements) {
    wanted_ = outdated_ = false;
    measured_at_ = Clock::now();
    measuring_ = Task<std::string>([shown = result(), other = chosen_ ? chosen_ : original]() -> std::string {
      return shown->size() == other->size() ? to_text(difference_between(*shown, *other)) : "their sizes differ";
    });
  }
  return opened || measured;
}

}  // namespace clview::viewer
