#pragma once

#include <string>

namespace clview {

// Defines SIDE, and NETWORK: statements that find the medians of `rows` squares, each one row below the last. They read
// TAKE(column, row), compare Keys with lesser and greater, and end in GIVE(square, median).
// Each row is sorted once, and neighbouring squares share the merging of the rows that they share (Adams, 2021).
std::string median_network(int side, int rows);

}  // namespace clview
