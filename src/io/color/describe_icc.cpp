#include "io/color/describe_icc.hpp"

#include <algorithm>
#include <cmath>

#include "core/image/color.hpp"
#include "core/parse/text.hpp"

namespace clview {
namespace {

using Matrix = std::array<double, 9>;
constexpr Matrix identity_matrix{1, 0, 0, 0, 1, 0, 0, 0, 1};

// The slight tilt keeps a table's flat stretches invertible.
Decoding through_points(std::vector<double> points) {
  return [points = std::move(points)](double x) {
    constexpr double tilt = 1e-6;
    const double position = x * static_cast<double>(points.size() - 1);
    const std::size_t before = std::min(static_cast<std::size_t>(position), points.size() - 2);
    return std::lerp(std::lerp(points[before], points[before + 1], position - static_cast<double>(before)), x, tilt);
  };
}

// Little CMS rounds what it reads from a table to 16 bits, which would put steps into the shadows.
Decoding decoding_of(const cmsToneCurve* curve) {
  const std::size_t count = cmsGetToneCurveEstimatedTableEntries(curve);
  if (cmsGetToneCurveParametricType(curve) != 0 || count < 2) {
    return [curve](double x) { return cmsEvalToneCurveFloat(curve, static_cast<float>(x)); };
  }
  std::vector<double> points;
  for (const std::uint16_t point : std::span(cmsGetToneCurveEstimatedTable(curve), count))
    points.push_back(point / 65535.0);
  return through_points(std::move(points));
}

// For a profile of lookup tables: the light of its greys.
Decoding neutral_decoding(const IccTransform& transform) {
  std::vector<double> points;
  for (int level = 0; level < 256; ++level) {
    std::array<float, 3> stored{};
    std::array<float, 3> light{};
    stored.fill(static_cast<float>(level) / 255);
    cmsDoTransform(transform.get(), stored.data(), light.data(), 1);
    points.push_back(light[1]);
  }
  return through_points(std::move(points));
}

// Each column is what one primary becomes.
std::optional<Matrix> matrix_of(Bytes icc) {
  const IccHandle straight = open_icc(icc);
  const IccCurve unchanged = gamma_icc_curve(1);
  for (const cmsTagSignature tag : {cmsSigRedTRCTag, cmsSigGreenTRCTag, cmsSigBlueTRCTag})
    cmsWriteTag(straight.get(), tag, unchanged.get());
  const IccTransform transform = transform_to_linear_srgb(straight);
  if (!transform) return std::nullopt;
  constexpr std::array<float, 9> primaries{1, 0, 0, 0, 1, 0, 0, 0, 1};
  std::array<float, 9> columns{};
  cmsDoTransform(transform.get(), primaries.data(), columns.data(), 3);
  Matrix matrix{};
  for (int i = 0; i < 9; ++i) matrix[i] = columns[i % 3 * 3 + i / 3];
  return matrix;
}

std::string name_of(const IccHandle& profile) {
  std::array<char, 80> text{};
  cmsGetProfileInfoASCII(profile.get(), cmsInfoDescription, "en", "US", text.data(), text.size());
  std::string name(trim(text.data()));
  std::ranges::replace_if(name, [](char c) { return c < ' ' || c > '~'; }, '?');
  return name.empty() ? "an unnamed profile" : name;
}

}  // namespace

bool looks_the_same(const Decoding& a, const Decoding& b) {
  for (int level = 0; level < 256; ++level) {
    if (!(std::abs(srgb_encode(a(level / 255.0)) - srgb_encode(b(level / 255.0))) < 0.25 / 255)) return false;
  }
  return true;
}

IccCurve tabulated_icc_curve(const Decoding& curve) {
  std::vector<std::uint16_t> points(4096);
  for (std::size_t i = 0; i < points.size(); ++i)
    points[i] = to_sample<std::uint16_t>(curve(static_cast<double>(i) / 4095));
  return IccCurve(cmsBuildTabulatedToneCurve16(nullptr, points.size(), points.data()));
}

void set_curves(ColorProfile& profile, const std::vector<Decoding>& curves) {
  const auto all_like = [&](const Decoding& other) {
    return std::ranges::all_of(curves, [&](const Decoding& curve) { return looks_the_same(curve, other); });
  };
  const bool srgb_curve = all_like(srgb_decode);
  // Makers round sRGB's primaries in their own ways.
  const auto close = [](double a, double b) { return std::abs(a - b) < 0.001; };
  profile.like_srgb = srgb_curve && profile.to_srgb && std::ranges::equal(*profile.to_srgb, identity_matrix, close);
  profile.linear = all_like(std::identity{});
  profile.decoding.clear();
  profile.encoding.clear();
  if (srgb_curve) return;
  for (const Decoding& curve : std::span(curves).first(all_like(curves.front()) ? 1 : curves.size())) {
    profile.encoding.push_back(profile.decoding.emplace_back(curve).inverse());
  }
}

std::optional<ColorProfile> describe_icc(Bytes icc) {
  const IccHandle handle = open_icc(icc);
  if (!handle) return std::nullopt;
  const bool gray = cmsGetColorSpace(handle.get()) == cmsSigGrayData;
  const cmsProfileClassSignature kind = cmsGetDeviceClass(handle.get());
  if ((!gray && cmsGetColorSpace(handle.get()) != cmsSigRgbData) || kind == cmsSigLinkClass ||
      kind == cmsSigAbstractClass || kind == cmsSigNamedColorClass) {
    return std::nullopt;
  }
  ColorProfile profile{.name = name_of(handle), .icc = {icc.begin(), icc.end()}};
  std::vector<Decoding> curves;
  const bool has_tables = cmsIsTag(handle.get(), cmsSigAToB0Tag) || cmsIsTag(handle.get(), cmsSigAToB1Tag);
  if (cmsIsMatrixShaper(handle.get()) && !has_tables && cmsGetPCS(handle.get()) == cmsSigXYZData) {
    for (const cmsTagSignature tag :
         gray ? std::vector{cmsSigGrayTRCTag} : std::vector{cmsSigRedTRCTag, cmsSigGreenTRCTag, cmsSigBlueTRCTag}) {
      const auto* curve = static_cast<const cmsToneCurve*>(cmsReadTag(handle.get(), tag));
      if (curve == nullptr) return std::nullopt;
      curves.push_back(decoding_of(curve));
    }
    profile.to_srgb = gray ? identity_matrix : matrix_of(icc);
    if (!profile.to_srgb) return std::nullopt;
  } else {
    const IccTransform transform = transform_to_linear_srgb(handle);
    if (!transform) return std::nullopt;
    curves.push_back(neutral_decoding(transform));
    if (gray) profile.to_srgb = identity_matrix;
  }
  set_curves(profile, curves);
  return profile;
}

}  // namespace clview
