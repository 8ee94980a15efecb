#include "viewer/timing/settings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "core/parse/text.hpp"

namespace clview::viewer {
namespace {

constexpr std::size_t most_rows = 16;

std::string ratio_text(double ms, double first_ms) {
  return first_ms > 0 ? fmt::format("{:.2f}x", ms / first_ms) : "-";
}

// Each is empty where all agree.
struct Differences {
  std::string file, size, chain;
};

Differences differences_of(const SettingSummary& summary, const std::vector<SettingSummary>& all) {
  const auto if_it_varies = [&](const auto& text_of) {
    const bool same =
        std::ranges::all_of(all, [&](const SettingSummary& other) { return text_of(other) == text_of(summary); });
    return same ? std::string() : text_of(summary);
  };
  return {if_it_varies([](const SettingSummary& s) { return s.file; }), if_it_varies([](const SettingSummary& s) {
            return s.setting.size.width == 0 ? "" : fmt::format("{}x{}", s.setting.size.width, s.setting.size.height);
          }),
          if_it_varies([](const SettingSummary& s) { return s.setting.chain; })};
}

std::string joined(std::vector<std::string> parts) {
  std::erase(parts, "");
  return fmt::format("{}", fmt::join(parts, ", "));
}

}  // namespace

std::string without_spin(const std::string& chain) {
  constexpr std::string_view name = "rotate:";
  const std::size_t start = (" | " + chain).find(fmt::format(" | {}", name));
  if (start == npos) return chain;
  const std::size_t first = start + name.size();
  const std::size_t end = std::min(chain.find_first_of(", ", first), chain.size());
  if (!parse_number(std::string_view(chain).substr(first, end - first))) return chain;
  return end < chain.size() && chain[end] == ',' ? chain.substr(0, first) + chain.substr(end + 1)
                                                 : chain.substr(0, first - 1) + chain.substr(end);
}

std::size_t SettingTallies::add(const Setting& setting, double frame_ms, double compute_ms) {
  const std::string still = without_spin(setting.chain);
  const auto [entry, is_new] = places_.try_emplace(
      {setting.method, setting.interop, still, setting.size.width, setting.size.height}, tallies_.size());
  Tallies& tallies = is_new ? tallies_.emplace_back(Tallies{setting}) : tallies_[entry->second];
  if (tallies.setting.chain != setting.chain) tallies.setting.chain = still;
  tallies.frames.add(frame_ms);
  tallies.kernels.add(compute_ms);
  pooled_.add(frame_ms);
  return entry->second;
}

std::vector<SettingSummary> SettingTallies::summaries() const {
  std::vector<SettingSummary> all;
  all.reserve(tallies_.size());
  for (const auto& [setting, frames, kernels] : tallies_)
    all.push_back({{}, setting, frames.summary(), kernels.summary()});
  return all;
}

std::vector<std::size_t> main_settings(const std::vector<SettingSummary>& summaries, std::size_t most) {
  std::vector<std::size_t> places(summaries.size());
  std::ranges::iota(places, 0);
  std::ranges::stable_sort(places, std::greater(), [&](std::size_t place) { return summaries[place].frames.frames; });
  places.resize(std::min(places.size(), most));
  std::ranges::sort(places);
  return places;
}

std::string label_of(const SettingSummary& summary, const std::vector<SettingSummary>& all) {
  const auto [file, size, chain] = differences_of(summary, all);
  return joined({file, summary.setting.method, summary.setting.interop, size, chain});
}

std::string to_table(const std::vector<SettingSummary>& summaries) {
  constexpr std::string_view columns = "{:>7}{:>9}{:>9}{:>9}{:>9}{:>9}{:>9}{:>8}{:>9}{:>8}  {}\n";
  std::string table = fmt::format(columns, "frames", "fps", "mean ms", "p50", "p95", "p99", "max", "ratio", "kernels",
                                  "ratio", "setting");
  const std::vector<std::size_t> shown = main_settings(summaries, most_rows);
  for (const std::size_t place : shown) {
    const auto& [file, setting, frames, kernels] = summaries[place];
    const SettingSummary& first = summaries[shown.front()];
    const auto ms = [several = frames.frames > 1](double value, bool always = false) {
      return several || always ? fmt::format("{:.{}f}", value, value < 1000 ? 3 : 0) : "-";
    };
    table += fmt::format(columns, frames.frames, fmt::format("{:.1f}", frames.fps), ms(frames.mean_ms, true),
                         ms(frames.p50_ms), ms(frames.p95_ms), ms(frames.p99_ms), ms(frames.max_ms, true),
                         ratio_text(frames.p50_ms, first.frames.p50_ms), ms(kernels.p50_ms, true),
                         ratio_text(kernels.p50_ms, first.kernels.p50_ms), label_of(summaries[place], summaries));
  }
  if (shown.size() < summaries.size())
    table += fmt::format("and {} settings with fewer frames\n", summaries.size() - shown.size());
  if (!shown.empty() && differences_of(summaries.front(), summaries).chain.empty())
    table += fmt::format("chain: {}\n", summaries.front().setting.chain);
  return table;
}

}  // namespace clview::viewer
