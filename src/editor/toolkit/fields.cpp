// Fields for numbers, colours and text.
#include "editor/toolkit/widgets.h"

#include <math.h>

// What gui_edit_text holds while the user types; and the field before, which may learn that it has
// lost the keyboard only after the next one has got it.
struct typing {
    ImGuiID id;
    wu_buffer text;
};

static typing current, former;
static wu_buffer shown;
static int select_from = -1, select_to;

void gui_free_fields() {
    free(current.text.bytes);
    free(former.text.bytes);
    free(shown.bytes);
    current = former = {};
    shown = {};
}

struct number_format {
    char text[64];
};

static number_format format_of(gui_range range) {
    number_format format = {};
    int length = snprintf(format.text, sizeof format.text, "%s%s", range.whole ? "%.0f" : "%.9g",
                          range.unit ? " " : "");
    for (const char *at = range.unit; at && *at && length < 60; at++) {
        if (*at == '%') format.text[length++] = '%';
        format.text[length++] = *at;
    }
    return format;
}

// A dragged number is as exact as the mouse is, and no more; a typed one stays as it is.
static bool settle_number(double *value, double before, gui_range range, double step) {
    if (!isfinite(*value)) *value = before;
    if (!ImGui::TempInputIsActive(ImGui::GetItemID()) && ImGui::IsMouseDown(0)) {
        double parts = pow(10, ceil(-log10(step) - 1e-9));
        *value = round(*value * parts) / parts;
    }
    if (range.whole) *value = round(*value);
    if (range.least < range.most) *value = ImClamp(*value, range.least, range.most);
    return *value != before;
}

bool gui_number(const char *label, double *value, gui_range range) {
    double span = range.most - range.least, before = *value, speed = range.speed;
    if (speed <= 0) speed = range.whole ? 0.2 : span > 0 && span <= 16 ? 0.01 : 0.1;
    bool moved = ImGui::DragScalar(label, ImGuiDataType_Double, value, (float)speed,
                                   span > 0 ? &range.least : nullptr,
                                   span > 0 ? &range.most : nullptr, format_of(range).text,
                                   range.whole ? 0 : ImGuiSliderFlags_NoRoundToFormat);
    return named(label, moved && settle_number(value, before, range, speed));
}

bool gui_numbers(const char *label, double *values, int count, gui_range range) {
    static const char *const axes[] = {"##x", "##y", "##z", "##w"};
    static const ImU32 colors[] = {IM_COL32(226, 96, 96, 255), IM_COL32(120, 196, 110, 255),
                                   IM_COL32(96, 150, 236, 255), IM_COL32(150, 150, 150, 255)};
    bool changed = false;
    count = ImClamp(count, 1, 4);
    float width = (ImGui::CalcItemWidth() - 3 * (float)(count - 1)) / (float)count;
    range.unit = nullptr;
    ImGui::BeginGroup();
    gui_push_id(label);
    for (int i = 0; i < count; i++) {
        if (i) ImGui::SameLine(0, 3);
        ImGui::SetNextItemWidth(ImMax(width, 1.0F));
        changed |= gui_number(axes[i], &values[i], range);
        ImVec2 from = ImGui::GetItemRectMin(), to = ImGui::GetItemRectMax();
        ImGui::GetWindowDrawList()->AddRectFilled({from.x, from.y + 3}, {from.x + 2, to.y - 3},
                                                  colors[i]);
    }
    gui_pop_id();
    const char *end = ImGui::FindRenderedTextEnd(label);
    if (end != label) {
        ImGui::SameLine();
        ImGui::TextUnformatted(label, end);
    }
    ImGui::EndGroup();
    return named(label, changed);
}

bool gui_slider(const char *label, double *value, gui_range range) {
    if (!(range.least < range.most) || range.most - range.least > 1e30)
        return gui_number(label, value, range);
    double before = *value;
    bool moved = ImGui::SliderScalar(label, ImGuiDataType_Double, value, &range.least, &range.most,
                                     format_of(range).text, ImGuiSliderFlags_NoRoundToFormat);
    return named(label,
                 moved && settle_number(value, before, range, (range.most - range.least) / 100));
}

bool gui_color_field(const char *label, wu_color *color, bool has_alpha) {
    ImVec4 parts = unpacked(*color);
    int flags = ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_NoOptions |
                ImGuiColorEditFlags_AlphaPreviewHalf |
                (has_alpha ? ImGuiColorEditFlags_AlphaBar : ImGuiColorEditFlags_NoAlpha);
    if (!named(label, ImGui::ColorEdit4(label, &parts.x, flags))) return false;
    ImU32 bytes = ImGui::ColorConvertFloat4ToU32(parts);
    *color = {(uint8_t)bytes, (uint8_t)(bytes >> 8), (uint8_t)(bytes >> 16),
              (uint8_t)(bytes >> 24)};
    return true;
}

