// What a game says. A text is a key into the language tables or, if none has it, the words
// themselves. Either way it may hold tags (assets/markup.h) and placeholders:
//
//     {name}         that value, as plain text      {{  a plain "{"
//     {text:name}    that value, taken as a text    {PREFIX:word}  see wu_placeholder
//     {translated:name}  as a text if it is a key, and else as plain text
//
//     wu_buffer markup = {0};
//     wu_text_markup(world, entity, label->text, &markup);
//     wu_text_style style = wu_text_style_for(world, label->font);
//     wu_draw_text(frame->list, &draw_style, &style, x, y, markup.bytes);
//     free(markup.bytes);
#ifndef WU_LOGIC_TEXTS_H
#define WU_LOGIC_TEXTS_H

#include "assets/markup.h"
#include "logic/blackboard.h"
#include "world/draw_text.h"

// A `wu_name` that is a text. `check` looks at its key, tags and placeholders.
extern const wu_type wu_text_type;

// Adds the text in the player's language, with its placeholders filled by wu_text_value. `text`
// may be NULL, and need not be interned. `markup->bytes` is not NULL afterwards.
void wu_text_markup(const wu_world *world, wu_entity entity, const char *text, wu_buffer *markup);
// The same with values that come before the entity's, such as a listing's row.
void wu_text_markup_with(const wu_world *world, wu_entity entity, const char *text,
                         const wu_memo *values, int value_count, wu_buffer *markup);

// Turns markup into a text that gives just that markup: no key, and no placeholder.
void wu_add_as_text(const wu_world *world, wu_buffer *text, const char *markup);

// From the blackboard of the entity (which may be nobody), of its nearest ancestor that has the
// name, or of the game.
wu_value wu_text_value(const wu_world *world, wu_entity entity, wu_name name);

// White markup in this font (of wu_font_type; NULL is the game's own) as the player's language has
// it, with the game's icons. Set `milliseconds` from the frame before drawing.
wu_text_style wu_text_style_for(const wu_world *world, const wu_asset *font);

// A block's own placeholder, such as {prompt:jump}.
typedef struct {
    const char *prefix, *help;
    const char *family; // optional: `check` warns unless the word is one of these
    // Adds markup; wu_add_as_markup adds what must show as it is.
    void (*expand)(const wu_world *world, wu_entity entity, const char *word, wu_buffer *markup);
} wu_placeholder;

static inline void wu_add_placeholder(wu_registry *registry, const wu_placeholder *placeholder) {
    wu_register(registry, "placeholder", placeholder->prefix, placeholder);
}

void wu_add_texts(wu_registry *registry);

#endif
