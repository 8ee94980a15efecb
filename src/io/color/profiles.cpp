#include "io/color/profiles.hpp"

#include <algorithm>
#include <cmath>

#include "core/image/color.hpp"
#include "core/parse/text.hpp"
#include "io/color/describe_icc.hpp"

namespace clview {
namespace {

std::string_view space_of(Bytes icc) { return icc.size() >= 20 ? as_text(icc).substr(16, 4) : ""; }
bool is_gray_icc(Bytes icc) { return space_of(icc) == "GRAY"; }

// The same primaries, with this curve.
Buffer with_curve(Bytes icc, const IccCurve& curve, const std::string& name) {
  const IccHandle profile = open_icc(icc);
  if (is_gray_icc(icc)) return save_icc(IccHandle(cmsCreateGrayProfile(cmsD50_xyY(), curve.get())), name);
  const IccHandle fresh = rgb_icc_with(curve);
  for (const cmsTagSignature tag : {cmsSigRedColorantTag, cmsSigGreenColorantTag, cmsSigBlueColorantTag}) {
    cmsWriteTag(fresh.get(), tag, cmsReadTag(profile.get(), tag));
  }
  cmsWriteTag(fresh.get(), cmsSigChromaticityTag, nullptr);  // it would still give sRGB's
  return save_icc(fresh, name);
}

// Greys look the same under any primaries, so only the curve passes between grey and RGB.
IccCurve neutral_curve(const ImageInfo& picture) {
  if (picture.linear_light() || (picture.profile && picture.profile->linear)) return gamma_icc_curve(1);
  if (!picture.has_own_curves()) return srgb_icc_curve();
  const ToneCurve& curve = picture.profile->decoding[picture.profile->curve_for(0, true)];
  constexpr double nearest_eighth_bit = 256;  // as ICC stores a lone gamma
  const double gamma = std::round(std::log(curve(0.5)) / std::log(0.5) * nearest_eighth_bit) / nearest_eighth_bit;
  const auto power = [=](double x) { return std::pow(x, gamma); };
  if (gamma > 0.1 && gamma < 10 && looks_the_same(std::cref(curve), power)) return gamma_icc_curve(gamma);
  return tabulated_icc_curve(std::cref(curve));
}

}  // namespace

void adopt_icc(ImageInfo& picture, Bytes icc, Notices& notices) {
  if (icc.empty()) return;
  std::optional<ColorProfile> profile = describe_icc(icc);
  if (!profile) {
    notices.emplace_back(
        "its ICC profile is damaged, or is for other colours than grey or RGB, so it is taken for sRGB");
    // Another program may still make sense of it.
    if (!is_gray_icc(icc) && space_of(icc) != "RGB ") return;
    picture.profile = std::make_shared<const ColorProfile>(
        ColorProfile{.name = "sRGB", .like_srgb = true, .icc = {icc.begin(), icc.end()}});
    return;
  }
  const bool light = picture.depth() == Depth::f32 && profile->linear && profile->to_srgb;
  picture.transfer = light ? Transfer::linear : Transfer::encoded;
  if (light) {
    // Light is encoded by the sRGB curve wherever it is, so that is the curve that the profile describes.
    const std::string name = profile->name;
    profile = describe_icc(with_curve(icc, srgb_icc_curve(), name + " with the sRGB curve"));
    if (!profile) return;
    profile->name = name;
    profile->linear_icc.assign(icc.begin(), icc.end());
    if (profile->like_srgb) profile->icc.clear();
  }
  picture.profile = std::make_shared<const ColorProfile>(std::move(*profile));
}

Buffer icc_for(const ImageInfo& picture, bool gray, bool floats) {
  if (floats && picture.transfer == Transfer::unspecified) return {};
  const bool light = floats && picture.linear_light();
  if (picture.profile) {
    const Buffer& own = light ? picture.profile->linear_icc : picture.profile->icc;
    if (own.empty() ? !picture.has_srgb_colours() : is_gray_icc(own) == gray) return own;
  }
  if (!floats && !picture.has_own_curves() && !(picture.profile && picture.profile->linear)) return {};
  const IccCurve curve = neutral_curve(picture);
  const std::string name = picture.has_srgb_colours() ? (light ? "Linear sRGB" : "sRGB") : picture.profile->name;
  return gray ? save_icc(IccHandle(cmsCreateGrayProfile(cmsD50_xyY(), curve.get())), "Grey of " + name)
              : save_icc(rgb_icc_with(curve), name);
}

}  // namespace clview
