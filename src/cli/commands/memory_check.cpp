#include "cli/commands/memory_check.hpp"

#include <algorithm>
#include <map>
#include <regex>

#include "cli/commands/input.hpp"
#include "core/parse/chain_text.hpp"
#include "core/parse/text.hpp"
#include "io/image_file.hpp"
#include "system/error.hpp"
#include "system/files/streams.hpp"
#include "system/process/process.hpp"

namespace clview {
namespace {

namespace fs = std::filesystem;

// Primes, so that no group fits evenly. Oclgrind is thousands of times slower than a driver.
constexpr Size corner_size{37, 23};

Image corner_of(const Image& image) {
  ImageInfo info = image.info;
  info.size = {std::min(info.size.width, corner_size.width), std::min(info.size.height, corner_size.height)};
  Image corner(info);
  for (int y = 0; y < corner.height(); ++y)
    std::copy_n(image.row<std::byte>(y), corner.row_bytes(), corner.row<std::byte>(y));
  return corner;
}

std::string line_of(const Chain& chain, const std::string& file_name, std::size_t number) {
  for (const Filter& filter : chain) {
    for (const fs::path& file : filter.source ? filter.source->files : std::vector<fs::path>{}) {
      if (file.filename() != file_name) continue;
      const std::string text = normalise_lines(read_text_file(file));
      const std::vector<std::string_view> lines = split(text, '\n');
      if (number >= 1 && number <= lines.size()) return std::string(trim(lines[number - 1]));
    }
  }
  return {};
}

// Oclgrind gives a heading for each fault, and then, indented, its kernel and the lines that took part.
std::map<std::string, int> findings_in(const std::string& log, const Chain& chain) {
  static const std::regex place(R"(^\tAt line (\d+).* of (.*):$)");
  static const std::regex address(R"( (at \w+ memory) address.*)");
  std::vector<std::string> faults;
  for (const std::string_view piece : split(log, '\n')) {
    const std::string line(piece);
    std::smatch match;
    if (!line.empty() && line.front() != '\t') {
      if (!line.starts_with("Oclgrind:")) faults.push_back(std::regex_replace(line, address, " $1"));
    } else if (!faults.empty() && line.starts_with("\tKernel: ")) {
      faults.back() += ", in kernel " + std::string(words(line).back());
    } else if (!faults.empty() && std::regex_match(line, match, place)) {
      const std::string file = fs::path(match[2].str()).filename().string();
      faults.back() += fmt::format("\n    {}:{}: {}", file, match[1].str(), line_of(chain, file, std::stoul(match[1])));
    }
  }
  std::map<std::string, int> counts;
  for (const std::string& fault : faults) ++counts[fault];
  return counts;
}

}  // namespace

void check_memory(const CommonOptions& common, const fs::path& image) {
  if (!has_custom_kernel(common.chain)) throw UsageError("--memory checks custom kernels; give one with -f");
  const TemporaryFolder folder;
  const auto scratch = [&](const char* name) { return (folder.path() / name).string(); };
  Notices notices;
  const auto save_corner = [&](const Image& picture, const std::string& path) {
    write_image(path, corner_of(picture), {.metadata = MetadataChoice::none}, notices);
  };
  save_corner(*read_input(image), scratch("in.tif"));
  std::vector<std::string> command{"oclgrind",     "--data-races",         "--log",
                                   scratch("log"), own_program().string(), "apply",
                                   "-o",           scratch("out.tif"),     scratch("in.tif")};
  int pictures = 0;
  for (Filter filter : common.chain) {
    for (const auto& [key, path] : picture_files(filter)) {
      const std::string corner = fmt::format("{}{}.tif", scratch("other"), ++pictures);
      save_corner(*filter.pictures.at(path.string()), corner);
      filter.values[key] = corner;
    }
    command.insert(command.end(), {"-f", to_text(filter)});
  }
  if (const auto depth = common.settings.depth) command.insert(command.end(), {"--depth", std::string(name(*depth))});

  const std::optional<int> status = run_program(command);
  if (!status) throw Error("--memory needs Oclgrind; on Debian or Ubuntu, install the package oclgrind");
  const std::map<std::string, int> findings = findings_in(read_text_file(scratch("log")), common.chain);
  for (const auto& [finding, count] : findings) fmt::print(results_file(), "{} x {}\n", count, finding);
  std::fflush(results_file());
  if (!findings.empty()) throw Error("the kernel uses memory wrongly");
  if (*status != 0) throw Error("the chain did not run under Oclgrind, so nothing was checked");
  fmt::print(results_file(), "Oclgrind found no bad access and no race\n");
}

}  // namespace clview
