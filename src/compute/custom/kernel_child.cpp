#include "compute/custom/kernel_child.hpp"

#include <atomic>
#include <cstdio>
#include <nlohmann/json.hpp>

#include "compute/programs/program_cache.hpp"
#include "core/parse/chain_text.hpp"
#include "system/then_always.hpp"

namespace clview {
namespace {

using Json = nlohmann::json;

// A run that can be stopped ends within one launch. One that takes longer loses its process.
constexpr std::chrono::milliseconds patience{150};
constexpr std::chrono::milliseconds between_looks{10};
constexpr std::size_t page_bytes = 4096;

// The first page of the shared memory. The inputs and then the target follow, each on pages of its own.
struct Signals {
  std::atomic<double> share_done;
  std::atomic<bool> stop;
};

Signals& signals_in(const SharedMemory& memory) { return *reinterpret_cast<Signals*>(memory.bytes().data()); }

// Where each picture starts, and then where they end.
std::vector<std::size_t> offsets_of(const std::vector<Storage>& shapes) {
  std::vector<std::size_t> offsets{page_bytes};
  for (const Storage& shape : shapes) offsets.push_back(offsets.back() + (shape.bytes() / page_bytes + 1) * page_bytes);
  return offsets;
}

// JSON's own text would refuse a source that is not UTF-8.
std::string to_message(const Json& json) {
  std::string message;
  Json::to_msgpack(json, message);
  return message;
}

class ChildStep final : public Step {
 public:
  ChildStep(const CustomPass& pass, const StepSource& source, std::string names,
            std::vector<std::shared_ptr<const Program>> programs)
      : names_(std::move(names)),
        file_(pass.custom.source.files.at(0).filename().string()),
        programs_(std::move(programs)),
        filter_{{"text", pass.custom.text},     {"source", pass.custom.source.text},
                {"others", pass.other_inputs},  {"gray", pass.input.gray},
                {"opaque", pass.input.opaque},  {"depth", pass.input.depth()},
                {"method", source.plan.method}, {"ignore_stale_names", source.options.ignore_stale_names}} {}

 private:
  void run(const StepContext& context, Pacer& pacer) override {
    KernelChild& child = *context.child;
    std::vector<Storage> shapes;
    shapes.reserve(context.inputs.size() + 1);
    for (const DeviceSurface* input : context.inputs) shapes.push_back(input->shape);
    shapes.push_back(context.target.shape);
    filter_["shapes"] = Json::array();
    for (const Storage& shape : shapes)
      filter_["shapes"].push_back({shape.size.width, shape.size.height, shape.format.depth});

    // One that was killed while it was idle is no fault of this kernel.
    if (!child.process || child.process->has_answered({}))
      child.process.emplace(std::string(kernel_child_argument), Priority::normal, ChildOutput::shared);
    const std::vector<std::size_t> offsets = offsets_of(shapes);
    if (child.memory.bytes().size() < offsets.back()) child.memory = SharedMemory(offsets.back());
    const auto pixels = [&](std::size_t i) { return child.memory.bytes().subspan(offsets[i], shapes[i].bytes()); };
    for (std::size_t i = 0; i < context.inputs.size(); ++i) read_pixels(context.session, *context.inputs[i], pixels(i));

    const FrameClock& clock = context.clock;
    const Json answer = ask(child, pacer,
                            {{"device", context.session.device().index},
                             {"memory", child.memory.name()},
                             {"place", filter_index},
                             {"filter", filter_},
                             {"clock", {clock.seconds, clock.index, clock.take, clock.mouse}},
                             {"interactive", pacer.interactive()}});
    if (answer.contains("error")) throw Error("{}", answer["error"].get<std::string>());
    write_pixels(context.session, context.target, pixels(shapes.size() - 1));
    ms_elsewhere = answer["ms"];
    if (answer["probed"]) pacer.note_probe();
  }

  Json ask(KernelChild& child, Pacer& pacer, const Json& request) const {
    Signals& signals = signals_in(child.memory);
    signals.stop = false;
    signals.share_done = 0;
    ChildProcess& process = child.process.value();
    process.send(to_message(request));
    try {
      while (!process.has_answered(between_looks)) pacer.heed({filter_index, signals.share_done});
    } catch (...) {
      signals.stop = true;
      const bool stopped = process.has_answered(patience);
      if (!stopped || !process.receive()) child.process.reset();
      throw;
    }
    if (const auto answer = process.receive()) return Json::from_msgpack(*answer);
    const std::string end = process.how_it_ended();
    child.process.reset();
    throw KernelProblem(
        "kernel {} in {} crashed ({}). An index may be out of range; `clview verify --memory` finds the line", names_,
        file_, end);
  }

