#include "assets/preload.h"

#include "assets/archive/cooked.h"
#include "assets/entries.h"

#include <stdlib.h>
#include <sys/stat.h>

enum { LONGEST_PATH = 255, DEEPEST_SURVEY = 64 };

typedef struct {
    wu_preload *preload;
    json_t *seen; // paths, and the quoted texts of each folder
    int depth;
} survey;

static bool is_new(survey *survey, const char *key) {
    return !json_object_get(survey->seen, key) &&
           json_object_set_new_nocheck(survey->seen, key, json_true()) == 0;
}

// JSON and XML name other files. Pictures and sounds, which may be large, are not read twice.
static bool may_name_files(const char *file) {
    char start[16] = {0};
    FILE *stream = fopen(file, "rb");
    if (!stream) return false;
    size_t length = fread(start, 1, sizeof start - 1, stream);
    fclose(stream);
    char first = start[strspn(start, " \t\r\n\xEF\xBB\xBF")];
    return length && (first == '{' || first == '<');
}

static void consider(survey *survey, const char *path);

// Windup's files write paths from the game's folder, and other tools' from their own. Those also
// name prefabs by a class.
static void consider_quoted(survey *survey, const char *folder, const char *text, size_t length,
                            bool is_class) {
    wu_arena *arena = &survey->preload->arena;
    char key[2 * LONGEST_PATH + 2], quoted[LONGEST_PATH + 1];
    if (length > LONGEST_PATH || !(is_class || memchr(text, '.', length))) return;
    size_t kept = 0;
    for (size_t i = 0; i < length; i++)
        if (text[i] != '\\') quoted[kept++] = text[i]; // as in JSON's "\/"
    quoted[kept] = 0;
    snprintf(key, sizeof key, "\"%s\"%.250s", quoted, folder);
    bool is_number = !quoted[strspn(quoted, "-.0123456789, ")];
    if (is_number || !is_new(survey, key)) return;
    if (is_class) consider(survey, wu_arena_format(arena, "prefabs/%s.prefab.json", quoted));
    consider(survey, wu_path_join(arena, "", quoted));
    consider(survey, wu_path_join(arena, folder, quoted));
}

// Whether the text that starts at `quote` is the value of "class" or "type", in JSON or XML.
static bool follows_class(const char *text, const char *quote) {
    while (quote > text && strchr("\":= ", quote[-1])) quote--;
    return quote - text > 5 && (!memcmp(quote - 5, "class", 5) || !memcmp(quote - 4, "type", 4));
}

static void skim(survey *survey, const char *path, const char *text) {
    const char *folder = wu_path_folder(&survey->preload->arena, path);
    survey->depth++;
    for (const char *at = text; (at = strchr(at, '"'));) {
        const char *start = ++at;
        while (*at && *at != '"') at += at[0] == '\\' && at[1] ? 2 : 1;
        consider_quoted(survey, folder, start, (size_t)(at - start), follows_class(text, start));
        at += *at != 0;
    }
    survey->depth--;
}

// An archive's index says what each file needs.
static void consider_cooked(survey *survey, const char *path, const wu_asset_entry *entry) {
    wu_preload *preload = survey->preload;
    const wu_archive_entry *cooked = wu_cooked_part(preload->catalogue, path, WU_DOCUMENT_PART);
    if (!cooked) cooked = wu_cooked_part(preload->catalogue, path, NULL);
    if (!cooked || (entry && entry->whole)) return;
    survey->depth++;
    for (int i = 0; i < cooked->needs.count; i++) consider(survey, cooked->needs.items[i]);
    survey->depth--;
    if (entry && entry->state == WU_LOADED) return;
    *WU_PUSH(&preload->plan) = (wu_planned_file){path, cooked->packed_size};
    preload->bytes += cooked->packed_size;
}

static void consider(survey *survey, const char *path) {
    wu_preload *preload = survey->preload;
    wu_catalogue *catalogue = preload->catalogue;
    if (survey->depth == DEEPEST_SURVEY || wu_path_is_absolute(path) || !is_new(survey, path))
        return;
    const wu_asset_entry *entry = wu_find_entry(catalogue, wu_interned(catalogue->registry, path));
    if (catalogue->archive) {
        consider_cooked(survey, path, entry);
        return;
    }
    const wu_embedded *stock = wu_stock_file(catalogue, path);
    const char *file = wu_file_of(catalogue, &preload->arena, path);
    struct stat facts = {0};
    if (entry && entry->whole) return;
    if (!stock && (stat(file, &facts) != 0 || !S_ISREG(facts.st_mode))) return;
    const wu_asset_kind *kind = entry ? entry->kind : wu_kind_of(catalogue, path);
    if (kind && kind->lazy && survey->depth) return;

    wu_arena scratch = {0};
    wu_problems ignored = {0};
    wu_bytes text;
    if (stock) skim(survey, path, wu_arena_text(&scratch, stock->bytes, stock->size));
    else if (may_name_files(file) && wu_read_file(&scratch, file, &text, &ignored))
        skim(survey, path, text.bytes);
    wu_problems_free(&ignored);
    wu_arena_free(&scratch);

    if (!kind || (entry && entry->state == WU_LOADED)) return;
    size_t size = stock ? stock->size : (size_t)facts.st_size;
    *WU_PUSH(&preload->plan) = (wu_planned_file){path, size};
    preload->bytes += size;
}

static void copy_warnings(wu_problems *to, const wu_problems *from) {
    for (const wu_problem *it = from->items; it && it < from->items + from->count; it++)
        if (it->warning) wu_warn(to, it->place, it->id, "%s", it->message);
}

bool wu_preload_step(wu_preload *preload) {
    wu_catalogue *catalogue = preload->catalogue;
    wu_problems problems = {0};
    int wanted = catalogue->wanted.count;
    if (!preload->surveyed) {
        survey survey = {preload, json_object()};
        consider(&survey, preload->asset->path);
        json_decref(survey.seen);
        preload->surveyed = true;
    } else if (preload->next < preload->plan.count) {
        wu_planned_file file = preload->plan.items[preload->next++];
        wu_load(catalogue, file.path, NULL, (wu_place){0}, &problems);
        preload->bytes_done += file.size;
    } else {
        wu_load_whole(catalogue, preload->asset, &problems);
        wu_forget_failures(catalogue);
        preload->done = true;
    }
    catalogue->wanted.count = wanted; // a wrong guess is nobody's need
    copy_warnings(&preload->warnings, &problems);
    wu_problems_free(&problems);
    return !preload->done;
}

// The last step, which loads whatever the survey missed, counts as one byte.
double wu_preload_progress(const wu_preload *preload) {
    return (double)(preload->bytes_done + preload->done) / (double)(preload->bytes + 1);
}

void wu_preload_end(wu_preload *preload, wu_problems *problems) {
    copy_warnings(problems, &preload->warnings);
    wu_problems_free(&preload->warnings);
    free(preload->plan.items);
    wu_arena_free(&preload->arena);
    *preload = (wu_preload){0};
}
