#include "script/review/texts.h"

#include "assets/languages.h"
#include "script/review/tokens.h"

#include <stdlib.h>

static void note(wu_registry *registry, const wu_tokens *tokens, int index) {
    if (index >= tokens->count) return;
    const wu_token *token = &tokens->items[index];
    if (token->sort != WU_TOKEN_TEXT || wu_token_is(tokens, index - 1, "..") ||
        wu_token_is(tokens, index + 1, "..") || strstr(token->text, "\\u{"))
        return;
    wu_arena scratch = {0};
    const char *source = ((const wu_script *)token->script->data)->source.bytes;
    const char *file = wu_file_of(registry->catalogue, &scratch, token->script->path);
    wu_note_text(registry, token->text, wu_place_in(file, source, token->offset), true);
    wu_arena_free(&scratch);
}

// The plain items of a table that is the second argument, in the call that opens at `index`.
static void note_choices(wu_registry *registry, const wu_tokens *tokens, int index) {
    for (int depth = 0, commas = 0; index < tokens->count && commas < 2; index++) {
        depth += wu_token_is(tokens, index, "(") || wu_token_is(tokens, index, "{");
        depth -= wu_token_is(tokens, index, ")") || wu_token_is(tokens, index, "}");
        if (!depth) return;
        commas += depth == 1 && wu_token_is(tokens, index, ",");
        bool starts_item = wu_token_is(tokens, index, "{") || wu_token_is(tokens, index, ",");
        if (commas == 1 && depth == 2 && starts_item &&
            (wu_token_is(tokens, index + 2, ",") || wu_token_is(tokens, index + 2, "}")))
            note(registry, tokens, index + 1);
    }
}

static bool is_member(const wu_tokens *tokens, int index, const char *table, const char *name) {
    return wu_token_is(tokens, index, name) && wu_token_is(tokens, index - 1, ".") &&
           (!table || wu_token_is(tokens, index - 2, table));
}

static void note_all(wu_registry *registry, const wu_tokens *tokens) {
    for (int i = 0; i < tokens->count; i++) {
        bool asks = wu_token_is(tokens, i, "ask"), opens = wu_token_is(tokens, i + 1, "(");
        if (asks || wu_token_is(tokens, i, "say") || is_member(tokens, i, "draw", "text") ||
            is_member(tokens, i, "texts", "plain") || is_member(tokens, i, "texts", "fill"))
            note(registry, tokens, i + 1 + opens);
        else if (is_member(tokens, i, NULL, "text") && wu_token_is(tokens, i + 1, "="))
            note(registry, tokens, i + 2);
        if (asks && opens) note_choices(registry, tokens, i + 1);
    }
}

void wu_note_texts_in_scripts(wu_registry *registry, const wu_asset *const *scripts, int count) {
    for (int i = 0; i < count; i++) {
        wu_arena arena = {0};
        wu_tokens tokens = {0};
        wu_add_tokens(&tokens, &arena, scripts[i]);
        note_all(registry, &tokens);
        free(tokens.items);
        wu_arena_free(&arena);
    }
}
