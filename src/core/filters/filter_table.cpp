#include "core/filters/filter_table.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/filters/resolve.hpp"
#include "core/parse/text.hpp"
#include "system/error.hpp"

namespace clview {
namespace {

constexpr double largest_float = std::numeric_limits<float>::max();
constexpr int max_footprint_radius = max_footprint_side / 2;

Parameter number(const char* key, std::optional<Value> start, Range allowed, Range slider, const char* help) {
  return {key, ParameterKind::number, std::move(start), allowed, slider, {}, help};
}

Parameter radius(std::optional<Value> start, double limit, double slider_end, const char* help) {
  return {"radius", ParameterKind::integer, std::move(start), {0, limit}, {0, slider_end}, {}, help};
}

Parameter pixel_count(const char* key, double least, const char* help) {
  return {key, ParameterKind::integer, {}, {least, max_image_side}, {least, 4096}, {}, help};
}

Parameter choice(const char* key, const char* start, std::vector<std::string> choices, const char* help) {
  return {key, ParameterKind::choice, start, {}, {}, std::move(choices), help};
}

Parameter other(const char* key, ParameterKind kind, const char* help) { return {key, kind, {}, {}, {}, {}, help}; }

Parameter border(const char* start, bool can_crop) {
  std::vector<std::string> choices(border_names.begin(), border_names.end());
  if (!can_crop) std::erase(choices, "crop");
  return choice("border", start, std::move(choices), "what lies beyond the edge");
}

template <class Items, class Member>
std::vector<std::string> names_in(const Items& items, Member member) {
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const auto& item : items) names.push_back(item.*member);
  return names;
}

FilterInfo custom_filter() {
  return {"custom",
          "Your own OpenCL kernel; its arguments are keys too, and define.NAME sets a macro",
          resolve_custom,
          {other("file", ParameterKind::path, "OpenCL C source"),
           other("kernel", ParameterKind::choice, "which kernel, if the file has several; a+b runs them in turn"),
           other("weights", ParameterKind::weights, "numbers for a pointer argument"),
           other("group", ParameterKind::expression, "the work-group size, such as 16x16, or auto"),
           other("range", ParameterKind::expression, "the global size, if it is not one item for each pixel"),
           other("pixels", ParameterKind::expression, "gray, rgb, rgba or bgra, where the type does not say"),
           other("scale", ParameterKind::expression, "full scale of float pixels, if it is not 1"),
           other("pad", ParameterKind::expression, "how many more pixels the input has on every side"),
           other("output_size", ParameterKind::expression, "the result's width and height"),
           other("repeat", ParameterKind::expression, "how many times to run, each on the last result"),
           other("alpha", ParameterKind::expression, "keep, to leave the input's alpha as it is"),
           choice("interp", "linear", {"linear", "nearest"}, "how a sampler argument reads between pixels"),
           border("clamp", false)}};
}

std::vector<FilterInfo> make_table() {
  const Parameter angle = number("angle", 0.0, {-1e9, 1e9}, {-180, 180}, "degrees, counter-clockwise");
  const Parameter sigma = number("sigma", 2.0, {0, 10000}, {0.1, 30}, "standard deviation in pixels");
  const Parameter edge = border("clamp", true);
  const Parameter footprint_radius = radius(3.0, max_footprint_radius, 30, "pixels from the centre");
  const Parameter small_radius = radius(1.0, max_footprint_radius, 30, "pixels from the centre");
  const Parameter shape = choice("shape", "square", {"square", "disc"}, "the footprint");
  return {
      {"rotate",
       "Turn about the centre",
       resolve_rotate,
       {angle, choice("interp", "linear", {"linear", "nearest", "cubic"}, "how to read between pixels"),
        choice("canvas", "keep", {Rotation::canvas_names.begin(), Rotation::canvas_names.end()},
               "keep the size, grow to hold the corners, or cut the empty ones off"),
        border("transparent", false)}},
      {"crop",
       "Keep a rectangle",
       resolve_crop,
       {other("size", ParameterKind::choice, "its width and height, such as 800x600"),
        pixel_count("x", 0, "its left edge; centred unless given"),
        pixel_count("y", 0, "its top edge; centred unless given")}},
      {"flip",
       "Mirror the picture",
       resolve_flip,
       {choice("direction", "horizontal", {"horizontal", "vertical"}, "which way the pixels move")}},
      {"resize",
       "Make it smaller or larger",
       resolve_resize,
       {number("scale", 1.0, {1e-5, max_image_side}, {0.04, 4}, "the factor for both sides"),
        pixel_count("width", 1, "in place of scale; alone, it keeps the proportions"),
        pixel_count("height", 1, "in place of scale; alone, it keeps the proportions"),
        choice("interp", "cubic", {"cubic", "linear", "nearest"}, "how to read between pixels")}},
      {"gaussian",
       "Gaussian blur",
       resolve_gaussian,
       {sigma, radius({}, max_blur_radius, 100, "where the footprint ends; ceil(3 sigma) unless given"), edge}},
      {"box", "Mean over a square", resolve_box, {radius(3.0, max_blur_radius, 100, "pixels from the centre"), edge}},
      {"diamond", "Mean over a diamond", resolve_diamond, {footprint_radius, edge}},
      {"disc", "Mean over a disc, like a lens out of focus", resolve_disc, {footprint_radius, edge}},
      {"motion",
       "Mean along a line",
       resolve_motion,
       {number("length", 15.0, {1, max_footprint_side}, {1, 100}, "pixels from end to end"), angle, edge}},
      {"convolve",
       "Weighted sum of neighbours",
       resolve_convolve,
       {choice("preset", "identity", names_in(convolution_presets(), &Preset::name), "built-in weights"),
        other("weights", ParameterKind::weights, "typed rows, as in 1,2,1;2,4,2;1,2,1"),
        other("file", ParameterKind::path, "a weights file"),
        number("div", {}, {-largest_float, largest_float}, {1, 256}, "divisor; the sum of the weights unless given"),
        number("bias", {}, {-1e6, 1e6}, {-255, 255}, "added afterwards, in 255ths; 0 unless given"), edge}},
      {"unsharp",
       "Sharpen by taking a blur away",
       resolve_unsharp,
       {sigma, number("amount", 1.0, {0, 100}, {0, 5}, "how much of the difference to add"), edge}},
      {"median",
       "Median over a square, which removes specks",
       resolve_median,
       {radius(1.0, max_median_radius, 15, "pixels from the centre"), edge}},
      {"erode", "Least of the neighbours", resolve_erode, {small_radius, shape, edge}},
      {"dilate", "Greatest of the neighbours", resolve_dilate, {small_radius, shape, edge}},
      {"levels",
       "Stretch a range of values to full scale",
       resolve_levels,
       {choice("range", "full", {"full", "auto"}, "where black and white lie unless given"),
        other("black", ParameterKind::level, "the value that becomes 0, in the picture's units or in %"),
        other("white", ParameterKind::level, "the value that becomes full scale"),
        number("gamma", 1.0, {0.01, 100}, {0.1, 10}, "over 1 brightens the middle")}},
      {"threshold",
       "Full scale above a level, and 0 elsewhere",
       resolve_threshold,
       {{.key = "level",
         .kind = ParameterKind::level,
         .default_value = "50%",
         .help = "in the picture's units or in %"}}},
      {"gray", "Keep only the brightness", resolve_gray, {}},
      custom_filter(),
  };
}

const Parameter* find_parameter(const FilterInfo& info, std::string_view key) {
  const auto found = std::find_if(info.parameters.begin(), info.parameters.end(),
                                  [&](const Parameter& parameter) { return parameter.key == key; });
  return found == info.parameters.end() ? nullptr : &*found;
}

// Each returns what is wrong, or nothing.
std::string problem_with(const Parameter& parameter, double value) {
  if (!std::isfinite(value)) return fmt::format("must be a finite number, not {}", value);
  if (parameter.kind == ParameterKind::expression) return "";
  if (parameter.kind == ParameterKind::level) return std::abs(value) <= largest_float ? "" : "is too large for a float";
  if (parameter.kind != ParameterKind::number && parameter.kind != ParameterKind::integer) return "cannot be a number";
  const auto [low, high] = parameter.allowed;
  if (value < low || value > high) return fmt::format("{} is past the limits of {:g} to {:g}", value, low, high);
  const bool whole = parameter.kind == ParameterKind::number || value == std::floor(value);
  return whole ? "" : fmt::format("must be a whole number, not {}", value);
}

std::string problem_with(const Parameter& parameter, const std::string& value) {
  if (parameter.kind == ParameterKind::number || parameter.kind == ParameterKind::integer ||
      parameter.kind == ParameterKind::weights)
    return "cannot be text";
  if (parameter.kind == ParameterKind::level) {
    const std::optional<Level> level = parse_level(value);
    return level ? problem_with(parameter, level->value)
                 : "must be a number, or one that ends in %, not " + excerpt(value);
  }
  const auto& choices = parameter.choices;
  if (choices.empty()) return value.empty() ? "is empty" : "";
  if (std::ranges::contains(choices, value)) return "";
  return fmt::format("{} is unknown; choose {}{}", excerpt(value), list_choices(choices),
                     parameter.key == "preset" ? ", or write weights= or file=" : "");
}

std::string problem_with(const Parameter& parameter, const Weights& value) {
  if (parameter.kind != ParameterKind::weights) return "cannot be a grid";
  if (value.values.empty() || std::max(value.width, value.height) > max_footprint_side) {
    return fmt::format("are past the limits of 1 x 1 to {0} x {0}", max_footprint_side);
  }
  const bool finite = std::all_of(value.values.begin(), value.values.end(), [](double v) { return std::isfinite(v); });
  return finite ? "" : "must be finite numbers";
}

template <class T>
const T* given(const Filter& filter, std::string_view key) {
  const auto found = filter.values.find(key);
  return found == filter.values.end() ? nullptr : std::get_if<T>(&found->second);
}

}  // namespace

