#pragma once

#include <imgui.h>

#include <functional>
#include <optional>
#include <string>

#include "compute/verification.hpp"
#include "viewer/control/commands.hpp"
#include "viewer/document/document.hpp"
#include "viewer/panel/chain/filter_controls.hpp"
#include "viewer/services/comparer.hpp"
#include "viewer/services/messages.hpp"
#include "viewer/services/printed_lines.hpp"
#include "viewer/services/source.hpp"
#include "viewer/timing/meter.hpp"
#include "viewer/view/view_state.hpp"
#include "viewer/worker/order.hpp"

// The window's controls, one function for each part, which gets only what it draws or edits. Anything that reaches
// further is left in `commands`.
namespace clview::viewer {

// What is on the canvas.
struct Shown {
  const Image& input;
  const Result* result = nullptr;  // null while the input is shown alone
  std::function<Rgba(Viewport::Pixel)> result_pixel;
  Comparer& comparer;

  [[nodiscard]] const ImageInfo& info() const { return result != nullptr ? result->info : input.info; }
};

// What is going on in the background.
struct Busy {
  std::optional<std::string> engine;
  std::optional<double> recorded_seconds;
  bool measuring = false;
  bool awaiting_stream = false;
  bool loading = false;
  bool saving = false;
  bool verifying = false;
  bool has_hidden_problem = false;
};

// For lay_out_window to hand out.
struct WindowParts {
  Document& document;
  ViewState& view;
  Messages& messages;
  Commands& commands;
  const Source& source;
  const Shown& shown;
  const Busy& busy;
  const EngineStatus& engine;
  const Meter& meter;
  const std::vector<Verdict>& verdicts;
  const KernelLab& lab;
  PrintedLines& printed;
};

void lay_out_window(const WindowParts& parts);

// The panel, from the top.
void chain_editor(const WindowParts& parts);
void printed_section(PrintedLines& printed);
void inspect_section(Inspection& inspection, const Chain& chain, const Shown& shown, const Busy& busy,
                     const std::vector<Verdict>& verdicts, Commands& commands);
void display_rows(DisplayRange& range, const ImageInfo& picture);
void device_section(Document& document, bool& keep_running, const EngineStatus& engine, Commands& commands);
void timing_footer(const Meter& meter, const EngineStatus& engine, const Busy& busy, Commands& commands);

// Over the picture, which lies between these corners.
void canvas_controls(ViewState& view, Chain& chain, bool takes_mouse, const Shown& shown, const Busy& busy,
                     ImVec2 start, ImVec2 end);
// For the item before, which covers the canvas. Returns the rectangle.
Rectangle crop_overlay(CropTool& tool, Filter& crop, const Viewport& viewport, Size picture);
void message_overlay(Messages& messages, ImVec2 start, ImVec2 end);
void dialogs(Dialog& dialog, Commands& commands, ImVec2 centre);
void file_dialog(Dialog& dialog, Commands& commands);

// Between ImGui's coordinates and the framebuffer's pixels.
inline Point in_framebuffer(ImVec2 position) {
  const ImVec2 density = ImGui::GetIO().DisplayFramebufferScale;
  return {position.x * density.x, position.y * density.y};
}

inline ImVec2 on_screen(Point position) {
  const ImVec2 density = ImGui::GetIO().DisplayFramebufferScale;
  return {static_cast<float>(position.x) / density.x, static_cast<float>(position.y) / density.y};
}

inline constexpr ImGuiWindowFlags fixed_window = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                                 ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing;
inline constexpr ImGuiWindowFlags backdrop_window = fixed_window | ImGuiWindowFlags_NoBackground |
                                                    ImGuiWindowFlags_NoBringToFrontOnFocus |
                                                    ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

}  // namespace clview::viewer
