// Languages' codes, such as "pt-BR", and which form a number takes in each. The rules are the
// cardinal ones of Unicode's CLDR.
#ifndef WU_ASSETS_PLURALS_H
#define WU_ASSETS_PLURALS_H

#include "base/text.h"

typedef enum {
    WU_PLURAL_ZERO,
    WU_PLURAL_ONE,
    WU_PLURAL_TWO,
    WU_PLURAL_FEW,
    WU_PLURAL_MANY,
    WU_PLURAL_OTHER,
    WU_PLURAL_FORMS
} wu_plural;

extern const char *const wu_plural_names[WU_PLURAL_FORMS];

bool wu_is_language_code(const char *text);
// How well what is written in one language serves a reader of another: 0 if not at all, and more
// for "pt-PT", "pt" and "pt-BR" in turn if that is wanted. Case, and "_" for "-", do not count.
int wu_language_fit(const char *wanted, const char *offered);

// A language that is not known has English's rule.
bool wu_knows_plurals(const char *language);
wu_plural wu_plural_of(const char *language, double number);

#endif
