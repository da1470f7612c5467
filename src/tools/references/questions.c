#include "tools/references/questions.h"

#include "data/former_names.h"
#include "tools/references/conventions.h"
#include "tools/references/usage.h"

static bool find_block(wu_references *all, const char *text, wu_subject *subject, wu_guess *guess) {
    const char *dot = strchr(text, '.'),
               *name = wu_arena_text(&all->arena, text, strcspn(text, "."));
    for (int i = 0; i < WU_COUNT(wu_block_families); i++) {
        const wu_type *type = wu_type_named(&all->project.registry, wu_block_families[i], name);
        const wu_field *field = type && dot ? wu_field_named(type, dot + 1) : NULL;
        wu_guess_in(guess, &all->project.registry, wu_block_families[i]);
        if (!type || (dot && !field)) continue;
        *subject = field ? (wu_subject){WU_TO_FIELD, field->name, type->name}
                         : (wu_subject){WU_TO_TYPE, type->name};
        return true;
    }
    return false;
}

bool wu_find_subject(wu_references *all, const char *text, wu_subject *subject,
                     wu_problems *problems) {
    const char *key = strchr(text, '/') || (strchr(text, '.') && wu_is_file(text))
                          ? wu_key_of_path(all, text)
                          : NULL;
    if (!key) key = wu_path_join(&all->arena, "", text);
    wu_guess guess = {.word = key};
    *subject = (wu_subject){WU_TO_FILE, key};
    if (wu_has_file(all->project.catalogue, key)) return true;
    if (!wu_ends_with(text, "/") && find_block(all, text, subject, &guess)) return true;
    *subject = (wu_subject){WU_TO_FOLDER, wu_arena_format(&all->arena, "%s/", key)};
    for (int i = 0; i < all->files.count; i++) {
        if (wu_starts_with(all->files.items[i], subject->name)) return true;
        wu_guess_offer(&guess, all->files.items[i]);
    }
    // A flag; or a file or block that is gone, and is still named.
    for (int i = 0; i < all->count; i++) {
        *subject = (wu_subject){all->items[i].sort, all->items[i].name};
        if (subject->sort != WU_TO_FIELD && wu_equal(subject->name, key)) return true;
    }
    return wu_error(problems, (wu_place){wu_catalogue_folder(all->project.catalogue)},
                    "unknown-name", "the game has no file, folder, block or flag \"%s\"; %s", text,
                    guess.best ? wu_guess_advice(&guess, "")
                               : "write a path from the game's folder");
}

static bool is_within(const wu_subject *subject, const char *key) {
    return subject->sort == WU_TO_FOLDER
               ? wu_starts_with(key, subject->name)
               : subject->sort == WU_TO_FILE && wu_equal(key, subject->name);
}

bool wu_is_need_of(const wu_subject *subject, const wu_reference *reference) {
    return reference->sort <= WU_TO_FOLDER && reference->form != WU_AS_REMARK &&
           is_within(subject, reference->place.path) && !is_within(subject, reference->name);
}

bool wu_is_use_of(const wu_references *all, const wu_subject *subject,
                  const wu_reference *reference) {
    if (subject->sort == WU_TO_FILE) return wu_may_lead_to(reference, subject->name);
    if (subject->sort != WU_TO_FOLDER)
        return reference->sort == subject->sort && wu_equal(reference->name, subject->name) &&
               (!subject->owner || wu_equal(reference->family, subject->owner));
    if (reference->sort > WU_TO_FOLDER || is_within(subject, reference->place.path)) return false;
    for (int i = 0; reference->sort == WU_TO_FOLDER && i < all->files.count; i++)
        if (is_within(subject, all->files.items[i]) &&
            wu_may_lead_to(reference, all->files.items[i]))
            return true;
    return is_within(subject, reference->name);
}

wu_paths wu_files_naming(const wu_references *all, wu_arena *arena, const char *key) {
    wu_paths found = {WU_NEW(arena, const char *, all->files.count + 1)};
    for (const wu_reference *use = all->items; use < all->items + all->count; use++) {
        const char *file = use->place.path;
        bool is_listed = found.count && wu_equal(found.items[found.count - 1], file);
        if (file[0] && !is_listed && !wu_equal(file, key) && use->form != WU_AS_REMARK &&
            wu_may_lead_to(use, key))
            found.items[found.count++] = wu_arena_format(arena, "%s", file);
    }
    return found;
}

const char *wu_target_in_words(wu_arena *arena, const wu_reference *reference) {
    switch (reference->sort) {
    case WU_TO_FILE: break;
    case WU_TO_FOLDER: return wu_arena_format(arena, "%s*%s", reference->name, reference->ending);
    case WU_TO_TYPE: return wu_arena_format(arena, "the %s %s", reference->family, reference->name);
    case WU_TO_FIELD:
        return wu_arena_format(arena, "the field %s.%s", reference->family, reference->name);
    case WU_TO_FLAG: return wu_arena_format(arena, "the flag %s", reference->name);
    }
    return reference->name;
}

const char *wu_remark_on(const wu_references *all, const wu_reference *reference) {
    if (reference->sort == WU_TO_FOLDER)
        return reference->form == WU_AS_NAME ? "a folder" : "Lua builds this path as it runs";
    if (reference->form == WU_AS_REMARK) return "in a remark";
    if (reference->form == WU_AS_LINK) return "when it was last converted";
    if (reference->form == WU_AS_ORIGIN) return "which it is made of";
    if (!reference->sure) return "or only the same word";
    if (reference->sort == WU_TO_FILE && !wu_has_file(all->project.catalogue, reference->name))
        return "missing";
    return reference->form == WU_AS_NOTHING && reference->sort == WU_TO_FILE ? "by convention" : "";
}
