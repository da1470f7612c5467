#include "logic/listings.h"

#include <stdlib.h>

static void put(wu_listed *rows, const char *name, wu_value value) {
    *WU_PUSH(&rows->values) = (wu_memo){wu_intern(rows->registry, name), value};
}

void wu_list_row(wu_listed *rows, const char *key) {
    *WU_PUSH(&rows->starts) = rows->values.count;
    wu_list_text(rows, "key", key);
}

void wu_list_text(wu_listed *rows, const char *name, const char *text) {
    put(rows, name, (wu_value){WU_TEXT, .text = wu_intern(rows->registry, text)});
}

void wu_list_number(wu_listed *rows, const char *name, double number) {
    put(rows, name, (wu_value){WU_NUMBER, .number = number});
}

void wu_list_flag(wu_listed *rows, const char *name, bool truth) {
    put(rows, name, (wu_value){WU_BOOL, .truth = truth});
}

void wu_listed_free(wu_listed *rows) {
    free(rows->values.items);
    free(rows->starts.items);
    *rows = (wu_listed){rows->registry};
}
