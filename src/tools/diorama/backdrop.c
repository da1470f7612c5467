// What a diorama shows beside its placements: a lining, what is inherited, and the rooms around.
#include "tools/diorama/inside.h"

#include "blocks/rooms/room_source.h"
#include "blocks/rooms/tenancy.h"
#include "logic/scene.h"

static const char *const endings[] = {".scene.json", ".room.json", ".kit.json", ".prefab.json"};

// A copy of the draft without the lists, whose items are read one by one.
static json_t *without_lists(const wu_diorama *diorama) {
    json_t *copy = json_object(), *value;
    bool places = diorama->sort == WU_OF_SCENE || diorama->sort == WU_OF_ROOM;
    const char *key;
    json_object_foreach (diorama->draft->root, key, value) {
        bool is_list = places && (wu_equal(key, "pieces") || wu_equal(key, "entities"));
        json_object_set_new(copy, key, is_list ? json_array() : json_deep_copy(value));
    }
    if (places) json_object_set_new(copy, "merge", json_false());
    if (diorama->sort == WU_OF_PIECE) json_array_clear(wu_value_at(copy, diorama->lists[0]));
    return copy;
}

static void add_exhibit(wu_diorama *diorama, wu_exhibit *exhibit) {
    *WU_PUSH(&diorama->exhibits[WU_BACKDROP_LIST]) = exhibit;
    diorama->layers.items[WU_BACKDROP_LAYER].count++;
}

static void add_room(wu_diorama *diorama, const wu_room_file *room, wu_site site, wu_list markers) {
    wu_exhibit_parts parts = {0};
    wu_add_exhibit_parts(diorama, &parts, site, wu_props_of(&room->lining),
                         wu_ornaments_of(&room->lining), markers);
    wu_add_exhibit_parts(diorama, &parts, site, wu_props_of(&room->furniture),
                         wu_ornaments_of(&room->furniture), (wu_list){0});
    add_exhibit(diorama, wu_finish_exhibit(&parts, site.at, WU_BACKDROP_LAYER));
}

// Of a neighbour only the floors show, since its walls would hide the room.
static void add_neighbour(wu_diorama *diorama, const wu_room *other) {
    wu_site own = diorama->in_plan->site;
    wu_site site = {
        wu_sited_place((wu_site){.quarters = -own.quarters & 3},
                       wu_vec_subtract(other->site.at, own.at)),
        (other->site.quarters - own.quarters) & 3,
    };
    wu_exhibit_parts parts = {0};
    wu_list props = wu_props_of(&other->file->lining), shape = other->file->shape;
    for (const wu_prop *prop = props.items; props.count--; prop++) {
        wu_box box = wu_box_of_prop(prop);
        if (box.max.y <= prop->at.y + other->file->grid.y / 6 &&
            box.max.y + site.at.y < diorama->room->bounds.max.y - WU_ONE)
            wu_add_exhibit_parts(diorama, &parts, site, (wu_list){prop, 1}, (wu_list){0},
                                 (wu_list){0});
    }
    wu_exhibit *exhibit = wu_finish_exhibit(&parts, site.at, WU_BACKDROP_LAYER);
    exhibit->is_faint = true;
    add_exhibit(diorama, exhibit);
    for (const wu_room_box *box = shape.items; shape.count--; box++)
        *WU_PUSH(&diorama->neighbours) = wu_sited_box(site, box->box);
}

void wu_find_plan(wu_diorama *diorama, wu_paths files) {
    wu_catalogue *catalogue = diorama->project->catalogue;
    wu_problems unheard = {0};
    for (int i = 0; diorama->sort == WU_OF_ROOM && !diorama->plan && i < files.count; i++) {
        if (!wu_ends_with(files.items[i], ".plan.json")) continue;
        const json_t *rooms =
            json_object_get(wu_draft_of(diorama->workspace, files.items[i])->root, "rooms");
        for (size_t j = 0; !diorama->plan && j < json_array_size(rooms); j++) {
            const json_t *file = json_object_get(json_array_get(rooms, j), "file");
            if (!wu_equal(json_string_value(file), diorama->draft->path)) continue;
            const wu_asset *plan =
                wu_load(catalogue, files.items[i], NULL, (wu_place){0}, &unheard);
            if (!plan || (int)j >= ((const wu_plan *)plan->data)->room_count) break;
            diorama->plan = plan->data;
            diorama->in_plan = &diorama->plan->rooms[j];
        }
    }
    wu_problems_free(&unheard);
}

