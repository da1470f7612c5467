// The files that a script's texts name: whole paths, modules, and paths that it puts together.
#include "tools/references/inside.h"

#include "tools/references/conventions.h"

// Whether the text is the first argument of that function, called plainly or through pcall.
static bool is_given_to(const wu_tokens *tokens, int index, const char *function) {
    bool is_protected =
        wu_token_is(tokens, index - 1, ",") && wu_token_is(tokens, index - 4, "pcall");
    return wu_token_is(tokens, index - 1 - (is_protected || wu_token_is(tokens, index - 1, "(")),
                       function);
}

static const char *with_slashes(wu_arena *arena, const char *name) {
    char *path = wu_arena_text(arena, name, strlen(name) - (wu_ends_with(name, ".lua") ? 4 : 0));
    for (char *at = path; (at = strchr(at, '.'));) *at = '/';
    return path;
}

static bool add_module(wu_references *all, const wu_source_file *source, const wu_literal *literal,
                       bool is_required) {
    const char *stem = with_slashes(&all->arena, literal->text);
    const char *key = wu_arena_format(&all->arena, "%s.lua", stem),
               *in_folder = wu_arena_format(&all->arena, "%s/init.lua", stem);
    if (!wu_is_game_file(all, key) && wu_is_game_file(all, in_folder)) key = in_folder;
    // A lone word that names no file is one of Lua's libraries.
    bool is_dotted = strchr(stem, '/');
    if (is_required ? !is_dotted && !wu_present_key_in(all, key)
                    : !is_dotted || !wu_is_game_file(all, key))
        return false;
    wu_add_literal(all, source, literal,
                   (wu_reference){WU_TO_FILE, WU_AS_MODULE, key, .sure = is_required});
    return true;
}

// The text that ends the chain of `..` which starts here; "" if no text does.
static const char *end_of_chain(const wu_source_file *source, int index) {
    const wu_tokens *tokens = &source->tokens;
    for (int i = index + 1, depth = 0; i < tokens->count; i++) {
        const wu_token *token = &tokens->items[i];
        depth += token->sort == WU_TOKEN_SIGN && strchr("([{", token->text[0]);
        depth -= token->sort == WU_TOKEN_SIGN && strchr(")]}", token->text[0]);
        bool follows_sign = tokens->items[i - 1].sort == WU_TOKEN_SIGN &&
                            !strchr(")]}", tokens->items[i - 1].text[0]);
        if (depth < 0 || (!depth && (wu_token_is(tokens, i, ",") ||
                                     (token->sort == WU_TOKEN_WORD && !follows_sign))))
            break;
        if (!depth && token->sort == WU_TOKEN_TEXT && !wu_token_is(tokens, i + 1, ".."))
            return source->literals.items[i].text;
    }
    return "";
}

bool wu_may_lead_to(const wu_reference *reference, const char *key) {
    if (reference->sort == WU_TO_FILE) return wu_equal(reference->name, key);
    return reference->sort == WU_TO_FOLDER && wu_starts_with(key, reference->name) &&
           wu_ends_with(key, reference->ending);
}

// It is sure to be a path only if it has a folder, and a file's ending or nothing more.
static void add_beginning(wu_references *all, const wu_source_file *source,
                          const wu_literal *literal, const char *start, const char *ending) {
    bool has_folder = strchr(start, '/'), has_ending = strchr(ending, '.');
    wu_reference reference = {WU_TO_FOLDER,
                              WU_AS_BEGINNING,
                              start,
                              .ending = has_ending ? ending : "",
                              .start = literal->start,
                              .end = literal->start};
    // A module's beginning is written with dots.
    reference.written = wu_arena_text(&all->arena, literal->text, strlen(start));
    if (strncmp(source->text.bytes + literal->start, reference.written, strlen(start)) == 0)
        reference.end += strlen(start);
    bool is_folder = wu_equal(start, literal->text) &&
                     wu_is_game_folder(all, wu_path_join(&all->arena, "", start));
    reference.sure = has_folder && (has_ending || is_folder) && reference.end > reference.start;
    for (int i = 0; (has_folder || has_ending) && i < all->files.count; i++) {
        if (!wu_may_lead_to(&reference, all->files.items[i])) continue;
        wu_add_reference(all, source, reference);
        return;
    }
}

