#include "harness.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "core/parse/chain_text.hpp"
#include "core/reference/reference.hpp"

namespace clview::test {
namespace {

std::unique_ptr<Session>& session_slot() {
  static std::unique_ptr<Session> session;
  return session;
}

}  // namespace

Device test_device() {
  const char* spec = std::getenv("CLVIEW_TEST_DEVICE");
  Device device = choose_device(list_platforms(), spec != nullptr ? spec : "");
  device.limits.busy_pixels = 0;  // so that little test pictures take the paths of large ones
  return device;
}

Session& shared_session() {
  if (!session_slot()) session_slot() = std::make_unique<Session>(test_device());
  return *session_slot();
}

std::shared_ptr<const Image> share(Image image) { return std::make_shared<const Image>(std::move(image)); }

Chain chain_of(const std::vector<std::string>& filters) {
  Chain chain;
  for (const std::string& text : filters) load_files(chain.emplace_back(parse_filter(text)));
  return chain;
}

Image run(const Job& job, Runs runs, Session& session) {
  Pipeline pipeline(session);
  pipeline.load(job, runs);
  return pipeline.run();
}

testing::AssertionResult matches_reference(const Job& job, Runs runs, Session& session) {
  const Image& image = *job.image;
  const Comparison comparison = compare(image, job.chain.at(0), job.settings, run(job, runs, session));
  if (comparison.passed) return testing::AssertionSuccess();
  return testing::AssertionFailure() << name(job.method) << ' ' << to_text(job.chain).substr(0, 120) << " on "
                                     << image.width() << 'x' << image.height() << " depth " << name(image.depth())
                                     << (image.info.opaque ? " opaque" : " translucent")
                                     << (job.settings.linear ? " linear: " : ": ") << to_text(comparison);
}

double largest_difference(const Image& a, const Image& b) {
  if (a.size() != b.size()) return INFINITY;
  double largest = 0;
  for (int y = 0; y < a.height(); ++y) {
    for (int x = 0; x < a.width(); ++x) {
      for (int c = 0; c < 4; ++c) {
        const double difference = std::abs(a.pixel(x, y)[c] - b.pixel(x, y)[c]);
        largest = std::isnan(difference) ? INFINITY : std::max(largest, difference);
      }
    }
  }
  return largest;
}

}  // namespace clview::test

int main(int argc, char** argv) {
  if (argc == 2 && argv[1] == clview::build_child_argument) return clview::run_build_child();
  testing::InitGoogleTest(&argc, argv);
  const int status = RUN_ALL_TESTS();
  clview::test::session_slot().reset();  // before the driver's own statics go
  return status;
}
