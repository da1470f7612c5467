// Shows any asset whole: in a window that scrolls if it is large, or as a PNG at 1:1.
#include "cli/cli.h"

#include "app/app.h"
#include "assets/sheet.h"
#include "blocks/space/cubemap_file.h"
#include "cli/tour.h"
#include "cli/turntable.h"
#include "cli/view_land.h"
#include "cli/view_sound.h"
#include "play/game.h"
#include "tools/cubemaps.h"
#include "tools/exhibit/exhibit.h"
#include "tools/exhibit/specimen.h"
#include "world/draw_map.h"
#include "world/frame.h"
#include "world/orientation.h"

enum { WIDEST_WINDOW = 960, TALLEST_WINDOW = 540, LEAST_WINDOW = 64, SCROLL_SPEED = 8 };

typedef struct {
    wu_game game; // its world is there only for a scene or a prefab
    const wu_map *map;
    const wu_image *image;
    const wu_font *font;
    const wu_model *model;
    const wu_asset *kit;
    wu_sound *sound;
    wu_land_map_desc land;
    wu_rect whole, shown; // in the pixels of the map, the world or the image
    bool tiles_only;
    bool from_inside; // through the scene's own eye
    wu_color background;
    int64_t ticks;
} viewer;

static void draw(void *context, wu_fixed between, wu_draw_list *list) {
    const viewer *view = context;
    wu_rect shown = view->shown, whole = view->whole;
    if (view->font) {
        wu_draw_specimen(list, view->font, shown, (double)view->ticks * 1000 / WU_TICK_RATE);
        return;
    }
    if (view->from_inside) {
        wu_world_draw(view->game.world, WU_ONE, list);
        return;
    }
    if (!view->map && !view->image) {
        wu_world_draw_area(view->game.world, shown, list);
        return;
    }
    bool own = view->map && !view->tiles_only && view->map->background.a;
    wu_draw_begin(list, shown.width, shown.height, own ? view->map->background : view->background);
    if (view->map)
        wu_draw_map(list, view->map,
                    &(wu_map_view){shown.x, shown.y, (double)view->ticks * 1000 / WU_TICK_RATE,
                                   view->tiles_only, .objects = !view->tiles_only});
    else
        *wu_draw_quad(list, &(wu_draw_style){view->image}) = (wu_quad){(float)(whole.x - shown.x),
                                                                       (float)(whole.y - shown.y),
                                                                       (float)whole.width,
                                                                       0,
                                                                       0,
                                                                       (float)whole.height,
                                                                       (uint16_t)whole.x,
                                                                       (uint16_t)whole.y,
                                                                       (uint16_t)whole.width,
                                                                       (uint16_t)whole.height,
                                                                       WU_WHITE};
    wu_draw_finish(list);
}

static int scrolled(int at, int size, int from, int whole, int push) {
    if (size >= whole) return from - (size - whole) / 2;
    return (int)wu_clamp(at + push * SCROLL_SPEED / WU_FULL, from, from + whole - size);
}

static bool scroll(void *context, const wu_input *live) {
    viewer *view = context;
    const uint8_t *held = live->amounts[0];
    wu_rect *shown = &view->shown, whole = view->whole;
    shown->x =
        scrolled(shown->x, shown->width, whole.x, whole.width, held[WU_RIGHT] - held[WU_LEFT]);
    shown->y =
        scrolled(shown->y, shown->height, whole.y, whole.height, held[WU_DOWN] - held[WU_UP]);
    view->ticks++;
    return true;
}

static bool show_sheet(cli_call *call, viewer *view, const wu_sheet *sheet, uint64_t frame) {
    view->image = &sheet->image;
    view->whole = (wu_rect){0, 0, sheet->image.width, sheet->image.height};
    if (!cli_text(call, "--frame")) return true;
    if (frame >= (uint64_t)sheet->frame_count)
        return wu_error(&call->problems, (wu_place){.path = call->operand}, "out-of-range",
                        "has no frame %d; use 0 to %d", (int)frame, sheet->frame_count - 1);
    view->whole = sheet->frames[frame].source;
    return true;
}

