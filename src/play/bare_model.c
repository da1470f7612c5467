#include "play/bare_model.h"

#include "base/sort.h"
#include "blocks/kits/assembly.h"
#include "windup/physics.h"
#include "world/orientation.h"

#include <stdlib.h>

#define KIT "(level).kit.json"
#define HERO "stock/3d/hero.prefab.json"

// So many places are tried along each side of a box's top.
enum { TRIES_ALONG = 9, MOST_TOPS = 2000 };

typedef struct {
    wu_game *game;
    const wu_game_desc *desc;
    const wu_asset *model;
    wu_problems *problems;
    wu_box bounds;
    wu_vec hero_size, start;
    wu_fixed turn;
} bare_model;

static json_t *triple(wu_vec vec) {
    return json_pack("[fff]", wu_to_double(vec.x), wu_to_double(vec.y), wu_to_double(vec.z));
}

static const wu_asset *make_up(const bare_model *bare, const char *path, json_t *json) {
    return wu_load_made_up(bare->game->project.catalogue, path, json, bare->problems);
}

// With no entities, the scene is only there to be searched.
static bool start_scene(const bare_model *bare, const char *name, json_t *entities) {
    json_t *scene = json_pack("{sssss[s]so*}", "extends", "stock/3d/scene.prefab.json", "kit", KIT,
                              "pieces", "level", "entities", entities);
    // Whoever falls off the model starts again.
    if (entities)
        json_object_set_new(scene, "rules",
                            json_pack("[{s{sssssssf}s[{ss}]}]", "when", "is", "field", "target",
                                      "player", "field", "transform.position.y", "below",
                                      wu_to_double(wu_min(bare->bounds.min.y, bare->start.y)) - 20,
                                      "run", "do", "go_to_scene"));
    const wu_asset *asset = make_up(bare, name, scene);
    return asset && wu_game_start(bare->game, asset, bare->desc->seed, bare->problems);
}

static bool load_stock(bare_model *bare) {
    wu_project *project = &bare->game->project;
    if (!make_up(bare, "(none).scene.json", json_object())) return false;
    make_up(bare, WU_SETTINGS_FILE,
            json_pack("{sss[ii]ssss}", "title", bare->model->path, "screen", 960, 540, "units",
                      "metres", "scene", "(none).scene.json"));
    if (!wu_project_load_settings(project, bare->problems)) return false;
    const wu_asset *hero =
        wu_load(project->catalogue, HERO, "prefab", (wu_place){0}, bare->problems);
    const wu_body *body = hero ? wu_part_of(hero->data, &wu_body_component) : NULL;
    if (body) bare->hero_size = body->size;
    return hero && make_up(bare, KIT,
                           json_pack("{s{s{sssbsf}}}", "pieces", "level", "model",
                                     bare->model->path, "free", true, "overhang", 1e7));
}

static bool find_start_node(bare_model *bare) {
    const wu_model *model = bare->model->data;
    for (int i = 0; i < model->node_count; i++) {
        if (!wu_equal_any_case(model->nodes[i].name, "player")) continue;
        bare->start = wu_from_point(wu_translation_of(&model->rest[i]));
        bare->turn = wu_turn_toward(
            wu_from_point(wu_unit(wu_turned_by(&model->rest[i], wu_point_of(0, 0, 1)))));
        return true;
    }
    return false;
}

static double area_of(const wu_piece *piece) {
    return wu_to_double(wu_box_side(&piece->box, WU_X)) *
           wu_to_double(wu_box_side(&piece->box, WU_Z));
}

// `order` holds how many times smaller than the largest it is, in fours. Of the large, the lowest
// comes first, since a roof is as large as the floor beneath it.
static int compare_tops(const void *one, const void *other) {
    const wu_piece *a = one, *b = other;
    return a->order != b->order ? a->order - b->order : wu_sign(a->box.max.y - b->box.max.y);
}

// From the middle outward: 0, 1, -1, 2, ...
static wu_fixed place_along(const wu_box *box, int axis, int attempt) {
    int steps = attempt % 2 ? (attempt + 1) / 2 : -attempt / 2;
    return wu_box_middle(box, axis) + wu_box_side(box, axis) / TRIES_ALONG * steps;
}

