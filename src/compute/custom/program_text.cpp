// What goes before a user's source, and the one change that is made to it.
#include <algorithm>
#include <set>

#include "compute/custom/binding.hpp"
#include "core/parse/custom_source.hpp"

namespace clview {
namespace {

using Tokens = std::vector<std::string_view>;

// A sampler that the file declares itself is left alone. One that a function receives may be the kernel's argument.
std::string with_border(const CustomKernel& custom, const Tokens& tokens) {
  const std::string& text = custom.source.text;
  std::set<std::string_view> received;
  bool in_kernel_head = false;
  bool kernel_takes_one = false;
  for (std::size_t i = 0; i + 5 < tokens.size(); ++i) {
    in_kernel_head = tokens[i] == "kernel" || tokens[i] == "__kernel" || (in_kernel_head && tokens[i] != "{");
    if (tokens[i] == "sampler_t" && (tokens[i + 2] == "," || tokens[i + 2] == ")")) {
      received.insert(tokens[i + 1]);
      kernel_takes_one = kernel_takes_one || in_kernel_head;
    }
  }
  if (!kernel_takes_one) return text;
  std::string rewritten = text;
  for (std::size_t i = 0; i + 5 < tokens.size(); ++i) {
    // Of the same length, so that the columns in a build log stay the user's.
    if (tokens[i] == "read_imagef" && received.contains(tokens[i + 4]) && tokens[i + 5] == ",") {
      rewritten.replace(tokens[i].data() - text.data(), tokens[i].size(), "clview_read");
    }
  }
  const std::string defines =
      fmt::format("#define CLVIEW_BORDER {}\n#define CLVIEW_SMOOTH {:d}\n", static_cast<int>(custom.border),
                  custom.interpolation == Interpolation::linear);
  return full_text({defines, "custom/sampler.h"}) + rewritten;
}

RangeQueries range_queries(const Tokens& tokens) {
  const auto uses = [&](std::initializer_list<std::string_view> names) {
    return std::ranges::find_first_of(tokens, names) != tokens.end();
  };
  if (uses({"get_group_id", "get_num_groups", "get_local_id", "get_local_size", "get_local_linear_id",
            "get_enqueued_local_size"}))
    return RangeQueries::groups;
  return uses({"get_global_size", "get_global_offset", "get_global_linear_id"}) ? RangeQueries::sizes
                                                                                : RangeQueries::none;
}

}  // namespace

CustomProgram custom_program(const CustomKernel& custom) {
  const Tokens tokens = code_tokens(custom.source.text);
  const RangeQueries queries = range_queries(tokens);
  const std::string_view before = queries == RangeQueries::none ? "" : kernel_file("custom/whole_range.h");
  return {{std::string(before) + with_border(custom, tokens)}, queries};
}

}  // namespace clview
