#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/filters/chain.hpp"
#include "core/image/image.hpp"
#include "system/files/files.hpp"

namespace clview {

// Things that the user should hear about, which are not errors: "only the first of 3 pages is used".
using Notices = std::vector<std::string>;

// The format is found from the content. The image comes upright and surveyed. "-" is standard input. Throws Error.
Image read_image(const std::filesystem::path& path, Notices& notices);
Image decode_image(std::span<const std::byte> bytes, Notices& notices);

// A file in memory, whose pages are decoded one at a time. Only a TIFF has more than one.
class ImageFile {
 public:
  explicit ImageFile(const std::filesystem::path& path);

  [[nodiscard]] int page_count() const { return std::max(static_cast<int>(directories_.size()), 1); }
  // For one thread at a time.
  Image page(int index, Notices& notices);
  // As read_image, which says that it leaves the others out.
  Image first_page(Notices& notices);

 private:
  std::string name_;
  FileContents contents_;
  std::vector<std::uint64_t> directories_;
};

// Whether the file starts like an image, even one of a format that read_image would refuse by name.
bool is_image_file(const std::filesystem::path& path);

// Whether its extension is that of an image, whatever it holds.
bool is_named_like_an_image(const std::filesystem::path& path);

// By its extension, or with none by how it starts. It never throws.
bool is_of_a_readable_type(const std::filesystem::path& path);

// Whether write_image made it with `screenshot` set. It never throws.
bool is_own_screenshot(const std::filesystem::path& path);

// The picture that is used when none is named.
Image builtin_mars();

inline constexpr int default_quality = 90;

// As after --metadata. `automatic` keeps all where a file replaces its source, and the basic parts elsewhere.
enum class MetadataChoice { automatic, all, basic, none };

struct WriteOptions {
  std::optional<int> quality;  // JPEG and WebP, where 100 is lossless
  bool plain = false;          // ASCII Netpbm
  bool replace = true;         // if false, an existing file is an error
  MetadataChoice metadata = MetadataChoice::automatic;
  bool replaces_source = false;   // so it is an error if the new file would not hold all that the old one does
  bool depth_was_chosen = false;  // so a lower one is no such loss
  bool screenshot = false;
};

// The notice about metadata that may be private starts with this.
inline constexpr std::string_view withheld_notice = "left out, since it may be private: ";

// The format is chosen by the extension. The file is written whole or not at all. Throws Error.
void write_image(const std::filesystem::path& path, const Image& image, const WriteOptions& options, Notices& notices);
// The same for several pages, which are asked for in turn. With an open stream, the name only gives the format.
void write_pages(const std::filesystem::path& name, Descriptor stream, int count,
                 const std::function<std::shared_ptr<const Image>(int)>& page, const WriteOptions& options,
                 Notices& notices);

// What an output name's extension allows. Throws UsageError, with the valid ones, if it is unknown.
struct OutputFormat {
  bool float_only = false;
  bool pages = false;
  bool takes_quality = false;
};
OutputFormat output_format(const std::filesystem::path& path);

// The settings for a result that goes to this file: a float-only format implies --depth float.
ChainSettings settings_for_output(ChainSettings settings, const std::filesystem::path& path);

}  // namespace clview
