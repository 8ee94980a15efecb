#include <gmock/gmock.h>

#include <random>

#include "core/filters/filter_table.hpp"
#include "core/parse/chain_text.hpp"
#include "core/parse/sweep.hpp"
#include "core/parse/text.hpp"
#include "core/parse/weights_text.hpp"
#include "support/refusal.hpp"

namespace clview {
namespace {

using test::refusal;
using testing::ElementsAre;
using testing::HasSubstr;

Weights sample() { return Weights::centred(3, 2, {-1.5, 2, 0.25, 4, 0, 6}); }

TEST(KernelText, ReadsRowsHoweverTheyWereSaved) {
  for (const char* text : {
           "-1.5 2 0.25\n4 0 6",
           "-1.5\t2\t\t0.25\n\t4\t0\t6\n",
           "-1.5,2,.25\r4,0,+6\r",
           "\xef\xbb\xbf-1.5,2,0.25,,\r\n,,,,\r\n4,0,6,,\r\n",
           ",,,\n,-1.5,2,0.25\n,4,0,6\n",
           "\"-1.5\",\"2\",\"0.25\"\n\"4\",\"0\",\"6\"\n",
           "\"-1,5\",2,\"0,25\"\n4,0,6\n",
           "sep=;\n-1,5;2;0,25\n4;0;6;\n",
           "-1,5\t2\t0,25\n4\t0\t6\n",
           "Sobel kernel 2\n\na, b, c\n-1.5, 2, 0.25,\n4, 0, 6 # last\n",
           "```\n-1.5 2 0.25\n4 0 6\n```\n",
           "Edge [v2]\n-1.5 2 0.25\n4 0 6",
           "# numpy\n-1.5e+00 2.0e+00 2.5e-01\n4e0 0e0 6e0\n",
           "\u22121.5\u00a02 1/4\n4 0 6",
           "-1.5, 2, 0.25;\n4, 0, 6;\n",
           "-1.5,2,0.25;4,0,6",
           "k = [-1.5 2 0.25; 4 0 6]; % MATLAB",
           "[-1.5 2 ...\n 0.25\n 4 0 6]",
           "k3 = np.array([[-1.5, 2., 0.25],\n  [4, 0, 6]], dtype=np.float32)",
           "[[-1.5 2.\n  0.25]\n [4. 0. 6.]]",
           "[-1.5 2 0.25]\n[4 0 6]",
           "float k[2][3] = {\n  {-1.5, 2, 0.25},\n  {4, 0, 6},\n};",
           "3x2: -1.5,2,0.25 4,nan,6",
           "3x2:\n-1.5 2 0.25\n4 - 6",
       }) {
    EXPECT_EQ(parse_weights_file(text), ConvolutionWeights{.grids = {sample()}}) << text;
  }
}

TEST(KernelText, ReadsDivBiasAndAnchor) {
  // libvips anchors an even side past its middle, and divides by 1 unless told otherwise.
  const Weights as_in_vips{3, 2, 1, 1, sample().values};
  EXPECT_EQ(parse_weights_file("3 2\n-1.5 2 0.25\n4 0 6"), (ConvolutionWeights{.grids = {as_in_vips}, .div = 1}));
  EXPECT_EQ(parse_weights_file("3 2 60 12\n-1.5 2 0.25\n4 0 6", ".mat"),
            (ConvolutionWeights{.grids = {as_in_vips}, .div = 60, .bias = 12}));
  EXPECT_EQ(parse_weights_file("[1 2 1] / 16;").div, 16);
  EXPECT_EQ(parse_weights_file("3x1+2+0: 1 2 3").grids[0], (Weights{3, 1, 2, 0, {1, 2, 3}}));
}

TEST(KernelText, TheExtensionSettlesWhetherAHeaderIsARow) {
  const char* text = "3 1 9\n1 1 1";
  EXPECT_EQ(parse_weights_file(text, ".con").div, 9);
  EXPECT_EQ(parse_weights_file(text, ".txt").grids[0].height, 2);
}

TEST(KernelText, P8ListsBlueFirst) {
  const ConvolutionWeights kernel = parse_weights_file("P8\n2 1\n255\n12 60\n1 2 3\n4 5 6");
  EXPECT_EQ(kernel.model, ChannelModel::rgb);
  EXPECT_THAT(kernel.grids[0].values, ElementsAre(3, 6));
  EXPECT_THAT(kernel.grids[2].values, ElementsAre(1, 4));
  EXPECT_EQ(kernel.bias, 12);
  EXPECT_EQ(kernel.div, 60);
  EXPECT_THAT(parse_weights_file("P8 1 1 256 0 1 1 2 3").grids[0].values, ElementsAre(1));
}

TEST(KernelText, NamesTheLineAndTheCause) {
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"# nothing\n", "there are no weights"},
           {"1 2 3\n\n4 5\n", "line 3: row 2 has 2 weights, but the first row has 3"},
           {"l 2 1\n2 4 2\n", "line 1: 'l' is not a number"},
           {"1 2\n3 inf\n", "line 2: 'inf' is not a finite number"},
           {"1,,3\n4,5,6\n", "line 1: cell 2 is empty"},
           {",1,1\n1,1,\n", "line 1: cell 1 is empty"},
           {"#REF!,2,3\n4,5,6\n", "line 1: '#REF!' is not a number"},
           {"0,5 0,25\n1,5 2,5\n", "line 1: numbers are separated by both"},
           {"\"1,000\",2\n3,4\n", "decimals or thousands"},
           {"50% 25%\n10% 15%\n", "line 1: '50%' is not a number"},
           {"[[1, 2],\n[3, 4]", "line 2: a bracket is never closed"},
           {"2 * [1 2 1]", "cannot work out '2 *'"},
           {"[1 2; 3 4]'", "cannot work out"},
           {"P8 1 1 255 0 0 1 1 1", "div is 0"},
           {"P8\n1 1\n7\n0 1 1 1 1", "line 3: model 7"},
           {"P8 2 1 255 0 1\n1 1 1", "line 2: 2 x 1 needs 6 weights, but there are 3"},
           {"P8 99999999999 1 255 0 1", "past the limit of 255 x 255"},
           {"2x1+2+0: 1 1", "anchor"},
       }) {
    EXPECT_THAT(refusal([source = text] { parse_weights_file(source); }), HasSubstr(message)) << text;
  }
  EXPECT_THAT(refusal([] { parse_weights_file("1 1\n1 1\n", ".mat"); }), HasSubstr("line 1: a libvips file"));
}

