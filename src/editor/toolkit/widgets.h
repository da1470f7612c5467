// What the toolkit's C++ files share.
#ifndef WU_EDITOR_TOOLKIT_WIDGETS_H
#define WU_EDITOR_TOOLKIT_WIDGETS_H

#include "editor/toolkit/inside.h"

#include <imgui.h>
#include <imgui_internal.h>

inline ImVec2 vector_of(wu_pair pair) {
    return {pair.x, pair.y};
}

inline wu_pair pair_of(ImVec2 vector) {
    return {vector.x, vector.y};
}

inline gui_box box_of(const ImRect &rect) {
    return {rect.Min.x, rect.Min.y, rect.GetWidth(), rect.GetHeight()};
}

inline ImRect rect_of(gui_box box) {
    return {box.x, box.y, box.x + box.width, box.y + box.height};
}

inline ImU32 packed(wu_color color) {
    return IM_COL32(color.r, color.g, color.b, color.a);
}

inline ImVec4 unpacked(wu_color color) {
    return ImGui::ColorConvertU32ToFloat4(packed(color));
}

// Publishes the last control, and passes its result on.
inline bool named(const char *label, bool result) {
    gui_name_last(label);
    return result;
}

// For a `begin` that has returned true.
inline bool scoped(const char *name, bool begun) {
    if (begun) gui_enter_scope(name);
    return begun;
}

void gui_set_theme();
void gui_load_fonts(float scale);
void gui_free_fields();

#endif
