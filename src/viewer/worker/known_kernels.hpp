#pragma once

#include <map>
#include <string>

#include "compute/job.hpp"

namespace clview::viewer {

// Equal for custom filters that name the same kernel of the same file.
std::string kernel_key(const Filter& custom);

// What each custom kernel took when it was last loaded.
class KnownKernels {
 public:
  void note(const Filter& custom, const CustomInterface& interface);

  // Null if the filter's kernel has never been loaded.
  [[nodiscard]] const CustomInterface* interface_of(const Filter& filter) const;

  // Without the values that its kernel, as the file is now, has no use for; and naming the kernel if there is a choice.
  [[nodiscard]] Filter fitted(Filter filter) const;
  [[nodiscard]] Chain fitted(Chain chain) const;

  bool operator==(const KnownKernels&) const = default;

 private:
  struct Known {
    CustomInterface interface;
    std::size_t source_hash = 0;

    bool operator==(const Known&) const = default;
  };
  std::map<std::string, Known> known_;
};

}  // namespace clview::viewer
