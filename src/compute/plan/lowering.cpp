#include "compute/plan/lowering.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>
#include <stdexcept>

#include "compute/routines/routines.hpp"

namespace clview {
namespace {

// The sRGB curve magnifies an error in the darkest linear values this much.
constexpr double steepest_srgb_slope = 12.92;

static_assert(kernel::MOST_STEPS == 8, "kernels/common/steps.h spells them out");

// What the numbers mean at some point of the chain.
struct Encoding {
  bool premultiplied = false;
  bool decoded = false;  // from sRGB to linear light
};

// A filter that is not bypassed.
struct Link {
  int filter_index = 0;
  Operation operation;
  ImageInfo output;
  bool moves_only = false;  // every sample of its result is one of its input's, so any encoding serves
  std::string name;         // by which a later filter reads its result; empty if none does

  [[nodiscard]] bool is_custom() const { return std::holds_alternative<CustomKernel>(operation); }
  [[nodiscard]] bool premultiplies() const { return !is_custom() && !std::holds_alternative<Levels>(operation); }
  [[nodiscard]] bool is_per_pixel() const { return std::holds_alternative<Grayscale>(operation); }
};

// The words that a custom filter's keys give to its arguments, of which some may name pictures.
std::set<std::string> words_given(const Operation& operation) {
  std::set<std::string> given;
  const auto* custom = std::get_if<CustomKernel>(&operation);
  if (custom == nullptr) return given;
  for (const KernelCall& call : custom->calls) {
    for (const auto& [key, value] : call.arguments) {
      if (const auto* word = std::get_if<std::string>(&value)) given.insert(*word);
    }
  }
  return given;
}

bool is_read_by(std::span<const Link> links, const std::string& name) {
  return std::ranges::any_of(links, [&](const Link& link) { return words_given(link.operation).contains(name); });
}

std::vector<Link> resolve_links(const Chain& chain, ImageInfo info) {
  std::vector<Link> links;
  for (std::size_t i = 0; i < chain.size(); ++i) {
    if (chain[i].bypassed) continue;
    Operation operation = resolve(chain[i]);
    const Size input = info.size;
    info = output_info(operation, info);
    const bool moves_only =
        moves_exactly(operation, input) || (std::holds_alternative<RankFilter>(operation) && info.opaque);
    links.push_back({static_cast<int>(i), std::move(operation), info, moves_only});
  }
  for (std::size_t i = 0; i < links.size(); ++i) {
    const auto* name = std::get_if<std::string>(find_value(chain[links[i].filter_index].values, "as"));
    if (name != nullptr && is_read_by(std::span(links).subspan(i + 1), *name)) links[i].name = *name;
  }
  return links;
}

// Per-pixel steps wait in `steps_` until a pass takes them: the next one as it reads, or the last one as it writes.
class Lowering {
 public:
  Lowering(const ImageInfo& source, const Job& job, const LoadOptions& options, Draft& draft)
      : draft_(draft),
        options_(options),
        info_(at_depth(source, job.settings.depth.value_or(source.depth()))),
        linear_(job.settings.linear && info_.has_curves()),
        links_(resolve_links(job.chain, info_)),
        next_(links_.begin()),
        own_curves_(linear_ && info_.has_own_curves() && next_reader() != nullptr) {
    // A wider depth needs no step, since kernels read any depth.
    if (info_.depth() < source.depth()) {
      if (source.linear_light()) add_step(kernel::STEP_ENCODE);
      add_rounding();
    }
    if (options.rgba_result || source.format.channels == 4) draft_.opaque_colour_channels = 4;
    const bool feeds_custom = !links_.empty() && links_.front().is_custom() && steps_ == 0 && !linear_;
    current_ = draft_.add_surface(feeds_custom ? custom_storage(source.size, source.depth())
                                               : draft_.storage_for(source.size, source.format));
  }

  void run() {
    if (own_curves_) decode_by_own_curves();
    if (is_read_by(links_, "original")) {
      draft_.filter_index = links_.front().filter_index;
      named_["original"] = as_custom_input();
    }
    while (next_ != links_.end()) {
      const Link& link = *next_++;
      if (!link.is_per_pixel() || draft_.plan.passes.empty()) draft_.filter_index = link.filter_index;
      std::visit([&](const auto& operation) { this->add(link, operation); }, link.operation);
      if (!link.name.empty()) named_[link.name] = as_custom_input();
    }
    encode_as({});
    move_to(draft_.plan.memory);
    if (own_curves_) follow_own_curves(storage_for_next(info_.depth()), false);
    if (draft_.plan.passes.empty() || steps_ != 0 || stored().format.depth != info_.depth())
      convert(storage_for_next(info_.depth()));

    Plan& plan = draft_.plan;
    plan.result = current_;
    plan.surfaces.front().lifetime = plan.surfaces[current_].lifetime = Lifetime::external;
    plan.output = info_;
    plan.output.format = stored().format;
  }

