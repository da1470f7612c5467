// Rows of text in which each character stands for an entry of a table: a colour, or a tile.
#ifndef WU_ASSETS_ROWS_H
#define WU_ASSETS_ROWS_H

#include "data/kind.h"

// 0 for NULL.
int wu_count_characters(const char *text);

// Reports each key of the table that is not one character.
void wu_expect_characters(wu_reader *reader, const wu_node *node, wu_list table);

// Moves past the character in column `x` of a row, and gives its index in the table. A dot or a
// space that the table lacks gives -1; so does any other, after an error that calls the table
// `noun`.
int wu_next_symbol(wu_reader *reader, const wu_node *row, int x, const char **text, wu_list table,
                   const char *noun);

#endif
