// A character is a skeleton, the parts that ride on its bones, and a graph that moves them.
// docs/characters.md is the manual.
#ifndef WU_BLOCKS_CHARACTERS_CHARACTER_H
#define WU_BLOCKS_CHARACTERS_CHARACTER_H

#include "blocks/characters/graph.h"
#include "logic/prefab.h"

#define WU_STOCK_CHARACTER "stock/3d/character/"
#define WU_PART_SLOTS "part slot" // families of names
#define WU_MOTION_NAMES "motion"

enum { WU_MOST_SLOTS = 12, WU_MOST_DYES = 32, WU_PLAIN_PARTS = 3 };

typedef struct {
    wu_name slot;
    const wu_asset *model; // NULL leaves the slot bare
} wu_worn;

typedef struct {
    wu_worn items[WU_MOST_SLOTS];
    int count;
} wu_outfit;

typedef struct {
    wu_name slot, material; // with no slot, it is for all
    wu_color color;
} wu_dye;

typedef struct {
    wu_dye items[WU_MOST_DYES];
    int count;
} wu_dyes;

enum { WU_WEARS_IF_OWN, WU_WEARS_ALWAYS, WU_WEARS_NEVER };

typedef struct {
    const wu_asset *skeleton, *graph; // never NULL once it is read or started
    wu_outfit parts;
    wu_dyes colors;
    wu_list hidden, slots;
    wu_fixed scale, rate;
    wu_vec offset;
    wu_color tint, flash, hurt_flash;
    float emission;
    int32_t equipment;
    bool cel, shadow, visible;

    wu_worn plain[WU_PLAIN_PARTS]; // what the stock skeleton wears where nothing else is said
    wu_place place;
} wu_character;

extern const wu_component wu_character_component;
extern const wu_type wu_outfit_type, wu_dyes_type, wu_slot_name_type;

static inline wu_rig wu_rig_of(const wu_character *character) {
    return (wu_rig){character->skeleton->data, character->graph->data};
}

// These two replace what the slot, or the slot and material, had. False if there is no more room.
bool wu_wear(wu_outfit *outfit, wu_worn worn);
bool wu_add_dye(wu_dyes *dyes, wu_dye dye);
// Its parts, with the plain ones but without any equipment.
wu_outfit wu_own_outfit(const wu_character *character);

// Plays a state of its graph or a motion of its skeleton; one that it lacks fails the tick. It does
// nothing for an entity that is no character.
void wu_play_motion(wu_world *world, wu_entity entity, wu_name name);

// Whether a file is among the stock ones, which offer more than any one game uses.
bool wu_is_stock_character(wu_place place);

// For `check`. They warn of what the character's skeleton lacks.
void wu_review_motion(const wu_prefab *self, wu_name name, wu_place place, wu_problems *problems);
void wu_review_part(const wu_character *character, const wu_asset *part, wu_place place,
                    wu_problems *problems);
void wu_review_bone(const wu_character *character, wu_name bone, wu_place place,
                    wu_problems *problems);
// Those of its children.
void wu_review_bones(const wu_prefab *self, const wu_registry *registry, wu_problems *problems);

#endif
