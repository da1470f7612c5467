// Land. Each plot is a buffer on the graphics card, of which a pass draws only the groups of faces
// that are turned its way: half of the triangles, which a software renderer pays for one by one.
#include "render/space/inside.h"

#include <stdlib.h>

// The maker keeps its meshes, so the card need not: those of a cut that is opening pass quickly.
enum { IDLE_FRAMES = 8, LAMPS = 4 };
enum { MOST_FACES = 6 * 16 * 16 * 16 }; // in a plot

static const wu_recipe gather = {"space.plot.vertex.glsl",
                                 {"space.plot.glsl", "space.plot.gather.glsl"}};
static const wu_recipe clear = {"space.plot.vertex.glsl",
                                {"space.plot.glsl", "space.light.glsl", "space.plot.clear.glsl"}};

// In the order of their locations in space.plot.vertex.glsl.
static const struct {
    GLint size;
    GLenum type;
    bool is_share; // from 0 to 1; the others are whole numbers
    size_t offset;
} attributes[] = {
    {4, GL_UNSIGNED_SHORT, false, offsetof(wu_plot_vertex, at)},
    {4, GL_UNSIGNED_BYTE, true, offsetof(wu_plot_vertex, across)},
    {4, GL_UNSIGNED_BYTE, true, offsetof(wu_plot_vertex, color)},
    {4, GL_UNSIGNED_BYTE, true, offsetof(wu_plot_vertex, mean)},
    {1, GL_UNSIGNED_INT, false, offsetof(wu_plot_vertex, tile)},
    {4, GL_UNSIGNED_INT, false, offsetof(wu_plot_vertex, beside)},
};

static void bind_indices(wu_stage *stage) {
    static const uint32_t corners[] = {0, 1, 2, 0, 2, 3};
    const wu_gl *gl = stage->gl;
    bool is_new = !stage->plot_indices;
    if (is_new) gl->GenBuffers(1, &stage->plot_indices);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, stage->plot_indices);
    if (!is_new) return;
    uint32_t *indices = wu_alloc(sizeof corners * MOST_FACES);
    for (uint32_t i = 0; i < 6 * MOST_FACES; i++) indices[i] = i / 6 * 4 + corners[i % 6];
    gl->BufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof corners * MOST_FACES, indices, GL_STATIC_DRAW);
    free(indices);
}

static wu_kept_mesh upload(wu_stage *stage, const wu_plot_mesh *mesh) {
    const wu_gl *gl = stage->gl;
    const GLsizei stride = sizeof(wu_plot_vertex);
    wu_kept_mesh kept = {mesh->key};
    gl->GenVertexArrays(1, &kept.vertex_array);
    gl->GenBuffers(1, &kept.vertices);
    gl->BindVertexArray(kept.vertex_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, kept.vertices);
    gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)stride * 4 * mesh->ends[WU_PLOT_GROUPS - 1],
                   mesh->vertices, GL_STATIC_DRAW);
    bind_indices(stage);
    for (int i = 0; i < WU_COUNT(attributes); i++) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer
        const void *offset = (const void *)attributes[i].offset;
        gl->EnableVertexAttribArray(i);
        if (attributes[i].is_share)
            gl->VertexAttribPointer(i, attributes[i].size, attributes[i].type, true, stride,
                                    offset);
        else gl->VertexAttribIPointer(i, attributes[i].size, attributes[i].type, stride, offset);
    }
    return kept;
}

static void bind_mesh(wu_stage *stage, const wu_plot_mesh *mesh) {
    int at = 0;
    while (at < stage->plots.count && stage->plots.items[at].key != mesh->key) at++;
    if (at == stage->plots.count) *WU_PUSH(&stage->plots) = upload(stage, mesh);
    stage->plots.items[at].idle_frames = 0;
    stage->gl->BindVertexArray(stage->plots.items[at].vertex_array);
}

void wu_age_plots(wu_stage *stage, bool all) {
    int kept = 0;
    for (int i = 0; i < stage->plots.count; i++) {
        wu_kept_mesh *mesh = &stage->plots.items[i];
        if (++mesh->idle_frames <= IDLE_FRAMES && !all) {
            stage->plots.items[kept++] = *mesh;
            continue;
        }
        stage->gl->DeleteVertexArrays(1, &mesh->vertex_array);
        stage->gl->DeleteBuffers(1, &mesh->vertices);
    }
    stage->plots.count = kept;
    if (!all) return;
    stage->gl->DeleteBuffers(1, &stage->plot_indices);
    free(stage->plots.items);
}

