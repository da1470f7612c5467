#include "assets/entries.h"

#include "data/cutting.h"

#include <stdlib.h>

// A cut may leave what held it without a key that it needs, so faults are peeled off in rounds.
enum { MOST_ROUNDS = 24 };
enum { FAINT = 90 };

static const char registered_as[] = "substitute";

void wu_add_substitute(wu_registry *registry, const wu_substitute *substitute) {
    wu_register(registry, registered_as, substitute->family, substitute);
}

void wu_allow_substitutes(wu_catalogue *catalogue, wu_substituting how) {
    catalogue->substituting = how;
}

bool wu_is_substitute(const wu_asset *asset) {
    return ((const wu_asset_entry *)asset)->is_substitute;
}

void wu_repeat_image(const wu_image *from, wu_color *pixels, int width, int height) {
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++, pixels++) {
            *pixels = from->pixels[y % from->height * from->width + x % from->width];
            pixels->a = FAINT;
        }
}

static const wu_substitute *substitute_for(const wu_catalogue *catalogue,
                                           const wu_asset_kind *kind) {
    return wu_lookup(catalogue->registry, registered_as, kind->family);
}

bool wu_may_substitute(const wu_catalogue *catalogue, const wu_asset_kind *kind) {
    if (catalogue->substituting != WU_SUBSTITUTE_SEEN) return catalogue->substituting;
    const wu_substitute *substitute = substitute_for(catalogue, kind);
    return substitute && substitute->seen;
}

// What asks with no place, as a save does, must hear that the file is gone.
static bool may_be_missing(wu_catalogue *catalogue, const char *path, const char *family,
                           wu_place from) {
    if (!catalogue->substituting || !path || !from.path) return false;
    if (!catalogue->loading.count && catalogue->substituting != WU_SUBSTITUTE_ALL) return false;
    const wu_asset_kind *kind = wu_kind_of(catalogue, path);
    return kind && (!family || wu_equal(kind->family, family)) && substitute_for(catalogue, kind) &&
           wu_may_substitute(catalogue, kind);
}

bool wu_expect_or_excuse(wu_catalogue *catalogue, const char *path, const char *family,
                         wu_place from, wu_problems *problems, bool *is_missing) {
    if (!may_be_missing(catalogue, path, family, from))
        return wu_expect_file(catalogue, path ? path : "", from, problems);
    wu_problems missing = {0};
    *is_missing = !wu_expect_file(catalogue, path, from, &missing);
    // One substitute may show another, by naming a file that is not there.
    int depth = catalogue->loading.count;
    if (!depth || !catalogue->loading.items[depth - 1]->is_substitute)
        wu_excuse(catalogue, path, &missing);
    wu_problems_free(&missing);
    return true;
}

static void fill_in(wu_buffer *text, const char *form, const char *key) {
    const char *name = wu_path_name(key);
    for (const char *at = form; *at; at++) {
        bool is_key = !strncmp(at, "$KEY", 4), is_name = !strncmp(at, "$NAME", 5);
        const char *start = is_key ? key : is_name ? name : at;
        size_t length = is_key ? strlen(key) : is_name ? strcspn(name, ".") : 1;
        // These would mean something in JSON, or in a text's markup.
        for (size_t i = 0; i < length; i++)
            wu_buffer_format(text, "%c",
                             start != at && strchr("\"\\{}[]", start[i]) ? '_' : start[i]);
        at += is_key ? 3 : is_name ? 4 : 0;
    }
}

// One run of a kind's loader, with this text in place of the file's if there is one.
static const void *attempt(wu_asset_entry *entry, const wu_asset_kind *kind, wu_loader *loader,
                           const char *text, wu_problems *heard) {
    wu_problems_free(heard);
    wu_document_free(&entry->document);
    entry->document = (wu_document){0};
    entry->needs.count = 0;
    entry->text = text;
    wu_loader fresh = *loader;
    fresh.reader.problems = heard;
    const void *data = kind->load(&fresh);
    loader->other_arena = fresh.other_arena;
    entry->text = NULL;
    return data;
}

