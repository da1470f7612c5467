#include "tools/check_texts.h"

#include "assets/placeholders.h"
#include "base/sort.h"
#include "logic/lettering.h"
#include "logic/texts.h"

#include <stdlib.h>

typedef struct {
    wu_registry *registry;
    wu_problems *problems;
    const wu_languages *languages;
    const wu_sheet *icons;
    WU_ARRAY(const wu_asset *) fonts; // NULL is the pixel font
    json_t *told;                     // what is said only once, as keys
    wu_arena arena;
} checker;

static bool is_news(checker *with, const char *sort, const char *scope, const char *subject) {
    const char *key = wu_arena_format(&with->arena, "%s %s %s", sort, scope, subject);
    if (json_object_get(with->told, key)) return false;
    json_object_set_new_nocheck(with->told, key, json_true());
    return true;
}

static void check_letter(checker *with, const wu_language *language, uint32_t character,
                         wu_place place) {
    if (character < 0x7F || character == WU_NOT_UTF8 || wu_is_invisible(character)) return;
    for (int i = 0; i < with->fonts.count; i++) {
        wu_typeface type;
        wu_set_typeface(&type, wu_font_in(with->fonts.items[i], language), &language->faces, 0, 1);
        if (wu_has_letter(&type, character)) return;
    }
    // A file in a script that no font has would otherwise earn thousands.
    enum { BLOCK = 0x80, FIRST_HAN = 0x3400 };
    const char *block =
        wu_arena_format(&with->arena, "%u", (unsigned)wu_min(character, FIRST_HAN) / BLOCK);
    if (!is_news(with, "letter", place.path, block)) return;
    wu_buffer letter = {0};
    wu_buffer_add_character(&letter, character);
    wu_warn(with->problems, place, "missing-letter",
            "no font of the game has \"%s\" (U+%04X), or maybe its neighbours; give the language a "
            "\"font\" that does, or the font a \"fallback\"",
            letter.bytes, (unsigned)character);
    free(letter.bytes);
}

static void check_icon(checker *with, const char *name, wu_place place) {
    if (with->icons && wu_clip_named(with->icons, wu_interned(with->registry, name))) return;
    wu_guess guess = {.word = name};
    wu_warn(with->problems, place, "unknown-icon", "there is no icon \"%s\"; %s", name,
            with->icons
                ? wu_clip_advice(&guess, with->icons)
                : "give game.json the component \"lettering\", with a sheet as its \"icons\"");
}

static void check_prefix(checker *with, const wu_blank *blank, wu_place place) {
    if (!blank->prefix[0] || wu_equal(blank->prefix, "text") ||
        wu_equal(blank->prefix, "translated"))
        return;
    const wu_placeholder *known = wu_lookup(with->registry, "placeholder", blank->prefix);
    if (known && known->family)
        wu_note_mention(with->registry, known->family, wu_intern(with->registry, blank->word),
                        place);
    if (known) return;
    wu_guess guess = {.word = blank->prefix};
    wu_guess_offer(&guess, "text");
    wu_guess_offer(&guess, "translated");
    wu_guess_in(&guess, with->registry, "placeholder");
    wu_warn(with->problems, place, "bad-placeholder", "no placeholder starts with \"%s:\"; %s",
            blank->prefix, wu_guess_advice(&guess, ""));
}

static void check_braces(checker *with, const char *words, wu_place place) {
    for (const char *at = words; (at = strchr(at, '{')); at += at[1] == '{' ? 2 : 1) {
        wu_blank blank;
        if (wu_blank_at(at, &blank)) check_prefix(with, &blank, place);
        else if (at[1] != '{')
            wu_warn(
                with->problems, place, "bad-placeholder",
                "a \"{\" starts no placeholder; write {name} with no spaces, or {{ for a brace");
    }
}

