#include "cli/commands/against.hpp"

#include "cli/commands/input.hpp"
#include "core/parse/chain_text.hpp"
#include "io/filter_pictures.hpp"
#include "io/image_file.hpp"

namespace clview {

bool Against::is_a_file() const {
  return texts.size() == 1 &&
         (std::filesystem::is_regular_file(texts[0]) || (!texts[0].contains(':') && is_named_like_an_image(texts[0])));
}

std::shared_ptr<const Image> Against::expected(Session& session, Job job) const {
  if (is_a_file()) return read_input(texts[0]);
  job.chain.clear();
  for (const std::string& text : texts) {
    Filter& filter = job.chain.emplace_back(parse_filter(text));
    load_files(filter);
    load_pictures(filter);
  }
  Pipeline pipeline(session);
  pipeline.load(job);
  return std::make_shared<const Image>(pipeline.run());
}

}  // namespace clview
