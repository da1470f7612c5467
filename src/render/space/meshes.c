// Meshes on the graphics card, kept under their keys as textures are, and drawn by the flock.
#include "render/space/inside.h"

#include <string.h>

typedef struct {
    GLint size;
    GLenum type;
    bool normalized;
    size_t offset;
} attribute;

// In the order of their locations in space.mesh.glsl.
static const attribute of_vertices[] = {
    {3, GL_FLOAT, false, offsetof(wu_vertex, position)},
    {3, GL_FLOAT, false, offsetof(wu_vertex, normal)},
    {2, GL_FLOAT, false, offsetof(wu_vertex, uv)},
    {4, GL_UNSIGNED_BYTE, true, offsetof(wu_vertex, color)},
    {4, GL_UNSIGNED_BYTE, false, offsetof(wu_vertex, joints)},
    {4, GL_UNSIGNED_BYTE, true, offsetof(wu_vertex, weights)},
};

static const attribute of_instances[] = {
    {4, GL_FLOAT, false, offsetof(wu_instance, place.rows[0])},
    {4, GL_FLOAT, false, offsetof(wu_instance, place.rows[1])},
    {4, GL_FLOAT, false, offsetof(wu_instance, place.rows[2])},
    {4, GL_UNSIGNED_BYTE, true, offsetof(wu_instance, finish.tint)},
    {4, GL_UNSIGNED_BYTE, true, offsetof(wu_instance, finish.flash)},
    {1, GL_FLOAT, false, offsetof(wu_instance, finish.emission)},
    {1, GL_UNSIGNED_BYTE, false, offsetof(wu_instance, finish.cel)},
    {1, GL_INT, false, offsetof(wu_instance, first_joint)},
};

static void point_at(const wu_gl *gl, int location, const attribute *it, GLsizei stride,
                     size_t start) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset in a buffer as a pointer
    const void *offset = (const void *)(start + it->offset);
    if (it->type == GL_INT) gl->VertexAttribIPointer(location, it->size, it->type, stride, offset);
    else gl->VertexAttribPointer(location, it->size, it->type, it->normalized, stride, offset);
}

static wu_kept_mesh upload(const wu_gl *gl, const wu_mesh *mesh) {
    wu_kept_mesh kept = {mesh->key};
    gl->GenVertexArrays(1, &kept.vertex_array);
    gl->GenBuffers(1, &kept.vertices);
    gl->GenBuffers(1, &kept.indices);
    gl->BindVertexArray(kept.vertex_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, kept.vertices);
    gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)sizeof(wu_vertex) * mesh->vertex_count,
                   mesh->vertices, GL_STATIC_DRAW);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, kept.indices);
    gl->BufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)sizeof(uint32_t) * mesh->index_count,
                   mesh->indices, GL_STATIC_DRAW);
    for (int i = 0; i < WU_COUNT(of_vertices) + WU_COUNT(of_instances); i++) {
        gl->EnableVertexAttribArray(i);
        if (i < WU_COUNT(of_vertices)) point_at(gl, i, &of_vertices[i], sizeof(wu_vertex), 0);
        else gl->VertexAttribDivisor(i, 1);
    }
    return kept;
}

static void bind_mesh(wu_stage *stage, const wu_mesh *mesh) {
    int at = 0, high = stage->meshes.count;
    while (at < high) {
        int middle = at + (high - at) / 2;
        if (stage->meshes.items[middle].key < mesh->key) at = middle + 1;
        else high = middle;
    }
    if (at == stage->meshes.count || stage->meshes.items[at].key != mesh->key) {
        WU_RESERVE(&stage->meshes, stage->meshes.count + 1);
        memmove(stage->meshes.items + at + 1, stage->meshes.items + at,
                (size_t)(stage->meshes.count++ - at) * sizeof(wu_kept_mesh));
        stage->meshes.items[at] = upload(stage->gl, mesh);
    }
    stage->meshes.items[at].idle_frames = 0;
    stage->gl->BindVertexArray(stage->meshes.items[at].vertex_array);
}

