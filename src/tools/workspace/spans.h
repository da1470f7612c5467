// Where each value of a JSON tree stood in the text that it was read from. The tree may then be
// changed in place, and written with the spelling and spacing of all that is left.
#ifndef WU_TOOLS_WORKSPACE_SPANS_H
#define WU_TOOLS_WORKSPACE_SPANS_H

#include "base/text.h"

#include <jansson.h>

typedef struct {
    json_t *json;          // held, so that no new value gets its address
    const char *key;       // in an object
    int begin, start, end; // offsets: of its key, or else of itself; of itself; and past it
    int parent;            // -1 for the root
    int first, count;      // its members, in `members`
    int number;            // among its parent's
} wu_span;

typedef struct {
    const char *text;
    WU_ARRAY(wu_span) spans; // the root is first
    WU_ARRAY(int) members;
    int *slots; // a hash table of the lists and objects, counted from 1
    size_t slot_count;
    wu_arena keys;
} wu_spans;

// `root` must be just as Jansson read it from `text`, which must outlive the spans.
void wu_find_spans(wu_spans *spans, const char *text, json_t *root);
void wu_free_spans(wu_spans *spans);
// Of a list or an object; NULL if it is new.
const wu_span *wu_span_of(const wu_spans *spans, const json_t *json);

static inline const wu_span *wu_member_span(const wu_spans *spans, const wu_span *of, int number) {
    return &spans->spans.items[spans->members.items[of->first + number]];
}

// What is new is laid out as Windup's own files are. `spans` may be zeroed, for a new file.
void wu_write_as_found(wu_buffer *out, const wu_spans *spans, json_t *root);

#endif
