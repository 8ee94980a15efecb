// host-copy: the result passes through host memory. It needs no extension, so it works with any pair of drivers.
#include "interop/host_copy.hpp"

namespace clview {
namespace {

class UploadedTexture final : public Surface {
 public:
  UploadedTexture(Size size, Depth depth) : size_(size), depth_(depth), texture_(make_texture(size, depth)) {}

  [[nodiscard]] GLuint texture() const override { return texture_; }

  void fill(const Producer& producer) override {
    upload(texture_, size_, depth_, producer.run_and_map().data());
    glFinish();  // or the upload's time would be charged to drawing
    check_gl("glTexSubImage2D");
  }

 private:
  Size size_;
  Depth depth_;
  GlTexture texture_;
};

}  // namespace

SurfaceMaker open_host_copy() {
  return [](Size size, Depth depth) { return std::make_unique<UploadedTexture>(size, depth); };
}

}  // namespace clview
