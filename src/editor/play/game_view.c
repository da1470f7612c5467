// The running game's picture, who has the keys and the mouse, and what is shown over it.
#include "editor/play/inside.h"

#include "assets/substitutes.h"
#include "play/debug/boxes.h"
#include "render/renderer.h"

const char *play_place_text(wu_editor *editor, wu_place place) {
    if (!place.path) return "";
    const char *name = wu_path_name(place.path);
    return place.line ? wu_arena_format(&editor->frame, "%s:%d", name, place.line) : name;
}

// Pixel art is enlarged by a whole number, if there is room for that.
static gui_box fitted(gui_box room, const wu_world *world, bool is_3d) {
    wu_rect size = wu_screen(world);
    float zoom =
        fminf(room.width / (float)size.width, room.height / (float)size.height) * gui_scale();
    if (!is_3d && floorf(zoom) > zoom * 0.7F) zoom = floorf(zoom);
    float width = (float)size.width * zoom / gui_scale(),
          height = (float)size.height * zoom / gui_scale();
    return (gui_box){floorf(room.x + (room.width - width) / 2),
                     floorf(room.y + (room.height - height) / 2), width, height};
}

static void draw_label(wu_pair at, wu_color color, const char *text) {
    wu_pair size = gui_text_size(text);
    gui_fill_box((gui_box){at.x, at.y, size.x + 10, size.y + 4}, (wu_color){14, 15, 20, 210}, 3);
    gui_draw_text((wu_pair){at.x + 5, at.y + 2}, color, 1, text);
}

static void outline(wu_editor *editor, const wu_frame *frame, wu_entity entity, gui_box screen,
                    wu_color color) {
    const wu_world *world = editor_running_world(editor);
    gui_box box;
    if (!play_box_on_screen(frame, world, entity, screen, &box)) return;
    gui_draw_box(box, color, 2, 2);
    draw_label((wu_pair){box.x, box.y - gui_row_height()}, color,
               wu_entity_label(world, entity, &editor->frame));
}

static void draw_boxes(wu_editor *editor, play_state *state, wu_fixed between, gui_box screen) {
    wu_rect size = {0, 0, (int)(screen.width * gui_scale()), (int)(screen.height * gui_scale())};
    wu_draw_begin(&state->box_list, size.width, size.height, (wu_color){0});
    wu_draw_boxes(editor_running_world(editor), between, size, (int)fmaxf(gui_scale(), 1),
                  &state->box_list);
    wu_draw_finish(&state->box_list);
    editor_show_list(editor, &state->box_picture, &state->box_list, screen);
}

static void name_places(wu_editor *editor, const wu_frame *frame, gui_box screen) {
    const wu_world *world = editor_running_world(editor);
    gui_name_place(screen, "screen");
    WU_EACH (it, world, &wu_identity_component) {
        gui_box box;
        wu_name name = ((const wu_identity *)it.data)->name;
        if (name && play_box_on_screen(frame, world, it.entity, screen, &box))
            gui_name_place(box, "living/%s", name);
    }
}

static void pick(wu_editor *editor, const wu_frame *frame, const gui_canvas *canvas,
                 gui_box screen) {
    play_run *run = play_state_of(editor)->run;
    wu_entity under = play_pick(frame, editor_running_world(editor), screen, canvas->mouse.at);
    if (under.generation != run->selected) outline(editor, frame, under, screen, WU_WHITE);
    if (!canvas->mouse.pressed[GUI_LEFT]) return;
    run->selected = under.generation;
    run->must_scroll = true;
    if (under.generation) editor_show_pane(editor, "Inspect");
}

// The game has the keys from a click on it until a click elsewhere.
static void share_input(wu_editor *editor, play_state *state, const gui_canvas *canvas,
                        gui_box screen, bool picks) {
    play_run *run = state->run;
    bool is_captured = run->has_input && state->devices.wants_mouse && !state->devices.lends_mouse;
    if (gui_mouse_now().pressed[GUI_LEFT] && (!is_captured || gui_is_watched())) {
        run->has_input = canvas->mouse.pressed[GUI_LEFT];
        run->frees_mouse = picks && !run->test.paused;
    }
    // Where Escape opens a menu, closing that takes the mouse again.
    run->frees_mouse &= state->devices.wants_mouse;
    run->frees_mouse |= is_captured && gui_pressed("Escape");
    state->devices.lends_mouse = run->frees_mouse || run->test.paused;
    if (!run->has_input) return;
    editor_lend_input(editor, &state->devices, picks && !is_captured ? (gui_box){0} : screen);
    run->frames_lent += !gui_has_popup() && !gui_is_typing();
}

static const char *hint_of(const play_state *state) {
    const play_run *run = state->run;
    if (run->test.paused) return "Paused. F5 plays on; a click selects an entity.";
    if (!run->has_input) return "Click to play.";
    if (!state->devices.wants_mouse) return NULL;
    return run->frees_mouse ? "Click to look round with the mouse." : "Esc or F5 frees the mouse.";
}

