// Plays a sound beside its waveform, and again whenever its file is saved.
#include "cli/view_sound.h"

#include "app/app.h"
#include "assets/wav.h"
#include "cli/view_score.h"
#include "world/draw_shapes.h"
#include "world/draw_text.h"

#include <math.h>

enum { WIDTH = 640, LANE = 96, CAPTION = 22, HEIGHT = CAPTION + LANE * 2, BATCH = 1024 };

typedef struct {
    float least, most;
} span;

typedef struct {
    cli_call *call;
    wu_sound *sound; // held
    span spans[2][WIDTH];
    float peak;
    bool loops, was_held;
    uint64_t stamp;
    wu_mixer *mixer; // NULL without a window
    wu_voice voice;
    uint32_t started;
} viewer;

static void widen(span *span, float sample) {
    span->least = fminf(span->least, sample);
    span->most = fmaxf(span->most, sample);
}

static void take_sound(viewer *view, wu_sound *sound) {
    wu_hold_sound(sound);
    if (view->sound) wu_release_sound(view->sound);
    view->sound = sound;
    view->peak = 0;
    memset(view->spans, 0, sizeof view->spans);
    wu_stream stream = sound->open(sound, false);
    float frames[BATCH * 2];
    int64_t at = 0;
    for (int got; at < sound->frames && (got = stream.read(stream.state, frames, BATCH));)
        for (int i = 0; i < got && at < sound->frames; i++, at++) {
            int64_t first = at * WIDTH / sound->frames, end = (at + 1) * WIDTH / sound->frames;
            for (int64_t x = first; x == first || x < end; x++)
                for (int side = 0; side < 2; side++)
                    widen(&view->spans[side][x], frames[i * 2 + side]);
            view->peak = fmaxf(view->peak, fmaxf(fabsf(frames[i * 2]), fabsf(frames[i * 2 + 1])));
        }
    stream.close(stream.state);
}

static void draw_mark(const viewer *view, wu_draw_list *list, int64_t frame, wu_color color) {
    int64_t x = wu_min(frame * WIDTH / view->sound->frames, WIDTH - 1);
    wu_fill_pixels(list, &(wu_draw_style){0}, x, CAPTION, x + 1, HEIGHT, color);
}

static void draw_lane(wu_draw_list *list, const span *spans, int top, int height) {
    const wu_color wave = {110, 200, 170, 255}, clipped = {240, 90, 80, 255};
    int middle = top + height / 2, half = height / 2 - 2;
    wu_fill_pixels(list, &(wu_draw_style){0}, 0, top + 1, WIDTH, top + height - 1,
                   (wu_color){24, 24, 32, 255});
    for (int x = 0; x < WIDTH; x++) {
        float up = fminf(spans[x].most, 1), down = fminf(-spans[x].least, 1);
        wu_fill_pixels(list, &(wu_draw_style){0}, x, middle - lroundf(up * (float)half), x + 1,
                       middle + lroundf(down * (float)half) + 1,
                       fmaxf(up, down) > 0.999F ? clipped : wave);
    }
}

static int64_t frame_playing(const viewer *view) {
    const wu_sound *sound = view->sound;
    uint32_t played = wu_mixer_clock(view->mixer) - view->started;
    int64_t frame = (int64_t)played * sound->rate / WU_MIXER_RATE;
    int64_t end = sound->loop_to ? sound->loop_to : sound->frames;
    if (!view->loops || frame < end) return frame;
    return sound->loop_from + (frame - end) % (end - sound->loop_from);
}

static int height_of(const viewer *view) {
    return HEIGHT + (wu_composition_of(view->sound) ? CLI_SCORE_HEIGHT : 0);
}

