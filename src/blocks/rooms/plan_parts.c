#include "blocks/rooms/plan_parts.h"

#include "base/sort.h"
#include "blocks/effects/parent.h"
#include "blocks/space/lamp.h"
#include "logic/tenants.h"

#include <stdlib.h>

typedef struct {
    wu_access *access;
    int room;
} doorway;

static int compare_faces(const void *one, const void *other) {
    const wu_box *a = &((const doorway *)one)->access->face;
    const wu_box *b = &((const doorway *)other)->access->face;
    int order = 0;
    for (int axis = 0; !order && axis < WU_AXES; axis++)
        order = 2 * wu_sign(a->min.axis[axis] - b->min.axis[axis]) +
                wu_sign(a->max.axis[axis] - b->max.axis[axis]);
    return order;
}

static void list_neighbours(wu_arena *arena, wu_room *room) {
    int *found = WU_NEW(arena, int, room->accesses.count), count = 0;
    for (int i = 0; i < room->accesses.count; i++) {
        int next = ((const wu_access *)room->accesses.items)[i].leads_to;
        bool is_new = next >= 0;
        for (int j = 0; j < count; j++) is_new &= found[j] != next;
        if (is_new) found[count++] = next;
    }
    room->neighbours = (wu_list){found, count};
}

void wu_join_rooms(wu_arena *arena, wu_room *rooms, int count) {
    WU_ARRAY(doorway) all = {0};
    for (int i = 0; i < count; i++)
        for (int j = 0; j < rooms[i].accesses.count; j++) {
            wu_access *access = (wu_access *)rooms[i].accesses.items + j;
            if (!access->outside) *WU_PUSH(&all) = (doorway){access, i};
        }
    wu_sort(all.items, all.count, sizeof *all.items, compare_faces, NULL);
    for (int i = 0; i + 1 < all.count; i++) {
        const doorway *one = &all.items[i], *other = one + 1;
        if (compare_faces(one, other) || one->access->side == other->access->side) continue;
        one->access->leads_to = other->room;
        other->access->leads_to = one->room;
        i++;
    }
    free(all.items);
    for (int i = 0; i < count; i++) list_neighbours(arena, &rooms[i]);
}

typedef WU_ARRAY(wu_piece) pieces;

static wu_tree plant(wu_arena *arena, pieces *all) {
    return wu_tree_over(arena, WU_KEEP(arena, all), all->count);
}

// How far from the entity its lamps reach, and those of its children.
static wu_fixed reach_of(const wu_prefab *prefab) {
    const wu_lamp *lamp = wu_part_of(prefab, &wu_lamp_component);
    wu_fixed reach = lamp ? wu_from_double(lamp->range) + wu_vec_length(lamp->offset) : 0;
    const wu_list *children = wu_part_of(prefab, &wu_children_component);
    for (int i = 0; children && i < children->count; i++) {
        const wu_placement *child = (const wu_placement *)children->items + i;
        wu_fixed own = reach_of(&child->prefab);
        if (own) reach = wu_max(reach, own + wu_vec_length(child->at));
    }
    return reach;
}

static void add_glows(const wu_room *room, pieces *glows) {
    const wu_assembly *parts[] = {&room->file->lining, &room->file->furniture};
    wu_piece glow = {.layers = (uint32_t)room->index, .sorts = WU_LAMPS_OF_PIECES};
    for (int i = 0; i < WU_COUNT(parts); i++) {
        glow.box = wu_sited_box(room->site, parts[i]->lit);
        if (parts[i]->lit.min.x < parts[i]->lit.max.x) *WU_PUSH(glows) = glow;
    }
    glow.sorts = WU_LAMPS_OF_ENTITIES;
    for (int i = 0; i < room->placements.count; i++) {
        const wu_placement *placed = (const wu_placement *)room->placements.items + i;
        wu_fixed reach = reach_of(&placed->prefab);
        wu_vec way = wu_vec_of(reach, reach, reach);
        glow.box = (wu_box){wu_vec_subtract(placed->at, way), wu_vec_add(placed->at, way)};
        if (reach) *WU_PUSH(glows) = glow;
    }
}

static void add_solids(wu_room *room, pieces *solids) {
    const wu_list parts[] = {room->file->lining.boxes, room->file->furniture.boxes};
    for (int i = 0; i < WU_COUNT(parts); i++)
        for (int j = 0; j < parts[i].count; j++)
            *WU_PUSH(solids) = wu_sited_piece(room->site, ((const wu_piece *)parts[i].items)[j]);
    room->boxes.count = parts[0].count + parts[1].count;
}

