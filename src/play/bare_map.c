#include "play/bare_map.h"

#include "base/embedded.h"
#include "logic/scene.h"
#include "play/bare_model.h"
#include "windup/physics.h"

#include <math.h>

#define HERO_ART "(hero).pixels.json"

typedef struct {
    wu_game *game;
    const wu_game_desc *desc;
    const wu_asset *asset;
    const wu_map *map;
    double scale; // of the hero, against one made for cells of 16 pixels
    wu_problems *problems;
} bare_map;

static json_t *pair(double x, double y) {
    return json_pack("[oo]", wu_json_number(x), wu_json_number(y));
}

static wu_vec hero_size(const bare_map *bare) {
    return wu_vec_of(wu_from_double(10 * bare->scale), wu_from_double(14 * bare->scale), 0);
}

// Walls along the map's edges, on a layer that also stops the free camera. From the side there are
// only two, so that the hero can still jump above the map and fall out of it.
static void add_fence(const bare_map *bare, json_t *entities, bool all_round) {
    const double longest = 1e7, thickness = 16;
    wu_rect map = wu_map_bounds(bare->map);
    double x = map.x + map.width / 2.0, y = map.y + map.height / 2.0;
    const double walls[][4] = {
        {map.x - thickness / 2, y + longest / 2, thickness, longest},
        {map.x + map.width + thickness / 2, y + longest / 2, thickness, longest},
        {x, map.y, longest, thickness},
        {x, map.y + map.height + thickness, longest, thickness},
    };
    for (int i = 0; i < (all_round ? 4 : 2); i++)
        json_array_append_new(entities,
                              json_pack("{sssos{s{soss}}}", "name", "edge", "at",
                                        pair(walls[i][0], walls[i][1]), "components", "solid",
                                        "size", pair(walls[i][2], walls[i][3]), "layers", "edge"));
}

// With no components, the scene has no hero: it is then only there to be searched.
static bool start_scene(bare_map *bare, const char *name, json_t *components, wu_vec at) {
    double gravity = bare->desc->top_down ? 0 : 900 * bare->scale;
    json_t *scene =
        json_pack("{sssbs{s{soss}}s[]}", "map", bare->asset->path, "place_objects", false,
                  "components", "environment", "gravity", pair(0, gravity), "background",
                  bare->map->background.a ? "#0000" : "#30384c", "entities");
    if (components)
        json_array_append_new(json_object_get(scene, "entities"),
                              json_pack("{sssoso}", "name", "player", "at",
                                        pair(wu_to_double(at.x), wu_to_double(at.y)), "components",
                                        components));
    if (components)
        add_fence(bare, json_object_get(scene, "entities"),
                  json_object_get(components, "top_down"));
    // Whoever falls off the map starts again.
    wu_rect bounds = wu_map_bounds(bare->map);
    if (json_object_get(components, "platformer"))
        json_object_set_new(
            scene, "rules",
            json_pack("[{s{sssssssf}s[{ss}]}]", "when", "is", "field", "target", "player", "field",
                      "transform.position.y", "above",
                      fmax(bounds.y + bounds.height, wu_to_double(at.y)) + 800 * bare->scale, "run",
                      "do", "go_to_scene"));
    const wu_asset *asset =
        wu_load_made_up(bare->game->project.catalogue, name, scene, bare->problems);
    return asset && wu_game_start(bare->game, asset, bare->desc->seed, bare->problems);
}

static json_t *hero_components(const bare_map *bare) {
    double scale = bare->scale, drawn = scale < 1 ? scale : floor(scale);
    wu_vec size = hero_size(bare);
    json_t *components =
        json_pack("{s{s[ss]so}s{ssso}s{}s{soso}}", "body", "mask", "world", "edge", "size",
                  pair(wu_to_double(size.x), wu_to_double(size.y)), "sprite", "sheet", HERO_ART,
                  "scale", pair(drawn, drawn), "animator", "camera", "offset", pair(0, -8 * scale),
                  "dead_zone", pair(24 * scale, 40 * scale));
    if (bare->desc->top_down)
        json_object_set_new(
            components, "top_down",
            json_pack("{sfsf}", "speed", 90 * scale, "corner_correction", 5 * scale));
    else
        json_object_set_new(components, "platformer",
                            json_pack("{sfsfsf}", "speed", 110 * scale, "jump_height", 54 * scale,
                                      "corner_correction", 4 * scale));
    return components;
}

static json_t *free_camera_components(const bare_map *bare) {
    return json_pack("{s{sfsf}s{ssso}s{sosb}}", "top_down", "speed", 240 * bare->scale,
                     "corner_correction", 0.0, "body", "mask", "edge", "size",
                     pair(bare->scale, bare->scale), "camera", "dead_zone", pair(0, 0), "bounded",
                     false);
}

static bool find_start_object(const wu_map *map, wu_vec *at) {
    for (int i = 0; i < map->layer_count; i++) {
        for (int j = 0; j < map->layers[i].object_count; j++) {
            const wu_map_object *object = &map->layers[i].objects[j];
            if (!wu_equal_any_case(object->class_name, "player") &&
                !wu_equal_any_case(object->name, "player"))
                continue;
            *at = wu_object_base(&map->layers[i], object);
            return true;
        }
    }
    return false;
}

static wu_box hero_box(const bare_map *bare, wu_fixed x, wu_fixed y) {
    wu_vec size = hero_size(bare);
    return (wu_box){wu_vec_of(x - size.x / 2, y - size.y, -WU_ONE / 2),
                    wu_vec_of(x - size.x / 2 + size.x, y, WU_ONE / 2)};
}

