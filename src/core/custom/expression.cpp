#include "core/custom/expression.hpp"

#include <muParser.h>

#include <cmath>
#include <regex>

#include "core/custom/annotation.hpp"
#include "core/parse/chain_text.hpp"
#include "core/parse/text.hpp"
#include "system/error.hpp"

namespace clview {
namespace {

constexpr int deepest_nesting = 8;
constexpr std::size_t longest_expression = 1000;

}  // namespace

std::optional<Value> Evaluator::meaning_of(const std::string& name) const {
  if (name == "width") return input_.width * 1.0;
  if (name == "height") return input_.height * 1.0;
  if (const auto define = custom_.defines.find(name); define != custom_.defines.end()) return define->second;
  if (const Value* given = find_value(call_.arguments, name)) return *given;
  if (const auto known = more_ ? more_(name) : std::nullopt) return *known;
  const Outline& outline = *custom_.source.outline;
  const Definition* kernel = outline.kernel(call_.name);
  const Declared* argument = kernel != nullptr ? kernel->parameter(name) : nullptr;
  if (const auto control = argument != nullptr ? annotation_of(*argument) : std::nullopt) return control->default_value;
  for (const Definition& macro : outline.definitions) {
    if (macro.kind != Definition::Kind::macro || macro.name != name) continue;
    std::string text;
    for (const Token& token : macro.body) text += token.text;
    return text;
  }
  return std::nullopt;
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than deepest_nesting
std::vector<double> Evaluator::numbers(std::string_view key, const Value& value, int depth) const {
  if (const auto* number = std::get_if<double>(&value)) return {*number};
  const std::string text = std::holds_alternative<std::string>(value) ? std::get<std::string>(value) : to_text(value);
  const auto refusal = [&](std::string_view why) { return UsageError("custom: {}={}: {}", key, excerpt(text), why); };
  if (depth > deepest_nesting) throw refusal("it depends on itself");
  if (text.size() > longest_expression) throw refusal(fmt::format("it is past {} characters", longest_expression));
  try {
    static const std::regex by(R"(\b(\d+)[xX](\d+)\b)");
    static const std::regex float_suffix(R"((\d*\.\d*)[fF]\b)");
    mu::Parser parser;
    parser.DefineFun("floor", +[](double x) { return std::floor(x); });
    parser.DefineFun("ceil", +[](double x) { return std::ceil(x); });
    parser.SetExpr(std::regex_replace(std::regex_replace(text, by, "$1,$2"), float_suffix, "$1"));
    const mu::varmap_type used = parser.GetUsedVar();
    for (const auto& entry : used) {
      const auto meaning = meaning_of(entry.first);
      if (!meaning) throw refusal(entry.first + " is not width, height, a define or one of the kernel's numbers");
      parser.DefineConst(entry.first, numbers(entry.first, *meaning, depth + 1).front());
    }
    int count = 0;
    const double* results = parser.Eval(count);
    if (!std::all_of(results, results + count, [](double x) { return std::isfinite(x); }))
      throw refusal("it is not a finite number");
    return {results, results + count};
  } catch (const mu::ParserError& error) {
    throw refusal(error.GetMsg());
  }
}

std::vector<int> Evaluator::counts(std::string_view key, const Value& value, std::size_t most, Range allowed) const {
  std::vector<int> whole;
  for (const double number : numbers(key, value)) {
    if (number < allowed.low || number > allowed.high)
      throw UsageError("custom: {} {} is past the limits of {} to {}", key, number, allowed.low, allowed.high);
    whole.push_back(static_cast<int>(number));
  }
  if (whole.size() > most) throw UsageError("custom: {} has {} numbers, and takes at most {}", key, whole.size(), most);
  return whole;
}

int Evaluator::count_or(int fallback, std::string_view key, Range allowed) const {
  const Value* value = find_value(call_.settings, key);
  return value == nullptr ? fallback : counts(key, *value, 1, allowed).front();
}

}  // namespace clview
