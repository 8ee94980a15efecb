#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "system/files/descriptor.hpp"
#include "system/process/pages.hpp"

// Every failure here throws an Error that names the file and the cause.
namespace clview {

struct FileContents {
  Pages pages;
  std::size_t size = 0;

  [[nodiscard]] std::span<const std::byte> bytes() const { return {pages.get(), size}; }
  [[nodiscard]] std::string_view text() const { return {reinterpret_cast<const char*>(pages.get()), size}; }
};

// Reads a file or a pipe to its end, or only its first `limit` bytes.
FileContents read_file(const std::filesystem::path& path, std::size_t limit = std::numeric_limits<std::size_t>::max());

FileContents read_standard_input();

// What to do about a file that already has the name.
enum class Existing { replace, refuse };

// A file that appears whole at commit, or not at all. Until then any earlier file stays as it was.
// A symbolic link is followed, permissions are kept, and a pipe or a device is written directly.
class OutputFile {
 public:
  OutputFile(std::filesystem::path path, Existing existing);
  // For a stream that is open already. The path is only for messages.
  OutputFile(std::filesystem::path path, Descriptor stream);
  ~OutputFile();
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  void write(std::span<const std::byte> bytes);
  void write(std::string_view text) { write(std::as_bytes(std::span(text))); }
  void commit();

 private:
  std::filesystem::path path_;       // as the user gave it
  std::filesystem::path target_;     // with links followed; empty when writing directly
  std::filesystem::path temporary_;  // empty while the data has no name
  Existing existing_;
  Descriptor descriptor_;
};

// An OutputFile in one call.
void write_file(const std::filesystem::path& path, std::string_view contents, Existing existing = Existing::replace);

// A file that grows as things happen. Nothing is buffered, so what was appended survives a kill.
class AppendFile {
 public:
  AppendFile(std::filesystem::path path, Existing existing);

  // If it fails, as on a full disk, the file ends where it did before.
  void append(std::string_view text);

 private:
  std::filesystem::path path_;
  Descriptor descriptor_;
  std::int64_t size_ = 0;
};

// When a file was last used, as its access time, which this sets even where reading would not. Neither throws.
void note_use(const std::filesystem::path& path);
std::int64_t last_use(const std::filesystem::path& path);

// Equal for all names of one file, through symbolic and hard links, and for one that does not exist yet.
std::string file_identity(const std::filesystem::path& path);

inline bool same_file(const std::filesystem::path& a, const std::filesystem::path& b) {
  return file_identity(a) == file_identity(b);
}

// The path itself if nothing has that name, else the first free one of name-2.ext, name-3.ext and so on.
std::filesystem::path next_free_path(const std::filesystem::path& path);

// What a folder holds that is not hidden, with 2 before 10.
std::vector<std::filesystem::directory_entry> list_folder(const std::filesystem::path& folder);

// A new folder for temporary files, which goes with all that is in it.
class TemporaryFolder {
 public:
  TemporaryFolder();
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace clview
