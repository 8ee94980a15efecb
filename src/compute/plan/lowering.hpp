#pragma once

#include "compute/plan/plan.hpp"

namespace clview {

// Decides how pixels are stored between filters, joins the per-pixel steps to the passes beside them, and has each
// filter add its passes. method is not automatic.
Plan lower_chain(const ImageInfo& source, const Job& job, const DeviceTraits& device, const LoadOptions& options,
                 Method method, Memory memory);

}  // namespace clview
