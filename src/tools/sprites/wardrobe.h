// Which parts a character could wear, and the edits that dress its prefab.
#ifndef WU_TOOLS_SPRITES_WARDROBE_H
#define WU_TOOLS_SPRITES_WARDROBE_H

#include "blocks/characters/character.h"
#include "tools/workspace/workspace.h"

// The wu_name of each: the stock ones, and then its own.
wu_list wu_slots_of(const wu_registry *registry, const wu_character *character, wu_arena *arena);

// All of a part must ride on the skeleton's bones. One whose name starts with a slot's, as in
// "head_hood", is for that slot alone; any other goes by the bones that it rides on.
bool wu_part_fits(const wu_character *character, wu_list slots, wu_name slot, const wu_asset *part);

// `prefab` is what the draft loads to. What it would inherit anyway is not written. A NULL part
// leaves the slot bare.
void wu_edit_part(wu_workspace *workspace, wu_draft *draft, const wu_prefab *prefab, wu_name slot,
                  const char *part);
// With no slot it is for all parts, and with no colour the draft's own is removed.
void wu_edit_dye(wu_workspace *workspace, wu_draft *draft, wu_name slot, wu_name material,
                 const wu_color *color);
const char *wu_pointer_to_dye(wu_arena *arena, wu_name slot, wu_name material);

#endif
