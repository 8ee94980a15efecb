#include "harness.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "core/image/channels.hpp"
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

Image run(const Job& job, const LoadOptions& options, Session& session) {
  Pipeline pipeline(session);
  pipeline.load(job, options);
  return pipeline.run();
}

testing::AssertionResult matches_reference(const Job& job, const LoadOptions& options, Session& session) {
  const Image& image = *job.image;
  const Comparison comparison = compare(image, job.chain.at(0), job.settings, run(job, options, session));
  if (comparison.passed) return testing::AssertionSuccess();
  return testing::AssertionFailure() << name(job.method) << ' ' << to_text(job.chain).substr(0, 120) << " on "
                                     << image.width() << 'x' << image.height() << " depth " << name(image.depth())
                                     << ", " << image.format().channels << " channels"
                                     << (job.settings.linear ? " linear: " : ": ") << to_text(comparison);
}

Plan plan_for(const Job& job, const Session& session, const LoadOptions& options) {
  return make_plan(job.image->info, job, session.device(), options);
}

std::vector<std::string_view> kernel_files(const Plan& plan) {
  std::vector<std::string_view> files;
  for (const Pass& pass : plan.passes) {
    if (const auto* built_in = std::get_if<BuiltIn>(&pass.work)) files.push_back(built_in->routine.file);
  }
  return files;
}

Image premultiplied_floats(const Image& image) {
  Image result(image.size(), rgba(Depth::f32));
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) result.set_pixel(x, y, premultiplied(image.pixel(x, y)));
  }
  return result;
}

bool same_pixels(const Image& a, const Image& b) {
  return a.size() == b.size() && std::ranges::equal(with_channels(a, 4).bytes(), with_channels(b, 4).bytes());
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
  if (const auto status = clview::run_as_child(argc, argv)) return *status;
  testing::InitGoogleTest(&argc, argv);
  const int status = RUN_ALL_TESTS();
  clview::test::session_slot().reset();  // before the driver's own statics go
  return status;
}