// As its file describes it now, whether or not that has been traced to its PNG.
static bool show_cubemap(cli_call *call, viewer *view, const wu_cubemap_file *file) {
    wu_image cross = wu_trace_cubemap(&call->arena, file);
    view->image = wu_arena_copy(&call->arena, &cross, sizeof cross);
    view->whole = (wu_rect){0, 0, cross.width, cross.height};
    return true;
}

static bool show_in_scene(cli_call *call, viewer *view, const wu_asset *asset, const char *family) {
    wu_project *project = &view->game.project;
    if (!project->settings)
        return wu_error(&call->problems, (wu_place){.path = call->operand}, "not-a-game",
                        "lies in no game; put it in a folder that has a game.json");
    const wu_asset *scene = wu_scene_around(project, &call->arena, asset, &call->problems);
    view->game.path = call->operand;
    view->from_inside = wu_is_seen_from_inside(family);
    if (!scene || !wu_game_start(&view->game, scene, 0, &call->problems)) return false;
    view->whole = wu_scene_bounds(view->game.world);
    if (view->tiles_only) view->map = wu_scene_map(view->game.world);
    return true;
}

static bool choose_subject(cli_call *call, viewer *view, uint64_t frame) {
    const wu_asset *asset = cli_load_asset(call, &view->game.project);
    if (!asset) return false;
    const char *family = wu_kind_of(view->game.project.catalogue, asset->path)->family;
    if (wu_equal(family, "sound")) view->sound = wu_sound_of(asset);
    else if (cli_text(call, "--wav") || cli_text(call, "--loop"))
        return wu_error(&call->problems, (wu_place){.path = call->operand}, "wrong-kind",
                        "is of the kind \"%s\", and not a sound; leave out --wav and --loop",
                        family);
    if (wu_equal(family, "sheet")) return show_sheet(call, view, asset->data, frame);
    if (wu_equal(family, "model")) {
        view->model = asset->data;
        return true;
    }
    if (frame)
        return wu_error(&call->problems, (wu_place){.path = call->operand}, "out-of-range",
                        "is a %s, which has only frame 0; leave out --frame", family);
    if (wu_equal(family, "texts"))
        return wu_error(&call->problems, (wu_place){.path = call->operand}, "wrong-kind",
                        "is a table of texts, which has no picture; list it with `windup info`");
    if (wu_equal(family, "cubemap")) return show_cubemap(call, view, asset->data);
    if (wu_equal(family, "generator")) {
        view->image = cli_map_land(call, asset->data, &view->land);
        if (view->image) view->whole = (wu_rect){0, 0, view->image->width, view->image->height};
        return view->image;
    }
    if (wu_equal(family, "kit")) {
        view->kit = asset;
        return true;
    }
    if (wu_equal(family, "font")) {
        view->font = asset->data;
        view->whole = wu_specimen_size(view->font);
        return true;
    }
    if (view->sound) return true;
    if (!wu_equal(family, "map") && !wu_is_seen_in_scene(family))
        return wu_error(&call->problems, (wu_place){.path = call->operand}, "wrong-kind",
                        "is of the kind \"%s\", which has no picture; try `windup info`", family);
    if (!wu_equal(family, "map")) return show_in_scene(call, view, asset, family);
    view->map = asset->data;
    view->whole = wu_map_picture(view->map, view->tiles_only);
    return true;
}

