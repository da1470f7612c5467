#include "editor/assets/preview.h"

#include "blocks/saves/saves.h"
#include "logic/scene.h"
#include "tools/cubemaps.h"
#include "tools/exhibit/specimen.h"
#include "world/draw_map.h"
#include "world/frame.h"
#include "world/orientation.h"

#include <math.h>

enum { LARGEST_SIDE = 2048 };

bool preview_is_quick(const char *family) {
    static const char *const quick[] = {"sheet", "model", "prefab", "tileset", "font", "map"};
    for (int i = 0; i < WU_COUNT(quick); i++)
        if (wu_equal(family, quick[i])) return true;
    return false;
}

// Such as a backdrop that the game's effects draw.
static bool covers_all(const wu_quad *quad, const wu_draw_list *list) {
    return quad->across_x >= (float)list->width && quad->down_y >= (float)list->height;
}

// A 2D prefab stands alone on a whole screen, so the picture closes in on what it draws.
static void crop_to_quads(preview *shown) {
    wu_draw_list list = {0};
    wu_world_draw_area(shown->world, shown->whole, &list);
    float left = INFINITY, top = INFINITY, right = -INFINITY, bottom = -INFINITY;
    for (const wu_quad *quad = list.quads.items; quad < list.quads.items + list.quads.count; quad++)
        for (int corner = 0; corner < 4 && !covers_all(quad, &list); corner++) {
            float across = (float)(corner & 1), down = (float)(corner >> 1);
            float x = quad->x + across * quad->across_x + down * quad->down_x;
            float y = quad->y + across * quad->across_y + down * quad->down_y;
            left = fminf(left, x), right = fmaxf(right, x), top = fminf(top, y),
            bottom = fmaxf(bottom, y);
        }
    shown->whole = left < right
                       ? (wu_rect){shown->whole.x + (int)left - 1, shown->whole.y + (int)top - 1,
                                   (int)(right - left) + 2, (int)(bottom - top) + 2}
                       : (wu_rect){0};
    wu_draw_list_free(&list);
}

static void open_world(preview *shown, wu_project *project, const wu_asset *asset,
                       const char *family, wu_problems *problems) {
    const wu_settings *settings = project->settings;
    const wu_asset *scene =
        settings ? wu_scene_around(project, &shown->arena, asset, problems) : NULL;
    if (!scene || !wu_load_whole(project->catalogue, scene, problems)) return;
    wu_world *world = shown->world = wu_world_open(&project->registry, 0);
    if (!world) return;
    const int32_t *screen = settings->screen.items;
    wu_set_screen(world, screen[0], screen[1]);
    wu_set_game_controls(world, &settings->controls);
    wu_set_up_game(world, &(wu_saves_desc){&settings->saves, &settings->prefab, settings->scene},
                   NULL);
    if (!wu_load_scene(world, scene, problems)) return;
    wu_enter_scene(world, scene);
    shown->from_inside = wu_is_seen_from_inside(family) || wu_equal(family, "game");
    shown->orbits = wu_is_3d(world) && !shown->from_inside;
    if (shown->orbits) {
        shown->orbit = (wu_orbit){.turn = 30, .tilt = wu_equal(family, "prefab") ? 20 : 45};
        wu_extent extent = wu_extent_of_world(world);
        if (!wu_is_empty_extent(&extent)) shown->whole = (wu_rect){0, 0, 1, 1};
        wu_fit_orbit(&shown->orbit, &extent, 1);
        return;
    }
    shown->whole =
        shown->from_inside ? (wu_rect){0, 0, screen[0], screen[1]} : wu_scene_bounds(world);
    if (wu_equal(family, "prefab")) crop_to_quads(shown);
}

bool preview_open(preview *shown, wu_project *project, const wu_asset *asset) {
    const char *family = wu_kind_of(project->catalogue, asset->path)->family;
    wu_problems problems = {0};
    *shown = (preview){.clip = -1};
    if (wu_equal(family, "sheet")) {
        shown->sheet = asset->data;
        shown->image = &shown->sheet->image;
    } else if (wu_equal(family, "cubemap")) {
        wu_image cross = wu_trace_cubemap(&shown->arena, asset->data);
        shown->image = wu_arena_copy(&shown->arena, &cross, sizeof cross);
    } else if (wu_equal(family, "map")) {
        shown->whole = wu_map_picture(shown->map = asset->data, false);
    } else if (wu_equal(family, "font")) {
        shown->whole = wu_specimen_size(shown->font = asset->data);
    } else if (wu_equal(family, "model")) {
        shown->model = asset->data;
        shown->orbits = true;
        shown->whole = (wu_rect){0, 0, 1, 1};
        shown->orbit = (wu_orbit){.turn = 30, .tilt = 20};
        wu_fit_orbit(&shown->orbit, &shown->model->extent, 1);
    } else if (wu_equal(family, "sound")) {
        shown->sound = wu_sound_of(asset);
    } else if (wu_is_seen_in_scene(family)) {
        open_world(shown, project, asset, family, &problems);
    }
    if (shown->image) shown->whole = (wu_rect){0, 0, shown->image->width, shown->image->height};
    shown->whole.width = (int)wu_min(shown->whole.width, LARGEST_SIDE);
    shown->whole.height = (int)wu_min(shown->whole.height, LARGEST_SIDE);
    wu_problems_free(&problems);
    return shown->sound || (shown->whole.width > 0 && shown->whole.height > 0);
}