TEST(ChainText, ACommaStartsAParameterOnlyBeforeAKey) {
  const Filter filter = parse_filter("convolve:weights=1,2,1;2,4,2, div = 16");
  EXPECT_EQ(filter.values.at("weights"), Value(Weights::centred(3, 2, {1, 2, 1, 2, 4, 2})));
  EXPECT_EQ(filter.values.at("div"), Value(16.0));
  EXPECT_EQ(parse_filter("custom:a,b.cl,gain=2").values.at("file"), Value("a,b.cl"));
  EXPECT_EQ(to_text(parse_filter("rotate,border=wrap,interp=cubic,angle=3")), "rotate:3,interp=cubic,border=wrap");
}

TEST(ChainText, RefusesByNameWithTheChoices) {
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"gausian:2", "choose rotate, crop, flip"},
           {"gaussian:sigm=2", "choose sigma, radius or border"},
           {"rotate:3,border=crop", "choose clamp, mirror, reflect101, wrap, black or transparent"},
           {"convolve:sharp", "choose identity, sharpen"},
           {"gaussian:nan", "sigma must be a finite number"},
           {"rotate:inf", "angle must be a finite number"},
           {"gaussian:-1", "sigma -1 is past the limits"},
           {"gaussian:1,5", "decimals take a point"},
           {"gaussian:334", "past the limit of 1000"},
           {"unsharp:334", "past the limit of 1000"},
           {"box:1001", "radius 1001 is past the limits of 0 to 1000"},
           {"disc:128", "0 to 127"},
           {"box:1.5", "radius must be a whole number"},
           {"box:1,radius=2", "radius is given twice"},
           {"gray:1", "takes no parameters"},
           {"convolve:sharpen,div=0", "div cannot be 0"},
           {"convolve:sharpen,div=1e-30", "past the limit"},
           {"convolve:weights=1e308 1e308", "past the limit"},
           {"convolve:sharpen,weights=1", "only one of"},
           {"convolve:weights=1,2;3", "weights: row 2 has 1 weights"},
           {"custom", "needs a file"},
       }) {
    EXPECT_THAT(refusal<UsageError>([source = text] { parse_filter(source); }), HasSubstr(message)) << text;
  }
}

