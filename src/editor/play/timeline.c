// The run on a time axis: its scenes, its events, and what was printed or went wrong.
#include "editor/play/inside.h"

enum { RULER, SCENES, EVENTS, MESSAGES, LANES };
enum { NEAR = 4, MOST_IN_A_TIP = 12 }; // points from the mouse; lines

typedef struct {
    wu_editor *editor;
    play_state *state;
    const wu_chronicle *chronicle;
    gui_box box;
    double from, ticks;
} axis;

wu_color play_mark_color(wu_mark_sort sort) {
    static const gui_shade shades[WU_MARK_SORTS] = {
        [WU_MARK_EVENT] = GUI_ACCENT, [WU_MARK_SCENE] = GUI_DIM,       [WU_MARK_ORDER] = GUI_GOOD,
        [WU_MARK_PRINT] = GUI_TEXT,   [WU_MARK_WARNING] = GUI_WARNING, [WU_MARK_ERROR] = GUI_ERROR};
    return gui_color(shades[sort]);
}

const char *play_clock_text(wu_editor *editor, int64_t tick) {
    int64_t seconds = tick / WU_TICK_RATE;
    return wu_arena_format(&editor->frame, "%d:%02d.%02d", (int)(seconds / 60), (int)(seconds % 60),
                           (int)(tick % WU_TICK_RATE * 100 / WU_TICK_RATE));
}

static float x_of(const axis *axis, int64_t tick) {
    double share = fmin(fmax(((double)tick - axis->from) / axis->ticks, -1), 2);
    return floorf(axis->box.x + (float)share * axis->box.width);
}

static double tick_at(const axis *axis, float x) {
    return axis->from + (x - axis->box.x) / axis->box.width * axis->ticks;
}

static gui_box lane_box(const axis *axis, int lane) {
    float height = floorf(axis->box.height / LANES);
    return (gui_box){axis->box.x, axis->box.y + height * (float)lane, axis->box.width, height - 1};
}

static int lane_of(const wu_mark *mark) {
    return mark->sort == WU_MARK_SCENE ? SCENES : mark->sort == WU_MARK_EVENT ? EVENTS : MESSAGES;
}

static bool is_shown(const axis *axis, const wu_mark *mark) {
    const char *typed = axis->state->event_search;
    return mark->sort != WU_MARK_EVENT || !typed[0] || editor_matches(mark->text, typed);
}

static void draw_ruler(const axis *axis) {
    static const int steps[] = {1, 5, 15, 30, 60, 120, 300, 600, 1800, 3600, 18000, 36000, 216000};
    int size = 0;
    while (size < WU_COUNT(steps) - 1 && (double)steps[size] * axis->box.width / axis->ticks < 64)
        size++;
    for (int64_t tick = (int64_t)axis->from / steps[size] * steps[size];
         (double)tick < axis->from + axis->ticks; tick += steps[size]) {
        float x = x_of(axis, tick);
        const char *text = play_clock_text(axis->editor, tick);
        gui_fill_box((gui_box){x, axis->box.y, 1, axis->box.height}, gui_color(GUI_LINE), 0);
        gui_draw_text((wu_pair){x + 4, axis->box.y + 1}, gui_color(GUI_DIM), 0.9F,
                      wu_arena_text(&axis->editor->frame, text,
                                    strlen(text) - (steps[size] < WU_TICK_RATE ? 0 : 3)));
    }
}

static void draw_scenes(const axis *axis, int64_t end) {
    gui_box lane = lane_box(axis, SCENES);
    for (int i = axis->chronicle->marks.count; i--;) {
        const wu_mark *mark = &axis->chronicle->marks.items[i];
        if (mark->sort != WU_MARK_SCENE) continue;
        gui_box band = {x_of(axis, mark->tick), lane.y,
                        fmaxf(x_of(axis, end) - x_of(axis, mark->tick) - 1, 2), lane.height};
        gui_fill_box(band, (wu_color){58, 84, 122, 255}, 3);
        gui_push_clip(band);
        gui_draw_text((wu_pair){fmaxf(band.x, lane.x) + 5,
                                lane.y + (lane.height - gui_text_size("A").y * 0.9F) / 2},
                      gui_color(GUI_TEXT), 0.9F, wu_path_name(mark->text));
        gui_pop_clip();
        end = mark->tick;
    }
}