std::span<const FilterInfo> filter_table() {
  static const std::vector<FilterInfo> table = make_table();
  return table;
}

const FilterInfo& filter_info(std::string_view name) {
  for (const FilterInfo& info : filter_table()) {
    if (info.name == name) return info;
  }
  throw UsageError("there is no filter {}; choose {}", excerpt(name),
                   list_choices(names_in(filter_table(), &FilterInfo::name)));
}

bool is_filter_key(std::string_view filter_name, std::string_view key) {
  return key == "as" || (filter_name == "custom" && key.starts_with(define_prefix)) ||
         find_parameter(filter_info(filter_name), key) != nullptr;
}

Parameter parameter_of(const FilterInfo& info, std::string_view key) {
  if (const Parameter* listed = find_parameter(info, key)) {
    Parameter parameter = *listed;
    // A kernel may have a number of its own that is named border or interp.
    if (info.name == "custom" && !parameter.choices.empty()) parameter.kind = ParameterKind::expression;
    return parameter;
  }
  // A macro is text, since 1.0 and 1 differ in C.
  if (info.name == "custom")
    return {.key = std::string(key),
            .kind = key.starts_with(define_prefix) ? ParameterKind::choice : ParameterKind::expression};
  if (key == "as") return {.key = "as", .kind = ParameterKind::choice};
  if (info.parameters.empty()) throw UsageError("{} takes no parameters", info.name);
  throw UsageError("{} has no key {}; choose {}", info.name, excerpt(key),
                   list_choices(names_in(info.parameters, &Parameter::key)));
}