typedef struct {
    wu_permutation variant;
    wu_plot_layer layer;
    int view;
    wu_point way; // that it looks; zero with perspective, which may see any face
    const wu_image *bound;
    bool has_bound;
} pass;

static bool is_turned_toward(const pass *pass, const wu_plot *plot, int facing) {
    if (facing == WU_CROSSED) return pass->view == WU_SEEN;
    wu_point normal = {0};
    normal.axis[facing / 2] = facing % 2 ? -1 : 1;
    return wu_dot(pass->way, pass->way) == 0 ||
           wu_dot(wu_turned_by(&plot->place, normal), pass->way) < 0;
}

static bool begin_plot(wu_stage *stage, pass *pass, const wu_plot *plot) {
    const wu_space_program *program = wu_use_variant(stage, pass->variant);
    if (!program) return false;
    if ((!pass->has_bound || pass->bound != plot->sheet) &&
        !wu_bind_space_image(stage, plot->sheet, true, true))
        return false;
    pass->bound = plot->sheet;
    pass->has_bound = true;
    struct {
        wu_affine place;
        wu_pair phase;
        float side, filtering;
    } values = {plot->place, plot->phase, (float)plot->tile_side, !stage->space->land.unfiltered};
    stage->gl->Uniform4fv(program->plot, 4, (const float *)&values);
    if (pass->variant.lamps) {
        wu_extent extent = wu_extent_by(&plot->place, &plot->mesh.extent);
        wu_send_lamps_near(stage, program, wu_point_mix(extent.min, extent.max, 0.5f),
                           wu_point_length(wu_point_subtract(extent.max, extent.min)) / 2);
    }
    bind_mesh(stage, &plot->mesh);
    return true;
}

static bool draw_plot(wu_stage *stage, pass *pass, const wu_plot *plot) {
    bool begun = false;
    for (int facing = 0; plot->views & pass->view && facing < WU_FACINGS; facing++) {
        int group = (int)pass->layer * WU_FACINGS + facing;
        int first = group ? plot->mesh.ends[group - 1] : 0, count = plot->mesh.ends[group] - first;
        if (!count || !is_turned_toward(pass, plot, facing)) continue;
        if (!begun && !begin_plot(stage, pass, plot)) return false;
        begun = true;
        if (facing == WU_CROSSED) stage->gl->Disable(GL_CULL_FACE);
        else stage->gl->Enable(GL_CULL_FACE);
        // NOLINTNEXTLINE(performance-no-int-to-ptr): as above
        const void *offset = (const void *)(sizeof(uint32_t) * 6 * (size_t)first);
        stage->gl->DrawElements(GL_TRIANGLES, 6 * count, GL_UNSIGNED_INT, offset);
        stage->counts.calls++;
        stage->counts.triangles += (int64_t)2 * count;
    }
    return true;
}

// What is opaque goes from near to far, so that hidden pixels are not shaded.
static bool draw_layer(wu_stage *stage, pass pass) {
    const wu_drawn_land *land = &stage->space->land;
    if (land->plots.count) stage->gl->FrontFace(GL_CW); // the picture is upside down
    for (int i = 0; i < land->plots.count; i++) {
        int at = pass.layer == WU_CLEAR_FACES ? i : land->plots.count - 1 - i;
        if (!draw_plot(stage, &pass, &land->plots.items[at])) return false;
    }
    return true;
}

// Crowns come first, for they hide their own inner leaves and much of the ground.
static bool draw_opaque(wu_stage *stage, int features, int view, wu_point way) {
    return draw_layer(stage,
                      (pass){{&gather, features | WU_WITH_CUT}, WU_HOLED_FACES, view, way}) &&
           draw_layer(stage, (pass){{&gather, features}, WU_WHOLE_FACES, view, way});
}

static wu_point way_of_eye(const wu_eye *eye) {
    return eye->span > 0 ? eye->forward : wu_point_of(0, 0, 0);
}

bool wu_cast_plots(wu_stage *stage, const wu_sun_view *sun) {
    return draw_opaque(stage, WU_WITH_CASTS, WU_CASTS, sun->forward);
}

bool wu_gather_plots(wu_stage *stage) {
    return draw_opaque(stage, 0, WU_SEEN, way_of_eye(&stage->space->eye));
}

bool wu_draw_clear_plots(wu_stage *stage) {
    if (!stage->space->land.plots.count) return true;
    wu_permutation variant = {&clear, WU_WITH_FORWARD | wu_light_features(stage, false), LAMPS};
    wu_blend_forward(stage, false);
    return draw_layer(stage,
                      (pass){variant, WU_CLEAR_FACES, WU_SEEN, way_of_eye(&stage->space->eye)});
}
