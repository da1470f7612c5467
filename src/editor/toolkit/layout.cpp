// Where controls go: lines, regions, tables, tabs and trees.
#include "editor/toolkit/widgets.h"

void gui_same_line(void) {
    ImGui::SameLine();
}

void gui_same_line_at(float x) {
    ImGui::SameLine(x);
}

void gui_same_line_if_fits(float width) {
    float end = ImGui::GetItemRectMax().x + ImGui::GetStyle().ItemSpacing.x + width;
    if (end <= ImGui::GetContentRegionMaxAbs().x) ImGui::SameLine();
}

void gui_space(float width, float height) {
    ImGui::Dummy({width, height});
}

void gui_separator(void) {
    ImGui::Separator();
}

void gui_divider(void) {
    ImGui::SameLine();
    ImGui::Dummy({1, ImGui::GetFrameHeight()});
    gui_fill_box(gui_last_box(), gui_color(GUI_LINE), 0);
}

void gui_indent(float by) {
    if (by > 0) ImGui::Indent(by);
    if (by < 0) ImGui::Unindent(-by);
}

void gui_next_width(float width) {
    ImGui::SetNextItemWidth(width == 0 ? -FLT_MIN : width);
}

void gui_align_to_controls(void) {
    ImGui::AlignTextToFramePadding();
}

gui_box gui_room(void) {
    ImVec2 at = ImGui::GetCursorScreenPos(), size = ImGui::GetContentRegionAvail();
    return {at.x, at.y, size.x, size.y};
}

void gui_move_to(wu_pair at) {
    ImGui::SetCursorScreenPos(vector_of(at));
}

float gui_row_height(void) {
    return ImGui::GetFrameHeight();
}

wu_pair gui_text_size(const char *text) {
    return pair_of(ImGui::CalcTextSize(text));
}

void gui_begin_group(void) {
    ImGui::BeginGroup();
}

void gui_end_group(void) {
    ImGui::EndGroup();
}

void gui_begin_disabled(bool disabled) {
    ImGui::BeginDisabled(disabled);
}

void gui_end_disabled(void) {
    ImGui::EndDisabled();
}

void gui_push_id(const char *id) {
    ImGui::PushID(id);
    gui_enter_scope(id);
}

void gui_push_number(int id) {
    char text[16];
    snprintf(text, sizeof text, "%d", id);
    gui_push_id(text);
}

void gui_pop_id(void) {
    gui_leave_scope();
    ImGui::PopID();
}

bool gui_begin_region(const char *id, float width, float height, int flags) {
    ImGuiWindowFlags manner = ImGuiWindowFlags_NoMove;
    if (flags & GUI_PADDED) manner |= ImGuiWindowFlags_AlwaysUseWindowPadding;
    if (flags & GUI_SCROLL_ACROSS) manner |= ImGuiWindowFlags_HorizontalScrollbar;
    if (flags & GUI_NO_SCROLL)
        manner |= ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;
    bool begun = ImGui::BeginChild(id, {width, height}, flags & GUI_BORDER, manner);
    if (!begun) ImGui::EndChild();
    else if (gui_now.is_watched)
        gui_report_place(box_of(ImGui::GetCurrentWindowRead()->OuterRectClipped), id, false);
    return scoped(id, begun);
}

void gui_end_region(void) {
    gui_leave_scope();
    ImGui::EndChild();
}

void gui_scroll_here(void) {
    ImGui::SetScrollHereY(0.35F);
    gui_unsettle();
}

void gui_keep_in_sight(void) {
    ImGui::ScrollToItem(ImGuiScrollFlags_KeepVisibleEdgeY);
}

float gui_scroll(void) {
    return ImGui::GetScrollY();
}

void gui_set_scroll(float y) {
    ImGui::SetScrollY(y);
}

gui_rows gui_begin_rows(int count, float height) {
    if (height <= 0) height = ImGui::GetTextLineHeightWithSpacing();
    const ImRect &seen = ImGui::GetCurrentWindowRead()->ClipRect;
    ImVec2 top = ImGui::GetCursorScreenPos();
    int first = (int)ImClamp((seen.Min.y - top.y) / height - 1, 0.0F, (float)count);
    int end = (int)ImClamp((seen.Max.y - top.y) / height + 2, (float)first, (float)count);
    ImGui::SetCursorScreenPos({top.x, top.y + (float)first * height});
    return {first, end, top.y + (float)count * height};
}

void gui_end_rows(gui_rows rows) {
    ImGui::SetCursorScreenPos({ImGui::GetCursorScreenPos().x, rows.bottom});
}

