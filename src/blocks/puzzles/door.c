// A door is a solid that slides aside while its switches are on. It waits for whoever is in its
// way.
#include "blocks/puzzles/room.h"
#include "blocks/puzzles/switch.h"
#include "blocks/stock.h"
#include "logic/persistent.h"
#include "logic/tenants.h"

static const char opening[] = "door_opening", closing[] = "door_closing", opened[] = "door_opened",
                  closed[] = "door_closed";

typedef struct {
    wu_list switches;
    int32_t needs;
    wu_vec slide, travelled;
    wu_fixed seconds, openness;
    bool latches, inverted, open, was_open;
    wu_place place; // of its switches in a file, for `check`
} door;

enum { ALL, ANY };
static const wu_type needs_type = {WU_ENUM("all", "any")};
static const wu_type switches_type = {WU_LIST(&wu_target_type)};

static const wu_field door_fields[] = {
    WU_FIELD_OF(door, switches, &switches_type,
                .help = "Their names or ids. With none, set \"open\" yourself."),
    WU_FIELD_OF(door, needs, &needs_type, .help = "How many of them must be on."),
    WU_FIELD(door, inverted, .help = "They close it, and do not open it."),
    WU_FIELD(door, latches, .help = "Once it has begun to open, it never closes."),
    WU_FIELD(door, slide, .turns = WU_TURNS_AS_WAY, .range = {-1e6, 1e6}, .unit = "px",
             .help = "From closed to open; without it, up by its own height."),
    WU_FIELD(door, seconds, .initial = "0.5", .range = {0, 600}, .unit = "s",
             .help = "How long that takes."),
    WU_FIELD(door, open, .persistent = true, .help = "It is open, or on its way there."),
    WU_FIELD(door, openness, .state = true, .persistent = true, .range = {0, 1},
             .help = "How far it has come."),
    WU_FIELD(door, was_open, .state = true, .help = "What its last event told."),
    WU_FIELD(door, travelled, .state = true, .unit = "px", .help = "From where it is closed."),
};

static void note_place(wu_reader *reader, const wu_node *node, void *value) {
    wu_node switches = json_is_array(node->json) ? *node : wu_member(node, "switches");
    if (!switches.json) return;
    wu_place *place = &((door *)value)->place;
    *place = wu_node_place(&switches);
    place->path = wu_intern(reader->registry, place->path);
}

static void start_door(wu_world *world, wu_entity entity);
static void settle_door(wu_world *world, wu_entity entity);

static const wu_component door_component = {
    {WU_STRUCT("door", door, door_fields), .short_for = "switches", .check = note_place,
     .help =
         "Slides its solid aside while its switches are on, never crushes, and is kept in saves."},
    .needs = {&wu_solid_component},
    .role = "controller",
    .start = start_door,
    .settle = settle_door,
};

// From where it is to where it would be.
static wu_vec way_to(const wu_world *world, wu_entity entity, const door *self, wu_fixed openness) {
    const wu_solid *solid = wu_get(world, entity, &wu_solid_component);
    wu_vec slide = self->slide;
    if (wu_vec_is_zero(slide) && solid) slide.y = -wu_down_in(world) * solid->size.y;
    for (int axis = 0; axis < WU_AXES; axis++)
        slide.axis[axis] = wu_multiply(slide.axis[axis], openness);
    return wu_vec_subtract(slide, self->travelled);
}

static void slide_to(wu_world *world, wu_entity entity, door *self, wu_fixed openness,
                     bool at_once) {
    wu_transform *transform = wu_get(world, entity, &wu_transform_component);
    wu_vec way = way_to(world, entity, self, openness);
    transform->position = wu_vec_add(transform->position, way);
    if (at_once) transform->previous = wu_vec_add(transform->previous, way);
    self->travelled = wu_vec_add(self->travelled, way);
    self->openness = openness;
}

static void start_door(wu_world *world, wu_entity entity) {
    door *self = wu_get(world, entity, &door_component);
    self->was_open = self->open;
    slide_to(world, entity, self, self->openness, true);
}

static bool should_be_open(const wu_world *world, wu_entity entity, const door *self) {
    if (self->latches && (self->open || self->was_open)) return true;
    if (!self->switches.count) return self->open;
    int on = 0;
    for (int i = 0; i < self->switches.count; i++)
        on += wu_is_switched_on(world, &(wu_cast){entity, entity},
                                ((const wu_name *)self->switches.items)[i]);
    return (self->needs == ANY ? on > 0 : on == self->switches.count) != self->inverted;
}

