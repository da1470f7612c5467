// The view of a file that has none of its own: the asset as it looks or sounds, live. Its fields
// are in the pane of properties beside it; or here, if it has no picture.
#include "audio/mixer.h"
#include "editor/assets/preview.h"
#include "editor/grid/grid.h"
#include "editor/parts.h"
#include "platform/speaker.h"

#include <math.h>

enum { COLUMNS = 480, BATCH = 1024, LONGEST_WAVE_SECONDS = 4 };

typedef struct {
    editor_derived derived;
    preview shown;
    bool has_picture, paused;
    gui_picture picture;
    wu_draw_list list;
    float wave[COLUMNS];
    wu_mixer *mixer;
    wu_speaker *speaker;
    wu_voice voice;
} file_view;

// Only the start of a long piece, as all of it would have to be synthesized.
static void trace_wave(file_view *view) {
    wu_sound *sound = view->shown.sound;
    int64_t total = wu_min(sound->frames, (int64_t)sound->rate * LONGEST_WAVE_SECONDS), at = 0;
    float frames[BATCH * 2];
    memset(view->wave, 0, sizeof view->wave);
    wu_stream stream = sound->open(sound, false);
    for (int got; at < total && (got = stream.read(stream.state, frames, BATCH));)
        for (size_t i = 0; i < (size_t)got && at < total; i++, at++) {
            float *peak = &view->wave[at * COLUMNS / total];
            *peak = fmaxf(*peak, fabsf(frames[i * 2]));
        }
    stream.close(stream.state);
}

static bool is_playing(const file_view *view) {
    return view->mixer && wu_mixer_is_playing(view->mixer, view->voice);
}

static void play(file_view *view) {
    if (!view->mixer) view->speaker = wu_speaker_open(view->mixer = wu_mixer_open());
    wu_mixer_stop(view->mixer, view->voice, 0);
    view->voice = wu_mixer_start(view->mixer, &(wu_voice_desc){view->shown.sound, {1, 0, 1}});
}

static void follow_draft(wu_editor *editor, editor_tab *tab) {
    file_view *view = tab->state;
    if (!editor_derive(editor, &view->derived, tab->draft->path)) return;
    preview old = view->shown;
    bool had_picture = view->has_picture;
    preview_close(&view->shown);
    view->has_picture = preview_open(&view->shown, view->derived.project, view->derived.asset);
    if (view->shown.sound) trace_wave(view);
    if (!had_picture) return;
    view->shown.clip = old.clip;
    view->shown.seconds = old.seconds;
    view->shown.orbit.turn = old.orbit.turn;
    view->shown.orbit.tilt = old.orbit.tilt;
}

static void toggle(wu_editor *editor, const editor_command *command) {
    file_view *view = editor->tab->state;
    if (!view->shown.sound) view->paused = !view->paused;
    else if (is_playing(view)) wu_mixer_stop(view->mixer, view->voice, 0.05);
    else play(view);
}

static void draw_sound(wu_editor *editor, file_view *view) {
    const wu_sound *sound = view->shown.sound;
    if (gui_wide_button(is_playing(view) ? "■ Stop###Listen" : "▶ Listen###Listen", 100, true))
        toggle(editor, NULL);
    gui_tip("Play or stop the sound (Space)");
    gui_same_line();
    double seconds = (double)sound->frames / sound->rate;
    gui_shaded_text(GUI_DIM, "%.2f s, %d Hz%s", seconds, sound->rate,
                    seconds > LONGEST_WAVE_SECONDS ? "; its start is shown" : "");
    gui_box box = gui_begin_canvas("wave", 0, 0).box;
    gui_fill_box(box, gui_color(GUI_CANVAS), 0);
    for (int i = 0; i < COLUMNS; i++) {
        float half = fminf(view->wave[i], 1) * box.height * 0.45F + 0.5F,
              width = box.width / COLUMNS;
        gui_fill_box((gui_box){box.x + (float)i * width, box.y + box.height / 2 - half,
                               width + 0.5F, half * 2},
                     gui_color(view->wave[i] > 0.999F ? GUI_ERROR : GUI_GOOD), 0);
    }
    gui_end_canvas();
    if (view->mixer) wu_mixer_tidy(view->mixer);
    if (is_playing(view)) gui_wake_in(0.1);
    gui_publish("listening", "%d", is_playing(view));
}

