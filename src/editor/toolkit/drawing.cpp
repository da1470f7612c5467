// Canvases, free drawing and pictures.
#include "editor/toolkit/widgets.h"

static ImDrawList *ink() {
    return ImGui::GetWindowDrawList();
}

gui_canvas gui_begin_canvas(const char *name, float width, float height) {
    gui_box room = gui_room();
    ImVec2 size = {ImMax(width > 0 ? width : room.width + width, 4.0F),
                   ImMax(height > 0 ? height : room.height + height, 4.0F)};
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    ImGui::BeginChild(name, size, false,
                      ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollbar |
                          ImGuiWindowFlags_NoScrollWithMouse);
    ImGui::PopStyleVar();
    gui_canvas canvas = {{room.x, room.y, size.x, size.y}};
    // Which buttons went down on it.
    int *held = ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("held"));
    ImGui::InvisibleButton("canvas", size,
                           (int)int{ImGuiButtonFlags_MouseButtonMask_} |
                               ImGuiButtonFlags_AllowItemOverlap);
    gui_name_last(name);
    bool is_covered =
        GImGui->HoveredIdPreviousFrame && GImGui->HoveredIdPreviousFrame != ImGui::GetItemID();
    canvas.hovered = ImGui::IsItemHovered() && !is_covered;
    ImGui::SetItemAllowOverlap();
    ImGui::SetItemUsingMouseWheel();
    gui_mouse &mouse = canvas.mouse = gui_mouse_now();
    for (int i = 0; i < 3; i++) {
        mouse.pressed[i] &= canvas.hovered || *held;
        if (mouse.pressed[i]) *held |= 1 << i;
        bool is_ours = *held & 1 << i;
        if (!mouse.down[i]) *held &= ~(1 << i);
        mouse.down[i] &= is_ours;
        mouse.released[i] &= is_ours;
        mouse.dragging[i] &= is_ours;
    }
    canvas.active = *held;
    mouse.double_clicked &= canvas.hovered;
    if (!canvas.hovered && !canvas.active) mouse.wheel = {};
    gui_move_to({room.x, room.y});
    return canvas;
}

void gui_end_canvas(void) {
    ImGui::EndChild();
}

void gui_draw_line(wu_pair from, wu_pair to, wu_color color, float thickness) {
    ink()->AddLine(vector_of(from), vector_of(to), packed(color), thickness);
}

static void lay_path(const wu_pair *points, int count) {
    for (int i = 0; i < count; i++) ink()->PathLineTo(vector_of(points[i]));
}

void gui_draw_lines(const wu_pair *points, int count, bool closed, wu_color color,
                    float thickness) {
    lay_path(points, count);
    ink()->PathStroke(packed(color), closed ? ImDrawFlags_Closed : 0, thickness);
}

void gui_draw_curve(wu_pair from, wu_pair pull, wu_pair other_pull, wu_pair to, wu_color color,
                    float thickness) {
    ink()->AddBezierCubic(vector_of(from), vector_of(pull), vector_of(other_pull), vector_of(to),
                          packed(color), thickness, 24);
}

void gui_draw_arrow(wu_pair from, wu_pair to, wu_color color, float thickness) {
    wu_pair way = {to.x - from.x, to.y - from.y};
    float length = ImSqrt(way.x * way.x + way.y * way.y), head = 6 + thickness * 2;
    if (!(length > 0)) return;
    way = {way.x / length * head, way.y / length * head};
    wu_pair neck = {to.x - way.x, to.y - way.y};
    wu_pair shaft[] = {from, neck};
    if (length > head) gui_draw_lines(shaft, 2, false, color, thickness);
    wu_pair tip[] = {
        to, {neck.x - way.y / 2, neck.y + way.x / 2}, {neck.x + way.y / 2, neck.y - way.x / 2}};
    gui_fill_convex(tip, 3, color);
}

void gui_draw_box(gui_box box, wu_color color, float rounding, float thickness) {
    ink()->AddRect(rect_of(box).Min, rect_of(box).Max, packed(color), rounding, 0, thickness);
}

void gui_fill_box(gui_box box, wu_color color, float rounding) {
    ink()->AddRectFilled(rect_of(box).Min, rect_of(box).Max, packed(color), rounding);
}

void gui_draw_circle(wu_pair middle, float radius, wu_color color, float thickness) {
    if (radius > 0.5F && radius < 1e6F)
        ink()->AddCircle(vector_of(middle), radius, packed(color), 0, thickness);
}

void gui_fill_circle(wu_pair middle, float radius, wu_color color) {
    if (radius > 0.5F && radius < 1e6F)
        ink()->AddCircleFilled(vector_of(middle), radius, packed(color));
}

void gui_fill_convex(const wu_pair *points, int count, wu_color color) {
    lay_path(points, count);
    ink()->PathFillConvex(packed(color));
}

void gui_draw_text(wu_pair at, wu_color color, float scale, const char *text) {
    if (scale > 0)
        ink()->AddText(ImGui::GetFont(), ImGui::GetFontSize() * scale, vector_of(at), packed(color),
                       text);
}

void gui_push_clip(gui_box box) {
    ImGui::PushClipRect(rect_of(box).Min, rect_of(box).Max, true);
}

void gui_pop_clip(void) {
    ImGui::PopClipRect();
}

void gui_draw_part(const gui_picture *picture, gui_box pixels, gui_box to, wu_color tint) {
    if (!picture || !picture->texture) return;
    float width = (float)picture->width, height = (float)picture->height;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the library carries a texture's name as a pointer
    ink()->AddImage((ImTextureID)(uintptr_t)picture->texture, rect_of(to).Min, rect_of(to).Max,
                    {pixels.x / width, pixels.y / height},
                    {(pixels.x + pixels.width) / width, (pixels.y + pixels.height) / height},
                    packed(tint));
}

void gui_draw_picture(const gui_picture *picture, gui_box to, wu_color tint) {
    if (picture)
        gui_draw_part(picture, {0, 0, (float)picture->width, (float)picture->height}, to, tint);
}

// Small pictures grow by whole multiples, so that their pixels stay square.
static void draw_fitted(const gui_picture *picture, gui_box room) {
    if (!picture || !picture->texture) return;
    float times = ImMin(room.width / (float)picture->width, room.height / (float)picture->height);
    if (times > 1) times = ImFloor(times);
    float width = (float)picture->width * times, height = (float)picture->height * times;
    gui_draw_picture(picture,
                     {ImFloor(room.x + (room.width - width) / 2),
                      ImFloor(room.y + (room.height - height) / 2), width, height},
                     {255, 255, 255, 255});
}

void gui_image(const gui_picture *picture, float width, float height) {
    ImGui::Dummy({width, height});
    draw_fitted(picture, gui_last_box());
}

bool gui_image_button(const char *name, const gui_picture *picture, float side, bool selected) {
    side = ImMax(side, 6.0F);
    bool pressed = named(name, ImGui::InvisibleButton(name, {side, side}));
    gui_box box = gui_last_box();
    gui_fill_box(box, gui_color(ImGui::IsItemHovered() ? GUI_RAISED : GUI_CANVAS), 3);
    draw_fitted(picture, {box.x + 2, box.y + 2, side - 4, side - 4});
    if (selected) gui_draw_box(box, gui_color(GUI_SELECTION), 3, 2);
    return pressed;
}
