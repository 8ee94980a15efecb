#include "cli/commands/tune.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/commands/input.hpp"
#include "compute/custom/tuner.hpp"
#include "core/image/test_pattern.hpp"
#include "core/parse/chain_text.hpp"
#include "core/parse/sweep.hpp"
#include "core/parse/text.hpp"
#include "system/files/streams.hpp"

namespace clview {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::size_t most_variants = 1000;
constexpr std::size_t bar_length = 30;

std::vector<Filter> every_combination(const Filter& filter, const std::vector<std::string>& sweeps) {
  if (sweeps.empty()) return {};
  std::vector<Filter> combinations{filter};
  for (const std::string& sweep : sweeps) {
    for (const Filter& base : std::exchange(combinations, {})) {
      for (const SweepPoint& point : make_sweep({base}, sweep).points) combinations.push_back(point.chain.front());
      if (combinations.size() > most_variants)
        throw UsageError("--sweep is past the limit of {} variants", most_variants);
    }
  }
  return combinations;
}

void draw_bar(std::size_t done, std::size_t count) {
  const std::size_t filled = bar_length * done / count;
  fmt::print(stderr, "\r[{:#<{}}{: <{}}] {} of {}", "", filled, "", bar_length - filled, done, count);
}

void print_table(const std::vector<Variant>& variants) {
  fmt::print(results_file(), "{:<8}{:>11}  {}\n", "status", "device ms", "filter");
  for (const Variant& variant : variants) {
    const bool ran = variant.status != Variant::Status::failed;
    fmt::print(results_file(), "{:<8}{:>11}  {}\n", name(variant.status),
               ran ? fmt::format("{:.4f}", variant.device_ms) : "", to_text(variant.filter));
    for (const std::string_view line : words(variant.problem, "\n")) fmt::print(results_file(), "{:23}{}\n", "", line);
  }
}

void print_variants_as_json(const std::vector<Variant>& variants, const Variant* best, const Device& device) {
  Json list = Json::array();
  for (const Variant& variant : variants) {
    list.push_back({{"filter", to_text(variant.filter)},
                    {"status", name(variant.status)},
                    {"device_ms", variant.status == Variant::Status::failed ? Json() : Json(variant.device_ms)},
                    {"problem", variant.problem}});
  }
  const Json object{
      {"device", device.name}, {"best", best != nullptr ? Json(to_text(best->filter)) : Json()}, {"variants", list}};
  fmt::print(results_file(), "{}\n", object.dump(2, ' ', false, Json::error_handler_t::replace));
}

}  // namespace

int run_tune(const CommonOptions& common, const TuneOptions& options) {
  const auto is_custom = [](const Filter& filter) { return filter.source.has_value(); };
  if (std::ranges::count_if(common.chain, is_custom) != 1)
    throw UsageError("tune takes a chain with one custom filter, as in -f custom:blur.cl");
  const auto filter = std::ranges::find_if(common.chain, is_custom);
  TuneRequest request{.filter_index = static_cast<std::size_t>(filter - common.chain.begin()),
                      .candidates = every_combination(*filter, options.sweeps),
                      .tolerance = options.against.tolerance};
  const auto image = options.size
                         ? std::make_shared<const Image>(make_picture(*options.size, {3, Depth::u8}, Pattern::noise))
                         : read_input(options.image);
  request.job = {image, common.chain, common.settings, common.method};
  Session session(choose_device(list_platforms(), common.device));
  if (!options.against.texts.empty()) request.expected = options.against.expected(session, request.job);
  if (is_terminal(StandardStream::error)) request.report = draw_bar;

  const std::vector<Variant> variants = tune(session, request);
  if (request.report) fmt::print(stderr, "\r\33[K");
  const Variant* best = variants.front().status == Variant::Status::ok ? &variants.front() : nullptr;
  if (options.json) {
    print_variants_as_json(variants, best, session.device());
  } else {
    fmt::print(results_file(), "{}, {}x{}\n\n", session.device().name, image->width(), image->height());
    print_table(variants);
    if (best != nullptr) fmt::print(results_file(), "\nThe fastest right one is\n{}\n", to_text(best->filter));
  }
  std::fflush(results_file());
  if (best == nullptr) throw Error("no variant gave the right picture; the first says: {}", variants.front().problem);
  return 0;
}

}  // namespace clview
