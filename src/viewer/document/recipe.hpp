#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "compute/job.hpp"
#include "core/filters/operation.hpp"

// What the user edits, and the edits that are more than setting one value.
namespace clview::viewer {

struct Recipe {
  Chain chain;
  ChainSettings settings;

  bool operator==(const Recipe&) const = default;
};

Chain default_chain(bool opaque_image);

// The first filter of that name that is not bypassed.
Filter* first_active(Chain& chain, std::string_view name);

// Throws an Error at the limit.
Filter& insert_filter(Chain& chain, Chain::const_iterator position, Filter filter);

// Gives the chain an active rotate, at the front if it has none.
void ensure_rotate(Chain& chain);

// Returns the place of an active crop, which is added at the end if there is none.
std::size_t ensure_crop(Chain& chain);
void set_crop(Filter& crop, const Rectangle& kept);

// The picture that a filter gets. Nothing if an earlier one cannot run.
std::optional<ImageInfo> input_of(const Recipe& recipe, std::size_t index, const ImageInfo& picture);

// Adds to the first active rotate, if there is one. The angle stays within half a turn of zero.
void turn(Chain& chain, double degrees);

// Gives the first convolution the next preset, or adds one.
void next_preset(Chain& chain);

// Sets one of preset, weights and file, and drops the others, with the div and bias that belonged to them.
void set_weights_source(Filter& convolve, const std::string& key, Value value);

// Turns a preset or a file into typed weights. A file's own div and bias go with them.
void set_weights(Filter& convolve, Weights weights);

// Centred on the old anchor. New cells are zero.
Weights resized(const Weights& weights, int width, int height);

// The filter's `file`, or nothing.
std::string file_of(const Filter& filter);

// Its name, or for a custom filter its file's.
std::string title_of(const Filter& filter);

// Reads the filter's files again. Its sliders keep their values, unless a range has changed and no longer holds one.
void reload(Filter& filter);

// Whether add_file would take it. It never throws.
bool is_for_the_chain(const std::filesystem::path& path);

// Puts a .cl, kernel or chain file to use. A chain file replaces the chain. Throws Error, and then changes nothing.
void add_file(Chain& chain, const std::filesystem::path& path);

}  // namespace clview::viewer