void check_values(const Filter& filter) {
  const FilterInfo& info = filter_info(filter.name);
  for (const auto& [key, value] : filter.values) {
    const Parameter parameter = parameter_of(info, key);
    const std::string problem = std::visit([&](const auto& held) { return problem_with(parameter, held); }, value);
    if (!problem.empty()) throw UsageError("{}: {} {}", filter.name, key, problem);
  }
  if (const auto* name = given<std::string>(filter, "as");
      name != nullptr && (leading_word(*name) != *name || std::ranges::contains(source_names, *name))) {
    throw UsageError("{}: as takes one word, other than {}", filter.name,
                     list_choices({source_names.begin(), source_names.end()}));
  }
  if (filter.name == "custom" && !filter.values.contains("file")) {
    throw UsageError("custom needs a file, as in custom:swirl.cl");
  }
  if (filter.name != "convolve") return;
  if (filter.values.count("preset") + filter.values.count("weights") + filter.values.count("file") > 1) {
    throw UsageError("convolve takes only one of preset, weights and file");
  }
  if (const auto* div = given<double>(filter, "div"); div != nullptr && *div == 0) {
    throw UsageError("convolve: div cannot be 0; use 1 to leave the sum as it is");
  }
}

Operation resolve(const Filter& filter) {
  check_values(filter);
  return filter_info(filter.name).resolve(filter);
}

