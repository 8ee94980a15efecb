// Runs on any driver with a display. The arguments name the routes that must work there.
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>

#include "compute/pipeline.hpp"
#include "core/image/test_pattern.hpp"
#include "core/parse/chain_text.hpp"
#include "system/error.hpp"
#include "viewer/display/gl_window.hpp"
#include "viewer/display/texture.hpp"
#include "viewer/worker/textures.hpp"
#include "working_routes.hpp"

namespace clview::viewer {
namespace {

// Starting a driver is slow, so the tests share one window and one device.
struct Rig {
  GlWindow window;
  Textures textures{choose_viewer_device(list_platforms(), ""), Route::automatic};
  Pipeline pipeline{textures.session()};

  void load(Size size, Depth depth, Method method, std::string_view chain) {
    const auto image = std::make_shared<Image>(make_picture(size, {4, depth}, Pattern::noise));
    pipeline.load({.image = image, .chain = parse_chain(chain), .method = method},
                  {.spare_room = true, .rgba_result = true});
  }
  Delivery deliver() {
    const Producer producer{.enqueue_into = [&](const cl::Image& image) { pipeline.enqueue(image, {}); },
                            .run_and_map =
                                [&] {
                                  pipeline.enqueue(RunControl{});
                                  return pipeline.map();
                                }};
    return textures.deliver({pipeline.output().size, pipeline.output().depth(), pipeline.output_size_varies()},
                            producer);
  }
};
Rig* rig = nullptr;

bool holds(const Delivery& delivery, const Image& expected) {
  Image texture(delivery.room, expected.format());
  glBindTexture(GL_TEXTURE_2D, delivery.texture);
  glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, interop::texture_format(texture_format_of(expected.depth())).sample_type,
                texture.bytes().data());
  glFinish();
  for (int y = 0; y < expected.height(); ++y) {
    const auto wanted = expected.bytes().subspan(y * expected.row_bytes(), expected.row_bytes());
    if (!std::ranges::equal(wanted, texture.bytes().subspan(y * texture.row_bytes(), wanted.size()))) return false;
  }
  return true;
}

void expect_every_route_delivers(Size size, Depth depth, Method method, std::string_view chain) {
  rig->load(size, depth, method, chain);
  const Image expected = rig->pipeline.run();
  for (const Route route : working_routes) {
    rig->textures.select(route);
    EXPECT_TRUE(holds(rig->deliver(), expected)) << fmt::format(
        "{}, {}x{}, depth {}, {}, \"{}\"", name(route), size.width, size.height, name(depth), name(method), chain);
  }
}

std::ptrdiff_t open_descriptors() { return std::distance(std::filesystem::directory_iterator("/proc/self/fd"), {}); }

TEST(Textures, AutoTakesTheFirstRouteThatWorks) {
  rig->textures.select(Route::automatic);
  EXPECT_EQ(rig->textures.route(), working_routes.front());
}

TEST(Textures, DeliversTheResultExactlyAtEveryDepthAndMethod) {
  for (const Depth depth : {Depth::u8, Depth::u16, Depth::f32}) {
    for (const Method method : {Method::direct, Method::tiled, Method::strips}) {
      expect_every_route_delivers({1, 1}, depth, method, "");
      expect_every_route_delivers({131, 67}, depth, method, "convolve:sharpen");
    }
  }
}

TEST(Textures, DeliversFramesLargeEnoughForThePixelBuffer) {
  for (const Route route : working_routes) {
    rig->textures.select(route);
    for (const int height : {257, 521, 263}) {
      // A texture's first frame goes whole, and later ones in bands.
      for (const std::string_view chain : {"", "rotate:180", "gray", "rotate:2,canvas=expand"}) {
        rig->load({1031, height}, Depth::f32, Method::strips, chain);
        const Image expected = rig->pipeline.run();
        EXPECT_TRUE(holds(rig->deliver(), expected)) << name(route) << ", height " << height << ", " << chain;
      }
    }
  }
}

TEST(Textures, FollowsASizeThatChangesEveryFrameAndLeaksNoDescriptor) {
  const auto spin = [] {
    for (const Route route : working_routes) {
      rig->textures.select(route);
      for (int angle = 5; angle < 45; angle += 5) {
        rig->load({90, 41}, Depth::u8, Method::automatic, fmt::format("rotate:{},canvas=expand", angle));
        const Image expected = rig->pipeline.run();
        EXPECT_TRUE(holds(rig->deliver(), expected)) << name(route) << " at " << angle;
      }
    }
  };
  spin();
  const std::ptrdiff_t before = open_descriptors();
  spin();
  EXPECT_EQ(open_descriptors(), before);
}

TEST(Textures, LeavesTheLastTextureAloneWhileItFillsTheNext) {
  for (const Route route : working_routes) {
    rig->textures.select(route);
    rig->load({31, 17}, Depth::u8, Method::automatic, "");
    const Image expected = rig->pipeline.run();
    const Delivery last = rig->deliver();
    rig->load({31, 17}, Depth::u8, Method::automatic, "gray");
    EXPECT_NE(rig->deliver().texture, last.texture);
    EXPECT_TRUE(holds(last, expected)) << name(route);
  }
}

TEST(Textures, KeepsTheLastTextureThroughASwitchAndAFailure) {
  GLint limit = 0;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &limit);
  for (const Route route : working_routes) {
    rig->textures.select(route);
    rig->load({9, 5}, Depth::u8, Method::strips, "");
    const Image expected = rig->pipeline.run();
    const Delivery texture = rig->deliver();

    rig->textures.select(Route::automatic);
    rig->load({limit + 1, 1}, Depth::u8, Method::strips, "");
    EXPECT_THROW(rig->deliver(), Error);
    EXPECT_TRUE(holds(texture, expected)) << name(route);
    EXPECT_EQ(rig->textures.route(), working_routes.front());
  }
}

}  // namespace
}  // namespace clview::viewer

int main(int argc, char** argv) try {
  using namespace clview;
  using namespace clview::viewer;
  if (const auto status = run_as_child(argc, argv)) return *status;
  testing::InitGoogleTest(&argc, argv);
  Rig shared;
  for (const Route route : routes_by_preference) {
    if (std::find(argv + 1, argv + argc, name(route)) != argv + argc) working_routes.push_back(route);
  }
  if (working_routes.empty()) throw Error("usage: bridge_tests ROUTE...");
  rig = &shared;
  const int status = RUN_ALL_TESTS();
  rig = nullptr;
  return status;
} catch (const std::exception& error) {
  std::fputs(clview::describe(error).c_str(), stderr);
  return 1;
}
