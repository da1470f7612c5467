// Dear ImGui's context and frames, and the mouse as it sees it.
#include "editor/toolkit/widgets.h"

#include <backends/imgui_impl_opengl3.h>

static float font_scale;
static int chosen_cursor;

void gui_open_widgets(void) {
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = io.LogFilename = nullptr;
    io.ConfigDragClickToInputText = true;
    io.ConfigInputTextCursorBlink = false; // which would need frames
    io.MouseDragThreshold = 4;
    io.GetClipboardTextFn = [](void *) { return gui_clipboard(); };
    io.SetClipboardTextFn = [](void *, const char *text) { gui_set_clipboard(text); };
    // What a test's input means must not depend on how slow the machine is.
    if (gui_now.is_watched) io.MouseDoubleClickTime = io.KeyRepeatDelay = 1e5F;
    for (int i = 0; i < ImGuiKey_COUNT; i++) io.KeyMap[i] = gui_scancode_of(i);
    gui_set_theme();
    ImGui_ImplOpenGL3_Init("#version 330 core");
    font_scale = 0;
}

void gui_close_widgets(void) {
    gui_free_fields();
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext();
}

static void pass_input(ImGuiIO &io) {
    io.DisplaySize = vector_of(gui_now.size);
    io.DisplayFramebufferScale = {gui_now.scale, gui_now.scale};
    io.DeltaTime = gui_now.seconds;
    io.MousePos = vector_of(gui_now.at);
    io.MouseWheel = gui_now.wheel.y;
    io.MouseWheelH = gui_now.wheel.x;
    for (int i = 0; i < 3; i++) io.MouseDown[i] = gui_now.buttons[i];
    if (gui_now.forgets_clicks)
        for (double &time : io.MouseClickedTime) time = -1e9;
    io.KeyCtrl = gui_now.control;
    io.KeyShift = gui_now.shift;
    io.KeyAlt = gui_now.alt;
    for (int i = 0; i < GUI_KEYS; i++) {
        io.KeysDown[i] = gui_now.keys[i] && !gui_now.is_lent;
        if (io.KeysDown[i] && gui_is_typing()) gui_wake_in(0.02); // so that it repeats
    }
    if (!gui_now.is_lent) io.AddInputCharactersUTF8(gui_now.typed);
}

void gui_begin_widgets(void) {
    if (font_scale != gui_now.scale) {
        gui_load_fonts(gui_now.scale);
        if (font_scale > 0) {
            ImGui_ImplOpenGL3_DestroyFontsTexture();
            ImGui_ImplOpenGL3_CreateFontsTexture();
        }
        font_scale = gui_now.scale;
    }
    pass_input(ImGui::GetIO());
    chosen_cursor = -1;
    ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(vector_of(gui_now.size));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {6, 5});
    ImGui::Begin("editor", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoBackground |
                     ImGuiWindowFlags_MenuBar | ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::PopStyleVar(4);
}

static int cursor_to_show() {
    if (chosen_cursor >= 0) return chosen_cursor;
    switch (ImGui::GetMouseCursor()) {
    case ImGuiMouseCursor_TextInput: return GUI_TYPING_CURSOR;
    case ImGuiMouseCursor_ResizeEW: return GUI_ACROSS;
    case ImGuiMouseCursor_ResizeNS: return GUI_UP_DOWN;
    default: return GUI_ARROW;
    }
}

int gui_end_widgets(bool draws) {
    int cursor = cursor_to_show();
    ImGui::ErrorCheckEndFrameRecover(nullptr); // ends the editor's own window too
    if (GImGui->DimBgRatio > 0) GImGui->DimBgRatio = ImGui::GetTopMostPopupModal() ? 1 : 0;
    ImGui::Render();
    if (draws) ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    return cursor;
}

void gui_set_cursor(gui_cursor cursor) {
    chosen_cursor = cursor;
}

bool gui_is_typing(void) {
    return GImGui->ActiveId && GImGui->InputTextState.ID == GImGui->ActiveId &&
           (GImGui->WantTextInputNextFrame == 1 || GImGui->IO.WantTextInput);
}

bool gui_has_control_held(void) {
    return !gui_is_typing() && (GImGui->ActiveId || ImGui::IsAnyMouseDown());
}

bool gui_is_busy(void) {
    return GImGui->ActiveId || ImGui::IsAnyMouseDown();
}

void gui_leave_field(void) {
    ImGui::ClearActiveID();
}

bool gui_has_left_field(void) {
    ImGuiID before = GImGui->ActiveIdPreviousFrame;
    return before && before != GImGui->ActiveId && GImGui->IO.WantTextInput;
}

gui_mouse gui_mouse_now(void) {
    const ImGuiIO &io = ImGui::GetIO();
    gui_mouse mouse = {gui_now.at, gui_now.moved, gui_now.wheel};
    for (int i = 0; i < 3; i++) {
        mouse.down[i] = io.MouseDown[i];
        mouse.pressed[i] = io.MouseClicked[i];
        mouse.released[i] = io.MouseReleased[i];
        mouse.pressed_at[i] = pair_of(io.MouseClickedPos[i]);
        mouse.dragging[i] =
            (mouse.down[i] || mouse.released[i]) &&
            io.MouseDragMaxDistanceSqr[i] >= io.MouseDragThreshold * io.MouseDragThreshold;
    }
    mouse.double_clicked = ImGui::IsMouseDoubleClicked(0);
    mouse.control = gui_now.control;
    mouse.shift = gui_now.shift;
    mouse.alt = gui_now.alt;
    return mouse;
}

static void report(ImRect rect, const char *name) {
    ImGuiWindow *window = ImGui::GetCurrentWindowRead();
    bool is_on_top = window->RootWindow->Flags & ImGuiWindowFlags_Popup;
    if (!window->SkipItems && !window->Hidden) gui_report_place(box_of(rect), name, is_on_top);
}

void gui_name_last(const char *name) {
    if (!gui_now.is_watched) return;
    ImRect rect = GImGui->LastItemData.Rect;
    rect.ClipWithFull(ImGui::GetCurrentWindowRead()->ClipRect);
    if (rect.GetWidth() >= 2 && rect.GetHeight() >= 2) report(rect, name);
}

void gui_name_place(gui_box box, const char *format, ...) {
    if (!gui_now.is_watched) return;
    char name[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(name, sizeof name, format, arguments);
    va_end(arguments);
    report(rect_of(box), name);
}
