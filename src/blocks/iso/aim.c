// Where a player aims in 3D: with the pointer or the right stick, whichever was used last.
#include "blocks/iso/iso.h"

#include "blocks/hero/hero.h"
#include "blocks/iso/sightlines.h"
#include "blocks/stock.h"

enum { BY_FACING, BY_POINTER, BY_STICK };

static const wu_type means_type = {WU_ENUM("facing", "pointer", "stick")};

typedef struct {
    int32_t player, by;
    wu_fixed height, reach, dead_zone;
    uint32_t mask;
    wu_name marker;
    bool enabled, faces, holds, on_solids;
    wu_vec place, way, pointer;
} aim;

static const wu_field aim_fields[] = {
    WU_PLAYER_FIELD(aim),
    WU_FIELD(aim, enabled, .initial = "true", .help = "Without this it goes by its facing."),
    WU_FIELD(aim, faces, .initial = "true",
             .help = "It turns to where it aims, whichever way it moves."),
    WU_FIELD(
        aim, height, .range = {-1e4, 1e4}, .unit = "m",
        .help =
            "Of the level that the pointer points at, above its feet. At that of its shots, they pass under the pointer."),
    WU_FIELD(aim, on_solids, .help = "The pointer points at the solid under it, if there is one."),
    WU_FIELD_OF(aim, mask, &wu_layers_type, .initial = "[\"world\"]",
                .help = "The layers of those."),
    WU_FIELD(aim, reach, .initial = "4", .range = {0, 1e4}, .unit = "m",
             .help = "How far away the place is, unless the pointer gives it."),
    WU_FIELD(aim, dead_zone, .initial = "0.3", .range = {0, 1},
             .help = "A smaller tilt of the stick is none."),
    WU_FIELD(aim, holds,
             .help = "It keeps its way when the stick is let go. Else it then turns as it moves."),
    WU_FIELD_OF(aim, marker, &wu_target_type,
                .help = "An entity that it keeps at the place, to show it or to be shot at."),
    WU_FIELD_OF(aim, by, &means_type, .state = true, .help = "What it goes by."),
    WU_FIELD(aim, place, .state = true, .unit = "m", .help = "Where it aims."),
    WU_FIELD(aim, way, .state = true, .range = {-2, 2},
             .help = "Toward that: level, and of length 1."),
    WU_FIELD(aim, pointer, .state = true, .unit = "pixels", .help = "Where the pointer was last."),
};
static const wu_component aim_component = {
    {WU_STRUCT("aim", aim, aim_fields),
     .help = "Aims in 3D with the pointer or the right stick, whichever was used last."},
    .needs = {&wu_orientation_component},
};

bool wu_aim_turns(const wu_world *world, wu_entity entity) {
    const aim *self = wu_get(world, entity, &aim_component);
    return self && self->faces && self->by != BY_FACING;
}

static wu_vec tilt_of(const wu_world *world, const aim *self) {
    int player = wu_player_from_zero(self->player);
    wu_vec tilt = wu_vec_of(wu_axis(world, player, wu_action_named(world, "look_left"),
                                    wu_action_named(world, "look_right")),
                            wu_axis(world, player, wu_action_named(world, "look_up"),
                                    wu_action_named(world, "look_down")),
                            0);
    return wu_vec_length(tilt) > self->dead_zone ? tilt : (wu_vec){0};
}

// A key that walks does not take the aim from the mouse, but any use of a controller does.
static int32_t means_of(const wu_world *world, const aim *self, bool tilted) {
    int device = wu_input_now(world)->devices[wu_player_from_zero(self->player)];
    bool moved = !wu_vec_is_zero(wu_vec_subtract(wu_pointer_pixel(world), self->pointer));
    if (!self->enabled) return BY_FACING;
    if (tilted) return BY_STICK;
    if (self->player == 1 && device != WU_CONTROLLER &&
        (moved || device != WU_KEYBOARD || self->by == BY_POINTER))
        return BY_POINTER;
    return self->by == BY_STICK && self->holds ? BY_STICK : BY_FACING;
}

static bool find_pointed(wu_world *world, const wu_eye *eye, wu_entity entity, aim *self,
                         wu_vec from) {
    wu_filter solids = {self->mask, entity};
    return (self->on_solids &&
            wu_screen_to_solid(world, eye, self->pointer, solids, &self->place)) ||
           wu_screen_to_height(eye, wu_screen(world), self->pointer, from.y, &self->place);
}

static void take_aim(wu_world *world, const wu_eye *eye, wu_entity entity, aim *self) {
    wu_vec from = ((const wu_transform *)wu_get(world, entity, &wu_transform_component))->position;
    from.y += self->height;
    wu_vec tilt = tilt_of(world, self), way = self->way;
    self->by = means_of(world, self, !wu_vec_is_zero(tilt));
    self->pointer = wu_pointer_pixel(world);
    bool points = self->by == BY_POINTER && find_pointed(world, eye, entity, self, from);
    if (points) way = wu_level(wu_vec_subtract(self->place, from));
    else if (!wu_vec_is_zero(tilt)) way = wu_screen_way_to_ground(eye, tilt);
    if (self->by == BY_FACING || wu_vec_is_zero(way)) way = wu_facing_of(world, entity);
    self->way = wu_with_length(way, WU_ONE);
    if (!points) self->place = wu_vec_add(from, wu_with_length(way, self->reach));
    wu_transform *marker =
        self->marker ? wu_get(world, wu_target(world, &(wu_cast){entity, entity}, self->marker),
                              &wu_transform_component)
                     : NULL;
    if (marker) marker->position = self->place;
    if (wu_aim_turns(world, entity)) wu_face(world, entity, way);
}

// Before machines and scripts, so that a tap's shot flies true; and by the view that the player has
// seen, since bodies and cameras move later.
static void take_aims(wu_world *world) {
    if (!wu_pool_of(world, &aim_component)->count || !wu_is_3d(world) ||
        wu_input_holder(world).generation)
        return;
    wu_eye eye = wu_steady_eye(world);
    WU_EACH (it, world, &aim_component) take_aim(world, &eye, it.entity, it.data);
}

void wu_add_aim(wu_registry *registry) {
    static const wu_system system = {"aims", WU_PHASE_CONTROL, take_aims};
    wu_add_component(registry, &aim_component);
    wu_add_system(registry, &system);
}
