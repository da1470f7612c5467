// A body takes a step for each stride that it walks, which sounds like what is underfoot: from the
// side or in 3D, the solid that it stands on; from above or on a ladder, the tile that it is in.
#include "blocks/sound/sound.h"

#include "blocks/stock.h"
#include "data/kind.h"
#include "windup/physics.h"
#include "world/tiles.h"

static const char stepped[] = "stepped";

typedef struct {
    wu_list sound, materials;
    wu_fixed stride;
    wu_voicing voicing;
    wu_fixed left;
    bool airborne;
    wu_name material;
    bool is_cued, is_due; // by an animation, earlier in this tick
} footsteps;

static const wu_type materials_type = {WU_TABLE(&wu_sounds_type)};

static const wu_field footsteps_fields[] = {
    WU_FIELD_OF(footsteps, sound, &wu_sounds_type, .help = "Of a step on any other material."),
    WU_FIELD_OF(footsteps, materials, &materials_type, .help = "The sound of a step on each."),
    WU_FIELD(footsteps, stride, .initial = "24", .in_3d = "1.2", .range = {0.01, 1e6}, .unit = "px",
             .help = "How far it goes from one step to the next."),
    WU_VOICING_FIELDS(footsteps, "1.5"),
    WU_FIELD(footsteps, left, .state = true, .range = {0, 1e6}, .unit = "px",
             .help = "How far it is to the next step."),
    WU_FIELD(footsteps, airborne, .state = true, .help = "It will take a step when it lands."),
    WU_FIELD(footsteps, material, .state = true, .help = "What its last step was on."),
};
static const wu_component footsteps_component = {
    {WU_STRUCT("footsteps", footsteps, footsteps_fields), .short_for = "sound",
     .help = "Makes a body's steps heard, by the material under them."},
    .needs = {&wu_body_component},
};

typedef struct {
    wu_vec size, offset;
    wu_name material;
} ground;

static const wu_field ground_fields[] = {
    WU_FIELD(ground, size, .initial = "[16, 16]", .range = {0, 1e7}, .unit = "px", .fitted = true,
             .help = "Its width and height."),
    WU_FIELD(ground, offset, .range = {-1e7, 1e7}, .unit = "px",
             .help = "From the entity's position to the middle of the box's base."),
    WU_FIELD(ground, material, .help = "What a step in it is on."),
};
static const wu_component ground_component = {
    {WU_STRUCT("ground_material", ground, ground_fields),
     .help = "In 2D: a box in which footsteps hear this material, whatever lies there."},
};

// Where such boxes overlap, the newest counts.
static wu_name ground_at(const wu_world *world, wu_vec place) {
    wu_name material = NULL;
    WU_EACH (it, world, &ground_component) {
        const ground *box = it.data;
        const wu_transform *transform = wu_get(world, it.entity, &wu_transform_component);
        wu_vec way = wu_vec_subtract(place, wu_vec_add(transform->position, box->offset));
        if (2 * wu_abs(way.x) <= box->size.x && way.y < 0 && way.y >= -box->size.y - 1)
            material = box->material;
    }
    return material;
}

// That of the frontmost tile that has one, or whose layer has.
static wu_name material_at(const wu_world *world, wu_vec place) {
    const wu_map *map = wu_scene_map(world);
    for (int i = map ? map->layer_count - 1 : -1; i >= 0; i--) {
        if (map->layers[i].sort != WU_LAYER_TILES) continue;
        uint32_t tile = wu_tile_in(world, wu_cell_at(world, i, place)) & WU_TILE_BITS;
        if (!tile) continue;
        if (map->tiles[tile].surface.material) return map->tiles[tile].surface.material;
        if (map->layers[i].surface.material) return map->layers[i].surface.material;
    }
    return NULL;
}

static void take_step(wu_world *world, wu_entity entity, footsteps *self, const wu_body *body) {
    const wu_transform *transform = wu_get(world, entity, &wu_transform_component);
    wu_vec soles = wu_vec_add(transform->position, body->offset);
    soles.y--; // a box does not hold its lower edge
    bool flat = wu_environment_of(world)->up == WU_UP_IS_MINUS_Y;
    self->material = body->grounded ? body->material : flat ? material_at(world, soles) : NULL;
    wu_name laid_over = flat ? ground_at(world, soles) : NULL;
    if (laid_over) self->material = laid_over;
    const wu_list *sounds = &self->sound;
    const wu_entry *entries = self->materials.items;
    for (int i = 0; i < self->materials.count; i++)
        if (entries[i].key == self->material) sounds = entries[i].value;
    wu_play_one_of(world, *sounds, &self->voicing, entity);
    wu_emit_event(world, (wu_event){stepped, entity, .detail = self->material});
}

// It goes by the body's own velocity, so riding a lift or pushing at a wall takes no steps.
static void walk(wu_world *world, wu_entity entity, footsteps *self, const wu_body *body) {
    bool lands = self->airborne && body->grounded;
    bool treads = body->grounded || body->motion == WU_RUNNING || body->motion == WU_CLIMBING ||
                  body->motion == WU_PUSHING || body->motion == WU_PULLING;
    self->airborne = !body->grounded && (body->motion == WU_JUMPING || body->motion == WU_FALLING);
    wu_vec velocity = body->velocity;
    if (body->grounded) velocity.y = 0;
    wu_fixed way = treads && !self->airborne ? wu_per_tick(wu_vec_length(velocity)) : 0;
    // The first step comes soon after setting off, but not at once, or tapping would rattle.
    self->left = way ? self->left - way : self->stride / 4;
    bool is_due = self->is_cued ? self->is_due : self->left <= 0;
    if (self->is_cued) self->left = self->stride;
    self->is_cued = self->is_due = false;
    if (!is_due && !lands) return;
    self->left = wu_clamp(self->left + self->stride, 1, self->stride);
    take_step(world, entity, self, body);
}

void wu_cue_footsteps(wu_world *world, wu_entity entity, bool is_due) {
    footsteps *self = wu_get(world, entity, &footsteps_component);
    if (!self) return;
    self->is_cued = true;
    self->is_due |= is_due;
}

static void take_steps(wu_world *world) {
    WU_EACH (it, world, &footsteps_component) {
        const wu_body *body = wu_get(world, it.entity, &wu_body_component);
        if (body) walk(world, it.entity, it.data, body);
    }
}

void wu_add_footsteps(wu_registry *registry) {
    static const wu_system system = {"footsteps", WU_PHASE_ANIMATE, take_steps};
    wu_add_event(registry, stepped,
                 "An entity with \"footsteps\" has taken one. The detail is the material.");
    wu_add_component(registry, &footsteps_component);
    wu_add_component(registry, &ground_component);
    wu_add_system(registry, &system);
}