 private:
  void add(const Link& link, const Grayscale& /*gray*/) {
    if (!info_.gray) {
      // The mean of R, G and B is the same with or without alpha.
      encode_as({encoding_.premultiplied, linear_});
      add_step(kernel::STEP_GRAY);
      if (rounds_between_filters()) add_rounding();
    }
    info_ = link.output;
  }

  [[nodiscard]] Memory custom_memory() const {
    return runs_kernels_apart(draft_.device, options_) ? draft_.plan.memory : Memory::image;
  }

  [[nodiscard]] Storage custom_storage(Size size, Depth depth) const { return {size, rgba(depth), custom_memory()}; }

  // A user's kernel takes no steps, and needs RGBA of the exact size, whatever the method.
  int as_custom_input() {
    encode_as({.decoded = linear_});
    if (steps_ != 0 || stored().format.channels != 4) {
      move_to(draft_.plan.memory);
      convert(draft_.storage_for(info_.size, rgba(working_depth(nullptr))));
    }
    move_to(custom_memory());
    return current_;
  }

  int upload(const std::shared_ptr<const Image>& picture) {
    const bool decodes = linear_ && picture->info.has_curves();
    const int surface = draft_.add_surface(custom_storage(picture->size(), decodes ? Depth::f32 : picture->depth()),
                                           Lifetime::persistent);
    draft_.plan.passes.push_back({{}, surface, Upload{picture, decodes}, draft_.filter_index});
    return surface;
  }

  void add(const Link& link, const CustomKernel& custom) {
    CustomPass work{custom, info_};
    std::vector<int> inputs{as_custom_input()};
    for (const std::string& word : words_given(link.operation)) {
      if (!custom.pictures.contains(word) && !named_.contains(word)) continue;
      inputs.push_back(named_.contains(word) ? named_.at(word) : upload(custom.pictures.at(word)));
      work.other_inputs.push_back(word);
    }
    info_ = link.output;
    const Link* reader = next_reader();
    const Depth depth = reader == nullptr && !linear_ ? info_.depth() : working_depth(reader);
    current_ = draft_.add_surface(custom_storage(info_.size, depth));
    draft_.plan.passes.push_back({inputs, current_, std::move(work), draft_.filter_index});
    // An integer picture is clamped after each filter, which its storage does not see to here.
    if (depth == Depth::f32 && info_.depth() != Depth::f32) add_step(kernel::STEP_CLAMP);
  }

  // Any other operation is a pass or several, from its own add_passes.
  template <class Built>
  void add(const Link& link, const Built& operation) {
    move_to(draft_.plan.memory);
    if (!link.moves_only) encode_as({.premultiplied = link.premultiplies(), .decoded = linear_});
    Placement at{.draft = draft_,
                 .source = {current_, std::exchange(steps_, 0)},
                 .input = info_,
                 .output = link.output,
                 .tolerance = tolerance(),
                 .stepped_depth = working_depth(&link),
                 .linear_light = encoding_.decoded};
    at.original = at.source;
    // A curve leaves only the range from 0 to 1 as it is.
    if (linear_ && (at.output.peak > 1 || at.output.trough < 0))
      at.output.trough = -std::numeric_limits<float>::infinity();
    info_ = link.output;
    note_size_varies(link.operation);

    const auto fuses = [&] {
      return link.name.empty() && next_ != links_.end() && next_->is_per_pixel() && next_->name.empty();
    };
    if (fuses() && !info_.gray && rounds_between_filters()) add_rounding();
    for (; fuses(); ++next_) add(*next_, Grayscale{});
    const Link* reader = next_reader();
    encode_as(reader == nullptr ? Encoding{} : Encoding{reader->premultiplies(), linear_});
    current_ =
        draft_.add_surface(storage_for_next(reader == nullptr && !own_curves_ ? info_.depth() : working_depth(reader)));
    at.target = {current_, std::exchange(steps_, 0)};
    add_passes(at, operation);
  }

  // Curves that are tables cannot be steps, so they get a pass at each end of the chain.
  void decode_by_own_curves() {
    draft_.filter_index = links_.front().filter_index;
    const int channels = links_.front().is_custom() ? 4 : info_.fewest_channels();
    follow_own_curves(draft_.storage_for(info_.size, {channels, Depth::f32}), true);
  }

  void follow_own_curves(const Storage& storage, bool decodes) {
    const Access source{std::exchange(current_, draft_.add_surface(storage)), std::exchange(steps_, 0)};
    add_curves(draft_, source, current_, info_, decodes);
  }

