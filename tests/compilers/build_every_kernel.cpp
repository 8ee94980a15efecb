// Builds every kernel, general and specialised, for the default device, and runs none. So it can check a compiler whose
// hardware is not here. It fails if a build fails, or if a kernel that `auto` takes spills many registers to memory.
//   build_every_kernel [METHOD...] [--quick]
#include <fmt/format.h>

#include <atomic>
#include <map>

#include "compute/custom/staging.hpp"
#include "compute/programs/program.hpp"
#include "compute/run/step.hpp"
#include "core/parse/chain_text.hpp"
#include "system/process/parallel.hpp"

namespace clview {
namespace {

// For each hardware thread. Intel's driver rounds any use of scratch memory up to this, such as for one call's
// argument.
constexpr cl_ulong most_spilled_bytes = 1024;

constexpr const char* per_channel = "convolve:file=per-channel.kern";
const Weights blur = Weights::centred(3, 1, {1, 2, 1});

std::string uneven_weights(int width, int height) {
  std::string text = "convolve:weights=";
  for (int i = 0; i < width * height; ++i)
    text += fmt::format("{}{}", i == 0 ? "" : i % width == 0 ? ";" : " ", 1 + i * i % 7);
  return text;
}

std::vector<std::string> filters() {
  return {"rotate:30,border=black",
          "rotate:30,interp=cubic",
          "gaussian:1.5",
          "gaussian:2.5",
          "gaussian:7",
          "gaussian:30",
          "unsharp:2",
          "box:11",
          "box:40",
          "disc:40",
          "motion:41,angle=30",
          "convolve:sharpen",
          "gray",
          "resize:0.4",
          "resize:0.001",
          "median:2",
          "median:9",
          "dilate:1",
          "erode:9,shape=disc",
          "levels:auto",
          "box:1,border=reflect101",
          per_channel,
          uneven_weights(5, 5),
          uneven_weights(15, 15),
          uneven_weights(31, 31),
          uneven_weights(70, 70)};
}

struct Picture {
  std::string_view name;
  ImageInfo info;
  bool linear = false;
};

// The quick ones have the commonest pixel, the widest and the narrowest.
std::vector<Picture> pictures(bool quick) {
  const auto info = [](Size size, int channels, Depth depth) {
    return ImageInfo{.size = size, .format = {channels, depth}, .opaque = channels % 2 == 1};
  };
  const Size full{1920, 1080};
  ImageInfo profiled = info(full, 3, Depth::u8);
  const ToneCurve squared([](double x) { return x * x; });
  profiled.profile =
      std::make_shared<const ColorProfile>(ColorProfile{.decoding = {squared}, .encoding = {squared.inverse()}});
  std::vector<Picture> all{{"RGB", info(full, 3, Depth::u8)},          {"float", info(full, 4, Depth::f32)},
                           {"grey", info(full, 1, Depth::u8)},         {"translucent", info(full, 4, Depth::u8)},
                           {"linear", info(full, 3, Depth::u8), true}, {"profiled", profiled, true},
                           {"16-bit", info(full, 3, Depth::u16)},      {"small", info({200, 150}, 3, Depth::u8)},
                           {"wide", info({40000, 100}, 3, Depth::u8)}};
  if (quick) all.resize(3);
  return all;
}

struct Build {
  ProgramSource source;
  std::string first_use;
  bool taken_by_auto = false;
};

void add_builds(std::map<std::string, Build>& builds, const Plan& plan, const Device& device, const Build& like) {
  for (const Pass& pass : plan.passes) {
    const auto* built_in = std::get_if<BuiltIn>(&pass.work);
    if (built_in == nullptr) continue;
    const auto add = [&](const ProgramSource& source, std::string_view kind) {
      builds.try_emplace(source.file + source.text,
                         Build{source, fmt::format("{} {}", kind, like.first_use), like.taken_by_auto});
    };
    add(general_program(plan, pass, *built_in), "general");
    if (built_in->routine.specialised) add(specialised_program(plan, pass, *built_in, device.limits), "specialised");
  }
}

std::vector<Build> list_builds(const Device& device, const std::vector<Method>& methods, bool quick) {
  std::map<std::string, Build> builds;
  for (const Method method : methods) {
    for (const Picture& picture : pictures(quick)) {
      if (method == Method::direct && picture.info.size.width > static_cast<int>(device.limits.image_width)) continue;
      for (const std::string& filter : filters()) {
        Job job{.chain = parse_chain(filter), .method = method, .histogram = filter == "gray"};
        if (filter == per_channel)
          job.chain[0].file_weights =
              ConvolutionWeights{{blur, blur, Weights::centred(3, 1, {0, 1, 0})}, ChannelModel::ycbcr};
        job.settings.linear = picture.linear;
        add_builds(builds, make_plan(picture.info, job, device), device,
                   {{}, fmt::format("for {:.24} on {}", filter, picture.name), method == Method::automatic});
      }
    }
  }
  std::vector<Build> list{{Staging::program_source(), "for users' kernels", true}};
  for (auto& [key, build] : builds) list.push_back(std::move(build));
  return list;
}

// Returns whether it passes.
bool check(const Session& session, const Build& build) try {
  const Program program = compile(session.context(), session.device(), full_text(build.source));
  cl_ulong spilled = 0;  // and stays so on drivers that do not say
  clGetKernelWorkGroupInfo(program.kernels.at(0)(), session.device().handle(), CL_KERNEL_SPILL_MEM_SIZE_INTEL,
                           sizeof spilled, &spilled, nullptr);
  const bool passes = spilled <= most_spilled_bytes || !build.taken_by_auto;
  if (spilled > 0)
    fmt::print("{}{}, {}: spills {} bytes\n", passes ? "" : "FAILED ", build.source.file, build.first_use, spilled);
  return passes;
} catch (const std::exception& error) {
  fmt::print("FAILED {}, {}: {}\n", build.source.file, build.first_use, describe(error));
  return false;
}

int run(const std::vector<std::string>& arguments) {
  std::vector<Method> methods;
  for (const Method method : {Method::automatic, Method::direct, Method::strips}) {
    if (arguments.empty() || std::ranges::contains(arguments, name(method))) methods.push_back(method);
  }
  if (methods.empty()) throw Error("the methods are auto, direct and strips");
  const Session session(choose_device(list_platforms(), ""));
  const std::vector<Build> builds = list_builds(session.device(), methods, std::ranges::contains(arguments, "--quick"));
  std::atomic<int> failures = 0;
  parallel_for(static_cast<int>(builds.size()), [&](int index) { failures += check(session, builds[index]) ? 0 : 1; });

  for (const std::string_view file : kernel_file_names()) {
    const bool built = std::ranges::any_of(builds, [&](const Build& build) { return build.source.file == file; });
    const bool for_other_devices = (file.starts_with("strips/flat") && !session.device().has_clang_vectors) ||
                                   (file == "tiled/matrix.cl" && !session.device().matrix_units);
    if (built || for_other_devices || !file.ends_with(".cl") || !arguments.empty()) continue;
    fmt::print("FAILED {}: no case here reaches it\n", file);
    ++failures;
  }
  fmt::print("{} builds for {}, {} failed\n", builds.size(), session.device().name, failures.load());
  return failures == 0 ? 0 : 1;
}

}  // namespace
}  // namespace clview

int main(int argc, char** argv) try {
  return clview::run({argv + 1, argv + argc});
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", clview::describe(error));
  return 1;
}
