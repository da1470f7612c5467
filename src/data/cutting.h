// Takes a faulty value out of a JSON text by writing spaces over it, so that all the rest keeps its
// line and column.
#ifndef WU_DATA_CUTTING_H
#define WU_DATA_CUTTING_H

#include "windup/problems.h"

// Cuts what the place points at in `whole`, which must be valid JSON, out of `cut`, which began as
// a copy of it: a member, an item, a whole list of numbers for one of them, or one character within
// a row of text. False if that is the root, or lies in no value.
bool wu_cut_from_json(const char *whole, char *cut, wu_place place);

#endif
