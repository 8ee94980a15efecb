#include "viewer/panel/toolkit/gui.hpp"

#include <GLFW/glfw3.h>
#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>
#include <utility>

#include "viewer/panel/toolkit/theme.hpp"

namespace clview {
std::string_view embedded_font(std::string_view file_name);
}

namespace clview::viewer {
namespace {

// Latin with accents, Greek, Cyrillic, Vietnamese and punctuation, for file names.
constexpr std::array<ImWchar, 9> all_glyphs{0x20, 0x24f, 0x370, 0x4ff, 0x1ea0, 0x1ef9, 0x2010, 0x2026, 0};

void add_fonts(float size) {
  for (const std::string_view name : {"Roboto-Regular.ttf", "Roboto-Medium.ttf"}) {
    const std::string_view file = embedded_font(name);
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.OversampleH = 2;
    ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(file.data()), static_cast<int>(file.size()), size,
                                               &config, all_glyphs.data());
  }
}

}  // namespace

Gui::Gui(Window& window) : window_(window) {
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.ConfigInputTextCursorBlink = false;  // an idle window draws nothing
  io.ConfigDragClickToInputText = true;
  ImGui_ImplGlfw_InitForOpenGL(window.handle(), true);
  ImGui_ImplOpenGL3_Init("#version 330 core");
  window.capture_keys();
#if IMGUI_VERSION_NUM >= 19200
  add_fonts(theme::font_size);
#endif
}

Gui::~Gui() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
}

bool Gui::offer_key(const KeyEvent& event) {
  const bool typing = ImGui::GetIO().WantTextInput;
  if (event.character != 0) {
    ImGui::GetIO().AddInputCharacter(event.character);
    return typing;
  }
  const bool modifier = event.key >= GLFW_KEY_LEFT_SHIFT && event.key <= GLFW_KEY_RIGHT_SUPER;
  if (event.action == GLFW_RELEASE && IMGUI_VERSION_NUM < 18700) {
    late_releases_.push_back(event);
    if (event.key >= GLFW_KEY_ESCAPE) frames_to_release_ = 2;  // one with the key down, and one with it up
  } else if (typing || modifier || event.action == GLFW_RELEASE) {
    forward(event);
  }
  return typing;
}

void Gui::forward(const KeyEvent& event) {
  ImGui_ImplGlfw_KeyCallback(window_.handle(), event.physical_key, event.scancode, event.action, event.modifiers);
}

void Gui::begin_frame() {
  const Window::Shape& shape = window_.shape();
  if (shape.scale != scale_ || std::abs(shape.density - density_) > 0.05F) rescale(shape.scale, shape.density);
  ImGui_ImplOpenGL3_NewFrame();

  // The back end asks the display server several questions, whose answers change only with an event.
  // A click's release and a new cursor shape come through a frame or two after theirs.
  const bool stirred = std::exchange(events_seen_, window_.event_count()) != window_.event_count();
  quiet_frames_ = stirred ? 0 : std::min(quiet_frames_ + 1, settling_frames);
  if (quiet_frames_ < settling_frames) ImGui_ImplGlfw_NewFrame();
  ImGui::GetIO().DeltaTime = static_cast<float>(std::max(lap_ms(last_frame_), 0.001) / 1000);
  ImGui::NewFrame();
}

void Gui::rescale(float scale, float density) {
  ImGui::GetStyle() = theme::style(scale / density);
#if IMGUI_VERSION_NUM >= 19200
  ImGui::GetStyle().FontSizeBase = theme::font_size;
  ImGui::GetStyle().FontScaleDpi = scale / density;
#else
  ImGui_ImplOpenGL3_DestroyDeviceObjects();  // the next frame makes them again, from the new fonts
  ImGui::GetIO().Fonts->Clear();
  add_fonts(std::round(theme::font_size * scale));
  ImGui::GetIO().FontGlobalScale = 1 / density;
#endif
  scale_ = scale;
  density_ = density;
}

void Gui::end_frame() {
  ImGui::Render();
  for (const KeyEvent& event : late_releases_) forward(event);
  late_releases_.clear();
  frames_to_release_ = std::max(frames_to_release_ - 1, 0);
}

void Gui::draw() { ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData()); }

bool close_popups() {
  const bool open = ImGui::IsPopupOpen(nullptr, ImGuiPopupFlags_AnyPopup);
  if (open) ImGui::SetWindowFocus(nullptr);
  return open;
}

void push_bold_font() {
  ImFont* bold = ImGui::GetIO().Fonts->Fonts[1];
#if IMGUI_VERSION_NUM >= 19200
  ImGui::PushFont(bold, 0);
#else
  ImGui::PushFont(bold);
#endif
}

}  // namespace clview::viewer
