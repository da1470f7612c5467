#include "tools/diorama/effigy.h"

#include "base/hash.h"
#include "blocks/kits/figure.h"
#include "blocks/physics/physics.h"
#include "blocks/rooms/tenancy.h"
#include "blocks/space/atmosphere.h"
#include "blocks/space/likeness.h"
#include "blocks/space/volume.h"
#include "logic/scene.h"

#include <stdlib.h>

enum { STAGE_BYTES = 16 << 20 };

const wu_asset *wu_make_up_asset(wu_registry *registry, const char *ending, json_t *json,
                                 wu_problems *problems) {
    char path[96];
    wu_catalogue *catalogue = registry->catalogue;
    size_t number = registry->name_count; // which rises with each path
    do snprintf(path, sizeof path, "(draft %zu)%s", number++, ending);
    while (wu_interned(registry, path));
    const wu_asset *asset = wu_load_made_up(catalogue, path, json, problems);
    return asset && wu_load_whole(catalogue, asset, problems) ? asset : NULL;
}

static wu_world *open_stage(wu_effigies *effigies) {
    wu_problems unheard = {0};
    if (!effigies->stage)
        effigies->stage =
            wu_make_up_asset(effigies->registry, ".scene.json",
                             json_pack("{ss}", "extends", "stock/3d/scene.prefab.json"), &unheard);
    wu_problems_free(&unheard);
    wu_world *world =
        effigies->stage ? wu_world_open_within(effigies->registry, 0, STAGE_BYTES) : NULL;
    if (world) wu_enter_scene(world, effigies->stage);
    return world;
}

void wu_find_air(wu_effigies *effigies, const wu_prefab *scene, wu_list enter, wu_air *air) {
    wu_world *world = open_stage(effigies);
    if (!world) return;
    wu_entity self = wu_scene_entity(world);
    const wu_atmosphere *own = scene ? wu_part_of(scene, &wu_atmosphere_component) : NULL;
    wu_atmosphere *present = wu_get(world, self, &wu_atmosphere_component);
    if (own && present) *present = *own;
    for (const wu_variant *action = enter.items; enter.count--; action++)
        if (action->type && wu_equal(action->type->name, "blend_atmosphere"))
            wu_run(world, &(wu_cast){self, self}, (wu_list){action, 1});
    wu_draw_list list = {0};
    *air = wu_world_aim(world, WU_ONE, &list).outlook.air;
    wu_draw_list_free(&list);
    wu_world_close(world);
}

static void draw_all_around(wu_world *world, wu_draw_list *list) {
    wu_outlook outlook = wu_plain_outlook();
    wu_aim_eye(&outlook.eye, (wu_vec){0}, wu_point_of(0, 0, -1), 60);
    outlook.air.shadow_distance = 0;
    wu_begin_space(&list->space, &outlook, 1, 0);
    memset(list->space.frustum, 0, sizeof list->space.frustum); // so nothing is out of view
    wu_frame frame = {list, WU_ONE};
    const wu_registered *entry;
    for (int i = 0; (entry = wu_next(wu_world_registry(world), WU_LIKENESS_FAMILY, &i));) {
        const wu_likeness *likeness = entry->item;
        if (likeness->stand_in)
            WU_EACH (it, world, likeness->component) likeness->stand_in(world, it.entity);
        wu_draw_likenesses(world, &frame, likeness);
    }
    wu_draw_volumes(world, &frame);
    wu_finish_space(&list->space);
}

static wu_list kept(wu_arena *arena, const void *items, int count, size_t size) {
    return (wu_list){count ? wu_arena_copy(arena, items, size * count) : NULL, count};
}

// A skinned mesh counts as it lies at rest.
static void keep_meshes(wu_arena *arena, const wu_draw_space *space, wu_effigy *effigy) {
    WU_ARRAY(wu_effigy_part) parts = {0};
    wu_extent whole = WU_NO_EXTENT;
    for (int i = 0; i < space->opaque.count + space->transparent.count; i++) {
        const wu_flock *flock = i < space->opaque.count
                                    ? &space->opaque.items[i]
                                    : &space->transparent.items[i - space->opaque.count];
        wu_material *material = wu_arena_copy(arena, flock->material, sizeof *material);
        if (material->shader.type)
            material->shader.data =
                wu_arena_copy(arena, material->shader.data, material->shader.type->size);
        for (int j = 0; j < flock->count; j++) {
            const wu_instance *instance = &space->instances.items[flock->first + j];
            wu_extent extent = wu_extent_by(&instance->place, &flock->mesh->extent);
            wu_join_extents(&whole, &extent);
            *WU_PUSH(&parts) = (wu_effigy_part){flock->mesh, material, *instance};
        }
    }
    effigy->parts = (wu_list){WU_KEEP(arena, &parts), parts.count};
    if (!wu_is_empty_extent(&whole))
        effigy->bounds = (wu_box){wu_from_point(whole.min), wu_from_point(whole.max)};
}

