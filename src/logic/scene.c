#include "logic/scene_parts.h"

#include "assets/substitutes.h"
#include "data/renames.h"
#include "logic/action_review.h"
#include "logic/blackboard.h"
#include "logic/brushes.h"
#include "logic/homes.h"
#include "logic/machines.h"
#include "logic/persistent.h"
#include "logic/prefab_checks.h"
#include "logic/tenants.h"
#include "world/orientation.h"

static const char scene_started[] = "scene_started";

typedef struct {
    wu_prefab prefab;
    const wu_asset *map, *tileset;
    wu_list layers, entities;
    bool place_objects;
    wu_assembly_source pieces;
} scene_source;

static bool is_3d(const wu_prefab *scene) {
    const wu_environment *environment = wu_part_of(scene, &wu_environment_component);
    return environment && environment->up != WU_UP_IS_MINUS_Y;
}

static void check_scene(wu_reader *reader, const wu_node *node, void *value) {
    const scene_source *scene = value;
    wu_check_home(reader, node, &scene->prefab, WU_ON_SCENE);
    wu_node map = wu_member(node, "map");
    if (scene->map && scene->tileset)
        wu_error(reader->problems, wu_key_place(&map), "conflict",
                 "a scene takes its tiles from a \"map\" or from a \"tileset\"; keep one");
    wu_node pieces = wu_member(node, "pieces");
    if (scene->pieces.pieces.count && !is_3d(&scene->prefab))
        wu_error(reader->problems, wu_key_place(&pieces), "not-3d",
                 "pieces are for a scene in 3D; add \"extends\": \"stock/3d/scene.prefab.json\"");
}

const wu_type wu_scene_reference_type = {WU_REFERENCE("scene")};
static const wu_type map_type = {WU_ASSET("map")};
static const wu_type tileset_type = {WU_ASSET("tileset")};
static const wu_type placements_type = {WU_LIST(&wu_placement_type)};

static const wu_field scene_fields[] = {
    WU_PREFAB_FIELDS("extends"),
    WU_FIELD_OF(scene_source, map, &map_type, .help = "A map to take tiles and entities from."),
    WU_FIELD(scene_source, place_objects, .initial = "true",
             .help = "Whether the map's objects that have a class become entities."),
    WU_FIELD_OF(scene_source, tileset, &tileset_type, .help = "For the rows of its own layers."),
    WU_FIELD_OF(
        scene_source, layers, &wu_row_layers_type,
        .help =
            "Its own, from back to front. Beside a map, only pictures and empty layers; those below depth 0 lie behind all of it."),
    WU_ASSEMBLY_FIELDS(scene_source, pieces),
    WU_FIELD_OF(scene_source, entities, &placements_type,
                .help = "Placed after those of the map, the rows and the pieces."),
};
static const wu_type scene_type = {WU_STRUCT("scene", scene_source, scene_fields),
                                   .check = check_scene, .help = "A level."};

// From what it first was and where, so that no rename or other edit of the scene changes it.
static wu_name make_id(wu_loader *loader, const wu_placement *placed, bool with_z, json_t *taken) {
    const wu_prefab *prefab = &placed->prefab;
    const char *what =
        prefab->name   ? prefab->name
        : prefab->base ? wu_path_name(wu_oldest_key(loader->reader.registry, prefab->base->path))
                       : "entity";
    const char *stem =
        wu_arena_format(loader->scratch, "%.*s@%lld,%lld", (int)strcspn(what, "."), what,
                        (long long)wu_floor(placed->at.x), (long long)wu_floor(placed->at.y));
    if (with_z)
        stem = wu_arena_format(loader->scratch, "%s,%lld", stem, (long long)wu_floor(placed->at.z));
    json_int_t earlier = json_integer_value(json_object_get(taken, stem));
    json_object_set_new(taken, stem, json_integer(earlier + 1));
    return wu_intern(loader->reader.registry,
                     earlier ? wu_arena_format(loader->scratch, "%s#%d", stem, (int)earlier + 1)
                             : stem);
}

// In 2D the second number runs across the ground. Here it would be a height.
static void check_place_in_3d(wu_loader *loader, const wu_node *entity) {
    wu_node at = wu_member(entity, "at");
    if (json_array_size(at.json) == 2)
        wu_warn(
            loader->reader.problems, wu_node_place(&at), "flat-place",
            "a place in 3D has three numbers, of which the second is the height; write [x, y, z]");
}

