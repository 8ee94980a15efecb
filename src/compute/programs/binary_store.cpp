#include "compute/programs/binary_store.hpp"

#include <xxhash.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "system/error.hpp"
#include "system/files/cache_folder.hpp"
#include "system/files/files.hpp"

namespace clview {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(KernelArgument, name, type, address_space, access)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(KernelSignature, name, arguments)

namespace {

namespace fs = std::filesystem;

// Every edit of a custom kernel adds an entry.
constexpr std::size_t most_entries = 1000;
constexpr std::size_t digest_length = 32;

std::string digest(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

fs::path entry_path(const Device& device, const std::string& text) {
  static const fs::path folder = usable_cache_folder("clview");
  if (folder.empty()) throw Error("there is no cache folder");
  return folder / digest(fmt::format("{}\n{}\n{}\n{}\n{}\n{}", device.platform.getInfo<CL_PLATFORM_VERSION>(),
                                     device.name, device.version, device.driver_version, build_options, text));
}

void drop_least_used(const fs::path& folder) {
  std::vector<fs::directory_entry> entries(fs::directory_iterator(folder), fs::directory_iterator{});
  if (entries.size() <= most_entries) return;
  std::vector<std::pair<std::int64_t, fs::path>> by_age;
  for (const fs::directory_entry& entry : entries) by_age.emplace_back(last_use(entry.path()), entry.path());
  std::sort(by_age.begin(), by_age.end());
  for (std::size_t i = 0; i < most_entries / 4; ++i) fs::remove(by_age[i].second);
}

}  // namespace

// A digest of the rest, one line of JSON for the signatures, and the driver's bytes.
std::string serialise(const ProgramBinary& binary) {
  std::string body =
      nlohmann::json(binary.signatures).dump(-1, ' ', true, nlohmann::json::error_handler_t::replace) + '\n';
  body.append(binary.code.begin(), binary.code.end());
  return digest(body) + body;
}

std::optional<ProgramBinary> deserialise(std::string_view bytes) {
  if (bytes.size() <= digest_length || !bytes.starts_with(digest(bytes.substr(digest_length)))) return std::nullopt;
  const std::size_t line_end = bytes.find('\n');
  const std::string_view code = bytes.substr(line_end + 1);
  return ProgramBinary{
      {code.begin(), code.end()},
      nlohmann::json::parse(bytes.substr(digest_length, line_end - digest_length)).get<std::vector<KernelSignature>>()};
}

std::optional<ProgramBinary> load_binary(const Device& device, const std::string& text) {
  try {
    const fs::path path = entry_path(device, text);
    note_use(path);
    return deserialise(read_file(path).text());
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

void store_binary(const Device& device, const std::string& text, const ProgramBinary& binary) {
  try {
    const fs::path path = entry_path(device, text);
    fs::create_directories(path.parent_path());
    write_file(path, serialise(binary));
    drop_least_used(path.parent_path());
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): see the header
  }
}

}  // namespace clview
