#include "viewer/document/recipe.hpp"

#include <algorithm>
#include <cmath>

#include "core/custom/annotation.hpp"
#include "core/filters/filter_table.hpp"
#include "core/parse/chain_text.hpp"
#include "core/parse/text.hpp"
#include "io/filter_pictures.hpp"
#include "system/error.hpp"
#include "system/files/files.hpp"

namespace clview::viewer {
namespace {

namespace fs = std::filesystem;

Filter& ensure_active(Chain& chain, const std::string& name, Chain::const_iterator position) {
  if (Filter* active = first_active(chain, name)) return *active;
  const auto bypassed = std::ranges::find(chain, name, &Filter::name);
  if (bypassed == chain.end()) return insert_filter(chain, position, {.name = name});
  bypassed->bypassed = false;
  return *bypassed;
}

void drop_weights_source(Filter& convolve) {
  for (const char* key : {"preset", "weights", "file"}) convolve.values.erase(key);
  convolve.file_weights.reset();
}

// A weights file has no line that starts with a filter's name and goes on as a filter does.
bool is_chain_file(const fs::path& path) {
  if (path.extension() == ".chain") return true;
  const std::string text = normalise_lines(read_text_file(path));
  return std::ranges::any_of(split(text, '\n'), [](std::string_view line) {
    const std::string_view name = trim(line.substr(0, line.find_first_of(":#")), " \t\",;");
    return std::ranges::contains(filter_table(), name, &FilterInfo::name);
  });
}

// The chosen kernel's arguments whose comments give a range.
std::vector<Parameter> ranged_arguments(const Filter& filter) {
  const auto* chosen = std::get_if<std::string>(find_value(filter.values, "kernel"));
  const Definition* kernel = filter.source ? filter.source->outline->kernel(chosen != nullptr ? *chosen : "") : nullptr;
  std::vector<Parameter> ranged;
  for (const Declared& argument : kernel != nullptr ? kernel->parameters : std::vector<Declared>{}) {
    const auto control = annotation_of(argument);
    if (control && (control->kind == ParameterKind::number || control->kind == ParameterKind::integer))
      ranged.push_back(*control);
  }
  return ranged;
}

}  // namespace

Chain default_chain(bool opaque_image) {
  return {parse_filter(opaque_image ? "rotate:0,border=black" : "rotate:0"), parse_filter("gaussian:1.5"),
          parse_filter("convolve:sharpen")};
}

Filter* first_active(Chain& chain, std::string_view name) {
  const auto found = std::ranges::find_if(chain, [&](const Filter& f) { return f.name == name && !f.bypassed; });
  return found == chain.end() ? nullptr : &*found;
}

Filter& insert_filter(Chain& chain, Chain::const_iterator position, Filter filter) {
  if (chain.size() >= max_filters) throw Error("the chain is at its limit of {} filters; remove one", max_filters);
  return *chain.insert(position, std::move(filter));
}

void ensure_rotate(Chain& chain) { ensure_active(chain, "rotate", chain.begin()); }

std::size_t ensure_crop(Chain& chain) {
  const Filter* crop = &ensure_active(chain, "crop", chain.end());
  return crop - chain.data();
}

void set_crop(Filter& crop, const Rectangle& kept) {
  crop.values["size"] = fmt::format("{}x{}", kept.size.width, kept.size.height);
  crop.values["x"] = 1.0 * kept.left;
  crop.values["y"] = 1.0 * kept.top;
}

std::optional<ImageInfo> input_of(const Recipe& recipe, std::size_t index, const ImageInfo& picture) try {
  ImageInfo info = at_depth(picture, recipe.settings.depth.value_or(picture.depth()));
  for (const Filter& filter : std::span(recipe.chain).first(index)) {
    if (!filter.bypassed) info = output_info(resolve(filter), info);
  }
  return info;
} catch (const Error&) {
  return std::nullopt;
}

void turn(Chain& chain, double degrees) {
  Filter* rotate = first_active(chain, "rotate");
  if (rotate == nullptr) return;
  const double angle = std::get<double>(effective_value(*rotate, "angle").value_or(0.0)) + degrees;
  // Rounding keeps sums such as 0.1 + 0.2 short in print, and adding zero turns -0 into 0.
  rotate->values["angle"] = std::round(std::remainder(angle, 360) * 1e6) / 1e6 + 0.0;
}

void next_preset(Chain& chain) {
  Filter& convolve = ensure_active(chain, "convolve", chain.end());
  const auto presets = convolution_presets();
  const auto name = std::get<std::string>(effective_value(convolve, "preset").value_or(presets.back().name));
  const auto position = std::ranges::find(presets, name, &Preset::name) - presets.begin();
  set_weights_source(convolve, "preset", presets[(position + 1) % presets.size()].name);
}

void set_weights_source(Filter& convolve, const std::string& key, Value value) {
  drop_weights_source(convolve);
  convolve.values.erase("div");
  convolve.values.erase("bias");
  convolve.values[key] = std::move(value);
}

void set_weights(Filter& convolve, Weights weights) {
  const ConvolutionWeights before = convolution_weights(convolve);
  if (before.div) convolve.values.emplace("div", *before.div);
  if (before.bias) convolve.values.emplace("bias", *before.bias);
  drop_weights_source(convolve);
  convolve.values["weights"] = std::move(weights);
}

Weights resized(const Weights& weights, int width, int height) {
  Weights result = Weights::centred(width, height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const int old_x = x - result.anchor_x + weights.anchor_x;
      const int old_y = y - result.anchor_y + weights.anchor_y;
      const bool inside = old_x >= 0 && old_y >= 0 && old_x < weights.width && old_y < weights.height;
      if (inside) result.at(x, y) = weights.at(old_x, old_y);
    }
  }
  return result;
}

