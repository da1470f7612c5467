// Colours, spacing and fonts.
#include "editor/toolkit/widgets.h"

extern "C" {
#include "base/embedded.h"
extern const char wu_sans_file[];
extern const size_t wu_sans_file_size;
extern const wu_embedded wu_editor_fonts[];
}

static wu_color rgb(uint32_t hex, uint8_t alpha = 255) {
    return {(uint8_t)(hex >> 16), (uint8_t)(hex >> 8), (uint8_t)hex, alpha};
}

wu_color gui_color(gui_shade shade) {
    switch (shade) {
    case GUI_TEXT: break;
    case GUI_DIM: return rgb(0x8e95a3);
    case GUI_ACCENT: return rgb(0x6cb2ff);
    case GUI_GOOD: return rgb(0x7fd08a);
    case GUI_WARNING: return rgb(0xf0c05a);
    case GUI_ERROR: return rgb(0xff7b72);
    case GUI_PANEL: return rgb(0x24272e);
    case GUI_CANVAS: return rgb(0x17191e);
    case GUI_RAISED: return rgb(0x373c47);
    case GUI_LINE: return rgb(0x3c414c);
    case GUI_SELECTION: return rgb(0xffb347);
    }
    return rgb(0xdfe2e8);
}

static void set_colors(ImVec4 *colors) {
    const wu_color none = {}, chosen = rgb(0x315580), hovered = rgb(0x444b59);
    const wu_color accent = gui_color(GUI_ACCENT), line = gui_color(GUI_LINE);
    const wu_color raised = gui_color(GUI_RAISED), sunken = gui_color(GUI_CANVAS);
    const struct {
        ImGuiCol use;
        wu_color color;
    } table[] = {
        {ImGuiCol_Text, gui_color(GUI_TEXT)},
        {ImGuiCol_TextDisabled, gui_color(GUI_DIM)},
        {ImGuiCol_WindowBg, rgb(0x2c3039)},
        {ImGuiCol_ChildBg, none},
        {ImGuiCol_PopupBg, rgb(0x2c3039)},
        {ImGuiCol_Border, line},
        {ImGuiCol_FrameBg, sunken},
        {ImGuiCol_FrameBgHovered, rgb(0x1d2027)},
        {ImGuiCol_FrameBgActive, rgb(0x1b2636)},
        {ImGuiCol_TitleBg, raised},
        {ImGuiCol_TitleBgActive, raised},
        {ImGuiCol_MenuBarBg, rgb(0x1c1e24)},
        {ImGuiCol_ScrollbarBg, none},
        {ImGuiCol_ScrollbarGrab, hovered},
        {ImGuiCol_CheckMark, accent},
        {ImGuiCol_SliderGrab, chosen},
        {ImGuiCol_SliderGrabActive, rgb(0x3f6fa8)},
        {ImGuiCol_Button, raised},
        {ImGuiCol_ButtonHovered, hovered},
        {ImGuiCol_ButtonActive, chosen},
        {ImGuiCol_Header, chosen},
        {ImGuiCol_HeaderHovered, rgb(0x3b4b63)},
        {ImGuiCol_HeaderActive, chosen},
        {ImGuiCol_Separator, line},
        {ImGuiCol_Tab, none},
        {ImGuiCol_TabHovered, hovered},
        {ImGuiCol_TabActive, raised},
        {ImGuiCol_TabUnfocused, none},
        {ImGuiCol_TabUnfocusedActive, raised},
        {ImGuiCol_PlotHistogram, chosen},
        {ImGuiCol_TableHeaderBg, rgb(0x2c3039)},
        {ImGuiCol_TableBorderStrong, line},
        {ImGuiCol_TableBorderLight, rgb(0x30343d)},
        {ImGuiCol_TextSelectedBg, rgb(0x3f6fa8, 170)},
        {ImGuiCol_DragDropTarget, gui_color(GUI_SELECTION)},
        {ImGuiCol_ModalWindowDimBg, rgb(0x08090c, 150)},
    };
    for (const auto &entry : table) colors[entry.use] = unpacked(entry.color);
}

void gui_set_theme() {
    ImGuiStyle &style = ImGui::GetStyle();
    set_colors(style.Colors);
    style.WindowPadding = {8, 8};
    style.FramePadding = {6, 3};
    style.ItemSpacing = {6, 4};
    style.CellPadding = {4, 2};
    style.IndentSpacing = 14;
    style.ScrollbarSize = 11;
    style.FrameRounding = style.GrabRounding = style.TabRounding = 3;
    style.WindowRounding = style.PopupRounding = 5;
    style.DisabledAlpha = 0.4F;
}

static void add_font(const void *file, size_t size, float pixels, const ImWchar *ranges,
                     bool merges) {
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.OversampleH = merges ? 1 : 2;
    config.PixelSnapH = merges;
    config.RasterizerMultiply = 1.15F;
    config.MergeMode = merges;
    ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<void *>(file), (int)size, pixels, &config,
                                               ranges);
}

// In the order of gui_font.
void gui_load_fonts(float scale) {
    static const ImWchar letters[] = {0x20, 0x17F, 0x370, 0x4FF, 0x2010, 0x203A, 0xFFFD, 0xFFFD, 0};
    static const ImWchar latin[] = {0x20, 0x17F, 0x400, 0x45F, 0x2010, 0x203A, 0};
    static const ImWchar symbols[] = {0x2190, 0x23FF, 0x2580, 0x27FF, 0x2900, 0x2BFF, 0};
    ImGuiIO &io = ImGui::GetIO();
    float pixels = ImFloor(15 * scale + 0.5F);
    io.Fonts->Clear();
    add_font(wu_sans_file, wu_sans_file_size, pixels, letters, false);
    add_font(wu_sans_file, wu_sans_file_size, pixels, symbols, true);
    for (int i = 0; i < 2; i++)
        add_font(wu_editor_fonts[i].bytes, wu_editor_fonts[i].size, pixels, latin, false);
    io.FontGlobalScale = 15 / pixels;
}

void gui_push_font(gui_font font) {
    ImGui::PushFont(ImGui::GetIO().Fonts->Fonts[font]);
}

void gui_pop_font(void) {
    ImGui::PopFont();
}

void gui_push_text_color(wu_color color) {
    ImGui::PushStyleColor(ImGuiCol_Text, packed(color));
}

void gui_pop_text_color(void) {
    ImGui::PopStyleColor();
}
