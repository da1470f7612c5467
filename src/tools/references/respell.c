// Spans count in tidy UTF-8, but a file may be UTF-16, have a byte order mark or other line ends,
// or lie inside a .glb. This walks the two side by side, and copies all that is not replaced.
#include "tools/references/inside.h"

#include "base/sort.h"
#include "tools/references/conventions.h"

#include <stdlib.h>

typedef struct {
    const uint8_t *bytes;
    size_t size, at, offset; // `offset` is where `at` is in the tidy text
    size_t unit, high;       // a unit's size, and which of its bytes is the high one
    bool is_tidied;
    wu_buffer out;
} walk;

static uint32_t unit_at(const walk *file, size_t at) {
    if (at + file->unit > file->size) return 0;
    return file->unit == 1
               ? file->bytes[at]
               : (uint32_t)file->bytes[at + file->high] << 8 | file->bytes[at + !file->high];
}

static void copy(walk *file, size_t size) {
    wu_buffer_add(&file->out, file->bytes + file->at, size);
    file->at += size;
}

// It tells encodings apart as wu_read_text does.
static void start_text(walk *file) {
    const uint8_t *bytes = file->bytes;
    bool little = file->size >= 2 && ((bytes[0] == 0xFF && bytes[1] == 0xFE) || !bytes[1]);
    bool big = file->size >= 2 && ((bytes[0] == 0xFE && bytes[1] == 0xFF) || !bytes[0]);
    file->is_tidied = true;
    file->unit = little != big ? 2 : 1;
    file->high = little;
    if (unit_at(file, 0) == 0xFEFF) copy(file, 2);
    else if (file->size >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0) copy(file, 3);
}

static size_t position_of(walk *file, size_t offset) {
    size_t at = file->at;
    for (; file->offset < offset && at + file->unit <= file->size; at += file->unit) {
        uint32_t unit = unit_at(file, at);
        if (file->is_tidied && unit == '\r' && unit_at(file, at + file->unit) == '\n') continue;
        bool is_surrogate = (unit & 0xF800) == 0xD800;
        file->offset += file->unit == 1 || unit < 0x80 ? 1 : unit < 0x800 || is_surrogate ? 2 : 3;
    }
    return at;
}

static void add_unit(walk *file, uint32_t unit) {
    uint8_t bytes[2];
    bytes[file->high] = (uint8_t)(unit >> 8);
    bytes[!file->high] = (uint8_t)unit;
    wu_buffer_add(&file->out, bytes, 2);
}

static void add_text(walk *file, const char *text) {
    if (file->unit == 1) wu_buffer_add(&file->out, text, strlen(text));
    while (file->unit == 2 && *text) {
        uint32_t character = wu_next_character(&text);
        if (character > 0xFFFF) add_unit(file, 0xD800 | (character - 0x10000) >> 10);
        add_unit(file, character > 0xFFFF ? 0xDC00 | (character & 0x3FF) : character);
    }
}

static const char *escaped(wu_arena *arena, wu_syntax syntax, char quote, const char *text) {
    wu_buffer out = {0};
    wu_buffer_add(&out, "", 0);
    for (const char *at = text; *at; at++) {
        if (syntax == WU_IN_XML && (*at == quote || strchr("&<", *at)))
            wu_buffer_format(&out, "&%s;",
                             *at == '&'   ? "amp"
                             : *at == '<' ? "lt"
                             : *at == '"' ? "quot"
                                          : "apos");
        else if (syntax != WU_IN_XML && quote && quote != '[' && (*at == quote || *at == '\\'))
            wu_buffer_format(&out, "\\%c", *at);
        else wu_buffer_add(&out, at, 1);
    }
    return wu_arena_adopt(arena, out.bytes, out.length + 1);
}

static bool is_lua_name(const char *text) {
    static const char reserved[] =
        " and break do else elseif end false for function goto if in local nil not or repeat return then true until while ";
    char word[16];
    snprintf(word, sizeof word, " %s ", text);
    return !text[strspn(text, WU_NAME_CHARACTERS)] && text[0] > '9' && !strstr(reserved, word);
}

