// The blocks, fields and flags that a script names. Lua has no types, so a word is sure to be one
// only where little else could stand: `hero.health.max` is, and `hero.health` is not.
#include "tools/references/inside.h"

#include "assets/short_names.h"
#include "data/former_names.h"
#include "script/review/literals.h"
#include "tools/references/conventions.h"
#include "tools/references/usage.h"

static void note_functions(wu_references *all, const wu_tokens *tokens) {
    for (int i = 0; i < tokens->count; i++) {
        int name = i + 1;
        while (wu_token_is(tokens, name + 1, ".") || wu_token_is(tokens, name + 1, ":")) name += 2;
        if (!wu_token_is(tokens, i, "function")) continue;
        if (wu_token_is(tokens, i - 1, "=")) name = i - 2;
        if (name >= 0 && name < tokens->count && name != i + 1)
            json_object_set_new(all->sources->functions, tokens->items[name].text, json_true());
    }
}

static void note_former_fields(wu_references *all, const wu_type *type) {
    for (int i = 0; type && type->fields && i < type->field_count; i++)
        for (wu_former each = {type->fields[i].formerly}; wu_next_former(&each);)
            json_object_set_new(all->sources->former_fields, each.name,
                                json_pack("[ss]", type->name, type->fields[i].name));
}

void wu_prepare_calls(wu_references *all) {
    const wu_registry *registry = &all->project.registry;
    const wu_registered *entry;
    for (int i = 0; i < all->files.count; i++) note_functions(all, &all->sources->items[i].tokens);
    for (int i = 0; (entry = wu_next(registry, "asset kind", &i));)
        note_former_fields(all, ((const wu_asset_kind *)entry->item)->type);
    for (int family = 0; family < WU_COUNT(wu_block_families); family++)
        for (int i = 0; (entry = wu_next(registry, wu_block_families[family], &i));)
            note_former_fields(all, entry->item);
}

static void add_token(wu_references *all, wu_source_file *source, int index,
                      wu_reference reference) {
    wu_add_literal(all, source, &source->literals.items[index], reference);
    source->literals.items[index].claimed |= reference.sure;
}

static void add_flag(wu_references *all, wu_source_file *source, int index) {
    const wu_literal *literal = &source->literals.items[index];
    const char *name = literal->text + (literal->text[0] == '$');
    source->literals.items[index].claimed = wu_add_word(
        all, source, literal, literal->start,
        (wu_reference){WU_TO_FLAG, WU_AS_NAME, name, WU_FLAG_FAMILY, name, .sure = true});
}

// A text that is given for a field means there what it would in a file.
static void add_value(wu_references *all, wu_source_file *source, int index,
                      const wu_field *field) {
    if (index < 0) return;
    const char *text = source->literals.items[index].text;
    const char *key = field->type->kind == &wu_short_name_kind
                          ? wu_key_of_short_name(all, field->type->family, text)
                          : NULL;
    if (wu_equal(field->type->family, WU_FLAG_FAMILY)) add_flag(all, source, index);
    else if (key)
        add_token(all, source, index,
                  (wu_reference){WU_TO_FILE, WU_AS_SHORT_NAME, key, .sure = true});
}

static bool is_whole_text(const wu_source_file *source, int index) {
    return index < source->literals.count && source->literals.items[index].quote &&
           !wu_token_is(&source->tokens, index + 1, "..");
}

// The keys of the tables among the arguments of the function named at `call`.
static void add_arguments(wu_references *all, wu_source_file *source, int call,
                          const wu_type *type) {
    const wu_tokens *tokens = &source->tokens;
    int in_table = wu_token_is(tokens, call + 1, "(") ? 2 : 1;
    for (int i = call + 1, depth = 0; i < tokens->count; i++) {
        depth += wu_token_is(tokens, i, "(") || wu_token_is(tokens, i, "{");
        depth -= wu_token_is(tokens, i, ")") || wu_token_is(tokens, i, "}");
        if (depth <= 0) break;
        const wu_field *field = depth == in_table && wu_token_is(tokens, i + 1, "=")
                                    ? wu_field_named(type, tokens->items[i].text)
                                    : NULL;
        if (!field) continue;
        add_token(all, source, i,
                  (wu_reference){WU_TO_FIELD, WU_AS_NAME, field->name, type->name, .sure = true});
        if (is_whole_text(source, i + 2)) add_value(all, source, i + 2, field);
    }
}

