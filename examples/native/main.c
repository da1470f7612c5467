// A game with a block of its own in C. The program is the whole `windup` tool, and each of its
// commands knows the block: `orbits run game`, `orbits check game`, `orbits test game`.
#include <windup/windup.h>

// A magnet pulls every body that is within its reach.
typedef struct {
    wu_fixed pull, reach;
} magnet;

static const wu_field magnet_fields[] = {
    WU_FIELD(magnet, pull, .initial = "120", .range = {-1e4, 1e4}, .unit = "px/s²",
             .help = "How hard."),
    WU_FIELD(magnet, reach, .initial = "200", .range = {0, 1e4}, .unit = "px", .help = "How far."),
};

static const wu_component magnet_component = {
    .type = {WU_STRUCT("magnet", magnet, magnet_fields), .help = "Pulls bodies toward it."},
};

static wu_vec place_of(const wu_world *world, wu_entity entity) {
    const wu_transform *transform = wu_get(world, entity, &wu_transform_component);
    return transform->position;
}

// Fixed point and no state outside components: that is all it takes to replay and rewind.
static void pull_bodies(wu_world *world) {
    WU_EACH (source, world, &magnet_component) {
        const magnet *magnet = source.data;
        WU_EACH (pulled, world, &wu_body_component) {
            wu_body *body = pulled.data;
            wu_vec way =
                wu_vec_subtract(place_of(world, source.entity), place_of(world, pulled.entity));
            wu_fixed distance = wu_vec_length(way), gain = wu_per_tick(magnet->pull);
            if (distance == 0 || distance > magnet->reach) continue;
            body->velocity.x += wu_multiply(gain, wu_divide(way.x, distance));
            body->velocity.y += wu_multiply(gain, wu_divide(way.y, distance));
        }
    }
}

static void add_blocks(wu_registry *registry) {
    static const wu_system system = {
        .name = "magnets", .phase = WU_PHASE_CONTROL, .step = pull_bodies};
    wu_add_importers(registry);
    wu_add_component(registry, &magnet_component);
    wu_add_system(registry, &system);
}

int main(int count, char **words) {
    return wu_main(count, words, add_blocks);
}
