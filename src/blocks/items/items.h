// Items are files, and an inventory counts them. docs/items.md is the manual.
//
// Each function here takes the entity that acts, such as the hero. It works on that entity's own
// inventory if it has one, and else on the game's; the events happen to the entity either way.
#ifndef WU_BLOCKS_ITEMS_H
#define WU_BLOCKS_ITEMS_H

#include "assets/short_names.h"
#include "logic/source.h"

enum { WU_MOST_OF_AN_ITEM = 1000000000 };

// Families of names, for `check`: the slots that inventories list, and the items that something
// equips or uses.
#define WU_LISTED_SLOTS "listed slot"
#define WU_ITEMS_TO_EQUIP "item to equip"
#define WU_ITEMS_TO_USE "item to use"

typedef struct {
    wu_name id, oldest_id; // its short name, and the first that it had
    wu_name name, description, frame, slot, counter;
    const wu_asset *icon, *part;
    wu_list colors; // a table of wu_color
    int32_t most, order;
    bool hidden, key_item, reusable;
    wu_variant use_if;
    wu_list use, equip, unequip;
    wu_list values; // a table of wu_value
    wu_place slot_place;
} wu_item_file;

typedef struct {
    const wu_item_file *item;
    int32_t count; // at least 1
    bool equipped;
} wu_stack;

// While `capacity` is 0 the stacks are a file's, and are copied into the world before any change.
typedef struct {
    WU_ARRAY(wu_stack) stacks; // by the items' order, then by name
    int32_t places;
    wu_list slots;
} wu_inventory;

extern const wu_type wu_item_name_type;
extern const wu_component wu_inventory_component;
extern const char wu_item_refused_event[];

// Whose inventory the entity uses; nobody if it is gone.
wu_entity wu_holder_for(const wu_world *world, wu_entity entity);
// Never NULL.
const wu_inventory *wu_inventory_for(const wu_world *world, wu_entity entity);
// NULL if it holds none.
const wu_stack *wu_stack_of(const wu_inventory *inventory, const wu_item_file *item);
// What is equipped there, or NULL.
const wu_item_file *wu_item_in_slot(const wu_inventory *inventory, wu_name slot);
// The sum of one of the items' own values, over all that is equipped.
double wu_equipment_total(const wu_inventory *inventory, const char *name);
bool wu_has_slot(const wu_inventory *inventory, wu_name slot);
int32_t wu_count_of(const wu_inventory *inventory, const wu_item_file *item);
// How many more it could take.
int32_t wu_room_for(const wu_inventory *inventory, const wu_item_file *item);
// Replaces the item's stack, with no event and no actions. A count of 0 removes it.
void wu_put_stack(wu_world *world, wu_entity entity, wu_stack stack);

// These return how many they moved: what fits, or what is there. The cause's `self` is the events'
// other party.
int32_t wu_give(wu_world *world, const wu_cast *cause, wu_entity entity, const wu_item_file *item,
                int32_t count);
int32_t wu_take(wu_world *world, const wu_cast *cause, wu_entity entity, const wu_item_file *item,
                int32_t count);

// If the condition is `has_item`: how many are held, and how many it asks for.
bool wu_item_goal(wu_world *world, const wu_cast *cast, wu_variant condition, int32_t *held,
                  int32_t *wanted);

#endif
