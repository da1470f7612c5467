#include "editor/tracks/track_view.h"

#include "assets/markup.h"
#include "logic/texts.h"

#include <math.h>
#include <stdlib.h>

static const float small_print = 0.87F;
static const wu_color sort_colors[] = {
    {108, 178, 255, 255}, {165, 170, 185, 255}, {127, 208, 138, 255}, {100, 210, 205, 255},
    {226, 205, 110, 255}, {190, 150, 240, 255}, {240, 140, 115, 255}, {240, 150, 200, 255}};

static wu_color color_of(const wu_lane *lane) {
    return sort_colors[lane->sort % WU_COUNT(sort_colors)];
}

double track_ruler_step(const track_view *view) {
    static const double steps[] = {0.1, 0.5, 1, 2, 5, 10, 30, 60};
    int i = 0;
    while (i + 1 < WU_COUNT(steps) && steps[i] * view->scale < 44) i++;
    return steps[i];
}

static void draw_ruler(wu_editor *editor, const track_view *view) {
    gui_box box = view->box;
    double step = track_ruler_step(view) / 2;
    gui_fill_box((gui_box){box.x, box.y, box.width, RULER_HEIGHT}, gui_color(GUI_PANEL), 0);
    for (int i = (int)(view->left / step); track_x(view, i * step) < box.x + box.width; i++) {
        float x = floorf(track_x(view, i * step));
        gui_fill_box((gui_box){x, box.y + (i % 2 ? 18.0F : 6.0F), 1, i % 2 ? 6.0F : 18.0F},
                     gui_color(GUI_DIM), 0);
        if (i % 2) continue;
        gui_fill_box((gui_box){x, box.y + RULER_HEIGHT, 1, box.height},
                     ink_faint(gui_color(GUI_LINE), 0.5F), 0);
        gui_draw_text((wu_pair){x + 4, box.y + 3}, gui_color(GUI_DIM), small_print,
                      wu_arena_format(&editor->frame, "%g s", i * step));
        gui_name_place((gui_box){x - 1, box.y + 8, 2, 8}, "at %g", i * step);
    }
    float end = track_x(view, track_seconds(view));
    gui_fill_box((gui_box){end, box.y, fmaxf(box.x + box.width - end, 0), box.height},
                 (wu_color){0, 0, 0, 70}, 0);
}

// Its label may run on until the next key of its lane.
static float room_after(const track_view *view, const wu_track_key *key) {
    float end = view->box.x + view->box.width;
    for (int i = 0; i < view->tracks.keys.count; i++) {
        const wu_track_key *other = &view->tracks.keys.items[i];
        if (other->lane == key->lane &&
            (other->time > key->time || (other->time == key->time && other > key)))
            end = fminf(end, track_x(view, other->time) - 7);
    }
    return end - track_x(view, key->time);
}

const char *track_key_text(wu_editor *editor, const track_view *view, int index) {
    const wu_track_key *key = &view->tracks.keys.items[index];
    const char *line = wu_text_in(key->json, "text");
    if (line && view->preview.rehearsal) {
        wu_buffer markup = {0}, plain = {0};
        wu_text_markup(view->preview.rehearsal->game->world, WU_NOBODY, line, &markup);
        wu_strip_markup(&plain, markup.bytes);
        free(markup.bytes);
        plain.bytes[strcspn(plain.bytes, "\n")] = 0;
        return wu_arena_adopt(&editor->frame, plain.bytes, plain.length + 1);
    }
    json_t *told = json_copy(key->json);
    json_object_del(told, "seconds");
    const char *text = wu_brief(&editor->frame, NULL, told);
    json_decref(told);
    return !*text && wu_equal(view->tracks.lanes.items[key->lane].name, "camera") ? "back" : text;
}

static void draw_key(wu_editor *editor, const track_view *view, int index) {
    const wu_track_key *key = &view->tracks.keys.items[index];
    const wu_lane *lane = &view->tracks.lanes.items[key->lane];
    wu_pair at = {track_x(view, key->time), track_y(view, key->lane) + LANE_HEIGHT / 2.0F};
    gui_box bar = {at.x, at.y - 9, (float)(key->seconds * view->scale), 18};
    bool is_selected = track_key_is_selected(editor, view, index);
    wu_color color = is_selected ? gui_color(GUI_SELECTION) : color_of(lane);
    if (view->hovered.key == index) color = ink_mix(color, WU_WHITE, 0.35F);
    gui_name_place((gui_box){at.x - 3, at.y - 3, 6, 6}, "key%s", key->pointer + strlen("/tracks"));
    gui_name_place((gui_box){at.x + bar.width - 2, at.y - 2, 4, 4}, "end%s",
                   key->pointer + strlen("/tracks"));
    if (key->seconds > 0) gui_fill_box(bar, ink_faint(color, key->stretches ? 0.36F : 0.16F), 3);
    if (key->stretches)
        gui_fill_box((gui_box){at.x + fmaxf(bar.width, 9) - 2, bar.y, 2, bar.height}, color, 0);
    const wu_pair diamond[] = {
        {at.x, at.y - 7}, {at.x + 6, at.y}, {at.x, at.y + 7}, {at.x - 6, at.y}};
    gui_fill_convex(diamond, WU_COUNT(diamond), color);
    const char *text = track_key_text(editor, view, index);
    gui_draw_text((wu_pair){at.x + 11, at.y - 7}, gui_color(GUI_TEXT), small_print,
                  ink_fit(&editor->frame, text, (room_after(view, key) - 11) / small_print));
}