static int text_flags(int flags) {
    return (flags & GUI_ON_ENTER ? ImGuiInputTextFlags_EnterReturnsTrue : 0) |
           (flags & GUI_READ_ONLY ? ImGuiInputTextFlags_ReadOnly : 0) |
           (flags & GUI_SELECT_ALL ? ImGuiInputTextFlags_AutoSelectAll : 0);
}

bool gui_text_field(const char *label, char *text, size_t size, const char *hint, int flags) {
    return named(label,
                 ImGui::InputTextWithHint(label, hint ? hint : "", text, size, text_flags(flags)));
}

static int serve_buffer(ImGuiInputTextCallbackData *data) {
    wu_buffer *text = (wu_buffer *)data->UserData;
    if (data->EventFlag == ImGuiInputTextFlags_CallbackResize) {
        if ((size_t)data->BufSize > text->capacity) {
            text->capacity = (size_t)data->BufSize;
            text->bytes = (char *)wu_realloc(text->bytes, text->capacity);
        }
        text->length = (size_t)data->BufTextLen;
        data->Buf = text->bytes;
    } else if (select_from >= 0) {
        data->SelectionStart = ImMin(select_from, data->BufTextLen);
        data->CursorPos = data->SelectionEnd = ImClamp(select_to, 0, data->BufTextLen);
        GImGui->InputTextState.CursorFollow = true;
        select_from = -1;
    }
    return 0;
}

static void set_text(wu_buffer *buffer, const char *text) {
    buffer->length = 0;
    wu_buffer_add(buffer, text, strlen(text));
}

const char *gui_edit_text(const char *label, const char *text, const char *hint) {
    ImGuiID id = ImGui::GetID(label);
    if (!text) text = "";
    set_text(&shown, current.id == id && GImGui->ActiveId == id ? current.text.bytes : text);
    ImGui::InputTextWithHint(label, hint ? hint : "", shown.bytes, shown.length + 1,
                             ImGuiInputTextFlags_CallbackResize | ImGuiInputTextFlags_AutoSelectAll,
                             serve_buffer, &shown);
    gui_name_last(label);
    if (GImGui->ActiveId == id) {
        if (current.id != id) ImSwap(current, former);
        current.id = id;
        set_text(&current.text, shown.bytes);
        return nullptr;
    }
    typing *ended = current.id == id ? &current : former.id == id ? &former : nullptr;
    if (!ended) return nullptr;
    ended->id = 0;
    bool is_kept =
        ImGui::IsItemDeactivated() && !ImGui::IsKeyDown(ImGui::GetKeyIndex(ImGuiKey_Escape));
    return is_kept && !wu_equal(ended->text.bytes, text) ? ended->text.bytes : nullptr;
}

void gui_select_text_next(int from, int to) {
    select_from = ImMax(from, 0);
    select_to = to;
    gui_unsettle();
}

bool gui_text_area(const char *label, wu_buffer *text, float width, float height, int flags) {
    wu_buffer_add(text, "", 0);
    // While it has the keyboard it holds a copy, which must not go over a text that was reloaded.
    const ImGuiInputTextState &copy = GImGui->InputTextState;
    if (GImGui->ActiveId == ImGui::GetID(label) && copy.ID == GImGui->ActiveId &&
        copy.TextAIsValid && !wu_equal(copy.TextA.Data, text->bytes))
        ImGui::ClearActiveID();
    if (select_from >= 0 && GImGui->ActiveId != ImGui::GetID(label)) {
        GImGui->NavActivateId = GImGui->NavActivateInputId = ImGui::GetID(label);
        GImGui->NavActivateFlags = ImGuiActivateFlags_PreferInput;
    }
    ImVec2 size = {width == 0 ? -FLT_MIN : width, height == 0 ? -FLT_MIN : height};
    int manner =
        text_flags(flags) | ImGuiInputTextFlags_CallbackResize | ImGuiInputTextFlags_CallbackAlways;
    // Escape would take back all that was typed since the field was entered.
    if (GImGui->ActiveId == ImGui::GetID(label) && gui_pressed_anywhere("Escape"))
        ImGui::ClearActiveID();
    return named(label, ImGui::InputTextMultiline(label, text->bytes, text->length + 1, size,
                                                  manner, serve_buffer, text));
}