void wu_plant_room_trees(wu_arena *arena, wu_plan *plan, wu_room *rooms) {
    pieces shapes = {0}, drawn = {0}, glows = {0}, solids = {0};
    for (int i = 0; i < plan->room_count; i++) {
        for (int j = 0; j < rooms[i].shape.count; j++)
            *WU_PUSH(&shapes) = (wu_piece){((const wu_room_box *)rooms[i].shape.items)[j].box,
                                           .layers = (uint32_t)i};
        *WU_PUSH(&drawn) = (wu_piece){rooms[i].drawn, .layers = (uint32_t)i};
        add_glows(&rooms[i], &glows);
        add_solids(&rooms[i], &solids);
    }
    plan->shapes = plant(arena, &shapes);
    plan->drawn = plant(arena, &drawn);
    plan->glows = plant(arena, &glows);
    plan->solids = plant(arena, &solids);
    for (int i = 0, first = 0; i < plan->room_count; first += rooms[i++].boxes.count)
        if (rooms[i].boxes.count) rooms[i].boxes.items = plan->solids.pieces + first;
}

typedef WU_ARRAY(wu_entry) entries;

static int compare_keys(const void *one, const void *other) {
    return strcmp(((const wu_entry *)one)->key, ((const wu_entry *)other)->key);
}

static wu_list sorted(wu_arena *arena, entries *all) {
    wu_sort(all->items, all->count, sizeof *all->items, compare_keys, NULL);
    return (wu_list){WU_KEEP(arena, all), all->count};
}

// Of entries with one key the first counts, so whole ids come before all else.
static void list_entities(wu_loader *loader, const wu_room *room, entries *ids, entries *others) {
    wu_registry *registry = loader->reader.registry;
    for (int i = 0; i < room->placements.count; i++) {
        const wu_placement *placed = (const wu_placement *)room->placements.items + i;
        wu_name name = placed->prefab.name;
        *WU_PUSH(ids) = (wu_entry){placed->id, placed};
        wu_declare(registry, wu_entity_name_type.family, placed->id);
        if (i) *WU_PUSH(others) = (wu_entry){wu_id_within_room(room, i), placed};
        if (!name) continue;
        wu_name scoped =
            wu_intern(registry, wu_arena_format(loader->scratch, "%s/%s", room->id, name));
        wu_declare(registry, wu_entity_name_type.family, scoped);
        *WU_PUSH(others) = (wu_entry){scoped, placed};
        if (i) *WU_PUSH(others) = (wu_entry){name, placed};
    }
}

bool wu_index_rooms(wu_loader *loader, wu_plan *plan) {
    entries by_id = {0}, directory = {0}, others = {0};
    for (int i = 0; i < plan->room_count; i++) {
        *WU_PUSH(&by_id) = (wu_entry){plan->rooms[i].id, &plan->rooms[i]};
        list_entities(loader, &plan->rooms[i], &directory, &others);
    }
    for (int i = 0; i < others.count; i++) *WU_PUSH(&directory) = others.items[i];
    free(others.items);
    plan->directory = sorted(loader->reader.arena, &directory);
    plan->by_id = sorted(loader->reader.arena, &by_id);
    const wu_entry *ids = plan->by_id.items;
    bool distinct = true;
    for (int i = 1; i < plan->room_count; i++)
        if (ids[i].key == ids[i - 1].key)
            distinct = wu_error(loader->reader.problems, ((const wu_room *)ids[i].value)->place,
                                "duplicate-id", "two rooms have the id \"%s\"; give each its own",
                                ids[i].key);
    return distinct;
}

const wu_room *wu_room_named(const wu_plan *plan, const char *id) {
    return wu_look_up_sorted(plan->by_id, id);
}

static void keep_first(void *context, const wu_piece *piece) {
    uint32_t *first = context;
    if (piece->layers < *first) *first = piece->layers;
}

const wu_room *wu_room_at(const wu_plan *plan, wu_vec point) {
    uint32_t first = UINT32_MAX;
    wu_visit_tree(&plan->shapes, &(wu_box){point, wu_vec_add(point, wu_vec_of(1, 1, 1))},
                  keep_first, &first);
    return first == UINT32_MAX ? NULL : &plan->rooms[first];
}
