// Actions that change cubes, a condition that looks at one, and their events.
#include "blocks/land/editing.h"

#include "blocks/crowds/crowd.h"
#include "blocks/land/loaded.h"
#include "blocks/stock.h"
#include "collide/box.h"
#include "logic/actions.h"
#include "windup/physics.h"

#include <stdlib.h>

static const char cube_removed[] = "cube_removed", cube_placed[] = "cube_placed",
                  cube_refused[] = "cube_refused";
static const char unloaded[] = "unloaded", outside[] = "outside", occupied[] = "occupied";

// An event has no place, so its other party is an entity that stands in the cube for a moment.
typedef struct {
    int32_t ticks;
} site;

static const wu_field site_fields[] = {
    WU_FIELD(site, ticks, .state = true, .unit = "ticks", .help = "How long it has been there."),
};
static const wu_component site_component = {
    {WU_STRUCT("cube_site", site, site_fields),
     .help = "Marks a cube that an event is about, until that has been answered."},
    .engine_only = true,
};

static wu_entity mark_site(wu_world *world, wu_cube_place place) {
    wu_entity entity = wu_spawn(world, wu_foot_of_cube(place));
    wu_add(world, entity, &site_component, NULL);
    return entity;
}

static void clear_sites(wu_world *world) {
    WU_EACH (it, world, &site_component)
        if (((site *)it.data)->ticks++) wu_despawn(world, it.entity);
}

static wu_box box_of_cubes(wu_cube_place from, wu_cube_place to) {
    return (wu_box){wu_vec_of(wu_whole(from.x), wu_whole(from.y), wu_whole(from.z)),
                    wu_vec_of(wu_whole(to.x + 1), wu_whole(to.y + 1), wu_whole(to.z + 1))};
}

typedef WU_ARRAY(wu_box) boxes;

// Of the bodies, solids and members of crowds in a region. A body on no layer is in nobody's way.
static boxes occupants_of(const wu_world *world, wu_box region) {
    static const wu_component *const sorts[] = {&wu_body_component, &wu_solid_component,
                                                &wu_crowd_component};
    boxes found = {0};
    for (int i = 0; i < WU_COUNT(sorts); i++) {
        WU_EACH (it, world, sorts[i]) {
            wu_box box;
            if (!i && !((const wu_body *)it.data)->layers) continue;
            if (wu_box_of(world, it.entity, &box) && wu_boxes_overlap(&box, &region))
                *WU_PUSH(&found) = box;
        }
    }
    return found;
}

static const char *refusal_among(const wu_world *world, wu_cube_place place, wu_cube cube,
                                 const boxes *occupants) {
    const wu_loaded_land *land = wu_loaded_land_of(world);
    const wu_cube_kind *present = wu_cube_kind_at(world, place);
    if (!present) return unloaded;
    if (place.y < 0 || place.y >= land->height) return outside;
    if (present->solid || !wu_kinds_of(land)->kinds[cube].solid) return NULL;
    wu_box box = box_of_cubes(place, place);
    for (int i = 0; i < occupants->count; i++)
        if (wu_boxes_overlap(&occupants->items[i], &box)) return occupied;
    return NULL;
}

const char *wu_cube_refusal(wu_world *world, wu_cube_place place, wu_cube cube) {
    boxes occupants = occupants_of(world, box_of_cubes(place, place));
    const char *refusal = refusal_among(world, place, cube, &occupants);
    free(occupants.items);
    return refusal;
}

static void write_at(wu_world *world, wu_cube_place place, wu_cube cube) {
    const wu_loaded_land *land = wu_loaded_land_of(world);
    wu_write_cube(world, land, wu_loaded_chunk_at(land, wu_chunk_key_of(place.x, place.z)),
                  wu_cube_index(place.x, place.y, place.z), cube);
}

