// What `windup info` says of a kit. Its boxes are as a file would state them, to copy and adjust.
#include "blocks/kits/kit.h"

#include "blocks/physics/physics.h"

static json_t *triple(wu_vec vec) {
    json_t *list = json_array();
    for (int axis = 0; axis < WU_AXES; axis++)
        json_array_append_new(list, wu_json_number((double)wu_round(vec.axis[axis] * 1000) / 1000));
    return list;
}

// A ramp that starts above its base is stated as a ramp on a box.
static json_t *describe_boxes(wu_list boxes) {
    json_t *list = json_array();
    for (const wu_piece *piece = boxes.items; boxes.count--; piece++) {
        wu_box under = piece->box, slope = piece->box;
        slope.min.y = under.max.y -= wu_max(piece->sunk[0], piece->sunk[1]);
        if (under.min.y < under.max.y)
            json_array_append_new(
                list, json_pack("{soso}", "from", triple(under.min), "to", triple(under.max)));
        int side =
            (piece->ramp_axis == WU_Z ? WU_RISES_FRONT : WU_RISES_RIGHT) + (piece->sunk[1] > 0);
        if (wu_is_ramp(piece))
            json_array_append_new(list,
                                  json_pack("{sososs}", "from", triple(slope.min), "to",
                                            triple(slope.max), "ramp", wu_ramp_type.choices[side]));
    }
    return list;
}

static json_t *describe_piece(const wu_kit *kit, const wu_kit_piece *piece) {
    const wu_piece_source *source = piece->source;
    json_int_t triangles = 0;
    for (int i = 0; i < piece->figure.count; i++)
        if (piece->figure.parts[i].mesh->primitive == WU_TRIANGLES)
            triangles += piece->figure.parts[i].mesh->index_count / 3;
    wu_vec grid = kit->source.grid;
    return json_pack("{ss?s[iii]sbsIsosisisi}", "model", source->model ? source->model->path : NULL,
                     "cells", (int)(piece->size.x / grid.x), (int)(piece->size.y / grid.y),
                     (int)(piece->size.z / grid.z), "free", source->free, "triangles", triangles,
                     "boxes", describe_boxes(piece->boxes), "lamps", source->lamps.count, "pieces",
                     source->pieces.count, "variants", source->variants.count);
}

void wu_describe_kit(const void *data, json_t *facts) {
    const wu_kit *kit = data;
    json_t *pieces = json_object();
    for (int i = 0; i < kit->count; i++)
        json_object_set_new(pieces, kit->pieces[i].name, describe_piece(kit, &kit->pieces[i]));
    json_object_update_new(facts, json_pack("{ss?soso}", "extends",
                                            kit->source.base ? kit->source.base->path : NULL,
                                            "grid", triple(kit->source.grid), "pieces", pieces));
}
