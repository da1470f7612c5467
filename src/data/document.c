#include "data/document.h"

#include "data/packed.h"

#include <stdlib.h>

// What people write in JSON because other formats allow it. Jansson says only "invalid token".
typedef struct {
    size_t offset;
    const char *id, *message;
} slip;

static const char *skip_string(const char *at) {
    for (at++; *at && *at != '"'; at++) at += *at == '\\' && at[1];
    return at;
}

static slip first_slip(const char *text) {
    int depth = 0;
    for (const char *at = text; *at; at++) {
        size_t offset = (size_t)(at - text);
        if (*at == '"' && !*(at = skip_string(at))) break;
        depth += (*at == '[' || *at == '{') - (*at == ']' || *at == '}');
        if (depth > WU_DEEPEST_JSON)
            return (slip){offset, "too-deep",
                          "this is nested over the limit of 64 deep; flatten it"};
        if (*at == '#' || (*at == '/' && (at[1] == '/' || at[1] == '*')))
            return (slip){offset, "json-comment",
                          "JSON has no comments; remove it, or put it in a \"note\" key"};
        if (*at == '\'' || strncmp(at, "\xE2\x80\x9C", 3) == 0)
            return (slip){offset, "json-syntax", "JSON has no quote like this one; use \""};
        const char *next = *at == ',' ? at + 1 + strspn(at + 1, " \t\n") : at;
        if (*at == ',' && (*next == ']' || *next == '}'))
            return (slip){offset, "json-trailing-comma",
                          "JSON allows no trailing comma; remove it"};
    }
    return (slip){0};
}

static const char *advice_for(const json_error_t *error) {
    switch (json_error_code(error)) {
    case json_error_duplicate_key: return "keep one of the two";
    case json_error_premature_end_of_input: return "the file ends early, so close what is open";
    case json_error_numeric_overflow: return "use a smaller number";
    case json_error_end_of_input_expected: return "remove what follows the closing bracket";
    default: return "look for a missing comma, quote or bracket here or just before";
    }
}

bool wu_document_parse(wu_document *document, const char *path, const char *text,
                       wu_problems *problems) {
    json_error_t error;
    *document = (wu_document){.place = {.path = path}, .text = text};
    if (wu_is_packed(text))
        return (document->root = wu_unpack(text)) ||
               wu_error(problems, document->place, "archive-damaged",
                        "is damaged in the archive; get or cook that again");
    json_t *root = json_loads(text, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &error);
    slip slip = first_slip(text);
    if (slip.id && (root || slip.offset <= (size_t)error.position)) {
        json_decref(root);
        return wu_error(problems, wu_place_in(path, text, slip.offset), slip.id, "%s",
                        slip.message);
    }
    if (!root) {
        wu_place place = {path, (int)wu_max(error.line, 1), (int)wu_max(error.column, 1)};
        if (!text[strspn(text, " \t\n")])
            return wu_error(problems, place, "json-syntax", "the file is empty; start with {}");
        return wu_error(problems, place, "json-syntax", "this is not JSON: %s; %s", error.text,
                        advice_for(&error));
    }
    document->root = root;
    return true;
}

void wu_document_free(wu_document *document) {
    json_decref(document->root);
    free(document->positions);
    *document = (wu_document){0};
}

wu_node wu_root(wu_document *document) {
    return (wu_node){.document = document, .json = document->root};
}

wu_stand_in *wu_find_stand_in(const wu_stand_ins *all, const char *name) {
    for (int i = 0; i < all->count; i++)
        if (wu_equal(all->items[i].name, name)) return &all->items[i];
    return NULL;
}

static wu_node or_stand_in(wu_node node) {
    const char *text = node.stand_ins ? json_string_value(node.json) : NULL;
    const wu_stand_in *found =
        text && text[0] == '@' ? wu_find_stand_in(node.stand_ins, text + 1) : NULL;
    return found ? found->value : node;
}

wu_node wu_member(const wu_node *object, const char *key) {
    json_t *json = json_object_get(object->json, key);
    if (!json) return (wu_node){object->document, NULL, object->parent, object->key, object->index};
    return or_stand_in((wu_node){object->document, json, object->json, key, 0, object->stand_ins});
}

wu_node wu_item(const wu_node *list, int index) {
    json_t *json = json_array_get(list->json, (size_t)index);
    if (!json) return (wu_node){list->document, NULL, list->parent, list->key, list->index};
    return or_stand_in((wu_node){list->document, json, list->json, NULL, index, list->stand_ins});
}

int wu_length(const wu_node *list) {
    return (int)json_array_size(list->json);
}

const char *wu_json_sort(const json_t *json) {
    if (json_is_object(json)) return "an object";
    if (json_is_array(json)) return "a list";
    if (json_is_string(json)) return "text";
    if (json_is_number(json)) return "a number";
    if (json_is_boolean(json)) return json_is_true(json) ? "true" : "false";
    return json ? "null" : "nothing";
}
