#include "compute/plan/lowering.hpp"

#include <algorithm>
#include <cmath>

namespace clview {
namespace {

// The sRGB curve magnifies an error in the darkest linear values this much.
constexpr double steepest_srgb_slope = 12.92;

// What a surface's numbers mean.
struct Encoding {
  bool premultiplied = false;
  bool decoded = false;  // from sRGB, for --linear
};

struct Link {
  int filter_index = 0;
  Operation operation;
  ImageInfo output;
  bool moves_only = false;

  [[nodiscard]] bool is_custom() const { return std::holds_alternative<CustomKernel>(operation); }
};

// By how much an operation can multiply an error in its input.
double amplification(const Operation& operation) {
  if (const auto* blur = std::get_if<SeparableBlur>(&operation))
    return 1 + 2 * std::abs(blur->unsharp_amount.value_or(0));
  const auto* convolution = std::get_if<Convolution>(&operation);
  return convolution != nullptr ? std::max(gain(*convolution), 1.0) : 1;
}

class Lowering {
 public:
  Lowering(const ImageInfo& source, Method method, const Device& device) : device_(device), picture_(source) {
    plan_.method = method;
    current_ = plan_.add_surface(source.size, source.depth());
  }

  Plan run(const Chain& chain, const ChainSettings& settings) && {
    change_depth(settings.depth.value_or(picture_.depth()));
    linear_ = settings.linear && picture_.color_space == ColorSpace::srgb;

    const std::vector<Link> links = resolve_links(chain);
    for (auto link = links.begin(); link != links.end(); ++link) {
      const auto next = std::find_if(link + 1, links.end(), [](const Link& later) { return !later.moves_only; });
      const std::size_t first_pass = plan_.passes.size();
      add_link(*link, next == links.end() ? nullptr : &*next);
      picture_ = link->output;
      for (std::size_t i = first_pass; i < plan_.passes.size(); ++i) plan_.passes[i].filter_index = link->filter_index;
    }
    if (plan_.passes.empty() || !has({}) || stored_depth() != picture_.depth()) convert({}, picture_.depth());
    plan_.output = picture_;
    plan_.output.format.channels = 4;
    return std::move(plan_);
  }

 private:
  [[nodiscard]] std::vector<Link> resolve_links(const Chain& chain) const {
    std::vector<Link> links;
    ImageInfo picture = picture_;
    for (std::size_t i = 0; i < chain.size(); ++i) {
      if (chain[i].bypassed) continue;
      Operation operation = resolve(chain[i]);
      const auto* rotation = std::get_if<Rotation>(&operation);
      const bool moves_only = rotation != nullptr && moves_exactly(*rotation, picture.size);
      picture = output_info(operation, picture);
      links.push_back({static_cast<int>(i), std::move(operation), picture, moves_only});
    }
    return links;
  }

  // A wider depth needs no pass of its own, since kernels read any depth.
  void change_depth(Depth depth) {
    const ImageInfo changed = at_depth(picture_, depth);
    if (depth < picture_.depth()) {
      encoding_.decoded = picture_.linear_light();
      convert({}, depth);
    }
    picture_ = changed;
  }

  // next is the next link that changes values, if there is one.
  void add_link(const Link& link, const Link* next) {
    if (link.moves_only) {
      const int source = std::exchange(current_, plan_.add_surface(link.output.size, stored_depth()));
      return add_exact_turn(plan_, source, current_, std::get<Rotation>(link.operation), picture_.opaque);
    }
    const bool is_gray = std::holds_alternative<Grayscale>(link.operation);
    const Encoding wanted{.premultiplied = !link.is_custom(), .decoded = linear_};
    const bool is_last = next == nullptr && !linear_;
    const Encoding after{.premultiplied = !is_last && (next == nullptr || !next->is_custom()), .decoded = linear_};
    const Depth depth = is_last ? picture_.depth() : working_depth(link.output, next);

    // The mean of R, G and B is the same with or without alpha, so it joins the conversion.
    if (is_gray && has({encoding_.premultiplied, linear_})) return convert(after, depth, true);
    if (!has(wanted)) convert(wanted, working_depth(picture_, &link));
    if (is_gray) return convert(after, depth, true);
    if (link.is_custom()) return add_custom(std::get<CustomKernel>(link.operation), depth);

    const int source = std::exchange(current_, plan_.add_surface(link.output.size, depth));
    const Stage stage{
        plan_,      device_, source, current_, picture_, link.output, !after.premultiplied && !link.output.opaque,
        tolerance()};
    if (const auto* rotation = std::get_if<Rotation>(&link.operation)) add_passes(stage, *rotation);
    if (const auto* blur = std::get_if<SeparableBlur>(&link.operation)) add_passes(stage, *blur);
    if (const auto* convolution = std::get_if<Convolution>(&link.operation)) add_passes(stage, *convolution);
    encoding_ = after;
  }

