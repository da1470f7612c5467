// Writes a kit with one piece for each object of a model.
#include "blocks/kits/kit.h"
#include "tools/commands/job.h"

#include <math.h>

enum { KEPT_PIVOTS, PIVOTS_AT_BASE };

static const float tolerance = 0.01f; // metres

typedef struct {
    wu_name source, to;
    wu_vec grid;
    int32_t pivots;
} splitting;

// Of all that is drawn of a node and those in it, from its origin.
static wu_extent extent_of(wu_job *job, const wu_model *model, int top) {
    wu_arena scratch = {0};
    bool *taken = WU_NEW(&scratch, bool, model->node_count);
    for (int i = top; i < model->node_count; i++)
        taken[i] = i == top || (model->nodes[i].parent >= 0 && taken[model->nodes[i].parent]);
    wu_pose back = WU_AT_REST;
    back.translation = wu_point_times(wu_translation_of(&model->rest[top]), -1);
    wu_affine place = wu_affine_of(&back);
    wu_extent extent = wu_figure_of(&scratch, model, taken, &place, false).extent;
    wu_arena_free(&scratch);
    return extent;
}

// Exporters often put all objects in one that only scales or turns them.
static int common_parent(const wu_model *model) {
    for (int parent = -1;;) {
        int count = 0, only = -1, grandchildren = 0;
        for (int i = parent + 1; i < model->node_count; i++) {
            if (model->nodes[i].parent == parent) count++, only = i;
            else grandchildren++;
        }
        if (count != 1 || model->nodes[only].mesh_count || !grandchildren) return parent;
        parent = only;
    }
}

static json_t *json_of(wu_point point) {
    json_t *list = json_array();
    for (int axis = 0; axis < 3; axis++)
        json_array_append_new(list, wu_json_number(round(point.axis[axis] * 1000.0) / 1000 + 0.0));
    return list;
}

// What is small, or hangs below its pivot, is a prop.
static void add_cells(json_t *piece, wu_extent extent, wu_point grid) {
    wu_point cells, size = wu_point_subtract(extent.max, extent.min);
    for (int axis = 0; axis < 3; axis++) {
        float most = extent.max.axis[axis];
        float span = axis == WU_Y ? most : 2 * fmaxf(most, -extent.min.axis[axis]);
        cells.axis[axis] = fminf(fmaxf(ceilf((span - tolerance) / grid.axis[axis]), 1), 1000);
    }
    if ((size.x < grid.x * 0.75f && size.z < grid.z * 0.75f) ||
        extent.min.y < -grid.y / 6 - tolerance)
        json_object_set_new(piece, "free", json_true());
    else if (cells.x * cells.y * cells.z > 1) json_object_set_new(piece, "cells", json_of(cells));
}

static json_t *piece_of(const splitting *step, wu_name node, wu_extent extent) {
    json_t *piece = json_pack("{ssss}", "model", step->source, "node", node);
    if (step->pivots == PIVOTS_AT_BASE) {
        wu_point base = wu_point_mix(extent.min, extent.max, 0.5f);
        base.y = extent.min.y;
        json_object_set_new(piece, "pivot", json_of(base));
        extent =
            (wu_extent){wu_point_subtract(extent.min, base), wu_point_subtract(extent.max, base)};
    }
    add_cells(piece, extent, wu_to_point(step->grid));
    return piece;
}

static json_t *pieces_of(wu_job *job, const splitting *step, const wu_model *model) {
    json_t *pieces = json_object();
    wu_place place = {wu_file_of(job->project->catalogue, &job->arena, step->source)};
    int parent = common_parent(model);
    for (int i = 0; i < model->node_count; i++) {
        const wu_model_node *node = &model->nodes[i];
        if (node->parent != parent) continue;
        wu_extent extent = extent_of(job, model, i);
        if (node->collides)
            wu_warn(job->problems, place, "stray-collider",
                    "the collision box \"%s\" belongs to no piece; make it a child of one",
                    node->name ? node->name : "");
        else if (wu_is_empty_extent(&extent)) continue;
        else if (!node->name || wu_node_named(model, node->name) != i)
            wu_warn(job->problems, place, "unnamed-node",
                    "an object has no name of its own, so it is no piece; give it one");
        else json_object_set_new(pieces, node->name, piece_of(step, node->name, extent));
    }
    return pieces;
}

static bool split(wu_job *job, const void *data) {
    const splitting *step = data;
    const wu_asset *model = wu_job_load(job, step->source, "model");
    if (!model) return false;
    json_t *pieces = pieces_of(job, step, model->data);
    if (!json_object_size(pieces)) {
        json_decref(pieces);
        return wu_job_fail(job, step->source, "this has no named object with a mesh; name them");
    }
    wu_job_say(job, "pieces: %zu", json_object_size(pieces));
    const char *note = "Made by a command. To change a piece, write a kit that extends this one.";
    return wu_job_write_json(job, step->to,
                             json_pack("{sisssoso}", "format", WU_FORMAT, "note", note, "grid",
                                       json_of(wu_to_point(step->grid)), "pieces", pieces),
                             2);
}

static bool run_split(wu_job *job, const void *data) {
    splitting step = *(const splitting *)data;
    if (!step.to) step.to = wu_job_ending(job, step.source, ".model.json", ".kit.json");
    const char *title = wu_job_text(job, "split %s into %s", step.source, step.to);
    return wu_do_task(job, &(wu_task){title, split, &step, step.to});
}

static void check_splitting(wu_reader *reader, const wu_node *node, void *value) {
    wu_node grid = wu_member(node, "grid");
    wu_expect_ending(reader, node, "to", ".kit.json");
    if (!((const splitting *)value)->grid.z)
        wu_error(reader->problems, wu_node_place(&grid), "wrong-type",
                 "a grid has three sides; write [x, y, z]");
}

static const wu_type pivots_type = {WU_ENUM("kept", "base")};
static const wu_field splitting_fields[] = {
    WU_FIELD_OF(splitting, source, &wu_path_type, .required = true,
                .help = "A model of many objects."),
    WU_FIELD_OF(splitting, to, &wu_path_type, .help = "Without it, a .kit.json beside the source."),
    WU_FIELD(splitting, grid, .initial = "[2, 3, 2]", .range = {0.01, 1000}, .unit = "m",
             .help = "The kit's, from which each piece's cells follow."),
    WU_FIELD_OF(splitting, pivots, &pivots_type,
                .help = "Each object's own origin, or the middle of its base."),
};

const wu_step wu_split_step = {{WU_STRUCT("split", splitting, splitting_fields),
                                .check = check_splitting,
                                .help = "Writes a kit with a piece for each object of a model."},
                               run_split};
