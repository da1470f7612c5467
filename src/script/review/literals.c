#include "script/review/literals.h"

#include <stdlib.h>

static bool is_beside(const wu_tokens *tokens, int index, const char *sign) {
    return wu_token_is(tokens, index - 1, sign) || wu_token_is(tokens, index + 1, sign);
}

static bool is_whole_path(wu_catalogue *catalogue, const char *text) {
    return text[0] != '.' && !strpbrk(text, "%\\*:^{") &&
           (strchr(text, '/') || wu_ends_with(text, ".json")) && wu_kind_of(catalogue, text);
}

// A path that is compared or looked up may be an old one, as in a migration; and tests name files
// that they expect to be missing.
static void review_path(wu_literals *all, int index) {
    const wu_tokens *tokens = &all->tokens;
    const wu_token *token = &tokens->items[index];
    wu_catalogue *catalogue = all->registry->catalogue;
    const char *path = token->text;
    if (token->sort != WU_TOKEN_TEXT || !is_whole_path(catalogue, path) ||
        wu_path_within("tests", token->script->path) || is_beside(tokens, index, "..") ||
        is_beside(tokens, index, "==") || wu_token_is(tokens, index + 1, "]") ||
        wu_token_is(tokens, index + 1, "~") || wu_token_is(tokens, index - 2, "~"))
        return;
    wu_problems found = {0};
    if (!wu_refer(catalogue, path, NULL, wu_place_of_token(all, index), &found) && found.count)
        wu_warn(all->problems, found.items->place, found.items->id, "%s", found.items->message);
    wu_problems_free(&found);
}

void wu_review_literals(wu_registry *registry, const wu_asset *const *scripts, int count,
                        wu_problems *problems) {
    wu_literals all = {registry, problems};
    for (int i = 0; i < count; i++) wu_add_tokens(&all.tokens, &all.arena, scripts[i]);
    for (int i = 0; i < all.tokens.count; i++) review_path(&all, i);
    const wu_registered *entry;
    for (int i = 0; (entry = wu_next(registry, "literal review", &i));)
        for (int j = 0; j < all.tokens.count; j++)
            ((const wu_literal_review *)entry->item)->look(&all, j);
    free(all.tokens.items);
    wu_arena_free(&all.arena);
}

static bool is_defined(const wu_tokens *tokens, const char *name) {
    for (int i = 0; i < tokens->count; i++) {
        if (!wu_token_is(tokens, i, name)) continue;
        int first = i;
        while (wu_token_is(tokens, first - 1, ".") || wu_token_is(tokens, first - 1, ":"))
            first -= 2;
        if ((first < i && wu_token_is(tokens, first - 1, "function")) ||
            (wu_token_is(tokens, i + 1, "=") && wu_token_is(tokens, i + 2, "function")))
            return true;
    }
    return false;
}

int wu_method_among(const wu_literals *all, int index, const char *const *names) {
    for (; *names && wu_token_is(&all->tokens, index - 1, ":"); names++)
        if (wu_token_is(&all->tokens, index, *names))
            return is_defined(&all->tokens, *names) ? -1 : index;
    return -1;
}

// Whether it is a text, and all of an argument or of a table's item.
static bool is_whole(const wu_tokens *tokens, int index) {
    return index < tokens->count && tokens->items[index].sort == WU_TOKEN_TEXT &&
           (wu_token_is(tokens, index + 1, ",") || wu_token_is(tokens, index + 1, ")") ||
            wu_token_is(tokens, index + 1, "}"));
}

int wu_named_argument(const wu_literals *all, int call, const char *key) {
    const wu_tokens *tokens = &all->tokens;
    int in_table = wu_token_is(tokens, call + 1, "(") ? 2 : 1;
    for (int i = call + 1, depth = 0; call >= 0 && i < tokens->count; i++) {
        depth += wu_token_is(tokens, i, "(") || wu_token_is(tokens, i, "{");
        depth -= wu_token_is(tokens, i, ")") || wu_token_is(tokens, i, "}");
        if (depth <= 0) break;
        if (depth == in_table && wu_token_is(tokens, i, key) && wu_token_is(tokens, i + 1, "=") &&
            is_whole(tokens, i + 2))
            return i + 2;
    }
    return -1;
}

int wu_first_argument(const wu_literals *all, int call, const char *key) {
    const wu_tokens *tokens = &all->tokens;
    if (call < 0 || call + 1 >= tokens->count) return -1;
    if (tokens->items[call + 1].sort == WU_TOKEN_TEXT) return call + 1;
    if (wu_token_is(tokens, call + 1, "(") && is_whole(tokens, call + 2)) return call + 2;
    return key ? wu_named_argument(all, call, key) : -1;
}

wu_place wu_place_of_token(wu_literals *all, int index) {
    const wu_token *token = &all->tokens.items[index];
    const char *file = wu_file_of(all->registry->catalogue, &all->arena, token->script->path);
    return wu_place_in(wu_intern(all->registry, file),
                       ((const wu_script *)token->script->data)->source.bytes, token->offset);
}

void wu_mention_token(wu_literals *all, int index, const char *family) {
    const char *name = index < 0 ? "" : all->tokens.items[index].text;
    if (name[0] && name[0] != '$') // a source
        wu_note_mention(all->registry, family, wu_intern(all->registry, name),
                        wu_place_of_token(all, index));
}