static const char *clip_name(const preview *shown, int clip) {
    if (clip < 0) return shown->sheet ? "The whole sheet" : "At rest";
    return shown->sheet ? shown->sheet->clips[clip].name : shown->model->motions[clip].name;
}

static void choose_clip(file_view *view) {
    preview *shown = &view->shown;
    int count = shown->sheet   ? shown->sheet->clip_count
                : shown->model ? shown->model->motion_count
                               : 0;
    if (shown->clip >= count) shown->clip = -1;
    if (!count) return;
    gui_next_width(200);
    if (gui_begin_combo("##clip", clip_name(shown, shown->clip))) {
        for (int i = -1; i < count; i++)
            if (gui_selectable(clip_name(shown, i), i == shown->clip))
                shown->clip = i, shown->seconds = 0;
        gui_end_combo();
    }
    gui_tip("What to play");
    if (shown->clip < 0) return;
    gui_same_line();
    if (gui_tool(view->paused ? "▶" : "‖", "pause", false)) view->paused = !view->paused;
    gui_tip("Pause, or go on (Space)");
    if (view->paused) return;
    shown->seconds += gui_frame_seconds();
    gui_wake_in(1.0 / 30);
}

static void draw_picture(wu_editor *editor, file_view *view) {
    choose_clip(view);
    gui_canvas canvas = gui_begin_canvas("preview", 0, 0);
    gui_box box = canvas.box;
    wu_orbit *orbit = &view->shown.orbit;
    if (view->shown.orbits) {
        if (canvas.active)
            orbit->turn -= canvas.mouse.moved.x * 0.4, orbit->tilt += canvas.mouse.moved.y * 0.4;
        orbit->tilt = fmin(fmax(orbit->tilt, -89), 89);
        orbit->distance =
            fmin(fmax(orbit->distance * pow(1.12, -canvas.mouse.wheel.y), orbit->radius / 20.0),
                 orbit->radius * 40.0);
        if (canvas.hovered) editor_status(editor, "Drag to orbit; the wheel zooms");
    }
    gui_fill_box(box, gui_color(GUI_CANVAS), 0);
    preview_draw(&view->shown, (wu_rect){0, 0, (int)box.width, (int)box.height}, &view->list);
    editor_show_list(editor, &view->picture, &view->list,
                     view->shown.orbits ? box
                                        : preview_fit(box, view->list.width, view->list.height));
    gui_end_canvas();
}

static void draw(wu_editor *editor, editor_tab *tab) {
    file_view *view = tab->state;
    follow_draft(editor, tab);
    if (view->derived.is_stale && view->has_picture)
        gui_shaded_text(GUI_WARNING, "The file has errors, so this is how it last was.");
    gui_publish("preview", "%s",
                view->shown.sound   ? "sound"
                : view->has_picture ? "picture"
                                    : "none");
    if (view->shown.sound) draw_sound(editor, view);
    else if (view->has_picture) draw_picture(editor, view);
    else if (gui_begin_region("fields", fminf(gui_room().width, 720), 0, GUI_PADDED)) {
        editor_note_read_only(editor, tab->draft);
        if (tab->draft->root) editor_grid(editor, tab->draft, "");
        else
            gui_wrapped_text(GUI_DIM,
                             "There is nothing to show of this file. See whether it has problems.");
        gui_end_region();
    }
}

static void close_view(wu_editor *editor, editor_tab *tab) {
    file_view *view = tab->state;
    wu_speaker_close(view->speaker);
    if (view->mixer) wu_mixer_close(view->mixer);
    preview_close(&view->shown);
    editor_free_picture(editor, &view->picture);
    wu_draw_list_free(&view->list);
    editor_drop_derived(&view->derived);
}

// Broken JSON, scripts and shaders are for the view of text.
static int suits(wu_editor *editor, wu_draft *draft, const char *family) {
    if (wu_ends_with(draft->path, ".json")) return draft->root ? 3 : 0;
    bool is_code = wu_ends_with(draft->path, ".lua") || wu_ends_with(draft->path, ".glsl");
    return *family && !is_code ? 3 : 0;
}

void editor_add_file_view(wu_editor *editor) {
    static const editor_command commands[] = {{"Play or pause the preview", "View", "Space",
                                               "Plays the sound, or pauses the clip or animation.",
                                               toggle},
                                              {0}};
    static const editor_view view = {"Preview",           suits,        sizeof(file_view),
                                     .close = close_view, .draw = draw, .commands = commands};
    editor_add_view(editor, &view);
}
