#include "cli/commands/filters.hpp"

#include <fmt/format.h>

#include "core/filters/filter_table.hpp"
#include "core/parse/chain_text.hpp"
#include "core/parse/text.hpp"
#include "core/parse/weights_text.hpp"
#include "system/files/streams.hpp"

namespace clview {
namespace {

// "radius=3", or only the key if it has no fixed default.
std::string key_with_default(const Parameter& parameter) {
  if (!parameter.default_value) return parameter.key;
  return parameter.key + '=' + to_text(*parameter.default_value);
}

std::string valid_values(const Parameter& parameter) {
  if (parameter.key == "preset") return "";
  if (!parameter.choices.empty()) return ": " + list_choices(parameter.choices);
  const bool numeric = parameter.kind == ParameterKind::number || parameter.kind == ParameterKind::integer;
  const auto [low, high] = parameter.allowed;
  return numeric && low >= 0 ? fmt::format(" ({:g} to {:g})", low, high) : "";
}

}  // namespace

void print_filters() {
  fmt::print(results_file(),
             "Write a filter as -f name[:first][,key=value]...  The first key may be left out. Defaults are shown.\n");
  for (const FilterInfo& info : filter_table()) {
    fmt::print(results_file(), "\n{:<20}{}\n", info.name, info.help);
    for (const Parameter& parameter : info.parameters) {
      fmt::print(results_file(), "  {:<20}{}{}\n", key_with_default(parameter), parameter.help,
                 valid_values(parameter));
    }
  }
  fmt::print(results_file(), "\nPresets for convolve\n");
  for (const Preset& preset : convolution_presets()) {
    fmt::print(results_file(), "  {:<20}{}\n", preset.name, to_text(preset.weights.grids.front()));
  }
}

}  // namespace clview
