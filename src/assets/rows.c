#include "assets/rows.h"

int wu_count_characters(const char *text) {
    int count = 0;
    for (; text && *text; count++) wu_next_character(&text);
    return count;
}

void wu_expect_characters(wu_reader *reader, const wu_node *node, wu_list table) {
    for (int i = 0; i < table.count; i++) {
        wu_name key = ((const wu_entry *)table.items)[i].key;
        wu_node member = wu_member(node, key);
        if (wu_count_characters(key) != 1)
            wu_error(reader->problems, wu_key_place(&member), "unknown-key",
                     "\"%s\" cannot stand in a row; use a single character", key);
    }
}

int wu_next_symbol(wu_reader *reader, const wu_node *row, int x, const char **text, wu_list table,
                   const char *noun) {
    const wu_entry *entries = table.items;
    const char *symbol = *text;
    wu_next_character(text);
    size_t length = (size_t)(*text - symbol);
    for (int i = 0; i < table.count; i++)
        if (entries[i].key[0] == symbol[0] && strncmp(entries[i].key, symbol, length) == 0)
            return i;
    if (*symbol == '.' || *symbol == ' ') return -1;

    wu_place place = wu_node_place(row);
    place.column += 1 + x;
    if (*symbol == '\t') symbol = "\\t", length = 2;
    wu_error(reader->problems, place, "unknown-symbol",
             "\"%.*s\" is not in the %s; add it there, or leave a dot", (int)length, symbol, noun);
    return -1;
}