const char *wu_set_cube(wu_world *world, wu_cube_place place, wu_cube cube, wu_entity by) {
    const char *refusal = wu_cube_refusal(world, place, cube);
    wu_cube before = wu_cube_at(world, place);
    if (!refusal && before == cube) return NULL;
    wu_entity where = mark_site(world, place);
    if (refusal) {
        wu_emit_event(world, (wu_event){cube_refused, by, where, refusal});
        return refusal;
    }
    write_at(world, place, cube);
    const wu_cube_kind *kinds = wu_kinds_of(wu_loaded_land_of(world))->kinds;
    if (before) wu_emit_event(world, (wu_event){cube_removed, by, where, kinds[before].name});
    if (cube) wu_emit_event(world, (wu_event){cube_placed, by, where, kinds[cube].name});
    return NULL;
}

int wu_fill_cubes(wu_world *world, wu_cube_place from, wu_cube_place to, wu_cube cube) {
    wu_cube_place low = {wu_min(from.x, to.x), wu_min(from.y, to.y), wu_min(from.z, to.z)}, at;
    wu_cube_place high = {wu_max(from.x, to.x), wu_max(from.y, to.y), wu_max(from.z, to.z)};
    double count =
        (double)(high.x - low.x + 1) * (double)(high.y - low.y + 1) * (double)(high.z - low.z + 1);
    if (count > WU_MOST_CUBES_FILLED) return -1;
    wu_charge(world, (int64_t)count);
    boxes occupants = occupants_of(world, box_of_cubes(low, high));
    int changed = 0;
    for (at.y = low.y; at.y <= high.y; at.y++) {
        for (at.z = low.z; at.z <= high.z; at.z++) {
            for (at.x = low.x; at.x <= high.x; at.x++) {
                if (wu_cube_at(world, at) == cube || refusal_among(world, at, cube, &occupants))
                    continue;
                write_at(world, at, cube);
                changed++;
            }
        }
    }
    free(occupants.items);
    return changed;
}

enum { AT_PLACE, AT_PICKED, AT_BESIDE };

typedef struct {
    wu_name cube, near;
    int32_t at;
    wu_vec offset, to;
} spot;

static const wu_type at_type = {WU_ENUM("place", "picked", "beside"), .name = "cube spot",
                                .help = "Which cube is meant, of those that an entity leads to."};

#define SPOT_FIELDS                                                                                               \
    WU_FIELD_OF(spot, cube, &wu_cube_name_type, .initial = "\"air\"", .help = "A kind's name."),                  \
        WU_FIELD_OF(spot, near, &wu_target_type, .initial = "\"self\"",                                           \
                    .help = "By whom the cube is found; the scene is at the origin."),                            \
        WU_FIELD_OF(                                                                                              \
            spot, at, &at_type,                                                                                   \
            .help =                                                                                               \
                "At its place; or the cube that its \"cube_picker\" has in reach; or the one before that face."), \
        WU_FIELD(spot, offset, .unit = "m", .help = "From there to any point of the cube.")

static const wu_field spot_fields[] = {SPOT_FIELDS};
static const wu_field fill_fields[] = {
    SPOT_FIELDS,
    WU_FIELD(spot, to, .required = true, .unit = "m",
             .help = "The same as \"offset\", for the cube in the opposite corner."),
};

// Gives the place before the offset. False if there is none just now.
static bool find_spot(wu_world *world, const wu_cast *cast, const spot *order, wu_vec *place,
                      wu_cube *cube) {
    const wu_land *land = wu_land_of(world);
    int kind = land ? wu_cube_named(land->cubes->data, order->cube) : -1;
    wu_guess guess = {.word = order->cube ? order->cube : ""};
    if (!land) wu_fail(world, "this scene has no cubes; give it a \"land\"");
    else if (kind < 0)
        wu_fail(world, "\"%s\" is no kind of cube; %s", guess.word,
                wu_cube_advice(&guess, land->cubes->data));
    if (kind < 0) return false;
    *cube = (wu_cube)kind;
    if (order->at == AT_PLACE) return wu_find_place(world, cast, order->near, place);
    wu_entity near = wu_target(world, cast, order->near);
    const wu_cube_picker *picker = wu_get(world, near, &wu_cube_picker_component);
    if (!picker && wu_alive(world, near))
        wu_fail(world, "nothing is picked by an entity without a \"cube_picker\"; give it one");
    if (picker) *place = order->at == AT_PICKED ? picker->place : picker->beside;
    return picker && picker->in_reach;
}