std::optional<Value> effective_value(const Filter& filter, std::string_view key) {
  if (const auto found = filter.values.find(key); found != filter.values.end()) return found->second;
  const FilterInfo& info = filter_info(filter.name);
  if (filter.name == "gaussian") {
    const auto* sigma = given<double>(filter, "sigma");
    const auto* reach = given<double>(filter, "radius");
    if (key == "sigma" && reach != nullptr) return *reach / 3;
    if (key == "radius")
      return std::ceil(3 * (sigma != nullptr ? *sigma : std::get<double>(*info.parameters[0].default_value)));
  } else if (filter.name == "levels" && (key == "black" || key == "white")) {
    const auto* range = given<std::string>(filter, "range");
    if (range == nullptr || *range != "auto") return key == "black" ? Value(0.0) : Value("100%");
  } else if (filter.name == "convolve") {
    if (key == "preset" && (filter.values.contains("weights") || filter.values.contains("file"))) return std::nullopt;
    if (key == "bias") return convolution_weights(filter).bias.value_or(0);
    if (key == "div") {
      const ConvolutionWeights weights = convolution_weights(filter);
      return weights.div.value_or(default_div(weights.grids.front()));
    }
  }
  const Parameter* parameter = find_parameter(info, key);
  return parameter != nullptr ? parameter->default_value : std::nullopt;
}

std::optional<Level> parse_level(const Value& value) {
  if (const auto* plain = std::get_if<double>(&value)) return Level{*plain};
  const auto* text = std::get_if<std::string>(&value);
  if (text == nullptr || !text->ends_with('%')) return std::nullopt;
  const std::optional<double> share = parse_number(trim(std::string_view(*text).substr(0, text->size() - 1)));
  return share ? std::optional(Level{*share, true}) : std::nullopt;
}

ConvolutionWeights convolution_weights(const Filter& filter) {
  if (const auto* weights = given<Weights>(filter, "weights")) return {.grids = {*weights}};
  if (const auto* file = given<std::string>(filter, "file")) {
    if (!filter.file_weights) throw Error("convolve: {} has not been read", *file);
    return *filter.file_weights;
  }
  const auto* name = given<std::string>(filter, "preset");
  for (const Preset& preset : convolution_presets()) {
    if (name == nullptr || preset.name == *name) return preset.weights;
  }
  throw UsageError("convolve: there is no preset {}", excerpt(*name));
}

double default_div(const Weights& weights) {
  double sum = 0;
  double magnitude = 0;
  for (const double weight : weights.values) {
    sum += weight;
    magnitude += std::abs(weight);
  }
  return sum == 0 || std::abs(sum) < 1e-3 * magnitude ? 1 : sum;
}

}  // namespace clview
