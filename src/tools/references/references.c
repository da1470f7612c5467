#include "tools/references/inside.h"

#include "base/sort.h"
#include "script/review/literals.h"
#include "tools/references/conventions.h"
#include "world/shader.h"

#include <stdlib.h>

const char *wu_present_key_in(wu_references *all, const char *key) {
    const char *now = key;
    for (int i = 0; now && !wu_is_game_file(all, now);)
        now = wu_next_whereabouts(&all->project.registry, key, &i);
    return now;
}

bool wu_is_game_folder(const wu_references *all, const char *key) {
    for (int i = wu_is_game_file(all, key) ? -1 : all->files.count - 1; i >= 0 && key[0]; i--)
        if (wu_path_within(key, all->files.items[i])) return true;
    return false;
}

void wu_add_reference(wu_references *all, const wu_source_file *source, wu_reference reference) {
    wu_registry *registry = &all->project.registry;
    if (reference.sort == WU_TO_FILE && reference.form == WU_AS_NAME &&
        wu_is_game_folder(all, reference.name)) {
        reference.sort = WU_TO_FOLDER;
        reference.name = wu_arena_format(&all->arena, "%s/", reference.name);
        reference.ending = "";
    }
    const char *key =
        reference.sort == WU_TO_FILE && !wu_stock_file(all->project.catalogue, reference.name)
            ? wu_present_key_in(all, reference.name)
            : NULL;
    reference.name = reference.name[0] ? wu_intern(registry, key ? key : reference.name) : "";
    if (reference.sort == WU_TO_FLAG) reference.name = wu_present_flag(registry, reference.name);
    reference.family = wu_intern(registry, reference.family);
    reference.written = reference.written[0] ? wu_intern(registry, reference.written) : "";
    reference.place =
        reference.start ? wu_place_of_offset(source, reference.start) : (wu_place){source->key};
    if (reference.sort == WU_TO_FLAG && reference.sure)
        json_object_set_new(all->sources->flags, reference.name, json_true());
    *WU_PUSH(all) = reference;
}

void wu_add_literal(wu_references *all, const wu_source_file *source, const wu_literal *literal,
                    wu_reference reference) {
    reference.written = literal->text;
    reference.start = literal->start;
    reference.end = literal->end;
    wu_add_reference(all, source, reference);
}

static bool is_in_word(char byte) {
    return byte == '_' || (byte & 0x80) || (byte >= '0' && byte <= '9') ||
           ((byte | ' ') >= 'a' && (byte | ' ') <= 'z');
}

bool wu_add_word(wu_references *all, const wu_source_file *source, const wu_literal *literal,
                 size_t from, wu_reference reference) {
    const char *text = source->text.bytes;
    size_t length = strlen(reference.written);
    for (size_t at = from; length && at + length <= literal->end; at++) {
        if (memcmp(text + at, reference.written, length) != 0 ||
            (at > literal->start && is_in_word(text[at - 1])) ||
            (at + length < literal->end && is_in_word(text[at + length])))
            continue;
        reference.start = at;
        reference.end = at + length;
        wu_add_reference(all, source, reference);
        return true;
    }
    return false;
}

static void listen_to_readers(wu_references *all) {
    wu_project *project = &all->project;
    struct wu_witness witness = {wu_hear_reference, all};
    project->registry.witness = &witness;
    wu_project_load_settings(project, &all->problems);
    WU_ARRAY(const wu_asset *) scripts = {0};
    for (int i = 0; i < all->files.count; i++) {
        wu_source_file *source = &all->sources->items[i];
        source->is_read =
            wu_kind_of(project->catalogue, source->key) &&
            wu_load(project->catalogue, source->key, NULL, (wu_place){0}, &all->problems);
        if (source->syntax == WU_IN_LUA) *WU_PUSH(&scripts) = &source->script;
    }
    wu_review_literals(&project->registry, scripts.items, scripts.count, &all->problems);
    free((void *)scripts.items);
    project->registry.witness = NULL;
}

static void add_companions(wu_references *all, const wu_source_file *source) {
    wu_paths companions = wu_companions_of(all, source->key);
    for (int i = 0; i < companions.count; i++)
        if (wu_is_game_file(all, companions.items[i]))
            wu_add_reference(all, source,
                             (wu_reference){WU_TO_FILE, WU_AS_NOTHING, companions.items[i], NULL,
                                            "", .sure = true});
}