static wu_extent extent_of_paving(const wu_paving *paving) {
    wu_extent extent = {paving->corner, paving->corner};
    extent.min.y -= paving->thickness;
    extent.max.x += paving->cell_size * (float)paving->columns;
    extent.max.z += paving->cell_size * (float)paving->rows;
    return extent;
}

static void keep_pavings(wu_arena *arena, const wu_draw_space *space, wu_effigy *effigy) {
    effigy->pavings = kept(arena, space->pavings.items, space->pavings.count, sizeof(wu_paving));
    effigy->paving_colors =
        kept(arena, space->paving_colors.items, space->paving_colors.count, sizeof(wu_color));
    for (int i = 0; i < space->pavings.count; i++) {
        wu_extent extent = extent_of_paving(&space->pavings.items[i]);
        wu_box box = {wu_from_point(extent.min), wu_from_point(extent.max)};
        effigy->bounds = wu_box_around(&effigy->bounds, &box);
    }
}

// One that plays for a time is shown partway, since most begin as nothing.
static void keep_volumes(wu_arena *arena, const wu_draw_space *space, wu_effigy *effigy) {
    wu_volume *volumes = WU_NEW(arena, wu_volume, space->volumes.count + 1);
    for (int i = 0; i < space->volumes.count; i++) {
        wu_volume *volume = &volumes[i];
        *volume = space->volumes.items[i];
        const wu_type *type = &volume->shader->component.type;
        volume->values = wu_arena_copy(arena, volume->values, wu_size_of_volume_values(type));
        volume->age = volume->duration > 0 ? volume->duration / 3 : 1;
        float far = wu_point_length(wu_along_volume(volume, 0)) + volume->length + volume->radius;
        effigy->reach = fmaxf(effigy->reach, far);
    }
    effigy->volumes = (wu_list){volumes, space->volumes.count};
}

static wu_list boxes_in(wu_arena *arena, const wu_world *world) {
    WU_ARRAY(wu_effigy_box) boxes = {0};
    int down = wu_down_in(world);
    WU_EACH (it, world, &wu_transform_component) {
        const wu_vec *at = &((const wu_transform *)it.data)->position;
        const wu_body *body = wu_get(world, it.entity, &wu_body_component);
        const wu_solid *solid = wu_get(world, it.entity, &wu_solid_component);
        const wu_trigger *trigger = wu_get(world, it.entity, &wu_trigger_component);
        if (body)
            *WU_PUSH(&boxes) = (wu_effigy_box){wu_box_on(at, &body->offset, &body->size, down)};
        if (solid)
            *WU_PUSH(&boxes) = (wu_effigy_box){wu_box_on(at, &solid->offset, &solid->size, down)};
        if (trigger)
            *WU_PUSH(&boxes) =
                (wu_effigy_box){wu_box_on(at, &trigger->offset, &trigger->size, down), true};
    }
    return (wu_list){WU_KEEP(arena, &boxes), boxes.count};
}

static const wu_effigy *make_effigy(wu_effigies *effigies, const wu_prefab *prefab) {
    wu_arena *arena = effigies->arena;
    wu_effigy *effigy = WU_NEW(arena, wu_effigy, 1);
    wu_world *world = open_stage(effigies);
    if (!world) return effigy;
    wu_entity entity = wu_spawn(world, (wu_vec){0});
    wu_apply_prefab(world, entity, prefab, NULL);
    wu_build(world, entity, prefab, NULL);
    if (!wu_world_failure(world)) wu_settle_newcomers(world, entity.generation);
    // What is there only once something has happened must still be seen.
    if (!wu_alive(world, entity))
        wu_apply_prefab(world, wu_spawn(world, (wu_vec){0}), prefab, NULL);
    wu_draw_list list = {0};
    const wu_draw_space *space = &list.space;
    draw_all_around(world, &list);
    keep_meshes(arena, space, effigy);
    keep_pavings(arena, space, effigy);
    keep_volumes(arena, space, effigy);
    effigy->joints = kept(arena, space->joints.items, space->joints.count, sizeof(wu_affine));
    effigy->lights = kept(arena, space->lights.items, space->lights.count, sizeof(wu_point_light));
    effigy->billboards =
        kept(arena, space->billboards.items, space->billboards.count, sizeof(wu_billboard));
    effigy->boxes = boxes_in(arena, world);
    for (const wu_point_light *light = space->lights.items;
         light && light < space->lights.items + space->lights.count; light++)
        effigy->reach = fmaxf(effigy->reach, light->range + wu_point_length(light->at));
    wu_draw_list_free(&list);
    wu_world_close(world);
    return effigy;
}

