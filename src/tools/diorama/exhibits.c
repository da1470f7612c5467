// Reads one placement, by the same code that loads a scene.
#include "tools/diorama/inside.h"

#include "logic/turning.h"

#include <stdlib.h>

wu_vec wu_vec_in_json(const json_t *json) {
    wu_vec vec;
    for (int axis = 0; axis < WU_AXES; axis++)
        vec.axis[axis] =
            wu_from_double(fmax(-1e10, fmin(json_number_value(json_array_get(json, axis)), 1e10)));
    return vec;
}

json_t *wu_json_of_place(wu_vec place) {
    json_t *list = json_array();
    for (int axis = 0; axis < WU_AXES; axis++)
        json_array_append_new(
            list, wu_json_number(round(wu_to_double(place.axis[axis]) * 10000) / 10000 + 0.0));
    return list;
}

void wu_add_exhibit_parts(wu_diorama *diorama, wu_exhibit_parts *parts, wu_site site, wu_list props,
                          wu_list ornaments, wu_list markers) {
    wu_affine turned = wu_turned_and_scaled(wu_whole(90) * site.quarters, wu_point_of(1, 1, 1));
    for (const wu_prop *it = props.items; props.count--; it++)
        *WU_PUSH(&parts->props) = (wu_prop){it->figure, wu_sited_place(site, it->at),
                                            wu_affine_times(&turned, &it->turned), it->tint};
    for (const wu_ornament *it = ornaments.items; ornaments.count--; it++)
        *WU_PUSH(&parts->ornaments) =
            (wu_ornament){it->likeness, it->value, wu_sited_place(site, it->at),
                          wu_affine_times(&turned, &it->turned), wu_sited_box(site, it->reach)};
    for (const wu_placement *it = markers.items; markers.count--; it++)
        *WU_PUSH(&parts->standees) =
            (wu_standee){wu_effigy_of(&diorama->effigies, &it->prefab), it->at};
}

static void include(wu_box *whole, wu_box box) {
    *whole = wu_box_around(whole, &box);
}

static void measure(wu_exhibit *exhibit) {
    wu_list props = exhibit->props, standees = exhibit->standees, ornaments = exhibit->ornaments;
    exhibit->bounds = props.count ? WU_NO_BOUNDS : (wu_box){exhibit->at, exhibit->at};
    exhibit->reach = WU_NO_BOUNDS;
    for (const wu_prop *it = props.items; props.count--; it++)
        include(&exhibit->bounds, wu_box_of_prop(it));
    for (const wu_standee *it = standees.items; standees.count--; it++) {
        wu_fixed far = wu_from_double(it->effigy->reach + 1);
        wu_box around = {wu_vec_of(-far, -far, -far), wu_vec_of(far, far, far)};
        include(&exhibit->bounds, wu_box_moved(it->effigy->bounds, it->at));
        include(&exhibit->reach, wu_box_moved(around, it->at));
    }
    for (const wu_ornament *it = ornaments.items; ornaments.count--; it++)
        include(&exhibit->reach, it->reach);
    include(&exhibit->reach, exhibit->bounds);
}

static wu_list moved_in(char **to, void *items, int count, size_t size) {
    wu_list list = {*to, count};
    if (count) memcpy(*to, items, size * count);
    *to += size * count;
    free(items);
    return list;
}

#define SIZE_OF(array) (sizeof *(array).items * (size_t)(array).count)
#define MOVED_IN(to, array) moved_in(to, (array).items, (array).count, sizeof *(array).items)

// All of it is one block, so that going through many is quick.
wu_exhibit *wu_finish_exhibit(wu_exhibit_parts *parts, wu_vec at, int layer) {
    wu_exhibit *exhibit =
        wu_alloc(sizeof *exhibit + SIZE_OF(parts->props) + SIZE_OF(parts->ornaments) +
                 SIZE_OF(parts->standees) + SIZE_OF(parts->boxes));
    char *rest = (char *)(exhibit + 1);
    exhibit->at = at;
    exhibit->layer = layer;
    exhibit->props = MOVED_IN(&rest, parts->props);
    exhibit->ornaments = MOVED_IN(&rest, parts->ornaments);
    exhibit->standees = MOVED_IN(&rest, parts->standees);
    exhibit->boxes = MOVED_IN(&rest, parts->boxes);
    measure(exhibit);
    return exhibit;
}

void wu_free_exhibit(wu_exhibit *exhibit) {
    free(exhibit);
}