// A shader's file gives its name to a block.
static void add_shaders(wu_references *all) {
    for (int i = 0, count = all->count; i < count; i++) {
        wu_reference reference = all->items[i];
        const wu_shader *shader =
            reference.sort == WU_TO_TYPE
                ? wu_lookup(&all->project.registry, WU_SHADER_FAMILY, reference.name)
                : NULL;
        const json_t *number = shader ? json_object_get(all->sources->by_file, shader->file) : NULL;
        if (!number || wu_equal(reference.family, "action") ||
            wu_equal(reference.family, "condition"))
            continue;
        reference.sort = WU_TO_FILE;
        reference.form = reference.end > reference.start ? WU_AS_STEM : WU_AS_NOTHING;
        reference.name = all->files.items[json_integer_value(number)];
        reference.family = WU_SHADER_FAMILY;
        *WU_PUSH(all) = reference;
    }
}

static void search_texts(wu_references *all) {
    wu_source_file *first = all->sources->items, *end = first + all->files.count;
    wu_prepare_calls(all);
    for (wu_source_file *source = first; source < end; source++) {
        wu_search_blackboards(all, source);
        for (int i = 0; i < source->tokens.count; i++) wu_search_calls(all, source, i);
    }
    for (wu_source_file *source = first; source < end; source++) {
        if (source->syntax == WU_IN_LUA) wu_search_lua(all, source);
        else if (source->syntax == WU_IN_REPLAY) wu_search_replay(all, source);
        else if (source->syntax == WU_IN_WAVEFRONT) wu_search_wavefront(all, source);
        else wu_search_data(all, source);
        if (source->syntax != WU_IN_BYTES && source->syntax != WU_IN_REPLAY &&
            source->syntax != WU_IN_WAVEFRONT)
            wu_search_remarks(all, source);
        add_companions(all, source);
    }
    add_shaders(all);
    wu_search_conversions(all);
}

// Of several at one place, the sure ones come first and remarks last.
static int compare_references(const void *first, const void *second) {
    const wu_reference *a = first, *b = second;
    if (a->place.path != b->place.path) return strcmp(a->place.path, b->place.path);
    if (a->start != b->start) return a->start < b->start ? -1 : 1;
    return a->sure != b->sure ? b->sure - a->sure
                              : (a->form == WU_AS_REMARK) - (b->form == WU_AS_REMARK);
}

static bool is_same_target(const wu_reference *a, const wu_reference *b) {
    return a->sort == b->sort && wu_equal(a->name, b->name) &&
           (a->sort != WU_TO_FIELD || a->family == b->family);
}

// Whether one that is kept already says this, or says better what stands there.
static bool is_said(const wu_reference *kept, int count, const wu_reference *next) {
    for (int i = count - 1; i >= 0 && kept[i].place.path == next->place.path &&
                            (kept[i].start == next->start || kept[i].end > next->start);
         i--)
        if (is_same_target(&kept[i], next) || next->form == WU_AS_REMARK ||
            (!next->sure && kept[i].sure && kept[i].end > kept[i].start))
            return true;
    return false;
}

// A reader's place in a map is near the path that it followed, which the search has found too.
static bool is_spelt_out(const wu_references *all, int index) {
    const wu_reference *vague = &all->items[index];
    if (vague->form != WU_AS_NOTHING || vague->sort != WU_TO_FILE) return false;
    for (int step = -1; step <= 1; step += 2)
        for (int i = index;
             i >= 0 && i < all->count && all->items[i].place.path == vague->place.path; i += step)
            if (all->items[i].sure && all->items[i].end > all->items[i].start &&
                is_same_target(&all->items[i], vague))
                return true;
    return false;
}

static void tidy(wu_references *all) {
    wu_sort(all->items, all->count, sizeof *all->items, compare_references, NULL);
    wu_reference *kept = wu_alloc(sizeof *kept * (size_t)(all->count + 1));
    int count = 0;
    for (int i = 0; i < all->count; i++)
        if (!is_said(kept, count, &all->items[i]) && !is_spelt_out(all, i))
            kept[count++] = all->items[i];
    free(all->items);
    all->items = kept;
    all->count = all->capacity = count;
}

void wu_find_references(wu_references *all, const char *folder, const json_t *drafts,
                        void (*add_blocks)(wu_registry *)) {
    *all = (wu_references){0};
    bool opened = wu_project_open_over(&all->project, folder, drafts, add_blocks, &all->problems);
    wu_read_sources(all);
    if (opened) listen_to_readers(all);
    search_texts(all);
    tidy(all);
}

void wu_free_references(wu_references *all) {
    wu_free_sources(all);
    wu_project_close(&all->project);
    wu_problems_free(&all->problems);
    wu_arena_free(&all->arena);
    free(all->items);
    *all = (wu_references){0};
}
