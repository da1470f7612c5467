#include "tools/playtest/sources.h"

#include "blocks/rooms/rooms.h"
#include "logic/homes.h"
#include "logic/tenants.h"
#include "play/lenient.h"

static const void *data_of(wu_project *project, const char *path, const char *family) {
    wu_problems unheard = {0};
    const wu_asset *asset = wu_load(project->catalogue, path, family, (wu_place){0}, &unheard);
    wu_problems_free(&unheard);
    return asset ? asset->data : NULL;
}

static const char *family_of(wu_project *project, const char *path) {
    const wu_asset_kind *kind = wu_kind_of(project->catalogue, path);
    return kind ? kind->family : "";
}

static const wu_plan *plan_in(wu_project *project, const wu_scene *scene) {
    const wu_component *rooms = wu_lookup(&project->registry, "component", "rooms");
    const char *value = scene ? wu_part_of(&scene->prefab, rooms) : NULL;
    const wu_asset *plan =
        value ? *(const wu_asset *const *)(value + wu_field_named(&rooms->type, "plan")->offset)
              : NULL;
    return plan ? data_of(project, plan->path, NULL) : NULL;
}

static bool places_player(const wu_scene *scene) {
    const wu_placement *placed = scene->placements.items;
    for (int i = 0; i < scene->placements.count; i++)
        if (wu_equal(placed[i].prefab.name, "player")) return true;
    return false;
}

static const wu_room *room_made_of(const wu_plan *plan, const void *file) {
    for (int i = 0; i < plan->room_count; i++)
        if (plan->rooms[i].file == file) return &plan->rooms[i];
    return NULL;
}

static wu_vec middle_of_floor(const wu_room *room) {
    wu_box box = ((const wu_room_box *)room->shape.items)->box;
    return wu_vec_of((box.min.x + box.max.x) / 2, box.min.y, (box.min.z + box.max.z) / 2);
}

static bool find_scene(wu_project *project, wu_outset *outset, wu_arena *arena) {
    const wu_outset asked = *outset;
    const void *wanted = data_of(project, asked.file, NULL);
    wu_paths paths = wu_catalogue_list(project->catalogue, arena);
    bool found = false;
    for (int i = 0; wanted && i < paths.count; i++) {
        if (!wu_equal(family_of(project, paths.items[i]), "scene")) continue;
        const wu_scene *scene = data_of(project, paths.items[i], "scene");
        const wu_plan *plan = plan_in(project, scene);
        const wu_room *room = plan ? room_made_of(plan, wanted) : NULL;
        if ((!room && (const void *)plan != wanted) || (found && !places_player(scene))) continue;
        found = true;
        *outset = (wu_outset){paths.items[i], asked.has_place || room, asked.place};
        if (room)
            outset->place =
                asked.has_place ? wu_sited_place(room->site, asked.place) : middle_of_floor(room);
        if (places_player(scene)) break;
    }
    return found;
}

bool wu_resolve_outset(const wu_game_desc *game, wu_outset *outset, wu_arena *arena,
                       wu_problems *problems) {
    if (!outset->file) return true;
    outset->file = wu_arena_format(arena, "%s", outset->file);
    if (!wu_ends_with(outset->file, ".room.json") && !wu_ends_with(outset->file, ".plan.json"))
        return true;
    wu_project project = {0};
    wu_project_desc source = {game->path, game->add_blocks, .drafts = game->drafts};
    bool found =
        (game->substitutes ? wu_project_open_leniently : wu_project_open_as)(&project, &source,
                                                                             problems) &&
        wu_project_load_settings(&project, problems) &&
        wu_load(project.catalogue, outset->file, NULL, (wu_place){0}, problems) &&
        (find_scene(&project, outset, arena) ||
         wu_error(problems, (wu_place){.path = outset->file}, "not-placed",
                  "is in no scene that loads; a scene's \"rooms\" must name a plan that has it"));
    wu_project_close(&project);
    return found;
}

static const char *copied(wu_arena *arena, const char *text) {
    return text ? wu_arena_format(arena, "%s", text) : NULL;
}

static const wu_placement *placement_with(wu_list placements, const char *id) {
    const wu_placement *placed = placements.items;
    for (int i = 0; id && i < placements.count; i++)
        if (wu_equal(placed[i].id, id)) return &placed[i];
    return NULL;
}

static const char *file_of_room(wu_workspace *workspace, const wu_plan *plan, const wu_room *room) {
    const json_t *entry = json_array_get(
        json_object_get(wu_draft_of(workspace, plan->path)->root, "rooms"), (size_t)room->index);
    return json_string_value(json_is_object(entry) ? json_object_get(entry, "file") : entry);
}