void wu_give_ids(wu_loader *loader, const wu_node *entities, bool with_z, wu_placement *placements,
                 int count) {
    json_t *taken = json_object();
    for (int i = 0; i < count; i++) {
        wu_placement *placed = &placements[i];
        int index = i - count + wu_length(entities);
        wu_node item = wu_item(entities, index);
        if (with_z) check_place_in_3d(loader, &item);
        if (!placed->id) {
            placed->id = make_id(loader, placed, with_z, taken);
            if (wu_needs_steady_id(&placed->prefab))
                wu_warn(
                    loader->reader.problems, wu_node_place(&item), "unsteady-id",
                    "\"%s\" keeps values under an id that is made of its place, so moving it would lose them from saves; %sgive it an \"id\"",
                    placed->id, index < 0 && !with_z ? "list it under \"entities\" and " : "");
        } else if (!json_object_get(taken, placed->id)) {
            json_object_set_new(taken, placed->id, json_integer(1));
        } else {
            wu_node id = wu_member(&item, "id");
            wu_error(loader->reader.problems, wu_node_place(&id), "duplicate-id",
                     "two entities have the id \"%s\"; give each its own", placed->id);
        }
    }
    json_decref(taken);
}

// A scene's own pictures go behind all of a map's layers, unless their depth is 0 or more.
static const wu_map *join_layers(wu_arena *arena, const wu_map *map, const wu_map *own) {
    if (!map) return own;
    wu_map_layer *layers = WU_NEW(arena, wu_map_layer, map->layer_count + own->layer_count);
    wu_map *joined = wu_arena_copy(arena, map, sizeof *map);
    int64_t deepest = 0;
    for (int i = 0; i < map->layer_count; i++)
        deepest = wu_min(deepest, (layers[i] = map->layers[i]).depth);
    for (int i = 0; i < own->layer_count; i++) {
        wu_map_layer *layer = &layers[joined->layer_count++];
        *layer = own->layers[i];
        wu_size_empty_layer(layer, map);
        if (layer->depth < 0) layer->depth = (int)wu_max(layer->depth + deepest, INT32_MIN);
    }
    joined->layers = layers;
    return joined;
}

static const void *load_scene(wu_loader *loader) {
    wu_reader *reader = &loader->reader;
    wu_node root;
    const scene_source *source = wu_load_described(loader, &scene_type, &root);
    if (!source) return NULL;
    int errors = reader->problems->errors;
    wu_node layers = wu_member(&root, "layers"), entities = wu_member(&root, "entities");
    wu_placements placements = {0};
    wu_scene scene = {source->prefab, source->map ? source->map->data : NULL,
                      .tileset = source->tileset, .file = loader->file};
    if (scene.map && source->place_objects) wu_place_objects(loader, &scene, &placements);
    if (source->layers.count)
        scene.map = join_layers(reader->arena, scene.map,
                                wu_map_from_rows(reader, &layers, source->layers,
                                                 source->tileset ? source->tileset->data : NULL,
                                                 &placements));
    wu_list markers = {0};
    if (source->pieces.pieces.count)
        scene.assembly =
            wu_assembler_of(reader->registry)->build(loader, &root, &source->pieces, &markers);
    for (int i = 0; i < markers.count; i++)
        *WU_PUSH(&placements) = ((const wu_placement *)markers.items)[i];
    for (int i = 0; i < source->entities.count; i++)
        *WU_PUSH(&placements) = ((const wu_placement *)source->entities.items)[i];
    if (placements.count < WU_MOST_ENTITIES)
        wu_give_ids(loader, &entities, is_3d(&scene.prefab), placements.items, placements.count);
    else
        wu_error(reader->problems, wu_node_place(&root), "too-large",
                 "this places over the limit of %d entities; split the scene", WU_MOST_ENTITIES);
    scene.directory = wu_directory_of(reader->registry, &scene.prefab);
    scene.placements = (wu_list){WU_KEEP(reader->arena, &placements), placements.count};
    return reader->problems->errors == errors ? wu_arena_copy(reader->arena, &scene, sizeof scene)
                                              : NULL;
}

static void describe_scene(const void *data, json_t *facts) {
    const wu_scene *scene = data;
    const wu_map *map = scene->map ? scene->map : &(const wu_map){0};
    json_object_update_new(facts, json_pack("{sisisisi}", "width", map->width, "height",
                                            map->height, "layers", map->layer_count, "entities",
                                            scene->placements.count));
}

typedef struct arrival {
    wu_name place, who;
} arrival;

// It is gone again before the tick's hash is taken.
static const wu_component arrival_component = {{.name = "arrival", .size = sizeof(arrival)},
                                               .derived = true};

void wu_travel(wu_world *world, const wu_asset *scene, wu_name place, wu_name who) {
    wu_request_scene(world, scene);
    wu_remove(world, wu_game_entity(world), &arrival_component);
    if (place) wu_add(world, wu_game_entity(world), &arrival_component, &(arrival){place, who});
}

static void arrive(wu_world *world, arrival arrival) {
    wu_cast cast = {wu_scene_entity(world), wu_scene_entity(world)};
    wu_entity who = wu_target(world, &cast, arrival.who);
    wu_vec place;
    bool has_place = wu_find_place(world, &cast, arrival.place, &place);
    // Either may have been lost with a file that is substituted.
    const wu_catalogue *catalogue = wu_world_registry(world)->catalogue;
    if (!(has_place && wu_alive(world, who)) && wu_excused(catalogue)->count) return;
    if (!has_place)
        wu_fail(
            world,
            "this scene has no place \"%s\" to arrive at; give that name to an entity or a map object",
            arrival.place);
    else if (!wu_alive(world, who))
        wu_fail(
            world,
            "this scene has no \"%s\" to arrive; place it, or spawn it in the scene's \"build\"",
            arrival.who ? arrival.who : "");
    else wu_teleport(world, who, place);
    wu_fixed turn;
    if (wu_find_turn(world, &cast, arrival.place, &turn)) wu_cut_to_turn(world, who, turn);
}

