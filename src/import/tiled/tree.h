// Tiled writes each of its files as XML or as JSON. Both are parsed into this one tree, so that
// what the format means is written once. Elements have their XML names and values their JSON keys:
//
//   <image source trans>      the parent's "image" and "transparentcolor"
//   <data encoding>           the layer's "encoding", "compression" and cells
//   <ellipse/>, <point/>      the object's "ellipse" and "point", which are true
//   <polygon points>          children named "polygon", each a corner with "x" and "y"
//   <properties>, <animation> their children become the parent's
//   a class property's value  children named "property"
#ifndef WU_IMPORT_TILED_TREE_H
#define WU_IMPORT_TILED_TREE_H

#include "base/files.h"
#include "base/text.h"

enum { WU_TILED_DEEPEST = 32, WU_TILED_MOST_ELEMENTS = 1 << 20 };

typedef struct wu_tiled_value {
    const char *key;
    const char *text; // NULL for a list or an object that stands where a plain value should
    double number;    // NaN if the text is no number
    wu_place place;
    struct wu_tiled_value *next;
} wu_tiled_value;

// One file, and what its elements share.
typedef struct {
    wu_arena *arena;
    wu_problems *problems;
    const char *path;   // for messages
    const char *folder; // that the paths in it start from, as an asset's key
    size_t size;
    int elements, unknown_words;
} wu_tiled_file;

typedef struct wu_tiled_element {
    const char *name;
    wu_tiled_file *file;
    wu_place place;
    wu_tiled_value *values;
    // The cells of a layer or a chunk come as text, which is a value named "data", or as numbers.
    const uint32_t *cells;
    int cell_count;
    struct wu_tiled_element *first, *last, *next; // children, and the next of its parent's
} wu_tiled_element;

// `root` names the element that the file must hold: "map", "tileset" or "template". These give
// NULL after an error.
const wu_tiled_element *wu_tiled_parse_xml(wu_tiled_file *file, const char *text, const char *root);
const wu_tiled_element *wu_tiled_parse_json(wu_tiled_file *file, const char *text,
                                            const char *root);

// For the parsers. An element is NULL, with an error, once the file has too many.
wu_tiled_element *wu_tiled_add(wu_tiled_file *file, wu_tiled_element *parent, const char *name,
                               wu_place place);
// `key` must outlive the tree; `text` is copied.
void wu_tiled_set(wu_tiled_element *element, const char *key, const char *text, wu_place place);
// The lasting copy of a word that Tiled uses inside `element`; else NULL, with a warning.
const char *wu_tiled_known(wu_tiled_file *file, const char *element, const char *word,
                           wu_place place);
// How much of a text a message should quote: WU_TILED_BRIEF(text) is the arguments of a "%.*s".
int wu_tiled_brief_length(const char *text);
#define WU_TILED_BRIEF(text) wu_tiled_brief_length(text), (text)
// Reads a decimal number and moves past it; NaN if there is none.
double wu_tiled_parse_number(const char **text);
// Whether a number can be a tile's id with its flips, and the error for one that cannot.
bool wu_tiled_is_cell(double number);
bool wu_tiled_bad_cell(const wu_tiled_file *file, wu_place place);

// NULL if there is none, or if `element` is NULL.
const wu_tiled_value *wu_tiled_find(const wu_tiled_element *element, const char *key);
const wu_tiled_element *wu_tiled_child(const wu_tiled_element *element, const char *name);
const wu_tiled_element *wu_tiled_sibling(const wu_tiled_element *element); // of the same name
int wu_tiled_count(const wu_tiled_element *element, const char *name);

#define WU_TILED_EACH(child, parent, name)                                                         \
    for (const wu_tiled_element *child = wu_tiled_child(parent, name); child;                      \
         child = wu_tiled_sibling(child))

// Where a value is, or else its element.
wu_place wu_tiled_place(const wu_tiled_element *element, const char *key);
bool wu_tiled_require(const wu_tiled_element *element, const char *key);

// These give `otherwise` for a value that is missing, and for a wrong one after an error, so that a
// reader can go on and report all that is wrong.
const char *wu_tiled_text(const wu_tiled_element *element, const char *key, const char *otherwise);
double wu_tiled_number(const wu_tiled_element *element, const char *key, double otherwise,
                       double least, double most);
int wu_tiled_whole(const wu_tiled_element *element, const char *key, int otherwise, int least,
                   int most);
bool wu_tiled_flag(const wu_tiled_element *element, const char *key, bool otherwise);
wu_color wu_tiled_color(const wu_tiled_element *element, const char *key, wu_color otherwise);
// An index into `choices`, which end with NULL. The first stands for a missing value.
int wu_tiled_choice(const wu_tiled_element *element, const char *key, const char *const *choices);

#endif
