#include "editor/flat/stage.h"

#include "blocks/view/sprite.h"
#include "script/script.h"
#include "world/frame.h"
#include "world/looks.h"
#include "world/switches.h"

enum { GHOST_ALPHA = 170 };

// Only its components, and no script.
static const wu_prefab *at_rest(wu_arena *arena, const wu_prefab *prefab) {
    wu_prefab *rest = WU_NEW(arena, wu_prefab, 1);
    wu_part *parts = WU_NEW(arena, wu_part, prefab->parts.count + 1);
    *rest = (wu_prefab){prefab->base, prefab->name, {parts}, .file = prefab->file};
    for (int i = 0; i < prefab->parts.count; i++) {
        wu_part part = ((const wu_part *)prefab->parts.items)[i];
        if (part.component != &wu_script_component) parts[rest->parts.count++] = part;
    }
    return rest;
}

static wu_world *open_world(flat_stage *stage) {
    wu_project *project = stage->project;
    const wu_settings *settings = project->settings;
    wu_world *world = wu_world_open(&project->registry, 0);
    if (!world) return NULL;
    wu_problems unheard = {0};
    const wu_asset *game =
        wu_known_asset(project->catalogue, wu_intern(&project->registry, WU_SETTINGS_FILE));
    bool is_whole = game && wu_load_whole(project->catalogue, game, &unheard);
    wu_problems_free(&unheard);
    const int32_t *screen = settings->screen.items;
    wu_set_game_controls(world, &settings->controls);
    wu_set_screen(world, screen[0], screen[1]);
    wu_saves_desc saves = {&settings->saves,
                           at_rest(&stage->arena, is_whole ? &settings->prefab : &(wu_prefab){0}),
                           settings->scene};
    wu_set_up_game(world, &saves, NULL);
    return world;
}

static void place_all(flat_stage *stage, int own_count) {
    wu_world *world = stage->world;
    const wu_placement *placements = stage->scene->placements.items;
    int count = stage->thing_count = stage->scene->placements.count;
    stage->things = WU_NEW(&stage->arena, flat_thing, count + 1);
    for (int i = 0; i < count; i++) {
        wu_entity entity = wu_spawn(world, placements[i].at);
        wu_apply_prefab(world, entity, at_rest(&stage->arena, &placements[i].prefab),
                        placements[i].id);
        // Once a component has failed to start, no other is started.
        if (wu_get(world, entity, &wu_sprite_component)) wu_follow_clip(world, entity);
        stage->things[i] = (flat_thing){&placements[i], (int)wu_max(i - count + own_count, -1)};
        flat_find_marks(stage, &stage->things[i], entity);
    }
}

static void enter(flat_stage *stage, const wu_asset *asset, int own_count) {
    static const char *const on_screen[] = {"fades", "cutscenes", "widgets", "interactables"};
    wu_world *world = stage->world;
    stage->scene = asset->data;
    if (stage->scene->map) {
        stage->map = *stage->scene->map;
        stage->layers = WU_NEW(&stage->arena, wu_map_layer, stage->map.layer_count + 1);
        for (int i = 0; i < stage->map.layer_count; i++) stage->layers[i] = stage->map.layers[i];
        stage->map.layers = stage->layers;
    }
    wu_begin_scene(world, asset, stage->scene->map ? &stage->map : NULL);
    wu_apply_prefab(world, wu_scene_entity(world), at_rest(&stage->arena, &stage->scene->prefab),
                    NULL);
    place_all(stage, own_count);
    wu_scene_is_ready(world);
    wu_box view = wu_view_of(world);
    stage->screen = flat_between(flat_pair_of(view.min), flat_pair_of(view.max));
    for (int i = 0; i < WU_COUNT(on_screen); i++) flat_switch_system(stage, on_screen[i], false);
}

bool flat_set_stage(flat_stage *stage, wu_editor *editor, json_t *scene) {
    bool is_partial = false;
    const wu_asset *asset = editor->project->settings && json_is_object(scene)
                                ? flat_load_scene(editor, scene, &is_partial)
                                : NULL;
    int own_count = (int)json_array_size(json_object_get(scene, "entities"));
    const char *tileset = json_string_value(json_object_get(scene, "tileset"));
    tileset = wu_intern(&editor->project->registry,
                        wu_path_join(&editor->frame, "", tileset ? tileset : ""));
    json_decref(scene);
    if (!asset) return false;
    wu_project *project = editor_hold(editor->project);
    flat_clear_stage(stage);
    *stage = (flat_stage){project, .tileset_path = tileset, .is_partial = is_partial};
    stage->world = open_world(stage);
    if (stage->world) enter(stage, asset, own_count);
    return stage->world != NULL;
}

void flat_clear_stage(flat_stage *stage) {
    wu_world_close(stage->world);
    wu_arena_free(&stage->arena);
    editor_release(stage->project);
    *stage = (flat_stage){0};
}

void flat_switch_system(flat_stage *stage, const char *name, bool on) {
    const wu_system *system = wu_lookup(&stage->project->registry, "system", name);
    if (system) wu_switch_system(stage->world, wu_scene_entity(stage->world), system, on);
}

void flat_show_ghost(flat_stage *stage, const wu_prefab *prefab, wu_pair at) {
    wu_world *world = stage->world;
    const wu_sprite *sprite = prefab ? wu_part_of(prefab, &wu_sprite_component) : NULL;
    if (!sprite) {
        wu_despawn(world, stage->ghost);
        return;
    }
    if (!wu_alive(world, stage->ghost)) {
        stage->ghost = wu_spawn(world, (wu_vec){0});
        const void *look = wu_part_of(prefab, &wu_look_component);
        if (look) wu_add(world, stage->ghost, &wu_look_component, look);
        wu_sprite faint = *sprite;
        faint.tint.a = GHOST_ALPHA;
        wu_add(world, stage->ghost, &wu_sprite_component, &faint);
    }
    wu_teleport(world, stage->ghost, wu_vec_of(wu_from_double(at.x), wu_from_double(at.y), 0));
}
