// What `windup refs` and the editor ask about one file, folder, block, field or flag.
#ifndef WU_TOOLS_REFERENCES_QUESTIONS_H
#define WU_TOOLS_REFERENCES_QUESTIONS_H

#include "tools/references/references.h"

typedef struct {
    wu_reference_sort sort;
    const char *name;  // a folder's ends in "/"
    const char *owner; // of a field
} wu_subject;

// What the text names, trying the sorts in their order. False, with advice, if it names nothing.
bool wu_find_subject(wu_references *all, const char *text, wu_subject *subject,
                     wu_problems *problems);

// For a folder, both leave out what stays within it.
bool wu_is_need_of(const wu_subject *subject, const wu_reference *reference);
bool wu_is_use_of(const wu_references *all, const wu_subject *subject,
                  const wu_reference *reference);

// The other files that name this one, or may, outside their remarks.
wu_paths wu_files_naming(const wu_references *all, wu_arena *arena, const char *key);

// What it names, in words: "art/hero.png", "art/*.png", "the action despawn".
const char *wu_target_in_words(wu_arena *arena, const wu_reference *reference);
// What a reader should know of it, such as why it is not sure; or "".
const char *wu_remark_on(const wu_references *all, const wu_reference *reference);

#endif
