// Joins the pieces of one of a kit's assemblies into a model of its own.
#include "blocks/kits/layout.h"
#include "tools/commands/job.h"
#include "tools/glb_writer.h"
#include "windup/physics.h"

#include <stdlib.h>

typedef struct {
    wu_name source, piece, to;
} merging;

// The corners count x, y and z as bits. A ramp's top sinks at one end.
static void add_box(wu_job *job, wu_glb *glb, const wu_piece *piece, int number) {
    static const uint32_t indices[] = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                                       2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};
    wu_vertex corners[8];
    for (int i = 0; i < 8; i++) {
        wu_vec at = piece->box.min;
        for (int axis = 0; axis < WU_AXES; axis++)
            if (i >> axis & 1) at.axis[axis] = piece->box.max.axis[axis];
        if (i >> WU_Y & 1) at.y -= piece->sunk[i >> piece->ramp_axis & 1];
        corners[i] = (wu_vertex){wu_to_point(at), wu_point_of(0, 1, 0), .color = WU_WHITE};
    }
    wu_mesh mesh = {corners, indices, WU_COUNT(corners), WU_COUNT(indices)};
    wu_finish_mesh(&mesh);
    wu_glb_add_node(glb, wu_job_text(job, "col_%d", number));
    wu_glb_add_mesh(glb, &mesh, NULL);
}

static void warn_of_losses(wu_job *job, const wu_layout *layout, const wu_figure *figure) {
    int lost = layout->markers.count + layout->ornaments.count;
    for (int i = 0; i < layout->boxes.count; i++)
        lost += layout->boxes.items[i].sorts != WU_SOLID ||
                layout->boxes.items[i].layers != WU_LAYER_WORLD || layout->boxes.items[i].material;
    for (int i = 0; i < figure->count; i++)
        lost += figure->parts[i].material->shader.type || figure->parts[i].material->cel;
    if (lost)
        wu_warn(
            job->problems, job->place, "lost-in-merge",
            "a model holds no markers, lamps, billboards, shaders, or boxes that are one-way, "
            "in layers or of a material, and this has %d; to keep them, give the piece \"merge\" in its kit",
            lost);
}

static bool write_layout(wu_job *job, const merging *step, wu_layout *layout) {
    if (!layout->props.count)
        return wu_job_fail(job, NULL, "\"%s\" has no meshes; name another piece", step->piece);
    if (wu_vertices_in(layout->props.items, layout->props.count) > WU_MOST_VERTICES)
        return wu_job_fail(job, NULL, "\"%s\" has over %d vertices; merge less of it at once",
                           step->piece, WU_MOST_VERTICES);
    wu_figure figure = wu_merged_figure(&job->arena, &job->loaded->registry, layout->props.items,
                                        layout->props.count, (wu_vec){0});
    wu_merge_boxes(&layout->boxes);
    warn_of_losses(job, layout, &figure);
    wu_glb glb = {0};
    wu_glb_add_node(&glb, step->piece);
    for (int i = 0; i < figure.count; i++)
        wu_glb_add_mesh(&glb, figure.parts[i].mesh, figure.parts[i].material);
    for (int i = 0; i < layout->boxes.count; i++)
        add_box(job, &glb, &layout->boxes.items[i], i + 1);
    wu_job_say(job, "pieces: %d; meshes: %d; boxes: %d", layout->props.count, figure.count,
               layout->boxes.count);
    wu_buffer file = wu_glb_finish(&glb);
    bool written = wu_job_write(job, step->to, file.bytes, file.length);
    free(file.bytes);
    return written;
}

static bool merge(wu_job *job, const void *data) {
    const merging *step = data;
    const wu_asset *asset = wu_job_load(job, step->source, "kit");
    if (!asset) return false;
    const wu_kit *kit = asset->data;
    const wu_kit_piece *piece = NULL;
    wu_guess guess = {.word = step->piece ? step->piece : ""};
    for (int i = 0; i < kit->count; i++) {
        if (wu_equal(kit->pieces[i].name, step->piece)) piece = &kit->pieces[i];
        wu_guess_offer(&guess, kit->pieces[i].name);
    }
    if (!piece)
        return wu_job_fail(job, NULL, "%s has no piece \"%s\"; %s", step->source, guess.word,
                           wu_guess_advice(&guess, "it has none at all"));
    wu_project *project = job->loaded;
    wu_loader loader = {{&project->registry, &job->arena, job->problems, project->catalogue},
                        asset->path,
                        job->place.path,
                        &job->arena};
    wu_document nowhere = {job->place};
    wu_node node = wu_root(&nowhere);
    wu_layout layout = wu_begin_layout(&loader, kit, &node);
    wu_lay_out_piece(&layout, piece);
    bool written = write_layout(job, step, &layout);
    wu_end_layout(&layout);
    return written;
}

static bool run_merge(wu_job *job, const void *data) {
    const merging *step = data;
    const char *title = wu_job_text(job, "merge a piece of %s into %s", step->source, step->to);
    return wu_do_task(job, &(wu_task){title, merge, step, step->to});
}

static void check_merging(wu_reader *reader, const wu_node *node, void *value) {
    wu_expect_ending(reader, node, "to", ".glb");
}

static const wu_field merging_fields[] = {
    WU_FIELD_OF(merging, source, &wu_path_type, .required = true, .help = "A kit."),
    WU_FIELD(merging, piece, .required = true, .help = "The assembly in it."),
    WU_FIELD_OF(merging, to, &wu_path_type, .required = true, .help = "A .glb."),
};

const wu_step wu_merge_step = {
    {WU_STRUCT("merge", merging, merging_fields), .check = check_merging,
     .help = "Joins an assembly's meshes into one model, with its collision boxes."},
    run_merge};