TEST(ChainText, ReadsFilesFromWindowsAndSpreadsheets) {
  const Chain chain =
      parse_chain("\xef\xbb\xbf# mine\r\n gray ,,\r\n,,\r\n\"box:2,border=wrap\"\r\ncustom:take#2.cl\t# note\r\n");
  EXPECT_EQ(to_text(chain), "gray | box:2,border=wrap | custom:\"take#2.cl\"");
  EXPECT_THAT(refusal([] { parse_chain("gray\n\nblur\n"); }), HasSubstr("line 3: there is no filter 'blur'"));
}

TEST(ChainText, HoldsSixtyFourFilters) {
  std::string text;
  for (std::size_t i = 0; i < max_filters; ++i) text += "gray\n";
  EXPECT_EQ(parse_chain(text).size(), max_filters);
  EXPECT_THAT(refusal([&] { parse_chain(text + "gray"); }), HasSubstr("limit of 64 filters"));
}

Value random_value(const Parameter& parameter, std::mt19937& random) {
  std::uniform_real_distribution<double> slider(parameter.slider.low, parameter.slider.high);
  if (parameter.kind == ParameterKind::number) return slider(random);
  if (parameter.kind == ParameterKind::integer) return std::round(slider(random));
  if (!parameter.choices.empty()) return parameter.choices[random() % parameter.choices.size()];
  if (parameter.kind == ParameterKind::weights) {
    Weights grid = Weights::centred(1 + static_cast<int>(random() % 4), 1 + static_cast<int>(random() % 4));
    for (double& weight : grid.values) weight = std::normal_distribution<double>()(random);
    if (random() % 2 == 0) grid.anchor_x = grid.width - 1;
    return grid;
  }
  if (parameter.key == "size") return std::string("80x60");
  if (parameter.key == "black" || parameter.key == "white" || parameter.key == "level")
    return std::to_string(random() % 1000) + '%';
  constexpr std::string_view awkward = "ak1 ,;=#\"|:%/\\";
  std::string name;
  while (name.empty() || random() % 5 != 0) name += awkward[random() % awkward.size()];
  const auto number = parse_number(name);
  return number && parameter.kind == ParameterKind::expression ? Value(*number) : name;
}

TEST(ChainText, PrintsAndParsesBackAnyChain) {
  std::mt19937 random(7);
  for (int round = 0; round < 500; ++round) {
    Chain chain;
    std::string text;
    for (const FilterInfo& info : filter_table()) {
      Filter& filter = chain.emplace_back(Filter{.name = info.name});
      for (const Parameter& parameter : info.parameters) {
        const bool has_grid = filter.values.contains("preset") || filter.values.contains("weights");
        if (has_grid && (parameter.key == "weights" || parameter.key == "file")) continue;
        if (info.name == "resize" && parameter.kind == ParameterKind::integer && filter.values.contains("scale"))
          continue;
        if (random() % 2 == 0 || parameter.key == "file")
          filter.values[parameter.key] = random_value(parameter, random);
      }
      text += to_text(filter) + '\n';
    }
    ASSERT_TRUE(parse_chain(text) == chain) << text;
  }
}

TEST(Sweep, SetsTheFirstFilterThatTakesTheKey) {
  const Chain chain = parse_chain("gray\ngaussian:2\nbox");
  EXPECT_EQ(to_text(make_sweep(chain, "radius=1:6:2").points.back().chain), "gray | gaussian:2,radius=5 | box");
  EXPECT_EQ(to_text(make_sweep(chain, "box.radius=3:1").points.back().chain), "gray | gaussian:2 | box:1");
  EXPECT_EQ(make_sweep(chain, "sigma=0.1:0.3:0.1").points.back().value, Value(0.3));
  EXPECT_EQ(to_text(make_sweep(chain, "box.border=wrap,mirror").points.back().chain),
            "gray | gaussian:2 | box:border=mirror");
  for (const char* text : {"radius", "radius=", "radius=1:5:0", "radius=5:1:1", "radius=1:1001", "angle=1:2",
                           "border=1:2", "radius=1:2:0.5", "sigma=0:1:1e-9"}) {
    EXPECT_THROW(make_sweep(chain, text), UsageError) << text;
  }
}

}  // namespace
}  // namespace clview
