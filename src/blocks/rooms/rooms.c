// The scene's "rooms": follows the hero, and keeps that room and its neighbours active.
#include "blocks/rooms/room_source.h"
#include "blocks/rooms/tenancy.h"

#include "blocks/physics/physics.h"
#include "blocks/rooms/plan_parts.h"
#include "blocks/stock.h"
#include "logic/action_review.h"
#include "logic/ledger.h"
#include "logic/tenants.h"

static const char room_entered[] = "room_entered", room_left[] = "room_left";

// The hero has left a room once a point this high on them is this far beyond it, so that to stand
// on a threshold, or on the floor above, changes nothing.
static const wu_fixed knee = WU_ONE / 2, threshold = WU_ONE / 4;

static const wu_field rooms_fields[] = {
    WU_FIELD_OF(wu_rooms, plan, &wu_plan_file_type, .required = true, .help = "A .plan.json."),
    WU_FIELD_OF(wu_rooms, follows, &wu_target_type, .initial = "\"player\"",
                .help = "Whose room is the current one. The scene places or spawns it."),
    WU_FIELD(wu_rooms, linger, .initial = "2", .range = {0, 3600}, .unit = "s",
             .help = "How long a room stays active once it is no neighbour of the current one."),
    WU_FIELD(wu_rooms, current, .state = true, .help = "The current room's id."),
};
const wu_component wu_rooms_component = {
    {WU_STRUCT("rooms", wu_rooms, rooms_fields), .short_for = "plan",
     .help = "Makes the scene a seamless world of rooms, whose entities come and go."},
    .scene_only = true,
};

static const wu_field active_fields[] = {
    WU_FIELD(wu_active_room, id, .state = true, .help = "As the plan has it."),
    WU_FIELD(wu_active_room, ticks_unwanted, .state = true, .unit = "ticks",
             .help = "Since it was last the current room, or a neighbour of that."),
};
const wu_component wu_active_room_component = {
    {WU_STRUCT("active_room", wu_active_room, active_fields),
     .help = "Marks the entity that stands for a room while that is active."},
    .engine_only = true,
};

static wu_rooms *rooms_of(const wu_world *world) {
    return wu_get(world, wu_scene_entity(world), &wu_rooms_component);
}

const wu_plan *wu_plan_of(const wu_world *world) {
    const wu_rooms *rooms = rooms_of(world);
    return rooms && rooms->plan ? rooms->plan->data : NULL;
}

wu_entity wu_followed_by_rooms(const wu_world *world) {
    const wu_rooms *rooms = rooms_of(world);
    wu_entity scene = wu_scene_entity(world);
    return rooms ? wu_target(world, &(wu_cast){scene, scene}, rooms->follows) : WU_NOBODY;
}

const wu_room *wu_current_room(const wu_world *world) {
    const wu_plan *plan = wu_plan_of(world);
    return plan ? wu_room_named(plan, rooms_of(world)->current) : NULL;
}

const wu_room *wu_room_of(const wu_world *world, wu_entity entity) {
    const wu_plan *plan = wu_plan_of(world);
    const wu_transform *transform = plan ? wu_get(world, entity, &wu_transform_component) : NULL;
    if (!transform) return NULL;
    return wu_same(entity, wu_followed_by_rooms(world)) ? wu_current_room(world)
                                                        : wu_room_at(plan, transform->position);
}

bool wu_in_same_room(const wu_world *world, wu_entity one, wu_entity other) {
    return wu_room_of(world, one) == wu_room_of(world, other);
}

// Visits lie in the ledger under the plan's path, where no tick has to hash them one by one.
bool wu_was_room_visited(const wu_world *world, const wu_room *room) {
    return room && wu_has_ledger_entry(world, wu_plan_of(world)->path, room->id);
}

static bool is_near(const wu_room *room, wu_vec point) {
    wu_vec reach = wu_vec_of(threshold, threshold, threshold);
    wu_box around = {wu_vec_subtract(point, reach), wu_vec_add(point, reach)};
    for (int i = 0; i < room->shape.count; i++)
        if (wu_boxes_overlap(&((const wu_room_box *)room->shape.items)[i].box, &around))
            return true;
    return false;
}

static void activate_around(wu_world *world, const wu_plan *plan, const wu_room *room) {
    for (int i = -1; i < room->neighbours.count && wu_plan_of(world) == plan; i++) {
        const wu_room *next = i < 0 ? room : &plan->rooms[((const int *)room->neighbours.items)[i]];
        wu_active_room *active =
            wu_get(world, wu_entity_of_room(world, next), &wu_active_room_component);
        if (active) active->ticks_unwanted = 0;
        else wu_activate_room(world, next, world);
    }
}

