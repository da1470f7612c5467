#include "data/registry.h"

#include "base/hash.h"
#include "base/sort.h"
#include "data/renames.h"
#include "data/witness.h"

#include <stdlib.h>

void wu_registry_free(wu_registry *registry) {
    free(registry->entries.items);
    free(registry->families.items);
    free(registry->initials.items);
    free(registry->declared.items);
    free(registry->mentioned.items);
    free(registry->demands.items);
    free(registry->stand_ins.items);
    free(registry->names);
    wu_free_renames(registry->renames);
    wu_arena_free(&registry->arena);
    *registry = (wu_registry){0};
}

static wu_name *slot_for(const wu_registry *registry, const char *text) {
    size_t mask = registry->name_slots - 1, at = (size_t)wu_hash_text(text) & mask;
    while (registry->names[at] && strcmp(registry->names[at], text) != 0) at = (at + 1) & mask;
    return &registry->names[at];
}

static void add_name(wu_registry *registry, const char *text) {
    if (++registry->name_count * 2 > registry->name_slots) {
        wu_name *old = registry->names;
        size_t old_slots = registry->name_slots;
        registry->name_slots = old_slots ? old_slots * 2 : 512;
        registry->names = wu_alloc(registry->name_slots * sizeof(wu_name));
        for (size_t i = 0; i < old_slots; i++)
            if (old[i]) *slot_for(registry, old[i]) = old[i];
        free(old);
    }
    *slot_for(registry, text) = text;
}

wu_name wu_interned(const wu_registry *registry, const char *text) {
    return text && registry->names ? *slot_for(registry, text) : NULL;
}

wu_name wu_intern(wu_registry *registry, const char *text) {
    if (!text || !text[0]) return NULL;
    wu_name name = wu_interned(registry, text);
    if (name) return name;
    name = wu_arena_text(&registry->arena, text, strlen(text));
    add_name(registry, name);
    return name;
}

void wu_intern_static(wu_registry *registry, const char *text) {
    wu_name name = wu_interned(registry, text);
    if (!name) add_name(registry, text);
    else if (name != text && !registry->mistake)
        registry->mistake = wu_arena_format(&registry->arena, "the name \"%s\" is taken", text);
}

static wu_family *family_named(const wu_registry *registry, const char *name) {
    for (int i = 0; name && i < registry->families.count; i++) {
        wu_family *family = &registry->families.items[i];
        if (family->name[0] == name[0] && wu_equal(family->name, name)) return family;
    }
    return NULL;
}

static void append(wu_registry *registry, wu_registered entry) {
    *WU_PUSH(&registry->entries) = entry;
    int number = registry->entries.count;
    wu_family *family = family_named(registry, entry.family);
    if (family) family->last = registry->entries.items[family->last - 1].next = number;
    else *WU_PUSH(&registry->families) = (wu_family){entry.family, number, number};
}

// A block's name is not interned, which leaves the same word free for wu_intern_static.
void wu_register(wu_registry *registry, const char *family, const char *name, const void *item) {
    if (wu_word_index(registry, family, name) < 0)
        append(registry, (wu_registered){family, name, item});
    else if (!registry->mistake)
        registry->mistake =
            wu_arena_format(&registry->arena, "the %s \"%s\" is registered twice", family, name);
}

const wu_registered *wu_next(const wu_registry *registry, const char *family, int *cursor) {
    const wu_family *found = *cursor ? NULL : family_named(registry, family);
    int number = *cursor ? registry->entries.items[*cursor - 1].next : found ? found->first : 0;
    if (!number) return NULL;
    *cursor = number;
    return &registry->entries.items[number - 1];
}

const void *wu_lookup(const wu_registry *registry, const char *family, const char *name) {
    const wu_registered *entry;
    for (int i = 0; (entry = wu_next(registry, family, &i));)
        if (wu_equal(entry->name, name)) return entry->item;
    return NULL;
}

int wu_word_index(const wu_registry *registry, const char *family, const char *word) {
    const wu_registered *entry;
    for (int i = 0, index = 0; (entry = wu_next(registry, family, &i)); index++)
        if (wu_equal(entry->name, word)) return index;
    return -1;
}

wu_name wu_word_at(const wu_registry *registry, const char *family, int index) {
    const wu_registered *entry;
    for (int i = 0; (entry = wu_next(registry, family, &i)); index--)
        if (!index) return entry->name;
    return NULL;
}

void wu_guess_in(wu_guess *guess, const wu_registry *registry, const char *family) {
    const wu_registered *entry;
    for (int i = 0; (entry = wu_next(registry, family, &i));) wu_guess_offer(guess, entry->name);
}

static wu_name present_name(const wu_registry *registry, const char *family, wu_name name) {
    return registry->renames && wu_equal(family, WU_FLAG_FAMILY) ? wu_present_flag(registry, name)
                                                                 : name;
}

void wu_declare(wu_registry *registry, const char *family, wu_name name) {
    if (name)
        *WU_PUSH(&registry->declared) = (wu_mention){family, present_name(registry, family, name)};
}

bool wu_is_declared(const wu_registry *registry, const char *family, wu_name name) {
    for (int i = 0; i < registry->declared.count; i++) {
        const wu_mention *declared = &registry->declared.items[i];
        if (declared->name == name && wu_equal(declared->family, family)) return true;
    }
    return false;
}

void wu_note_mention(wu_registry *registry, const char *family, wu_name name, wu_place place) {
    wu_tell_witness(registry, (wu_sighting){WU_SAW_NAME, family, name, name, place});
    place.path = wu_intern(registry, place.path);
    if (name && place.path)
        *WU_PUSH(&registry->mentioned) =
            (wu_mention){family, present_name(registry, family, name), place};
}

void wu_note_demand(wu_registry *registry, wu_demand demand) {
    demand.place.path = wu_intern(registry, demand.place.path);
    if (demand.place.path) *WU_PUSH(&registry->demands) = demand;
}

void wu_forget_mentions(wu_registry *registry) {
    registry->declared.count = registry->mentioned.count = registry->demands.count = 0;
}

static int compare_mentions(const void *first, const void *second) {
    const wu_mention *a = first, *b = second;
    int order = strcmp(a->family, b->family);
    return order ? order : strcmp(a->name, b->name);
}

void wu_check_mentions(wu_registry *registry, wu_problems *problems) {
    const wu_mention *declared = registry->declared.items;
    int count = registry->declared.count, unknown = 0;
    wu_sort(registry->declared.items, count, sizeof *declared, compare_mentions, NULL);
    for (int i = 0; i < registry->mentioned.count && unknown < 1000; i++) {
        const wu_mention *mention = &registry->mentioned.items[i];
        if (wu_word_index(registry, mention->family, mention->name) >= 0 ||
            (count && bsearch(mention, declared, (size_t)count, sizeof *mention, compare_mentions)))
            continue;
        wu_guess guess = {.word = mention->name};
        wu_guess_in(&guess, registry, mention->family);
        for (int j = 0; j < count; j++)
            if (wu_equal(declared[j].family, mention->family) &&
                (!j || compare_mentions(&declared[j - 1], &declared[j])))
                wu_guess_offer(&guess, declared[j].name);
        wu_warn(problems, mention->place, "unknown-name",
                "nothing in the game makes the %s \"%s\"; %s", mention->family, mention->name,
                wu_guess_advice(&guess, "check the spelling"));
        unknown++;
    }
}
