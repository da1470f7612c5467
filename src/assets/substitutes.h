// In development a game starts although its data is broken. The loaders stay strict: a file with
// errors is read again without the values that they point at, and if that does not help, its
// family's substitute is read in its place. So nothing ever runs on a half-read value.
// docs/substitutes.md is the manual.
#ifndef WU_ASSETS_SUBSTITUTES_H
#define WU_ASSETS_SUBSTITUTES_H

#include "assets/catalogue.h"
#include "assets/image.h"

typedef enum {
    WU_SUBSTITUTE_NOTHING,
    // For an editor, whose edits go by what it has loaded: only what is `seen` within other files.
    WU_SUBSTITUTE_SEEN,
    WU_SUBSTITUTE_ALL,
} wu_substituting;

// A broken file of a family that has none is taken to be "{}", and a missing one not to be named.
typedef struct {
    const char *family;
    const char *suffix; // of the kind that reads the text
    // In a text, $KEY is the key of the file that it stands for, and $NAME that file's bare name.
    const char *text, *text_in_3d;
    void (*write)(wu_buffer *text); // in place of those
    bool seen;
} wu_substitute;

// It is not copied.
void wu_add_substitute(wu_registry *registry, const wu_substitute *substitute);
void wu_allow_substitutes(wu_catalogue *catalogue, wu_substituting how);

// Whether none of the asset's own file is in it.
bool wu_is_substitute(const wu_asset *asset);

// A map cuts its tiles from a picture, so a substitute is repeated to make one that is large
// enough. It is faint, so that layers can be told apart where they overlap.
void wu_repeat_image(const wu_image *from, wu_color *pixels, int width, int height);

// The errors that have been passed over so far.
const wu_problems *wu_excused(const wu_catalogue *catalogue);
// Adds these errors to those, as the faults of the file with that key.
void wu_excuse(wu_catalogue *catalogue, const char *key, const wu_problems *errors);
// Warns of those that it has not warned of before.
void wu_warn_of_excused(wu_catalogue *catalogue, wu_problems *problems);
// Reports them all as errors, for a game that cannot do with substitutes after all.
void wu_refuse_excused(const wu_catalogue *catalogue, wu_problems *problems);

// False if an edit has broken something and mended nothing. It then reports what is newly broken as
// errors, in place of any warnings of that.
bool wu_is_no_worse(const wu_catalogue *now, const wu_catalogue *before, wu_problems *problems);

#endif
