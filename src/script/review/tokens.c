#include "script/review/tokens.h"

static bool is_in_word(char letter) {
    return letter == '_' || (letter >= '0' && letter <= '9') ||
           ((letter | 0x20) >= 'a' && (letter | 0x20) <= 'z');
}

// The length of an opening such as [==[, or 0.
static size_t long_bracket(const char *at) {
    size_t equals = at[0] == '[' ? strspn(at + 1, "=") : 0;
    return at[0] == '[' && at[1 + equals] == '[' ? equals + 2 : 0;
}

// Where the closing bracket or quote begins.
static const char *end_of_text(const char *opening) {
    size_t bracket = long_bracket(opening);
    const char *at = opening + (bracket ? bracket : 1);
    for (; *at; at++) {
        if (bracket ? *at == ']' && strspn(at + 1, "=") == bracket - 2 && at[bracket - 1] == ']'
                    : *at == *opening)
            break;
        if (!bracket && *at == '\\' && at[1]) at++;
    }
    return at;
}

static const char *after_comment(const char *at) {
    size_t bracket = long_bracket(at);
    const char *end = bracket ? end_of_text(at) : at + strcspn(at, "\n");
    return *end ? end + bracket : end;
}

void wu_add_tokens(wu_tokens *tokens, wu_arena *arena, const wu_asset *script) {
    const char *source = ((const wu_script *)script->data)->source.bytes;
    const char *at = source + (source[0] == '#' ? strcspn(source, "\n") : 0);
    while (*(at += strspn(at, " \t\r\n"))) {
        if (at[0] == '-' && at[1] == '-') {
            at = after_comment(at + 2);
            continue;
        }
        wu_token token = {WU_TOKEN_SIGN, .script = script, .offset = (size_t)(at - source)};
        size_t quote = *at == '"' || *at == '\'' ? 1 : long_bracket(at);
        const char *end = at + 1;
        if (quote) {
            token.sort = WU_TOKEN_TEXT;
            end = end_of_text(at);
        } else if (is_in_word(*at)) {
            token.sort = WU_TOKEN_WORD;
            while (is_in_word(*end)) end++;
        } else if (strchr(".=", *at) && *end == *at) {
            end++;
        }
        token.text = wu_arena_text(arena, at + quote, (size_t)(end - at) - quote);
        *WU_PUSH(tokens) = token;
        at = *end ? end + quote : end;
    }
}

bool wu_token_is(const wu_tokens *tokens, int index, const char *text) {
    return index >= 0 && index < tokens->count && tokens->items[index].sort != WU_TOKEN_TEXT &&
           wu_equal(tokens->items[index].text, text);
}
