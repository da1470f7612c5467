#include "editor/tracks/track_view.h"

#include "world/frame.h"

#include <math.h>
#include <stdio.h>
#include <time.h>

enum { TICKS_AT_A_TIME = 10 };
static const double seconds_to_read = 1.5, seconds_of_work = 0.04;

static const char *scene_of(editor_tab *tab) {
    const char *chosen = wu_text_in(tab->memory, "scene");
    return chosen ? chosen : ((track_view *)tab->state)->preview.stage.scene;
}

static void reopen(wu_editor *editor, editor_tab *tab, track_preview *preview) {
    const json_t *drafts = wu_unsaved_texts(editor->workspace);
    if (!preview->stage.scene)
        preview->stage =
            wu_find_stage(&preview->arena, editor->folder, drafts, editor->files, tab->draft->path);
    wu_problems problems = {0};
    wu_game_desc desc = {editor->folder, scene_of(tab), .add_blocks = editor->add_blocks,
                         .drafts = drafts, .substitutes = true};
    wu_rehearsal *fresh =
        wu_open_rehearsal(&desc, tab->draft->path, preview->stage.prefab, &problems);
    preview->trouble[0] = 0;
    for (int i = problems.count - 1; i >= 0 && !fresh; i--) {
        wu_buffer text = {0};
        wu_format_problem(&text, &problems.items[i]);
        snprintf(preview->trouble, sizeof preview->trouble, "%s", text.bytes);
        wu_arena_adopt(&editor->frame, text.bytes, text.length);
    }
    wu_problems_free(&problems);
    if (fresh) {
        wu_close_rehearsal(preview->rehearsal);
        preview->rehearsal = fresh;
    }
    preview->generation = editor->generation;
    preview->is_current = true;
}

static void play_on(track_view *view) {
    track_preview *preview = &view->preview;
    preview->owed += gui_frame_seconds();
    while (preview->is_playing && preview->owed >= 1.0 / WU_TICK_RATE) {
        preview->owed -= 1.0 / WU_TICK_RATE;
        if (!wu_rehearse_to(preview->rehearsal, ++view->playhead, 1)) break;
        if (wu_rehearsal_has_line(preview->rehearsal)) preview->owed = -seconds_to_read;
        if (preview->rehearsal->last_tick && view->playhead >= preview->rehearsal->last_tick)
            preview->is_playing = false;
    }
    if (track_x(view, track_playhead(view)) > view->box.x + view->box.width ||
        track_playhead(view) < view->left)
        view->left = track_playhead(view);
    gui_wake_in(1.0 / WU_TICK_RATE);
}

// A long way is gone over several frames, so that the editor answers meanwhile.
static bool catch_up(track_view *view) {
    clock_t start = clock();
    while (!wu_rehearse_to(view->preview.rehearsal, view->playhead, TICKS_AT_A_TIME)) {
        if ((double)(clock() - start) < seconds_of_work * CLOCKS_PER_SEC) continue;
        gui_wake_in(0);
        return false;
    }
    return true;
}

static void show_picture(wu_editor *editor, track_view *view, gui_box room) {
    track_preview *preview = &view->preview;
    const wu_world *world = preview->rehearsal->game->world;
    if (catch_up(view) && preview->is_playing) play_on(view);
    wu_world_draw(world, WU_ONE, &preview->list);
    wu_pair size = {(float)preview->list.width, (float)preview->list.height};
    float scale = fminf(room.width / size.x, room.height / size.y);
    gui_box box = {floorf(room.x + (room.width - size.x * scale) / 2),
                   floorf(room.y + (room.height - size.y * scale) / 2), floorf(size.x * scale),
                   floorf(size.y * scale)};
    if (box.width >= 1 && box.height >= 1)
        editor_show_list(editor, &preview->picture, &preview->list, box);
    if (gui_is_watched())
        gui_publish("preview", "%d %016llx", preview->rehearsal->tick,
                    (unsigned long long)wu_game_hash(preview->rehearsal->game));
}

void track_show_preview(wu_editor *editor, editor_tab *tab, float height) {
    track_view *view = tab->state;
    track_preview *preview = &view->preview;
    if ((!preview->is_current || preview->generation != editor->generation) && !gui_is_busy())
        reopen(editor, tab, preview);
    gui_canvas canvas = gui_begin_canvas("Preview", 0, height);
    gui_fill_box(canvas.box, gui_color(GUI_CANVAS), 0);
    if (preview->rehearsal) show_picture(editor, view, canvas.box);
    else preview->is_playing = false;
    const char *trouble = preview->trouble;
    if (!*trouble && preview->rehearsal)
        trouble = wu_world_failure(preview->rehearsal->game->world);
    if (trouble && *trouble) {
        gui_fill_box((gui_box){canvas.box.x, canvas.box.y, canvas.box.width, 58},
                     ink_faint(gui_color(GUI_CANVAS), 0.85F), 0);
        gui_move_to((wu_pair){canvas.box.x + 8, canvas.box.y + 6});
        gui_wrapped_text(GUI_ERROR, "%s", trouble);
        gui_publish("preview trouble", "%s", trouble);
    }
    gui_end_canvas();
}

void track_choose_scene(wu_editor *editor, editor_tab *tab) {
    track_preview *preview = &((track_view *)tab->state)->preview;
    const char *scene = scene_of(tab);
    gui_align_to_controls();
    gui_shaded_text(GUI_DIM, " Preview in");
    gui_same_line();
    gui_next_width(300);
    bool is_open = gui_begin_combo("##Scene", scene ? scene : "the game's first scene");
    gui_publish("preview scene", "%s", scene ? scene : "");
    if (!is_open)
        gui_tip(
            "The scene in which the preview runs. At first it is one that plays this cutscene.");
    for (int i = 0; is_open && i < editor->files.count; i++) {
        const char *path = editor->files.items[i];
        if (!wu_ends_with(path, ".scene.json") ||
            !gui_selectable(path, wu_equal(path, scene_of(tab))))
            continue;
        json_object_set_new(tab->memory, "scene", json_string(path));
        preview->is_current = false;
        gui_wake_in(0);
    }
    if (is_open) gui_end_combo();
}

void track_close_preview(wu_editor *editor, track_preview *preview) {
    editor_free_picture(editor, &preview->picture);
    wu_draw_list_free(&preview->list);
    wu_close_rehearsal(preview->rehearsal);
    wu_arena_free(&preview->arena);
}
