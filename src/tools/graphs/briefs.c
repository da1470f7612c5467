#include "tools/graphs/briefs.h"

#include "base/files.h"

enum { MOST_VALUES = 2, DEEPEST = 8 };

static const struct {
    const char *key, *sign;
} signs[] = {
    {"equals", "= "}, {"below", "< "}, {"above", "> "}, {"at_most", "≤ "}, {"at_least", "≥ "}};

typedef struct {
    wu_arena *arena;
    const json_t *parameters;
    int depth; // a parameter may name itself
} teller;

json_t *wu_resolved(const json_t *parameters, json_t *value) {
    const char *text = json_string_value(value);
    json_t *given = text && text[0] == '@' ? json_object_get(parameters, text + 1) : NULL;
    return given ? given : value;
}

static const char *joined(wu_arena *arena, const char *a, const char *between, const char *b) {
    return wu_arena_format(arena, "%s%s%s", a, *a && *b ? between : "", b);
}

static const char *tell(teller teller, json_t *value);

static const char *tell_list(teller teller, const json_t *list, const char *between) {
    const char *text = "";
    for (size_t i = 0; i < json_array_size(list); i++)
        text = joined(teller.arena, text, between, tell(teller, json_array_get(list, i)));
    return text;
}

static const char *sign_of(const char *key) {
    for (int i = 0; i < WU_COUNT(signs); i++)
        if (wu_equal(key, signs[i].key)) return signs[i].sign;
    return "";
}

static const char *tell_object(teller teller, json_t *object) {
    const char *name = wu_text_in(object, json_object_get(object, "do") ? "do" : "is"), *key;
    if (wu_equal(name, "all") || wu_equal(name, "any"))
        return tell_list(teller, json_object_get(object, "of"),
                         wu_equal(name, "all") ? " and " : " or ");
    const char *text = !name || wu_equal(name, "compare") || wu_equal(name, "field") ? "" : name;
    int told = 0;
    json_t *member;
    json_object_foreach (object, key, member) {
        if (wu_equal(key, "do") || wu_equal(key, "is") || wu_equal(key, "note") ||
            wu_equal(key, "time"))
            continue;
        // Further numbers would mean nothing without their keys.
        bool is_plain = wu_equal(key, "to") || wu_equal(key, "value") || json_is_string(member);
        if (!is_plain && json_is_boolean(member)) continue;
        if (!*sign_of(key) && (told >= MOST_VALUES || (told && !is_plain))) continue;
        text = joined(teller.arena, text, " ",
                      joined(teller.arena, sign_of(key), "", tell(teller, member)));
        told++;
    }
    return text;
}

static const char *tell(teller teller, json_t *value) {
    if (++teller.depth > DEEPEST) return "…";
    json_t *meant = wu_resolved(teller.parameters, value);
    const char *text = json_string_value(value);
    if (meant != value) {
        const char *told = tell(teller, meant);
        // The name of a compound condition says more than its first few words.
        return *told && !json_is_array(json_object_get(meant, "of")) ? told : text;
    }
    if (text && strchr(text, '/') && !strchr(text, ' ')) {
        const char *name = wu_path_name(text);
        return wu_arena_text(teller.arena, name, strcspn(name, "."));
    }
    if (text) return wu_arena_text(teller.arena, text, strcspn(text, "\n"));
    if (json_is_number(value)) return wu_arena_format(teller.arena, "%g", json_number_value(value));
    if (json_is_boolean(value)) return json_is_true(value) ? "true" : "false";
    return json_is_object(value) ? tell_object(teller, value) : tell_list(teller, value, ", ");
}

const char *wu_brief(wu_arena *arena, const json_t *parameters, json_t *value) {
    return tell((teller){arena, parameters}, value);
}

const char *wu_brief_transition(wu_arena *arena, const json_t *parameters, json_t *transition) {
    static const struct {
        const char *key, *between, *before, *after;
    } parts[] = {{"on", "", "on ", ""},          {"detail", " ", "", ""},
                 {"from", " ", "of ", ""},       {"with", " ", "with ", ""},
                 {"count", " ", "× ", ""},       {"when", "\n", "if ", ""},
                 {"after", "\n", "after ", " s"}};
    const char *text = "";
    for (int i = 0; i < WU_COUNT(parts); i++) {
        const char *told = wu_brief(arena, parameters, json_object_get(transition, parts[i].key));
        if (*told)
            text = joined(arena, text, parts[i].between,
                          wu_arena_format(arena, "%s%s%s", parts[i].before, told, parts[i].after));
    }
    return *text ? text : "at once";
}