wu_sources wu_sources_of(wu_workspace *workspace, const wu_world *world, wu_entity entity,
                         wu_arena *arena) {
    const wu_asset *scene = wu_scene_asset(world);
    if (wu_same(entity, wu_game_entity(world))) return (wu_sources){WU_SETTINGS_FILE};
    if (wu_same(entity, wu_scene_entity(world))) return (wu_sources){copied(arena, scene->path)};
    const wu_identity *identity = wu_get(world, entity, &wu_identity_component);
    const wu_tenant *tenant = wu_get(world, entity, &wu_tenant_component);
    const wu_home *home = wu_get(world, entity, &wu_home_component);
    const wu_name *origin = wu_get(world, entity, &wu_origin_component);
    const wu_plan *plan = wu_plan_of(world);
    const wu_room *room = tenant && plan ? wu_room_named(plan, tenant->room) : NULL;
    wu_sources sources = {.prefab = copied(arena, origin ? *origin : NULL)};
    const wu_placement *placed = NULL;
    if (home) scene = home->scene;
    if (room) {
        placed = placement_with(room->file->placements, tenant->id);
        sources.site = room->site;
        if (placed || tenant->is_room)
            sources.file = copied(arena, file_of_room(workspace, plan, room));
    } else if (identity && scene && scene->data) {
        placed = placement_with(((const wu_scene *)scene->data)->placements, identity->id);
        if (placed) sources.file = copied(arena, scene->path);
    }
    if (placed) sources.id = copied(arena, placed->id);
    if (placed) sources.prefab = copied(arena, placed->prefab.file);
    return sources;
}

// The last of a file's placements are its "entities". NULL for one of a tile, a map or a piece.
static const char *pointer_to_placement(wu_project *project, const wu_draft *draft, const char *id,
                                        wu_arena *arena) {
    const void *data = data_of(project, draft->path, NULL);
    if (!data) return NULL;
    wu_list all = wu_equal(family_of(project, draft->path), "scene")
                      ? ((const wu_scene *)data)->placements
                      : ((const wu_room_file *)data)->placements;
    const wu_placement *placed = placement_with(all, id);
    int listed = (int)json_array_size(json_object_get(draft->root, "entities"));
    int index = placed ? (int)(placed - (const wu_placement *)all.items) - all.count + listed : -1;
    return index < 0 ? NULL : wu_pointer_to_item(arena, "/entities", index);
}

static json_t *place_in_room(wu_site site, const json_t *position) {
    wu_vec at;
    for (int axis = 0; axis < 3; axis++)
        at.axis[axis] = wu_from_double(json_number_value(json_array_get(position, (size_t)axis)));
    at = wu_sited_place((wu_site){.quarters = 4 - (site.quarters & 3)},
                        wu_vec_subtract(at, site.at));
    json_t *place = json_array();
    for (size_t axis = 0; axis < json_array_size(position) && axis < 3; axis++)
        json_array_append_new(place, wu_json_number((double)wu_round(at.axis[axis] * 100) / 100));
    return place;
}

// A short form stays one if it can.
static bool lay_over(wu_workspace *workspace, wu_draft *draft, const char *pointer,
                     const wu_type *type, const json_t *change) {
    const json_t *old = wu_value_at(draft->root, pointer);
    if (!json_is_object(change))
        return wu_edit_set(workspace, draft, pointer, json_deep_copy(change));
    json_t *merged = json_is_object(old) ? json_deep_copy(old)
                     : old && type && type->short_for
                         ? json_pack("{so}", type->short_for, json_deep_copy(old))
                         : json_object();
    json_object_update_new(merged, json_deep_copy(change));
    json_t *alone =
        old && !json_is_object(old) && json_object_size(merged) == 1 && type && type->short_for
            ? json_object_get(merged, type->short_for)
            : NULL;
    bool set = wu_edit_set(workspace, draft, pointer,
                           json_deep_copy(alone && !json_is_object(alone) ? alone : merged));
    json_decref(merged);
    return set;
}

bool wu_keep_tweak(wu_workspace *workspace, wu_project *project, const wu_sources *sources,
                   bool in_prefab, const char *component, const json_t *change,
                   wu_problems *problems) {
    const char *path = in_prefab ? sources->prefab : sources->file, *refusal = NULL;
    wu_draft *draft = path ? wu_draft_of(workspace, path) : NULL;
    wu_arena arena = {0};
    bool is_placed = draft && !in_prefab && sources->id, moves = wu_equal(component, "transform");
    const char *pointer =
        is_placed ? pointer_to_placement(project, draft, sources->id, &arena) : "";
    if (!draft || !draft->root || draft->read_only) refusal = "this file cannot be edited";
    else if (!pointer) refusal = "it is placed by a tile, a map or a piece; keep it in its prefab";
    else if (moves && !is_placed) refusal = "only an entity that is placed has a position";
    if (refusal) {
        wu_arena_free(&arena);
        return wu_error(problems, (wu_place){.path = path}, "no-place", "%s", refusal);
    }
    const json_t *record = wu_value_at(draft->root, pointer);
    if (json_is_string(record))
        wu_edit_set(workspace, draft, pointer,
                    json_pack("{ss}", "prefab", json_string_value(record)));
    const char *parts = wu_pointer_to_key(&arena, pointer, "components");
    bool kept = moves
                    ? wu_edit_set(workspace, draft, wu_pointer_to_key(&arena, pointer, "at"),
                                  place_in_room(sources->site, json_object_get(change, "position")))
                    : lay_over(workspace, draft, wu_pointer_to_key(&arena, parts, component),
                               wu_lookup(&project->registry, "component", component), change);
    wu_arena_free(&arena);
    return kept || wu_error(problems, (wu_place){.path = path}, "no-place",
                            "this entity's record is broken; mend it first");
}
