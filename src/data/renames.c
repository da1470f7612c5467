#include "data/renames.h"

#include "base/hash.h"
#include "base/sort.h"

#include <stdlib.h>

static void note_flag(wu_renames *renames, const wu_rename *rename) {
    wu_entry *flags = renames->flags.items;
    int kept = 0;
    for (int i = 0; i < renames->flags.count; i++) {
        if (flags[i].value == rename->from) flags[i].value = rename->to;
        if (flags[i].key != rename->to && flags[i].key != rename->from) flags[kept++] = flags[i];
    }
    renames->flags.count = kept;
    if (rename->from) *WU_PUSH(&renames->flags) = (wu_entry){rename->from, rename->to};
}

void wu_add_renames(wu_registry *registry, wu_rename *list, int count) {
    if (!count) return;
    if (!registry->renames) registry->renames = wu_alloc(sizeof(wu_renames));
    registry->has_former_names = true;
    wu_renames *renames = registry->renames;
    uint64_t mark = 0;
    for (int i = 0; i < count; i++) {
        mark = wu_hash_mix(wu_hash_mix(mark, wu_hash_text(list[i].from)), wu_hash_text(list[i].to));
        list[i].mark = mark;
        list[i].ends_list = i == count - 1;
    }
    for (int i = 0; i < renames->all.count; i++)
        if (renames->all.items[i].mark == mark) return;
    for (int i = 0; i < count; i++) {
        *WU_PUSH(&renames->all) = list[i];
        if (list[i].sort >= WU_RENAMED_FLAG) note_flag(renames, &list[i]);
    }
}

void wu_free_renames(wu_renames *renames) {
    if (!renames) return;
    for (int i = 0; i < WU_COUNT(renames->oldest); i++) json_decref(renames->oldest[i]);
    free(renames->all.items);
    free(renames->flags.items);
    free(renames);
}

wu_name wu_find_present_flag(const wu_renames *renames, wu_name name) {
    for (int i = 0; i < renames->flags.count; i++)
        if (renames->flags.items[i].key == name) return renames->flags.items[i].value;
    return name;
}

const char *wu_flag_across(const wu_rename *rename, const char *name, bool back) {
    if (rename->sort != WU_RENAMED_FLAG || !wu_equal(name, back ? rename->to : rename->from))
        return name;
    return back ? rename->from : rename->to;
}

const char *wu_key_across(wu_registry *registry, const wu_rename *rename, const char *key,
                          bool back) {
    wu_name from = back ? rename->to : rename->from, to = back ? rename->from : rename->to;
    if (rename->sort == WU_RENAMED_ASSET) return wu_equal(key, from) ? to : key;
    size_t length = rename->sort == WU_RENAMED_FOLDER ? strlen(from) : 0;
    if (!length || strncmp(key, from, length) != 0 || key[length] != '/') return key;
    wu_buffer moved = {0};
    wu_buffer_format(&moved, "%s%s", to, key + length);
    key = wu_intern(registry, moved.bytes);
    free(moved.bytes);
    return key;
}

static int count_of(const wu_registry *registry) {
    return registry->renames ? registry->renames->all.count : 0;
}

const char *wu_earlier_key(wu_registry *registry, const char *key, int steps) {
    for (int i = count_of(registry) - 1; key && i >= 0 && steps; i--, steps--)
        key = wu_key_across(registry, &registry->renames->all.items[i], key, true);
    return key;
}

const char *wu_oldest_key(wu_registry *registry, const char *key) {
    return wu_earlier_key(registry, key, count_of(registry));
}

const char *wu_lasting_key(wu_registry *registry, const char *key) {
    for (int i = count_of(registry) - 1; i >= 0; i--) {
        const wu_rename *rename = &registry->renames->all.items[i];
        if (rename->sort == WU_RENAMED_ASSET && wu_equal(key, rename->from)) {
            char numbered[600];
            snprintf(numbered, sizeof numbered, "%s~%04x", key, (unsigned)(rename->mark & 0xFFFF));
            return wu_intern(registry, numbered);
        }
        key = wu_key_across(registry, rename, key, true);
    }
    return key;
}

// It goes back while it looks, since a folder's part of a key may be newer than the file's.
wu_name wu_next_whereabouts(wu_registry *registry, const char *former, int *cursor) {
    int count = count_of(registry);
    const char *key = wu_earlier_key(registry, former, *cursor);
    while (key && *cursor < count) {
        const wu_rename *all = registry->renames->all.items, *rename = &all[count - ++*cursor];
        if (wu_key_across(registry, rename, key, false) == key) {
            key = wu_key_across(registry, rename, key, true);
            continue;
        }
        for (; rename < all + count; rename++) key = wu_key_across(registry, rename, key, false);
        return key;
    }
    return NULL;
}

static int compare_entries(const void *one, const void *other) {
    return strcmp(((const wu_entry *)one)->key, ((const wu_entry *)other)->key);
}

void wu_sort_by_oldest_key(wu_registry *registry, const char **keys, int count) {
    if (!registry->renames || !count) return;
    wu_entry *entries = wu_alloc(sizeof *entries * (size_t)count);
    for (int i = 0; i < count; i++)
        entries[i] = (wu_entry){wu_oldest_key(registry, keys[i]), keys[i]};
    wu_sort(entries, count, sizeof *entries, compare_entries, NULL);
    for (int i = 0; i < count; i++) keys[i] = entries[i].value;
    free(entries);
}
