// Fits a picture to what a type of file can hold, and says what that costs.
#include <fmt/ranges.h>

#include <algorithm>

#include "core/filters/operation.hpp"
#include "core/image/color.hpp"
#include "io/color/profiles.hpp"
#include "io/color/to_srgb.hpp"
#include "io/formats/file_types.hpp"

namespace clview {
namespace {

namespace fs = std::filesystem;

// One picture on its way into one file.
class Output {
 public:
  Output(const fs::path& name, const Image& image, const WriteOptions& options, Notices& notices)
      : type_(file_type_of(name)),
        a_file_(fmt::format("a .{} file", lower_case_extension(name))),
        image_(image),
        source_(image.tags.metadata ? *image.tags.metadata : Metadata{}),
        options_(options),
        notices_(notices) {
    if (std::max(image.width(), image.height()) > type_.longest_side) {
      throw Error("cannot write {}: {}x{} is past that format's limit of {} pixels a side; use PNG or TIFF",
                  name.string(), image.width(), image.height(), type_.longest_side);
    }
    choose_format();
    choose_metadata();
    if (options.replaces_source) refuse_losses(name);
    settle_colours();
  }

  void write_to(OutputFile& file, PageSequence* pages = nullptr) {
    const Image& image = converted_ ? *converted_ : image_;
    OutputRows rows{.image = image,
                    .format = format_,
                    .icc = std::move(icc_),
                    .metadata = std::move(kept_.metadata),
                    .pages = pages};
    if (type_.linear_light && image.info.transfer == Transfer::encoded) rows.curve = srgb_decode;
    if (format_.depth != Depth::f32 && image.info.linear_light()) rows.curve = srgb_encode;
    note_clipping(image);
    type_.write(rows, options_, file);
  }

 private:
  void choose_format() {
    const ImageInfo& info = image_.info;
    const bool alpha = type_.alpha && (image_.tags.alpha_channel || !info.opaque);
    const bool gray =
        (type_.colours == FileType::Colours::either ? info.gray : type_.colours == FileType::Colours::gray_only) &&
        (!alpha || type_.gray_with_alpha);
    format_ = {channel_count(gray, alpha), std::clamp(info.depth(), type_.lowest, type_.highest)};
    if (gray && !info.gray) notices_.push_back(fmt::format("the colours became grey: {} has none", a_file_));
    if (!alpha && !info.opaque && !image_.alpha_is_full()) {
      notices_.push_back(fmt::format("its transparent parts are flattened over black: {} has no alpha", a_file_));
    }
  }

  void choose_metadata() {
    const MetadataChoice choice = options_.metadata;
    if (choice == MetadataChoice::none) {
      kept_.metadata = {.format = source_.format, .lossless = source_.lossless, .jpeg = source_.jpeg};
    } else {
      const bool all =
          choice == MetadataChoice::all || (choice == MetadataChoice::automatic && options_.replaces_source);
      kept_ = keep_metadata(source_, image_.info, all, type_.format, type_.room);
    }
    Metadata& metadata = kept_.metadata;
    if (options_.screenshot) metadata.texts = {{std::string(TextEntry::comment), std::string(screenshot_mark)}};
    if (type_.room.text == MetadataRoom::Text::one_description && !metadata.texts.empty()) {
      metadata.exif.main[tag::description] = Field::of_text(metadata.texts.front().as_comment());
    }
    const auto note = [&](std::string_view reason, const std::vector<std::string>& parts) {
      if (!parts.empty()) notices_.push_back(fmt::format("{}{}", reason, fmt::join(parts, ", ")));
    };
    if (choice == MetadataChoice::automatic && !kept_.withheld.empty()) {
      notices_.push_back(
          fmt::format("{}{}; --metadata all keeps it", withheld_notice, fmt::join(kept_.withheld, ", ")));
    }
    note(fmt::format("left out, since {} cannot hold it: ", a_file_), kept_.without_room);
    note("left out, since the pixels have moved: ", kept_.made_untrue);
  }

  void refuse_losses(const fs::path& name) const {
    std::vector<std::string> losses = source_.unkept;
    losses.append_range(kept_.without_room);
    for (const std::string& part : kept_.made_untrue) losses.push_back(part + " that are still true");
    if (format_.depth < source_.depth && !options_.depth_was_chosen) losses.emplace_back("its depth");
    if (!source_.opaque && !format_.has_alpha()) losses.emplace_back("its alpha");
    if (format_.gray() && !image_.info.gray && !source_.gray) losses.emplace_back("its colours");
    if (type_.lossy && source_.lossless && !options_.quality) losses.emplace_back("its exact pixels");
    if (losses.empty()) return;
    throw Error("{} is not replaced, since the new file would not hold {}; choose another output", name.string(),
                fmt::join(losses, ", nor "));
  }

