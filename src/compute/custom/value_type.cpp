#include "compute/custom/value_type.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <map>

#include "core/parse/text.hpp"

namespace clview {

double ValueType::least() const {
  if (!whole()) return -greatest();
  return kind == Kind::unsigned_whole ? 0 : -greatest() - 1;
}

double ValueType::greatest() const {
  if (!whole()) return lane_bytes == 4 ? std::numeric_limits<float>::max() : std::numeric_limits<double>::max();
  const int bits = 8 * lane_bytes - static_cast<int>(kind == Kind::signed_whole);
  return std::ldexp(1, std::min(bits, std::numeric_limits<double>::digits)) - 1;
}

bool ValueType::holds(double value) const {
  return value >= least() && value <= greatest() && (!whole() || value == std::floor(value));
}

std::optional<ValueType> value_type(std::string_view name, const Outline& outline) {
  using enum ValueType::Kind;
  static const std::map<std::string_view, ValueType> scalars{
      {"char", {signed_whole, 1}},     {"uchar", {unsigned_whole, 1}}, {"short", {signed_whole, 2}},
      {"ushort", {unsigned_whole, 2}}, {"int", {signed_whole, 4}},     {"uint", {unsigned_whole, 4}},
      {"long", {signed_whole, 8}},     {"ulong", {unsigned_whole, 8}}, {"float", {floating, 4}},
      {"double", {floating, 8}}};
  std::string spelling(trim(name, "* "));
  // Backwards, since a typedef can only use earlier ones.
  for (std::size_t i = outline.definitions.size(); i-- > 0;) {
    const Definition& alias = outline.definitions[i];
    if (alias.kind == Definition::Kind::function || alias.kind == Definition::Kind::kernel || alias.name != spelling)
      continue;
    spelling.clear();
    for (const Token& token : alias.body) spelling += token.text + ' ';
    spelling = trim(spelling);
  }
  spelling = spelling == "unsigned" ? "uint" : replace_all(spelling, "unsigned ", "u");
  const std::size_t digits = std::min(spelling.find_first_of("123456789"), spelling.size());
  const auto scalar = scalars.find(std::string_view(spelling).substr(0, digits));
  const double lanes = digits == spelling.size() ? 1 : parse_number(spelling.substr(digits)).value_or(0);
  if (scalar == scalars.end() || lanes < 1 || lanes > 16) return std::nullopt;
  return ValueType{scalar->second.kind, scalar->second.lane_bytes, static_cast<int>(lanes)};
}

RawBytes encode(std::span<const double> values, const ValueType& type) {
  static_assert(std::endian::native == std::endian::little);
  RawBytes bytes(round_up(static_cast<int>(values.size()), type.stored_lanes()) * std::size_t{1} * type.lane_bytes);
  for (std::size_t i = 0; i < values.size(); ++i) {
    const auto store = [&](auto lane) { std::memcpy(&bytes[i * type.lane_bytes], &lane, type.lane_bytes); };
    if (type.whole()) {
      store(static_cast<std::int64_t>(values[i]));
    } else if (type.lane_bytes == 4) {
      store(static_cast<float>(values[i]));
    } else {
      store(values[i]);
    }
  }
  return bytes;
}

}  // namespace clview
