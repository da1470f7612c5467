// A tool may ask to hear of every name that the readers look up, and of where it stands. That is
// how references are found with no code for any one block (see tools/references/references.h).
#ifndef WU_DATA_WITNESS_H
#define WU_DATA_WITNESS_H

#include "data/registry.h"

typedef struct {
    enum { WU_SAW_FILE, WU_SAW_TYPE, WU_SAW_FIELD, WU_SAW_NAME } sort;
    const char *family;       // of a field: the name of its type
    const char *asked, *name; // they differ where a former name was asked for
    wu_place place;           // of the value or key, or of what holds it
} wu_sighting;

// What it is told lasts only for the call.
struct wu_witness {
    void (*hear)(void *context, const wu_sighting *sighting);
    void *context;
};

static inline void wu_tell_witness(const wu_registry *registry, wu_sighting sighting) {
    if (registry->witness && sighting.name)
        registry->witness->hear(registry->witness->context, &sighting);
}

#endif
