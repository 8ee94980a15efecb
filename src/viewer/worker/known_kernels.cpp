#include "viewer/worker/known_kernels.hpp"

#include <algorithm>

#include "core/filters/filter_table.hpp"
#include "viewer/document/recipe.hpp"

namespace clview::viewer {
namespace {

std::size_t source_hash(const Filter& custom) { return std::hash<std::string>()(custom.source->text); }

}  // namespace

std::string kernel_key(const Filter& custom) {
  const auto kernel = custom.values.find("kernel");
  return file_of(custom) + '\n' + (kernel == custom.values.end() ? "" : std::get<std::string>(kernel->second));
}

void KnownKernels::note(const Filter& custom, const CustomInterface& interface) {
  const Known& known = known_[kernel_key(custom)] = {interface, source_hash(custom)};
  known_[kernel_key(fitted(custom))] = known;
}

const CustomInterface* KnownKernels::interface_of(const Filter& filter) const {
  const auto found = filter.source ? known_.find(kernel_key(filter)) : known_.end();
  return found == known_.end() ? nullptr : &found->second.interface;
}

Filter KnownKernels::fitted(Filter filter) const {
  const CustomInterface* kernel = interface_of(filter);
  if (kernel == nullptr || known_.at(kernel_key(filter)).source_hash != source_hash(filter)) return filter;
  std::erase_if(filter.values, [&](const auto& entry) {
    const auto& [key, value] = entry;
    if (key == "weights") return !kernel->takes_weights;
    if (key == "kernel") return value != Value(kernel->chosen);
    return !is_filter_key(filter.name, key) && !std::ranges::contains(kernel->arguments, key, &ArgumentInfo::name);
  });
  if (kernel->kernel_names.size() > 1) filter.values.emplace("kernel", kernel->chosen);
  return filter;
}

Chain KnownKernels::fitted(Chain chain) const {
  for (Filter& filter : chain) filter = fitted(std::move(filter));
  return chain;
}

}  // namespace clview::viewer
