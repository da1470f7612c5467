// A plain camera in 3D: the eye is at its entity.
#include "blocks/space/viewpoint.h"

#include "blocks/stock.h"
#include "data/kind.h"
#include "logic/actions.h"
#include "world/frame.h"
#include "world/orientation.h"

typedef struct {
    wu_name target;
    wu_vec place;
    bool is_place;
} sight;

static bool read_sight(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    sight *sight = value;
    sight->target = NULL;
    sight->place = (wu_vec){0};
    sight->is_place = json_is_array(node->json);
    if (sight->is_place) return wu_read(reader, node, &wu_vec_type, &sight->place);
    if (json_is_string(node->json)) return wu_read(reader, node, &wu_target_type, &sight->target);
    return json_is_null(node->json) || wu_wrong_type(reader, node, type);
}

static json_t *write_sight(wu_registry *registry, const wu_type *type, const void *value) {
    const sight *sight = value;
    if (sight->is_place) return wu_write(registry, &wu_vec_type, &sight->place);
    return sight->target ? json_string(sight->target) : json_null();
}

static const wu_kind sight_kind = {
    read_sight, write_sight, .looks = "a place as [x, y, z], or an entity's name in quotes",
    .fixed_schema =
        "{\"title\": \"place or target\", \"type\": [\"array\", \"string\", \"null\"]}"};
static const wu_type sight_type = {.kind = &sight_kind, .size = sizeof(sight)};

typedef struct {
    sight look_at;
    wu_vec look_offset, offset;
    float field_of_view, farthest;
    bool on;
} viewpoint;

static const wu_field viewpoint_fields[] = {
    WU_FIELD_OF(viewpoint, look_at, &sight_type,
                .help = "A place or an entity. Without one, it looks the way that it faces."),
    WU_FIELD(viewpoint, look_offset, .range = {-1e4, 1e4}, .unit = "m",
             .help = "Is added to that, as from someone's feet to their face."),
    WU_FIELD(viewpoint, offset, .range = {-1e4, 1e4}, .unit = "m",
             .help = "From the entity to the eye, along the world's axes."),
    WU_FIELD(viewpoint, field_of_view, .initial = "55", .range = {1, 170}, .unit = "degrees",
             .help = "From the screen's bottom to its top."),
    WU_FIELD(viewpoint, farthest, .initial = "400", .range = {1, 1e5}, .unit = "m",
             .help = "Nothing beyond is drawn."),
    WU_FIELD(viewpoint, on, .initial = "true",
             .help = "The newest viewpoint that is on is looked through."),
};
static const wu_component viewpoint_component = {
    {WU_STRUCT("viewpoint", viewpoint, viewpoint_fields), .short_for = "look_at",
     .help = "A plain camera in 3D, at its entity."},
};

static wu_point way_of(const wu_world *world, const wu_frame *frame, wu_entity entity,
                       const viewpoint *view, wu_vec eye) {
    wu_entity target = view->look_at.target
                           ? wu_target(world, &(wu_cast){entity, entity}, view->look_at.target)
                           : WU_NOBODY;
    const wu_transform *seen = wu_get(world, target, &wu_transform_component);
    if (seen || view->look_at.is_place) {
        wu_vec place = seen ? wu_drawn_position(frame, seen) : view->look_at.place;
        return wu_to_point(wu_vec_subtract(wu_vec_add(place, view->look_offset), eye));
    }
    wu_affine facing = wu_affine_of(
        &(wu_pose){.rotation = wu_drawn_rotation(world, frame, entity), .scale = {{1, 1, 1}}});
    return wu_turned_by(&facing, wu_point_of(0, 0, 1));
}

wu_entity wu_viewpoint_in_use(const wu_world *world) {
    wu_entity newest = WU_NOBODY;
    WU_EACH (it, world, &viewpoint_component)
        if (((const viewpoint *)it.data)->on) newest = it.entity;
    return newest;
}

bool wu_look_through(const wu_world *world, const wu_frame *frame, wu_entity entity, wu_eye *eye) {
    const viewpoint *view = wu_get(world, entity, &viewpoint_component);
    if (!view || !wu_is_3d(world)) return false;
    const wu_transform *transform = wu_get(world, entity, &wu_transform_component);
    wu_vec place = wu_vec_add(wu_drawn_position(frame, transform), view->offset);
    wu_aim_eye(eye, place, way_of(world, frame, entity, view, place), view->field_of_view);
    eye->farthest = view->farthest;
    return true;
}

static void aim(const wu_world *world, wu_frame *frame) {
    if (!wu_look_through(world, frame, wu_viewpoint_in_use(world), &frame->outlook.eye)) return;
    frame->subject = WU_NOBODY;
    frame->subject_fade = 0;
}

void wu_add_viewpoint(wu_registry *registry) {
    static const wu_system system = {"viewpoints", WU_PHASE_CAMERA, .aim = aim};
    wu_add_component(registry, &viewpoint_component);
    wu_add_system(registry, &system);
}
