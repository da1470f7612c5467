// What no reader tells of in data: texts that hold a path or a name for later, placeholders, and
// all of a file that has a mistake.
#include "tools/references/inside.h"

#include "assets/placeholders.h"
#include "logic/listings.h"
#include "logic/texts.h"
#include "tools/references/conventions.h"

#define BLACKBOARD "blackboard"

bool wu_search_for_key(wu_references *all, const wu_source_file *source,
                       const wu_literal *literal) {
    const char *text = literal->text;
    if (!strchr(text, '.') || strpbrk(text, "%*\n")) return false;
    const char *key = wu_path_join(&all->arena, "", text);
    bool is_missing = text[0] != '/' && strchr(text, '/') && !strchr(text, ' ') &&
                      wu_kind_of(all->project.catalogue, key);
    if (!wu_present_key_in(all, key) && !is_missing) return false;
    wu_add_literal(all, source, literal, (wu_reference){WU_TO_FILE, WU_AS_NAME, key, .sure = true});
    return true;
}

static void search_placeholders(wu_references *all, const wu_source_file *source,
                                const wu_literal *literal) {
    wu_registry *registry = &all->project.registry;
    const char *text = source->text.bytes;
    for (size_t at = literal->start; at < literal->end; at++) {
        wu_blank blank;
        if (text[at] != '{' || !wu_blank_at(text + at, &blank)) continue;
        const wu_placeholder *known = wu_lookup(registry, "placeholder", blank.prefix);
        const char *key = known ? wu_key_of_short_name(all, known->family, blank.word) : NULL;
        bool is_in_row =
            wu_is_declared(registry, WU_ROW_VALUE_NAMES,
                           wu_present_flag(registry, wu_interned(registry, blank.word)));
        wu_reference reference = {WU_TO_FLAG, WU_AS_NAME,
                                  blank.word, WU_FLAG_FAMILY,
                                  blank.word, .sure = source->syntax != WU_IN_LUA && !is_in_row};
        if (key)
            reference =
                (wu_reference){WU_TO_FILE, WU_AS_SHORT_NAME, key, NULL, blank.word, .sure = true};
        if (key || !known)
            wu_add_word(all, source, literal, at + 1 + strlen(blank.prefix), reference);
    }
}

// Whether it is the first value of "key" on a blackboard, and some `label` says "$key".
static bool is_kept_for(const wu_references *all, const wu_source_file *source,
                        const wu_literal *literal, const char *label) {
    return wu_equal(source->groups.items[literal->group].label, BLACKBOARD) &&
           json_object_get(json_object_get(all->sources->indirections, literal->label), label);
}

void wu_search_for_names(wu_references *all, const wu_source_file *source,
                         const wu_literal *literal) {
    search_placeholders(all, source, literal);
    const char *text = literal->text;
    // A reader has had its say on all other texts in Windup's own files, unless they have errors.
    bool is_untyped = source->syntax != WU_IN_JSON || source->is_foreign || !source->is_read ||
                      wu_equal(literal->label, "detail") || wu_equal(literal->label, "equals") ||
                      wu_equal(source->groups.items[literal->group].label, BLACKBOARD);
    if (!text[0] || strlen(text) > WU_LONGEST_PLACEHOLDER || literal->claimed || !is_untyped)
        return;
    const wu_registered *entry;
    for (int i = 0; (entry = wu_next(&all->project.registry, "asset kind", &i));) {
        if (!((const wu_asset_kind *)entry->item)->has_short_names) continue;
        const char *key = wu_key_of_short_name(all, entry->name, text);
        bool sure = is_kept_for(all, source, literal, entry->name);
        if (sure || wu_present_key_in(all, key))
            wu_add_literal(all, source, literal,
                           (wu_reference){WU_TO_FILE, WU_AS_SHORT_NAME, key, .sure = sure});
    }
    bool sure = is_kept_for(all, source, literal, "name");
    wu_registry *registry = &all->project.registry;
    if (sure ||
        json_object_get(all->sources->flags, wu_present_flag(registry, wu_intern(registry, text))))
        wu_add_literal(all, source, literal,
                       (wu_reference){WU_TO_FLAG, WU_AS_NAME, text, WU_FLAG_FAMILY, .sure = sure});
}

void wu_search_blackboards(wu_references *all, const wu_source_file *source) {
    json_t *indirections = all->sources->indirections;
    for (int i = 0; i < source->literals.count; i++) {
        const wu_literal *literal = &source->literals.items[i];
        if (literal->is_key && wu_equal(source->groups.items[literal->group].label, BLACKBOARD) &&
            literal->text[0] && !wu_equal(literal->text, "note"))
            wu_add_literal(all, source, literal,
                           (wu_reference){WU_TO_FLAG, WU_AS_NAME, literal->text, WU_FLAG_FAMILY,
                                          .sure = true});
        if (literal->text[0] != '$') continue;
        if (!json_object_get(indirections, literal->text + 1))
            json_object_set_new(indirections, literal->text + 1, json_object());
        json_object_set_new(json_object_get(indirections, literal->text + 1), literal->label,
                            json_true());
    }
}

void wu_search_data(wu_references *all, wu_source_file *source) {
    for (int i = 0; i < source->literals.count; i++) {
        const wu_literal *literal = &source->literals.items[i];
        if (wu_starts_with(literal->text, BLACKBOARD ".")) {
            const char *flag = literal->text + strlen(BLACKBOARD ".");
            wu_add_word(
                all, source, literal, literal->start + strlen(BLACKBOARD),
                (wu_reference){WU_TO_FLAG, WU_AS_NAME, flag, WU_FLAG_FAMILY, flag, .sure = true});
        }
        if (literal->claimed || wu_equal(literal->label, "note") ||
            (source->is_foreign && wu_search_foreign(all, source, literal)) ||
            wu_search_for_key(all, source, literal))
            continue;
        if (!literal->is_key) wu_search_for_names(all, source, literal);
    }
}

void wu_search_replay(wu_references *all, wu_source_file *source) {
    for (int i = 0; i < source->literals.count; i++)
        if (!wu_search_for_key(all, source, &source->literals.items[i]))
            wu_search_for_names(all, source, &source->literals.items[i]);
}

// Those that turn out to lie within a reference are dropped later.
void wu_search_remarks(wu_references *all, const wu_source_file *source) {
    static const char between[] = " \t\n\"'`()[]{}<>,;:=|*\\";
    const char *text = source->text.bytes;
    for (const char *at = text; *(at += strspn(at, between)); at += strcspn(at, between)) {
        char word[256];
        size_t length = strcspn(at, between);
        length -= at[length - 1] == '.';
        if (length >= sizeof word || !memchr(at, '/', length)) continue;
        memcpy(word, at, length);
        word[length] = 0;
        size_t start = (size_t)(at - text);
        if (wu_is_game_file(all, word))
            wu_add_reference(all, source,
                             (wu_reference){WU_TO_FILE, WU_AS_REMARK, word, NULL, word,
                                            .start = start, .end = start + length});
    }
}
