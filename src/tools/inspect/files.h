// Whole files, for the asset browser: what a new one holds.
#ifndef WU_TOOLS_INSPECT_FILES_H
#define WU_TOOLS_INSPECT_FILES_H

#include "tools/inspect/slots.h"

typedef struct {
    const char *name, *folder, *suffix;
    const char *text; // JSON with ' for ", and %s for a file's name; or any other text as it is
} wu_starter;

// Ended by one that has no name.
extern const wu_starter wu_starters[];

// False if there is such a file already.
bool wu_start_file(const wu_inspection *inspection, const wu_starter *starter, const char *path);

#endif