// Looks at a cell's base; and from the side, for a floor part of the way down the cell below.
static bool can_start_in(const bare_map *bare, wu_vec *at) {
    wu_world *world = bare->game->world;
    wu_box box = hero_box(bare, at->x, at->y);
    if (!wu_box_is_free(world, box, WU_LAYER_WORLD)) return false;
    if (bare->desc->top_down || wu_can_stand(world, box, WU_LAYER_WORLD)) return true;
    wu_hit hit;
    wu_vec down = wu_vec_of(0, wu_whole(bare->map->tile_height) - 1, 0);
    if (!wu_cast_box(world, box, down, (wu_filter){WU_LAYER_WORLD}, &hit)) return false;
    at->y += hit.position.y - box.min.y;
    return wu_box_is_free(world, hero_box(bare, at->x, at->y), WU_LAYER_WORLD);
}

// In reading order. The tops of the first row come last: they are usually the map's roof.
static bool find_free_place(const bare_map *bare, wu_vec *at) {
    const wu_map *map = bare->map;
    int64_t left = 0, top = 0, right = map->width, bottom = map->height;
    for (int i = 0, seen = 0; map->infinite && i < map->layer_count; i++) {
        wu_rect area = map->layers[i].area;
        if (!area.width) continue;
        if (!seen++) right = left = area.x, bottom = top = area.y;
        left = wu_min(left, area.x), right = wu_max(right, area.x + area.width);
        top = wu_min(top, area.y), bottom = wu_max(bottom, area.y + area.height);
    }
    int64_t columns = right - left, rows = bottom - top;
    for (int64_t cell = 0; cell < wu_min((rows + 1) * columns, WU_MOST_CELLS); cell++) {
        int64_t row = (cell / columns + 1) % (rows + 1) - 1;
        wu_map_cell_corner(map, (int)(left + cell % columns), (int)(top + row), &at->x, &at->y);
        at->x += wu_whole(map->tile_width) / 2;
        at->y += wu_whole(map->tile_height);
        if (can_start_in(bare, at)) return true;
    }
    return false;
}

static bool load_stock(bare_map *bare) {
    wu_project *project = &bare->game->project;
    const char *art = wu_embedded_file(wu_stock_files, "stock/hero.pixels.json")->bytes;
    double zoom = fmax(bare->scale, 0.5) * (bare->scale < 2 ? 1.5 : 1);
    if (!wu_load_made_up(project->catalogue, HERO_ART, json_loads(art, 0, NULL), bare->problems) ||
        !wu_load_made_up(project->catalogue, "(none).scene.json", json_object(), bare->problems))
        return false;
    json_t *settings =
        json_pack("{s[s]sssoss}", "layers", "edge", "title", bare->asset->path, "screen",
                  pair(round(fmin(320 * zoom, 1280)), round(fmin(180 * zoom, 720))), "scene",
                  "(none).scene.json");
    wu_load_made_up(project->catalogue, WU_SETTINGS_FILE, settings, bare->problems);
    return wu_project_load_settings(project, bare->problems);
}

static bool start(bare_map *bare) {
    wu_place place = {.path = bare->desc->path};
    wu_vec at = {0};
    if (!load_stock(bare) || !start_scene(bare, "(empty).scene.json", NULL, at)) return false;
    bool marked = find_start_object(bare->map, &at), solid = wu_has_solids(bare->game->world);
    if (solid && (marked || find_free_place(bare, &at)))
        return start_scene(bare, "(map).scene.json", hero_components(bare), at);

    wu_warn(
        bare->problems, place, "free-camera",
        solid
            ? "there is no free place to stand, so the arrow keys move a free camera; add an object named player"
            : "nothing is solid, so the arrow keys move a free camera; to play, name a layer \"solid\", or give layers or tiles a true property \"solid\"");
    wu_rect bounds = wu_map_bounds(bare->map);
    if (!marked)
        at = wu_vec_of(wu_whole(bounds.x + bounds.width / 2),
                       wu_whole(bounds.y + bounds.height / 2), 0);
    return start_scene(bare, "(map).scene.json", free_camera_components(bare), at);
}

static bool open_project(wu_game *game, const wu_game_desc *desc, wu_units units,
                         wu_problems *problems) {
    wu_arena scratch = {0};
    bool opened = wu_project_open_in(&game->project, wu_path_folder(&scratch, desc->path), units,
                                     desc->add_blocks, problems);
    wu_arena_free(&scratch);
    return opened;
}

bool wu_open_bare_map(wu_game *game, const wu_game_desc *desc, wu_problems *problems) {
    wu_place place = {.path = desc->path};
    if (!open_project(game, desc, WU_IN_PIXELS, problems)) return false;
    if (desc->scene)
        return wu_error(problems, place, "not-a-game",
                        "a bare map has no scenes; name the game's folder to start at \"%s\"",
                        desc->scene);
    const wu_asset_kind *kind = wu_kind_of(game->project.catalogue, wu_path_name(desc->path));
    if (kind && wu_equal(kind->family, "scene"))
        return wu_error(
            problems, place, "not-a-game",
            "a scene is played in its game; name the game's folder, and this after --scene");
    bool is_model = kind && wu_equal(kind->family, "model");
    if (is_model) wu_project_close(&game->project);
    if (is_model && !open_project(game, desc, WU_IN_METRES, problems)) return false;
    game->is_bare_map = true;
    game->path = wu_intern(&game->project.registry, desc->path);
    const wu_asset *asset = wu_load(game->project.catalogue, wu_path_name(desc->path),
                                    is_model ? "model" : "map", place, problems);
    if (!asset) return false;
    if (is_model) return wu_start_bare_model(game, desc, asset, problems);
    const wu_map *map = asset->data;
    double cell = (double)wu_clamp(wu_min(map->tile_width, map->tile_height), 1, 8192);
    return start(&(bare_map){game, desc, asset, map, cell / 16, problems});
}
