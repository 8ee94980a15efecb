#include "cli/report/read_recording.hpp"

#include <csv.h>

#include <nlohmann/json.hpp>

#include "core/parse/text.hpp"
#include "system/error.hpp"
#include "system/files/files.hpp"

namespace clview {
namespace {

void add_frame(ReadRecording& recording, const viewer::Setting& setting, double seconds, double ms, double compute_ms) {
  for (const double time : {seconds, ms, compute_ms}) {
    if (!std::isfinite(time) || time < 0 || time > 1e12) throw Error("{} is not a time", time);
  }
  recording.frames.push_back({seconds, ms, recording.tallies.add(setting, ms, compute_ms)});
}

double number_in_cell(const std::string& cell) {
  if (const auto number = parse_number(cell)) return *number;
  throw Error("{} is not a number{}", excerpt(cell), cell.contains(',') ? "; decimals take a point" : "");
}

void read_csv_frames(std::string_view text, ReadRecording& recording) {
  const std::string_view header = text.substr(0, text.find('\n'));
  if (header.contains('\0')) throw Error("it is not UTF-8 text");
  if (!header.contains("frame_ms")) throw Error("it is no recording, since its first line has no frame_ms");
  if (!header.contains(',')) throw Error("its columns are not separated by commas");
  io::CSVReader<9, io::trim_chars<' '>, io::double_quote_escape<',', '"'>, io::throw_on_overflow,
                io::empty_line_comment>
      rows("", text.data(), text.data() + text.size());
  rows.read_header(io::ignore_extra_column | io::ignore_missing_column, "time_s", "frame_ms", "compute_ms", "method",
                   "interop", "chain", "device", "width", "height");
  for (const char* column : {"time_s", "frame_ms", "compute_ms", "method", "interop", "chain"}) {
    if (!rows.has_column(column)) throw Error("it has no column {}", column);
  }
  std::array<std::string, 3> times;
  viewer::Setting setting;
  try {
    while (rows.read_row(times[0], times[1], times[2], setting.method, setting.interop, setting.chain, recording.device,
                         setting.size.width, setting.size.height)) {
      if (times != decltype(times){})
        add_frame(recording, setting, number_in_cell(times[0]), number_in_cell(times[1]), number_in_cell(times[2]));
    }
  } catch (const Error& error) {
    throw Error("line {}: {}", rows.get_file_line(), error.what());
  } catch (const io::error::base&) {
    throw Error("line {} is cut short, or does not fit the columns", rows.get_file_line());
  }
}

void read_json_frames(std::string_view text, ReadRecording& recording) try {
  // Each frame is dropped once it is counted, since a long recording would be gigabytes as a tree.
  const nlohmann::json rest = nlohmann::json::parse(text, [&](int depth, nlohmann::json::parse_event_t event,
                                                              const nlohmann::json& part) {
    if (depth != 2 || event != nlohmann::json::parse_event_t::object_end || !part.contains("frame_ms")) return true;
    add_frame(
        recording,
        {part.at("method"), part.at("interop"), part.at("chain"), {part.value("width", 0), part.value("height", 0)}},
        part.at("time_s"), part.at("frame_ms"), part.at("compute_ms"));
    return false;
  });
  if (!rest.contains("frames")) throw Error("it is no recording, since it has no frames");
  recording.device = rest.value("/opencl/device"_json_pointer, "");
} catch (const nlohmann::json::exception& error) {
  const std::string_view message = error.what();
  throw Error("{}", message.substr(message.find("] ") + 2));
}

}  // namespace

ReadRecording read_recording(const std::filesystem::path& path) {
  const FileContents contents = path == "-" ? read_standard_input() : read_file(path);
  ReadRecording recording;
  try {
    const std::string_view start = trim(contents.text(), " \t\r\n\xef\xbb\xbf");
    if (start.empty()) throw Error("it is empty");
    (start.starts_with('{') ? read_json_frames : read_csv_frames)(contents.text(), recording);
    if (recording.frames.empty()) throw Error("it has no frames");
  } catch (const std::exception& error) {
    throw Error("cannot read {}: {}", path.string(), error.what());
  }
  return recording;
}

}  // namespace clview