static const void *load_substitute(wu_asset_entry *entry, wu_loader *loader) {
    wu_catalogue *catalogue = entry->catalogue;
    const wu_substitute *substitute = substitute_for(catalogue, entry->kind);
    const wu_asset_kind *kind =
        substitute ? wu_kind_of(catalogue, substitute->suffix) : entry->kind;
    if (!kind || (!substitute && !kind->type)) return NULL;
    wu_buffer text = {0};
    if (!substitute) wu_buffer_format(&text, "{}");
    else if (substitute->write) substitute->write(&text);
    else if (substitute->text_in_3d && catalogue->registry->units == WU_IN_METRES)
        fill_in(&text, substitute->text_in_3d, entry->asset.path);
    else fill_in(&text, substitute->text, entry->asset.path);
    wu_problems unheard = {0};
    entry->is_substitute = true;
    const void *data = attempt(entry, kind, loader, text.bytes, &unheard);
    entry->is_substitute = data != NULL;
    if (data && kind->generalise) kind->generalise((void *)data);
    wu_problems_free(&unheard);
    free(text.bytes);
    return data;
}

// The text without what the errors point at; NULL if there is nothing that could be cut.
static const char *without_faults(const wu_loader *loader, const char *text,
                                  const wu_problems *errors) {
    json_t *json = json_loads(text, 0, NULL);
    json_decref(json);
    if (!json) return NULL;
    char *cut = wu_arena_text(loader->scratch, text, strlen(text));
    for (int i = 0; i < errors->count; i++) {
        const wu_problem *it = &errors->items[i];
        if (wu_equal(it->id, "newer-format")) return NULL;
        if (!it->warning && it->place.line && wu_equal(it->place.path, loader->file))
            wu_cut_from_json(text, cut, it->place);
    }
    return wu_equal(cut, text) ? NULL : cut;
}

// After a cut, a key that is missing is most likely the one that was cut.
static void note_faults(wu_problems *faults, const wu_problems *heard, bool after_cut) {
    for (int i = 0; i < heard->count; i++) {
        const wu_problem *it = &heard->items[i];
        if (!it->warning && !(after_cut && wu_equal(it->id, "missing-key")))
            wu_error(faults, it->place, it->id, "%s", it->message);
    }
}

static const void *salvage(wu_asset_entry *entry, wu_loader *loader, wu_problems *faults) {
    wu_problems heard = {0}, unheard = {0};
    const void *data = attempt(entry, entry->kind, loader, NULL, &heard);
    wu_bytes own = {0};
    if (!data && entry->kind->type)
        wu_read_game_text(entry->catalogue, loader->scratch, loader->path, &own, &unheard);
    const char *text = unheard.errors ? NULL : own.bytes;
    for (int round = 0; !data; round++) {
        note_faults(faults, &heard, round > 0);
        text = text && round < MOST_ROUNDS ? without_faults(loader, text, &heard) : NULL;
        if (!text) break;
        data = attempt(entry, entry->kind, loader, text, &heard);
    }
    if (data) note_faults(faults, &heard, false);
    for (int i = 0; i < heard.count; i++)
        if (heard.items[i].warning)
            wu_warn(loader->reader.problems, heard.items[i].place, heard.items[i].id, "%s",
                    heard.items[i].message);
    wu_problems_free(&heard);
    wu_problems_free(&unheard);
    return data;
}

const void *wu_load_leniently(wu_asset_entry *entry, wu_loader *loader) {
    wu_catalogue *catalogue = entry->catalogue;
    wu_problems faults = {0};
    entry->is_substitute = false;
    catalogue->registry->excused = &faults;
    const void *data = entry->is_missing ? NULL : salvage(entry, loader, &faults);
    catalogue->registry->excused = NULL;
    if (!data) data = load_substitute(entry, loader);
    if (data) wu_excuse(catalogue, entry->asset.path, &faults);
    else note_faults(loader->reader.problems, &faults, false);
    if (!data) loader->reader.problems->errors++;
    wu_problems_free(&faults);
    return data;
}
