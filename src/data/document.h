// A JSON file as an ordered tree, and nodes in it that know where in the text they stand.
#ifndef WU_DATA_DOCUMENT_H
#define WU_DATA_DOCUMENT_H

#include "base/files.h"
#include "base/text.h"
#include "windup/types.h"

#include <jansson.h>

enum { WU_DEEPEST_JSON = 64 };

typedef struct {
    wu_place place;   // the file; for a tree with no text, also the line that it stands for
    const char *text; // or NULL
    json_t *root;
    struct wu_positions *positions; // found when a place is first asked for
} wu_document;

typedef struct wu_stand_ins wu_stand_ins;

// A value, and the slot that holds it. `json` is NULL for a key that is not there.
struct wu_node {
    wu_document *document;
    json_t *json, *parent;
    const char *key;               // in a parent that is an object
    int index;                     // in a parent that is a list
    const wu_stand_ins *stand_ins; // for the nodes within it, or NULL
};

// Under a node that has these, the text "@name" gives way to the value of that name, which may lie
// in another document. Whatever reads it sees only that value, and reports errors at its place.
typedef struct {
    const char *name;
    wu_node value;
} wu_stand_in;

struct wu_stand_ins {
    wu_stand_in *items;
    int count, capacity;
};

// NULL if there is none.
wu_stand_in *wu_find_stand_in(const wu_stand_ins *all, const char *name);

// `path` and `text` must outlive the document.
bool wu_document_parse(wu_document *document, const char *path, const char *text,
                       wu_problems *problems);
void wu_document_free(wu_document *document);

wu_node wu_root(wu_document *document);
wu_node wu_member(const wu_node *object, const char *key);
wu_node wu_item(const wu_node *list, int index);
// 0 for anything but a list.
int wu_length(const wu_node *list);

// Where the value starts, and where its key does. A missing member stands where its parent does.
wu_place wu_node_place(const wu_node *node);
wu_place wu_key_place(const wu_node *node);

// "a number", "a list", ...
const char *wu_json_sort(const json_t *json);

// A whole number where it is one, so that 3 does not print as 3.0.
json_t *wu_json_number(double number);

// Writes JSON with the shortest numbers that read back the same. What is nested deeper than
// `open_levels` stays on one line.
void wu_json_write(wu_buffer *buffer, const json_t *json, int open_levels);

#endif