static void write_picture(cli_call *call, viewer *view, const char *path) {
    view->shown = view->whole;
    view->shown.width = (int)wu_max(view->shown.width, 1);
    view->shown.height = (int)wu_max(view->shown.height, 1);
    if ((int64_t)view->shown.width * view->shown.height > (int64_t)WU_MOST_PIXELS * 4) {
        wu_error(&call->problems, (wu_place){.path = call->operand}, "too-large",
                 "its picture of %d x %d is over the limit of %d pixels; view it in a window",
                 view->shown.width, view->shown.height, WU_MOST_PIXELS * 4);
        return;
    }
    wu_draw_list list = {0};
    draw(view, WU_ONE, &list);
    cli_write_picture(call, path, &list);
    wu_draw_list_free(&list);
}

static void show_window(cli_call *call, viewer *view) {
    view->background = (wu_color){48, 48, 56, 255};
    view->shown = (wu_rect){view->whole.x, view->whole.y,
                            (int)wu_clamp(view->whole.width, LEAST_WINDOW, WIDEST_WINDOW),
                            (int)wu_clamp(view->whole.height, LEAST_WINDOW, TALLEST_WINDOW)};
    scroll(view, &(wu_input){0});
    cli_report(call);
    wu_app *app = wu_app_open(&(wu_app_desc){view, call->operand, view->shown.width,
                                             view->shown.height, .step = scroll, .draw = draw},
                              &call->problems);
    if (!app) return;
    while (wu_app_frame(app)) continue;
    wu_app_close(app);
}

static int view_asset(cli_call *call) {
    uint64_t frame = 0;
    if (!cli_whole_number(call, "--frame", INT32_MAX, &frame)) return EXIT_USAGE;
    viewer view = {.tiles_only = cli_text(call, "--tiles-only")};
    if (!cli_read_land_options(call, &view.land)) return EXIT_USAGE;
    const char *screenshot = cli_text(call, "--screenshot");
    bool chosen = choose_subject(call, &view, frame);
    if (chosen && cli_text(call, "--tour")) cli_tour(call, &view.game, cli_text(call, "--tour"));
    else if (chosen && view.sound) cli_view_sound(call, view.sound);
    else if (chosen && view.model) cli_view_model(call, view.model, frame);
    else if (chosen && view.kit) cli_view_kit(call, view.game.project.catalogue, view.kit);
    else if (chosen && view.game.world && wu_is_3d(view.game.world) && !view.from_inside)
        cli_view_space(call, view.game.world);
    else if (chosen && screenshot) write_picture(call, &view, screenshot);
    else if (chosen) show_window(call, &view);
    wu_world_close(view.game.world);
    wu_project_close(&view.game.project);
    return chosen && !call->problems.errors ? EXIT_DONE : EXIT_PROBLEMS;
}

const cli_command cli_view_command = {
    "view",
    "FILE",
    "Shows any asset: a map, scene, model, kit, prefab, tileset, cubemap, generator, font, sheet or image; or plays a sound.",
    "In the window, the arrow keys scroll or orbit, and Escape quits. A sound plays again when Space is\npressed or its file is saved.",
    {
        {"--screenshot", "PNG", "Write it whole at 1:1 and exit; needs no display.", ".png"},
        {"--frame", "N", "Show one frame of a sheet, or one tick of an animation, from 0."},
        {"--piece", "NAME", "Show only this piece of a kit."},
        {"--animation", "NAME", "Play this animation of a model."},
        {"--turn", "DEGREES", "In 3D: look from this side. 0 is the front, and 90 is +x."},
        {"--tilt", "DEGREES", "In 3D: look from so far above."},
        {"--tour", "FOLDER", "Write pictures through each doorway of a scene's rooms, and exit."},
        {"--tiles-only", NULL, "Leave out a map's background colour, objects and image layers."},
        {"--seed", "N", "Show the land that a generator makes from this seed."},
        {"--span", "METRES", "Show so wide a square of a generator's land; else 512."},
        {"--around", "X,Z", "Put this place in the middle of that square."},
        {"--wav", "FILE", "Write a sound as WAV and exit; needs no sound device.", ".wav"},
        {"--loop", NULL, "Play a sound round and round; with --wav, go round twice."},
    },
    view_asset,
};
