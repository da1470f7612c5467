// The words, texts and signs of a game's scripts, without their comments.
#ifndef WU_SCRIPT_REVIEW_TOKENS_H
#define WU_SCRIPT_REVIEW_TOKENS_H

#include "script/sandbox/sandbox.h"

typedef struct {
    enum { WU_TOKEN_SIGN, WU_TOKEN_WORD, WU_TOKEN_TEXT } sort;
    const char *text; // a text's is without its quotes, and with its escapes as they are written
    const wu_asset *script;
    size_t offset;
} wu_token;

typedef WU_ARRAY(wu_token) wu_tokens;

void wu_add_tokens(wu_tokens *tokens, wu_arena *arena, const wu_asset *script);
// Whether there is a token at that index, and it is this word or sign.
bool wu_token_is(const wu_tokens *tokens, int index, const char *text);

#endif