bool gui_begin_table(const char *id, int columns, const char *const *titles, const float *widths) {
    ImGuiTableFlags flags = ImGuiTableFlags_Resizable | ImGuiTableFlags_BordersInnerV |
                            ImGuiTableFlags_NoSavedSettings | ImGuiTableFlags_SizingStretchSame;
    if (columns < 1 || columns > 64 || !ImGui::BeginTable(id, columns, flags)) return false;
    for (int i = 0; i < columns; i++) {
        float width = widths && widths[i] != 0 ? widths[i] : -1;
        ImGui::TableSetupColumn(titles ? titles[i] : "",
                                width > 0 ? ImGuiTableColumnFlags_WidthFixed
                                          : ImGuiTableColumnFlags_WidthStretch,
                                ImFabs(width));
    }
    if (titles) ImGui::TableHeadersRow();
    return true;
}

void gui_next_row(void) {
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
}

void gui_next_cell(void) {
    ImGui::TableNextColumn();
}

void gui_end_table(void) {
    ImGui::EndTable();
}

bool gui_begin_tabs(const char *id) {
    return ImGui::BeginTabBar(id,
                              ImGuiTabBarFlags_NoTooltip | ImGuiTabBarFlags_FittingPolicyScroll);
}

bool gui_begin_tab(const char *label, bool choose, bool unsaved, bool *closed) {
    bool stays = true;
    ImGuiTabItemFlags flags = ImGuiTabItemFlags_NoPushId;
    if (choose) flags |= ImGuiTabItemFlags_SetSelected;
    if (unsaved) flags |= ImGuiTabItemFlags_UnsavedDocument;
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {9, ImGui::GetStyle().FramePadding.y});
    bool in_front = ImGui::BeginTabItem(label, closed ? &stays : nullptr, flags);
    ImGui::PopStyleVar();
    if (closed) *closed = !stays;
    ImVec2 from = ImGui::GetItemRectMin(), to = ImGui::GetItemRectMax();
    if (in_front)
        ImGui::GetWindowDrawList()->AddRectFilled({from.x, to.y - 2}, to,
                                                  packed(gui_color(GUI_ACCENT)));
    gui_enter_scope("tab");
    gui_name_last(label);
    gui_leave_scope();
    return in_front;
}

void gui_end_tab(void) {
    ImGui::EndTabItem();
}

void gui_end_tabs(void) {
    ImGui::EndTabBar();
}

bool gui_begin_tree(const char *label, int flags) {
    ImGuiTreeNodeFlags manner =
        ImGuiTreeNodeFlags_SpanAvailWidth | ImGuiTreeNodeFlags_AllowItemOverlap;
    if (flags & GUI_OPEN_AT_FIRST) manner |= ImGuiTreeNodeFlags_DefaultOpen;
    if (flags & GUI_LEAF) manner |= ImGuiTreeNodeFlags_Leaf;
    if (flags & GUI_SELECTED) manner |= ImGuiTreeNodeFlags_Selected;
    if (flags & GUI_FRAMED) manner |= ImGuiTreeNodeFlags_Framed;
    if (flags & GUI_BY_ARROW) manner |= ImGuiTreeNodeFlags_OpenOnArrow;
    bool is_plain = (flags & (GUI_FRAMED | GUI_SELECTED)) == GUI_FRAMED;
    if (is_plain) ImGui::PushStyleColor(ImGuiCol_Header, IM_COL32(0x30, 0x35, 0x3f, 255));
    bool open = named(label, ImGui::TreeNodeEx(label, manner));
    if (is_plain) ImGui::PopStyleColor();
    return scoped(label, open);
}

void gui_end_tree(void) {
    gui_leave_scope();
    ImGui::TreePop();
}

void gui_open_next(bool open) {
    ImGui::SetNextItemOpen(open);
}

float gui_splitter(const char *name, gui_box box) {
    bool upright = box.height > box.width;
    gui_move_to({box.x, box.y});
    ImGui::InvisibleButton(name, {ImMax(box.width, 1.0F), ImMax(box.height, 1.0F)});
    gui_name_last(name);
    bool held = ImGui::IsItemActive(), lit = held || ImGui::IsItemHovered();
    if (lit) gui_set_cursor(upright ? GUI_ACROSS : GUI_UP_DOWN);
    gui_box line = upright ? gui_box{box.x + 1, box.y, box.width - 2, box.height}
                           : gui_box{box.x, box.y + 1, box.width, box.height - 2};
    gui_fill_box(line, gui_color(lit ? GUI_ACCENT : GUI_CANVAS), 0);
    if (!held) return 0;
    ImVec2 grip = GImGui->ActiveIdClickOffset, mouse = ImGui::GetMousePos();
    return upright ? mouse.x - grip.x - box.x : mouse.y - grip.y - box.y;
}
