// What goes before a user's source, and the changes that are made to it.
#include <algorithm>
#include <set>

#include "compute/custom/rules.hpp"
#include "core/custom/short_loops.hpp"

namespace clview {
namespace {

// Follows the kernels' sampler arguments through functions and macros. A sampler that the file declares is left alone.
class SamplerFlow {
 public:
  explicit SamplerFlow(const CustomKernel& custom) : definitions_(custom.source.outline->definitions) {
    const auto in_pixels = [&](const Declared& sampler) {
      return std::ranges::none_of(custom.calls,
                                  [&](const KernelCall& call) { return call.arguments.contains(sampler.name); });
    };
    for (const Definition& definition : definitions_) {
      for (const Declared& parameter : definition.parameters) {
        if (definition.kind == Definition::Kind::kernel && parameter.is_sampler && in_pixels(parameter))
          holders_.emplace(&definition, parameter.name);
      }
      if (definition.kind == Definition::Kind::macro && definition.body.size() == 1 &&
          definition.body[0] == "read_imagef")
        read_names_.insert(definition.name);
    }
    for (std::size_t count = 0; std::exchange(count, holders_.size()) != holders_.size();) {
      for (const Definition& definition : definitions_) {
        for (const Call& call : calls_in(definition.body)) follow(definition, call);
      }
    }
  }

  // Where the name of each call that reads through one stands, and its length.
  std::map<std::size_t, std::size_t> reads;

 private:
  [[nodiscard]] bool is_held(const Definition& in, Tokens argument) const {
    return std::ranges::any_of(argument, [&](const Token& token) {
      // A macro sees the names of wherever it is used.
      const bool free = in.kind == Definition::Kind::macro && in.parameter(token.text) == nullptr;
      return std::ranges::any_of(
          holders_, [&](const auto& holder) { return holder.second == token.text && (free || holder.first == &in); });
    });
  }

  void follow(const Definition& in, const Call& call) {
    if (read_names_.contains(call.callee.text) && call.arguments.size() == 3 && is_held(in, call.arguments[1]))
      reads[call.callee.offset] = call.callee.text.size();
    for (const Definition& callee : definitions_) {
      if (callee.name != call.callee.text) continue;
      for (std::size_t i = 0; i < std::min(callee.parameters.size(), call.arguments.size()); ++i) {
        const bool can_be_one = callee.kind == Definition::Kind::macro || callee.parameters[i].is_sampler;
        if (can_be_one && is_held(in, call.arguments[i])) holders_.emplace(&callee, callee.parameters[i].name);
      }
    }
  }

  const std::vector<Definition>& definitions_;
  std::set<std::pair<const Definition*, std::string>> holders_;
  std::set<std::string> read_names_{"read_imagef"};
};

}  // namespace

RangeQueries range_queries(const std::vector<const Definition*>& code) {
  if (mentions(code, {"get_group_id", "get_num_groups", "get_local_id", "get_local_size", "get_local_linear_id",
                      "get_enqueued_local_size", "barrier", "async_work_group_copy"}))
    return RangeQueries::groups;
  return mentions(code, {"get_global_size", "get_global_offset", "get_global_linear_id"}) ? RangeQueries::sizes
                                                                                          : RangeQueries::none;
}

ProgramSource custom_program(const CustomKernel& custom, bool unrolls) {
  std::string before;
  std::string text = custom.source.text;
  const auto reads = SamplerFlow(custom).reads;
  // By their offsets, from the last: how many characters go, and what comes.
  std::map<std::size_t, std::pair<std::size_t, std::string_view>, std::greater<>> edits;
  // The name is as long as read_imagef, so that the columns in a build log stay the user's.
  for (const auto& [offset, length] : reads) edits[offset] = {length, "clview_read"};
  if (unrolls) {
    for (const std::size_t offset : short_loops(custom)) edits[offset] = {0, "_Pragma(\"clang loop unroll(full)\") "};
  }
  for (const auto& [offset, edit] : edits) text.replace(offset, edit.first, edit.second);
  if (!reads.empty()) {
    before = full_text({fmt::format("#define CLVIEW_BORDER {}\n#define CLVIEW_SMOOTH {:d}\n",
                                    static_cast<int>(custom.border), custom.interpolation == Interpolation::linear),
                        "custom/sampler.h"});
  }
  if (sees_whole_range(custom)) before += kernel_file("custom/whole_range.h");
  for (const auto& [name, value] : custom.defines) before += fmt::format("#define {} {}\n", name, value);
  return {before + text};
}

bool sees_whole_range(const CustomKernel& custom) {
  std::vector<const Definition*> all;
  for (const Definition& definition : custom.source.outline->definitions) all.push_back(&definition);
  return range_queries(all) != RangeQueries::none;
}

}  // namespace clview
