#pragma once

#include "core/test_pattern.hpp"

namespace clview::test {

using clview::make_picture;
using clview::Pattern;

}  // namespace clview::test
