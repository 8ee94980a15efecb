#pragma once

#include <gtest/gtest.h>

#include <memory>
#include <string>
#include <vector>

#include "compute/pipeline.hpp"
#include "core/image/test_pattern.hpp"

namespace clview::test {

// The device that CLVIEW_TEST_DEVICE names, or the default one.
Device test_device();
Session& shared_session();

inline constexpr std::array every_method{Method::direct, Method::tiled, Method::strips};

std::shared_ptr<const Image> share(Image image);

// Filters as after -f, with their files loaded.
Chain chain_of(const std::vector<std::string>& filters);

Image run(const Job& job, Runs runs = Runs::few, Session& session = shared_session());

// For a job of one filter.
testing::AssertionResult matches_reference(const Job& job, Runs runs = Runs::few, Session& session = shared_session());

// Of the samples as stored; full scale is 1.
double largest_difference(const Image& a, const Image& b);

}  // namespace clview::test
