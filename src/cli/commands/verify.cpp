#include "cli/commands/verify.hpp"

#include <cstdio>

#include "cli/commands/input.hpp"
#include "cli/commands/memory_check.hpp"
#include "compute/verification.hpp"
#include "core/image/test_pattern.hpp"
#include "core/parse/chain_text.hpp"
#include "core/reference/difference.hpp"
#include "system/error.hpp"
#include "system/files/streams.hpp"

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
  crop:101x77,x=3
  flip:horizontal
  resize:0.37
  median:2,border=reflect101
  median:9
  erode:4,shape=disc
  dilate:6
  levels:auto,gamma=1.8
  threshold:40%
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
  std::string finding = "a custom kernel has no reference; --against compares it";
  if (const auto& comparison = verdict.comparison) {
    outcome = comparison->passed ? "pass" : "FAIL";
    finding = to_text(*comparison);
    const double share = static_cast<double>(comparison->pixels_checked) / static_cast<double>(verdict.size.pixels());
    if (share < 0.9) finding += fmt::format("; {:.2g}% of pixels checked, edges included", 100 * share);
  }
  const std::string filter = verdict.filter.size() > 50 ? verdict.filter.substr(0, 47) + "..." : verdict.filter;
  fmt::print(results_file(), "  {}  {:<6}  {:<36}  {}\n", outcome, name(verdict.method), filter, finding);
  std::fflush(results_file());
}

// A custom kernel sees straight alpha and a built-in filter weighs by it, so the pictures here are opaque.
void verify_against(const CommonOptions& common, const VerifyOptions& options) {
  if (!common.chain_given) throw UsageError("--against needs a chain to compare; give one with -f");
  std::vector<Subject> subjects = subjects_for(options.image);
  if (options.image.empty()) std::erase_if(subjects, [](const Subject& s) { return !s.image->info.opaque; });
  if (options.against.is_a_file()) subjects.resize(1);
  Session session(choose_device(list_platforms(), common.device));
  Pipeline pipeline(session);
  fmt::print(results_file(), "{}, driver {}\n\n", session.device().name, session.device().driver_version);
  bool passed = true;
  for (const auto& [title, image] : subjects) {
    for (const Method method : options.methods) {
      const Job job{image, common.chain, common.settings, method};
      pipeline.load(job);
      const Difference difference = difference_between(pipeline.run(), *options.against.expected(session, job));
      const bool within = difference.is_within(options.against.tolerance);
      fmt::print(results_file(), "  {}  {:<6}  {:<24}  {}\n", within ? "pass" : "FAIL", name(pipeline.method()), title,
                 to_text(difference));
      passed = passed && within;
    }
  }
  std::fflush(results_file());
  if (!passed) throw Error("the results differ by more than {:g}/255", options.against.tolerance);
}

}  // namespace

int run_verify(const CommonOptions& common, const VerifyOptions& options) {
  if (options.memory) check_memory(common, options.image);
  if (!options.against.texts.empty()) verify_against(common, options);
  if (options.memory || !options.against.texts.empty()) return 0;
  const std::vector<Subject> subjects = subjects_for(options.image);
  const std::vector<Chain> chains = chains_for(common);
  Session session(choose_device(list_platforms(), common.device));
  fmt::print(results_file(), "{}, driver {}\n", session.device().name, session.device().driver_version);

  int checked = 0;
  int failed = 0;
  int skipped = 0;
  for (const auto& [title, image] : subjects) {
    fmt::print(results_file(), "\n{}, {}x{}, depth {}\n", title, image->width(), image->height(),
               name(common.settings.depth.value_or(image->depth())));
    for (const Chain& chain : chains) {
      for (const Method method : options.methods) {
        for (const Verdict& verdict : verify_job(session, {image, chain, common.settings, method})) {
          print(verdict);
          checked += verdict.comparison ? 1 : 0;
          skipped += verdict.comparison ? 0 : 1;
          failed += verdict.failed() ? 1 : 0;
        }
      }
    }
  }
  if (checked == 0) throw Error("nothing was checked; give a built-in filter with -f, or none to check every kind");
  fmt::print(results_file(), "\n{} passed, {} failed{}\n", checked - failed, failed,
             skipped > 0 ? fmt::format(", {} skipped", skipped) : "");
  if (failed > 0)
    throw Error("this device's results are out of bounds; try another --method or --device, or a newer driver");
  return 0;
}

}  // namespace clview
