// How each picture argument holds its pixels.
#include <algorithm>

#include "compute/custom/rules.hpp"
#include "core/filters/filter_table.hpp"
#include "core/parse/chain_text.hpp"
#include "core/parse/text.hpp"
#include "system/error.hpp"

namespace clview {
namespace {

using Holder = Layout::Holder;

// The calls that name the image decide. If it only goes to other functions, all the calls of its direction do.
std::optional<Holder> holder_of_image(const Binder& binder, const BoundArgument& image) {
  const std::string prefix = image.is_written() ? "write_image" : "read_image";
  const std::map<std::string, Holder> holders{{prefix + "f", Holder::float_image},
                                              {prefix + "ui", Holder::unsigned_image},
                                              {prefix + "i", Holder::signed_image}};
  std::set<Holder> by_name;
  std::set<Holder> all;
  for (const Definition* definition : binder.code) {
    const Tokens body = definition->body;
    for (std::size_t i = 0; i < body.size(); ++i) {
      const auto holder = holders.find(body[i].text);
      if (holder == holders.end()) continue;
      all.insert(holder->second);
      if (i + 2 < body.size() && body[i + 2] == image.declared.name) by_name.insert(holder->second);
    }
  }
  const std::set<Holder>& found = by_name.empty() ? all : by_name;
  if (found.size() > 1) return std::nullopt;
  return found.empty() ? Holder::float_image : *found.begin();
}

// `pixels` has one word, or the inputs' and then the output's.
std::string stated_pixels(const Binder& binder, bool output) {
  const Value* value = binder.setting("pixels");
  if (value == nullptr) return {};
  const std::string text = to_text(*value);
  const std::vector<std::string_view> names = words(text, ", ");
  const auto known = [](std::string_view name) {
    return name == "gray" || name == "rgb" || name == "rgba" || name == "bgra";
  };
  if (names.empty() || names.size() > 2 || !std::ranges::all_of(names, known))
    throw UsageError("custom: pixels {} is unknown; choose gray, rgb, rgba or bgra", excerpt(text));
  return std::string(output ? names.back() : names.front());
}

float stated_scale(const Binder& binder) {
  const Value* value = binder.setting("scale");
  const double scale = value == nullptr ? 1 : binder.evaluator().numbers("scale", *value).front();
  if (scale < 1e-9 || scale > 1e9) throw UsageError("custom: scale {} is past the limits of 1e-9 to 1e9", scale);
  return static_cast<float>(scale);
}

// Returns what is wrong, or nothing.
std::string choose_layout(const Binder& binder, BoundArgument& argument) {
  const std::string pixels = stated_pixels(binder, argument.role == Role::output);
  const float own_levels = binder.input().depth() == Depth::u16 ? 65535 : 255;
  Layout& layout = argument.layout;
  layout.bgra = pixels == "bgra";
  if (argument.role == Role::input) layout.pad = binder.evaluator().count_or(0, "pad", {0, max_blur_radius});
  if (argument.is_image()) {
    const auto holder = holder_of_image(binder, argument);
    if (!holder) return "it is not clear whether it holds floats or whole numbers";
    layout.holder = *holder;
    layout.channels = pixels == "gray" ? 1 : pixels == "rgb" ? 3 : 4;
    layout.full_scale = holder == Holder::float_image ? stated_scale(binder) : own_levels;
    return {};
  }

  const ValueType type = argument.type.value_or(ValueType{});
  if (type.lane_bytes == 8 || type.lanes > 4) return "pixels have at most four numbers of at most 32 bits";
  const bool takes_channels = std::ranges::any_of(binder.kernel.arguments, is_channel_count);
  const bool packed = type.whole() && type.lane_bytes == 4 && type.lanes == 1 && !takes_channels &&
                      (pixels.empty() || pixels.size() == 4) && pixels != "gray";
  layout.holder = Holder::buffer;
  layout.sample = packed ? ValueType{ValueType::Kind::unsigned_whole, 1} : ValueType{type.kind, type.lane_bytes};
  layout.channels = packed || type.lanes > 1 ? (packed ? 4 : type.stored_lanes())
                    : pixels == "gray"       ? 1
                    : !pixels.empty()        ? static_cast<int>(pixels.size())
                    : takes_channels         ? binder.input().fewest_channels()
                                             : 1;
  const bool full_shorts = type.lane_bytes == 2 && type.kind == ValueType::Kind::unsigned_whole;
  layout.full_scale = !type.whole()                   ? stated_scale(binder)
                      : full_shorts                   ? 65535
                      : layout.sample.lane_bytes == 4 ? own_levels
                                                      : 255;
  return {};
}

}  // namespace

void choose_layouts(Binder& binder) {
  bool reads_a_plane = false;
  bool writes_a_plane = false;
  for (BoundArgument& argument : binder.kernel.arguments) {
    if (!argument.is_read() && !argument.is_written()) continue;
    if (std::string problem = choose_layout(binder, argument); !problem.empty()) {
      argument.role = Role::unbound;
      argument.description = std::move(problem);
    }
    const bool plane = argument.layout.channels == 1;
    const bool colour = !binder.input().gray || argument.role == Role::other_picture;
    reads_a_plane = reads_a_plane || (argument.is_read() && plane && colour);
    writes_a_plane = writes_a_plane || (argument.is_written() && plane);
  }
  binder.kernel.runs = reads_a_plane && writes_a_plane ? 3 : 1;
}

}  // namespace clview
