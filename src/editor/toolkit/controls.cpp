// Text, buttons, and what can be asked about the last control.
#include "editor/toolkit/widgets.h"

static void write_text(gui_shade shade, bool wraps, const char *format, va_list arguments) {
    if (shade != GUI_TEXT) gui_push_text_color(gui_color(shade));
    if (wraps) ImGui::TextWrappedV(format, arguments);
    else ImGui::TextV(format, arguments);
    if (shade != GUI_TEXT) gui_pop_text_color();
}

void gui_text(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_text(GUI_TEXT, false, format, arguments);
    va_end(arguments);
}

void gui_shaded_text(gui_shade shade, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_text(shade, false, format, arguments);
    va_end(arguments);
}

void gui_wrapped_text(gui_shade shade, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_text(shade, true, format, arguments);
    va_end(arguments);
}

void gui_heading(const char *text) {
    gui_push_font(GUI_BOLD_FONT);
    ImGui::TextUnformatted(text);
    gui_pop_font();
}

bool gui_button(const char *label) {
    return named(label, ImGui::Button(label));
}

bool gui_wide_button(const char *label, float width, bool is_main) {
    if (is_main) {
        ImGui::PushStyleColor(ImGuiCol_Button, IM_COL32(0x35, 0x68, 0xa8, 255));
        ImGui::PushStyleColor(ImGuiCol_ButtonHovered, IM_COL32(0x42, 0x7b, 0xc2, 255));
    }
    bool pressed = named(label, ImGui::Button(label, {width == 0 ? -FLT_MIN : width, 0}));
    if (is_main) ImGui::PopStyleColor(2);
    return pressed;
}

bool gui_small_button(const char *label) {
    return named(label, ImGui::SmallButton(label));
}

bool gui_tool(const char *icon, const char *name, bool on) {
    char label[256];
    snprintf(label, sizeof label, "%s###%s", icon, name);
    float side = ImGui::GetFrameHeight(), text = ImGui::CalcTextSize(icon).x;
    ImGui::PushStyleColor(ImGuiCol_Button, on ? ImGui::GetColorU32(ImGuiCol_Header) : 0);
    if (on) ImGui::PushStyleColor(ImGuiCol_ButtonHovered, IM_COL32(0x3f, 0x6f, 0xa8, 255));
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
    bool pressed = ImGui::Button(label, {text + 4 < side ? side : text + 12, side});
    ImGui::PopStyleVar();
    ImGui::PopStyleColor(on ? 2 : 1);
    return named(name, pressed);
}

bool gui_checkbox(const char *label, bool *value) {
    return named(label, ImGui::Checkbox(label, value));
}

bool gui_radio(const char *label, bool on) {
    return named(label, ImGui::RadioButton(label, on));
}

bool gui_selectable(const char *label, bool selected) {
    return named(label, ImGui::Selectable(label, selected));
}

bool gui_selectable_row(const char *label, bool selected) {
    return named(label, ImGui::Selectable(label, selected,
                                          ImGuiSelectableFlags_SpanAllColumns |
                                              ImGuiSelectableFlags_AllowItemOverlap));
}

void gui_progress(float share, const char *text) {
    ImGui::ProgressBar(share, {-FLT_MIN, 0}, text);
}

bool gui_swatch(const char *label, wu_color color, float side, bool selected) {
    int flags = ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_AlphaPreview;
    bool pressed = named(label, ImGui::ColorButton(label, unpacked(color), flags, {side, side}));
    if (selected) gui_draw_box(gui_last_box(), gui_color(GUI_SELECTION), 3, 2);
    return pressed;
}

// A tip waits until the mouse has rested on one control.
bool gui_begin_tip(void) {
    static ImVec2 control;
    static double since;
    static int last_frame;
    if (!ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) || ImGui::IsAnyMouseDown())
        return false;
    ImVec2 corner = ImGui::GetItemRectMin();
    bool goes_on = ImGui::GetFrameCount() - last_frame <= 1;
    if (ImGui::GetFrameCount() != last_frame) {
        if (!goes_on || corner.x != control.x || corner.y != control.y) since = gui_seconds();
        control = corner;
    }
    last_frame = ImGui::GetFrameCount();
    double left = since + 0.45 - gui_seconds();
    if (left > 0) {
        gui_wake_in(left);
        return false;
    }
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
    ImGui::BeginTooltip();
    if (ImGui::IsWindowAppearing()) gui_unsettle();
    ImGui::PushTextWrapPos(380);
    gui_push_text_color(gui_color(GUI_TEXT));
    return true;
}

void gui_end_tip(void) {
    gui_pop_text_color();
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
    ImGui::PopStyleVar();
}

void gui_tip(const char *text) {
    if (!text || !*text || !gui_begin_tip()) return;
    ImGui::TextUnformatted(text);
    gui_publish("tip", "%s", text);
    gui_end_tip();
}

bool gui_is_hovered(void) {
    return ImGui::IsItemHovered();
}

bool gui_is_active(void) {
    return ImGui::IsItemActive();
}

bool gui_was_clicked(int button) {
    return ImGui::IsItemClicked(button);
}

bool gui_was_double_clicked(void) {
    return ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(0);
}

bool gui_was_activated(void) {
    return ImGui::IsItemActivated();
}

bool gui_was_let_go(void) {
    return ImGui::IsItemDeactivated();
}

bool gui_is_in_sight(void) {
    return ImGui::IsItemVisible();
}

gui_box gui_last_box(void) {
    return box_of(GImGui->LastItemData.Rect);
}

void gui_focus_next(void) {
    ImGui::SetKeyboardFocusHere();
    gui_unsettle();
}

void gui_drag_source(const char *sort, const char *text, const char *shown) {
    if (!ImGui::BeginDragDropSource(ImGuiDragDropFlags_SourceAllowNullID)) return;
    ImGui::SetDragDropPayload(sort, text, strlen(text) + 1);
    ImGui::TextUnformatted(shown ? shown : text);
    ImGui::EndDragDropSource();
}

const char *gui_drop_target(const char *sort) {
    static ImVector<char> dropped;
    if (!ImGui::BeginDragDropTarget()) return nullptr;
    const ImGuiPayload *payload = ImGui::AcceptDragDropPayload(sort);
    if (payload) {
        dropped.resize(payload->DataSize);
        memcpy(dropped.Data, payload->Data, (size_t)payload->DataSize);
    }
    ImGui::EndDragDropTarget();
    return payload ? dropped.Data : nullptr;
}

const char *gui_dragged(const char *sort) {
    const ImGuiPayload *payload = ImGui::GetDragDropPayload();
    return payload && payload->IsDataType(sort) ? (const char *)payload->Data : nullptr;
}
