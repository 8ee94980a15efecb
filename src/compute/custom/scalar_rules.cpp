// What each number that a kernel takes is for.
#include <algorithm>
#include <cmath>
#include <regex>

#include "compute/custom/rules.hpp"
#include "core/custom/annotation.hpp"
#include "core/parse/text.hpp"
#include "system/error.hpp"

namespace clview {
namespace {

using Lanes = std::vector<double>;

// A usual name, without underscores and in lower case, and what it gets. Nothing means that the rule does not apply.
struct ScalarRule {
  std::regex name;
  const char* description;
  Lanes (*value)(const Binder&);
  bool of_the_picture = true;
};

Lanes of_weights(const Binder& binder, int Weights::* side, int divisor = 1) {
  const auto& weights = binder.custom().weights;
  return weights ? Lanes{std::floor(1.0 * (*weights).*side / divisor)} : Lanes{};
}

Lanes input_channels(const Binder& binder) {
  for (const BoundArgument& argument : binder.kernel.arguments) {
    if (argument.is_pointer() && (argument.is_read() || argument.is_written())) return {1.0 * argument.layout.channels};
  }
  return {};
}

std::string run_together(const BoundArgument& argument) {
  return replace_all(lower_case(argument.declared.name), "_", "");
}

const std::string any_prefix = "(?:n|nb|num|i|ui|u)?";
const std::string channels_name = any_prefix + "(?:image|img)?(?:channels|chans|cn|components|bpp|channelcount)";

const std::vector<ScalarRule>& scalar_rules() {
  static const std::vector<ScalarRule> rules = [] {
    const std::string image = "(?:image|img|im|pic|picture|frame)?";
    const std::string in = "(?:in|input|src|source|orig|old)?";
    const std::string out = "(?:out|output|dst|dest|new|target|result)";
    const std::string weights = "(?:filter|mask|kernel|kern|k|weights?|conv)";
    const std::string width = "(?:w|width|cols|columns|sizex|xsize|dimx|xdim|nx)";
    const std::string height = "(?:h|height|rows|sizey|ysize|dimy|ydim|ny)";
    const auto of = [&](const std::string& whose, const std::string& what) {
      return std::regex(fmt::format("{0}{1}{2}{3}|{0}{2}{1}{3}|{3}{1}{2}", any_prefix, whose, image, what));
    };
    return std::vector<ScalarRule>{
        {of(in, width), "the input's width", [](const Binder& b) { return Lanes{1.0 * b.input().size.width}; }},
        {of(in, height), "the input's height", [](const Binder& b) { return Lanes{1.0 * b.input().size.height}; }},
        {of(out, width), "the output's width", [](const Binder& b) { return Lanes{1.0 * b.kernel.output.width}; }},
        {of(out, height), "the output's height", [](const Binder& b) { return Lanes{1.0 * b.kernel.output.height}; }},
        {of(in, "(?:size|dims?|resolution)"), "the input's size",
         [](const Binder& b) { return Lanes{1.0 * b.input().size.width, 1.0 * b.input().size.height}; }},
        {of(weights, "(?:w|width|cols|size|dim)"), "the weights' width",
         [](const Binder& b) { return of_weights(b, &Weights::width); }, false},
        {of(weights, "(?:h|height|rows)"), "the weights' height",
         [](const Binder& b) { return of_weights(b, &Weights::height); }, false},
        {std::regex(fmt::format("{0}(?:radius|half(?:size|width))|half{0}?(?:size|width)", weights)),
         "the weights' radius", [](const Binder& b) { return of_weights(b, &Weights::width, 2); }, false},
        {std::regex(channels_name), "the channels in a pixel", input_channels, false},
        {std::regex("n|(?:image|img)?size|count|len|length|total|(?:n|num|total)?pixels|pixelcount"),
         "the number of pixels",
         [](const Binder& b) {
           return uses_two_dimensions(b) ? Lanes{} : Lanes{static_cast<double>(b.kernel.output.pixels())};
         }},
    };
  }();
  return rules;
}

// These names, spelled just so, are sizes as floats too.
bool is_plain_size(const std::string& name) {
  constexpr std::array names{"width", "cols", "height", "rows", "weights_width", "weights_height", "resolution"};
  return std::ranges::contains(names, name);
}

bool bind_by_name(const Binder& binder, BoundArgument& argument, const ValueType& type) {
  const std::string& name = argument.declared.name;
  const auto bind = [&](Role role, const char* description) {
    argument.role = role;
    argument.description = description;
    return true;
  };
  if (name == "time" && !type.whole() && type.lanes == 1) return bind(Role::time, "the time");
  if (name == "index" && type.whole() && type.lanes == 1) return bind(Role::index, "the frame's number");
  if (name == "mouse" && type.lanes == 2) return bind(Role::mouse, "the cursor");
  if (!type.whole() && !is_plain_size(name)) return false;
  const std::string plain = run_together(argument);
  for (const ScalarRule& rule : scalar_rules()) {
    if (!std::regex_match(plain, rule.name)) continue;
    argument.values = rule.value(binder);
    if (std::ssize(argument.values) != type.lanes) continue;
    argument.is_a_size = rule.of_the_picture;
    return bind(Role::value, rule.description);
  }
  argument.values.clear();
  return false;
}

// Bytes and elements are both usual, and a wrong guess reads out of bounds.
bool is_a_pitch(const Binder& binder, const BoundArgument& argument) {
  static const std::regex pitch("(^|_)(pitch|stride)(_|$)");
  const auto is_buffer = [](const BoundArgument& a) { return a.layout.holder == Layout::Holder::buffer; };
  return std::regex_search(in_words(argument.declared.name), pitch) &&
         std::ranges::any_of(binder.kernel.arguments, is_buffer);
}

Parameter control_for(const std::string& name, const ValueType& type, const std::optional<Parameter>& annotation) {
  Parameter control = annotation.value_or(
      Parameter{.key = name, .allowed = {type.least(), type.greatest()}, .slider = {0, type.whole() ? 10.0 : 2.0}});
  const bool picker = control.kind == ParameterKind::colour && !type.whole() && (type.lanes == 3 || type.lanes == 4);
  if (!picker && (type.lanes > 1 || control.kind == ParameterKind::colour)) control.kind = ParameterKind::expression;
  if (control.kind == ParameterKind::number && type.whole()) control.kind = ParameterKind::integer;
  if (!control.default_value) control.default_value = 1.0;
  return control;
}

void bind_to_value(Binder& binder, BoundArgument& argument, const ValueType& type, Parameter control) {
  const Value* given = binder.given(argument);
  const Value value = given != nullptr ? *given : control.default_value.value_or(1.0);
  Lanes lanes = binder.evaluator().numbers(control.key, value);
  if (lanes.size() == 3 && type.lanes == 4 && control.kind == ParameterKind::colour) lanes.push_back(1);
  if (lanes.size() == 1) lanes.resize(type.lanes, lanes[0]);
  for (double& lane : lanes) {
    if (type.whole() && !std::holds_alternative<double>(value)) lane = std::trunc(lane);  // as C divides
  }
  if (std::ssize(lanes) != type.lanes || !std::ranges::all_of(lanes, [&](double v) { return type.holds(v); })) {
    throw UsageError("{}={} does not fit kernel {}, where its type is {}", control.key, fmt::join(lanes, ","),
                     binder.kernel.name, argument.declared.type);
  }
  argument.role = Role::value;
  argument.values = lanes;
  argument.description = fmt::format("{:g}", fmt::join(lanes, ","));
  // The default that the panel goes back to may be the file's own set-up.
  if (!binder.custom().typed_arguments.contains(control.key)) control.default_value = value;
  if (control.kind == ParameterKind::colour) control.default_value = argument.description;
  if (type.lanes == 1 && !std::holds_alternative<double>(value)) control.kind = ParameterKind::expression;
  binder.controls.push_back(std::move(control));
}

}  // namespace

bool is_channel_count(const BoundArgument& argument) {
  static const std::regex name(channels_name);
  return !argument.is_pointer() && argument.type && argument.type->whole() &&
         std::regex_match(run_together(argument), name);
}

void bind_scalars(Binder& binder) {
  std::vector<std::tuple<BoundArgument*, ValueType, Parameter>> valued;
  for (BoundArgument& argument : binder.kernel.arguments) {
    if (argument.is_image() || argument.is_pointer()) continue;
    if (argument.declared.type == "sampler_t") {
      argument.role = Role::sampler;
      const Value* given = binder.given(argument);
      if (given != nullptr && *given != normalised_coordinates)
        throw UsageError("sampler {} can only be set to normalized", argument.declared.name);
      argument.normalised = given != nullptr;
      argument.description = argument.normalised ? "normalized" : "border and interp";
      continue;
    }
    if (!argument.type) {
      argument.description = "a value is a number, or a vector of numbers";
      continue;
    }
    const Declared* source = binder.source_of(argument);
    const auto annotation = source == nullptr ? std::nullopt : annotation_of(*source);
    const bool stated = annotation || binder.given(argument) != nullptr;
    if (!stated && bind_by_name(binder, argument, *argument.type)) continue;
    if (!stated && is_a_pitch(binder, argument)) {
      argument.description = "give the length of a row, such as width or 4*width";
      argument.lacks = Lack::key;
      continue;
    }
    valued.emplace_back(&argument, *argument.type, control_for(argument.declared.name, *argument.type, annotation));
  }
  // Those that are given may be worked out from the others.
  std::stable_partition(valued.begin(), valued.end(),
                        [&](const auto& entry) { return binder.given(*std::get<0>(entry)) == nullptr; });
  for (const auto& [argument, type, control] : valued) bind_to_value(binder, *argument, type, control);
  std::ranges::sort(binder.controls, {}, [&](const Parameter& control) {
    return std::ranges::find(binder.kernel.arguments, control.key, [](const auto& a) { return a.declared.name; });
  });
}

}  // namespace clview