static wu_cube_place cube_from(wu_vec place, wu_vec offset) {
    return wu_cube_place_of(wu_vec_add(place, offset));
}

static void run_set(wu_world *world, wu_cast *cast, const void *data) {
    const spot *order = data;
    wu_vec place;
    wu_cube cube;
    if (find_spot(world, cast, order, &place, &cube))
        wu_set_cube(world, cube_from(place, order->offset), cube, cast->self);
}

static void run_fill(wu_world *world, wu_cast *cast, const void *data) {
    const spot *order = data;
    wu_vec place;
    wu_cube cube;
    if (find_spot(world, cast, order, &place, &cube) &&
        wu_fill_cubes(world, cube_from(place, order->offset), cube_from(place, order->to), cube) <
            0)
        wu_fail(world, "\"fill_cubes\" takes %d cubes at most; fill it in parts",
                WU_MOST_CUBES_FILLED);
}

static bool cube_is_there(wu_world *world, const wu_cast *cast, const void *data) {
    const spot *order = data;
    wu_vec place;
    wu_cube cube;
    return find_spot(world, cast, order, &place, &cube) &&
           wu_cube_kind_at(world, cube_from(place, order->offset)) &&
           wu_cube_at(world, cube_from(place, order->offset)) == cube;
}

static bool cube_fits(wu_world *world, const wu_cast *cast, const void *data) {
    const spot *order = data;
    wu_vec place;
    wu_cube cube;
    return find_spot(world, cast, order, &place, &cube) &&
           !wu_cube_refusal(world, cube_from(place, order->offset), cube);
}

void wu_add_cube_edits(wu_registry *registry) {
    static const wu_action actions[] = {
        {{WU_STRUCT("set_cube", spot, spot_fields), .short_for = "cube",
          .help = "Changes one cube of the land, unless that is refused."},
         run_set},
        {{WU_STRUCT("fill_cubes", spot, fill_fields),
          .help = "Changes a box of cubes, with no events. It leaves out those that are refused."},
         run_fill},
    };
    static const wu_condition conditions[] = {
        {{WU_STRUCT("cube", spot, spot_fields), .short_for = "cube",
          .help = "A cube of the land is of this kind."},
         cube_is_there},
        {{WU_STRUCT("cube_fits", spot, spot_fields), .short_for = "cube",
          .help = "\"set_cube\" would not be refused."},
         cube_fits},
    };
    static const wu_system system = {"clear_cube_sites", WU_PHASE_CAMERA, clear_sites,
                                     .unpaused = true};
    wu_intern_static(registry, unloaded);
    wu_intern_static(registry, outside);
    wu_intern_static(registry, occupied);
    wu_add_component(registry, &site_component);
    wu_add_system(registry, &system);
    for (int i = 0; i < WU_COUNT(actions); i++) wu_add_action(registry, &actions[i]);
    for (int i = 0; i < WU_COUNT(conditions); i++) wu_add_condition(registry, &conditions[i]);
    wu_add_event(
        registry, cube_removed,
        "An entity has taken a cube away or replaced it. The detail is its kind, and the other stands where it was.");
    wu_add_event(
        registry, cube_placed,
        "An entity has set a cube that is not air. The detail is its kind, and the other stands in it.");
    wu_add_event(
        registry, cube_refused,
        "An entity could not set the cube that the other stands in. The detail is \"occupied\", \"unloaded\" or \"outside\".");
}
