#include "cli/options/command_line.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <array>
#include <cmath>

#include "cli/options/help_text.hpp"
#include "core/parse/chain_text.hpp"
#include "core/parse/text.hpp"
#include "io/filter_pictures.hpp"
#include "system/error.hpp"

namespace clview {
namespace {

using Text = const std::string&;

// Leaves out CLI11's notes on what each option needs and excludes.
class PlainFormatter : public CLI::Formatter {
  std::string make_option_opts(const CLI::Option* option) const override {
    return option->get_expected_max() == 0 ? "" : ' ' + option->get_type_name();
  }
};

// Every value arrives as text, and a complaint about it is given the option's name.
CLI::Option* add_value(CLI::App& app, Text names, Text kind, Text help, const std::function<void(Text)>& take) {
  const auto named_take = [take, names](Text text) {
    try {
      take(text);
    } catch (const Error& error) {
      throw UsageError("{}: {}", split(names, ',').back(), error.what());
    }
  };
  return app.add_option_function<std::string>(names, named_take, help)->type_name(kind);
}

CLI::Option* add_path(CLI::App& app, Text name, Text help, std::filesystem::path& path) {
  return add_value(app, name, name.starts_with('-') ? "FILE" : "", help, [&path](Text text) {
    if (text.empty()) throw UsageError("the name is empty");
    path = text;
  });
}

CLI::Option* add_paths(CLI::App& app, Text name, Text help, std::vector<std::filesystem::path>& paths) {
  const auto take = [&paths](const std::vector<std::string>& texts) { paths.assign(texts.begin(), texts.end()); };
  return app.add_option_function<std::vector<std::string>>(name, take, help)->type_name("");
}

double number_within(std::string_view text, double low, double high) {
  const auto value = parse_number(text);
  if (!value || !std::isfinite(*value) || *value < low || *value > high) {
    throw UsageError("{} is not a number from {:g} to {:g}", excerpt(text), low, high);
  }
  return *value;
}

std::int64_t integer_within(std::string_view text, double low, double high) {
  const double value = number_within(text, low, high);
  if (value != std::floor(value)) throw UsageError("{} is not a whole number", excerpt(text));
  return static_cast<std::int64_t>(value);
}

template <class Names>
std::size_t index_among(std::string_view text, const Names& names) {
  const auto found = std::find(names.begin(), names.end(), text);
  if (found != names.end()) return found - names.begin();
  throw UsageError("{} is unknown; choose {}", excerpt(text), list_choices({names.begin(), names.end()}));
}

void append_filters(Chain& chain, const Chain& more) {
  chain.append_range(more);
  if (chain.size() > max_filters) throw UsageError("the chain is past the limit of {} filters", max_filters);
}

// -f and --chain add to the chain in the order in which they were typed.
void read_chain(const CLI::App& app, CommonOptions& common) {
  std::map<const CLI::Option*, std::size_t> taken;
  for (const CLI::Option* option : app.parse_order()) {
    const bool is_file = option->check_lname("chain");
    if (!is_file && !option->check_lname("filter")) continue;
    const std::string& text = option->results().at(taken[option]++);
    Chain more = is_file ? read_chain_file(text) : Chain{parse_filter(text)};
    if (is_file) {
      common.chain_files.emplace_back(text);
    } else {
      load_files(more.front());
    }
    for (Filter& filter : more) load_pictures(filter);
    append_filters(common.chain, more);
    common.chain_given = true;
  }
}

// With `methods`, --method takes several.
void add_common_options(CLI::App& app, CommonOptions& common, std::vector<Method>* methods = nullptr) {
  const auto add_repeatable = [&](Text names, Text kind, Text help) {
    add_value(app, names, kind, help, [](Text) {})->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
  };
  add_repeatable("-f,--filter", "FILTER", "Add name[:first][,key=value]... to the chain; may be repeated");
  add_repeatable("--chain", "FILE", "Add the filters in a text file, one a line");
  add_value(app, "--depth", "D", "Convert to 8, 16 or float before the chain", [&](Text text) {
    const std::array names{name(Depth::u8), name(Depth::u16), name(Depth::f32)};
    common.settings.depth = static_cast<Depth>(index_among(text, names));
  });
  app.add_flag("--linear", common.settings.linear, "Filter in linear light");
  add_value(app, "--device", "SPEC", "An index from 'clview devices', gpu, cpu, or part of a name",
            [&](Text text) { common.device = text; });

  const std::string names = list_choices({method_names.begin(), method_names.end()});
  const auto method = [](std::string_view text) { return static_cast<Method>(index_among(text, method_names)); };
  if (methods == nullptr) {
    add_value(app, "--method", "M", "Which kernels to run: " + names,
              [&, method](Text text) { common.method = method(text); });
    return;
  }
  add_value(app, "--method", "M", names + "; several, with commas; or all", [methods, method](Text text) {
    const std::string_view list = text == "all" ? "direct,tiled,strips" : std::string_view(text);
    for (const std::string_view piece : split(list, ',')) methods->push_back(method(piece));
  });
}

void add_raw_option(CLI::App& app, std::optional<Size>& raw) {
  add_value(app, "--raw", "WxH", "'-' is a stream of RGBA8 frames of this size",
            [&](Text text) { raw = parse_size(text); });
}

void add_view_options(CLI::App& app, ViewOptions& view) {
  add_paths(app, "IMAGE", "Pictures or folders to show; the built-in Mars if there is none", view.images);
  app.add_flag("--resume", view.resume, "Bring back the last session's picture and chain");
  add_value(app, "--interop", "R",
            "How results reach the screen: " + list_choices({route_names.begin(), route_names.end()}),
            [&](Text text) { view.interop = static_cast<Route>(index_among(text, route_names)); });
  add_value(app, "--spin", "DEG", "Degrees a second added to the first rotate; 0 holds still",
            [&](Text text) { view.spin = number_within(text, -1e6, 1e6); });
  add_value(app, "--frames", "N", "Draw this many frames, then exit",
            [&](Text text) { view.frames = integer_within(text, 1, 1e15); });
  add_path(app, "--stats", "Record every frame to a .csv or .json file", view.stats);
  add_path(app, "--screenshot", "Save the window as last drawn", view.screenshot);
  app.add_flag("--overwrite", view.overwrite, "Let those two replace a file that clview did not write");
  add_value(app, "--window", "WxH", "The window's size (1280x720)", [&](Text text) { view.window = parse_size(text); });
  app.add_flag_callback("--no-vsync", [&] { view.vsync = false; }, "Do not wait for the display");
  add_raw_option(app, view.raw);
}

void add_apply_options(CLI::App& app, ApplyOptions& apply) {
  add_paths(app, "INPUT", "Pictures to filter", apply.inputs)->required();
  add_value(app, "-o,--output", "PATH", "A file, or a folder if it is one or ends in /", [&](Text text) {
    apply.output = text;
  })->required();
  add_value(app, "--format", "EXT", "The type of the files written to a folder, or to -",
            [&](Text text) { apply.format = text; });
  add_value(app, "--quality", "Q", "For JPEG and WebP, 1 to 100 (90)",
            [&](Text text) { apply.quality = static_cast<int>(integer_within(text, 1, 100)); });
  app.add_flag("--plain", apply.plain, "Write Netpbm as ASCII");
  add_value(app, "--metadata", "M", "What to keep: auto, all, basic or none", [&](Text text) {
    apply.metadata =
        static_cast<MetadataChoice>(index_among(text, std::array<std::string_view, 4>{"auto", "all", "basic", "none"}));
  });
  auto* overwrite =
      app.add_flag("--overwrite", apply.overwrite, "Allow replacing an input, or files in the output folder");
  app.add_flag("--skip-existing", apply.skip_existing, "Leave outputs that are there already, and do the rest")
      ->excludes(overwrite);
  add_raw_option(app, apply.raw);
}

CLI::Option* add_values(CLI::App& app, Text name, Text kind, Text help, std::vector<std::string>& texts) {
  return app.add_option(name, texts, help)->type_name(kind)->allow_extra_args(false);
}

void add_against_options(CLI::App& app, Against& against) {
  add_values(app, "--against", "FILTER",
             "Compare the result with this filter's, or with an image file; may be repeated", against.texts);
  add_value(app, "--tolerance", "L", "The largest error that passes, in 255ths (1)",
            [&](Text text) { against.tolerance = number_within(text, 0, 1e30); });
}

void add_tune_options(CLI::App& app, TuneOptions& tune) {
  auto* image = add_path(app, "IMAGE", "The picture to time; the built-in Mars if there is none", tune.image);
  add_value(app, "--size", "WxH", "Time opaque noise of this size", [&](Text text) {
    tune.size = parse_size(text);
  })->excludes(image);
  add_values(app, "--sweep", "KEY=VALUES", "Try these values, in place of the groups; may be repeated", tune.sweeps);
  add_against_options(app, tune.against);
  app.add_flag("--json", tune.json, "Print JSON");
}

void add_bench_options(CLI::App& app, BenchOptions& bench) {
  auto* image = add_path(app, "IMAGE", "The picture to time; the built-in Mars if there is none", bench.image);
  auto* size = add_value(app, "--size", "WxH", "Time 8-bit RGB noise of this size", [&](Text text) {
                 bench.size = parse_size(text);
               })->excludes(image);
  add_value(app, "--noise", "KINDS", "Other noise: any of 16, float, translucent and gray, with commas",
            [&](Text text) {
              for (const std::string_view kind : split(text, ',')) {
                index_among(kind, std::array<std::string_view, 5>{"8", "16", "float", "translucent", "gray"});
                bench.noise.emplace_back(kind);
              }
            })
      ->needs(size);
  auto* sweep = add_value(app, "--sweep", "KEY=VALUES", "Vary a parameter: FIRST:LAST[:STEP], or a list",
                          [&](Text text) { bench.sweep = text; });
  add_path(app, "--chart", "Draw the sweep as an .svg file", bench.chart)->needs(sweep);
  add_value(app, "--runs", "N", "How many timed runs (as many as fit in half a second)",
            [&](Text text) { bench.runs = static_cast<int>(integer_within(text, 1, 1e6)); });
  auto* json = app.add_flag("--json", bench.json, "Print JSON");
  app.add_flag("--csv", bench.csv, "Print a row for each measurement")->excludes(json);
}

void add_report_options(CLI::App& app, ReportOptions& report) {
  add_paths(app, "FILE", "Recordings, as CSV or JSON", report.recordings)->required();
  add_path(app, "-o,--output", "Draw a chart as an .svg file", report.chart);
  app.add_flag("--json", report.json, "Print JSON");
}

// In the order of Command, after the viewer.
std::vector<CLI::App*> add_commands(CLI::App& app, CommandLine& line) {
  const auto add = [&](Text name, Text help, Text footer, std::vector<Method>* methods) {
    CLI::App* command = app.add_subcommand(name, help)->footer(footer)->group("Commands");
    add_common_options(*command, line.common, methods);
    return command;
  };
  CLI::App* apply = add("apply", "Filter files; needs no display", examples::apply, nullptr);
  add_apply_options(*apply, line.apply);
  CLI::App* verify =
      add("verify", "Check a device against the float64 reference", examples::verify, &line.verify.methods);
  add_path(*verify, "IMAGE", "The picture to check on; Mars, edges and lone points if there is none",
           line.verify.image);
  add_against_options(*verify, line.verify.against);
  verify->add_flag("--memory", line.verify.memory, "Look for bad accesses and races in custom kernels, with Oclgrind");
  CLI::App* bench = add("bench", "Time a chain on a device", examples::bench, &line.bench.methods);
  add_bench_options(*bench, line.bench);
  CLI::App* tune = add("tune", "Find a custom kernel's fastest right setting", examples::tune, nullptr);
  add_tune_options(*tune, line.tune);
  CLI::App* report = add("report", "Summarise and chart recorded frame times", examples::report, nullptr);
  add_report_options(*report, line.report);
  CLI::App* devices = add("devices", "List platforms, devices and what they can do", "", nullptr);
  devices->add_flag("--json", line.devices_as_json, "Print JSON");
  return {apply,
          verify,
          bench,
          tune,
          report,
          devices,
          add("filters", "List filters, their parameters and the presets", "", nullptr)};
}

// Otherwise a mistyped command would be taken for a picture.
void check_first_word(Text word, const std::vector<CLI::App*>& commands) {
  std::vector<std::string> names;
  names.reserve(commands.size());
  for (const CLI::App* command : commands) names.push_back(command->get_name());
  std::error_code ignored;
  if (word != leading_word(word) || std::filesystem::exists(word, ignored)) return;
  if (std::ranges::contains(names, word)) return;
  throw UsageError("{} is neither a file nor a command; choose {}", excerpt(word), list_choices(names));
}

}  // namespace

std::optional<CommandLine> parse_command_line(int argc, const char* const* argv) {
  CommandLine line;
  CLI::App app("A real-time OpenCL image lab. With no command, it opens the live viewer.", "clview");
  app.formatter(std::make_shared<PlainFormatter>());
  app.get_formatter()->column_width(24);
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");
  app.require_subcommand(0, 1)->footer(examples::view);
  app.set_version_flag("--version", "clview " CLVIEW_VERSION, "Print the version and exit");
  add_common_options(app, line.common);
  const std::size_t common_count = app.get_options().size();
  add_view_options(app, line.view);
  const auto commands = add_commands(app, line);
  if (argc > 1) check_first_word(argv[1], commands);

  const CLI::App* chosen = &app;
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    const auto given = app.get_subcommands();
    throw UsageError("{}; see 'clview {}--help'", error.what(), given.empty() ? "" : given.front()->get_name() + ' ');
  }
  for (std::size_t i = 0; i < commands.size(); ++i) {
    if (!commands[i]->parsed()) continue;
    chosen = commands[i];
    line.command = static_cast<Command>(i + 1);
  }

  read_chain(app, line.common);
  if (chosen != &app) {
    const auto options = app.get_options();
    for (const CLI::Option* option : std::span(options).subspan(common_count)) {
      if (option->empty()) continue;
      throw UsageError("{} before '{}' is for the viewer; put the command first", option->get_name(),
                       chosen->get_name());
    }
    read_chain(*chosen, line.common);
  }
  for (auto* methods : {&line.verify.methods, &line.bench.methods}) {
    if (methods->empty()) methods->push_back(line.common.method);
  }
  return line;
}

}  // namespace clview
