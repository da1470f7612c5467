#include "assets/languages.h"

#include "assets/usage.h"
#include "base/sort.h"

#include <stdlib.h>

static const char stock_language[] = "en";

void wu_add_languages(wu_registry *registry) {
    registry->languages = WU_NEW(&registry->arena, wu_languages, 1);
    registry->languages->stock_only.code = stock_language;
    wu_add_asset_kind(registry, &wu_text_table_kind);
}

static const wu_text_table *table_at(const wu_languages *all, int index) {
    return all->tables[index]->data;
}

static bool is_same_language(const char *a, const char *b) {
    return strlen(a) == strlen(b) && wu_language_fit(a, b) == wu_language_fit(a, a);
}

typedef struct {
    wu_registry *registry;
    wu_problems *problems;
    wu_arena scratch;
    WU_ARRAY(const wu_asset *) tables;
} finding;

static void load_table(finding *found, const char *path) {
    const wu_asset *table =
        wu_load(found->registry->catalogue, path, "texts", (wu_place){0}, found->problems);
    for (int i = 0; i < found->tables.count; i++)
        if (found->tables.items[i] == table) return;
    if (!table) return;
    wu_keep_asset(table);
    *WU_PUSH(&found->tables) = table;
}

static void load_folder(finding *found, const char *folder) {
    wu_paths files = wu_files_under(found->registry->catalogue, &found->scratch, folder);
    for (int i = 0; i < files.count; i++)
        if (wu_ends_with(files.items[i], WU_TEXTS_SUFFIX)) load_table(found, files.items[i]);
}

// Only those that the game's own languages can use.
static void load_stock(finding *found) {
    int own = found->tables.count;
    for (const wu_embedded *file = wu_stock_files; file->path; file++) {
        if (!wu_ends_with(file->path, WU_TEXTS_SUFFIX)) continue;
        const char *code = wu_language_of_path(&found->scratch, file->path);
        bool wanted = !code || wu_equal(code, stock_language);
        for (int i = 0; i < own && !wanted; i++)
            wanted = wu_language_fit(
                ((const wu_text_table *)found->tables.items[i]->data)->language, code);
        if (wanted) load_table(found, file->path);
    }
    load_folder(found, "stock/" WU_TEXTS_FOLDER);
}

static void report_duplicates(const wu_text_table *table, const wu_text_table *earlier,
                              wu_problems *problems) {
    for (int i = 0; i < table->phrase_count; i++) {
        const wu_phrase *phrase = &table->phrases[i];
        if (wu_phrase_in(earlier, phrase->key) && !wu_is_translators_note(phrase->key))
            wu_error(problems, phrase->place, "duplicate-text", "%s has \"%s\" too; remove one",
                     earlier->file, phrase->key);
    }
}

static int compare_codes(const void *first, const void *second) {
    return strcmp(((const wu_language *)first)->code, ((const wu_language *)second)->code);
}

static void list_languages(wu_languages *all, wu_problems *problems) {
    for (int i = 0; i < all->table_count && !table_at(all, i)->is_stock; i++) {
        const wu_text_table *table = table_at(all, i);
        for (int j = 0; j < i; j++)
            if (is_same_language(table_at(all, j)->language, table->language))
                report_duplicates(table, table_at(all, j), problems);
        wu_language *language = all->items;
        while (language->code && !is_same_language(language->code, table->language)) language++;
        if (!language->code) all->items[all->count++].code = table->language;
        if (!language->file || (table->name && !language->name)) language->file = table->file;
        if (!language->name) language->name = table->name;
        if (!language->font) language->font = table->font;
    }
    wu_sort(all->items, all->count, sizeof *all->items, compare_codes, NULL);
}

// The game's tables for a reader of `code`, the closest first, and then Windup's.
static void add_tables(const wu_languages *all, wu_language *language, const char *code) {
    for (int is_stock = 0; is_stock < 2; is_stock++)
        for (int fit = wu_language_fit(code, code); fit > 0; fit--)
            for (int i = 0; i < all->table_count; i++) {
                const wu_text_table *table = table_at(all, i);
                bool wanted =
                    table->is_stock == is_stock && wu_language_fit(code, table->language) == fit;
                for (int j = 0; j < language->table_count && wanted; j++)
                    wanted = language->tables[j] != table;
                if (wanted) language->tables[language->table_count++] = table;
            }
}

static void finish_language(wu_arena *arena, const wu_languages *all, wu_language *language) {
    language->tables = WU_NEW(arena, const wu_text_table *, all->table_count + 1);
    add_tables(all, language, language->code);
    language->own_count = language->table_count;
    for (int i = 0; i < language->own_count; i++) {
        const wu_text_table *table = language->tables[i];
        if (!language->name && is_same_language(table->language, language->code))
            language->name = table->name;
        if (!language->font) language->font = table->font;
    }
    if (all->count) add_tables(all, language, all->items[0].code);
    add_tables(all, language, stock_language);
    // With the other languages' fonts, a list of their names can be shown.
    language->faces.is_own = language->font != NULL;
    if (language->font) wu_add_faces(&language->faces.font, language->font->data);
    for (int i = 0; i < all->count; i++)
        if (all->items[i].font) wu_add_faces(&language->faces.font, all->items[i].font->data);
}

bool wu_load_languages(wu_registry *registry, const char *first, wu_problems *problems) {
    wu_languages *all = registry->languages;
    if (all->items) return true;
    int errors = problems->errors;
    finding found = {registry, problems};
    load_folder(&found, WU_TEXTS_FOLDER);
    load_stock(&found);
    wu_arena_free(&found.scratch);
    all->table_count = found.tables.count;
    all->tables = WU_KEEP(&registry->arena, &found.tables);
    all->items = WU_NEW(&registry->arena, wu_language, all->table_count + 1);
    list_languages(all, problems);
    if (all->count) {
        const wu_language *chosen = wu_language_for(all, first ? first : stock_language);
        wu_language moved = *chosen;
        memmove(all->items + 1, all->items, (size_t)(chosen - all->items) * sizeof moved);
        all->items[0] = moved;
    }
    for (int i = 0; i < all->count; i++) finish_language(&registry->arena, all, &all->items[i]);
    if (!all->count) finish_language(&registry->arena, all, &all->stock_only);
    return problems->errors == errors;
}

const wu_language *wu_language_for(const wu_languages *languages, const char *code) {
    const wu_language *best = languages->count ? languages->items : &languages->stock_only;
    for (int i = 1; code && i < languages->count; i++)
        if (wu_language_fit(code, languages->items[i].code) > wu_language_fit(code, best->code))
            best = &languages->items[i];
    return best;
}

const wu_phrase *wu_find_phrase(const wu_language *language, const char *key,
                                const wu_text_table **table) {
    for (int i = 0; i < language->table_count; i++) {
        const wu_phrase *phrase = wu_phrase_in(language->tables[i], key);
        if (!phrase) continue;
        if (table) *table = language->tables[i];
        return phrase;
    }
    return NULL;
}

void wu_note_text(wu_registry *registry, const char *text, wu_place place, bool in_script) {
    wu_languages *all = registry->languages;
    place.path = wu_intern(registry, place.path);
    wu_text_use use = {wu_intern(registry, text), place, in_script, all->uses};
    if (use.text && place.path) all->uses = wu_arena_copy(&registry->arena, &use, sizeof use);
}
