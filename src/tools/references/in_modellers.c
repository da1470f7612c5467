// What a modeller's file needs. OBJ and its materials are text, whose paths can be rewritten. Of
// the others, only the record of their last conversion tells.
#include "tools/references/inside.h"

#include "assets/unmade.h"
#include "tools/commands/ledger.h"
#include "tools/references/conventions.h"

#define BLANKS " \t"

static bool takes_a_path(const char *line) {
    static const char *const words[] = {"mtllib", "map_", "bump", "disp", "decal", "refl", "norm"};
    for (int i = 0; i < WU_COUNT(words); i++)
        if (wu_starts_with(line, words[i])) return true;
    return false;
}

static bool add_path(wu_references *all, const wu_source_file *source, const char *start,
                     const char *end) {
    wu_arena *arena = &all->arena;
    const char *text = wu_arena_text(arena, start, (size_t)(end - start));
    const char *key = wu_path_join(arena, wu_path_folder(arena, source->key), text);
    if (wu_path_is_absolute(text) || !wu_is_file(wu_file_of(all->project.catalogue, arena, key)))
        return false;
    wu_add_reference(all, source,
                     (wu_reference){WU_TO_FILE, WU_AS_RELATIVE_PATH, key, NULL, text,
                                    .start = (size_t)(start - source->text.bytes),
                                    .end = (size_t)(end - source->text.bytes), .sure = true});
    return true;
}

// Options may come first, and a name may have spaces and no quotes, so only the disk tells where
// a path starts.
static void search_line(wu_references *all, const wu_source_file *source, const char *at,
                        const char *end) {
    while (strchr(BLANKS, end[-1])) end--;
    while (at += strcspn(at, BLANKS "\n"), (at += strspn(at, BLANKS)) < end) {
        if (add_path(all, source, at, end)) return;
        add_path(all, source, at, at + strcspn(at, BLANKS "\n"));
    }
}

void wu_search_wavefront(wu_references *all, const wu_source_file *source) {
    for (int i = 0; i < source->lines.count; i++) {
        const char *line = source->text.bytes + source->lines.items[i];
        line += strspn(line, BLANKS);
        if (takes_a_path(line)) search_line(all, source, line, line + strcspn(line, "\n"));
    }
}

static const wu_source_file *converted_by(wu_references *all, const char *title, json_t *record) {
    const char *key;
    json_t *digest;
    json_object_foreach (json_object_get(record, "read"), key, digest)
        if (wu_needs_blender(key) &&
            wu_starts_with(title, wu_arena_format(&all->arena, "convert %s to ", key)))
            return wu_source_named(all, key);
    return NULL;
}

static void add_conversion(wu_references *all, const wu_source_file *source, json_t *record) {
    const char *key;
    json_t *digest;
    json_object_foreach (json_object_get(record, "wrote"), key, digest)
        if (wu_is_game_file(all, key))
            wu_add_reference(
                all, wu_source_named(all, key),
                (wu_reference){WU_TO_FILE, WU_AS_ORIGIN, source->key, NULL, "", .sure = true});
    if (source->syntax == WU_IN_WAVEFRONT) return;
    json_object_foreach (json_object_get(record, "read"), key, digest)
        if (!wu_equal(key, source->key) && !wu_path_is_absolute(key))
            wu_add_reference(all, source,
                             (wu_reference){WU_TO_FILE, WU_AS_LINK, key, NULL, "", .sure = true});
}

void wu_search_conversions(wu_references *all) {
    const wu_catalogue *catalogue = all->project.catalogue;
    wu_paths roots = wu_roots(catalogue);
    for (int i = 0; i < roots.count; i++) {
        wu_problems told_by_check = {0};
        json_t *ledger = wu_read_ledger(roots.items[i], &told_by_check), *record;
        const char *title;
        json_object_foreach (json_object_get(ledger, "tasks"), title, record) {
            const wu_source_file *source = converted_by(all, title, record);
            if (source && wu_equal(wu_root_holding(catalogue, source->key), roots.items[i]))
                add_conversion(all, source, record);
        }
        json_decref(ledger);
        wu_problems_free(&told_by_check);
    }
}
