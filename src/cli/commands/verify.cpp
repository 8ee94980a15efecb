#include "cli/commands/verify.hpp"

#include <cstdio>

#include "cli/commands/input.hpp"
#include "compute/verification.hpp"
#include "core/image/test_pattern.hpp"
#include "core/parse/chain_text.hpp"
#include "system/error.hpp"

namespace clview {
namespace {

// Without -f: each kind of filter and each border, one at a time.
constexpr std::string_view every_kind = R"(
  rotate:33,interp=nearest,border=wrap
  rotate:-71.5,border=black
  rotate:10,interp=cubic,canvas=expand
  gaussian:1.5
  gaussian:12,border=mirror
  box:20,border=transparent
  diamond:4,border=crop
  disc:9
  motion:21,angle=30
  convolve:sharpen
  convolve:sobel-x,bias=128
  unsharp:2
  gray
)";

struct Subject {
  std::string name;
  std::shared_ptr<const Image> image;
};

std::vector<Subject> subjects_for(const std::filesystem::path& image) {
  if (!image.empty()) return {{image.string(), read_input(image)}};
  const auto drawn = [](Pattern pattern, int channels) {
    constexpr Size size{509, 383};  // primes, so that no tile fits evenly
    return std::make_shared<const Image>(make_picture(size, {channels, Depth::u8}, pattern));
  };
  return {{"Mars", read_input({})},
          {"edges and lone points", drawn(Pattern::shapes, 3)},
          {"translucent noise", drawn(Pattern::noise, 4)},
          {"grey noise", drawn(Pattern::noise, 1)}};
}

std::vector<Chain> chains_for(const CommonOptions& common) {
  if (common.chain_given) return {common.chain};
  std::vector<Chain> chains;
  for (const Filter& filter : parse_chain(every_kind)) chains.push_back({filter});
  return chains;
}

void print(const Verdict& verdict) {
  std::string outcome = "skip";
  std::string finding = "a custom kernel has no reference";
  if (const auto& comparison = verdict.comparison) {
    outcome = comparison->passed ? "pass" : "FAIL";
    finding = to_text(*comparison);
    const double share = static_cast<double>(comparison->pixels_checked) / static_cast<double>(verdict.size.pixels());
    if (share < 0.9) finding += fmt::format("; {:.2g}% of pixels checked, edges included", 100 * share);
  }
  const std::string filter = verdict.filter.size() > 50 ? verdict.filter.substr(0, 47) + "..." : verdict.filter;
  fmt::print("  {}  {:<6}  {:<36}  {}\n", outcome, name(verdict.method), filter, finding);
  std::fflush(stdout);
}

}  // namespace

int run_verify(const CommonOptions& common, const VerifyOptions& options) {
  const std::vector<Subject> subjects = subjects_for(options.image);
  const std::vector<Chain> chains = chains_for(common);
  Session session(choose_device(list_platforms(), common.device));
  fmt::print("{}, driver {}\n", session.device().name, session.device().driver_version);

  int checked = 0;
  int failed = 0;
  for (const auto& [title, image] : subjects) {
    fmt::print("\n{}, {}x{}, depth {}\n", title, image->width(), image->height(),
               name(common.settings.depth.value_or(image->depth())));
    for (const Chain& chain : chains) {
      for (const Method method : options.methods) {
        for (const Verdict& verdict : verify_job(session, {image, chain, common.settings, method})) {
          print(verdict);
          checked += verdict.comparison ? 1 : 0;
          failed += verdict.failed() ? 1 : 0;
        }
      }
    }
  }
  if (checked == 0) throw Error("nothing was checked; give a built-in filter with -f, or none to check every kind");
  fmt::print("\n{} passed, {} failed\n", checked - failed, failed);
  if (failed > 0)
    throw Error("this device's results are out of bounds; try another --method or --device, or a newer driver");
  return 0;
}

}  // namespace clview
