#include "app/app.h"

#include "app/pace.h"
#include "data/registry.h"
#include "platform/speaker.h"
#include "render/renderer.h"

#include <stdlib.h>

// Seconds. The ticks that are still due after this are dropped, so that a game that cannot keep up
// slows down and still answers.
static const double longest_stepping = 0.04;

struct wu_app {
    wu_app_desc desc;
    wu_problems *problems;
    wu_window *window;
    wu_renderer *renderer;
    wu_mixer *mixer;
    wu_speaker *speaker;
    wu_devices devices;
    wu_draw_list list, overlay;
    wu_pace pace;
    double frame_start;
    bool started, ended;
};

wu_app *wu_app_open(const wu_app_desc *desc, wu_problems *problems) {
    wu_app *app = wu_alloc(sizeof *app);
    app->desc = *desc;
    app->problems = problems;
    app->mixer = wu_mixer_open();
    wu_devices_start(&app->devices, desc->controls, desc->width, desc->height);
    wu_pace_set_speed(&app->pace, desc->speed > 0 ? desc->speed : 1);
    wu_window_desc window = {desc->title,
                             desc->width,
                             desc->height,
                             .vsync = !desc->lockstep,
                             .filter = desc->tools ? &desc->tools->keys : NULL,
                             .context = desc->context,
                             .escape_quits = !desc->keeps_escape};
    app->window = wu_window_open(&window, problems);
    if (app->window) app->renderer = wu_renderer_open(wu_window_gl_function, problems);
    app->list.space.display.software = app->renderer && wu_renderer_is_software(app->renderer);
    app->list.space.display.rehearses = !desc->lockstep;
    if (app->renderer) return app;
    wu_app_close(app);
    return NULL;
}

static int ticks_due(wu_app *app) {
    double now = wu_clock_seconds();
    wu_pace_set_rate(&app->pace, wu_window_refresh_rate(app->window));
    double seconds = app->started ? now - app->frame_start : app->pace.beat;
    app->frame_start = now;
    app->started = true;
    if (app->desc.tools) app->desc.tools->begin_frame(app->desc.context, seconds);
    return app->desc.lockstep ? 1 : wu_pace_ticks(&app->pace, seconds);
}

static bool hurry(wu_app *app) {
    const wu_app_desc *desc = &app->desc;
    while (desc->is_hurried && !desc->lockstep && app->pace.speed > 0 &&
           desc->is_hurried(desc->context) &&
           wu_clock_seconds() - app->frame_start < longest_stepping) {
        wu_input input = wu_devices_next(&app->devices);
        if (!desc->step(desc->context, &input)) return false;
    }
    return true;
}

static bool run_ticks(wu_app *app) {
    double speed = app->pace.speed;
    // A step may change the speed, as when a fast replay hands over to the player. The ticks that
    // were due at the old speed must not run then.
    for (int due = ticks_due(app); due > 0 && app->pace.speed == speed; due--) {
        wu_input input = wu_devices_next(&app->devices);
        if (!app->desc.step(app->desc.context, &input)) return false;
        if (wu_clock_seconds() - app->frame_start > longest_stepping) break;
    }
    return hurry(app);
}

static bool show_overlay(wu_app *app, const wu_letterbox *letterbox, wu_fixed between) {
    wu_draw_begin(&app->overlay, letterbox->width, letterbox->height, (wu_color){0});
    app->desc.tools->draw_over(app->desc.context, letterbox->screen, between, &app->overlay);
    wu_draw_finish(&app->overlay);
    return wu_renderer_show_over(app->renderer, &app->overlay, app->problems);
}

static bool show_wait(wu_app *app, const wu_letterbox *letterbox) {
    if (!app->desc.draw_wait || !wu_renderer_will_rehearse(app->renderer, &app->list)) return true;
    wu_draw_list list = {0};
    bool goes_on = true;
    if (app->desc.draw_wait(app->desc.context, &list)) {
        goes_on = wu_renderer_show(app->renderer, &list, letterbox, app->problems);
        wu_window_swap(app->window);
    }
    wu_draw_list_free(&list);
    return goes_on;
}