static void search_method(wu_references *all, wu_source_file *source, int index) {
    const char *name = source->tokens.items[index].text;
    const wu_type *action = wu_type_named(&all->project.registry, "action", name);
    const wu_type *type =
        action ? action : wu_type_named(&all->project.registry, "condition", name);
    if (!type) return;
    bool sure = !json_object_get(all->sources->functions, name);
    add_token(all, source, index,
              (wu_reference){WU_TO_TYPE, WU_AS_NAME, type->name, action ? "action" : "condition",
                             .sure = sure});
    if (!sure || !type->field_count) return;
    const wu_field *leading = NULL;
    for (int i = type->field_count - 1; i >= 0; i--)
        if (type->fields[i].required || (!i && !leading)) leading = &type->fields[i];
    add_value(all, source, wu_first_argument(&(wu_literals){.tokens = source->tokens}, index, NULL),
              leading);
    add_arguments(all, source, index, type);
}

static void search_member(wu_references *all, wu_source_file *source, int index) {
    const wu_tokens *tokens = &source->tokens;
    const wu_type *type =
        wu_type_named(&all->project.registry, "component", tokens->items[index].text);
    if (!type || wu_token_is(tokens, index + 1, "(")) return;
    bool has_member = wu_token_is(tokens, index + 1, ".") && index + 2 < tokens->count;
    bool is_flag =
        wu_equal(type->name, "blackboard") &&
        (has_member || (wu_token_is(tokens, index + 1, "[") && is_whole_text(source, index + 2)));
    const wu_field *field = has_member ? wu_field_named(type, tokens->items[index + 2].text) : NULL;
    add_token(
        all, source, index,
        (wu_reference){WU_TO_TYPE, WU_AS_NAME, type->name, "component", .sure = field || is_flag});
    if (is_flag) add_flag(all, source, index + 2);
    else if (field)
        add_token(all, source, index + 2,
                  (wu_reference){WU_TO_FIELD, WU_AS_NAME, field->name, type->name, .sure = true});
}

// The word before the list of texts that this one is in, as in `world.each("body", "health")`.
static int taker_of(const wu_source_file *source, int index) {
    const wu_tokens *tokens = &source->tokens;
    while (index > 1 && wu_token_is(tokens, index - 1, ",") &&
           source->literals.items[index - 2].quote)
        index -= 2;
    index -= wu_token_is(tokens, index - 1, "(") || wu_token_is(tokens, index - 1, "{");
    return index - 1 - wu_token_is(tokens, index - 1, "=");
}

// "health", or "health.max".
static void search_text(wu_references *all, wu_source_file *source, int index) {
    static const char *const takers[] = {"add", "remove", "each", "needs", "has", "component"};
    const wu_tokens *tokens = &source->tokens;
    const wu_literal *literal = &source->literals.items[index];
    char name[100];
    snprintf(name, sizeof name, "%s", literal->text);
    char *member = strchr(name, '.');
    if (member) *member++ = 0;
    if (member) member[strcspn(member, ".")] = 0;
    const wu_type *type = wu_type_named(&all->project.registry, "component", name);
    const wu_field *field = type && member ? wu_field_named(type, member) : NULL;
    int taker = taker_of(source, index);
    if (!type || (member && !field) || wu_token_is(tokens, taker, "name") ||
        wu_token_is(tokens, taker, "formerly"))
        return;
    bool sure = field != NULL;
    for (int i = 0; i < WU_COUNT(takers); i++) sure |= wu_token_is(tokens, taker, takers[i]);
    wu_add_word(
        all, source, literal, literal->start,
        (wu_reference){WU_TO_TYPE, WU_AS_NAME, type->name, "component", name, .sure = sure});
    if (field)
        wu_add_word(
            all, source, literal, literal->start + strlen(name),
            (wu_reference){WU_TO_FIELD, WU_AS_NAME, field->name, type->name, member, .sure = true});
    else if (wu_token_is(tokens, taker, "add")) add_arguments(all, source, taker, type);
}

void wu_search_calls(wu_references *all, wu_source_file *source, int index) {
    const wu_tokens *tokens = &source->tokens;
    const wu_token *token = &tokens->items[index];
    if (is_whole_text(source, index) && !source->literals.items[index].claimed)
        search_text(all, source, index);
    if (token->sort != WU_TOKEN_WORD) return;
    bool is_member = wu_token_is(tokens, index - 1, ".");
    if (is_member) search_member(all, source, index);
    if (wu_token_is(tokens, index - 1, ":")) search_method(all, source, index);
    const json_t *former = json_object_get(all->sources->former_fields, token->text);
    if (former && (is_member || wu_token_is(tokens, index + 1, "=")))
        add_token(all, source, index,
                  (wu_reference){WU_TO_FIELD, WU_AS_NAME,
                                 json_string_value(json_array_get(former, 1)),
                                 json_string_value(json_array_get(former, 0))});
}
