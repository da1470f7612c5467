// The list of the errors that substitutes cover.
#include "assets/entries.h"

const wu_problems *wu_excused(const wu_catalogue *catalogue) {
    return &catalogue->excuses.errors;
}

// That a substitute lacks what its file had is no news.
static bool follows_from_substitute(const wu_catalogue *catalogue, const char *key,
                                    const wu_problem *error) {
    for (int i = 0; i < catalogue->excuses.keys.count; i++) {
        wu_name other = catalogue->excuses.keys.items[i];
        const wu_asset_entry *entry = other == key ? NULL : wu_find_entry(catalogue, other);
        if (entry && entry->is_substitute && strstr(error->message, other)) return true;
    }
    return false;
}

void wu_excuse(wu_catalogue *catalogue, const char *key, const wu_problems *errors) {
    wu_excuses *all = &catalogue->excuses;
    key = wu_intern(catalogue->registry, key);
    for (int i = 0; i < errors->count; i++) {
        const wu_problem *it = &errors->items[i];
        if (it->warning || follows_from_substitute(catalogue, key, it)) continue;
        wu_error(&all->errors, it->place, it->id, "%s", it->message);
        if (all->keys.count < all->errors.count) *WU_PUSH(&all->keys) = key;
    }
}

void wu_warn_of_excused(wu_catalogue *catalogue, wu_problems *problems) {
    for (wu_excuses *all = &catalogue->excuses; all->told < all->errors.count; all->told++) {
        const wu_problem *it = &all->errors.items[all->told];
        wu_warn(problems, it->place, it->id, "%s", it->message);
    }
}

// Lines move as a file is edited, so they do not count.
static wu_problem *find_like(const wu_problems *among, const wu_problem *problem, int from) {
    for (int i = from; i < among->count; i++)
        if (wu_equal(among->items[i].place.path, problem->place.path) &&
            wu_equal(among->items[i].message, problem->message))
            return &among->items[i];
    return NULL;
}

static void refuse(const wu_problem *error, wu_problems *problems) {
    wu_problem *told = find_like(problems, error, 0);
    while (told &&
           (told->place.line != error->place.line || told->place.column != error->place.column))
        told = find_like(problems, error, (int)(told - problems->items) + 1);
    if (told) told->warning = false;
    wu_error(problems, error->place, error->id, "%s", error->message);
}

void wu_refuse_excused(const wu_catalogue *catalogue, wu_problems *problems) {
    const wu_problems *errors = wu_excused(catalogue);
    for (int i = 0; i < errors->count; i++) refuse(&errors->items[i], problems);
}

// A file that has not been loaded this time, as another scene's, may be as broken as it was.
static bool has_mended_any(const wu_catalogue *now, const wu_catalogue *before) {
    for (int i = 0; i < before->excuses.errors.count; i++) {
        wu_name key = wu_interned(now->registry, before->excuses.keys.items[i]);
        const wu_asset_entry *entry = wu_find_entry(now, key);
        if (entry && entry->loads && !find_like(wu_excused(now), &wu_excused(before)->items[i], 0))
            return true;
    }
    return false;
}

// A fault goes with its file when that is renamed, and may speak of other paths then.
static bool has_moved(const wu_problems *before, const wu_problem *problem) {
    for (const wu_problem *it = before->items; it && it < before->items + before->count; it++)
        if (wu_equal(it->id, problem->id) && it->place.line == problem->place.line &&
            it->place.path && !wu_is_file(it->place.path))
            return true;
    return false;
}

bool wu_is_no_worse(const wu_catalogue *now, const wu_catalogue *before, wu_problems *problems) {
    if (has_mended_any(now, before)) return true;
    int errors = problems->errors;
    const wu_problems *excused = wu_excused(now);
    for (int i = 0; i < excused->count; i++)
        if (!find_like(wu_excused(before), &excused->items[i], 0) &&
            !has_moved(wu_excused(before), &excused->items[i]))
            refuse(&excused->items[i], problems);
    return problems->errors == errors;
}
