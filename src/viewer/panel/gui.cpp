#include "viewer/panel/gui.hpp"

#include <GLFW/glfw3.h>
#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <array>
#include <cmath>
#include <string_view>

#include "viewer/panel/theme.hpp"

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
  const bool modifier = event.key >= GLFW_KEY_LEFT_SHIFT && event.key <= GLFW_KEY_RIGHT_SUPER;
  if (event.action == GLFW_RELEASE && IMGUI_VERSION_NUM < 18700) {
    late_releases_.push_back(event);
  } else if (typing || modifier || event.action == GLFW_RELEASE) {
    forward(event);
  }
  return typing;
}

void Gui::forward(const KeyEvent& event) {
  ImGui_ImplGlfw_KeyCallback(window_.handle(), event.physical_key, event.scancode, event.action, event.modifiers);
}

void Gui::begin_frame() {
  float scale = 1;
  int width = 0;
  glfwGetWindowContentScale(window_.handle(), &scale, nullptr);
  glfwGetWindowSize(window_.handle(), &width, nullptr);
  const int pixels = window_.framebuffer_size().width;
  const float density = width > 0 && pixels > 0 ? static_cast<float>(pixels) / static_cast<float>(width) : 1;
  if (scale != scale_ || std::abs(density - density_) > 0.05F) rescale(scale, density);

  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplGlfw_NewFrame();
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
