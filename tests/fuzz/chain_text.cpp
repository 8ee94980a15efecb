#include "core/parse/chain_text.hpp"

#include <cstdint>
#include <cstdlib>

#include "core/custom/annotation.hpp"
#include "system/error.hpp"

// Any text is refused with an Error, or gives filters that print and parse back the same.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  for (const clview::Definition& definition : clview::outline_of(text).definitions) {
    clview::calls_in(definition.body);
    for (const clview::Declared& parameter : definition.parameters) clview::annotation_of(parameter);
  }
  clview::Chain chain;
  try {
    chain = clview::parse_chain(text);
  } catch (const clview::Error&) {
    return 0;
  }
  for (const clview::Filter& filter : chain) {
    if (clview::parse_chain(clview::to_text(filter)) != clview::Chain{filter}) std::abort();
  }
  return 0;
}