  void note_size_varies(const Operation& operation) {
    const auto* rotation = std::get_if<Rotation>(&operation);
    if (rotation != nullptr && rotation->canvas != Rotation::Canvas::keep) draft_.plan.output_size_varies = true;
    draft_.elastic = options_.spare_room && draft_.plan.output_size_varies &&
                     std::none_of(next_, links_.end(), std::mem_fn(&Link::is_custom));
  }

  // The next link that changes values, if there is one.
  [[nodiscard]] const Link* next_reader() const {
    const auto found = std::find_if(next_, links_.end(), [](const Link& link) { return !link.moves_only; });
    return found == links_.end() ? nullptr : &*found;
  }

  [[nodiscard]] Storage storage_for_next(Depth depth) const {
    const bool needs_rgba = next_ == links_.end() ? options_.rgba_result : next_->is_custom();
    return draft_.storage_for(info_.size, {needs_rgba ? 4 : info_.fewest_channels(), depth});
  }

  [[nodiscard]] Storage stored() const { return draft_.plan.storage(current_); }

  void move_to(Memory memory) {
    if (stored().memory == memory) return;
    const int source = std::exchange(current_, draft_.add_surface({stored().size, stored().format, memory}));
    draft_.plan.passes.push_back({{source}, current_, Copy{}, draft_.filter_index});
  }

  void convert(const Storage& storage) {
    const int source = std::exchange(current_, draft_.add_surface(storage));
    add_conversion(draft_, {source, std::exchange(steps_, 0)}, {current_}, info_);
  }

  void add_step(int step) { steps_ = with_step(steps_, step); }

  void add_rounding() { add_step(info_.depth() == Depth::u8 ? kernel::STEP_ROUND_8 : kernel::STEP_ROUND_16); }

  void encode_as(Encoding wanted) {
    const bool curves = wanted.decoded != encoding_.decoded && !own_curves_;
    const bool changes_alpha = !info_.opaque && (curves || wanted.premultiplied != encoding_.premultiplied);
    if (changes_alpha && encoding_.premultiplied) add_step(kernel::STEP_UNPREMULTIPLY);
    if (curves) add_step(wanted.decoded ? kernel::STEP_DECODE : kernel::STEP_ENCODE);
    if (changes_alpha && wanted.premultiplied) add_step(kernel::STEP_PREMULTIPLY);
    encoding_ = wanted;
  }

  // Such a picture gives the same pixels as one that is saved after each filter, so steps round where storage would.
  [[nodiscard]] bool rounds_between_filters() const { return info_.depth() != Depth::f32 && info_.opaque && !linear_; }

  // Less than a level keeps the rounded result within one. Deeper pictures leave room for their own rounding.
  [[nodiscard]] double tolerance() const {
    const double encoded = info_.depth() == Depth::u8 ? 0.95 / 255 : 0.8e-4;
    if (!own_curves_) return encoded / (linear_ ? steepest_srgb_slope : 1);
    // A power curve magnifies an error without limit as it nears black.
    double least = encoded / steepest_srgb_slope;
    for (const ToneCurve& curve : info_.profile->decoding) least = std::min(least, curve(encoded) - curve(0));
    return least;
  }

  // The narrowest storage whose rounding the picture's reader will not magnify into sight.
  [[nodiscard]] Depth working_depth(const Link* reader) const {
    if (own_curves_) return Depth::f32;
    if (info_.depth() == Depth::f32 || rounds_between_filters()) return info_.depth();
    const double factor = reader == nullptr ? 1 : amplification(reader->operation);
    return holds(Depth::u16, tolerance() / (4 * factor)) ? Depth::u16 : Depth::f32;
  }

  Draft& draft_;
  const LoadOptions& options_;
  ImageInfo info_;  // after the steps
  const bool linear_;
  const std::vector<Link> links_;
  std::vector<Link>::const_iterator next_;
  const bool own_curves_;
  std::map<std::string, int> named_;  // the surfaces that later filters read
  int current_ = 0;
  kernel::Steps steps_ = 0;
  Encoding encoding_;  // after the steps
};

void add_survey(Draft& draft, const Job& job) {
  Plan& plan = draft.plan;
  draft.filter_index = -1;
  Placement at{.draft = draft, .source = {plan.result}, .input = plan.output};
  plan.extent = at.extent = add_extent(at, Lifetime::persistent);
  if (job.histogram) plan.counts = add_histogram(at, job.histogram_range);
}

}  // namespace

Plan lower_chain(const ImageInfo& source, const Job& job, const DeviceTraits& device, const LoadOptions& options,
                 Method method, Memory memory) {
  Draft draft{.plan = {.method = method, .memory = memory}, .device = device};
  Lowering(source, job, options, draft).run();
  if (job.extent || job.histogram) add_survey(draft, job);
  return std::move(draft.plan);
}

}  // namespace clview
