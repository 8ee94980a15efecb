#include "io/color/lcms.hpp"

#include <algorithm>
#include <array>

namespace clview {

IccCurve srgb_icc_curve() {
  constexpr int with_a_straight_toe = 4;
  constexpr std::array parameters{2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045};
  return IccCurve(cmsBuildParametricToneCurve(nullptr, with_a_straight_toe, parameters.data()));
}

IccCurve gamma_icc_curve(double gamma) { return IccCurve(cmsBuildGamma(nullptr, gamma)); }

IccHandle rgb_icc_with(const IccCurve& curve) {
  IccHandle profile(cmsCreate_sRGBProfile());
  for (const cmsTagSignature tag : {cmsSigRedTRCTag, cmsSigGreenTRCTag, cmsSigBlueTRCTag})
    cmsWriteTag(profile.get(), tag, curve.get());
  return profile;
}

IccTransform transform_to_linear_srgb(const IccHandle& profile) {
  const bool gray = cmsGetColorSpace(profile.get()) == cmsSigGrayData;
  return make_transform(profile, gray ? TYPE_GRAY_FLT : TYPE_RGB_FLT, rgb_icc_with(gamma_icc_curve(1)), TYPE_RGB_FLT,
                        INTENT_RELATIVE_COLORIMETRIC, cmsFLAGS_BLACKPOINTCOMPENSATION);
}

Buffer save_icc(const IccHandle& profile, const std::string& name) {
  const std::unique_ptr<cmsMLU, decltype(&cmsMLUfree)> text(cmsMLUalloc(nullptr, 1), cmsMLUfree);
  cmsMLUsetASCII(text.get(), "en", "US", name.c_str());
  cmsUInt32Number size = 0;
  if (!profile || !cmsWriteTag(profile.get(), cmsSigProfileDescriptionTag, text.get()) ||
      !cmsSaveProfileToMem(profile.get(), nullptr, &size)) {
    return {};
  }
  Buffer icc(size);
  if (!cmsSaveProfileToMem(profile.get(), icc.data(), &size)) return {};
  constexpr std::size_t date_at = 24;
  constexpr std::size_t digest_at = 84;
  constexpr std::array<std::uint8_t, 12> first_of_2000{0x07, 0xd0, 0, 1, 0, 1};
  std::ranges::copy(first_of_2000, &icc[date_at]);
  std::fill_n(&icc[digest_at], 16, 0);
  return icc;
}

}  // namespace clview