  std::string names_;
  std::string file_;
  std::vector<std::shared_ptr<const Program>> programs_;
  Json filter_;
};

// The child's side.
class KernelServer {
 public:
  explicit KernelServer(int device) : session_(choose_device(list_platforms(), std::to_string(device))) {}

  Json serve(const Json& request) {
    if (request["memory"] != memory_name_) memory_ = SharedMemory::open(memory_name_ = request["memory"]);
    Loaded& loaded = filters_[request["place"]];
    if (loaded.filter != request["filter"]) load(loaded, request["filter"]);

    const std::vector<std::size_t> offsets = offsets_of(loaded.shapes);
    std::vector<DeviceSurface> surfaces;
    for (std::size_t i = 0; i < loaded.shapes.size(); ++i)
      surfaces.push_back(image_over(session_, loaded.shapes[i], &memory_.bytes()[offsets[i]]));
    const Json& clock = request["clock"];
    const cl::Buffer no_scratch;
    StepContext context{session_, {}, surfaces.back(), no_scratch, {}, {clock[0], clock[1], clock[2], clock[3]}};
    for (std::size_t i = 0; i + 1 < surfaces.size(); ++i) context.inputs.push_back(&surfaces[i]);

    Signals& signals = signals_in(memory_);
    pacer_.begin_run({.interactive = request["interactive"], .report = [&](Progress progress) {
                        signals.share_done = progress.share_done;
                        if (signals.stop) throw Abandoned();
                      }});
    Step& step = *loaded.step;
    step.forget_last_run();
    then_always([&] { step.run(context, pacer_); }, [&] { session_.queue().finish(); });
    read_pixels(session_, surfaces.back(), memory_.bytes().subspan(offsets[surfaces.size() - 1]));
    std::fflush(stdout);
    return {{"ms", step.last_run_ms(pacer_)}, {"probed", pacer_.probed()}};
  }

 private:
  struct Loaded {
    Json filter;
    std::vector<Storage> shapes;
    std::unique_ptr<Step> step;
  };

  void load(Loaded& loaded, const Json& described) {
    Filter filter = parse_filter(described["text"].get<std::string>());
    const std::string text = described["source"];
    filter.source = {text, files_of(filter), std::make_shared<const Outline>(outline_of(text))};
    Plan plan{.method = described["method"]};
    Pass pass;
    std::vector<Storage> shapes;
    for (const Json& shape : described["shapes"]) {
      pass.inputs.push_back(static_cast<int>(shapes.size()));
      plan.surfaces.push_back({shapes.emplace_back(Storage{{shape[0], shape[1]}, rgba(shape[2])})});
    }
    pass.target = pass.inputs.back();
    pass.inputs.pop_back();
    const CustomPass custom{std::get<CustomKernel>(resolve(filter)),
                            {.size = shapes[0].size,
                             .format = rgba(described["depth"]),
                             .gray = described["gray"],
                             .opaque = described["opaque"]},
                            described["others"]};
    const LoadOptions options{.ignore_stale_names = described["ignore_stale_names"], .in_process = true};
    std::unique_ptr<Step> step = make_step({session_, plan, options}, pass, custom);
    if (loaded.step) step->take_over(*loaded.step);
    loaded = {described, std::move(shapes), std::move(step)};
  }

  Session session_;
  Pacer pacer_{session_};
  SharedMemory memory_;
  std::string memory_name_;
  std::map<int, Loaded> filters_;  // by their places in the chain
};

}  // namespace

std::unique_ptr<Step> make_child_step(const CustomPass& pass, const StepSource& source, std::string kernel_names,
                                      std::vector<std::shared_ptr<const Program>> programs) {
  return std::make_unique<ChildStep>(pass, source, std::move(kernel_names), std::move(programs));
}

int run_kernel_child() {
  end_with_parent();
  std::optional<KernelServer> server;
  answer_parent([&](const std::string& message) {
    try {
      const Json request = Json::from_msgpack(message);
      if (!server) server.emplace(request["device"]);
      return to_message(server->serve(request));
    } catch (const std::exception& error) {
      return to_message({{"error", describe(error)}});
    }
  });
  return 0;
}

}  // namespace clview