static void cross(wu_world *world, const wu_plan *plan, wu_entity hero, const wu_room *from,
                  const wu_room *to) {
    rooms_of(world)->current = to->id;
    activate_around(world, plan, to);
    if (from)
        wu_emit_event(world, (wu_event){room_left, wu_entity_of_room(world, from), hero, from->id});
    wu_entity own = wu_entity_of_room(world, to);
    bool is_first = !wu_has_ledger_entry(world, plan->path, to->id);
    wu_emit_event(world, (wu_event){room_entered, own, hero, to->id, is_first ? WU_ONE : 0});
    // They run before the visit is noted, so that they can tell the first from the rest.
    wu_run(world, &(wu_cast){own, own, hero, room_entered, to->id}, to->file->enter);
    if (is_first) wu_set_ledger_entry(world, plan->path, to->id, json_string("visited"));
}

static void follow_hero(wu_world *world) {
    const wu_plan *plan = wu_plan_of(world);
    wu_entity hero = plan ? wu_followed_by_rooms(world) : WU_NOBODY;
    const wu_transform *transform = wu_get(world, hero, &wu_transform_component);
    if (!transform) return;
    wu_vec point = wu_vec_add(transform->position, wu_vec_of(0, knee, 0));
    wu_remove(world, hero, &wu_tenant_component); // a room's checkpoint may have spawned it
    const wu_room *from = wu_current_room(world);
    const wu_room *to = from && is_near(from, point) ? NULL : wu_room_at(plan, point);
    if (to) cross(world, plan, hero, from, to);
}

static void begin(wu_world *world) {
    wu_entity hero = wu_followed_by_rooms(world);
    wu_vec place;
    if (wu_expected_start(world, hero, &place)) wu_teleport(world, hero, place);
    follow_hero(world);
}

// At most one room goes in a tick, and none while a cutscene runs, which may be that room's.
static void keep_rooms(wu_world *world) {
    follow_hero(world);
    const wu_room *current = wu_current_room(world), *oldest = NULL;
    if (!current || !wu_world_runs(world)) return;
    const wu_plan *plan = wu_plan_of(world);
    int64_t longest = wu_ticks(rooms_of(world)->linger);
    WU_EACH (it, world, &wu_active_room_component) {
        wu_active_room *active = it.data;
        active->ticks_unwanted += active->ticks_unwanted < INT32_MAX;
    }
    activate_around(world, plan, current);
    if (wu_pool_of(world, &wu_modal_component)->count || wu_plan_of(world) != plan) return;
    WU_EACH (it, world, &wu_active_room_component) {
        const wu_active_room *active = it.data;
        if (active->ticks_unwanted <= longest) continue;
        longest = active->ticks_unwanted;
        oldest = wu_room_named(plan, active->id);
        if (!oldest) wu_despawn(world, it.entity); // a hot reload has taken it from the plan
    }
    if (oldest) wu_put_room_away(world, oldest);
}

static const wu_tree *solids_of(const wu_world *world) {
    const wu_plan *plan = wu_plan_of(world);
    return plan ? &plan->solids : NULL;
}

static wu_list directory_of(const wu_prefab *scene) {
    const wu_rooms *rooms = wu_part_of(scene, &wu_rooms_component);
    return rooms && rooms->plan ? ((const wu_plan *)rooms->plan->data)->directory : (wu_list){0};
}

static void review_scene(const wu_scene *scene, wu_registry *registry, wu_problems *problems) {
    const wu_rooms *rooms = wu_part_of(&scene->prefab, &wu_rooms_component);
    const wu_plan *plan = rooms && rooms->plan ? rooms->plan->data : NULL;
    for (int i = 0; plan && i < plan->room_count; i++) {
        const wu_room_file *file = plan->rooms[i].file;
        for (int j = 0; j < file->placements.count; j++) {
            const wu_prefab *prefab = &((const wu_placement *)file->placements.items)[j].prefab;
            wu_place place = {file->place.path};
            wu_review_parts(prefab, &scene->prefab, place, registry, problems);
            if (prefab->name && prefab->name == rooms->follows)
                wu_warn(
                    problems, place, "hero-in-room",
                    "this room places \"%s\", but no room is active until that is there; place it in %s",
                    prefab->name, scene->file);
        }
    }
}

void wu_add_rooms(wu_registry *registry) {
    // Once for the rules to hear of a crossing, and once more for what they have teleported.
    static const wu_system early = {"room_crossings", WU_PHASE_SENSE, follow_hero, .begin = begin};
    static const wu_system late = {"rooms", WU_PHASE_CAMERA, keep_rooms, .unpaused = true};
    static const wu_fixture fixture = {"rooms", solids_of};
    static const wu_directory directory = {"rooms", directory_of};
    static const wu_scene_review review = {"rooms", review_scene};
    wu_add_room_files(registry);
    wu_add_plan_files(registry);
    wu_add_component(registry, &wu_rooms_component);
    wu_add_component(registry, &wu_active_room_component);
    wu_add_system(registry, &early);
    wu_add_system(registry, &late);
    wu_add_scene_review(registry, &review);
    wu_add_fixture(registry, &fixture);
    wu_add_directory(registry, &directory);
    wu_add_event(
        registry, room_entered,
        "The hero, who is the other party, has come into the room that the detail names. The amount is 1 on a first visit.");
    wu_add_event(registry, room_left, "The hero has gone from that room into another.");
}
