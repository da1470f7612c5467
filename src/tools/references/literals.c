// Finds the texts in JSON, XML, Lua and replays. It passes over whatever is wrong with the file, so
// that one with a mistake still gives up its references.
#include "tools/references/inside.h"

#include "tools/references/conventions.h"

#include <stdlib.h>

typedef struct {
    wu_source_file *source;
    wu_arena *arena;
    const char *at, *label;
    int group;
} scanner;

static const char *without_entities(wu_arena *arena, const char *text) {
    static const char *const entities[] = {"&&amp;", "<&lt;", ">&gt;", "\"&quot;", "'&apos;"};
    wu_buffer plain = {0};
    for (const char *at = text; *at;) {
        uint32_t character = 0;
        for (int i = 0; i < WU_COUNT(entities); i++)
            if (wu_starts_with(at, &entities[i][1])) character = (uint8_t)entities[i][0];
        if (!strncmp(at, "&#", 2) && strchr(at, ';'))
            character =
                (uint32_t)strtoul(at + 2 + (at[2] == 'x'), NULL, at[2] == 'x' ? 16 : 10) & 0xFFFFF;
        if (character) wu_buffer_add_character(&plain, character);
        else wu_buffer_add(&plain, at, 1);
        at += character ? strcspn(at, ";") + 1 : 1;
    }
    return wu_arena_adopt(arena, plain.bytes, plain.length + 1);
}

// Lua's usual escapes are JSON's too. A text with any other stays as it is written.
static const char *without_escapes(wu_arena *arena, const char *text) {
    json_t *json = json_loads(wu_arena_format(arena, "\"%s\"", text), JSON_DECODE_ANY, NULL);
    if (json_is_string(json)) text = wu_arena_format(arena, "%s", json_string_value(json));
    json_decref(json);
    return text;
}

static wu_literal *add(scanner *scan, const char *start, const char *end, char quote) {
    wu_source_file *source = scan->source;
    size_t offset = (size_t)(start - source->text.bytes), length = (size_t)(end - start);
    const char *text = wu_arena_text(scan->arena, start, length);
    if (source->syntax == WU_IN_XML && strchr(text, '&'))
        text = without_entities(scan->arena, text);
    if (source->syntax != WU_IN_XML && strchr(text, '\\'))
        text = without_escapes(scan->arena, text);
    *WU_PUSH(&source->literals) = (wu_literal){
        offset - (quote != 0), offset, offset + length, text, scan->label, scan->group, quote};
    return &source->literals.items[source->literals.count - 1];
}

static wu_literal *add_quoted(scanner *scan) {
    char quote = *scan->at;
    bool is_xml = scan->source->syntax == WU_IN_XML;
    const char *start = scan->at + 1, *end = start;
    while (*end && *end != quote && (is_xml || *end != '\n'))
        end += !is_xml && *end == '\\' && end[1] ? 2 : 1;
    scan->at = end + (*end != 0);
    return add(scan, start, end, quote);
}

static void open_group(scanner *scan, const char *label) {
    *WU_PUSH(&scan->source->groups) = (wu_group){label, "", scan->group};
    scan->group = scan->source->groups.count - 1;
}

static void close_group(scanner *scan) {
    const wu_group *group = &scan->source->groups.items[scan->group];
    scan->label = group->label;
    scan->group = (int)wu_max(group->parent, 0);
}

static void note_type(scanner *scan, const wu_literal *value) {
    wu_group *group = &scan->source->groups.items[scan->group];
    if (wu_equal(value->label, "__type") || (wu_equal(value->label, "type") && !group->type[0]))
        group->type = value->text;
}

static void scan_json(scanner *scan) {
    while (*(scan->at += strcspn(scan->at, "\"{}"))) {
        if (*scan->at == '"') {
            wu_literal *literal = add_quoted(scan);
            literal->is_key = scan->at[strspn(scan->at, " \t\r\n")] == ':';
            if (!literal->is_key) note_type(scan, literal);
            else scan->label = literal->label = literal->text;
        } else if (*scan->at++ == '{') {
            open_group(scan, scan->label);
        } else {
            close_group(scan);
        }
    }
}

static const char *take_name(scanner *scan) {
    size_t length = strcspn(scan->at, " \t\n=/>\"'");
    scan->at += length;
    return wu_arena_text(scan->arena, scan->at - length, length);
}

static void scan_tag(scanner *scan) {
    open_group(scan, take_name(scan));
    while (*(scan->at += strspn(scan->at, " \t\n=/")) && *scan->at != '>') {
        if (*scan->at == '"' || *scan->at == '\'') note_type(scan, add_quoted(scan));
        else scan->label = take_name(scan);
    }
    const char *tag = scan->source->groups.items[scan->group].label;
    if (scan->at[-1] == '/') {
        close_group(scan);
    } else if (*scan->at && wu_equal(tag, "property")) { // its value may be its content
        scan->label = "value";
        add(scan, scan->at + 1, scan->at + strcspn(scan->at, "<"), 0);
    }
}

static void scan_xml(scanner *scan) {
    while (*(scan->at += strcspn(scan->at, "<"))) {
        const char *comment_end = strncmp(++scan->at, "!--", 3) ? NULL : strstr(scan->at, "-->");
        if (comment_end) scan->at = comment_end;
        else if (*scan->at == '/') close_group(scan);
        else if (*scan->at != '?' && *scan->at != '!') scan_tag(scan);
    }
}

static void scan_lua(scanner *scan) {
    wu_source_file *source = scan->source;
    wu_script *script = WU_NEW(scan->arena, wu_script, 1);
    script->source = source->text;
    source->script = (wu_asset){source->key, script};
    wu_add_tokens(&source->tokens, scan->arena, &source->script);
    for (int i = 0; i < source->tokens.count; i++) {
        const wu_token *token = &source->tokens.items[i];
        const char *at = source->text.bytes + token->offset, *start = at;
        if (token->sort == WU_TOKEN_TEXT) start += *at == '[' ? strspn(at + 1, "=") + 2 : 1;
        add(scan, start, start + strlen(token->text), (char)(start > at ? *at : 0))->at =
            token->offset;
    }
}

// Each has its line's first word as its label. What is typed in a line of ticks names nothing, and
// a stored save stays as the player had it.
static void scan_replay(scanner *scan) {
    while (*(scan->at += strspn(scan->at, " \t\n"))) {
        const char *line_end = scan->at + strcspn(scan->at, "\n");
        scan->label = take_name(scan);
        scan->at += strspn(scan->at, " \t");
        bool is_scene = wu_equal(scan->label, "scene");
        if (is_scene && *scan->at != '"')
            add(scan, scan->at, scan->at + strcspn(scan->at, " \t\n#"), 0);
        if (is_scene || wu_equal(scan->label, "lua") || wu_equal(scan->label, "set"))
            while ((scan->at += strcspn(scan->at, "\"'\n")) < line_end) add_quoted(scan);
        scan->at = line_end;
    }
}

void wu_find_literals(wu_source_file *source, wu_arena *arena) {
    scanner scan = {source, arena, source->text.bytes, "", -1};
    open_group(&scan, "");
    if (source->syntax == WU_IN_JSON) scan_json(&scan);
    if (source->syntax == WU_IN_XML) scan_xml(&scan);
    if (source->syntax == WU_IN_LUA) scan_lua(&scan);
    if (source->syntax == WU_IN_REPLAY) scan_replay(&scan);
}
