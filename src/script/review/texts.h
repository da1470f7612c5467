// Finds the texts that scripts show, so that `check` treats them like those in data.
#ifndef WU_SCRIPT_REVIEW_TEXTS_H
#define WU_SCRIPT_REVIEW_TEXTS_H

#include "data/registry.h"

// Notes each whole literal that is given to say, ask, draw.text or texts.*, or assigned to `.text`.
void wu_note_texts_in_scripts(wu_registry *registry, const wu_asset *const *scripts, int count);

#endif
