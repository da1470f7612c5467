#include "logic/texts.h"

#include "assets/placeholders.h"
#include "data/schema.h"
#include "logic/lettering.h"

#include <stdlib.h>

// Texts that name each other stop at these, however they loop.
enum { DEEPEST_TEXT = 8, MOST_INNER_TEXTS = 256, LONGEST_MARKUP = 1 << 20 };

typedef struct {
    const wu_world *world;
    wu_entity entity;
    const wu_memo *values;
    int value_count;
    wu_buffer *markup;
    int inner_texts;
} filling;

wu_value wu_text_value(const wu_world *world, wu_entity entity, wu_name name) {
    return wu_recall_nearest(world, entity, name);
}

static wu_value value_of(const filling *with, const char *name) {
    wu_registry *registry = wu_world_registry(with->world);
    for (int i = 0; i < with->value_count; i++)
        if (wu_equal(with->values[i].name, name)) return with->values[i].value;
    return wu_text_value(with->world, with->entity, wu_interned(registry, name));
}

static void fill(filling *with, const char *text, int depth);

// False if no block knows the prefix.
static bool fill_blank(filling *with, const wu_blank *blank, int depth) {
    bool inner = wu_equal(blank->prefix, "text"), if_key = wu_equal(blank->prefix, "translated");
    if (inner || if_key || !blank->prefix[0]) {
        char scratch[32];
        wu_value value = value_of(with, blank->word);
        const char *words = wu_show_value(with->world, value, scratch);
        if (if_key) inner = !value.sort || wu_find_phrase(wu_language_of(with->world), words, NULL);
        if (!inner) wu_add_as_markup(with->markup, words);
        else if (value.sort != WU_NOTHING && depth < DEEPEST_TEXT &&
                 with->inner_texts++ < MOST_INNER_TEXTS)
            fill(with, words, depth + 1);
        return true;
    }
    const wu_placeholder *placeholder =
        wu_lookup(wu_world_registry(with->world), "placeholder", blank->prefix);
    if (!placeholder) return false;
    placeholder->expand(with->world, with->entity, blank->word, with->markup);
    return true;
}

// A key's words, in the form that its number takes; any other text as it is.
static const char *words_of(const filling *with, const char *text) {
    const wu_text_table *table;
    const wu_phrase *phrase = wu_find_phrase(wu_language_of(with->world), text, &table);
    if (!phrase) return text;
    wu_plural form = WU_PLURAL_OTHER;
    if (phrase->by) {
        double number = wu_value_as_number(value_of(with, phrase->by));
        bool has_zero = number == 0 && phrase->forms[WU_PLURAL_ZERO];
        form = has_zero ? WU_PLURAL_ZERO : wu_plural_of(table->language, number);
    }
    return phrase->forms[phrase->forms[form] ? form : WU_PLURAL_OTHER];
}

static void fill(filling *with, const char *text, int depth) {
    for (text = words_of(with, text); *text && with->markup->length < LONGEST_MARKUP;) {
        size_t plain = strcspn(text, "[{");
        wu_buffer_add(with->markup, text, plain);
        text += plain;
        if (!*text) break;
        const char *start = text;
        wu_blank blank;
        wu_mark mark;
        size_t length = wu_blank_at(text, &blank);
        if (length && fill_blank(with, &blank, depth)) {
            text += length;
            continue;
        }
        wu_next_mark(&text, &mark);
        // Left open, a bracket could make a tag of the value that follows it.
        if (mark.sort == WU_MARK_BAD) wu_add_as_markup(with->markup, "[");
        else wu_buffer_add(with->markup, start, (size_t)(text - start));
        if (start[0] == '{' && start[1] == '{') text++;
    }
}

void wu_text_markup_with(const wu_world *world, wu_entity entity, const char *text,
                         const wu_memo *values, int value_count, wu_buffer *markup) {
    wu_buffer_add(markup, "", 0);
    if (text) fill(&(filling){world, entity, values, value_count, markup}, text, 0);
}

void wu_text_markup(const wu_world *world, wu_entity entity, const char *text, wu_buffer *markup) {
    wu_text_markup_with(world, entity, text, NULL, 0, markup);
}

void wu_add_as_text(const wu_world *world, wu_buffer *text, const char *markup) {
    enum { WORD_JOINER = 0x2060 }; // which takes no room, and is in no key
    size_t start = text->length;
    wu_buffer_add(text, "", 0);
    for (const char *at = markup; *at; at++) {
        wu_buffer_add(text, at, 1);
        if (*at == '{') wu_buffer_add(text, at, 1);
    }
    if (wu_find_phrase(wu_language_of(world), text->bytes + start, NULL))
        wu_buffer_add_character(text, WORD_JOINER);
}

static bool read_text(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    if (!wu_name_type.kind->read(reader, node, type, value)) return false;
    if (reader->registry->languages->is_checking)
        wu_note_text(reader->registry, *(wu_name *)value, wu_node_place(node), false);
    return true;
}

static const wu_kind text_kind = {read_text, wu_write_name, wu_hash_name, "text in quotes",
                                  .schema = wu_name_schema};
const wu_type wu_text_type = {.kind = &text_kind, .size = sizeof(wu_name)};

void wu_add_texts(wu_registry *registry) {
    wu_add_font_kinds(registry);
    wu_add_languages(registry);
    wu_add_lettering(registry);
}
