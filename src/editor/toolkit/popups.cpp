// Popups, dialogs and menus. Escape closes the innermost, unless it is a dialog.
#include "editor/toolkit/widgets.h"

static bool enter(const char *name, bool begun) {
    if (!begun) return false;
    if (ImGui::IsWindowAppearing()) gui_unsettle();
    bool is_innermost = GImGui->BeginPopupStack.Size == GImGui->OpenPopupStack.Size;
    if (is_innermost && gui_pressed_anywhere("Escape")) {
        ImGui::CloseCurrentPopup();
        gui_take_key();
    }
    return scoped(name, true);
}

void gui_open_popup(const char *id) {
    ImGui::OpenPopup(id);
    gui_unsettle();
}

bool gui_begin_popup(const char *id) {
    return enter(id, ImGui::BeginPopup(id, ImGuiWindowFlags_NoMove));
}

bool gui_begin_context_menu(const char *id) {
    bool was_dragged = gui_mouse_now().dragging[GUI_RIGHT];
    if (!was_dragged && ImGui::IsMouseReleased(GUI_RIGHT) &&
        ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenBlockedByPopup))
        gui_open_popup(id);
    return gui_begin_popup(id);
}

bool gui_begin_dialog(const char *title, float width) {
    ImGui::SetNextWindowPos({gui_now.size.x / 2, gui_now.size.y * 0.45F}, ImGuiCond_Always,
                            {0.5F, 0.5F});
    ImGui::SetNextWindowSize({ImMin(width, gui_now.size.x), 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {18, 16});
    bool begun = ImGui::BeginPopupModal(title, nullptr,
                                        ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                                            ImGuiWindowFlags_NoTitleBar);
    ImGui::PopStyleVar();
    if (!begun) return false;
    if (ImGui::IsWindowAppearing()) gui_unsettle();
    gui_push_font(GUI_BOLD_FONT);
    ImGui::TextUnformatted(title, ImGui::FindRenderedTextEnd(title));
    gui_pop_font();
    gui_space(0, 4);
    return scoped("dialog", true);
}

bool gui_begin_sheet(const char *id, float width) {
    ImGui::SetNextWindowPos({gui_now.size.x / 2, 64}, ImGuiCond_Always, {0.5F, 0});
    ImGui::SetNextWindowSize({ImMin(width, gui_now.size.x), 0});
    return gui_begin_popup(id);
}

void gui_end_popup(void) {
    gui_leave_scope();
    ImGui::EndPopup();
}

void gui_close_popup(void) {
    ImGui::CloseCurrentPopup();
    gui_unsettle();
}

bool gui_is_appearing(void) {
    return ImGui::IsWindowAppearing();
}

bool gui_has_popup(void) {
    return GImGui->OpenPopupStack.Size > 0;
}

bool gui_begin_note(const char *id, wu_pair corner, float width) {
    ImGui::SetNextWindowPos(vector_of(corner), ImGuiCond_Always, {1, 1});
    ImGui::SetNextWindowSize({width, 0});
    bool begun = ImGui::Begin(id, nullptr,
                              ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs |
                                  ImGuiWindowFlags_NoFocusOnAppearing);
    if (!begun) ImGui::End();
    else if (ImGui::IsWindowAppearing()) gui_unsettle();
    return begun;
}

void gui_end_note(void) {
    ImGui::End();
}

bool gui_begin_menu_bar(void) {
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {6, 5});
    bool begun = ImGui::BeginMenuBar();
    ImGui::PopStyleVar();
    return begun;
}

void gui_end_menu_bar(void) {
    ImGui::EndMenuBar();
}

bool gui_begin_menu(const char *label) {
    ImGuiWindow *window = ImGui::GetCurrentWindow();
    ImVec2 at = window->DC.CursorPos;
    bool is_in_bar = window->DC.MenuBarAppending;
    if (is_in_bar) ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {14, 6});
    bool begun = ImGui::BeginMenu(label);
    if (is_in_bar) ImGui::PopStyleVar();
    ImVec2 size = ImGui::CalcTextSize(label, nullptr, true);
    if (gui_now.is_watched)
        gui_report_place({at.x + 6, at.y + (is_in_bar ? 5.0F : 0), size.x, size.y}, label,
                         !is_in_bar);
    return enter(label, begun);
}

void gui_end_menu(void) {
    gui_leave_scope();
    ImGui::EndMenu();
}

bool gui_menu_item(const char *label, const char *shortcut, bool checked, bool enabled) {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {14, 7});
    bool chosen = named(label, ImGui::MenuItem(label, shortcut, checked, enabled));
    ImGui::PopStyleVar();
    return chosen;
}

bool gui_begin_combo(const char *label, const char *shown) {
    ImVec2 at = ImGui::GetCursorScreenPos();
    gui_box box = {at.x, at.y, ImGui::CalcItemWidth(), ImGui::GetFrameHeight()};
    if (ImGui::GetCurrentWindowRead()->ClipRect.Contains(rect_of(box).GetCenter()))
        gui_name_place(box, "%s", label);
    return enter(label, ImGui::BeginCombo(label, shown, ImGuiComboFlags_HeightLarge));
}

void gui_end_combo(void) {
    gui_leave_scope();
    ImGui::EndCombo();
}

bool gui_choice(const char *label, int *index, const char *const *choices) {
    int count = 0, before = *index;
    while (choices[count]) count++;
    if (!gui_begin_combo(label, before >= 0 && before < count ? choices[before] : "")) return false;
    for (int i = 0; i < count; i++)
        if (gui_selectable(choices[i], i == before)) *index = i;
    gui_end_combo();
    return *index != before;
}
