#include "cli/commands/devices.hpp"

#include <glad/gl.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <optional>

#include "interop/gl/properties.hpp"
#include "system/error.hpp"
#include "system/files/streams.hpp"
#include "viewer/display/gl_window.hpp"
#include "viewer/worker/advice.hpp"
#include "viewer/worker/textures.hpp"

namespace clview {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::array<std::string_view, 3> kind_names{"gpu", "cpu", "other"};

// Which device each kind of command would take, by index.
struct Defaults {
  int commands = -1;
  int viewer = -1;
};

Json text_or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

Json try_routes(const Device& device) {
  std::vector<RouteProblem> problems;
  try {
    interop::Bridge bridge(Route::host_copy, device.handle());
    for (const Route route : {Route::gl_sharing, Route::external_memory}) bridge.works(route);
    problems = bridge.passed_over();
  } catch (const interop::Error& error) {
    for (const Route route : routes_by_preference) problems.push_back({route, error.what()});
  }
  Json routes = Json::array();
  for (const Route route : routes_by_preference) {
    const auto problem = std::ranges::find(problems, route, &RouteProblem::route);
    const bool works = problem == problems.end();
    routes.push_back({{"route", name(route)}, {"works", works}, {"problem", works ? Json() : Json(problem->reason)}});
  }
  return routes;
}

Json report_on(const Device& device, const Defaults& defaults, bool has_display) {
  const DeviceLimits& limits = device.limits;
  return {{"index", device.index},
          {"name", device.name},
          {"type", kind_names.at(static_cast<int>(device.kind))},
          {"default", device.index == defaults.commands},
          {"viewer_default", device.index == defaults.viewer},
          {"version", device.version},
          {"opencl_c_version", device.c_version},
          {"driver_version", device.driver_version},
          {"compute_units", device.compute_units},
          {"max_work_group_size", limits.work_group_size},
          {"max_work_item_sizes", limits.work_item_sizes},
          {"local_memory_bytes", limits.local_memory},
          {"constant_memory_bytes", limits.constant_memory},
          {"global_memory_bytes", limits.global_memory},
          {"max_allocation_bytes", limits.allocation},
          {"image_support", device.images},
          {"max_image_size", device.images ? Json{limits.image_width, limits.image_height} : Json()},
          {"interop", has_display ? try_routes(device) : Json()}};
}

Json report_on(const std::vector<Platform>& platforms, const std::string& device_spec) {
  Json report;
  std::optional<GlWindow> window;
  try {
    window.emplace();
    report["opengl"] = {{"renderer", gl_string(GL_RENDERER)},
                        {"version", gl_string(GL_VERSION)},
                        {"window_system", interop::current_window_system()},
                        {"advice", text_or_null(viewer::missing_driver_advice(platforms))},
                        {"problem", nullptr}};
  } catch (const Error& error) {
    report["opengl"] = {{"problem", error.what()}};
  }

  Defaults defaults;
  try {
    defaults.viewer = defaults.commands = choose_device(platforms, device_spec).index;
    if (window) defaults.viewer = viewer::choose_viewer_device(platforms, device_spec).index;
  } catch (const Error&) {  // run_devices reports it, after the list
  }

  report["platforms"] = Json::array();
  for (const Platform& platform : platforms) {
    Json devices = Json::array();
    for (const Device& device : platform.devices) devices.push_back(report_on(device, defaults, window.has_value()));
    report["platforms"].push_back({{"name", platform.name},
                                   {"vendor", platform.vendor},
                                   {"version", platform.version},
                                   {"problem", text_or_null(platform.problem)},
                                   {"devices", devices}});
  }
  return report;
}

// The text is a view of the JSON report, so the two cannot disagree.
std::string text(const Json& value) { return value.is_string() ? value.get<std::string>() : value.dump(); }

std::string in_units(const Json& bytes) {
  constexpr std::array<std::string_view, 5> units{"bytes", "KiB", "MiB", "GiB", "TiB"};
  auto amount = bytes.get<double>();
  std::size_t unit = 0;
  for (; amount >= 1024 && unit + 1 < units.size(); ++unit) amount /= 1024;
  return fmt::format("{:.4g} {}", amount, units.at(unit));
}

void print_row(std::string_view label, const std::string& value) {
  fmt::print(results_file(), "     {:<17}{}\n", label, value);
}

void print_device(const Json& device) {
  const bool for_commands = device["default"];
  const bool for_viewer = device["viewer_default"];
  const std::string_view role = for_commands && for_viewer ? ", the default"
                                : for_commands             ? ", the default without a window"
                                : for_viewer               ? ", the viewer's default"
                                                           : "";
  fmt::print(results_file(), "\n  {}: {} ({}{})\n", text(device["index"]), text(device["name"]), text(device["type"]),
             role);
  print_row("version", text(device["version"]));
  print_row("language", text(device["opencl_c_version"]));
  print_row("driver", text(device["driver_version"]));
  print_row("compute units", text(device["compute_units"]));
  const Json& items = device["max_work_item_sizes"];
  print_row("work group", fmt::format("up to {} items, and {} x {} x {}", text(device["max_work_group_size"]),
                                      text(items[0]), text(items[1]), text(items[2])));
  print_row("local memory", in_units(device["local_memory_bytes"]));
  print_row("constant memory", in_units(device["constant_memory_bytes"]));
  print_row("global memory", fmt::format("{}, at most {} in one piece", in_units(device["global_memory_bytes"]),
                                         in_units(device["max_allocation_bytes"])));
  const Json& image = device["max_image_size"];
  print_row("images", image.is_null() ? "not supported, so clview cannot use this device"
                                      : fmt::format("up to {} x {}", text(image[0]), text(image[1])));
  for (const Json& route : device["interop"]) {
    print_row(text(route["route"]), route["works"] ? "works" : "no: " + text(route["problem"]));
  }
}

void print_report(const Json& report) {
  for (const Json& platform : report["platforms"]) {
    fmt::print(results_file(), "{} ({})\n  {}\n", text(platform["name"]), text(platform["vendor"]),
               text(platform["version"]));
    if (!platform["problem"].is_null()) fmt::print(results_file(), "  problem: {}\n", text(platform["problem"]));
    for (const Json& device : platform["devices"]) print_device(device);
    fmt::print(results_file(), "\n");
  }
  const Json& gl = report["opengl"];
  if (gl["problem"].is_null()) {
    fmt::print(results_file(), "OpenGL through {}: {}, {}\n", text(gl["window_system"]), text(gl["renderer"]),
               text(gl["version"]));
    if (!gl["advice"].is_null()) fmt::print(results_file(), "{}\n", text(gl["advice"]));
  } else {
    fmt::print(results_file(), "Interop routes were not tried: {}\n", text(gl["problem"]));
  }
}

}  // namespace

int run_devices(const CommonOptions& common, bool json) {
  const std::vector<Platform> platforms = list_platforms();
  const Json report = report_on(platforms, common.device);
  if (json) {
    fmt::print(results_file(), "{}\n", report.dump(2, ' ', false, Json::error_handler_t::replace));
  } else if (!platforms.empty()) {
    print_report(report);
  }
  choose_device(platforms, common.device);  // throws, with the remedy, if there is nothing to run on
  return 0;
}

}  // namespace clview