// With an entity selected, the events of others are faint.
static void draw_marks(const axis *axis) {
    const wu_chronicle *chronicle = axis->chronicle;
    uint32_t selected = axis->state->run->selected;
    float drawn_at[WU_MARK_SORTS][2] = {0};
    int end = wu_first_mark_from(chronicle, (int64_t)(axis->from + axis->ticks) + 1);
    for (int i = wu_first_mark_from(chronicle, (int64_t)axis->from); i < end; i++) {
        const wu_mark *mark = &chronicle->marks.items[i];
        bool is_faint = mark->sort == WU_MARK_EVENT && selected && mark->entity != selected &&
                        mark->other != selected;
        float x = x_of(axis, mark->tick), wide = mark->sort == WU_MARK_ERROR ? 6 : 2;
        if (mark->sort == WU_MARK_SCENE || x == drawn_at[mark->sort][is_faint] ||
            !is_shown(axis, mark))
            continue;
        drawn_at[mark->sort][is_faint] = x;
        gui_box lane = lane_box(axis, lane_of(mark)),
                box = {x - wide / 2, lane.y + 2, wide, lane.height - 4};
        wu_color color = play_mark_color(mark->sort);
        if (is_faint) color.a = 70;
        gui_fill_box(box, color, 1);
        if (mark->sort == WU_MARK_ERROR) gui_name_place(box, "error");
    }
}

// Lists the marks that are near the mouse in its lane. Gives the nearest one's tick, or else the
// mouse's.
static int64_t point_at(const axis *axis, wu_pair at, bool tells) {
    const wu_chronicle *chronicle = axis->chronicle;
    double pointed = tick_at(axis, at.x), gap = HUGE_VAL;
    int64_t tick = (int64_t)round(pointed);
    int end = wu_first_mark_from(chronicle, (int64_t)floor(tick_at(axis, at.x + NEAR)) + 1),
        count = 0;
    for (int i = wu_first_mark_from(chronicle, (int64_t)ceil(tick_at(axis, at.x - NEAR))); i < end;
         i++) {
        const wu_mark *mark = &chronicle->marks.items[i];
        if (!gui_is_in(lane_box(axis, lane_of(mark)), at) || !is_shown(axis, mark)) continue;
        if (fabs((double)mark->tick - pointed) < gap)
            gap = fabs((double)mark->tick - pointed), tick = mark->tick;
        if (!tells || ++count > MOST_IN_A_TIP) continue;
        gui_push_text_color(play_mark_color(mark->sort));
        gui_text("%s  %s", play_clock_text(axis->editor, mark->tick), mark->text);
        gui_pop_text_color();
    }
    if (tells && count > MOST_IN_A_TIP)
        gui_shaded_text(GUI_DIM, "and %d more", count - MOST_IN_A_TIP);
    if (tells && !count) gui_text("%s", play_clock_text(axis->editor, wu_max(tick, 0)));
    return tick;
}

static void zoom(axis *axis, const gui_mouse *mouse, int64_t tick, int64_t length) {
    play_run *run = axis->state->run;
    double whole = fmax((double)length * 1.03, 10 * WU_TICK_RATE);
    if (mouse->wheel.y != 0) {
        double pointed = tick_at(axis, mouse->at.x),
               ticks = run->shown_ticks > 0 ? run->shown_ticks : whole;
        run->shown_ticks = fmax(ticks * pow(0.75, mouse->wheel.y), 20);
        run->shown_from = pointed - (pointed - axis->from) * run->shown_ticks / ticks;
    }
    if (mouse->down[GUI_MIDDLE] || mouse->down[GUI_RIGHT])
        run->shown_from -= mouse->moved.x / axis->box.width * run->shown_ticks;
    if (run->shown_ticks >= whole) run->shown_ticks = 0;
    axis->ticks = run->shown_ticks > 0 ? run->shown_ticks : whole;
    if (!run->test.paused)
        run->shown_from =
            fmin(fmax(run->shown_from, (double)tick - axis->ticks * 0.95), (double)tick);
    axis->from = run->shown_from = fmin(fmax(run->shown_from, 0), whole - axis->ticks);
}

