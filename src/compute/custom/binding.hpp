#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "compute/job.hpp"
#include "compute/programs/program.hpp"
#include "core/filters/operation.hpp"

namespace clview {

enum class ArgumentRole { input, output, sampler, weights, time, index, integer, number };

struct BoundArgument {
  ArgumentRole role = ArgumentRole::number;
  double value = 0;
};

struct CustomBinding {
  std::size_t kernel = 0;  // in Program::kernels
  std::vector<BoundArgument> arguments;
  CustomInterface interface;
};

// Whether a name in the filter that the file no longer has is an error. While a file is being edited, it is not.
enum class StaleNames { refuse, ignore };

// Works out what each argument of the user's kernel is for. Throws an Error that names one that cannot be bound.
CustomBinding bind_custom(const CustomKernel& custom, const std::vector<KernelSignature>& signatures, Size size,
                          StaleNames stale);

// What a file asks about its range, beyond its own item's place.
enum class RangeQueries { none, sizes, groups };

struct CustomProgram {
  ProgramSource source;
  RangeQueries queries = RangeQueries::none;
};

// The user's text, made to follow the filter's border where it reads through a sampler argument, and to see the whole
// picture as its range.
CustomProgram custom_program(const CustomKernel& custom);

}  // namespace clview
