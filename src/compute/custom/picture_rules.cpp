// Which images and pointers are the input, the output and the weights.
#include <algorithm>
#include <cmath>
#include <regex>

#include "compute/custom/rules.hpp"
#include "core/parse/chain_text.hpp"
#include "core/parse/text.hpp"

namespace clview {
namespace {

// What is known of an argument that no key has settled.
struct Clues {
  bool pointer = false;
  bool read_only = false;  // by its qualifiers
  bool constant = false;
  bool written = false;  // by its access, or by a statement of the kernel's
  bool input_name = false;
  bool output_name = false;
  bool weights_name = false;
};

// What the kernel's other arguments have been found to be.
struct Found {
  bool input = false;
  bool output = false;
  bool image_output = false;
  bool weights_given = false;
  std::size_t pictures = 0;  // how many it has in all
};

struct PictureRule {
  Role role;
  bool (*fits)(const Clues&, const Found&);
};

// The surest come first. A rule binds only where it fits just one argument.
constexpr std::array picture_rules{
    PictureRule{Role::output, [](const Clues& c, const Found&) { return !c.pointer && c.written; }},
    PictureRule{Role::input, [](const Clues& c, const Found&) { return !c.pointer && c.read_only; }},
    PictureRule{Role::output, [](const Clues& c, const Found&) { return c.output_name && c.written; }},
    PictureRule{Role::output, [](const Clues& c, const Found&) { return c.output_name && !c.read_only; }},
    PictureRule{Role::in_place, [](const Clues& c, const Found& f) { return f.pictures == 1 && !c.read_only; }},
    PictureRule{Role::weights, [](const Clues& c,
                                  const Found&) { return c.pointer && c.weights_name && !c.input_name && !c.written; }},
    PictureRule{Role::input, [](const Clues& c, const Found&) { return c.input_name && !c.written; }},
    PictureRule{Role::output, [](const Clues& c, const Found&) { return c.written && !c.input_name; }},
    PictureRule{Role::weights,
                [](const Clues& c, const Found& f) {
                  return c.pointer && !c.written && (f.image_output || (f.weights_given && (c.constant || f.input)));
                }},
    PictureRule{Role::input, [](const Clues& c, const Found&) { return c.read_only; }},
    PictureRule{Role::input, [](const Clues& c, const Found& f) { return f.output && (!c.written || c.input_name); }},
    PictureRule{Role::output, [](const Clues& c, const Found& f) { return f.input && !c.read_only; }},
};

// As in `name[i] = `, `name[i].x += ` and `vstore4(value, i, name)`.
bool is_assigned_to(const Definition& kernel, const std::string& name) {
  const Tokens body = kernel.body;
  for (std::size_t i = 0; i + 1 < body.size(); ++i) {
    if (body[i] != name || body[i + 1] != "[") continue;
    std::size_t next = closing_bracket(body, i + 1) + 1;
    if (next < body.size() && body[next] == ".") next += 2;
    if (next < body.size() && body[next].text.find_first_of("+-*/|&^") == 0) ++next;
    if (next + 1 < body.size() && body[next] == "=" && body[next + 1] != "=") return true;
  }
  return std::ranges::any_of(calls_in(body), [&](const Call& call) {
    return call.callee.text.starts_with("vstore") && call.arguments.size() == 3 &&
           std::find(call.arguments[2].begin(), call.arguments[2].end(), name) != call.arguments[2].end();
  });
}

Clues clues_of(const Binder& binder, const BoundArgument& argument) {
  static const std::regex input("(^|_)(in|inp|input|src|source|orig|old)(img|image|data|buf|buffer)?(_|$)");
  static const std::regex output(
      "(^|_)(out|outp|output|dst|dest|destination|res|result|target|new)"
      "(img|image|data|buf|buffer)?(_|$)");
  static const std::regex weights("(^|_)(filter|filt|mask|weights?|coeffs?|coefficients|kern|kernel|stencil)(_|$)");
  const std::string words = in_words(argument.declared.name);
  const Declared* source = binder.source_of(argument);
  Clues clues{.pointer = argument.is_pointer(),
              .constant = argument.declared.address_space == CL_KERNEL_ARG_ADDRESS_CONSTANT,
              .input_name = std::regex_search(words, input),
              .output_name = std::regex_search(words, output),
              .weights_name = std::regex_search(words, weights)};
  if (clues.pointer) {
    clues.read_only = clues.constant || (source != nullptr && source->points_to_const);
    clues.written = source != nullptr && is_assigned_to(*binder.definition, argument.declared.name);
  } else {
    clues.written = argument.declared.access == CL_KERNEL_ARG_ACCESS_WRITE_ONLY;
    clues.read_only = !clues.written;
  }
  return clues;
}

// By the word after ARG=. Returns whether it is one.
bool bind_to(const Binder& binder, BoundArgument& argument, const std::string& source) {
  static const std::map<std::string, Role> roles{
      {"input", Role::input}, {"output", Role::output}, {"weights", Role::weights}, {"previous", Role::previous}};
  const std::vector<std::string>& others = binder.request.pass.other_inputs;
  if (const auto role = roles.find(source); role != roles.end()) {
    argument.role = role->second;
  } else if (const auto other = std::ranges::find(others, source); other != others.end()) {
    argument.role = Role::other_picture;
    argument.picture = other - others.begin() + 1;
  }
  argument.description = source;
  return argument.role != Role::unbound;
}

// As in taps=1,2,1. Returns whether that is what it is given.
bool bind_to_numbers(BoundArgument& argument, const Value& given) {
  const std::string text = to_text(given);
  std::vector<double> numbers;
  for (const std::string_view word : words(text, ",; ")) numbers.push_back(parse_number(word).value_or(NAN));
  const ValueType type = argument.type.value_or(ValueType{});
  if (numbers.empty() || !std::ranges::all_of(numbers, [&](double number) { return type.holds(number); })) return false;
  argument.role = Role::numbers;
  argument.values = std::move(numbers);
  argument.description = text;
  return true;
}

// Why the argument cannot have the role that it was given.
std::string misfit(const Binder& binder, const BoundArgument& argument) {
  const Clues clues = clues_of(binder, argument);
  if (argument.is_written() && clues.read_only) return "it is read-only, so it cannot be the output";
  if (!clues.pointer && clues.written && !argument.is_written())
    return "it is write-only, so it can only be the output";
  if (argument.role == Role::weights) {
    if (!clues.pointer) return "weights need a pointer";
    const auto& weights = binder.custom().weights;
    if (!weights) return "give its values as weights=1,2,1;2,4,2;1,2,1";
    const auto wrong = std::ranges::find_if(weights->values, [&](double w) { return !argument.type->holds(w); });
    if (wrong != weights->values.end()) return fmt::format("it cannot hold the weight {}", *wrong);
  }
  const Size size = binder.request.input_sizes[argument.picture];
  if (clues.pointer && size != binder.input().size) {
    return fmt::format("{} is {}x{}, and a pointer's picture must have the input's size, {}x{}", argument.description,
                       size.width, size.height, binder.input().size.width, binder.input().size.height);
  }
  return {};
}

}  // namespace

void bind_pictures(Binder& binder) {
  std::vector<BoundArgument*> pictures;
  std::vector<std::pair<BoundArgument*, Clues>> open;
  for (BoundArgument& argument : binder.kernel.arguments) {
    const bool local = argument.declared.address_space == CL_KERNEL_ARG_ADDRESS_LOCAL;
    if (!argument.is_image() && (!argument.is_pointer() || local)) continue;
    const Value* given = binder.given(argument);
    if (argument.is_image() ? argument.declared.type != "image2d_t" : !argument.type) {
      argument.description = "a picture is an image2d_t, or a pointer to numbers";
    } else if (argument.declared.access == CL_KERNEL_ARG_ACCESS_READ_WRITE) {
      argument.description = "an image is read_only or write_only";
    } else if (given != nullptr && argument.is_pointer() && bind_to_numbers(argument, *given)) {
      continue;
    } else if (given != nullptr && !bind_to(binder, argument,
                                            std::holds_alternative<std::string>(*given) ? std::get<std::string>(*given)
                                                                                        : to_text(*given))) {
      argument.description += fmt::format(" is not {}, an earlier as=, an image file, or numbers that it holds",
                                          fmt::join(source_names, ", "));
    } else {
      pictures.push_back(&argument);
      if (given == nullptr) open.emplace_back(&argument, clues_of(binder, argument));
    }
  }

  const auto found = [&] {
    const auto output = std::ranges::find_if(pictures, &BoundArgument::is_written);
    return Found{binder.has(Role::input) || binder.has(Role::in_place), output != pictures.end(),
                 output != pictures.end() && (*output)->is_image(), binder.custom().weights.has_value(),
                 pictures.size()};
  };
  for (const PictureRule& rule : picture_rules) {
    const Found so_far = found();
    if (binder.has(rule.role) || (rule.role != Role::input && rule.role != Role::weights && so_far.output)) continue;
    if (rule.role == Role::input && so_far.input) continue;
    const auto fits = [&](const auto& entry) { return rule.fits(entry.second, so_far); };
    if (std::ranges::count_if(open, fits) != 1) continue;
    const auto chosen = std::ranges::find_if(open, fits);
    chosen->first->role = rule.role;
    chosen->first->description = rule.role == Role::in_place ? "input and output"
                                 : rule.role == Role::input  ? "input"
                                 : rule.role == Role::output ? "output"
                                                             : "weights";
    open.erase(chosen);
  }
  for (const auto& [argument, clues] : open) {
    argument->description = clues.written ? "say whether it is the output" : "say which picture it gets";
    argument->lacks = Lack::key;
  }

  bool has_output = false;
  for (BoundArgument* argument : pictures) {
    std::string problem = argument->role == Role::unbound ? "" : misfit(binder, *argument);
    if (argument->is_written() && std::exchange(has_output, true)) problem = "a kernel has only one output";
    if (problem.empty()) continue;
    if (argument->role == Role::weights) argument->lacks = Lack::weights;
    argument->role = Role::unbound;
    argument->description = std::move(problem);
  }
}

}  // namespace clview