const wu_effigy *wu_effigy_of(wu_effigies *effigies, const wu_prefab *prefab) {
    uint64_t hash = wu_hash(effigies->registry, &wu_build_type, &prefab->build);
    wu_list parts = prefab->parts;
    for (const wu_part *part = parts.items; parts.count--; part++)
        hash = wu_hash_mix(wu_hash_mix(hash, (uintptr_t)part->component),
                           wu_hash(effigies->registry, &part->component->type, part->value));
    char key[24];
    snprintf(key, sizeof key, "%llx", (unsigned long long)hash);
    if (!effigies->numbers) effigies->numbers = json_object();
    if (!json_object_get(effigies->numbers, key)) {
        const wu_effigy *made = make_effigy(effigies, prefab);
        json_object_set_new(effigies->numbers, key, json_integer(effigies->made.count));
        *WU_PUSH(&effigies->made) = made;
    }
    return effigies->made.items[json_integer_value(json_object_get(effigies->numbers, key))];
}

void wu_free_effigies(wu_effigies *effigies) {
    json_decref(effigies->numbers);
    free((void *)effigies->made.items);
    *effigies = (wu_effigies){0};
}

static wu_affine shifted(wu_affine place, wu_point by) {
    for (int axis = 0; axis < WU_AXES; axis++) place.rows[axis][3] += by.axis[axis];
    return place;
}

static void draw_floors_and_volumes(wu_draw_space *space, const wu_effigy *effigy, wu_point at) {
    wu_list pavings = effigy->pavings, colors = effigy->paving_colors, volumes = effigy->volumes;
    for (const wu_paving *it = pavings.items; pavings.count--; it++) {
        wu_paving moved = *it;
        moved.corner = wu_point_add(it->corner, at);
        moved.first_color += space->paving_colors.count;
        *WU_PUSH(&space->pavings) = moved;
    }
    for (const wu_color *it = colors.items; colors.count--; it++)
        *WU_PUSH(&space->paving_colors) = *it;
    for (const wu_volume *it = volumes.items; volumes.count--; it++) {
        wu_volume moved = *it;
        moved.place = shifted(it->place, at);
        wu_draw_volume(space, &moved);
    }
}

void wu_draw_effigy(wu_draw_space *space, const wu_effigy *effigy, wu_vec at, wu_finish finish) {
    wu_point from_eye = wu_from_eye(space, at);
    int first_joint = space->joints.count;
    for (int i = 0; i < effigy->joints.count; i++)
        *WU_PUSH(&space->joints) = ((const wu_affine *)effigy->joints.items)[i];
    wu_list parts = effigy->parts, lights = effigy->lights, billboards = effigy->billboards;
    for (const wu_effigy_part *part = parts.items; parts.count--; part++) {
        wu_instance instance = part->instance;
        instance.place = shifted(instance.place, from_eye);
        instance.finish.tint = wu_tinted(instance.finish.tint, finish.tint);
        if (finish.flash.a) instance.finish.flash = finish.flash;
        if (instance.first_joint >= 0) instance.first_joint += first_joint;
        wu_draw_mesh(space, part->mesh, part->material, &instance, WU_ALL_VIEWS);
    }
    for (const wu_point_light *light = lights.items; lights.count--; light++)
        wu_draw_light(
            space, (wu_point_light){wu_point_add(light->at, from_eye), light->color, light->range});
    for (const wu_billboard *it = billboards.items; billboards.count--; it++) {
        wu_billboard moved = *it;
        moved.at = wu_point_add(it->at, from_eye);
        wu_draw_billboard(space, &moved);
    }
    draw_floors_and_volumes(space, effigy, from_eye);
}

bool wu_sight_to_effigy(const wu_line_of_sight *ray, const wu_effigy *effigy, wu_vec at,
                        float *distance, wu_point *normal) {
    wu_point from_ray = wu_to_point(wu_vec_subtract(at, ray->from));
    wu_list parts = effigy->parts;
    bool met = false;
    for (const wu_effigy_part *part = parts.items; parts.count--; part++) {
        wu_affine place = shifted(part->instance.place, from_ray);
        met |= wu_sight_to_mesh(ray->way, part->mesh, &place, distance, normal);
    }
    wu_list pavings = effigy->pavings;
    for (const wu_paving *it = pavings.items; pavings.count--; it++) {
        wu_extent extent = extent_of_paving(it);
        wu_box box =
            wu_box_moved((wu_box){wu_from_point(extent.min), wu_from_point(extent.max)}, at);
        float far = wu_sight_to_box(ray, &box);
        if (far >= *distance) continue;
        *distance = far;
        *normal = wu_point_of(0, 1, 0);
        met = true;
    }
    return met;
}
