#include <gmock/gmock.h>

#include <random>

#include "core/custom/annotation.hpp"
#include "core/filters/operation.hpp"
#include "core/parse/chain_text.hpp"
#include "core/parse/custom_source.hpp"
#include "support/refusal.hpp"
#include "system/files/files.hpp"

namespace clview {
namespace {

namespace fs = std::filesystem;
using test::refusal;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class FilterFiles : public testing::Test {
 protected:
  void TearDown() override { fs::remove_all(folder); }

  fs::path save(const std::string& name, std::string_view text) {
    fs::create_directories((folder / name).parent_path());
    write_file(folder / name, text);
    return folder / name;
  }

  const fs::path folder = fs::canonical(testing::TempDir()) / fmt::format("clview-{}", std::random_device()());
};

TEST_F(FilterFiles, AChainFileNamesFilesFromItsOwnFolder) {
  const fs::path kernel = save("sub/k, 1.txt", "1 2 1");
  Chain chain = read_chain_file(save("a.chain", "convolve:file=sub/k, 1.txt\ngray"));
  EXPECT_THAT(files_of(chain[0]), ElementsAre(kernel));
  chain[1].bypassed = true;
  EXPECT_EQ(to_chain_file(chain, folder), "convolve:file=sub/k, 1.txt\n# gray\n");
  EXPECT_THAT(to_chain_file(chain, folder / "elsewhere"), HasSubstr(kernel.string()));
  EXPECT_TRUE(read_chain_file(save("none.chain", to_chain_file({}, folder))).empty());
}

TEST_F(FilterFiles, AFailedReloadKeepsTheLastGoodKernel) {
  Filter filter{.name = "convolve", .values = {{"file", save("k.txt", "1 2 1").string()}}};
  load_files(filter);
  const Filter before = filter;
  save("k.txt", "1 2\n1");
  EXPECT_THAT(refusal([&] { load_files(filter); }), HasSubstr("k.txt: line 2"));
  EXPECT_TRUE(filter == before);
}

TEST_F(FilterFiles, NamesWhyAFileIsNotAChain) {
  const auto why = [&](std::string_view text) { return refusal([&] { read_chain_file(save("a.chain", text)); }); };
  EXPECT_THAT(why(""), HasSubstr("a.chain is empty"));
  EXPECT_THAT(why({"g\0r\0a\0y\0", 8}), HasSubstr("UTF-16"));
  EXPECT_THAT(why("gray\nconvolve:file=gone.txt"), HasSubstr("a.chain: line 2: cannot read"));
}

TEST_F(FilterFiles, ExpandsIncludesAndKeepsLineNumbers) {
  const fs::path inner = save("lib/b.h", "#pragma once\n#include \"a.h\"\nint b;");
  const fs::path outer = save("lib/a.h", "#ifndef A\n#define A\n#include \"b.h\"\n#endif");
  const fs::path main =
      save("m.cl", "#include \"lib/a.h\" // why\r\n/*\n#include \"no.h\"\n*/\n#include \"lib/b.h\"\nint m;");
  const CustomSource source = read_custom_source(main);
  EXPECT_THAT(source.files, ElementsAre(main, outer, inner));
  EXPECT_THAT(source.text, HasSubstr("#line 3 \"b.h\"\nint b;"));
  EXPECT_THAT(source.text, HasSubstr("#line 6 \"m.cl\"\nint m;"));
  EXPECT_EQ(source.text.find("int b;"), source.text.rfind("int b;"));
  EXPECT_THAT(source.text, Not(HasSubstr("#include \"lib")));
}

TEST_F(FilterFiles, NamesAMissingIncludeAndACycle) {
  const auto why = [&](std::string_view text) { return refusal([&] { read_custom_source(save("m.cl", text)); }); };
  EXPECT_THAT(why("\n#include \"gone.h\""), HasSubstr("m.cl: line 2: cannot read"));
  EXPECT_THAT(why("#include \"m.cl\""), HasSubstr("m.cl includes itself"));
  EXPECT_THAT(read_custom_source(save("m.cl", "#ifdef EDITOR\n#include \"gone.h\"\n#endif")).text,
              HasSubstr("#ifdef EDITOR\n#error \"cannot read"));
}

TEST_F(FilterFiles, ReadsSlidersFromTheChosenKernelsComments) {
  const fs::path path = save("m.cl", R"(
    float helper(float t) { return t; }  // 0..1
    kernel void one(float gain) {}  // 5..6
    __kernel void two(read_only image2d_t in,  // 1..2
                      const float gain,        // -1.5..10 = 2.5: how much
                      int steps /* 1..8 */, float plain,
                      // 3..4 is on a line of its own
                      global float* w) {  // 0..1
      float local_value = 0;  // 0..1
    })");
  Filter filter{.name = "custom", .values = {{"file", path.string()}, {"kernel", "two"}}};
  load_files(filter);
  std::vector<Parameter> scalars;
  for (const Declared& argument : filter.source->outline->kernel("two")->parameters) {
    if (const auto control = annotation_of(argument); control && argument.name != "in" && argument.name != "w")
      scalars.push_back(*control);
  }
  ASSERT_EQ(scalars.size(), 2);
  EXPECT_EQ(scalars[0].key, "gain");
  EXPECT_EQ(scalars[0].slider, (Range{-1.5, 10}));
  EXPECT_EQ(scalars[0].default_value, Value(2.5));
  EXPECT_EQ(scalars[0].help, "how much");
  EXPECT_EQ(scalars[1].kind, ParameterKind::integer);
  EXPECT_EQ(scalars[1].default_value, Value(1.0));
}

}  // namespace
}  // namespace clview
