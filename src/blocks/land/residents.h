// The entities that belong to the chunk they are in.
//
// One that the generator has placed is a native for as long as it is as it was made: it goes with
// its chunk and is never stored. Once it is changed or removed, its chunk lists it as gone, and
// from then on it is stored wherever it is, like anything that was dropped there.
#ifndef WU_BLOCKS_LAND_RESIDENTS_H
#define WU_BLOCKS_LAND_RESIDENTS_H

#include "blocks/land/loaded.h"
#include "logic/prefab.h"

enum { WU_KEPT_STORED, WU_KEPT_FORGOTTEN, WU_KEPT_AWAKE };

typedef struct {
    int32_t keep; // WU_KEPT_...
    wu_name structure;
    wu_vec structure_at;
    wu_fixed away;
    bool came_back;
} wu_resident;

extern const wu_component wu_resident_component;
extern const char wu_came_back_event[];

// Places what the generator has for a chunk, but for what is gone.
void wu_place_natives(wu_world *world, wu_chunk_key key);
// Places them anew if the generator now has others.
void wu_renew_natives(wu_world *world, wu_chunk_key key);
// Of one chunk, or with NULL of all: those that have changed are natives no more.
void wu_review_natives(wu_world *world, const wu_chunk_key *only);

// Whether it goes with the chunk that it is in; and whether it is then stored.
bool wu_is_resident(const wu_world *world, wu_entity entity);
bool wu_is_stored_resident(const wu_world *world, wu_entity entity);
// Despawns a chunk's residents, once it is no longer loaded.
void wu_dismiss_residents(wu_world *world, wu_chunk_key key);
// What a scene has spawned as it began will be spawned again, so it is never stored.
void wu_keep_present_awake(wu_world *world);

// An entity as it is stored, and making it again.
json_t *wu_resident_record(const wu_world *world, wu_entity entity);
void wu_bring_back(wu_world *world, json_t *record);
// A hash of all that its record would say, but for its place.
uint32_t wu_resident_digest(const wu_world *world, wu_entity entity);

#endif
