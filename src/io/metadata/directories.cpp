#include "io/metadata/directories.hpp"

#include <algorithm>
#include <array>

namespace clview {
namespace {

constexpr std::uint16_t camera_link = 0x8769;
constexpr std::uint16_t position_link = 0x8825;
constexpr std::uint16_t interoperability_link = 0xa005;
constexpr int classic_version = 42;
constexpr int big_version = 43;

// By type. 0 for one that TIFF does not have.
std::size_t value_bytes(std::uint16_t type) {
  constexpr std::array<std::uint8_t, 19> sizes{0, 1, 1, 2, 4, 8, 1, 1, 2, 4, 8, 4, 8, 4, 0, 0, 8, 8, 8};
  return type < sizes.size() ? sizes[type] : 0;
}

// Between little-endian and this order. A rational is two numbers.
Buffer reordered(Bytes values, std::uint16_t type, std::endian order) {
  constexpr std::uint16_t signed_rational = 10;
  const std::size_t size = type == Field::rational || type == signed_rational ? 4 : value_bytes(type);
  Buffer bytes(values.begin(), values.end());
  for (std::size_t at = 0; order == std::endian::big && at + size <= bytes.size(); at += size) {
    std::reverse(bytes.data() + at, bytes.data() + at + size);
  }
  return bytes;
}

class DirectoryReader {
 public:
  DirectoryReader(Bytes tiff, bool& damaged) : tiff_(tiff), damaged_(damaged), budget_(2 * tiff.size()) {}

  Directories read_all() {
    if (!as_text(tiff_).starts_with("II") && !as_text(tiff_).starts_with("MM")) fail_damaged("no byte order");
    all_.order = tiff_[0] == 'M' ? std::endian::big : std::endian::little;
    offset_bytes_ = number_at(2, 2) == big_version ? 8 : 4;
    all_.main = read(number_at(offset_bytes_, offset_bytes_));
    all_.camera = follow(all_.main, camera_link);
    all_.position = follow(all_.main, position_link);
    all_.interoperability = follow(all_.camera, interoperability_link);
    return std::move(all_);
  }

 private:
  [[nodiscard]] std::uint64_t number_at(std::size_t at, std::size_t size) const {
    return number<std::uint64_t>(slice(tiff_, at, size), all_.order);
  }

  Directory follow(Directory& parent, std::uint16_t link) {
    const double at = number_in(parent, link);
    parent.erase(link);
    return at > 0 ? read(static_cast<std::size_t>(std::min(at, static_cast<double>(tiff_.size())))) : Directory();
  }

  Directory read(std::size_t at) {
    Directory directory;
    try {
      const std::size_t count_bytes = offset_bytes_ == 8 ? 8 : 2;
      std::uint64_t count = number_at(at, count_bytes);
      for (at += count_bytes; count > 0; --count, at += 4 + 2 * offset_bytes_) read_field(at, directory);
    } catch (const Error&) {
      damaged_ = true;
    }
    return directory;
  }

  void read_field(std::size_t entry, Directory& directory) {
    const auto tag = static_cast<std::uint16_t>(number_at(entry, 2));
    const auto type = static_cast<std::uint16_t>(number_at(entry + 2, 2));
    const std::size_t size =
        std::min<std::uint64_t>(number_at(entry + 4, offset_bytes_), tiff_.size() + 1) * value_bytes(type);
    const std::size_t place = entry + 4 + offset_bytes_;
    const std::size_t at = size <= offset_bytes_ ? place : number_at(place, offset_bytes_);
    // Fields that all point at the same large bytes would otherwise fill the memory.
    if (at > tiff_.size() || size > std::min(tiff_.size() - at, budget_)) {
      damaged_ = true;
    } else if (size > 0) {
      budget_ -= size;
      directory[tag] = {type, reordered(tiff_.subspan(at, size), type, all_.order)};
      if (tag == maker_note_tag) all_.maker_note_at = at;
    }
  }

  Bytes tiff_;
  bool& damaged_;
  std::size_t budget_;
  std::size_t offset_bytes_ = 4;
  Directories all_;
};

class DirectoryWriter {
 public:
  DirectoryWriter(const Directories& all, DirectoryPlace place)
      : all_(all), place_(place), offset_bytes_(place.big_tiff ? 8 : 4), next_(2 * offset_bytes_) {
    constexpr std::size_t furthest_in_exif = 0xffff;
    if (place.start == 0 && all.camera.contains(maker_note_tag) && all.maker_note_at >= next_ &&
        all.maker_note_at < furthest_in_exif) {
      note_end_ = all.maker_note_at + all.camera.at(maker_note_tag).bytes.size();
    }
  }

