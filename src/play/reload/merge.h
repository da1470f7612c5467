// The three-way merge of one entity, for hot reload.
//
// `live` is the entity as play has left it, `base` as the old files would make it now, and `fresh`
// as the new files have made it. Where base and fresh differ, that is the edit, and it stands.
// Everywhere else the live value is carried over. Values travel as the JSON that their descriptions
// give, so by name: a field may move, and a word may get another number.
#ifndef WU_PLAY_RELOAD_MERGE_H
#define WU_PLAY_RELOAD_MERGE_H

#include "world/state.h"

typedef struct {
    wu_world *world;
    wu_entity entity;
} wu_version;

// `reader` is for fresh's game. What no longer fits there, such as a clip that is gone, is left.
// Without a base entity, nothing counts as edited.
void wu_merge_entity(wu_reader *reader, wu_version base, wu_version live, wu_version fresh);
// The same for one component, which both games have.
void wu_merge_part(wu_reader *reader, const wu_component *component, wu_version base,
                   wu_version live, wu_version fresh);

#endif