static void check_words(checker *with, const wu_language *language, const char *words,
                        wu_place place) {
    wu_buffer why = {0};
    if (wu_find_markup_mistake(words, &why))
        wu_warn(with->problems, place, "bad-markup", "%s", why.bytes);
    free(why.bytes);
    check_braces(with, words, place);
    for (wu_mark mark; *words;) {
        wu_next_mark(&words, &mark);
        if (mark.sort == WU_MARK_LETTER) check_letter(with, language, mark.character, place);
        if (mark.sort == WU_MARK_ICON) check_icon(with, mark.icon, place);
    }
}

static void check_forms(checker *with, const char *language, const wu_phrase *phrase) {
    enum { ALL_FORMS_BY = 200 }; // but those for millions and fractions, which "other" may serve
    if (!wu_knows_plurals(language)) {
        if (is_news(with, "rule", language, ""))
            wu_warn(
                with->problems, phrase->place, "missing-plural",
                "Windup has no rule for plurals in \"%s\" and uses English's; word them to suit that",
                language);
        return;
    }
    unsigned told = 0;
    for (int number = 0; number < ALL_FORMS_BY; number++) {
        wu_plural form = wu_plural_of(language, number);
        if (phrase->forms[form] || told >> form & 1) continue;
        if (!number && phrase->forms[WU_PLURAL_ZERO]) continue;
        told |= 1U << form;
        wu_warn(with->problems, phrase->place, "missing-plural",
                "\"%s\" lacks the form \"%s\", which %s uses for %d; add it", phrase->key,
                wu_plural_names[form], language, number);
    }
}

