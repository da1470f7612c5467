// Edits of a kit: new assemblies, and a piece's pivot and boxes.
#include "tools/diorama/arranging.h"

#include "blocks/physics/physics.h"

static const char own_kit[] = "kits/game.kit.json";

// The kit that new pieces go in: the one in use, or one of the game's own that extends it.
static wu_draft *editable_kit(const wu_diorama *diorama, wu_arena *arena) {
    wu_draft *kit = wu_draft_of(diorama->workspace, diorama->kit_path);
    for (int number = 1; kit->read_only || !kit->root; number++) {
        kit = wu_draft_of(diorama->workspace,
                          number > 1 ? wu_arena_format(arena, "kits/game_%d.kit.json", number)
                                     : own_kit);
        const char *base = json_string_value(json_object_get(kit->root, "extends"));
        if (!kit->exists || (!kit->read_only && wu_equal(base, diorama->kit_path))) break;
        kit = wu_draft_of(diorama->workspace, diorama->kit_path);
    }
    return kit;
}

// The middle of the base of their cells, as the convention has it.
static wu_vec pivot_of(const wu_diorama *diorama, const wu_exhibit_numbers *numbers) {
    wu_box boxes[2] = {WU_NO_BOUNDS, WU_NO_BOUNDS};
    for (int i = 0; i < numbers->count; i++) {
        const wu_exhibit *exhibit = wu_numbered_exhibit(diorama, numbers->items[i]);
        boxes[exhibit->keeps_grid] = wu_box_around(&boxes[exhibit->keeps_grid], &exhibit->cells);
    }
    const wu_box *box = &boxes[boxes[1].min.x <= boxes[1].max.x];
    wu_fixed step = box == boxes ? WU_ONE / 4 : 0;
    return wu_vec_of(wu_snapped(wu_box_middle(box, WU_X), step), box->min.y,
                     wu_snapped(wu_box_middle(box, WU_Z), step));
}

const char *wu_make_assembly(wu_diorama *diorama, const wu_exhibit_numbers *numbers,
                             const char *name) {
    if (!numbers->count) return "Select what goes into the assembly first.";
    if (!name || !*name || wu_equal(name, "note")) return "An assembly needs a name.";
    if (diorama->draft->read_only || !diorama->kit_path)
        return "This file or its kit cannot be edited.";
    wu_workspace *workspace = diorama->workspace;
    wu_arena scratch = {0};
    wu_draft *kit = editable_kit(diorama, &scratch);
    const char *pointer = wu_pointer_to_key(&scratch, "/pieces", name);
    if (wu_value_at(kit->root, pointer) ||
        wu_kit_piece_named(diorama->kit, wu_interned(&diorama->project->registry, name))) {
        wu_arena_free(&scratch);
        return "The kit has a piece of that name already.";
    }
    wu_vec pivot = pivot_of(diorama, numbers);
    json_t *pieces = wu_copy_exhibits(diorama, numbers);
    for (size_t i = 0; i < json_array_size(pieces); i++)
        wu_shift_placement(json_array_get(pieces, i), wu_vec_negate(pivot));
    wu_remove_exhibits(diorama, numbers);
    if (!kit->exists)
        wu_edit_create(workspace, kit,
                       json_pack("{sisss{s{so}}}", "format", WU_FORMAT, "extends",
                                 diorama->kit_path, "pieces", name, "pieces", pieces));
    else wu_edit_set(workspace, kit, pointer, json_pack("{so}", "pieces", pieces));
    if (!wu_equal(kit->path, diorama->kit_path))
        wu_edit_set(workspace, diorama->draft, "/kit", json_string(kit->path));
    // It has no id, so its markers keep theirs.
    wu_edit_insert(workspace, diorama->draft, diorama->lists[WU_PIECE_LIST], -1,
                   json_pack("{ssso}", "piece", name, "at", wu_json_of_place(pivot)));
    wu_arena_free(&scratch);
    wu_diorama_follow(diorama);
    return NULL;
}

const wu_kit_piece *wu_shown_piece(const wu_diorama *diorama) {
    return diorama->piece && diorama->project
               ? wu_kit_piece_named(diorama->kit,
                                    wu_interned(&diorama->project->registry, diorama->piece))
               : NULL;
}

