#include "system/files/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <random>

#include "system/error.hpp"

namespace clview {
namespace {

namespace fs = std::filesystem;

constexpr mode_t default_permissions = 0666;  // less the umask

[[noreturn]] void fail_to_read(const fs::path& path) {
  const std::error_code error = last_system_error();
  throw Error("cannot read {}: {}", path.string(), error.message());
}

[[noreturn]] void fail_to_write(const fs::path& path, std::error_code error = last_system_error()) {
  std::string_view remedy;
  if (error == std::errc::file_exists) remedy = "; choose another name";
  if (error == std::errc::no_such_file_or_directory) remedy = "; create its folder first";
  if (error == std::errc::no_space_on_device) remedy = "; free some space and try again";
  throw Error("cannot write {}: {}{}", path.string(), error.message(), remedy);
}

Descriptor open_to_write(const fs::path& path, int flags) {
  return Descriptor(open(path.c_str(), O_WRONLY | O_CLOEXEC | flags, default_permissions));
}

// Where a write to the path would land. Unlike weakly_canonical alone, it follows a link to a missing file.
fs::path follow_links(fs::path path) {
  constexpr int max_links = 40;
  std::error_code error;
  for (int links = 0; links < max_links && fs::is_symlink(path, error); ++links) {
    path = path.parent_path() / fs::read_symlink(path, error);
  }
  const fs::path resolved = fs::weakly_canonical(fs::absolute(path, error), error);
  return error ? path : resolved;
}

fs::path temporary_beside(const fs::path& target) {
  std::random_device random;
  return target.parent_path() / fmt::format(".clview-{:08x}{:08x}.tmp", random(), random());
}

// A file with no name leaves nothing behind if the process is killed. Not every file system has them.
Descriptor open_unnamed([[maybe_unused]] const fs::path& folder) {
#ifdef O_TMPFILE
  if (access("/proc/self/fd", X_OK) == 0) return open_to_write(folder, O_TMPFILE);
#endif
  return {};
}

bool name_is_taken(const fs::path& path) {
  std::error_code error;
  return fs::exists(fs::symlink_status(path, error));
}

FileContents read_to_the_end(const Descriptor& file, const fs::path& path, std::size_t limit) {
  struct stat status{};
  if (!file || fstat(file.get(), &status) != 0) fail_to_read(path);

  // A spare page lets the read that finds the end happen without growing.
  std::size_t capacity = std::min<std::size_t>(status.st_size + 4096, limit);
  FileContents contents{.pages = allocate_pages(capacity)};
  while (contents.size < limit) {
    if (contents.size == capacity) {
      capacity = std::min(2 * capacity, limit);
      Pages larger = allocate_pages(capacity);
      std::copy_n(contents.pages.get(), contents.size, larger.get());
      contents.pages = std::move(larger);
    }
    const ssize_t count = read(file.get(), contents.pages.get() + contents.size, capacity - contents.size);
    if (count == 0) break;
    if (count < 0 && errno != EINTR) fail_to_read(path);
    contents.size += std::max<ssize_t>(count, 0);
  }
  return contents;
}

}  // namespace

FileContents read_file(const fs::path& path, std::size_t limit) {
  return read_to_the_end(Descriptor(open(path.c_str(), O_RDONLY | O_CLOEXEC)), path, limit);
}

FileContents read_standard_input() {
  return read_to_the_end(Descriptor(dup(STDIN_FILENO)), "standard input", std::numeric_limits<std::size_t>::max());
}

OutputFile::OutputFile(fs::path path, Existing existing) : path_(std::move(path)), existing_(existing) {
  if (existing == Existing::refuse && name_is_taken(path_)) {
    fail_to_write(path_, std::make_error_code(std::errc::file_exists));
  }
  struct stat earlier{};
  const bool replaces = stat(path_.c_str(), &earlier) == 0;
  if (replaces ? access(path_.c_str(), W_OK) != 0 : errno != ENOENT) fail_to_write(path_);

  if (replaces && !S_ISREG(earlier.st_mode)) {
    descriptor_ = open_to_write(path_, 0);
  } else {
    target_ = follow_links(path_);
    descriptor_ = open_unnamed(target_.parent_path());
    if (!descriptor_) {
      temporary_ = temporary_beside(target_);
      descriptor_ = open_to_write(temporary_, O_CREAT | O_EXCL);
    }
    if (descriptor_ && replaces) {
      // Both may be refused, for another user's file or on a file system without owners.
      std::ignore = fchown(descriptor_.get(), earlier.st_uid, earlier.st_gid);
      std::ignore = fchmod(descriptor_.get(), earlier.st_mode & 0777);
    }
  }
  if (!descriptor_) fail_to_write(path_);
}

OutputFile::OutputFile(fs::path path, Descriptor stream)
    : path_(std::move(path)), existing_(Existing::replace), descriptor_(std::move(stream)) {}

OutputFile::~OutputFile() {
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void OutputFile::write(std::span<const std::byte> bytes) {
  if (const std::error_code error = write_all(descriptor_.get(), bytes)) fail_to_write(path_, error);
}

void OutputFile::commit() {
  if (target_.empty()) return;
  // An earlier file is given up only once the new one is on the disk.
  if (name_is_taken(target_) && fsync(descriptor_.get()) != 0) fail_to_write(path_);
  // Network file systems report a full disk at close.
  if (close(dup(descriptor_.get())) != 0) fail_to_write(path_);
  if (temporary_.empty()) {
    temporary_ = temporary_beside(target_);
    const std::string unnamed = fmt::format("/proc/self/fd/{}", descriptor_.get());
    if (linkat(AT_FDCWD, unnamed.c_str(), AT_FDCWD, temporary_.c_str(), AT_SYMLINK_FOLLOW) != 0) fail_to_write(path_);
  }
  // Claiming the name first settles a race with another writer, on every file system.
  if (existing_ == Existing::refuse && !open_to_write(target_, O_CREAT | O_EXCL)) fail_to_write(path_);
  if (rename(temporary_.c_str(), target_.c_str()) != 0) fail_to_write(path_);
  temporary_.clear();
}

void write_file(const fs::path& path, std::string_view contents, Existing existing) {
  OutputFile file(path, existing);
  file.write(contents);
  file.commit();
}

AppendFile::AppendFile(fs::path path, Existing existing)
    : path_(std::move(path)),
      descriptor_(open_to_write(path_, O_CREAT | O_APPEND | (existing == Existing::refuse ? O_EXCL : O_TRUNC))) {
  if (!descriptor_) fail_to_write(path_);
}

void AppendFile::append(std::string_view text) {
  if (const std::error_code error = write_all(descriptor_.get(), std::as_bytes(std::span(text)))) {
    std::ignore = ftruncate(descriptor_.get(), size_);
    fail_to_write(path_, error);
  }
  size_ += std::ssize(text);
}

void note_use(const fs::path& path) {
  const std::array<timespec, 2> access_and_change{{{0, UTIME_NOW}, {0, UTIME_OMIT}}};
  utimensat(AT_FDCWD, path.c_str(), access_and_change.data(), 0);
}

std::int64_t last_use(const fs::path& path) {
  struct stat status{};
  return stat(path.c_str(), &status) == 0 ? status.st_atim.tv_sec * 1'000'000'000 + status.st_atim.tv_nsec : 0;
}

std::string file_identity(const fs::path& path) {
  const fs::path target = follow_links(path);
  struct stat status{};
  if (stat(target.c_str(), &status) != 0) return target.string();
  return fmt::format("{}:{}", status.st_dev, status.st_ino);
}

fs::path next_free_path(const fs::path& path) {
  fs::path candidate = path;
  for (int number = 2; name_is_taken(candidate); ++number) {
    candidate.replace_filename(fmt::format("{}-{}{}", path.stem().string(), number, path.extension().string()));
  }
  return candidate;
}

std::vector<fs::directory_entry> list_folder(const fs::path& folder) {
  std::vector<fs::directory_entry> entries;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
    if (!entry->path().filename().string().starts_with('.')) entries.push_back(*entry);
  }
  if (error) throw Error("cannot read {}: {}", folder.string(), error.message());
  std::ranges::sort(entries, [](const fs::path& a, const fs::path& b) { return strverscmp(a.c_str(), b.c_str()) < 0; });
  return entries;
}

TemporaryFolder::TemporaryFolder() {
  std::string name = (std::filesystem::temp_directory_path() / "clview-XXXXXX").string();
  if (mkdtemp(name.data()) == nullptr) throw Error("cannot make {}: {}", name, last_system_error().message());
  path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace clview
