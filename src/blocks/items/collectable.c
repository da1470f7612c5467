// A collectable goes into the inventory of whoever is in its trigger. Its count falls at once, so
// nobody else gets it too; it is despawned only after the tick's rules, so that its own can answer.
#include "blocks/items/items.h"
#include "blocks/physics/physics.h"
#include "blocks/stock.h"
#include "logic/cue.h"

static const char collected_event[] = "collected";

typedef struct {
    const wu_asset *item;
    int32_t count;
    wu_name by;
    wu_variant test;
    bool stays;
} collectable;

static const wu_field collectable_fields[] = {
    WU_FIELD_OF(collectable, item, &wu_item_name_type,
                .help = "What it gives; without one, it only raises \"collected\"."),
    WU_FIELD(collectable, count, .initial = "1", .range = {0, WU_MOST_OF_AN_ITEM},
             .help = "How many are left in it."),
    WU_FIELD_OF(collectable, by, &wu_target_type, .initial = "\"player\"",
                .help = "Who can collect it: all of this name. With null, any body can."),
    WU_FIELD_OF(collectable, test, &wu_condition_type,
                .help = "Only while this holds; the collector is \"other\"."),
    WU_FIELD(collectable, stays, .help = "It is not despawned once it is empty."),
};
static const wu_component collectable_component = {
    {WU_STRUCT("collectable", collectable, collectable_fields), .short_for = "item",
     .help = "It is picked up by touch. What does not fit stays."},
    .needs = {&wu_trigger_component},
};

static bool has_just_entered(const wu_world *world, wu_entity trigger, wu_entity body) {
    int count;
    const wu_event *events = wu_events(world, &count);
    for (int i = 0; i < count; i++)
        if (events[i].name == wu_entered_event && wu_same(events[i].entity, trigger) &&
            wu_same(events[i].other, body))
            return true;
    return false;
}

static void offer(wu_world *world, wu_entity entity, wu_entity collector) {
    collectable *pile = wu_get(world, entity, &collectable_component);
    wu_cast cast = {entity, entity, collector};
    if (!pile || !pile->count || !wu_cue_fits(world, &(wu_cue){.with = pile->by}, &cast) ||
        !wu_holds(world, &cast, pile->test))
        return;
    pile = wu_get(world, entity, &collectable_component); // the test may have run Lua
    if (!pile || !wu_alive(world, collector)) return;
    const wu_item_file *item = pile->item ? pile->item->data : NULL;
    int32_t taken = pile->count;
    if (item) taken = (int32_t)wu_min(taken, wu_room_for(wu_inventory_for(world, collector), item));
    int32_t left = pile->count -= taken;
    if (item) wu_give(world, &cast, collector, item, taken);
    wu_name name = item ? item->id : NULL;
    if (taken)
        wu_emit_event(world, (wu_event){collected_event, entity, collector, name, wu_whole(taken)});
    if (left && has_just_entered(world, entity, collector))
        wu_emit_event(world,
                      (wu_event){wu_item_refused_event, collector, entity, name, wu_whole(left)});
}

static void collect(wu_world *world) {
    if (!wu_pool_of(world, &collectable_component)->count) return;
    wu_entity trigger, body;
    for (int i = 0; wu_trigger_contact(world, i, &trigger, &body); i++) offer(world, trigger, body);
}

static void clear_away(wu_world *world) {
    WU_EACH (it, world, &collectable_component) {
        const collectable *pile = it.data;
        if (!pile->count && !pile->stays) wu_despawn(world, it.entity);
    }
}

void wu_add_collectable(wu_registry *registry) {
    static const wu_system systems[] = {
        {"collect", WU_PHASE_SENSE, collect},
        {"clear_collected", WU_PHASE_CAMERA, clear_away, .unpaused = true},
    };
    wu_add_component(registry, &collectable_component);
    for (int i = 0; i < WU_COUNT(systems); i++) wu_add_system(registry, &systems[i]);
    wu_add_event(registry, collected_event,
                 "The other party has picked up an amount of it; the detail is the item.");
}