static void draw(void *context, wu_fixed between, wu_draw_list *list) {
    const viewer *view = context;
    const wu_sound *sound = view->sound;
    int lanes = sound->channels > 1 ? 2 : 1, height = LANE * 2 / lanes;
    wu_draw_begin(list, WIDTH, height_of(view), (wu_color){48, 48, 56, 255});
    for (int i = 0; i < lanes; i++) draw_lane(list, view->spans[i], CAPTION + i * height, height);
    if (sound->loop_to) {
        draw_mark(view, list, sound->loop_from, (wu_color){240, 200, 80, 255});
        draw_mark(view, list, sound->loop_to, (wu_color){240, 200, 80, 255});
    }
    bool plays = view->mixer && wu_mixer_is_playing(view->mixer, view->voice);
    if (plays) draw_mark(view, list, frame_playing(view), WU_WHITE);
    if (wu_composition_of(sound))
        cli_draw_score(list, wu_composition_of(sound), HEIGHT, WIDTH,
                       plays ? frame_playing(view) : -1);
    char caption[160];
    snprintf(caption, sizeof caption, "%.3f s   %d Hz   %d channel%s   peak %.1f dB",
             (double)sound->frames / sound->rate, sound->rate, sound->channels,
             lanes > 1 ? "s" : "", 20 * log10(fmax(view->peak, 1e-5)));
    wu_draw_text(list, &(wu_draw_style){0}, &(wu_text_style){WU_WHITE}, 6, 5, caption);
    if (view->mixer)
        wu_draw_text(list, &(wu_draw_style){0},
                     &(wu_text_style){{160, 160, 170, 255}, .align = WU_ALIGN_RIGHT}, WIDTH - 6, 5,
                     "Space plays it again");
    wu_draw_finish(list);
}

static void play(viewer *view) {
    wu_mixer_stop(view->mixer, view->voice, 0);
    view->voice =
        wu_mixer_start(view->mixer, &(wu_voice_desc){view->sound, {1, 0, 1}, view->loops});
    view->started = wu_mixer_clock(view->mixer);
}

// A broken edit is reported, and the last good sound stays.
static void reload(viewer *view) {
    wu_project project;
    const wu_asset *asset = cli_load_asset(view->call, &project);
    if (asset) take_sound(view, wu_sound_of(asset));
    if (asset) play(view);
    cli_report(view->call);
    wu_project_close(&project);
}

static bool step(void *context, const wu_input *live) {
    viewer *view = context;
    bool held = live->amounts[0][WU_JUMP];
    uint64_t stamp = wu_file_stamp(view->call->operand);
    if (stamp && stamp != view->stamp) reload(view);
    else if (held && !view->was_held) play(view);
    view->stamp = stamp;
    view->was_held = held;
    return true;
}

static void show_window(cli_call *call, viewer *view) {
    cli_report(call);
    wu_app *app = wu_app_open(
        &(wu_app_desc){view, call->operand, WIDTH, height_of(view), .step = step, .draw = draw},
        &call->problems);
    if (!app) return;
    view->mixer = wu_app_mixer(app);
    view->stamp = wu_file_stamp(call->operand);
    play(view);
    while (wu_app_frame(app)) continue;
    wu_app_close(app);
}

// With `loops`, the loop comes twice, so that its seam can be heard.
static void write_wav(cli_call *call, wu_sound *sound, bool loops, const char *path) {
    int64_t end = sound->loop_to ? sound->loop_to : sound->frames;
    int64_t left = loops ? end * 2 - sound->loop_from : sound->frames;
    wu_wav_writer writer = {sound->rate};
    wu_stream stream = sound->open(sound, loops);
    float frames[BATCH * 2];
    for (int got = 1; left > 0 && got; left -= got) {
        got = stream.read(stream.state, frames, (int)wu_min(left, BATCH));
        wu_wav_add(&writer, frames, got);
    }
    stream.close(stream.state);
    wu_wav_finish(&writer, path, &call->problems);
}

void cli_view_sound(cli_call *call, wu_sound *sound) {
    const char *wav = cli_text(call, "--wav"), *screenshot = cli_text(call, "--screenshot");
    viewer view = {call, .loops = cli_text(call, "--loop")};
    if (wav) write_wav(call, sound, view.loops, wav);
    if (wav && !screenshot) return;
    take_sound(&view, sound);
    if (screenshot) {
        wu_draw_list list = {0};
        draw(&view, WU_ONE, &list);
        cli_write_picture(call, screenshot, &list);
        wu_draw_list_free(&list);
    } else {
        show_window(call, &view);
    }
    wu_release_sound(view.sound);
}
