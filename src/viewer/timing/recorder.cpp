#include "viewer/timing/recorder.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "core/parse/text.hpp"
#include "system/error.hpp"

namespace clview::viewer {
namespace {

using Json = nlohmann::ordered_json;

bool is_json(const std::filesystem::path& path) {
  const std::string extension = lower_case(path.extension().string());
  if (extension != ".csv" && extension != ".json") {
    throw UsageError("cannot record to {}; give a name that ends in .csv or .json", path.string());
  }
  return extension == ".json";
}

// Every CSV recording starts with these.
constexpr std::string_view csv_header =
    "frame,time_s,frame_ms,compute_ms,transfer_ms,draw_ms,present_ms,interop,method,chain";
constexpr std::string_view json_start = "{\n\"opencl\":";

// File names need not be UTF-8.
std::string print(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

Json to_json(const std::vector<std::pair<std::string, std::string>>& facts) {
  Json object = Json::object();
  for (const auto& [key, value] : facts) object[key] = value;
  return object;
}

Json to_json(std::int64_t number, double seconds, const FrameRecord& frame) {
  Json stages = Json::array();
  for (const StageTime& stage : frame.stages) {
    stages.push_back(
        {{"filter", stage.filter}, {"work_group", stage.work_group}, {"device_ms", recorded_ms(stage.device_ms)}});
  }
  const FrameTimes& times = frame.times;
  return {{"frame", number},
          {"time_s", std::round(seconds * 1e6) / 1e6},
          {"frame_ms", recorded_ms(times.frame_ms)},
          {"compute_ms", recorded_ms(times.compute_ms)},
          {"transfer_ms", recorded_ms(times.transfer_ms)},
          {"draw_ms", recorded_ms(times.draw_ms)},
          {"present_ms", recorded_ms(times.present_ms)},
          {"interop", frame.setting.interop},
          {"method", frame.setting.method},
          {"chain", frame.setting.chain},
          {"width", frame.setting.size.width},
          {"height", frame.setting.size.height},
          {"stages", std::move(stages)}};
}

std::string to_csv(std::int64_t number, double seconds, const FrameRecord& frame, std::string_view device) {
  const FrameTimes& times = frame.times;
  return fmt::format("{},{:.6f},{:.3f},{:.3f},{:.3f},{:.3f},{:.3f},{},{},{},{},{},{}\n", number, seconds,
                     recorded_ms(times.frame_ms), times.compute_ms, times.transfer_ms, times.draw_ms, times.present_ms,
                     frame.setting.interop, frame.setting.method, in_quotes(frame.setting.chain), in_quotes(device),
                     frame.setting.size.width, frame.setting.size.height);
}

}  // namespace

void Recorder::check_name(const std::filesystem::path& path) { is_json(path); }

bool Recorder::is_recording(const std::filesystem::path& path) {
  return read_file(path, csv_header.size()).text().starts_with(is_json(path) ? json_start : csv_header);
}

Recorder::Recorder(std::filesystem::path path, Existing existing, const RunFacts& facts) : path_(std::move(path)) {
  if (is_json(path_)) {
    json_.emplace(path_, existing);
    json_->write(fmt::format("{}{},\n\"opengl\":{},\n\"vsync\":{},\n\"startup_ms\":{:.3f},\n\"frames\":[", json_start,
                             print(to_json(facts.opencl)), print(to_json(facts.opengl)), facts.vsync,
                             facts.startup_ms));
  } else {
    csv_.emplace(path_, existing);
    csv_->append(fmt::format("{},device,width,height\n", csv_header));
    if (!facts.opencl.empty()) device_ = facts.opencl.front().second;
  }
}

void Recorder::add(const FrameRecord& frame) {
  total_ms_ += recorded_ms(frame.times.frame_ms);
  if (csv_) csv_->append(to_csv(frames_, seconds(), frame, device_));
  if (json_) json_->write((frames_ == 0 ? "\n" : ",\n") + print(to_json(frames_, seconds(), frame)));
  tally_.add(frame.times.frame_ms);
  ++frames_;
}

void Recorder::finish() {
  if (!json_) return;
  json_->write(fmt::format("\n],\n\"summary\":{}\n}}\n", print(to_json(tally_.summary()))));
  json_->commit();
}

}  // namespace clview::viewer