// As it opens it lifts and shoves those who have room to go. As it closes it touches nobody.
static bool has_room(wu_world *world, wu_entity entity, wu_vec way, bool opens) {
    static const int axes[] = {WU_X, WU_Z, WU_Y};
    wu_advance advance = {entity, .shoves_all = opens};
    if (!wu_box_of(world, entity, &advance.box)) return true;
    wu_movers movers = wu_movers_now(world);
    for (int i = 0; i < WU_AXES; i++) {
        wu_fixed distance = way.axis[axes[i]];
        if (wu_room_among_bodies(world, &movers, &advance, axes[i], distance, NULL) != distance)
            return false;
        wu_shift_box(&advance.box, axes[i], distance);
    }
    return true;
}

static void move_door(wu_world *world, wu_entity entity, door *self) {
    self->open = should_be_open(world, entity, self);
    if (self->open != self->was_open)
        wu_emit(world, self->open ? opening : closing, entity, WU_NOBODY);
    self->was_open = self->open;
    wu_fixed goal = self->open ? WU_ONE : 0;
    wu_fixed next =
        wu_approach(self->openness, goal, WU_ONE / wu_max(wu_ticks(self->seconds), 1) + 1);
    if (self->openness == goal ||
        !has_room(world, entity, way_to(world, entity, self, next), self->open))
        return;
    slide_to(world, entity, self, next, false);
    if (next == goal) wu_emit(world, self->open ? opened : closed, entity, WU_NOBODY);
}

static void move_doors(wu_world *world) {
    WU_EACH (it, world, &door_component) move_door(world, it.entity, it.data);
}

// One that starts open is not seen to open. One that was left half way goes on from there.
static void settle_door(wu_world *world, wu_entity entity) {
    door *self = wu_get(world, entity, &door_component);
    bool open = should_be_open(world, entity, self);
    if (wu_was_restored(world, entity) && open == self->was_open) return;
    self->was_open = self->open = open;
    slide_to(world, entity, self, open ? WU_ONE : 0, true);
}

static void settle_doors(wu_world *world) {
    WU_EACH (it, world, &door_component)
        if (!wu_was_restored(world, it.entity)) settle_door(world, it.entity);
}

static void review_link(const wu_scene *scene, const door *self, wu_name name,
                        wu_registry *registry, wu_problems *problems) {
    // A name that nothing in the game has is warned of already.
    if (!name || !wu_is_declared(registry, wu_target_type.family, name)) return;
    const wu_placement *placements = scene->placements.items;
    const wu_placement *in_room = wu_look_up_sorted(scene->directory, name);
    if (in_room && wu_part_of(&in_room->prefab, &wu_switch_component)) return;
    bool placed = in_room != NULL;
    for (int i = 0; i < scene->placements.count; i++) {
        if (placements[i].prefab.name != name && placements[i].id != name) continue;
        if (wu_part_of(&placements[i].prefab, &wu_switch_component)) return;
        placed = true;
    }
    wu_warn(
        problems, self->place, "no-switch",
        placed
            ? "\"%s\" is no switch, so it is never on; give it a \"switch\" or a \"plate\""
            : "this door's scene has no \"%s\"; place it there, or name a spawned one as \"$key\"",
        name);
}

static void review_doors(const wu_scene *scene, wu_registry *registry, wu_problems *problems) {
    const wu_placement *placements = scene->placements.items;
    for (int i = 0; i < scene->placements.count; i++) {
        const door *self = wu_part_of(&placements[i].prefab, &door_component);
        for (int j = 0; self && j < self->switches.count; j++)
            review_link(scene, self, ((const wu_name *)self->switches.items)[j], registry,
                        problems);
    }
}

void wu_add_door(wu_registry *registry) {
    static const wu_system system = {"doors", WU_PHASE_MOVE, move_doors, .begin = settle_doors};
    static const wu_scene_review review = {"doors", review_doors};
    wu_add_component(registry, &door_component);
    wu_add_system(registry, &system);
    wu_add_scene_review(registry, &review);
    wu_add_event(registry, opening, "A door has been told to open.");
    wu_add_event(registry, opened, "A door has come all the way open.");
    wu_add_event(registry, closing, "A door has been told to close.");
    wu_add_event(registry, closed, "A door has come all the way shut.");
}
