#include "assets/text_table.h"

#include "assets/font.h"
#include "assets/languages.h"
#include "assets/placeholders.h"
#include "base/sort.h"

#include <stdlib.h>

static const char stock_folder[] = "stock/" WU_TEXTS_FOLDER;

typedef struct {
    wu_loader *loader;
    WU_ARRAY(wu_phrase) phrases;
} reading;

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

const char *wu_language_of_path(wu_arena *arena, const char *path) {
    if (starts_with(path, stock_folder)) path += strlen(stock_folder);
    else if (starts_with(path, WU_TEXTS_FOLDER)) path += strlen(WU_TEXTS_FOLDER);
    else path = wu_path_name(path);
    const char *code = wu_arena_text(arena, path, strcspn(path, "./"));
    return wu_is_language_code(code) ? code : NULL;
}

// A text, or a list of its lines. NULL after an error.
static const char *read_words(wu_reader *reader, const wu_node *node) {
    bool alone = !json_is_array(node->json);
    wu_buffer words = {0};
    wu_buffer_add(&words, "", 0);
    for (int i = 0; i < (alone ? 1 : wu_length(node)); i++) {
        wu_node line = alone ? *node : wu_item(node, i);
        if (!json_is_string(line.json)) {
            wu_error(reader->problems, wu_node_place(&line), "wrong-type",
                     "this is %s; write the words in quotes", wu_json_sort(line.json));
            free(words.bytes);
            return NULL;
        }
        if (i) wu_buffer_add(&words, "\n", 1);
        wu_buffer_add(&words, json_string_value(line.json), json_string_length(line.json));
    }
    return wu_arena_adopt(reader->arena, words.bytes, words.length + 1);
}

static bool is_plural_key(const char *key) {
    for (int form = 0; form < WU_PLURAL_FORMS; form++)
        if (wu_equal(key, wu_plural_names[form])) return true;
    return wu_equal(key, "by");
}

// A group may well have a text called "other", but hardly "few" beside it.
static bool is_plural(json_t *object) {
    size_t known = 0;
    const char *key;
    json_t *unused;
    json_object_foreach (object, key, unused) known += is_plural_key(key);
    size_t others = json_object_size(object) - known - (json_object_get(object, "note") != NULL);
    if (json_object_get(object, "other")) return known > 1 || !others;
    return !others && (json_object_get(object, "few") || json_object_get(object, "many"));
}

// {count} if the forms show it, or else the only value that they show. NULL if that is several.
static const char *counted_value(wu_arena *arena, const wu_phrase *phrase) {
    const char *only = NULL;
    bool several = false;
    wu_blank blank;
    for (int form = 0; form < WU_PLURAL_FORMS; form++)
        for (const char *at = phrase->forms[form]; at && wu_next_blank(&at, &blank);) {
            if (blank.prefix[0]) continue;
            if (wu_equal(blank.word, "count")) return "count";
            if (!only) only = wu_arena_format(arena, "%s", blank.word);
            several |= !wu_equal(only, blank.word);
        }
    return several ? NULL : only ? only : "count";
}

static void read_forms(wu_reader *reader, const wu_node *node, wu_phrase *phrase) {
    const char *key;
    json_t *unused;
    json_object_foreach (node->json, key, unused) {
        wu_node member = wu_member(node, key);
        wu_guess guess = {.word = key};
        for (int form = 0; form < WU_PLURAL_FORMS; form++) {
            if (wu_equal(key, wu_plural_names[form]))
                phrase->forms[form] = read_words(reader, &member);
            wu_guess_offer(&guess, wu_plural_names[form]);
        }
        if (wu_equal(key, "by")) phrase->by = read_words(reader, &member);
        if (!is_plural_key(key) && !wu_equal(key, "note"))
            wu_error(reader->problems, wu_key_place(&member), "bad-plural",
                     "\"%s\" stands among the forms of a plural; %s", key,
                     wu_guess_advice(&guess, ""));
    }
    if (!phrase->by) phrase->by = counted_value(reader->arena, phrase);
    if (!json_object_get(node->json, "other"))
        wu_error(reader->problems, wu_node_place(node), "bad-plural",
                 "this plural has no form \"other\"; add it, as every language falls back on it");
    else if (!phrase->by)
        wu_error(reader->problems, wu_node_place(node), "bad-plural",
                 "this plural shows several values; add \"by\", to name the one that it counts");
}

