// Where a spawn appears. Shapes lie on the ground: x and y in 2D, and x and z in 3D.
#include "base/maths.h"
#include "blocks/physics/physics.h"
#include "blocks/waves/waves.h"
#include "logic/prefab.h"
#include "world/orientation.h"

#include <math.h>

static void check_place(wu_reader *reader, const wu_node *node, void *value) {
    static const char *const shapes[] = {"ring", "area", "points", "at"};
    wu_spawn_place *place = value;
    int given = 0;
    for (int i = 0; i < WU_COUNT(shapes); i++) given += wu_member(node, shapes[i]).json != NULL;
    place->is_given = true;
    if (given > 1)
        wu_error(reader->problems, wu_node_place(node), "conflict",
                 "this place has %d shapes; give one of \"ring\", \"area\", \"points\" and \"at\"",
                 given);
    if (place->ring.x > place->ring.y)
        wu_error(reader->problems, wu_node_place(node), "conflict",
                 "this ring's inner radius is over its outer; swap them");
}

static const wu_type targets_type = {WU_LIST(&wu_target_type)};

#define LENGTH .range = {0, 1e6}, .unit = "px"

static const wu_field place_fields[] = {
    WU_FIELD_OF(wu_spawn_place, about, &wu_target_type, .initial = "\"self\"",
                .help = "The middle of the ring, area or points."),
    WU_FIELD(wu_spawn_place, offset, .unit = "px", .help = "From there."),
    WU_FIELD(wu_spawn_place, ring, LENGTH, .uniform = true, .help = "Its inner and outer radius."),
    WU_FIELD(wu_spawn_place, area, LENGTH, .uniform = true, .help = "Or a rectangle's sides."),
    WU_FIELD_OF(wu_spawn_place, points, &wu_vec_list_type, .unit = "px",
                .help = "Or one of these offsets."),
    WU_FIELD_OF(wu_spawn_place, at, &targets_type,
                .help = "Or one of these entities or map objects."),
    WU_FIELD(wu_spawn_place, within, LENGTH, .uniform = true,
             .help = "The sides of a rectangle about the spawner, such as the arena."),
    WU_FIELD(wu_spawn_place, distance, LENGTH, .help = "The least from \"away_from\"."),
    WU_FIELD_OF(wu_spawn_place, away_from, &wu_target_type, .initial = "\"player\"",
                .help = "Whom it keeps that distance from."),
};
const wu_type wu_spawn_place_type = {WU_STRUCT("spawn place", wu_spawn_place, place_fields),
                                     .check = check_place, .help = "Where a wave's spawns appear."};

static double share(wu_random *random) {
    return (double)(wu_random_next(random) >> 11) * 0x1p-53;
}

static wu_vec on_ground(const wu_world *world, double across, double along) {
    wu_vec way = {.x = wu_from_double(across)};
    way.axis[wu_is_3d(world) ? 2 : 1] = wu_from_double(along);
    return way;
}

static wu_vec within_shape(const wu_world *world, const wu_spawn_place *place, wu_random *random) {
    if (place->points.count)
        return ((const wu_vec *)place->points.items)[wu_random_below(random, place->points.count)];
    double first = share(random), second = share(random);
    if (place->ring.y <= 0)
        return on_ground(world, (first - 0.5) * place->area.x, (second - 0.5) * place->area.y);
    // Evenly over the ring's area, and so more often near its rim.
    double inner = place->ring.x, outer = place->ring.y;
    double radius = sqrt(inner * inner + first * (outer * outer - inner * inner));
    return on_ground(world, radius * wu_cosine(second * 360), radius * wu_sine(second * 360));
}

static wu_place_fault fault_of(wu_world *world, const wu_cast *cast, const wu_spawn_place *place,
                               const wu_body *body, wu_vec home, wu_vec spot) {
    int along = wu_is_3d(world) ? 2 : 1;
    int down = wu_environment_of(world)->up == WU_UP_IS_MINUS_Y ? 1 : -1;
    if (body &&
        !wu_box_is_free(world, wu_box_on(&spot, &body->offset, &body->size, down), body->mask))
        return WU_PLACE_IS_SOLID;
    if (place->within.x > 0 && wu_abs(spot.x - home.x) > wu_from_double(place->within.x / 2.0))
        return WU_PLACE_IS_OUTSIDE;
    if (place->within.y > 0 &&
        wu_abs(spot.axis[along] - home.axis[along]) > wu_from_double(place->within.y / 2.0))
        return WU_PLACE_IS_OUTSIDE;
    wu_vec other;
    if (!place->distance || !wu_find_place(world, cast, place->away_from, &other))
        return WU_PLACE_WILL_DO;
    if (along == 2) other.y = spot.y;
    return wu_vec_length(wu_vec_subtract(spot, other)) < place->distance ? WU_PLACE_IS_TOO_NEAR
                                                                         : WU_PLACE_WILL_DO;
}

wu_place_fault wu_find_spawn_place(wu_world *world, wu_entity spawner, const wu_spawn_place *place,
                                   const wu_asset *prefab, wu_random *random, int tries,
                                   wu_vec *found) {
    const wu_transform *own = wu_get(world, spawner, &wu_transform_component);
    const wu_body *body = wu_part_of(prefab->data, &wu_body_component);
    const wu_name *targets = place->at.items;
    wu_cast cast = {spawner, spawner};
    wu_place_fault least = WU_PLACE_IS_NOWHERE;
    for (int i = 0; own && i < tries && least != WU_PLACE_WILL_DO; i++) {
        wu_name about =
            place->at.count ? targets[wu_random_below(random, place->at.count)] : place->about;
        wu_vec spot;
        if (!wu_find_place(world, &cast, about, &spot)) continue;
        // A ring about one who jumps stays on the spawner's floor.
        if (wu_is_3d(world) && !place->at.count) spot.y = own->position.y;
        spot = wu_vec_add(wu_vec_add(spot, place->offset), within_shape(world, place, random));
        for (int axis = 0; axis < 3; axis++)
            spot.axis[axis] = wu_clamp(spot.axis[axis], -WU_FARTHEST, WU_FARTHEST);
        wu_place_fault fault = fault_of(world, &cast, place, body, own->position, spot);
        if (fault >= least) continue;
        least = fault;
        *found = spot;
    }
    return least;
}