  Buffer write_all() {
    put(0, all_.order == std::endian::big ? Buffer{'M', 'M'} : Buffer{'I', 'I'});
    put_number(2, offset_bytes_ == 8 ? big_version : classic_version, 2);
    if (offset_bytes_ == 8) put_number(4, 8, 2);
    Directory main = all_.main;
    Directory camera = all_.camera;
    // Some readers look for the first directory right after the header, so it gets its place before the others.
    const bool has_camera = !camera.empty();
    const std::size_t main_at =
        allocate(table_bytes(main.size() + (has_camera ? 1 : 0) + (all_.position.empty() ? 0 : 1)));
    if (has_camera) link(camera, interoperability_link, all_.interoperability);
    link(main, camera_link, camera);
    link(main, position_link, all_.position);
    write(main, main_at);
    put_number(offset_bytes_, main_at, offset_bytes_);
    if (place_.next_page != 0)
      put_number(main_at + table_bytes(main.size()) - offset_bytes_, place_.next_page + 2 * offset_bytes_,
                 offset_bytes_);
    bytes_.resize(std::max(bytes_.size(), next_));
    return std::move(bytes_);
  }

 private:
  [[nodiscard]] std::size_t count_bytes() const { return offset_bytes_ == 8 ? 8 : 2; }
  [[nodiscard]] std::size_t table_bytes(std::size_t fields) const {
    return count_bytes() + fields * (4 + 2 * offset_bytes_) + offset_bytes_;
  }

  // At an even offset, and clear of the maker's note.
  std::size_t allocate(std::size_t size) {
    if (next_ < note_end_ && next_ + size > all_.maker_note_at) next_ = note_end_ + note_end_ % 2;
    return std::exchange(next_, next_ + size + size % 2);
  }

  void put(std::size_t at, Bytes bytes) {
    bytes_.resize(std::max(bytes_.size(), at + bytes.size()));
    std::ranges::copy(bytes, bytes_.begin() + static_cast<std::ptrdiff_t>(at));
  }

  void put_number(std::size_t at, std::uint64_t value, std::size_t size) {
    Buffer bytes;
    append(bytes, value, static_cast<int>(size), all_.order);
    put(at, bytes);
  }

  void link(Directory& parent, std::uint16_t tag, const Directory& child) {
    if (child.empty()) return;
    const std::size_t at = allocate(table_bytes(child.size()));
    write(child, at);
    parent[tag] = Field::of(place_.big_tiff ? Field::long8 : Field::long_number, {place_.start + at});
  }

  void write(const Directory& directory, std::size_t at) {
    put_number(at, directory.size(), count_bytes());
    at += count_bytes();
    for (const auto& [tag, field] : directory) {
      put_number(at, tag, 2);
      put_number(at + 2, field.type, 2);
      put_number(at + 4, field.bytes.size() / value_bytes(field.type), offset_bytes_);
      std::size_t place = at + 4 + offset_bytes_;
      if (field.bytes.size() > offset_bytes_) {
        const bool stays = tag == maker_note_tag && all_.maker_note_at + field.bytes.size() == note_end_;
        const std::size_t elsewhere = stays ? all_.maker_note_at : allocate(field.bytes.size());
        put_number(std::exchange(place, elsewhere), place_.start + elsewhere, offset_bytes_);
      }
      put(place, reordered(field.bytes, field.type, all_.order));
      at += 4 + 2 * offset_bytes_;
    }
  }

  const Directories& all_;
  DirectoryPlace place_;
  std::size_t offset_bytes_;
  std::size_t next_;
  std::size_t note_end_ = 0;  // if the maker's note stays where it was
  Buffer bytes_;
};

}  // namespace

Field Field::of(Type type, const std::vector<std::uint64_t>& numbers) {
  Field field{type};
  for (const std::uint64_t value : numbers)
    append(field.bytes, value, type == rational ? 4 : static_cast<int>(value_bytes(type)));
  return field;
}

Field Field::of_text(std::string_view text) {
  Field field{ascii, {text.begin(), text.end()}};
  field.bytes.push_back(0);
  return field;
}

double Field::number() const {
  const Bytes first = Bytes(bytes).first(std::min(value_bytes(type), bytes.size()));
  if (type != rational) return type == ascii ? 0 : static_cast<double>(clview::number<std::uint64_t>(first));
  const double denominator = clview::number(first.last(4));
  return denominator == 0 ? 0 : clview::number(first.first(4)) / denominator;
}

Directories read_directories(Bytes tiff, bool& damaged) try {
  return DirectoryReader(tiff, damaged).read_all();
} catch (const Error&) {
  damaged = true;
  return {};
}

Buffer write_directories(const Directories& directories, DirectoryPlace place) {
  return DirectoryWriter(directories, place).write_all();
}

}  // namespace clview