static void draw_banner(wu_editor *editor, const char *title, gui_shade shade, wu_place place,
                        const char *text) {
    gui_box room = gui_room();
    float lines = fminf(ceilf(gui_text_size(text).x / fmaxf(room.width - 60, 40)), 4);
    if (!gui_begin_region(title, 0, gui_row_height() + 22 + lines * gui_text_size("A").y,
                          GUI_PADDED | GUI_BORDER))
        return;
    gui_align_to_controls();
    gui_shaded_text(shade, "%s", title);
    if (place.path) {
        gui_same_line();
        if (gui_button(
                wu_arena_format(&editor->frame, "%s###place", play_place_text(editor, place))))
            editor_reveal_place(editor, place);
        gui_name_last("place");
        gui_tip("Opens the file there.");
    }
    gui_wrapped_text(GUI_TEXT, "%s", text);
    gui_end_region();
}

static void draw_trouble(wu_editor *editor, const wu_playtest *test) {
    for (int i = 0; i < test->refusal.count; i++) {
        const wu_problem *problem = &test->refusal.items[i];
        if (problem->warning) continue;
        draw_banner(editor, "⚠ The last good version runs on", GUI_WARNING, problem->place,
                    problem->message);
        break;
    }
    const wu_problems *excused = wu_excused(test->play.game->project.catalogue);
    gui_publish("stand-ins", "%d", excused->count);
    if (excused->count && !test->refusal.errors)
        draw_banner(editor, "⚠ Running with stand-ins; Problems lists why", GUI_WARNING,
                    excused->items[0].place, excused->items[0].message);
    if (!test->halt.text) return;
    bool is_error = test->halt.sort == WU_MARK_ERROR;
    draw_banner(editor,
                test->play.failed ? "✖ The game has stopped; mend it, or go back"
                : is_error        ? "✖ A script has an error"
                                  : "● Breakpoint; the Log has its stack",
                is_error ? GUI_ERROR : GUI_ACCENT, test->halt.place, test->halt.text);
}

// A moment that stands still is rendered once.
static void draw_world(wu_editor *editor, play_state *state, wu_fixed between, gui_box screen) {
    const wu_playtest *test = &state->run->test;
    const wu_world *world = wu_playtest_world(test);
    wu_rect area = {0, 0, (int)(screen.width * gui_scale()), (int)(screen.height * gui_scale())};
    if (!test->paused || state->pictured.tick != wu_tick(world) ||
        state->pictured.orders != test->play.asides_passed ||
        memcmp(&area, &state->pictured.area, sizeof area) != 0)
        state->pictured.tick = -1;
    if (state->pictured.tick >= 0 || !gui_is_shown()) {
        gui_draw_picture(&state->picture, screen, WU_WHITE);
        return;
    }
    state->list.space.display.software = wu_renderer_is_software(editor_renderer(editor));
    state->list.space.display.area = state->pictured.area = area;
    wu_world_draw(world, between, &state->list);
    editor_show_list(editor, &state->picture, &state->list, screen);
    state->pictured.tick = test->paused ? wu_tick(world) : -1;
    state->pictured.orders = test->play.asides_passed;
}

void play_draw_game(wu_editor *editor) {
    play_state *state = play_state_of(editor);
    play_run *run = state->run;
    const wu_world *world = wu_playtest_world(&run->test);
    draw_trouble(editor, &run->test);
    gui_canvas canvas = gui_begin_canvas("game", 0, 0);
    wu_fixed between = run->test.paused ? WU_ONE : wu_from_double(fmin(run->due, 1));
    wu_frame frame = wu_world_aim(world, between, &state->list);
    gui_box screen = fitted(canvas.box, world, frame.outlook.eye.on);
    gui_fill_box(canvas.box, gui_color(GUI_CANVAS), 0);
    draw_world(editor, state, between, screen);
    if (state->shows_boxes && screen.width >= 1) draw_boxes(editor, state, between, screen);
    bool picks = run->test.paused || gui_mouse_now().control;
    gui_push_clip(screen);
    outline(editor, &frame, editor_live_entity(editor), screen, gui_color(GUI_ACCENT));
    if (picks && canvas.hovered && gui_is_in(screen, canvas.mouse.at))
        pick(editor, &frame, &canvas, screen);
    gui_pop_clip();
    share_input(editor, state, &canvas, screen, picks);
    const char *hint = hint_of(state);
    if (hint)
        draw_label(
            (wu_pair){canvas.box.x + 6, canvas.box.y + canvas.box.height - gui_row_height() - 4},
            gui_color(GUI_TEXT), hint);
    else if (canvas.hovered)
        editor_status(editor, "F5 pauses. Ctrl and a click selects an entity. Shift+F5 stops.");
    gui_publish("hint", "%s", hint ? hint : "");
    if (gui_is_watched()) name_places(editor, &frame, screen);
    gui_end_canvas();
}
