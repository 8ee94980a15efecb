#include <algorithm>
#include <array>
#include <new>

#include "io/color/profiles.hpp"
#include "io/formats/codec.hpp"
#include "io/metadata/orientation.hpp"
#include "system/files/streams.hpp"

namespace clview {

std::string_view embedded_picture(std::string_view file_name);

namespace {

using namespace std::string_view_literals;

constexpr std::size_t head_size = 64;

struct Signature {
  std::string_view name;
  std::size_t at;
  std::string_view bytes;
  Image (*read)(Bytes, Findings&) = nullptr;  // none for a format that is only recognised
};

// The first match counts.
constexpr auto signatures = std::to_array<Signature>({
    {"PNG", 0, "\x89PNG", read_png},
    {"JPEG", 0, "\xff\xd8\xff", read_jpeg},
    {"camera RAW (CR2)", 0, "II*\0\x10\0\0\0CR"sv},
    {"TIFF", 0, "II*\0"sv, read_tiff},
    {"TIFF", 0, "MM\0*"sv, read_tiff},
    {"TIFF", 0, "II+\0"sv, read_tiff},
    {"TIFF", 0, "MM\0+"sv, read_tiff},
    {"WebP", 8, "WEBPVP8", read_webp},
    {"GIF", 0, "GIF8", read_gif},
    {"BMP", 0, "BM", read_bmp},
    {"Radiance HDR", 0, "#?RADIANCE", read_hdr},
    {"Radiance HDR", 0, "#?RGBE", read_hdr},
    {"AVIF", 4, "ftypavi"},
    {"HEIC", 4, "ftyphe"},
    {"AVIF", 16, "avif"},
    {"AVIF", 20, "avif"},
    {"HEIC", 4, "ftypmif1"},
    {"HEIC", 4, "ftypmsf1"},
    {"camera RAW (CR3)", 4, "ftypcrx"},
    {"camera RAW (CRW)", 6, "HEAPCCDR"},
    {"camera RAW (RAF)", 0, "FUJIFILMCCD-RAW"},
    {"camera RAW (ORF)", 0, "IIRO"},
    {"camera RAW (ORF)", 0, "IIRS"},
    {"camera RAW (ORF)", 0, "MMOR"},
    {"camera RAW (RW2)", 0, "IIU\0"sv},
    {"OpenEXR", 0, "v/1\x01"},
    {"JPEG XL", 0, "\xff\x0a"},
    {"JPEG XL", 4, "JXL \r\n"},
    {"JPEG 2000", 4, "jP  \r\n"},
    {"JPEG 2000", 0, "\xff\x4f\xff\x51"},
    {"Photoshop PSD", 0, "8BPS"},
    {"GIMP XCF", 0, "gimp xcf"},
    {"Netpbm PAM", 0, "P7\n"},
    {"Windows ICO", 0, "\0\0\1\0"sv},
    {"DDS", 0, "DDS "},
    {"QOI", 0, "qoif"},
    {"PDF", 0, "%PDF"},
    {"SVG", 0, "<svg"},
});

constexpr Signature netpbm{.name = "Netpbm", .read = read_netpbm};
constexpr Signature bare_bmp{.name = "BMP", .read = read_bmp};
constexpr Signature tga{.name = "TGA", .read = read_tga};

const Signature* identify(Bytes file) {
  const std::string_view head = as_text(file);
  for (const Signature& signature : signatures) {
    if (head.size() > signature.at && head.substr(signature.at).starts_with(signature.bytes)) return &signature;
  }
  if (head.size() > 2 && head[0] == 'P' && "123456Ff"sv.contains(head[1]) && " \t\r\n#"sv.contains(head[2])) {
    return &netpbm;
  }
  return looks_like_bare_bmp(file) ? &bare_bmp : looks_like_tga(file) ? &tga : nullptr;
}

const Signature& readable_format(Bytes file) {
  const Signature* format = identify(file);
  if (file.empty()) throw Error("the file is empty");
  if (format == nullptr) {
    throw Error(
        "it is not an image that clview knows: PNG, JPEG, TIFF, WebP, GIF, BMP, TGA, Netpbm, PFM or Radiance HDR");
  }
  if (format->read == nullptr) fail_unsupported(format->name);
  return *format;
}

Bytes as_numbers(std::span<const std::byte> bytes) {
  return {reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
}

// Some cameras' files are TIFFs that libtiff cannot open. Then only the name tells what they are.
bool named_as_camera_raw(const std::filesystem::path& path) {
  constexpr std::array extensions{"3fr", "arw", "dng", "erf", "iiq", "nef", "nrw", "pef", "sr2", "srw"};
  return std::ranges::contains(extensions, lower_case_extension(path));
}

bool is_read_extension(const std::string& extension) {
  constexpr std::array only_read{"gif", "jpe", "jfif", "dib", "apng"};
  return is_written_extension(extension) || std::ranges::contains(only_read, extension);
}

template <class Read>
auto naming_the_file(const std::filesystem::path& path, Read read) {
  try {
    return read();
  } catch (const Error& error) {
    throw Error("cannot read {}: {}", path.string(),
                named_as_camera_raw(path) ? unsupported("camera RAW").what() : error.what());
  } catch (const std::bad_alloc&) {
    throw Error("cannot read {}: out of memory", path.string());
  }
}

// The mark is no metadata of the picture's, so it is not passed on.
bool take_screenshot_mark(Metadata& metadata) {
  const auto is_mark = [](const auto& entry) {
    return entry.first == tag::description && entry.second.text() == screenshot_mark;
  };
  return std::erase_if(metadata.texts, [](const TextEntry& entry) { return entry.text == screenshot_mark; }) +
             std::erase_if(metadata.exif.main, is_mark) >
         0;
}

// ImageJ would take its word that the pages lie end to end, with no directories between them.
void leave_out_stack_layout(Findings& findings) {
  const auto is_layout = [](const auto& entry) {
    return entry.first == tag::description && entry.second.text().starts_with("ImageJ=");
  };
  const auto is_layout_text = [](const TextEntry& entry) { return entry.text.starts_with("ImageJ="); };
  if (std::erase_if(findings.metadata.exif.main, is_layout) + std::erase_if(findings.metadata.texts, is_layout_text) >
      0)
    findings.leave_out("ImageJ's description of its stack");
}

// `as_one_of_several` is for a page whose fellows are read too.
Image decode_page(std::span<const std::byte> bytes, Notices& notices, bool as_one_of_several) {
  const Bytes file = as_numbers(bytes);
  const Signature& format = readable_format(file);
  Findings findings{notices, {.format = format.name}};
  Image stored = format.read(file, findings);
  if (as_one_of_several) {
    leave_out_stack_layout(findings);
  } else if (format.read == read_tiff) {
    findings.note_first_of(tiff_page_directories(file).size(), "pages");
  }
  Image image = turn_upright(std::move(stored), findings.exif.orientation);
  if (findings.exif.adobe_rgb && !image.info.profile && image.depth() != Depth::f32 && !findings.converted_to_srgb)
    adopt_adobe_rgb(image.info);
  image.survey();

  Metadata& metadata = findings.metadata;
  if (metadata.resolution && transposes(findings.exif.orientation))
    std::swap(metadata.resolution->x, metadata.resolution->y);
  metadata.is_screenshot = take_screenshot_mark(metadata);
  metadata.depth = image.depth();
  metadata.gray = image.info.gray;
  metadata.opaque = image.info.opaque;
  image.tags.metadata = std::make_shared<const Metadata>(std::move(metadata));
  return image;
}

FileContents read_image_bytes(const std::filesystem::path& path) {
  if (path == "-") {
    if (is_terminal(StandardStream::input))
      throw Error("- reads a picture from standard input, and that is a terminal");
    return read_standard_input();
  }
  std::error_code error;
  const std::filesystem::file_status status = std::filesystem::status(path, error);
  if (is_character_file(status) || is_block_file(status)) {
    throw Error("cannot read {}: it is a device; for video, pipe its frames in with --raw", path.string());
  }
  // A look at its start spares reading all of a video or an archive. A pipe can be read only once.
  if (is_regular_file(status)) {
    const FileContents head = read_file(path, head_size);
    naming_the_file(path, [&] { readable_format(as_numbers(head.bytes())); });
  }
  return read_file(path);
}

}  // namespace

Image decode_image(std::span<const std::byte> bytes, Notices& notices) { return decode_page(bytes, notices, false); }

Image read_image(const std::filesystem::path& path, Notices& notices) { return ImageFile(path).first_page(notices); }

ImageFile::ImageFile(const std::filesystem::path& path)
    : name_(path == "-" ? "standard input" : path.string()), contents_(read_image_bytes(path)) {
  const Bytes file = as_numbers(contents_.bytes());
  naming_the_file(name_, [&] {
    if (readable_format(file).read == read_tiff) directories_ = tiff_page_directories(file);
  });
}

Image ImageFile::page(int index, Notices& notices) {
  if (page_count() == 1) return first_page(notices);
  make_first_directory({contents_.pages.get(), contents_.size}, directories_.at(index));
  return naming_the_file(fmt::format("page {} of {}", index + 1, name_),
                         [&] { return decode_page(contents_.bytes(), notices, true); });
}

Image ImageFile::first_page(Notices& notices) {
  if (page_count() > 1) make_first_directory({contents_.pages.get(), contents_.size}, directories_.front());
  return naming_the_file(name_, [&] { return decode_image(contents_.bytes(), notices); });
}

bool is_image_file(const std::filesystem::path& path) {
  return identify(as_numbers(read_file(path, head_size).bytes())) != nullptr;
}

bool is_named_like_an_image(const std::filesystem::path& path) {
  constexpr std::array only_known{"heic", "heif", "avif", "exr", "jxl", "jp2"};
  const std::string extension = lower_case_extension(path);
  return is_read_extension(extension) || std::ranges::contains(only_known, extension) || named_as_camera_raw(path);
}

bool is_of_a_readable_type(const std::filesystem::path& path) try {
  if (path.has_extension()) return is_read_extension(lower_case_extension(path));
  const Signature* format = identify(as_numbers(read_file(path, head_size).bytes()));
  return format != nullptr && format->read != nullptr;
} catch (const Error&) {
  return false;
}

bool is_own_screenshot(const std::filesystem::path& path) try {
  Notices unheard;
  return read_image(path, unheard).tags.metadata->is_screenshot;
} catch (const Error&) {
  return false;
}

Image builtin_mars() {
  Notices notices;
  const std::string_view file = embedded_picture("mars.png");
  return decode_image(std::as_bytes(std::span(file)), notices);
}

}  // namespace clview
