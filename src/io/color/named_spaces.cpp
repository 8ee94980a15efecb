// Colour spaces that a file states by numbers or by a code, and not by an ICC profile.
#include <algorithm>
#include <cmath>

#include "core/image/color.hpp"
#include "io/color/describe_icc.hpp"
#include "io/color/profiles.hpp"

namespace clview {
namespace {

// x and y of white, red, green and blue.
using Chromaticities = std::array<double, 8>;

struct Primaries {
  int code;  // in ITU-T H.273
  std::string_view name;
  Chromaticities points;
};

constexpr std::array<Primaries, 10> coded_primaries{{
    {1, "BT.709", {0.3127, 0.329, 0.64, 0.33, 0.3, 0.6, 0.15, 0.06}},
    {4, "NTSC", {0.31, 0.316, 0.67, 0.33, 0.21, 0.71, 0.14, 0.08}},
    {5, "PAL", {0.3127, 0.329, 0.64, 0.33, 0.29, 0.6, 0.15, 0.06}},
    {6, "SMPTE C", {0.3127, 0.329, 0.63, 0.34, 0.31, 0.595, 0.155, 0.07}},
    {7, "SMPTE C", {0.3127, 0.329, 0.63, 0.34, 0.31, 0.595, 0.155, 0.07}},
    {8, "Film", {0.31, 0.316, 0.681, 0.319, 0.243, 0.692, 0.145, 0.049}},
    {9, "BT.2020", {0.3127, 0.329, 0.708, 0.292, 0.17, 0.797, 0.131, 0.046}},
    {11, "DCI P3", {0.314, 0.351, 0.68, 0.32, 0.265, 0.69, 0.15, 0.06}},
    {12, "Display P3", {0.3127, 0.329, 0.68, 0.32, 0.265, 0.69, 0.15, 0.06}},
    {22, "EBU 3213", {0.3127, 0.329, 0.63, 0.34, 0.295, 0.605, 0.155, 0.077}},
}};
constexpr Chromaticities srgb_points = coded_primaries[0].points;

struct NamedCurve {
  std::string name;
  Decoding decoding;
  IccCurve icc;
  double peak = 1;  // the light of a full value, where white is 1
};

NamedCurve srgb_curve() { return {"the sRGB curve", srgb_decode, srgb_icc_curve()}; }

NamedCurve power_curve(double gamma) {
  return {fmt::format("gamma {:.3g}", gamma), [=](double x) { return std::pow(x, gamma); }, gamma_icc_curve(gamma)};
}

double bt709_decode(double x) { return x < 0.081 ? x / 4.5 : std::pow((x + 0.099) / 1.099, 1 / 0.45); }

double pq_decode(double x) {
  const double root = std::pow(x, 32.0 / 2523);
  return std::pow(std::max(root - 107.0 / 128, 0.0) / (2413.0 / 128 - 2392.0 / 128 * root), 16384.0 / 2610);
}

double hlg_decode(double x) {
  return x <= 0.5 ? x * x / 3 : (std::exp((x - 0.55991073) / 0.17883277) + 0.28466892) / 12;
}

// ITU-R BT.2408 puts white at 203 of PQ's 10,000 nits, and at three quarters of HLG's range.
std::optional<NamedCurve> coded_curve(int code) {
  if (code == 1 || code == 6 || code == 14 || code == 15)
    return NamedCurve{"the BT.709 curve", bt709_decode, tabulated_icc_curve(bt709_decode)};
  if (code == 4 || code == 5 || code == 8) return power_curve(code == 4 ? 2.2 : code == 5 ? 2.8 : 1);
  if (code == 13) return srgb_curve();
  if (code == 16) return NamedCurve{"PQ", pq_decode, gamma_icc_curve(1), 10'000.0 / 203};
  if (code == 18) return NamedCurve{"HLG", hlg_decode, gamma_icc_curve(1), 1 / hlg_decode(0.75)};
  return std::nullopt;
}

std::optional<ColorProfile> make_profile(const std::string& name, const Chromaticities& xy, const NamedCurve& curve) {
  const cmsCIExyY white{xy[0], xy[1], 1};
  const cmsCIExyYTRIPLE primaries{{xy[2], xy[3], 1}, {xy[4], xy[5], 1}, {xy[6], xy[7], 1}};
  const std::array curves{curve.icc.get(), curve.icc.get(), curve.icc.get()};
  if (!curve.icc || !(xy[1] > 0)) return std::nullopt;
  std::optional<ColorProfile> profile =
      describe_icc(save_icc(IccHandle(cmsCreateRGBProfile(&white, &primaries, curves.data())), name));
  if (!profile) return std::nullopt;
  for (double& factor : *profile->to_srgb) factor *= curve.peak;
  set_curves(*profile, {curve.decoding});
  profile->icc_is_ours = true;
  if (curve.peak > 1 || profile->like_srgb) profile->icc.clear();
  return profile;
}

std::optional<ColorProfile> from_cicp(Bytes codes) {
  if (codes.size() != 4 || codes[2] != 0) return std::nullopt;
  const auto* primaries = std::ranges::find(coded_primaries, codes[0], &Primaries::code);
  std::optional<NamedCurve> curve = coded_curve(codes[1]);
  if (primaries == coded_primaries.end() || !curve) return std::nullopt;
  if (codes[3] == 0) {  // video's narrow range
    curve->decoding = [full = curve->decoding](double x) { return full(std::clamp((255 * x - 16) / 219, 0.0, 1.0)); };
    curve->icc = tabulated_icc_curve(curve->decoding);
  }
  return make_profile(fmt::format("{} with {}", primaries->name, curve->name), primaries->points, *curve);
}

// Programs mark sRGB with a gamma of 2.2 and its own primaries, so that is what those mean.
std::optional<ColorProfile> from_gamma_and_points(Bytes gamma, Bytes points) {
  const auto fraction = [](Bytes numbers, std::size_t i) {
    return number(numbers.subspan(4 * i, 4), std::endian::big) / 1e5;
  };
  Chromaticities xy = srgb_points;
  for (std::size_t i = 0; i < xy.size() && points.size() == 4 * xy.size(); ++i) xy[i] = fraction(points, i);
  const bool own_points =
      !std::ranges::equal(xy, srgb_points, [](double a, double b) { return std::abs(a - b) < 0.002; });
  const double exponent = gamma.size() == 4 ? 1 / fraction(gamma, 0) : 2.2;
  if (!own_points && std::abs(exponent - 2.2) < 0.03) return ColorProfile{.name = "sRGB", .like_srgb = true};
  if (exponent < 0.1 || exponent > 10) return std::nullopt;
  const NamedCurve curve = gamma.empty() ? srgb_curve() : power_curve(exponent);
  return make_profile(own_points ? "its own primaries with " + curve.name : curve.name, xy, curve);
}

}  // namespace

void adopt_png_colours(ImageInfo& picture, std::vector<ColorProfile::PngChunk> chunks, Bytes icc, Notices& notices) {
  adopt_icc(picture, icc, notices);
  if (chunks.empty()) return;
  const auto chunk = [&](std::string_view type) {
    const auto found = std::ranges::find(chunks, type, &ColorProfile::PngChunk::type);
    return found == chunks.end() ? Bytes() : Bytes(found->data);
  };
  std::optional<ColorProfile> profile = from_cicp(chunk("cICP"));
  if (!profile && !chunk("cICP").empty())
    notices.emplace_back("its cICP chunk names a colour space that clview does not know");
  if (profile && picture.profile) {
    profile->icc = picture.profile->icc;
    profile->icc_is_ours = false;
  }
  if (!profile && picture.profile) profile = *picture.profile;
  if (!profile)
    profile =
        chunk("sRGB").empty() ? from_gamma_and_points(chunk("gAMA"), chunk("cHRM")) : from_gamma_and_points({}, {});
  if (!profile) {
    notices.emplace_back("its gamma or chromaticities make no sense, so it is taken for sRGB");
    return;
  }
  profile->png_chunks = std::move(chunks);
  picture.profile = std::make_shared<const ColorProfile>(std::move(*profile));
}

void adopt_adobe_rgb(ImageInfo& picture) {
  static const auto profile = std::make_shared<const ColorProfile>(
      make_profile("Compatible with Adobe RGB (1998)", {0.3127, 0.329, 0.64, 0.33, 0.21, 0.71, 0.15, 0.06},
                   power_curve(563.0 / 256))
          .value());
  picture.profile = profile;
}

}  // namespace clview
