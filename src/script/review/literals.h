// Lets a block look through the text of the game's scripts for the names that it knows, such as
// those of items. A doubt counts in the script's favour, so what it finds are warnings.
#ifndef WU_SCRIPT_REVIEW_LITERALS_H
#define WU_SCRIPT_REVIEW_LITERALS_H

#include "data/registry.h"
#include "script/review/tokens.h"

typedef struct {
    wu_registry *registry;
    wu_problems *problems;
    wu_tokens tokens; // of all scripts
    wu_arena arena;
} wu_literals;

typedef struct {
    void (*look)(wu_literals *all, int index); // at each token
} wu_literal_review;

static inline void wu_add_literal_review(wu_registry *registry, const char *name,
                                         const wu_literal_review *review) {
    wu_register(registry, "literal review", name, review);
}

// For `check`, after wu_review_scripts, which takes any word of a script for a declaration.
void wu_review_literals(wu_registry *registry, const wu_asset *const *scripts, int count,
                        wu_problems *problems);

// These three give a token's index, or -1, and take -1 too. A literal is a text that is joined to
// nothing.

// The token itself, if it follows a colon, is one of the names (which end with NULL), and no script
// defines a function of that name.
int wu_method_among(const wu_literals *all, int index, const char *const *names);
// The literal of `key = "..."` among the arguments of the function named at `call`.
int wu_named_argument(const wu_literals *all, int call, const char *key);
// The literal that is its first argument; or else that, unless `key` is NULL.
int wu_first_argument(const wu_literals *all, int call, const char *key);

wu_place wu_place_of_token(wu_literals *all, int index);
// Has `check` warn unless the token, which may be -1, is a name of that family.
void wu_mention_token(wu_literals *all, int index, const char *family);

#endif