static void review_scene(const void *data, wu_registry *registry, wu_problems *problems) {
    const wu_scene *scene = data;
    const wu_placement *placements = scene->placements.items;
    wu_review_actions(&scene->prefab, registry, problems);
    for (int i = 0; i < scene->placements.count; i++) {
        wu_review_actions(&placements[i].prefab, registry, problems);
        wu_review_parts(&placements[i].prefab, &scene->prefab, (wu_place){scene->file}, registry,
                        problems);
    }
    const wu_registered *entry;
    for (int i = 0; (entry = wu_next(registry, "scene review", &i));)
        ((const wu_scene_review *)entry->item)->review(scene, registry, problems);
}

void wu_add_scene_review(wu_registry *registry, const wu_scene_review *review) {
    wu_register(registry, "scene review", review->name, review);
}

void wu_add_scene_ending(wu_registry *registry, const wu_scene_ending *ending) {
    wu_register(registry, "scene ending", ending->name, ending);
}

static void end_scene(wu_world *world) {
    const wu_registered *entry;
    for (int i = 0; (entry = wu_next(wu_world_registry(world), "scene ending", &i));)
        ((const wu_scene_ending *)entry->item)->end(world);
    wu_note_persistent(world);
}

void wu_add_logic(wu_registry *registry) {
    static const wu_asset_kind kind = {"scene",
                                       "scene",
                                       {".scene.json"},
                                       .load = load_scene,
                                       .describe = describe_scene,
                                       .review = review_scene,
                                       .type = &scene_type,
                                       .lazy = true};
    wu_add_asset_kind(registry, &kind);
    wu_add_event(registry, scene_started, "The scene's entities have been placed.");
    wu_add_prefabs(registry);
    wu_add_tilesets(registry);
    wu_add_brushes(registry);
    wu_add_blackboard(registry);
    wu_add_persistence(registry);
    wu_add_component(registry, &arrival_component);
    wu_add_component(registry, &wu_home_component);
    wu_add_tenants(registry);
    wu_add_targets(registry);
    wu_add_action_runner(registry);
    wu_add_machines(registry);
    wu_add_rules(registry);
}

bool wu_load_scene(wu_world *world, const wu_asset *scene, wu_problems *problems) {
    wu_catalogue *catalogue = wu_world_registry(world)->catalogue;
    if (wu_is_whole(scene)) return true;
    wu_forget_failures(catalogue); // so that each attempt says what is wrong
    if (wu_load_whole(catalogue, scene, problems)) return true;
    wu_fail(world, "cannot go to %s, since it or a file that it needs has errors; mend those",
            scene->path);
    return false;
}

// All are placed before any is built, so that a `build` action can name any of them.
void wu_enter_scene(wu_world *world, const wu_asset *asset) {
    wu_problems unheard = {0};
    bool loaded = wu_load_scene(world, asset, &unheard);
    wu_problems_free(&unheard);
    if (!loaded) return;
    const wu_scene *scene = asset->data;
    const wu_placement *placements = scene->placements.items;
    int count = scene->placements.count;
    const arrival *planned = wu_get(world, wu_game_entity(world), &arrival_component);
    arrival arrival = planned ? *planned : (struct arrival){0};
    wu_remove(world, wu_game_entity(world), &arrival_component);
    const wu_asset *before = wu_scene_asset(world);
    end_scene(world);
    wu_begin_setup(world, asset->path);
    wu_begin_scene(world, asset, scene->map);
    wu_note_homes(world, before);
    wu_apply_prefab(world, wu_scene_entity(world), &scene->prefab, NULL);
    wu_entity *entities = count ? wu_world_resize(world, NULL, sizeof *entities * count) : NULL;
    for (int i = 0; entities && i < count && !wu_world_failure(world); i++) {
        if (wu_is_here_already(world, asset, &placements[i])) continue;
        entities[i] = wu_spawn(world, placements[i].at);
        wu_apply_prefab(world, entities[i], &placements[i].prefab, placements[i].id);
    }
    for (int i = 0; entities && i < count; i++)
        wu_build(world, entities[i], &placements[i].prefab, NULL);
    wu_world_resize(world, entities, 0);
    wu_respawn_persistent(world);
    wu_build(world, wu_scene_entity(world), &scene->prefab, NULL);
    wu_end_setup(world);
    if (arrival.place) arrive(world, arrival);
    wu_emit(world, scene_started, wu_scene_entity(world), WU_NOBODY);
    wu_scene_is_ready(world);
    wu_forget_expected_start(world);
}
