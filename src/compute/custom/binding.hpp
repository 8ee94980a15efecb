#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "compute/custom/value_type.hpp"
#include "compute/job.hpp"
#include "compute/plan/plan.hpp"
#include "compute/programs/program.hpp"

// What each argument of a user's kernel is for, and how the kernel is launched. Working that out needs no OpenCL.
namespace clview {

// How a picture argument holds its pixels.
struct Layout {
  enum class Holder { float_image, unsigned_image, signed_image, buffer };

  Holder holder = Holder::float_image;
  ValueType sample;  // in a buffer
  int channels = 4;  // 1 is grey, or one of R, G and B
  bool bgra = false;
  float full_scale = 1;
  int pad = 0;

  // Whether the chain's own images will do.
  [[nodiscard]] bool is_native() const {
    return holder == Holder::float_image && channels == 4 && !bgra && full_scale == 1 && pad == 0;
  }
};

enum class Role {
  unbound,
  input,
  output,
  in_place,  // both
  previous,
  other_picture,
  weights,
  numbers,  // that a key gives to a pointer
  sampler,
  local,
  value,
  time,
  index,
  mouse
};

// What would bind an argument that is not bound.
enum class Lack { nothing, key, weights };

struct BoundArgument {
  KernelArgument declared;
  std::optional<ValueType> type;  // its own, or of what it points to
  Role role = Role::unbound;
  std::size_t picture = 0;  // of another picture: its place among the pass's inputs
  Layout layout;
  std::vector<double> values;  // a scalar's lanes, a pointer's numbers, or local memory's bytes
  std::string description;     // of what it gets, or of why it is unbound
  Lack lacks = Lack::nothing;
  bool is_a_size = false;
  bool normalised = false;  // a sampler's coordinates run from 0 to 1

  [[nodiscard]] bool is_image() const { return declared.type.starts_with("image"); }
  [[nodiscard]] bool is_pointer() const { return declared.type.ends_with('*'); }
  [[nodiscard]] bool is_read() const {
    return role == Role::input || role == Role::in_place || role == Role::previous || role == Role::other_picture;
  }
  [[nodiscard]] bool is_written() const { return role == Role::output || role == Role::in_place; }
};

// What a file asks about its range, beyond its own item's place.
enum class RangeQueries { none, sizes, groups };

struct BoundKernel {
  std::string name;
  std::vector<BoundArgument> arguments;
  Size output;
  int runs = 1;  // 3 where it takes R, G and B in turn
  int dimensions = 2;
  Extent range{1, 1};  // a multiple of the group
  Extent group{};      // zeros where any will do
  std::size_t largest_group = 1;
  RangeQueries queries = RangeQueries::none;
};

// What the driver says of one compiled kernel.
struct KernelLimits {
  Extent required_group{};
  std::size_t largest_group = 1;
  std::size_t local_bytes = 0;
  std::size_t private_bytes = 0;
};

struct CustomBinding {
  std::vector<BoundKernel> kernels;  // in turn
  int repeat = 1;
  bool keeps_alpha = false;
  CustomInterface interface;
};

struct BindingRequest {
  const CustomPass& pass;
  std::vector<Size> input_sizes;  // as the pass's inputs
  Size output;
  const std::vector<KernelSignature>& signatures;
  std::function<KernelLimits(const std::string&)> limits_of;
  const DeviceLimits& device;
  bool ignore_stale_names = false;
};

// Throws UnboundKernel if the source and the keys leave an argument open, and UsageError for a wrong key.
CustomBinding bind_custom(const BindingRequest& request);

// The user's text, with the defines, made to follow the filter's border where it reads through a sampler argument, and
// to see the whole picture as its range.
// `unrolls` marks its short loops for Clang, which unrolls few of them by itself.
ProgramSource custom_program(const CustomKernel& custom, bool unrolls = false);

// As after a sampler argument's name.
inline const Value normalised_coordinates{"normalized"};

// Whether that program has kernels/custom/whole_range.h, which needs a third dimension in each launch.
bool sees_whole_range(const CustomKernel& custom);

RangeQueries range_queries(const std::vector<const Definition*>& code);

}  // namespace clview
