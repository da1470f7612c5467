// Reads a *.plan.json, and puts its rooms in their places.
#include "blocks/rooms/plan_parts.h"
#include "blocks/rooms/room_source.h"

#include "blocks/space/model.h"
#include "logic/tenants.h"
#include "logic/texts.h"
#include "logic/turning.h"

enum { LONGEST_ID = 100 };

typedef struct {
    wu_name id, title;
    const wu_asset *file;
    wu_vec at;
    wu_fixed turn;
    wu_place place;
} room_entry;

static void check_entry(wu_reader *reader, const wu_node *node, void *value) {
    room_entry *entry = value;
    entry->place = wu_kept_place(reader, node);
    wu_node id = wu_member(node, "id"), file = wu_member(node, "file");
    wu_node turn = wu_member(node, "turn");
    if (!entry->id || strchr(entry->id, '/') || strlen(entry->id) > LONGEST_ID)
        wu_error(reader->problems, wu_node_place(&id), "bad-name",
                 "this cannot be a room's id; use 1 to %d letters, with no \"/\"", LONGEST_ID);
    if (!((const wu_room_file *)entry->file->data)->shape.count)
        wu_error(reader->problems, wu_node_place(&file), "no-shape",
                 "%s has no \"shape\", so it is only a base for other rooms; give it one",
                 entry->file->path);
    if (!wu_is_square_turn(entry->turn))
        wu_error(reader->problems, wu_node_place(&turn), "solid-at-angle",
                 "a room cannot turn by %g degrees; use 0, 90, 180 or 270",
                 wu_to_double(entry->turn));
}

static const wu_type id_type = {WU_DECLARATION(WU_ROOM_IDS)};

static const wu_field entry_fields[] = {
    WU_FIELD_OF(room_entry, id, &id_type, .required = true,
                .help = "What conditions, saves and the ids of its entities call it."),
    WU_FIELD_OF(room_entry, file, &wu_room_file_type, .required = true,
                .help = "One file may be placed many times."),
    WU_FIELD(room_entry, at, .range = {-1e7, 1e7}, .unit = "m",
             .help = "Where the file's origin goes."),
    WU_FIELD(room_entry, turn, .range = {-3600, 3600}, .unit = "degrees",
             .help = "Quarter turns about that place."),
    WU_FIELD_OF(room_entry, title, &wu_text_type, .help = "In place of the file's."),
};
static const wu_type entry_type = {WU_STRUCT("placed_room", room_entry, entry_fields),
                                   .check = check_entry, .help = "A room that a plan places."};
static const wu_type entries_type = {WU_LIST(&entry_type)};

typedef struct {
    wu_vec grid;
    wu_list rooms, exterior;
} plan_source;

static void check_plan(wu_reader *reader, const wu_node *node, void *value) {
    const plan_source *plan = value;
    wu_node grid = wu_member(node, "grid"), rooms = wu_member(node, "rooms");
    if (plan->grid.x <= 0 || plan->grid.y <= 0 || plan->grid.z <= 0)
        wu_error(reader->problems, wu_node_place(&grid), "out-of-range",
                 "a grid needs three lengths above 0, such as [6, 3, 6]");
    if (plan->rooms.count > WU_MOST_ROOMS)
        wu_error(reader->problems, wu_node_place(&rooms), "too-large",
                 "this places over the limit of %d rooms; split the plan", WU_MOST_ROOMS);
}

static const wu_type models_type = {WU_LIST(&wu_model_component.type)};

static const wu_field plan_fields[] = {
    WU_FIELD(plan_source, grid, .initial = "[2, 3, 2]", .range = {0, 1e4}, .unit = "m",
             .help = "`check` holds the edges of its rooms to this."),
    WU_FIELD_OF(plan_source, rooms, &entries_type, .required = true,
                .help = "Those whose accesses coincide are joined."),
    WU_FIELD_OF(plan_source, exterior, &models_type,
                .help = "What shows outdoors, in place of the backs of closed rooms."),
};
static const wu_type plan_type = {WU_STRUCT("plan", plan_source, plan_fields), .check = check_plan,
                                  .help = "A seamless world, made of rooms."};
const wu_type wu_plan_file_type = {WU_ASSET("plan")};

static void site_shape(wu_arena *arena, wu_room *room) {
    const wu_room_file *file = room->file;
    wu_room_box *boxes = WU_NEW(arena, wu_room_box, file->shape.count);
    for (int i = 0; i < file->shape.count; i++) {
        const wu_room_box *own = (const wu_room_box *)file->shape.items + i;
        boxes[i] = (wu_room_box){wu_sited_box(room->site, own->box), 0, own->place};
        for (int side = 0; side < WU_BOX_SIDES; side++)
            boxes[i].open |= (own->open >> side & 1) << wu_sited_side(room->site, (wu_side)side);
        room->open |= boxes[i].open;
    }
    wu_access *accesses = WU_NEW(arena, wu_access, file->accesses.count);
    for (int i = 0; i < file->accesses.count; i++) {
        accesses[i] = ((const wu_access *)file->accesses.items)[i];
        accesses[i].face = wu_sited_box(room->site, accesses[i].face);
        accesses[i].side = wu_sited_side(room->site, accesses[i].side);
    }
    room->shape = (wu_list){boxes, file->shape.count};
    room->accesses = (wu_list){accesses, file->accesses.count};
    room->bounds = wu_sited_box(room->site, file->bounds);
    wu_box drawn = file->bounds;
    const wu_box *parts[] = {&file->lining.bounds, &file->furniture.bounds};
    for (int i = 0; i < WU_COUNT(parts); i++)
        if (parts[i]->min.x < parts[i]->max.x) drawn = wu_box_around(&drawn, parts[i]);
    room->drawn = wu_sited_box(room->site, drawn);
}

