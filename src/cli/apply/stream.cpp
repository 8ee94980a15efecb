#include "cli/apply/stream.hpp"

#include "cli/apply/device.hpp"
#include "io/stream/frame_stream.hpp"
#include "system/error.hpp"

namespace clview {
namespace {

// Raw frames carry no time, so a custom kernel's clock runs at the rate that ffmpeg assumes for them.
constexpr double frames_a_second = 25;

}  // namespace

void filter_stream(const CommonOptions& common, Size size) {
  FrameWriter writer;
  const ApplyDevice device(common);
  FrameReader reader(size);
  FramePool results;
  Job job{.chain = common.chain, .settings = common.settings, .method = common.method};
  for (std::uint32_t index = 0; (job.image = reader.take()); ++index) {
    std::shared_ptr<const Image> frame = job.image;
    if (!job.chain.empty()) {
      Pipeline& pipeline = device.pipeline();
      pipeline.load(job, {.specialise = true, .low_memory = false, .rgba_result = true});
      const ImageInfo& output = pipeline.output();
      if (index == 0 && output.size != size) {
        fmt::print(stderr, "clview: the frames that come out are {}x{}\n", output.size.width, output.size.height);
      }
      const std::shared_ptr<Image> result = results.borrow(output.size, output.format);
      pipeline.run_into(*result, {.clock = {index / frames_a_second, index}});
      frame = result;
    }
    if (!writer.put(std::move(frame))) return;
  }
  writer.finish();
}

}  // namespace clview