static int layer_named(wu_diorama *diorama, const char *name) {
    if (!name || !*name) return WU_NO_LAYER;
    for (int i = WU_NAMED_LAYERS; i < diorama->layers.count; i++)
        if (wu_equal(diorama->layers.items[i].name, name)) return i;
    *WU_PUSH(&diorama->layers) = (wu_diorama_layer){wu_arena_format(&diorama->names, "%s", name)};
    return diorama->layers.count - 1;
}

typedef struct {
    wu_problems problems; // `check` reports these
    wu_arena scratch;
    wu_document document;
    wu_loader loader;
    wu_layout layout;
} reading;

static void begin_reading(reading *read, wu_diorama *diorama, json_t *placement) {
    wu_project *project = diorama->project;
    *read = (reading){.document = {.place = {diorama->draft->path},
                                   .root = json_pack("{s[O?]}", "pieces", placement)}};
    read->loader = (wu_loader){
        {&project->registry, &diorama->arena, &read->problems, project->catalogue},
        diorama->draft->path,
        diorama->draft->path,
        &read->scratch,
    };
    wu_node root = wu_root(&read->document);
    read->layout = wu_begin_layout(&read->loader, diorama->kit, &root);
}

static wu_exhibit *end_reading(reading *read, wu_diorama *diorama, wu_vec at, int layer) {
    const wu_layout *layout = &read->layout;
    wu_exhibit_parts parts = {0};
    wu_list markers = {layout->markers.items, layout->markers.count};
    if (markers.count && !wu_load_referred(diorama->project->catalogue, &read->problems))
        markers.count = 0;
    wu_add_exhibit_parts(diorama, &parts, (wu_site){0},
                         (wu_list){layout->props.items, layout->props.count},
                         (wu_list){layout->ornaments.items, layout->ornaments.count}, markers);
    for (int i = 0; i < layout->boxes.count; i++) *WU_PUSH(&parts.boxes) = layout->boxes.items[i];
    wu_exhibit *exhibit = wu_finish_exhibit(&parts, at, layer);
    exhibit->is_broken = read->problems.errors > 0;
    exhibit->keeps_grid = layout->cells.min.x <= layout->cells.max.x;
    exhibit->cells = exhibit->keeps_grid ? layout->cells : (wu_box){at, at};
    exhibit->is_square = layout->boxes.count > 0;
    for (int i = 0; i < markers.count; i++) {
        exhibit->is_square |= wu_square_part_of(&layout->markers.items[i].prefab) != NULL;
        exhibit->has_ids |= layout->markers.items[i].id != NULL;
    }
    wu_end_layout(&read->layout);
    wu_document_free(&read->document);
    wu_problems_free(&read->problems);
    wu_arena_free(&read->scratch);
    return exhibit;
}

wu_exhibit *wu_read_exhibit(wu_diorama *diorama, int list, json_t *placement) {
    reading read;
    begin_reading(&read, diorama, placement);
    diorama->readings++;
    wu_reader *reader = &read.loader.reader;
    wu_node item = wu_item(&read.layout.list, 0);
    const wu_type *type =
        list == WU_PIECE_LIST ? wu_kit_placement_list_type.item : &wu_placement_type;
    void *value = wu_fresh(reader, type);
    bool is_whole = wu_read(reader, &item, type, value);
    if (is_whole && list == WU_PIECE_LIST)
        wu_lay_out_pieces(&read.layout,
                          &(wu_assembly_source){.pieces = {value, 1}, .seed = diorama->seed});
    else if (is_whole) *WU_PUSH(&read.layout.markers) = *(const wu_placement *)value;
    const char *layer = json_string_value(json_object_get(placement, "layer"));
    wu_exhibit *exhibit =
        end_reading(&read, diorama, wu_vec_in_json(json_object_get(placement, "at")),
                    list == WU_PIECE_LIST ? layer_named(diorama, layer) : WU_ENTITY_LAYER);
    exhibit->is_broken |= !is_whole;
    if (list == WU_PIECE_LIST && is_whole) {
        const wu_kit_piece *piece =
            wu_kit_piece_named(diorama->kit, ((const wu_kit_placement *)value)->piece);
        exhibit->keeps_grid &= piece && !piece->source->free;
    }
    return exhibit;
}

wu_exhibit *wu_exhibit_of_piece(wu_diorama *diorama, const wu_kit_piece *piece) {
    reading read;
    begin_reading(&read, diorama, NULL);
    wu_lay_out_piece(&read.layout, piece);
    return end_reading(&read, diorama, (wu_vec){0}, WU_BACKDROP_LAYER);
}