std::string file_of(const Filter& filter) { return named_file(filter).value_or("").string(); }

std::string title_of(const Filter& filter) {
  return filter.source ? fs::path(file_of(filter)).filename().string() : filter.name;
}

void reload(Filter& filter) {
  const std::vector<Parameter> before = ranged_arguments(filter);
  load_files(filter);
  load_pictures(filter);
  for (const Parameter& scalar : ranged_arguments(filter)) {
    // A value may have been typed past its range on purpose.
    const bool same_range = std::ranges::any_of(before, [&](const Parameter& old) {
      return old.key == scalar.key && old.kind == scalar.kind && old.allowed == scalar.allowed;
    });
    const auto given = filter.values.find(scalar.key);
    auto* value = given == filter.values.end() ? nullptr : std::get_if<double>(&given->second);
    if (same_range || value == nullptr) continue;
    if (scalar.kind == ParameterKind::integer) *value = std::round(*value);
    *value = std::clamp(*value, scalar.allowed.low, scalar.allowed.high);
  }
}

bool is_for_the_chain(const fs::path& path) try {
  constexpr std::uintmax_t largest_worth_trying = 1 << 20;
  const std::string extension = lower_case(path.extension().string());
  if (extension == ".cl" || extension == ".chain") return true;
  constexpr std::array texts{".txt", ".csv", ".tsv", ".mat", ".con", ".kern"};
  if (!std::ranges::contains(texts, extension) || file_size(path) > largest_worth_trying) return false;
  Chain scratch;
  add_file(scratch, path);
  return true;
} catch (const std::exception&) {
  return false;
}

void add_file(Chain& chain, const fs::path& path) {
  const bool custom = path.extension() == ".cl";
  if (!custom && is_chain_file(path)) {
    Chain read = read_chain_file(path);
    for (Filter& filter : read) load_pictures(filter);
    chain = std::move(read);
    return;
  }
  const bool in_use = std::ranges::any_of(chain, [&](const Filter& filter) {
    return !filter.bypassed && !file_of(filter).empty() && same_file(file_of(filter), path);
  });
  if (in_use) return;

  Filter filter{.name = custom ? "custom" : "convolve", .values = {{"file", path.string()}}};
  load_files(filter);
  Filter* convolve = custom ? nullptr : first_active(chain, "convolve");
  if (convolve == nullptr) {
    insert_filter(chain, chain.end(), std::move(filter));
  } else {
    set_weights_source(*convolve, "file", path.string());
    convolve->file_weights = std::move(filter.file_weights);
  }
}

}  // namespace clview::viewer