  void settle_colours() {
    const ImageInfo& info = image_.info;
    const bool floats = format_.depth == Depth::f32;
    if (type_.profiles != FileType::Profiles::none) {
      icc_ = icc_for(floats ? info : at_depth(info, format_.depth),
                     format_.gray() && type_.profiles == FileType::Profiles::gray_and_rgb, floats);
    } else if (floats && !type_.linear_light && info.transfer != Transfer::unspecified) {
      notices_.push_back(fmt::format("{} cannot say that its values are {}; a .tif file can", a_file_,
                                     info.linear_light() ? "linear light" : "encoded as sRGB"));
    } else if (type_.linear_light && info.transfer == Transfer::unspecified) {
      notices_.emplace_back("its source does not say what its values are, so they are taken for linear light");
    }
    if (info.has_srgb_colours()) return;

    const bool stated = type_.write == write_png && !info.profile->png_chunks.empty();
    const bool sayable = type_.profiles != FileType::Profiles::none && !info.profile->icc.empty();
    if (stated || sayable) return;
    const Transfer transfer =
        type_.linear_light || (floats && info.linear_light()) ? Transfer::linear : Transfer::encoded;
    converted_ = convert_to_srgb(image_, info.depth() == Depth::f32 ? Depth::f32 : format_.depth, transfer);
    if (type_.profiles != FileType::Profiles::none) icc_ = icc_for(converted_->info, format_.gray(), floats);
    notices_.push_back(fmt::format("its colours are converted to sRGB, since {} cannot say that they are {}", a_file_,
                                   info.profile->name));
  }

  void note_clipping(const Image& image) const {
    constexpr float slack = 1e-4F;  // rounding in a filter is not worth a word
    const bool clips_high = type_.highest != Depth::f32;
    if (image.depth() != Depth::f32 || !(clips_high || type_.linear_light)) return;
    const auto clips = [=](float value) { return !(value >= -slack) || (clips_high && value > 1 + slack); };
    const std::span<const float> samples = image.samples<float>();
    std::size_t count = 0;
    for (auto pixel = samples.begin(); pixel != samples.end(); pixel += image.format().channels)
      count += std::any_of(pixel, pixel + image.format().channels, clips) ? 1 : 0;
    if (count > 0) {
      notices_.push_back(fmt::format("{} of {} pixels had values {} and are clipped; .tif and .pfm keep them", count,
                                     image.size().pixels(), clips_high ? "outside 0 to 1" : "below 0"));
    }
  }

  const FileType& type_;
  std::string a_file_;  // "a .png file"
  const Image& image_;
  Metadata source_;
  const WriteOptions& options_;
  Notices& notices_;
  PixelFormat format_;
  KeptMetadata kept_;
  Buffer icc_;
  std::optional<Image> converted_;
};

}  // namespace

OutputFormat output_format(const fs::path& path) {
  const FileType& type = file_type_of(path);
  return {type.lowest == Depth::f32, type.write == write_tiff, type.write == write_jpeg || type.write == write_webp};
}

ChainSettings settings_for_output(ChainSettings settings, const fs::path& path) {
  if (!settings.depth && output_format(path).float_only) settings.depth = Depth::f32;
  return settings;
}

void write_image(const fs::path& path, const Image& image, const WriteOptions& options, Notices& notices) {
  Output output(path, image, options, notices);
  OutputFile file(path, options.replace ? Existing::replace : Existing::refuse);
  output.write_to(file);
  file.commit();
}

void write_pages(const fs::path& name, Descriptor stream, int count,
                 const std::function<std::shared_ptr<const Image>(int)>& page, const WriteOptions& options,
                 Notices& notices) {
  std::optional<OutputFile> file;
  PageSequence pages{.left = count};
  for (int index = 0; index < count; ++index) {
    const std::shared_ptr<const Image> image = page(index);
    Output output(name, *image, options, notices);
    if (stream) file.emplace("standard output", std::exchange(stream, {}));
    if (!file) file.emplace(name, options.replace ? Existing::replace : Existing::refuse);
    output.write_to(*file, &pages);
  }
  file.value().commit();
}

}  // namespace clview