static bool show(wu_app *app) {
    wu_window_obey(app->window, &app->devices);
    wu_fixed between = app->desc.lockstep ? WU_ONE : wu_pace_between(&app->pace);
    app->list.space.display.area = wu_window_letterbox(app->window).screen;
    app->desc.draw(app->desc.context, between, &app->list);
    wu_window_fill(app->window, app->list.space.eye.on);
    wu_letterbox letterbox = wu_window_letterbox(app->window);
    if (!show_wait(app, &letterbox)) return false;
    if (!wu_renderer_show(app->renderer, &app->list, &letterbox, app->problems)) return false;
    if (app->desc.tools && !show_overlay(app, &letterbox, between)) return false;
    wu_window_swap(app->window);
    return true;
}

static bool stays_open(wu_app *app) {
    return wu_window_poll(app->window, &app->devices) ||
           (wu_window_closed_by_hand(app->window) && app->desc.minds_closing &&
            app->desc.minds_closing(app->desc.context));
}

bool wu_app_frame(wu_app *app) {
    if (app->ended) return false;
    bool is_first = !app->started;
    // Resting comes before polling, so that the input is fresh.
    if (app->started && !app->desc.lockstep)
        wu_clock_sleep(wu_pace_rest(&app->pace, wu_clock_seconds() - app->frame_start));
    app->ended = !stays_open(app) || !run_ticks(app) || !show(app);
    if (!is_first && !app->ended && !app->speaker && wu_mixer_is_used(app->mixer))
        app->speaker = wu_speaker_open(app->mixer);
    return !app->ended;
}

wu_mixer *wu_app_mixer(wu_app *app) {
    return app->mixer;
}

wu_display *wu_app_display(wu_app *app) {
    return &app->list.space.display;
}

wu_devices *wu_app_devices(wu_app *app) {
    return &app->devices;
}

wu_render_counts wu_app_counts(const wu_app *app) {
    return wu_renderer_counts(app->renderer);
}

void wu_app_set_speed(wu_app *app, double speed) {
    wu_pace_set_speed(&app->pace, speed);
}

void wu_app_set_game(wu_app *app, wu_app_game game) {
    wu_devices_change(&app->devices, game.controls, game.width, game.height);
    wu_window_change(app->window, game.title, game.width, game.height);
}

void wu_app_close(wu_app *app) {
    if (!app) return;
    wu_speaker_close(app->speaker);
    wu_mixer_close(app->mixer);
    wu_renderer_close(app->renderer);
    wu_window_close(app->window);
    wu_draw_list_free(&app->list);
    wu_draw_list_free(&app->overlay);
    free(app);
}

bool wu_darkroom_picture(wu_darkroom *room, const wu_draw_list *list, wu_arena *arena,
                         wu_image *picture, wu_problems *problems) {
    wu_window_desc desc = {.width = 1, .height = 1, .unseen = true};
    if (!room->window) room->window = wu_window_open(&desc, problems);
    if (room->window && !room->renderer)
        room->renderer = wu_renderer_open(wu_window_gl_function, problems);
    return room->renderer &&
           wu_renderer_enlargement(room->renderer, list, (int)wu_max(room->scale, 1), arena,
                                   picture, problems);
}

void wu_darkroom_close(wu_darkroom *room) {
    wu_renderer_close(room->renderer);
    wu_window_close(room->window);
    *room = (wu_darkroom){0};
}

bool wu_render_picture(const wu_draw_list *list, wu_arena *arena, wu_image *picture,
                       wu_problems *problems) {
    wu_darkroom room = {0};
    bool drawn = wu_darkroom_picture(&room, list, arena, picture, problems);
    wu_darkroom_close(&room);
    return drawn;
}

void wu_check_shaders(const wu_registry *registry, wu_problems *problems) {
    int cursor = 0;
    const wu_registered *entry = wu_next(registry, WU_SHADER_FAMILY, &cursor);
    if (!entry) return;
    wu_problems unheard = {0};
    wu_window *window =
        wu_window_open(&(wu_window_desc){.width = 1, .height = 1, .unseen = true}, &unheard);
    wu_renderer *renderer = window ? wu_renderer_open(wu_window_gl_function, &unheard) : NULL;
    for (; entry; entry = wu_next(registry, WU_SHADER_FAMILY, &cursor)) {
        const wu_shader *shader = entry->item;
        if (renderer) wu_renderer_check(renderer, shader, problems);
        else
            wu_warn(problems, (wu_place){.path = shader->file}, "no-opengl",
                    "only its uniforms were checked; the rest needs OpenGL 3.3");
    }
    wu_renderer_close(renderer);
    wu_window_close(window);
    wu_problems_free(&unheard);
}