static void replace(wu_references *all, const wu_source_file *source, walk *file,
                    const wu_respelling *change) {
    size_t start = change->reference->start;
    int index = wu_literal_from(source, start);
    const wu_literal *literal =
        index < source->literals.count && source->literals.items[index].start <= start
            ? &source->literals.items[index]
            : NULL;
    const char *text =
        literal ? escaped(&all->arena, source->syntax, literal->quote, change->text) : change->text;
    bool is_bare = literal && !literal->quote;
    if (is_bare && source->syntax == WU_IN_REPLAY && strpbrk(text, " #\""))
        text = wu_arena_format(&all->arena, "\"%s\"", escaped(&all->arena, WU_IN_JSON, '"', text));
    // quests.cat becomes quests["side/cat"].
    if (is_bare && source->syntax == WU_IN_LUA && !is_lua_name(text)) {
        if (wu_token_is(&source->tokens, index - 1, "."))
            start = source->literals.items[index - 1].at;
        text = wu_arena_format(&all->arena, "[\"%s\"]", escaped(&all->arena, WU_IN_LUA, '"', text));
    }
    copy(file, position_of(file, start) - file->at);
    file->at = position_of(file, change->reference->end);
    add_text(file, text);
}

static void put_size(char *at, size_t size) {
    for (int i = 0; i < 4; i++) at[i] = (char)(size >> 8 * i);
}

// The JSON is padded with spaces to a multiple of four bytes, and the header has two sizes.
static void finish_glb(walk *file, size_t json_end) {
    copy(file, json_end - file->at);
    while (file->out.bytes[file->out.length - 1] == ' ') file->out.length--;
    wu_buffer_add(&file->out, "   ", (4 - file->out.length % 4) % 4);
    put_size(file->out.bytes + 12, file->out.length - WU_GLB_HEADER);
    put_size(file->out.bytes + 8, file->out.length + file->size - file->at);
}

static bool respell_file(wu_references *all, const wu_respelling *changes, int count,
                         wu_respelt_file *respelt, wu_problems *problems) {
    const wu_source_file *source = wu_source_named(all, changes->reference->place.path);
    const wu_catalogue *catalogue = all->project.catalogue;
    bool is_glb = wu_ends_with(source->key, ".glb");
    wu_bytes raw, text;
    if (!wu_read_game_file(catalogue, &all->arena, source->key, &raw, problems)) return false;
    if (is_glb) text = wu_json_in_glb(raw);
    else if (!wu_read_game_text(catalogue, &all->arena, source->key, &text, problems)) return false;
    if (text.size != source->text.size || memcmp(text.bytes, source->text.bytes, text.size) != 0)
        return wu_error(problems, (wu_place){wu_file_of(catalogue, &all->arena, source->key)},
                        "changed", "this file has just been changed by something else; try again");
    walk file = {(const uint8_t *)raw.bytes, raw.size, .unit = 1};
    if (is_glb) copy(&file, WU_GLB_HEADER);
    else start_text(&file);
    for (int i = 0; i < count; i++)
        if (changes[i].reference->start >= file.offset &&
            changes[i].reference->end > changes[i].reference->start)
            replace(all, source, &file, &changes[i]);
    if (is_glb) finish_glb(&file, WU_GLB_HEADER + text.size);
    copy(&file, file.size - file.at);
    *respelt = (wu_respelt_file){
        source->key,
        {wu_arena_adopt(&all->arena, file.out.bytes, file.out.length + 1), file.out.length}};
    return true;
}

static int compare_changes(const void *first, const void *second) {
    const wu_reference *a = ((const wu_respelling *)first)->reference,
                       *b = ((const wu_respelling *)second)->reference;
    int order = strcmp(a->place.path, b->place.path);
    return order ? order : (a->start > b->start) - (a->start < b->start);
}

bool wu_respell(wu_references *all, const wu_respelling *changes, int count,
                wu_respelt_files *files, wu_problems *problems) {
    *files = (wu_respelt_files){WU_NEW(&all->arena, wu_respelt_file, count)};
    if (!count) return true;
    wu_respelling *sorted = wu_arena_copy(&all->arena, changes, sizeof *changes * (size_t)count);
    wu_sort(sorted, count, sizeof *sorted, compare_changes, NULL);
    for (int first = 0, end = 0; first < count; first = end) {
        while (end < count &&
               wu_equal(sorted[end].reference->place.path, sorted[first].reference->place.path))
            end++;
        if (!respell_file(all, sorted + first, end - first, &files->items[files->count++],
                          problems))
            return false;
    }
    return true;
}
