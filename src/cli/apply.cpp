#include "cli/apply.hpp"

#include "compute/pipeline.hpp"
#include "io/image_file.hpp"
#include "system/error.hpp"

namespace clview {

int run_apply(const CommonOptions& common, const ApplyOptions& options) {
  if (options.inputs.size() != 1) throw UsageError("give one input");
  Notices notices;
  auto image = std::make_shared<const Image>(read_image(options.inputs[0], notices));
  if (!common.chain.empty() || common.settings.depth) {
    Session session(choose_device(list_platforms(), common.device));
    Pipeline pipeline(session);
    pipeline.load({.image = image, .chain = common.chain, .settings = common.settings, .method = common.method});
    image = std::make_shared<const Image>(pipeline.run());
  }
  write_image(options.output, *image, {.quality = options.quality, .plain = options.plain}, notices);
  for (const std::string& notice : notices) fmt::print(stderr, "clview: {}\n", notice);
  return 0;
}

}  // namespace clview
