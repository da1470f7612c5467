// A document that has been parsed already, as an archive holds it: a table of its names and
// numbers, the tree, and where each value stood in the text. It has no zero byte and starts with
// one that UTF-8 lacks, so it goes wherever a file's text does, and wu_document_parse takes either.
#ifndef WU_DATA_PACKED_H
#define WU_DATA_PACKED_H

#include "data/document.h"

static inline bool wu_is_packed(const char *text) {
    return text[0] == '\xFF';
}

void wu_pack_document(wu_document *document, wu_buffer *packed);
// NULL if it is damaged.
json_t *wu_unpack(const char *packed);
// Of a text that may be packed or not, without saying what is wrong with it.
json_t *wu_tree_of(const char *text);

// Four numbers for each value, in the order of the text: the lines from the last key to this one,
// its column, the lines from it to the value, and the value's column.
const char *wu_packed_places(const char *packed);
// At the end of the text it stays there, and gives UINT64_MAX.
uint64_t wu_next_packed(const char **at);

#endif