// The room's own entity stands in the middle of the floor of its first box.
static void site_placements(wu_loader *loader, wu_room *room) {
    wu_reader *reader = &loader->reader;
    wu_list own = room->file->placements;
    wu_placement *all = WU_NEW(reader->arena, wu_placement, own.count + 1);
    const wu_box *first = &((const wu_room_box *)room->shape.items)->box;
    all[0] = (wu_placement){
        room->file->prefab, room->id,
        wu_vec_of(wu_box_middle(first, WU_X), first->min.y, wu_box_middle(first, WU_Z))};
    all[0].prefab.name = wu_intern(reader->registry, WU_OWN_ROOM);
    for (int i = 0; i < own.count; i++) {
        const wu_placement *placed = (const wu_placement *)own.items + i;
        all[i + 1] = wu_sited_placement(reader, room->site, placed);
        all[i + 1].id = wu_intern(reader->registry,
                                  wu_arena_format(loader->scratch, "%s/%s", room->id, placed->id));
    }
    room->placements = (wu_list){all, own.count + 1};
}

static bool is_within_limits(wu_loader *loader, const wu_node *root, wu_list entries) {
    int64_t entities = 0, boxes = 0;
    for (int i = 0; i < entries.count; i++) {
        const wu_room_file *file = ((const room_entry *)entries.items)[i].file->data;
        entities += file->placements.count;
        boxes += file->shape.count + file->accesses.count + file->lining.boxes.count +
                 file->furniture.boxes.count;
    }
    return wu_max(entities, boxes) <= WU_MOST_ENTITIES ||
           wu_error(loader->reader.problems, wu_node_place(root), "too-large",
                    "these rooms have over the limit of %d %s in all; split the plan",
                    WU_MOST_ENTITIES, entities > boxes ? "entities" : "boxes and accesses");
}

static const void *load_plan(wu_loader *loader) {
    wu_arena *arena = loader->reader.arena;
    wu_node root;
    const plan_source *source = wu_load_described(loader, &plan_type, &root);
    if (!source || !is_within_limits(loader, &root, source->rooms)) return NULL;
    wu_room *rooms = WU_NEW(arena, wu_room, source->rooms.count);
    for (int i = 0; i < source->rooms.count; i++) {
        const room_entry *entry = (const room_entry *)source->rooms.items + i;
        const wu_room_file *file = entry->file->data;
        rooms[i] =
            (wu_room){entry->id, entry->title ? entry->title : file->title, i,
                      file,      {entry->at, wu_quarters_in(entry->turn)},  .place = entry->place};
        site_shape(arena, &rooms[i]);
        site_placements(loader, &rooms[i]);
    }
    wu_plan *plan = WU_NEW(arena, wu_plan, 1);
    *plan = (wu_plan){loader->path, source->grid, rooms, source->rooms.count, source->exterior};
    wu_join_rooms(arena, rooms, plan->room_count);
    wu_plant_room_trees(arena, plan, rooms);
    plan->cache = wu_new_plan_cache(arena, plan->room_count);
    return wu_index_rooms(loader, plan) ? plan : NULL;
}

static void describe_plan(const void *data, json_t *facts) {
    const wu_plan *plan = data;
    int joins = 0;
    for (int i = 0; i < plan->room_count; i++)
        for (int j = 0; j < plan->rooms[i].accesses.count; j++)
            joins += ((const wu_access *)plan->rooms[i].accesses.items)[j].leads_to > i;
    json_object_update_new(facts, json_pack("{sisisi}", "rooms", plan->room_count, "joins", joins,
                                            "boxes", plan->solids.count));
}

static void review_plan(const void *data, wu_registry *registry, wu_problems *problems) {
    const wu_registered *entry;
    for (int i = 0; (entry = wu_next(registry, "plan review", &i));)
        ((const wu_plan_review *)entry->item)->review(data, registry, problems);
}

void wu_add_plan_files(wu_registry *registry) {
    static const wu_asset_kind kind = {"plan",
                                       "plan",
                                       {".plan.json"},
                                       .load = load_plan,
                                       .describe = describe_plan,
                                       .review = review_plan,
                                       .type = &plan_type};
    wu_add_asset_kind(registry, &kind);
    wu_register(registry, "entity", WU_OWN_ROOM, NULL);
}
