// JSON Pointers, as in RFC 6901.
#include "data/document.h"
#include "tools/workspace/inside.h"

#include <stdlib.h>

const char *wu_next_token(wu_arena *arena, const char **pointer) {
    if (**pointer != '/') return NULL;
    const char *from = *pointer + 1, *end = from + strcspn(from, "/");
    char *token = wu_arena_text(arena, from, (size_t)(end - from)), *to = token;
    for (; from < end; from++)
        if (from[0] == '~' && (from[1] == '0' || from[1] == '1'))
            *to++ = *++from == '0' ? '~' : '/';
        else *to++ = *from;
    *to = 0;
    *pointer = end;
    return token;
}

int wu_index_in_token(const char *token) {
    size_t digits = strspn(token, "0123456789");
    return digits && digits < 10 && !token[digits] ? (int)strtol(token, NULL, 10) : -1;
}

// Views call this in their loops, so it allocates only for a key that is escaped.
json_t *wu_value_at(const json_t *root, const char *pointer) {
    wu_arena scratch = {0};
    json_t *at = (json_t *)root;
    while (at && pointer && *pointer == '/') {
        char plain[64] = {0};
        const char *token = plain;
        size_t length = strcspn(pointer + 1, "/~");
        if (length < sizeof plain && pointer[1 + length] != '~') {
            memcpy(plain, pointer + 1, length);
            pointer += 1 + length;
        } else {
            token = wu_next_token(&scratch, &pointer);
        }
        at = json_is_array(at) ? json_array_get(at, (size_t)wu_index_in_token(token))
                               : json_object_get(at, token);
    }
    wu_arena_free(&scratch);
    return pointer && !*pointer ? at : NULL;
}

const char *wu_pointer_to_key(wu_arena *arena, const char *pointer, const char *key) {
    size_t length = strlen(pointer);
    char *longer = wu_arena_alloc(arena, length + 2 * strlen(key) + 2), *to = longer + length;
    memcpy(longer, pointer, length + 1);
    for (*to++ = '/'; *key; key++) {
        if (*key == '~' || *key == '/') *to++ = '~';
        *to++ = (char)(*key == '~' ? '0' : *key == '/' ? '1' : *key);
    }
    return longer;
}

const char *wu_pointer_to_item(wu_arena *arena, const char *pointer, int index) {
    return wu_arena_format(arena, "%s/%d", pointer, index);
}

static int offset_of(const char *text, int line, int column) {
    const char *at = text;
    for (; line > 1 && *at; at++) line -= *at == '\n';
    for (; column > 1 && *at && *at != '\n'; column--) wu_next_character(&at);
    return (int)(at - text);
}

const char *wu_pointer_at_place(wu_arena *arena, wu_draft *draft, int line, int column) {
    const char *text = wu_draft_text(draft), *pointer = "";
    json_t *root = draft->root && line > 0 ? json_loads(text, JSON_REJECT_DUPLICATES, NULL) : NULL;
    if (!root) return pointer;
    wu_spans spans;
    wu_find_spans(&spans, text, root);
    int offset = offset_of(text, line, column);
    for (int i = 1; i < spans.spans.count; i++) {
        const wu_span *span = &spans.spans.items[i];
        if (span->begin > offset || offset >= span->end) continue;
        pointer = span->key ? wu_pointer_to_key(arena, pointer, span->key)
                            : wu_pointer_to_item(arena, pointer, span->number);
    }
    wu_free_spans(&spans);
    json_decref(root);
    return pointer;
}
