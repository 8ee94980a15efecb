#pragma once

#include <gtest/gtest.h>

#include <memory>
#include <string>
#include <vector>

#include "compute/pipeline.hpp"
#include "compute/plan/plan.hpp"
#include "core/image/test_pattern.hpp"

namespace clview::test {

// The device that CLVIEW_TEST_DEVICE names, or the default one.
Device test_device();
Session& shared_session();

inline constexpr std::array every_method{Method::direct, Method::tiled, Method::strips};

std::shared_ptr<const Image> share(Image image);

// Filters as after -f, with their files loaded.
Chain chain_of(const std::vector<std::string>& filters);

Image run(const Job& job, const LoadOptions& options = {}, Session& session = shared_session());

// For a job of one filter.
testing::AssertionResult matches_reference(const Job& job, const LoadOptions& options = {},
                                           Session& session = shared_session());

Plan plan_for(const Job& job, const Session& session = shared_session(), const LoadOptions& options = {});
// Of its built-in passes, in order.
std::vector<std::string_view> kernel_files(const Plan& plan);

Image premultiplied_floats(const Image& image);

// To the bit, however many channels hold them.
bool same_pixels(const Image& a, const Image& b);
// Of the samples as stored; full scale is 1.
double largest_difference(const Image& a, const Image& b);

}  // namespace clview::test