static json_t *piece_in(const wu_diorama *diorama, const json_t *kit) {
    return json_object_get(json_object_get(kit, "pieces"), diorama->piece);
}

// Takes over the value.
static void set_in_piece(wu_diorama *diorama, const char *key, json_t *value) {
    wu_arena scratch = {0};
    const char *pointer = wu_pointer_to_key(&scratch, "/pieces", diorama->piece);
    const char *model = json_string_value(piece_in(diorama, diorama->draft->root));
    if (model)
        wu_edit_set(diorama->workspace, diorama->draft, pointer, json_pack("{ss}", "model", model));
    wu_edit_set(diorama->workspace, diorama->draft, wu_pointer_to_key(&scratch, pointer, key),
                value);
    wu_arena_free(&scratch);
}

// From the draft, or from the nearest kit that it extends which says it.
static json_t *stated(const wu_diorama *diorama, const char *key) {
    const json_t *kit = diorama->draft->root;
    for (int depth = 0; kit && depth < WU_DEEPEST_ASSEMBLY; depth++) {
        json_t *value = json_object_get(piece_in(diorama, kit), key);
        const char *base = json_string_value(json_object_get(kit, "extends"));
        if (value || !base) return value;
        kit = wu_draft_of(diorama->workspace, base)->root;
    }
    return NULL;
}

static json_t *json_of_box(const wu_piece *box) {
    json_t *json = json_pack("{soso}", "from", wu_json_of_place(box->box.min), "to",
                             wu_json_of_place(box->box.max));
    int low_at_max = box->sunk[1] > box->sunk[0];
    int ramp = box->ramp_axis == WU_X ? (low_at_max ? WU_RISES_LEFT : WU_RISES_RIGHT)
                                      : (low_at_max ? WU_RISES_BACK : WU_RISES_FRONT);
    if (wu_is_ramp(box)) json_object_set_new(json, "ramp", json_string(wu_ramp_type.choices[ramp]));
    return json;
}

json_t *wu_boxes_of_shown_piece(const wu_diorama *diorama) {
    const wu_kit_piece *piece = wu_shown_piece(diorama);
    const json_t *own = piece ? stated(diorama, "boxes") : NULL;
    if (json_is_array(own)) return json_deep_copy(own);
    json_t *boxes = json_array();
    for (int i = 0; piece && i < piece->boxes.count; i++)
        json_array_append_new(boxes, json_of_box((const wu_piece *)piece->boxes.items + i));
    return boxes;
}

void wu_set_boxes_of_shown_piece(wu_diorama *diorama, json_t *boxes) {
    set_in_piece(diorama, "boxes", boxes);
    wu_diorama_follow(diorama);
}

void wu_move_pivot(wu_diorama *diorama, wu_vec by) {
    const wu_kit_piece *piece = wu_shown_piece(diorama);
    if (!piece || !piece->source->model || wu_vec_is_zero(by)) return;
    wu_affine back = wu_affine_inverse(&piece->correction);
    wu_vec way = wu_from_point(wu_turned_by(&back, wu_to_point(by)));
    set_in_piece(diorama, "pivot", wu_json_of_place(wu_vec_add(piece->source->pivot, way)));
    if (json_array_size(stated(diorama, "boxes"))) {
        json_t *boxes = wu_boxes_of_shown_piece(diorama);
        for (size_t i = 0; i < 2 * json_array_size(boxes); i++) {
            json_t *box = json_array_get(boxes, i / 2);
            const char *key = i % 2 ? "to" : "from";
            json_object_set_new(
                box, key,
                wu_json_of_place(wu_vec_subtract(wu_vec_in_json(json_object_get(box, key)), by)));
        }
        set_in_piece(diorama, "boxes", boxes);
    }
    wu_diorama_follow(diorama);
}

void wu_own_assembly(wu_diorama *diorama) {
    if (diorama->sort != WU_OF_PIECE ||
        wu_value_at(diorama->draft->root, diorama->lists[WU_PIECE_LIST]))
        return;
    const json_t *inherited = stated(diorama, "pieces");
    set_in_piece(diorama, "pieces", inherited ? json_deep_copy(inherited) : json_array());
    wu_diorama_follow(diorama);
}