static void read_group(reading *all, const wu_node *group, const char *prefix) {
    wu_reader *reader = &all->loader->reader;
    const char *key;
    json_t *value;
    json_object_foreach (group->json, key, value) {
        wu_node node = wu_member(group, key);
        wu_phrase phrase = {wu_arena_format(reader->arena, "%s%s", prefix, key),
                            .place = {all->loader->file}};
        if (json_is_object(value) && !is_plural(value)) {
            read_group(all, &node, wu_arena_format(all->loader->scratch, "%s.", phrase.key));
            continue;
        }
        if (json_is_object(value)) read_forms(reader, &node, &phrase);
        else phrase.forms[WU_PLURAL_OTHER] = read_words(reader, &node);
        if (reader->registry->languages->is_checking) phrase.place = wu_key_place(&node);
        *WU_PUSH(&all->phrases) = phrase;
    }
}

static int compare_phrases(const void *first, const void *second) {
    return strcmp(((const wu_phrase *)first)->key, ((const wu_phrase *)second)->key);
}

const wu_phrase *wu_phrase_in(const wu_text_table *table, const char *key) {
    if (!table->phrase_count) return NULL;
    return bsearch(&(wu_phrase){key}, table->phrases, (size_t)table->phrase_count,
                   sizeof(wu_phrase), compare_phrases);
}

// The loader goes through the tree itself.
static bool read_tree(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    return json_is_object(node->json) || wu_wrong_type(reader, node, type);
}

static json_t *write_tree(wu_registry *registry, const wu_type *type, const void *value) {
    return json_object();
}

static const wu_kind tree_kind = {read_tree, write_tree, .looks = "an object of texts by key",
                                  .fixed_schema = "{\"type\": \"object\"}"};
static const wu_type tree_type = {.kind = &tree_kind, .size = sizeof(void *)};

static const wu_field table_fields[] = {
    WU_FIELD(wu_text_table, name, .help = "The language's name for itself; one file gives it."),
    WU_FIELD_OF(wu_text_table, font, &wu_font_type,
                .help = "Has this language's letters, for every font that lacks them."),
    {"texts", offsetof(wu_text_table, phrases), &tree_type,
     .help = "By key: words, a list of lines, a plural's forms, or a group of more keys."},
};
static const wu_type table_type = {WU_STRUCT("texts", wu_text_table, table_fields),
                                   .help = "A language's texts, in texts/CODE.texts.json."};

static const void *load_table(wu_loader *loader) {
    wu_reader *reader = &loader->reader;
    int errors = reader->problems->errors;
    wu_node root;
    wu_text_table *table = wu_load_described(loader, &table_type, &root);
    if (!table) return NULL;
    table->file = loader->file;
    table->is_stock = starts_with(loader->path, stock_folder);
    table->language = wu_language_of_path(reader->arena, loader->path);
    if (!table->language)
        wu_error(reader->problems, (wu_place){loader->file}, "bad-language",
                 "this path names no language; start it with a code, as in texts/en.texts.json or "
                 "texts/pt-BR/story.texts.json");
    reading all = {loader};
    wu_node texts = wu_member(&root, "texts");
    read_group(&all, &texts, "");
    wu_sort(all.phrases.items, all.phrases.count, sizeof(wu_phrase), compare_phrases, NULL);
    table->phrase_count = all.phrases.count;
    table->phrases = WU_KEEP(reader->arena, &all.phrases);
    for (int i = 1; i < table->phrase_count; i++)
        if (!compare_phrases(&table->phrases[i - 1], &table->phrases[i]))
            wu_error(reader->problems, table->phrases[i].place, "duplicate-text",
                     "\"%s\" is given twice, once with dots and once nested; remove one",
                     table->phrases[i].key);
    return reader->problems->errors == errors ? table : NULL;
}

static void describe_table(const void *data, json_t *facts) {
    const wu_text_table *table = data;
    json_t *texts = json_object();
    for (int i = 0; i < table->phrase_count; i++) {
        const wu_phrase *phrase = &table->phrases[i];
        json_t *shown = phrase->by ? json_pack("{ss}", "by", phrase->by)
                                   : json_string(phrase->forms[WU_PLURAL_OTHER]);
        for (int form = 0; phrase->by && form < WU_PLURAL_FORMS; form++)
            if (phrase->forms[form])
                json_object_set_new(shown, wu_plural_names[form], json_string(phrase->forms[form]));
        json_object_set_new(texts, phrase->key, shown);
    }
    json_object_update_new(facts, json_pack("{ssss?so}", "language", table->language, "name",
                                            table->name, "texts", texts));
}

const wu_asset_kind wu_text_table_kind = {"texts",
                                          "texts",
                                          {WU_TEXTS_SUFFIX},
                                          .load = load_table,
                                          .describe = describe_table,
                                          .type = &table_type};