static void draw_row(wu_editor *editor, const track_view *view, int index) {
    const wu_lane *lane = &view->tracks.lanes.items[index];
    gui_box row = {view->box.x, track_y(view, index), view->box.width, LANE_HEIGHT},
            name = {row.x, row.y, NAMES_WIDTH, LANE_HEIGHT};
    gui_fill_box(name, gui_color(GUI_PANEL), 0);
    if (lane->sort < 0) gui_fill_box(row, ink_faint(gui_color(GUI_RAISED), 0.6F), 0);
    else if (view->hovered.lane == index)
        gui_fill_box(row, ink_faint(gui_color(GUI_RAISED), 0.3F), 0);
    if (editor_is_selected(editor, view->tracks.draft, lane->pointer))
        gui_fill_box(row, ink_faint(gui_color(GUI_SELECTION), 0.2F), 0);
    if (lane->sort >= 0)
        gui_fill_circle((wu_pair){row.x + 17, row.y + LANE_HEIGHT / 2.0F}, 4, color_of(lane));
    gui_push_font(lane->sort < 0 ? GUI_BOLD_FONT : GUI_PLAIN_FONT);
    gui_draw_text((wu_pair){row.x + (lane->sort < 0 ? 8.0F : 28.0F), row.y + 3},
                  gui_color(GUI_TEXT), 1, ink_fit(&editor->frame, lane->name, NAMES_WIDTH - 16));
    gui_pop_font();
    gui_name_place(name, "lane%s", lane->pointer + strlen("/tracks"));
}

static void draw_playhead(const track_view *view) {
    float x = floorf(track_x(view, track_playhead(view))), y = view->box.y + RULER_HEIGHT;
    const wu_pair head[] = {{x - 6, y - 10}, {x + 7, y - 10}, {x + 0.5F, y}};
    gui_fill_convex(head, WU_COUNT(head), gui_color(GUI_ERROR));
    gui_fill_box((gui_box){x, y - 2, 1, view->box.height}, gui_color(GUI_ERROR), 0);
}

void track_draw(wu_editor *editor, const track_view *view) {
    gui_box box = view->box,
            axis = {box.x + NAMES_WIDTH, box.y, box.width - NAMES_WIDTH, box.height};
    gui_box rows = {box.x, box.y + RULER_HEIGHT, box.width, box.height - RULER_HEIGHT};
    gui_fill_box(box, gui_color(GUI_CANVAS), 0);
    gui_fill_box((gui_box){box.x, box.y, NAMES_WIDTH, box.height}, gui_color(GUI_PANEL), 0);
    gui_draw_text((wu_pair){box.x + 8, box.y + 4}, gui_color(GUI_TEXT), 1,
                  wu_arena_format(&editor->frame, "%.2f / %.2f s", track_playhead(view),
                                  track_seconds(view)));
    gui_push_clip(axis);
    draw_ruler(editor, view);
    gui_pop_clip();
    gui_push_clip(rows);
    for (int i = 0; i < view->tracks.lanes.count; i++) draw_row(editor, view, i);
    gui_push_clip(axis);
    for (int i = 0; i < view->tracks.keys.count; i++) draw_key(editor, view, i);
    if (!view->tracks.lanes.count)
        gui_draw_text((wu_pair){axis.x + 30, rows.y + 12}, gui_color(GUI_DIM), 1,
                      "Right-click to add a track.");
    gui_pop_clip();
    float whole = (float)(view->tracks.lanes.count * LANE_HEIGHT), share = rows.height / whole;
    if (share < 1)
        gui_fill_box(
            (gui_box){box.x + box.width - 5, rows.y + view->scroll * share, 4, rows.height * share},
            gui_color(GUI_DIM), 2);
    gui_pop_clip();
    gui_push_clip(axis);
    draw_playhead(view);
    if (view->is_dragging && (view->held.part == AT_LANE || view->held.part == AT_NOTHING)) {
        gui_fill_box(ink_box_between(view->held_at, view->mouse),
                     ink_faint(gui_color(GUI_ACCENT), 0.12F), 0);
        gui_draw_box(ink_box_between(view->held_at, view->mouse), gui_color(GUI_ACCENT), 0, 1);
    }
    gui_pop_clip();
}
