// One of the land's kinds of cube, as an entity's model.
#include "blocks/land/drawing/meshes.h"

#include "base/hash.h"
#include "blocks/space/likeness.h"
#include "blocks/stock.h"
#include "data/kind.h"

typedef struct {
    wu_name kind;
    float size;
    wu_vec offset;
} cube_model;

static const wu_field model_fields[] = {
    WU_FIELD_OF(cube_model, kind, &wu_cube_name_type,
                .help = "One of those of the scene's land. With none, nothing shows."),
    WU_FIELD(cube_model, size, .initial = "0.4", .range = {0.01, 100}, .unit = "m",
             .help = "Its side."),
    WU_FIELD(cube_model, offset, .range = {-1e4, 1e4}, .unit = "m",
             .help = "From the entity to the middle of its base."),
};
static const wu_component model_component = {
    {WU_STRUCT("cube_model", cube_model, model_fields), .short_for = "kind",
     .help = "Shows one cube at its entity, such as one that was dropped. It turns with that."},
};

static void draw_model(wu_frame *frame, const void *value, const wu_stance *stance) {
    const cube_model *model = value;
    wu_land_meshes *meshes = wu_land_meshes_of(stance->world, frame);
    int cube = meshes && model->kind ? wu_cube_named(meshes->cubes, model->kind) : -1;
    if (cube <= WU_AIR) return;
    wu_point corner = wu_point_subtract(wu_to_point(model->offset),
                                        wu_point_of(model->size / 2, 0, model->size / 2));
    wu_affine own = wu_cube_box(model->size, corner);
    wu_plot_mesh mesh = wu_mesh_of_cube(meshes, &meshes->coats.items[cube],
                                        wu_hash_mix(meshes->cubes_key, (uint64_t)cube));
    wu_draw_plot(&frame->list->space,
                 (wu_plot){mesh, meshes->coats.sheet, meshes->coats.tile_side,
                           wu_affine_times(&stance->place, &own), .views = stance->views});
}

static const wu_likeness likeness = {&model_component, draw_model, .blinks = true};

static void draw_models(const wu_world *world, wu_frame *frame) {
    if (wu_land_meshes_of(world, frame)) wu_draw_likenesses(world, frame, &likeness);
}

void wu_add_cube_model(wu_registry *registry) {
    static const wu_system system = {"cube_models", WU_PHASE_CAMERA, .draw = draw_models};
    wu_add_component(registry, &model_component);
    wu_add_system(registry, &system);
}
