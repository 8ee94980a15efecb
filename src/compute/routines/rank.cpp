// Picks the routines for median, erode and dilate.
#include "compute/routines/shapes.hpp"

namespace clview {
namespace {

kernel::Ranking ranking(const Placement& at, const RankFilter& filter, Size footprint) {
  const Depth depth = at.source.steps == 0 ? at.source_storage().format.depth : Depth::f32;
  return {.footprint = at.footprint(footprint),
          .bits = 8 << static_cast<int>(depth),
          .greatest = filter.rank == RankFilter::Rank::greatest};
}

// Its kernels take samples as they are stored, so any steps get passes of their own.
void add_ranking_in_strips(Placement at, const RankFilter& filter) {
  Draft& draft = at.draft;
  if (at.source.steps != 0 || (!at.output.opaque && !at.source_storage().format.has_alpha())) {
    const Depth depth = at.input.opaque || at.input.depth() == Depth::u8 ? at.stepped_depth : Depth::f32;
    const int stepped = draft.add_surface(draft.storage_for(at.input.size, {at.output.fewest_channels(), depth}));
    add_conversion(draft, std::exchange(at.source, {stepped}), {stepped}, at.input);
  }
  const Access target = at.target;
  const PixelFormat format = at.source_storage().format;
  const bool converts = target.steps != 0 || at.target_storage().format != format;
  if (converts) at.target = {draft.add_surface({at.output.size, format, Memory::buffer})};
  const kernel::Ranking own = ranking(at, filter, {filter.side(), filter.side()});
  if (filter.rank != RankFilter::Rank::median || filter.radius == 0) {
    strips::add_extremes(at, own, filter);
  } else if (!strips::add_median_network(at, own)) {
    strips::add_median_histogram(at, own);
  }
  if (converts) add_conversion(draft, at.target, target, at.output);
}

void add_square_by_axis(const Placement& at, const RankFilter& filter) {
  const auto [rows, columns] = at.split_by_axis(at.source.steps == 0 ? at.source_storage().format.depth : Depth::f32);
  kernel::Ranking across = ranking(rows, filter, {filter.side(), 1});
  across.along_rows = 1;
  direct::add_extremes(rows, across, {filter.side()});
  direct::add_extremes(columns, ranking(columns, filter, {1, filter.side()}), {filter.side()});
}

}  // namespace

void add_passes(Placement at, const RankFilter& filter) {
  at.place_footprint(filter.border, filter.radius, filter.radius);
  at.epilogue.filters_alpha = !at.output.opaque;
  if (add_flat(at, filter)) return;
  if (at.method() == Method::strips) return add_ranking_in_strips(at, filter);
  const kernel::Ranking own = ranking(at, filter, {filter.side(), filter.side()});
  if (filter.rank == RankFilter::Rank::median && filter.radius > 0) {
    if (at.method() == Method::tiled && tiled::add_median_network(at, own)) return;
    return direct::add_median(at, own);
  }
  if (!filter.disc && filter.side() >= tuning::shortest_square_by_axis) return add_square_by_axis(at, filter);
  std::vector<int> lengths;
  for (int x = -filter.radius; x <= filter.radius; ++x) lengths.push_back(2 * filter.reach_at(x) + 1);
  direct::add_extremes(at, own, lengths);
}

}  // namespace clview