static bool can_start_on(bare_model *bare, const wu_piece *top) {
    wu_vec size = bare->hero_size, half = wu_vec_of(size.x / 2, 0, size.z / 2);
    for (int ring = 0; ring < TRIES_ALONG; ring++)
        for (int i = 0; i <= 2 * ring; i++) {
            wu_vec at =
                wu_vec_of(place_along(&top->box, WU_X, i <= ring ? ring : i - ring - 1),
                          top->box.max.y, place_along(&top->box, WU_Z, i <= ring ? i : ring));
            wu_vec corner = wu_vec_subtract(at, half);
            if (!wu_box_is_free(bare->game->world, (wu_box){corner, wu_vec_add(corner, size)},
                                WU_LAYER_WORLD))
                continue;
            bare->start = at;
            return true;
        }
    return false;
}

static bool find_free_place(bare_model *bare, wu_list boxes) {
    if (!boxes.count || wu_box_side(&bare->bounds, WU_X) < bare->hero_size.x ||
        wu_box_side(&bare->bounds, WU_Z) < bare->hero_size.z)
        return false;
    wu_piece *tops =
        memcpy(wu_alloc(sizeof *tops * boxes.count), boxes.items, sizeof *tops * boxes.count);
    double largest = 0;
    for (int i = 0; i < boxes.count; i++)
        if (area_of(&tops[i]) > largest) largest = area_of(&tops[i]);
    for (int i = 0; i < boxes.count; i++) {
        double area = 4 * area_of(&tops[i]);
        for (tops[i].order = 0; area < largest && tops[i].order < 16; tops[i].order++) area *= 4;
    }
    wu_sort(tops, boxes.count, sizeof *tops, compare_tops, NULL);
    bool found = false;
    for (int i = 0; !found && i < boxes.count && i < MOST_TOPS; i++)
        found = can_start_on(bare, &tops[i]);
    free(tops);
    return found;
}

// A floor under the model, with the hero in front of it.
static json_t *make_ground(bare_model *bare) {
    const wu_box *bounds = &bare->bounds;
    wu_fixed side =
        wu_min(wu_max(wu_box_side(bounds, WU_X), wu_box_side(bounds, WU_Z)), wu_whole(5000));
    wu_vec size = wu_vec_of(side + wu_whole(20), WU_ONE, side + wu_whole(20));
    wu_vec at =
        wu_vec_of(wu_box_middle(bounds, WU_X), bounds->min.y - WU_ONE, wu_box_middle(bounds, WU_Z));
    bare->start = wu_vec_of(at.x + WU_ONE, bounds->min.y, at.z + side / 2 + wu_whole(2));
    return json_pack("{sssos{s{so}s{sssososs}}}", "name", "ground", "at", triple(at), "components",
                     "solid", "size", triple(size), "model", "model", "stock/3d/cube.model.json",
                     "scale", triple(size), "offset", triple(wu_vec_of(0, size.y / 2, 0)), "tint",
                     "#8a94a0");
}

bool wu_start_bare_model(wu_game *game, const wu_game_desc *desc, const wu_asset *model,
                         wu_problems *problems) {
    bare_model bare = {game, desc, model, problems, .turn = wu_whole(180)};
    if (!load_stock(&bare) || !start_scene(&bare, "(empty).scene.json", NULL)) return false;
    const wu_assembly *level = wu_scene_assembly(game->world);
    json_t *entities = json_array();
    bare.bounds = level->bounds;
    if (!(level->boxes.count && find_start_node(&bare)) && !find_free_place(&bare, level->boxes)) {
        wu_warn(
            problems, (wu_place){.path = desc->path}, "nowhere-to-stand",
            "there is nowhere on this model for a hero of %.2g m to stand, so it is put on a plain floor; give it a floor in metres, or a node named player",
            wu_to_double(bare.hero_size.y));
        json_array_append_new(entities, make_ground(&bare));
    }
    json_array_append_new(entities, json_pack("{sssosf}", "prefab", HERO, "at", triple(bare.start),
                                              "turn", wu_to_double(bare.turn)));
    return start_scene(&bare, "(model).scene.json", entities);
}
