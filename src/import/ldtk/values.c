// Checked values from a project's files, and the limits on what it may ask for.
#include "assets/renames_file.h"
#include "import/ldtk/import.h"

#include <stdlib.h>

enum { MOST_WORK = 1 << 27 };

static void free_document(void *document) {
    wu_document_free(document);
}

bool wu_ldtk_open(wu_ldtk_import *import, const char *key, wu_place from, wu_node *root) {
    wu_loader loader = *import->loader;
    wu_catalogue *catalogue = loader.reader.catalogue;
    key = wu_present_key(catalogue, key);
    // Places in the map outlive the load, and so must the path in them.
    loader.path = wu_ldtk_intern(import, key);
    loader.file = wu_file_of(catalogue, import->arena, key);
    wu_bytes text;
    if (!wu_expect_file(catalogue, key, from, import->problems) ||
        !wu_load_text(&loader, import->scratch, &text) || !wu_ldtk_work(import, (int64_t)text.size))
        return false;
    wu_document *document = WU_NEW(import->scratch, wu_document, 1);
    if (!wu_document_parse(document, loader.file, text.bytes, import->problems)) return false;
    wu_arena_defer(import->scratch, free_document, document);
    *root = wu_root(document);
    return json_is_object(root->json) || wu_ldtk_damaged(import, root, NULL, "an object");
}

bool wu_ldtk_damaged(wu_ldtk_import *import, const wu_node *node, const char *key,
                     const char *expected) {
    return wu_ldtk_is_well(import) &&
           wu_error(import->problems, wu_node_place(node), "damaged",
                    "%s should be %s; save the project again in LDtk, or restore a backup",
                    key ? wu_arena_format(import->scratch, "\"%s\"", key) : "this", expected);
}

bool wu_ldtk_spend(wu_ldtk_import *import, int64_t *sum, int64_t more, int64_t most,
                   const char *what) {
    *sum += more;
    if (*sum > most && wu_ldtk_is_well(import))
        wu_error(import->problems, (wu_place){.path = import->loader->file}, "too-large",
                 "the map has over %lld %s; split it, or move its levels closer together",
                 (long long)most, what);
    return wu_ldtk_is_well(import);
}

bool wu_ldtk_work(wu_ldtk_import *import, int64_t steps) {
    return wu_ldtk_spend(import, &import->work, steps, MOST_WORK, "bytes and steps to read");
}

static bool is_absent(const wu_node *node) {
    return !node->json || json_is_null(node->json);
}

static double checked(wu_ldtk_import *import, const wu_node *node, const char *key, double least,
                      double most) {
    double number = json_number_value(node->json);
    if (json_is_number(node->json) && number >= least && number <= most) return number;
    wu_ldtk_damaged(import, node, key,
                    wu_arena_format(import->scratch, "a number from %.0f to %.0f", least, most));
    return most < 1 ? most : 1;
}

double wu_ldtk_number(wu_ldtk_import *import, const wu_node *parent, const char *key,
                      double otherwise, double least, double most) {
    wu_node node = wu_member(parent, key);
    bool has_default = otherwise >= least;
    return is_absent(&node) && has_default ? otherwise : checked(import, &node, key, least, most);
}

int wu_ldtk_pixels(wu_ldtk_import *import, const wu_node *parent, const char *key) {
    return (int)wu_ldtk_number(import, parent, key, 0, -WU_LDTK_FARTHEST, WU_LDTK_FARTHEST);
}

void wu_ldtk_numbers(wu_ldtk_import *import, const wu_node *parent, const char *key, int count,
                     double *numbers) {
    wu_node list = wu_member(parent, key);
    bool whole = wu_length(&list) == count;
    if (!whole)
        wu_ldtk_damaged(import, &list, key, wu_arena_format(import->scratch, "%d numbers", count));
    for (int i = 0; i < count; i++) {
        wu_node item = whole ? wu_item(&list, i) : list;
        numbers[i] = whole ? checked(import, &item, NULL, -WU_LDTK_FARTHEST, WU_LDTK_FARTHEST) : 0;
    }
}

const char *wu_ldtk_text(wu_ldtk_import *import, const wu_node *parent, const char *key) {
    wu_node node = wu_member(parent, key);
    wu_ldtk_work(import, (int64_t)json_string_length(node.json));
    if (json_is_string(node.json)) return json_string_value(node.json);
    if (!is_absent(&node)) wu_ldtk_damaged(import, &node, key, "a text");
    return "";
}

wu_color wu_ldtk_color(wu_ldtk_import *import, const wu_node *parent, const char *key) {
    const char *text = wu_ldtk_text(import, parent, key);
    if (text[0] != '#') return (wu_color){0};
    unsigned long bits = strtoul(text + 1, NULL, 16);
    return (wu_color){(uint8_t)(bits >> 16), (uint8_t)(bits >> 8), (uint8_t)bits, 255};
}

wu_node wu_ldtk_list(wu_ldtk_import *import, const wu_node *parent, const char *key, int most) {
    wu_node list = wu_member(parent, key);
    if (!is_absent(&list) && !json_is_array(list.json))
        wu_ldtk_damaged(import, &list, key, "a list");
    int64_t length = wu_length(&list), sum = 0;
    if (!wu_ldtk_spend(import, &sum, length, most, key) || !wu_ldtk_work(import, length))
        list.json = NULL;
    return list;
}

wu_node wu_ldtk_definition(wu_ldtk_import *import, const char *sort, const json_t *uid) {
    wu_node list = wu_member(&import->definitions, sort);
    for (int i = 0; json_is_integer(uid) && i < wu_length(&list) && wu_ldtk_work(import, 1); i++)
        if (json_equal(json_object_get(json_array_get(list.json, i), "uid"), uid))
            return wu_item(&list, i);
    return (wu_node){.document = list.document};
}

const char *wu_ldtk_plain_name(wu_arena *arena, const char *name) {
    char *plain = WU_NEW(arena, char, 2 * strlen(name) + 1), *end = plain;
    for (const char *at = name; *at; at++) {
        bool capital = *at >= 'A' && *at <= 'Z';
        if (capital && at > name && at[-1] >= 'a' && at[-1] <= 'z') *end++ = '_';
        *end++ = (char)(capital ? *at - 'A' + 'a' : *at);
    }
    return plain;
}
