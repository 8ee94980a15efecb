#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "compute/method.hpp"
#include "core/filters/chain.hpp"

namespace clview {

// The options that every command takes, parsed and checked, with the chain's files loaded.
struct CommonOptions {
  std::string device;
  Method method = Method::automatic;
  ChainSettings settings;
  Chain chain;
  std::vector<std::filesystem::path> chain_files;
  bool chain_given = false;  // -f or --chain was there, even if the chain is empty
};

}  // namespace clview