static void use_kit(wu_diorama *diorama, const char *path) {
    wu_problems unheard = {0};
    const wu_asset *kit = wu_load(diorama->project->catalogue, path ? path : WU_STARTER_KIT, "kit",
                                  (wu_place){0}, &unheard);
    wu_problems_free(&unheard);
    if (!kit) return;
    diorama->kit = kit->data;
    diorama->kit_path = kit->path;
}

static void take_room(wu_diorama *diorama, const wu_room_file *room) {
    const wu_room_source *source = room->source;
    diorama->room = room;
    diorama->seed = source->parts.seed;
    use_kit(diorama, source->parts.kit ? source->parts.kit->path : NULL);
    add_room(diorama, room, (wu_site){0}, room->placements);
    wu_find_air(&diorama->effigies, NULL, room->enter, &diorama->air);
    wu_list neighbours = diorama->in_plan ? diorama->in_plan->neighbours : (wu_list){0};
    for (const int *other = neighbours.items; neighbours.count--; other++)
        add_neighbour(diorama, &diorama->plan->rooms[*other]);
}

static void take_scene(wu_diorama *diorama, const wu_scene *scene) {
    wu_find_air(&diorama->effigies, &scene->prefab, (wu_list){0}, &diorama->air);
    const wu_rooms *rooms = wu_part_of(&scene->prefab, &wu_rooms_component);
    const wu_plan *plan = diorama->plan = rooms && rooms->plan ? rooms->plan->data : NULL;
    for (int i = 0; plan && i < plan->room_count; i++) {
        const wu_room *room = &plan->rooms[i];
        const wu_placement *placed = room->placements.items; // the first is the room's own
        add_room(diorama, room->file, room->site,
                 (wu_list){placed + 1, room->placements.count - 1});
    }
}

static void take_kit(wu_diorama *diorama, const wu_kit *kit) {
    diorama->kit = kit;
    diorama->kit_path = diorama->draft->path;
    const wu_kit_piece *piece =
        wu_kit_piece_named(kit, wu_interned(&diorama->project->registry, diorama->piece));
    if (piece) add_exhibit(diorama, wu_exhibit_of_piece(diorama, piece));
}

static void take_prefab(wu_diorama *diorama, const wu_prefab *prefab) {
    wu_exhibit_parts parts = {0};
    *WU_PUSH(&parts.standees) = (wu_standee){wu_effigy_of(&diorama->effigies, prefab)};
    add_exhibit(diorama, wu_finish_exhibit(&parts, (wu_vec){0}, WU_BACKDROP_LAYER));
}

static void note_trouble(wu_diorama *diorama, const wu_problems *problems) {
    const char *message = "it, or a file that it needs, has errors";
    for (int i = problems->count - 1; i >= 0; i--)
        if (!problems->items[i].warning) message = problems->items[i].message;
    snprintf(diorama->trouble, sizeof diorama->trouble, "%s", message);
}

void wu_read_backdrop(wu_diorama *diorama) {
    wu_problems problems = {0};
    const json_t *root = diorama->draft->root;
    const wu_asset *asset = wu_make_up_asset(&diorama->project->registry, endings[diorama->sort],
                                             without_lists(diorama), &problems);
    diorama->trouble[0] = 0;
    if (!asset || !root) note_trouble(diorama, &problems);
    wu_problems_free(&problems);
    // Its pieces can be shown even while the rest is broken.
    if (diorama->sort == WU_OF_SCENE || (diorama->sort == WU_OF_ROOM && !diorama->room)) {
        use_kit(diorama, json_string_value(json_object_get(root, "kit")));
        diorama->seed = (int32_t)json_integer_value(json_object_get(root, "piece_seed"));
    }
    if (!asset || !root) return;
    wu_empty_exhibits(diorama, WU_BACKDROP_LIST);
    diorama->neighbours.count = 0;
    if (diorama->sort == WU_OF_SCENE) take_scene(diorama, asset->data);
    else if (diorama->sort == WU_OF_ROOM) take_room(diorama, asset->data);
    else if (diorama->sort == WU_OF_PIECE) take_kit(diorama, asset->data);
    else take_prefab(diorama, asset->data);
}
