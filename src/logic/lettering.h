// What a game chooses for all of its text, and the language that its player has chosen.
#ifndef WU_LOGIC_LETTERING_H
#define WU_LOGIC_LETTERING_H

#include "assets/languages.h"
#include "world/world.h"

typedef struct {
    const wu_asset *font, *icons;
} wu_lettering;

// On the game entity.
extern const wu_component wu_lettering_component;

// Never NULL.
const wu_language *wu_language_of(const wu_world *world);
// What takes the place of a font, which may be NULL, in that language.
const wu_font *wu_font_in(const wu_asset *font, const wu_language *language);

// Registers the component and the listing "languages".
void wu_add_lettering(wu_registry *registry);

#endif
