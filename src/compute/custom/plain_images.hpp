#pragma once

#include <optional>

#include "compute/run/step.hpp"

// The host's side of kernels/custom/plain_images.h.
namespace clview {

// Whether kernels run in this process, on images whose pixels lie row by row where a map shows them.
inline bool can_have_plain_images(const Device& device) { return device.has_clang_vectors; }

// With a depth, every image must be RGBA of that depth.
ProgramSource with_plain_images(const ProgramSource& source, std::optional<Depth> depth = std::nullopt);

// The driver would copy a zero into each pixel in turn.
void clear_plain_image(const Session& session, const cl::Image2D& image);

// Sets an argument that is an image or a buffer.
void set_memory(const Session& session, cl::Kernel& kernel, cl_uint index, const cl::Memory& memory, bool plain_images);

// What stands for a sampler.
cl_int sampler_bits(SamplerKind kind);

}  // namespace clview
