#include "assets/placeholders.h"

size_t wu_blank_at(const char *at, wu_blank *blank) {
    size_t length = at[0] == '{' ? strcspn(at + 1, "{}[] \n") : 0;
    if (!length || length >= WU_LONGEST_PLACEHOLDER || at[length + 1] != '}') return 0;
    const char *colon = memchr(at + 1, ':', length), *word = colon ? colon + 1 : at + 1;
    *blank = (wu_blank){0};
    if (colon) memcpy(blank->prefix, at + 1, (size_t)(colon - at - 1));
    memcpy(blank->word, word, (size_t)(at + 1 + length - word));
    return blank->word[0] ? length + 2 : 0;
}

bool wu_next_blank(const char **text, wu_blank *blank) {
    for (const char *at = *text; (at = strchr(at, '{')); at += at[1] == '{' ? 2 : 1) {
        size_t length = wu_blank_at(at, blank);
        *text = at + length;
        if (length) return true;
    }
    return false;
}
