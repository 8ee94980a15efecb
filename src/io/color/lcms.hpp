#pragma once

#include <lcms2.h>

#include <memory>

#include "io/formats/bytes.hpp"

// Little CMS's objects. Each is null if it could not be made.
namespace clview {

struct FreeIcc {
  void operator()(void* profile) const { cmsCloseProfile(profile); }
  void operator()(cmsToneCurve* curve) const { cmsFreeToneCurve(curve); }
};
using IccHandle = std::unique_ptr<void, FreeIcc>;
using IccCurve = std::unique_ptr<cmsToneCurve, FreeIcc>;
using IccTransform = std::shared_ptr<void>;

inline IccHandle open_icc(Bytes icc) {
  return IccHandle(icc.empty() ? nullptr : cmsOpenProfileFromMem(icc.data(), icc.size()));
}

// Several threads may use it at once.
inline IccTransform make_transform(const IccHandle& from, cmsUInt32Number from_type, const IccHandle& to,
                                   cmsUInt32Number to_type, cmsUInt32Number intent, cmsUInt32Number flags = 0) {
  void* transform = from && to
                        ? cmsCreateTransform(from.get(), from_type, to.get(), to_type, intent, flags | cmsFLAGS_NOCACHE)
                        : nullptr;
  return transform != nullptr ? IccTransform(transform, cmsDeleteTransform) : nullptr;
}

IccCurve srgb_icc_curve();
IccCurve gamma_icc_curve(double gamma);

// With sRGB's primaries.
IccHandle rgb_icc_with(const IccCurve& curve);

// From a grey or RGB profile's floats to floats of linear light with sRGB's primaries, which are not clipped.
IccTransform transform_to_linear_srgb(const IccHandle& profile);

// The same bytes for the same profile, whenever it is made.
Buffer save_icc(const IccHandle& profile, const std::string& name);

}  // namespace clview