  // A user's kernel needs images, whatever the method.
  void add_custom(const CustomKernel& custom, Depth depth) {
    move_to(Memory::image);
    const int source = std::exchange(current_, plan_.add_surface(picture_.size, depth));
    plan_.surfaces[current_].memory = Memory::image;
    plan_.add_pass(Routine::custom, source, current_).custom = custom;
    move_to(plan_.surfaces.front().memory);
    encoding_.premultiplied = false;
    // An integer picture is clamped after each filter, which its storage does not see to here.
    if (depth == Depth::f32 && picture_.depth() != Depth::f32) {
      convert(encoding_, depth);
      plan_.passes.back().arguments.finish.clamps = 1;
    }
  }

  void move_to(Memory memory) {
    if (plan_.surfaces[current_].memory == memory) return;
    const int source = std::exchange(current_, plan_.add_surface(picture_.size, stored_depth()));
    plan_.surfaces[current_].memory = memory;
    plan_.add_pass(Routine::copy, source, current_);
  }

  void convert(Encoding wanted, Depth depth, bool grays = false) {
    const int source = std::exchange(current_, plan_.add_surface(picture_.size, depth));
    kernel::Arguments& arguments = plan_.add_pass(Routine::convert, source, current_).arguments;
    if (wanted.decoded != encoding_.decoded)
      arguments.curve = wanted.decoded ? kernel::CURVE_DECODE : kernel::CURVE_ENCODE;
    const bool touches_alpha = !picture_.opaque && !has(wanted);
    arguments.from_premultiplied = touches_alpha && encoding_.premultiplied;
    arguments.to_premultiplied = touches_alpha && wanted.premultiplied;
    arguments.grays = grays;
    arguments.finish.filters_alpha = !picture_.opaque;
    encoding_ = wanted;
  }

  [[nodiscard]] bool has(Encoding wanted) const {
    return wanted.decoded == encoding_.decoded && (picture_.opaque || wanted.premultiplied == encoding_.premultiplied);
  }

  [[nodiscard]] Depth stored_depth() const { return plan_.surfaces[current_].depth; }

  // Less than a level keeps the rounded result within one. Deeper pictures leave room for their own rounding.
  [[nodiscard]] double tolerance() const {
    return (picture_.depth() == Depth::u8 ? 0.95 / 255 : 0.8e-4) / (linear_ ? steepest_srgb_slope : 1);
  }

  // The narrowest storage whose rounding the reader of a picture will not magnify into sight.
  [[nodiscard]] Depth working_depth(const ImageInfo& picture, const Link* reader) const {
    if (picture.depth() == Depth::f32 || (picture.opaque && !linear_)) return picture.depth();
    const double factor = reader == nullptr ? 1 : amplification(reader->operation);
    return holds(Depth::u16, tolerance() / (4 * factor)) ? Depth::u16 : Depth::f32;
  }

  const Device& device_;
  Plan plan_;
  int current_ = 0;
  ImageInfo picture_;
  Encoding encoding_;
  bool linear_ = false;
};

}  // namespace

bool holds(Depth depth, double tolerance) {
  return depth == Depth::f32 || tolerance >= 0.5 / (depth == Depth::u8 ? 255 : 65535);
}

Plan lower_chain(const ImageInfo& source, const Chain& chain, const ChainSettings& settings, Method method,
                 const Device& device) {
  return Lowering(source, method, device).run(chain, settings);
}

}  // namespace clview
