#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "core/filters/chain.hpp"
#include "core/image/image.hpp"

namespace clview {

// Things that the user should hear about, which are not errors: "only the first of 3 pages is used".
using Notices = std::vector<std::string>;

// The format is found from the content. The image comes upright and surveyed. Throws Error.
Image read_image(const std::filesystem::path& path, Notices& notices);
Image decode_image(std::span<const std::byte> bytes, Notices& notices);

// Whether the file starts like an image, even one of a format that read_image would refuse by name.
bool is_image_file(const std::filesystem::path& path);

// The picture that is used when none is named.
Image builtin_mars();

struct WriteOptions {
  int quality = 90;     // JPEG and WebP, where 100 is lossless
  bool plain = false;   // ASCII Netpbm
  bool replace = true;  // if false, an existing file is an error
};

// The format is chosen by the extension. The file is written whole or not at all. Throws Error.
void write_image(const std::filesystem::path& path, const Image& image, const WriteOptions& options, Notices& notices);

// What an output name's extension allows. Throws UsageError, with the valid ones, if it is unknown.
struct OutputFormat {
  bool float_only = false;
};
OutputFormat output_format(const std::filesystem::path& path);

// The settings for a result that goes to this file: a float-only format implies --depth float.
ChainSettings settings_for_output(ChainSettings settings, const std::filesystem::path& path);

}  // namespace clview