void wu_age_meshes(wu_stage *stage, int most_idle_frames) {
    int kept = 0;
    for (int i = 0; i < stage->meshes.count; i++) {
        wu_kept_mesh *mesh = &stage->meshes.items[i];
        if (++mesh->idle_frames <= most_idle_frames) {
            stage->meshes.items[kept++] = *mesh;
            continue;
        }
        stage->gl->DeleteVertexArrays(1, &mesh->vertex_array);
        stage->gl->DeleteBuffers(1, &mesh->vertices);
        stage->gl->DeleteBuffers(1, &mesh->indices);
    }
    stage->meshes.count = kept;
}

void wu_send_instances(wu_stage *stage) {
    const wu_draw_space *space = stage->space;
    stage->gl->BindBuffer(GL_ARRAY_BUFFER, stage->instances);
    stage->gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)sizeof(wu_instance) * space->instances.count,
                          space->instances.items, GL_STREAM_DRAW);
    if (space->joints.count)
        wu_send_table(stage, WU_SPACE_SKELETON, &stage->skeleton, space->joints.items,
                      space->joints.count, 3);
}

int wu_features_of(const wu_stage *stage, const wu_flock *flock) {
    bool skinned = stage->space->instances.items[flock->first].first_joint >= 0;
    return (skinned ? WU_WITH_SKINNED : 0) | (flock->material->texture ? WU_WITH_TEXTURED : 0) |
           (flock->material->cutoff > 0 ? WU_WITH_CUT : 0) |
           (flock->mesh->primitive == WU_POINTS ? WU_WITH_POINTS : 0) |
           (flock->thinning ? WU_WITH_THINS : 0);
}

static void send_material(const wu_gl *gl, GLint location, const wu_material *material) {
    wu_color color = material->color;
    const float values[] = {(float)color.r / 255, (float)color.g / 255, (float)color.b / 255,
                            (float)color.a / 255, material->emission,   material->reflection,
                            material->cutoff,     material->cel};
    gl->Uniform4fv(location, 2, values);
}

static bool is_sheet(const wu_extent *extent) {
    wu_point size = wu_point_subtract(extent->max, extent->min);
    return size.x * size.y * size.z == 0;
}

bool wu_draw_flock(wu_stage *stage, const wu_space_program *program, const wu_flock *flock) {
    static const GLenum modes[] = {GL_TRIANGLES, GL_LINES, GL_POINTS};
    const wu_gl *gl = stage->gl;
    const wu_material *material = flock->material;
    const wu_mesh *mesh = flock->mesh;
    int features = program->variant.features;
    if (features & WU_WITH_TEXTURED &&
        !wu_bind_space_image(stage, material->texture, material->crisp, material->clamped))
        return false;
    if (program->material >= 0) send_material(gl, program->material, material);
    if (features & WU_WITH_THINS)
        gl->Uniform1i(program->is_subject, flock->thinning == WU_AS_SUBJECT);
    // A roof of one sheet keeps the sun out, whichever way it faces.
    if (material->double_sided || (features & WU_WITH_CASTS && is_sheet(&mesh->extent)))
        gl->Disable(GL_CULL_FACE);
    else gl->Enable(GL_CULL_FACE);
    gl->FrontFace(flock->mirrored ? GL_CCW : GL_CW); // the picture is upside down
    bind_mesh(stage, mesh);
    // WebGL 2 cannot start at any instance but the first, so the attributes move instead.
    gl->BindBuffer(GL_ARRAY_BUFFER, stage->instances);
    for (int i = 0; i < WU_COUNT(of_instances); i++)
        point_at(gl, WU_COUNT(of_vertices) + i, &of_instances[i], sizeof(wu_instance),
                 sizeof(wu_instance) * flock->first);
    gl->DrawElementsInstanced(modes[mesh->primitive], mesh->index_count, GL_UNSIGNED_INT, NULL,
                              flock->count);
    stage->counts.calls++;
    stage->counts.mesh_calls++;
    stage->counts.instances += flock->count;
    if (mesh->primitive == WU_TRIANGLES)
        stage->counts.triangles += (int64_t)flock->count * (mesh->index_count / 3);
    return true;
}