static int compare_texts(const void *first, const void *second) {
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

// Of all its forms, sorted: "{a} {b}".
static const char *placeholders_of(checker *with, const wu_phrase *phrase) {
    WU_ARRAY(const char *) found = {0};
    wu_blank blank;
    for (int form = 0; form < WU_PLURAL_FORMS; form++)
        for (const char *at = phrase->forms[form]; at && wu_next_blank(&at, &blank);)
            *WU_PUSH(&found) = wu_arena_format(&with->arena, "{%s%s%s}", blank.prefix,
                                               blank.prefix[0] ? ":" : "", blank.word);
    wu_sort((void *)found.items, found.count, sizeof *found.items, compare_texts, NULL);
    const char *all = found.count ? found.items[0] : "no placeholder";
    for (int i = 1; i < found.count; i++)
        if (!wu_equal(found.items[i], found.items[i - 1]))
            all = wu_arena_format(&with->arena, "%s %s", all, found.items[i]);
    free((void *)found.items);
    return all;
}

// In that language itself, without falling back on another.
static const wu_phrase *own_phrase(const wu_language *language, const char *key) {
    wu_language own = *language;
    own.table_count = own.own_count;
    return wu_find_phrase(&own, key, NULL);
}

static void check_translated(checker *with, const char *key, wu_place place) {
    for (int i = 0; i < with->languages->count; i++) {
        const wu_language *language = &with->languages->items[i];
        if (!own_phrase(language, key) && is_news(with, "key", language->code, key))
            wu_warn(with->problems, place, "missing-text", "\"%s\" is missing in %s; add it to %s",
                    key, language->code, language->file);
    }
}

static void check_table(checker *with, const wu_text_table *table) {
    const wu_language *language = wu_language_for(with->languages, table->language);
    const wu_language *first = with->languages->items;
    for (int i = 0; i < table->phrase_count; i++) {
        const wu_phrase *phrase = &table->phrases[i];
        if (wu_is_translators_note(phrase->key)) continue;
        for (int form = 0; form < WU_PLURAL_FORMS; form++)
            if (phrase->forms[form])
                check_words(with, language, phrase->forms[form], phrase->place);
        if (phrase->by) check_forms(with, table->language, phrase);
        check_translated(with, phrase->key, phrase->place);
        const wu_phrase *model = language == first ? NULL : own_phrase(first, phrase->key);
        if (!model) continue;
        const char *has = placeholders_of(with, phrase), *wanted = placeholders_of(with, model);
        if (!wu_equal(has, wanted))
            wu_warn(with->problems, phrase->place, "other-placeholders",
                    "\"%s\" has %s here, but %s in %s; make them agree", phrase->key, has, wanted,
                    first->code);
    }
    if (table->name) check_words(with, language, table->name, (wu_place){table->file});
    if (!language->name && is_news(with, "name", language->code, ""))
        wu_warn(with->problems, (wu_place){language->file}, "missing-text",
                "no table gives \"%s\" a \"name\"; add the language's name for itself",
                language->code);
}

// Small words joined by dots, as in gate.toll.
static bool looks_like_key(const char *text) {
    size_t length = strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789_-.");
    return !text[length] && strspn(text, "abcdefghijklmnopqrstuvwxyz") >= 2 && strchr(text, '.') &&
           text[length - 1] != '.' && !strstr(text, "..");
}

static void report_unknown_key(checker *with, const wu_text_use *use) {
    const wu_languages *all = with->languages;
    wu_guess guess = {.word = use->text};
    for (int i = 0; i < all->table_count; i++) {
        const wu_text_table *table = all->tables[i]->data;
        for (int j = 0; j < table->phrase_count; j++) wu_guess_offer(&guess, table->phrases[j].key);
    }
    wu_warn(with->problems, use->place, "unknown-text", "no language has the text \"%s\"; %s",
            use->text,
            guess.best ? wu_guess_advice(&guess, "")
                       : wu_arena_format(&with->arena, "add it to %s",
                                         all->count ? all->items[0].file : "texts/en.texts.json"));
}

static void check_use(checker *with, const wu_text_use *use) {
    const wu_languages *all = with->languages;
    const char *where = wu_arena_format(&with->arena, "%s:%d", use->place.path, use->place.line);
    if (!is_news(with, "use", where, use->text)) return;
    for (int i = 0; i < all->table_count; i++)
        if (wu_phrase_in(all->tables[i]->data, use->text)) {
            check_translated(with, use->text, use->place);
            return;
        }
    if (looks_like_key(use->text)) report_unknown_key(with, use);
    else check_words(with, wu_language_for(all, NULL), use->text, use->place);
    wu_blank blank;
    for (const char *at = use->text; !use->in_script && wu_next_blank(&at, &blank);)
        if (!blank.prefix[0])
            wu_note_mention(with->registry, wu_key_mention_type.family,
                            wu_intern(with->registry, blank.word), use->place);
}

static void list_fonts(checker *with, const wu_asset *usual) {
    const wu_registry *registry = with->registry;
    *WU_PUSH(&with->fonts) = usual;
    for (int i = 0; i < registry->declared.count; i++) {
        wu_mention named = registry->declared.items[i];
        if (named.family != wu_named_font_family || !is_news(with, "font", "", named.name))
            continue;
        *WU_PUSH(&with->fonts) =
            wu_load(registry->catalogue, named.name, "font", (wu_place){0}, with->problems);
    }
}

static void check_paths(checker *with, wu_paths assets) {
    for (int i = 0; i < assets.count; i++) {
        bool used = !wu_ends_with(assets.items[i], WU_TEXTS_SUFFIX);
        for (int j = 0; j < with->languages->table_count; j++)
            used |= wu_equal(with->languages->tables[j]->path, assets.items[i]);
        if (!used)
            wu_warn(
                with->problems,
                (wu_place){wu_file_of(with->registry->catalogue, &with->arena, assets.items[i])},
                "unused-texts", "this table is not read; move it into the folder texts/");
    }
}

void wu_check_texts(wu_project *project, wu_paths assets, wu_problems *problems) {
    wu_registry *registry = &project->registry;
    const wu_languages *all = registry->languages;
    const wu_lettering *own = wu_part_of(&project->settings->prefab, &wu_lettering_component);
    checker with = {registry, problems, all, own && own->icons ? own->icons->data : NULL,
                    .told = json_object()};
    list_fonts(&with, own ? own->font : NULL);
    check_paths(&with, assets);
    for (int i = 0; i < all->table_count; i++) {
        const wu_text_table *table = all->tables[i]->data;
        if (!table->is_stock) check_table(&with, table);
    }
    for (const wu_text_use *use = all->uses; use; use = use->next) check_use(&with, use);
    free((void *)with.fonts.items);
    json_decref(with.told);
    wu_arena_free(&with.arena);
}
