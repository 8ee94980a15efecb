#pragma once

#include <unistd.h>

#include <filesystem>

#include "harness.hpp"
#include "system/files/files.hpp"

namespace clview::test {

// A fixture that runs kernels from a file of its own, on `image_`.
class CustomFile : public testing::Test {
 protected:
  void TearDown() override { std::filesystem::remove(path_); }

  Job job_for(std::string_view text, const std::string& keys = "") const {
    write_file(path_, text);
    return {image_, chain_of({"custom:" + path_.string() + keys})};
  }

  std::filesystem::path path_ =
      std::filesystem::path(testing::TempDir()) / fmt::format("{}_clview_custom_test.cl", getpid());
  std::shared_ptr<const Image> image_ = share(make_picture({23, 17}, {3, Depth::f32}, Pattern::noise));
};

}  // namespace clview::test