static void draw_controls(wu_editor *editor, play_state *state) {
    static const char *const speeds[] = {"× 0.1", "× 0.25", "× 0.5", "× 1",
                                         "× 2",   "× 4",    "× 8",   NULL};
    wu_playtest *test = &state->run->test;
    int64_t tick = wu_tick(wu_playtest_world(test));
    gui_align_to_controls();
    gui_push_font(GUI_FIXED_FONT);
    gui_text("%s", play_clock_text(editor, tick));
    gui_pop_font();
    gui_tip(wu_arena_format(&editor->frame, "Tick %lld", (long long)tick));
    gui_same_line();
    gui_next_width(78);
    gui_choice("##speed", &state->speed, speeds);
    gui_tip("How fast the game runs. It makes no difference to what happens.");
    gui_same_line();
    gui_next_width(fmaxf(gui_room().width - 330, 70));
    gui_text_field("##events", state->event_search, sizeof state->event_search, "Search events", 0);
    gui_tip("Marks only the events that have these words, such as \"player damaged\".");
    static const char *const buttons[] = {"Play again", "Keep as test", "Save as replay"};
    for (int i = 0; i < WU_COUNT(buttons); i++) {
        gui_same_line();
        editor_command_button(editor, buttons[i]);
    }
}

static void draw_head(const axis *axis, int64_t tick, int64_t earliest, int64_t length) {
    gui_box box = axis->box;
    wu_color veil = gui_color(GUI_CANVAS), color = gui_color(GUI_WARNING);
    veil.a = 150;
    float x = x_of(axis, tick);
    gui_fill_box((gui_box){x, box.y, x_of(axis, length) - x, box.height}, veil, 0);
    veil.a = 200;
    gui_fill_box((gui_box){box.x, box.y, fmaxf(x_of(axis, earliest) - box.x, 0), box.height}, veil,
                 0);
    gui_fill_box((gui_box){x - 1, box.y, 2, box.height}, color, 0);
    gui_fill_convex((wu_pair[]){{x - 6, box.y}, {x + 6, box.y}, {x, box.y + 8}}, 3, color);
}

void play_draw_timeline(wu_editor *editor, const editor_pane *pane) {
    play_state *state = play_state_of(editor);
    wu_playtest *test = &state->run->test;
    draw_controls(editor, state);
    gui_canvas canvas = gui_begin_canvas("ticks", 0, fmaxf(gui_room().height, 56));
    gui_box box = {canvas.box.x + 6, canvas.box.y, fmaxf(canvas.box.width - 12, 1),
                   canvas.box.height};
    axis axis = {editor, state, &test->chronicle, box, state->run->shown_from, 1};
    int64_t length = test->play.journal.length, earliest = wu_play_earliest(&test->play);
    int64_t tick = wu_tick(wu_playtest_world(test));
    zoom(&axis, &(gui_mouse){0}, tick, length);
    zoom(&axis, &canvas.mouse, tick, length);
    if (canvas.mouse.down[GUI_LEFT] || canvas.mouse.pressed[GUI_LEFT])
        wu_playtest_seek(test, canvas.mouse.dragging[GUI_LEFT]
                                   ? (int64_t)round(tick_at(&axis, canvas.mouse.at.x))
                                   : point_at(&axis, canvas.mouse.at, false));
    gui_fill_box(canvas.box, gui_color(GUI_CANVAS), 3);
    draw_ruler(&axis);
    draw_scenes(&axis, length);
    draw_marks(&axis);
    draw_head(&axis, wu_tick(wu_playtest_world(test)), earliest, length);
    gui_end_canvas();
    if (canvas.hovered)
        editor_status(
            editor,
            earliest && tick_at(&axis, canvas.mouse.at.x) < (double)earliest
                ? "This was before an edit. F8 plays it again, and brings it back within reach."
                : "Drag to go to any tick; playing on forgets what came after it. The wheel zooms.");
    if (canvas.hovered && !canvas.active && gui_begin_tip()) {
        point_at(&axis, canvas.mouse.at, true);
        gui_end_tip();
    }
}
