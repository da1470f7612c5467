// The game's files as text, and the way between places and offsets in them.
#include "tools/references/inside.h"

#include <stdlib.h>

static const struct {
    const char *ending;
    wu_syntax syntax;
} syntaxes[] = {
    {".json", WU_IN_JSON},     {".tmj", WU_IN_JSON},      {".tsj", WU_IN_JSON},
    {".tj", WU_IN_JSON},       {".world", WU_IN_JSON},    {".ldtk", WU_IN_JSON},
    {".ldtkl", WU_IN_JSON},    {".gltf", WU_IN_JSON},     {".glb", WU_IN_JSON},
    {".tmx", WU_IN_XML},       {".tsx", WU_IN_XML},       {".tx", WU_IN_XML},
    {".xml", WU_IN_XML},       {".lua", WU_IN_LUA},       {".replay", WU_IN_REPLAY},
    {".glsl", WU_IN_PROSE},    {".md", WU_IN_PROSE},      {".txt", WU_IN_PROSE},
    {".obj", WU_IN_WAVEFRONT}, {".mtl", WU_IN_WAVEFRONT},
};

wu_bytes wu_json_in_glb(wu_bytes file) {
    const uint8_t *bytes = (const uint8_t *)file.bytes;
    if (file.size < WU_GLB_HEADER || memcmp(bytes + 16, "JSON", 4) != 0) return (wu_bytes){""};
    size_t size =
        bytes[12] | (size_t)bytes[13] << 8 | (size_t)bytes[14] << 16 | (size_t)bytes[15] << 24;
    return size > file.size - WU_GLB_HEADER ? (wu_bytes){""}
                                            : (wu_bytes){file.bytes + WU_GLB_HEADER, size};
}

static bool read_text(wu_references *all, wu_source_file *source) {
    const wu_catalogue *catalogue = all->project.catalogue;
    if (!wu_ends_with(source->key, ".glb")) {
        wu_problems unheard = {0};
        bool may_be_no_text = source->syntax == WU_IN_PROSE || source->syntax == WU_IN_WAVEFRONT;
        bool read = wu_read_game_text(catalogue, &all->arena, source->key, &source->text,
                                      may_be_no_text ? &unheard : &all->problems);
        wu_problems_free(&unheard);
        return read;
    }
    wu_arena scratch = {0};
    wu_bytes file;
    bool read = wu_read_game_file(catalogue, &scratch, source->key, &file, &all->problems);
    wu_bytes json = read ? wu_json_in_glb(file) : (wu_bytes){""};
    source->text = (wu_bytes){wu_arena_text(&all->arena, json.bytes, json.size), json.size};
    wu_arena_free(&scratch);
    return read;
}

static void read_source(wu_references *all, wu_source_file *source) {
    for (int i = 0; i < WU_COUNT(syntaxes); i++)
        if (wu_ends_with(source->key, syntaxes[i].ending)) source->syntax = syntaxes[i].syntax;
    if (source->syntax == WU_IN_BYTES || !read_text(all, source)) {
        source->syntax = WU_IN_BYTES;
        source->text = (wu_bytes){""};
    }
    const char *text = source->text.bytes;
    if (source->syntax == WU_IN_JSON || source->syntax == WU_IN_XML) {
        // Tiled tells its two formats apart by what they hold.
        source->syntax = text[strspn(text, " \t\n")] == '<' ? WU_IN_XML : WU_IN_JSON;
        const wu_asset_kind *kind = wu_kind_of(all->project.catalogue, source->key);
        source->is_foreign = !kind || !kind->type;
    }
    *WU_PUSH(&source->lines) = 0;
    for (const char *at = text; (at = strchr(at, '\n')); at++)
        *WU_PUSH(&source->lines) = (size_t)(at + 1 - text);
    // It holds former names on purpose.
    if (wu_equal(source->key, WU_RENAMES_FILE)) source->syntax = WU_IN_BYTES;
    wu_find_literals(source, &all->arena);
}

void wu_read_sources(wu_references *all) {
    struct wu_sources *sources = all->sources = WU_NEW(&all->arena, struct wu_sources, 1);
    all->files = wu_files_under(all->project.catalogue, &all->arena, "");
    *sources = (struct wu_sources){WU_NEW(&all->arena, wu_source_file, all->files.count),
                                   json_object(),
                                   json_object(),
                                   json_object(),
                                   json_object(),
                                   json_object(),
                                   json_object()};
    for (int i = 0; i < all->files.count; i++) {
        const char *key = sources->items[i].key = all->files.items[i];
        json_object_set_new_nocheck(sources->by_key, key, json_integer(i));
        json_object_set_new_nocheck(sources->by_file,
                                    wu_file_of(all->project.catalogue, &all->arena, key),
                                    json_integer(i));
        read_source(all, &sources->items[i]);
    }
}

void wu_free_sources(wu_references *all) {
    struct wu_sources *sources = all->sources;
    if (!sources) return;
    for (int i = 0; i < all->files.count; i++) {
        free(sources->items[i].lines.items);
        free(sources->items[i].literals.items);
        free(sources->items[i].groups.items);
        free(sources->items[i].tokens.items);
    }
    json_t *objects[] = {sources->by_key,       sources->by_file,   sources->flags,
                         sources->indirections, sources->functions, sources->former_fields};
    for (int i = 0; i < WU_COUNT(objects); i++) json_decref(objects[i]);
}

wu_source_file *wu_source_named(const wu_references *all, const char *key) {
    const json_t *number = key ? json_object_get(all->sources->by_key, key) : NULL;
    return number ? &all->sources->items[json_integer_value(number)] : NULL;
}

bool wu_is_game_file(const wu_references *all, const char *key) {
    return wu_source_named(all, key) != NULL;
}

size_t wu_offset_of(const wu_source_file *source, wu_place place) {
    const char *text = source->text.bytes;
    size_t offset = source->lines.items[wu_clamp(place.line, 1, source->lines.count) - 1];
    for (int column = 1; column < place.column && text[offset]; column++)
        while ((text[++offset] & 0xC0) == 0x80) continue;
    return offset;
}

wu_place wu_place_of_offset(const wu_source_file *source, size_t offset) {
    int first = 0;
    for (int last = source->lines.count - 1; first < last;) {
        int middle = (first + last + 1) / 2;
        if (source->lines.items[middle] <= offset) first = middle;
        else last = middle - 1;
    }
    size_t start = source->lines.items[first];
    wu_place place = wu_place_in(source->key, source->text.bytes + start, offset - start);
    place.line = first + 1;
    return place;
}

int wu_literal_from(const wu_source_file *source, size_t offset) {
    int first = 0;
    for (int last = source->literals.count; first < last;) {
        int middle = (first + last) / 2;
        const wu_literal *literal = &source->literals.items[middle];
        if (literal->end + (literal->quote != 0) <= offset) first = middle + 1;
        else last = middle;
    }
    return first;
}
