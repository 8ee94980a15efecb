#include "cli/apply/targets.hpp"

#include <algorithm>
#include <map>

#include "io/image_file.hpp"
#include "system/error.hpp"
#include "system/files/files.hpp"
#include "system/files/streams.hpp"

namespace clview {
namespace {

namespace fs = std::filesystem;

bool is_folder(const fs::path& path) {
  std::error_code error;
  return fs::is_directory(path, error);
}

// A file that is damaged or cannot be read is kept, so that it is reported in its turn.
bool may_be_image(const fs::path& path) {
  try {
    return is_named_like_an_image(path) || is_image_file(path);
  } catch (const Error&) {
    return true;
  }
}

std::vector<fs::path> images_in(const fs::path& folder) {
  std::vector<fs::path> images;
  for (const fs::directory_entry& entry : list_folder(folder)) {
    if (std::error_code ignored; entry.is_regular_file(ignored) && may_be_image(entry)) images.push_back(entry);
  }
  if (images.empty()) throw Error("there are no images in {}", folder.string());
  return images;
}

std::vector<Target> into_folder(const ApplyOptions& options, const std::string& extension) {
  std::vector<Target> targets;
  for (const fs::path& named : options.inputs) {
    if (named == "-") throw UsageError("- has no name to keep in a folder; give -o the name of a file");
    for (const fs::path& input : is_folder(named) ? images_in(named) : std::vector{named}) {
      fs::path output = options.output / input.filename();
      if (!extension.empty()) output.replace_extension(extension);
      targets.push_back({.input = input, .output = output, .replace = options.overwrite});
    }
  }
  return targets;
}

Target into_file(const ApplyOptions& options, const std::string& extension) {
  const fs::path output = options.output;
  if (options.inputs.size() > 1 || is_folder(options.inputs[0])) {
    throw UsageError("several inputs need a folder to go to, and {0} is not one; -o {0}/ makes it", options.output);
  }
  if (output == "-") {
    if (extension.empty())
      throw UsageError("-o - needs --format for a picture, such as --format png, or --raw WxH for video");
    if (is_terminal(StandardStream::output))
      throw UsageError("-o - writes a picture to standard output, and that is a terminal");
    return {.input = options.inputs[0], .output = "standard output" + extension};
  }
  if (!extension.empty() && output.extension() != extension) {
    throw UsageError("--format is for a folder or for -; a single output takes its type from its name, {}",
                     options.output);
  }
  output_format(output);
  if (output.has_parent_path() && !is_folder(output.parent_path())) {
    throw Error("cannot write {}: there is no folder {}; create it first", options.output,
                output.parent_path().string());
  }
  return {.input = options.inputs[0], .output = output, .replace = true};
}

// Standard input may be a file too.
std::string input_identity(const Target& target) {
  return file_identity(target.input == "-" ? "/dev/stdin" : target.input);
}

// An empty file is one that a kill caught while it was being put in place.
void skip_existing(std::vector<Target>& targets) {
  const std::size_t all = targets.size();
  for (Target& target : targets) {
    if (target.in_place)
      throw UsageError("--skip-existing cannot tell which inputs were replaced already; choose another output");
    target.replace = true;
  }
  std::erase_if(targets, [](const Target& target) {
    std::error_code error;
    return fs::exists(target.output, error) && !fs::is_empty(target.output, error);
  });
  if (targets.size() < all) fmt::print(stderr, "clview: {} of {} files are there already\n", all - targets.size(), all);
}

void refuse_losses(const std::vector<Target>& targets, const ApplyOptions& options) {
  std::map<std::string, const Target*> reader_of;
  std::map<std::string, const Target*> writer_of;
  for (const Target& target : targets) {
    reader_of.emplace(input_identity(target), &target);
    const auto [earlier, is_first] = writer_of.emplace(file_identity(target.output), &target);
    if (!is_first) {
      throw UsageError("{} and {} would both be written to {}; rename one, or send them to different folders",
                       earlier->second->input.string(), target.input.string(), target.output.string());
    }
  }
  for (const Target& target : targets) {
    const std::string output = target.output.string();
    if (std::error_code error; !fs::exists(fs::symlink_status(target.output, error))) continue;
    const auto reader = reader_of.find(file_identity(target.output));
    if (reader != reader_of.end() && !target.in_place) {
      throw Error("{} would replace another input, {}; choose another output", output, reader->second->input.string());
    }
    if (reader != reader_of.end() && !options.overwrite && !options.skip_existing) {
      throw Error("{} would replace the input {}; choose another output, or give --overwrite", output,
                  target.input.string());
    }
    if (!target.replace && !options.skip_existing) {
      throw Error("{} already exists; choose another folder, or give --overwrite or --skip-existing", output);
    }
  }
}

}  // namespace

std::vector<Target> plan_targets(const ApplyOptions& options) {
  const std::string extension =
      options.format.empty() || options.format[0] == '.' ? options.format : '.' + options.format;
  if (!extension.empty()) output_format("*" + extension);
  const bool to_folder = options.output != "-" && (options.output.ends_with('/') || is_folder(options.output));
  std::vector<Target> targets =
      to_folder ? into_folder(options, extension) : std::vector{into_file(options, extension)};
  if (options.output == "-") return targets;
  for (Target& target : targets) target.in_place = input_identity(target) == file_identity(target.output);
  refuse_losses(targets, options);
  if (options.skip_existing) skip_existing(targets);

  std::error_code error;
  if (to_folder) fs::create_directories(options.output, error);
  if (error) throw Error("cannot create the folder {}: {}", options.output, error.message());
  return targets;
}

}  // namespace clview
