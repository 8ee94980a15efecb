#include <algorithm>
#include <optional>

#include "viewer/panel/panel.hpp"
#include "viewer/panel/readouts.hpp"
#include "viewer/panel/toolkit/widgets.hpp"

namespace clview::viewer {
namespace {

std::string_view heading(Topic topic) {
  switch (topic) {
    case Topic::chain:
    case Topic::filter_files:
      return "The last good version is still running";
    case Topic::run:
    case Topic::image:
      return "This is the last good picture";
    case Topic::action:
      break;
  }
  return "That did not work";
}

// Returns the top of what it drew.
float problems(Messages& messages, ImVec2 bottom_centre, ImVec2 room) {
  if (messages.problems().size() == messages.dismissed().size()) return bottom_centre.y;
  const float width = std::clamp(room.x, px(100), px(760));
  ImGui::SetNextWindowPos(bottom_centre, ImGuiCond_Always, {0.5F, 1});
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, std::max(room.y * 0.45F, px(60))});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, px(6));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
  ImGui::PushStyleColor(ImGuiCol_Border, theme::rgb(theme::bad, 0.7F));
  ImGui::Begin("problems", nullptr, fixed_window | ImGuiWindowFlags_AlwaysAutoResize);
  ImGui::PopStyleColor();
  ImGui::PopStyleVar(2);

  std::optional<Topic> dismissed;
  for (const auto& [topic, problem] : messages.problems()) {
    if (messages.dismissed().contains(topic)) continue;
    ImGui::PushID(static_cast<int>(topic));
    ImGui::AlignTextToFramePadding();
    bold_text(heading(topic), theme::bad);
    align_right(ImGui::GetFrameHeight());
    if (icon_button(Icon::close, "Close (Esc)")) dismissed = topic;
    wrapped_text(problem);
    ImGui::PopID();
  }
  if (dismissed) messages.dismiss(*dismissed);
  const float top = ImGui::GetWindowPos().y;
  ImGui::End();
  return top - px(6);
}

}  // namespace

void message_overlay(Messages& messages, ImVec2 start, ImVec2 end) {
  const float margin = px(14);
  const ImVec2 room{end.x - start.x - 2 * margin, end.y - start.y};
  ImVec2 position{(start.x + end.x) / 2, end.y - margin};
  position.y = problems(messages, position, room);

  const auto& notices = messages.notices();
  if (notices.empty()) return;
  ImGui::Begin("canvas", nullptr, backdrop_window);
  const float pitch = ImGui::GetTextLineHeight() + px(14);
  position.y -= pitch * static_cast<float>(notices.size());
  for (const Messages::Notice& notice : notices) {
    badge(position, 0.5F, fitted(notice.text, room.x - px(20)));
    position.y += pitch;
  }
  ImGui::End();
}

}  // namespace clview::viewer
