#include "viewer/services/session_keeper.hpp"

#include <nlohmann/json.hpp>

#include "core/parse/chain_text.hpp"
#include "io/filter_pictures.hpp"
#include "system/error.hpp"
#include "system/files/cache_folder.hpp"

namespace clview::viewer {
namespace {

constexpr double seconds_between_edits = 0.1;
constexpr double seconds_between_angles = 10;

std::filesystem::path session_file() {
  const std::filesystem::path folder = user_state_folder("clview");
  if (folder.empty()) throw Error("neither XDG_STATE_HOME nor HOME is set");
  return folder / "session.json";
}

// A file's name need not be UTF-8, and is then kept as its bytes.
nlohmann::json stored_text(const std::string& text) {
  using Json = nlohmann::json;
  const bool valid = Json::parse(Json(text).dump(-1, ' ', false, Json::error_handler_t::ignore)) == text;
  return valid ? Json(text) : Json(std::vector<unsigned char>(text.begin(), text.end()));
}

std::string restored_text(const nlohmann::json& stored) {
  if (stored.is_string()) return stored;
  const std::vector<unsigned char> bytes = stored;
  return {bytes.begin(), bytes.end()};
}

void write_session(const SavedSession& session) {
  const auto& [chain, settings] = session.recipe;
  nlohmann::json json{{"version", 1},
                      {"image", stored_text(session.image.empty() ? "" : absolute(session.image).string())},
                      {"page", session.page},
                      {"method", name(session.method)},
                      {"spin", session.spin},
                      {"linear", settings.linear},
                      {"depth", settings.depth ? name(*settings.depth) : ""},
                      {"chain", nlohmann::json::array()}};
  for (Filter filter : chain) {
    for (const auto& [key, file] : paths_in(filter)) filter.values[key] = absolute(file).string();
    json["chain"].push_back({{"filter", stored_text(to_text(filter))}, {"bypassed", filter.bypassed}});
  }
  std::error_code left_to_the_write;
  create_directories(session_file().parent_path(), left_to_the_write);
  write_file(session_file(), json.dump(1) + '\n');
}

}  // namespace

SavedSession read_last_session(Notices& notices) {
  const std::filesystem::path file = session_file();
  if (std::error_code unknown; !exists(file, unknown))
    throw Error("there is no session to resume: {} is not there", file.string());
  try {
    const auto json = nlohmann::json::parse(read_file(file).text());
    SavedSession session{.spin = json.at("spin"), .image = restored_text(json.at("image")), .page = json.at("page")};
    session.recipe.settings.linear = json.at("linear");
    for (const Depth depth : {Depth::u8, Depth::u16, Depth::f32}) {
      if (json.at("depth").get<std::string>() == name(depth)) session.recipe.settings.depth = depth;
    }
    const auto* method = std::ranges::find(method_names, json.at("method").get<std::string>());
    if (method != method_names.end()) session.method = static_cast<Method>(method - method_names.begin());
    for (Chain& chain = session.recipe.chain; const auto& entry : json.at("chain")) {
      Filter& filter = insert_filter(chain, chain.end(), parse_filter(restored_text(entry.at("filter"))));
      filter.bypassed = entry.at("bypassed");
      try {
        load_files(filter);
        load_pictures(filter);
      } catch (const Error& error) {
        filter.bypassed = true;
        notices.push_back(fmt::format("{} is bypassed: {}", filter.name, error.what()));
      }
    }
    return session;
  } catch (const std::exception& error) {
    throw Error("cannot resume from {}: {}", file.string(), error.what());
  }
}

void SessionKeeper::keep(const SavedSession& session, int changes, Messages& messages) {
  if (writing_.ready()) collect(messages);
  const bool edited = !kept_ || changes != changes_kept_ || session.spin != kept_->spin;
  if (writing_.busy() || seconds_since(kept_at_) < (edited ? seconds_between_edits : seconds_between_angles)) return;
  changes_kept_ = changes;
  kept_at_ = Clock::now();
  if (std::exchange(kept_, session) != session) writing_ = Task<void>([session] { write_session(session); });
}

void SessionKeeper::finish(const SavedSession& session, Messages& messages) {
  if (writing_.busy()) collect(messages);
  if (kept_ == session) return;
  writing_ = Task<void>([session] { write_session(session); });
  collect(messages);
}

void SessionKeeper::collect(Messages& messages) try { writing_.take(); } catch (const std::exception& error) {
  // Only a session with edits has anything to lose.
  if (changes_kept_ > 0 && !std::exchange(has_failed_, true))
    messages.notify(fmt::format("--resume will not bring this session back: {}", error.what()));
}

}  // namespace clview::viewer