// Whether any text comes before this one in its chain of `..`.
static bool chain_has_start(const wu_source_file *source, int index) {
    for (int i = index - 2; i >= 0 && i > index - 32; i--)
        if (source->literals.items[i].quote && wu_token_is(&source->tokens, i + 1, ".."))
            return end_of_chain(source, i) == source->literals.items[index].text;
    return false;
}

// False if the text stands by itself.
static bool search_joined(wu_references *all, const wu_source_file *source, int index) {
    const wu_literal *literal = &source->literals.items[index];
    const char *text = literal->text, *blank = strrchr(text, '%');
    bool follows = wu_token_is(&source->tokens, index - 1, ".."),
         leads = wu_token_is(&source->tokens, index + 1, "..");
    if (leads && !follows && is_given_to(&source->tokens, index, "require"))
        add_beginning(all, source, literal, with_slashes(&all->arena, text), ".lua");
    else if (leads && !follows && !wu_is_game_file(all, text))
        add_beginning(all, source, literal, text, end_of_chain(source, index));
    else if (follows && !leads && !chain_has_start(source, index))
        add_beginning(all, source, literal, "", text);
    else if (blank && !follows && !leads) {
        blank += 1 + strspn(blank + 1, "0123456789");
        add_beginning(all, source, literal, wu_arena_text(&all->arena, text, strcspn(text, "%")),
                      blank + (*blank != 0));
    }
    return follows || leads;
}

static void add_all_of_kind(wu_references *all, const wu_source_file *source,
                            const wu_literal *literal) {
    for (int i = 0; i < all->files.count; i++) {
        const wu_asset_kind *kind = wu_kind_of(all->project.catalogue, all->files.items[i]);
        if (kind && wu_equal(kind->name, literal->text))
            wu_add_reference(all, source,
                             (wu_reference){WU_TO_FILE, WU_AS_NOTHING, all->files.items[i],
                                            kind->family, literal->text, .start = literal->start,
                                            .end = literal->start, .sure = true});
    }
}

// "art/icons" may also be the beginning of "art/icons.png", and a lone word may be anything.
static bool add_folder(wu_references *all, const wu_source_file *source, int index) {
    const wu_literal *literal = &source->literals.items[index];
    const char *text = literal->text;
    bool is_listed = is_given_to(&source->tokens, index, "files") &&
                     wu_token_is(&source->tokens, index - 4, "tool");
    if (wu_ends_with(text, "/") || !wu_is_game_folder(all, text)) return false;
    if (!is_listed && !strchr(text, '/')) return false;
    for (int i = 0; !is_listed && i < all->files.count; i++)
        if (wu_starts_with(all->files.items[i], text) && !wu_path_within(text, all->files.items[i]))
            return false;
    wu_add_literal(all, source, literal,
                   (wu_reference){WU_TO_FILE, WU_AS_NAME, text, .sure = true});
    return true;
}

static void search_text(wu_references *all, wu_source_file *source, int index) {
    const wu_tokens *tokens = &source->tokens;
    const wu_literal *literal = &source->literals.items[index];
    const char *text = literal->text;
    if (search_joined(all, source, index)) {
        wu_literal part = *literal;
        part.claimed = true; // so that it gives only its placeholders
        wu_search_for_names(all, source, &part);
    } else if (is_given_to(tokens, index, "require")) {
        add_module(all, source, literal, true);
    } else if (is_given_to(tokens, index, "expect_screen")) {
        wu_add_literal(all, source, literal,
                       (wu_reference){WU_TO_FILE, WU_AS_PICTURE_NAME,
                                      wu_arena_format(&all->arena, "tests/%s.png", text),
                                      .sure = true});
    } else if (is_given_to(tokens, index, "list") && wu_token_is(tokens, index - 4, "assets")) {
        add_all_of_kind(all, source, literal);
    } else if (!add_folder(all, source, index) && !wu_search_for_key(all, source, literal) &&
               !add_module(all, source, literal, false)) {
        if (strchr(text, '/') && !strchr(text, '%')) add_beginning(all, source, literal, text, "");
        wu_search_for_names(all, source, literal);
    }
}

void wu_search_lua(wu_references *all, wu_source_file *source) {
    for (int i = 0; i < source->literals.count; i++)
        if (source->literals.items[i].quote) search_text(all, source, i);
}