void preview_close(preview *shown) {
    wu_world_close(shown->world);
    wu_arena_free(&shown->arena);
    *shown = (preview){0};
}

static void draw_model(preview *shown, wu_rect size, wu_draw_list *list) {
    const wu_model *model = shown->model;
    wu_arena scratch = {0};
    wu_pose *poses = WU_NEW(&scratch, wu_pose, model->node_count + 1);
    wu_affine *places = WU_NEW(&scratch, wu_affine, model->node_count + 1);
    wu_rest_poses(model, poses);
    if (shown->clip >= 0 && shown->clip < model->motion_count) {
        const wu_motion *motion = &model->motions[shown->clip];
        float round = fmaxf(motion->seconds + (motion->loops ? 0 : 0.6F), 0.01F);
        wu_sample_motion(motion, fmodf((float)shown->seconds, round), poses);
    }
    wu_place_nodes(model, poses, places);
    wu_outlook outlook = wu_outlook_of_orbit(&shown->orbit);
    wu_draw_begin(list, size.width, size.height, (wu_color){0, 0, 0, 255});
    wu_begin_space(&list->space, &outlook, (float)size.width / (float)size.height, shown->seconds);
    wu_pose origin = WU_AT_REST;
    origin.translation = wu_from_eye(&list->space, (wu_vec){0});
    wu_affine place = wu_affine_of(&origin);
    wu_draw_model(&list->space, model, places, &place, WU_UNCHANGED, NULL, WU_ALL_VIEWS);
    wu_draw_finish(list);
    wu_arena_free(&scratch);
}

static wu_rect frame_now(const preview *shown) {
    const wu_clip *clip = &shown->sheet->clips[shown->clip];
    double round = wu_to_double(clip->steps[clip->step_count - 1].ends) + (clip->loops ? 0 : 0.6);
    double seconds = round > 0 ? fmod(shown->seconds, round) : 0;
    int step = 0;
    while (step + 1 < clip->step_count && wu_to_double(clip->steps[step].ends) <= seconds) step++;
    return shown->sheet->frames[clip->steps[step].frame].source;
}

static void draw_image(const preview *shown, wu_draw_list *list) {
    bool plays = shown->sheet && shown->clip >= 0 && shown->clip < shown->sheet->clip_count;
    wu_rect part = plays ? frame_now(shown) : shown->whole;
    wu_draw_begin(list, (int)wu_max(part.width, 1), (int)wu_max(part.height, 1),
                  (wu_color){58, 60, 72, 255});
    *wu_draw_quad(list, &(wu_draw_style){shown->image}) = (wu_quad){.across_x = (float)part.width,
                                                                    .down_y = (float)part.height,
                                                                    .left = (uint16_t)part.x,
                                                                    .top = (uint16_t)part.y,
                                                                    .width = (uint16_t)part.width,
                                                                    .height = (uint16_t)part.height,
                                                                    .color = WU_WHITE};
    wu_draw_finish(list);
}

void preview_draw(preview *shown, wu_rect size, wu_draw_list *list) {
    wu_rect whole = shown->whole;
    if (shown->image) draw_image(shown, list);
    else if (shown->model) draw_model(shown, size, list);
    else if (shown->font) wu_draw_specimen(list, shown->font, whole, shown->seconds * 1000);
    else if (shown->from_inside) wu_world_draw(shown->world, WU_ONE, list);
    else if (shown->orbits) {
        wu_outlook outlook = wu_outlook_of_orbit(&shown->orbit);
        wu_world_draw_through(shown->world, &outlook.eye, size, list);
    } else if (shown->world) wu_world_draw_area(shown->world, whole, list);
    else {
        wu_draw_begin(list, whole.width, whole.height,
                      shown->map->background.a ? shown->map->background
                                               : (wu_color){58, 60, 72, 255});
        wu_draw_map(list, shown->map,
                    &(wu_map_view){whole.x, whole.y, shown->seconds * 1000, .objects = true});
        wu_draw_finish(list);
    }
}

gui_box preview_fit(gui_box room, int width, int height) {
    float scale =
        fminf(room.width / (float)wu_max(width, 1), room.height / (float)wu_max(height, 1));
    if (scale > 2) scale = fminf(floorf(scale), 16);
    float across = (float)width * scale, down = (float)height * scale;
    return (gui_box){floorf(room.x + (room.width - across) / 2),
                     floorf(room.y + (room.height - down) / 2), across, down};
}
