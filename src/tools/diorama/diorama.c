// Keeps one exhibit for each placement of the draft, by following the workspace's changes.
#include "tools/diorama/inside.h"

#include <stdlib.h>

static const wu_kit no_kit = {.source.grid = {{2 * WU_ONE, 3 * WU_ONE, 2 * WU_ONE}}};

wu_diorama *wu_diorama_open(wu_workspace *workspace, wu_draft *draft, wu_diorama_sort sort,
                            const char *piece) {
    wu_diorama *diorama = wu_alloc(sizeof *diorama);
    *diorama = (wu_diorama){workspace, draft, sort, .kit = &no_kit, .air = wu_plain_outlook().air};
    wu_arena *names = &diorama->names;
    if (sort == WU_OF_PIECE) {
        diorama->piece = wu_arena_format(names, "%s", piece ? piece : "");
        diorama->lists[WU_PIECE_LIST] =
            wu_pointer_to_key(names, wu_pointer_to_key(names, "/pieces", diorama->piece), "pieces");
    } else if (sort != WU_OF_PREFAB) {
        diorama->lists[WU_PIECE_LIST] = "/pieces";
        diorama->lists[WU_ENTITY_LIST] = "/entities";
    }
    const char *layers[] = {"Pieces", "Entities", sort == WU_OF_ROOM ? "Lining" : "Surroundings"};
    for (int i = 0; i < WU_NAMED_LAYERS; i++)
        *WU_PUSH(&diorama->layers) = (wu_diorama_layer){wu_arena_format(names, "%s", layers[i])};
    return diorama;
}

// While changes are followed, NULL stands for one that is yet to be read.
static void drop(wu_diorama *diorama, wu_exhibit **slot) {
    if (*slot) diorama->layers.items[(*slot)->layer].count--;
    wu_free_exhibit(*slot);
    *slot = NULL;
}

void wu_empty_exhibits(wu_diorama *diorama, int list) {
    while (diorama->exhibits[list].count)
        drop(diorama, &diorama->exhibits[list].items[--diorama->exhibits[list].count]);
}

static void forget_project(wu_diorama *diorama) {
    for (int list = 0; list < WU_EXHIBIT_LISTS; list++) wu_empty_exhibits(diorama, list);
    wu_free_effigies(&diorama->effigies);
    wu_arena_free(&diorama->arena);
    diorama->kit = &no_kit;
    diorama->kit_path = NULL;
    diorama->room = NULL;
    diorama->plan = NULL;
    diorama->in_plan = NULL;
    diorama->air = wu_plain_outlook().air;
    diorama->neighbours.count = 0;
}

void wu_diorama_close(wu_diorama *diorama) {
    if (!diorama) return;
    forget_project(diorama);
    for (int list = 0; list < WU_EXHIBIT_LISTS; list++) free((void *)diorama->exhibits[list].items);
    free(diorama->layers.items);
    free(diorama->neighbours.items);
    wu_arena_free(&diorama->names);
    free(diorama);
}

static json_t *list_in_draft(const wu_diorama *diorama, int list) {
    return diorama->lists[list] ? wu_value_at(diorama->draft->root, diorama->lists[list]) : NULL;
}

static void read_missing(wu_diorama *diorama, int list) {
    const json_t *items = list_in_draft(diorama, list);
    int count = (int)json_array_size(items);
    if (diorama->exhibits[list].count != count) wu_empty_exhibits(diorama, list);
    while (diorama->exhibits[list].count < count) *WU_PUSH(&diorama->exhibits[list]) = NULL;
    for (int i = 0; i < count; i++) {
        wu_exhibit **slot = &diorama->exhibits[list].items[i];
        if (*slot) continue;
        *slot = wu_read_exhibit(diorama, list, json_array_get(items, i));
        diorama->layers.items[(*slot)->layer].count++;
    }
}

void wu_diorama_use(wu_diorama *diorama, wu_project *project, wu_paths files) {
    forget_project(diorama);
    diorama->project = project;
    diorama->is_outdated = false;
    diorama->effigies = (wu_effigies){&project->registry, &diorama->arena};
    diorama->changes = wu_change_count(diorama->workspace);
    wu_find_plan(diorama, files);
    wu_read_backdrop(diorama);
    for (int list = 0; list < WU_BACKDROP_LIST; list++) read_missing(diorama, list);
}

// What is left of a pointer after one that it lies within; NULL if it does not.
static const char *rest_after(const char *pointer, const char *outer) {
    size_t length = outer ? strlen(outer) : 0;
    bool within = outer && !strncmp(pointer, outer, length);
    return within && (!pointer[length] || pointer[length] == '/') ? pointer + length : NULL;
}

static wu_exhibit_number number_in(const wu_diorama *diorama, const char *pointer, bool *is_whole) {
    for (int list = 0; list < WU_BACKDROP_LIST; list++) {
        const char *rest = rest_after(pointer, diorama->lists[list]);
        if (!rest || !*rest || rest[1] < '0' || rest[1] > '9') continue;
        char *end;
        long index = strtol(rest + 1, &end, 10);
        *is_whole = !*end;
        return (wu_exhibit_number){list, (int)wu_min(index, INT32_MAX)};
    }
    return (wu_exhibit_number){0, -1};
}

wu_exhibit_number wu_exhibit_at(const wu_diorama *diorama, const char *pointer) {
    bool is_whole;
    wu_exhibit_number number = number_in(diorama, pointer, &is_whole);
    return wu_numbered_exhibit(diorama, number) ? number : (wu_exhibit_number){0, -1};
}

const char *wu_pointer_to_exhibit(wu_arena *arena, const wu_diorama *diorama,
                                  wu_exhibit_number number) {
    return wu_pointer_to_item(arena, diorama->lists[number.list], number.index);
}

wu_exhibit *wu_numbered_exhibit(const wu_diorama *diorama, wu_exhibit_number number) {
    bool is_there = number.index >= 0 && number.index < diorama->exhibits[number.list].count;
    return is_there ? diorama->exhibits[number.list].items[number.index] : NULL;
}

json_t *wu_json_of_exhibit(const wu_diorama *diorama, wu_exhibit_number number) {
    return json_array_get(list_in_draft(diorama, number.list), (size_t)number.index);
}

static void follow_item(wu_diorama *diorama, wu_exhibit_number number, wu_change_sort sort) {
    int *count = &diorama->exhibits[number.list].count;
    // A list that has been emptied, to be read again, has nothing to follow.
    if (number.index >= *count + (sort == WU_VALUE_INSERTED)) return;
    if (sort == WU_VALUE_INSERTED) *WU_PUSH(&diorama->exhibits[number.list]) = NULL;
    wu_exhibit **slot = &diorama->exhibits[number.list].items[number.index];
    size_t after = sizeof(wu_exhibit *) * (size_t)(*count - number.index - 1);
    if (sort == WU_VALUE_INSERTED) {
        memmove((void *)(slot + 1), (void *)slot, after);
        *slot = NULL;
        return;
    }
    drop(diorama, slot);
    if (sort != WU_VALUE_REMOVED) return;
    memmove((void *)slot, (void *)(slot + 1), after);
    --*count;
}

// Returns whether the backdrop must be read again. `afresh` is by list.
static bool follow_change(wu_diorama *diorama, const wu_change *change, bool afresh[2]) {
    bool is_whole = false, is_list = false;
    wu_exhibit_number number = number_in(diorama, change->pointer, &is_whole);
    if (number.index >= 0) {
        follow_item(diorama, number, is_whole ? change->sort : WU_VALUE_CHANGED);
        return false;
    }
    for (int list = 0; list < WU_BACKDROP_LIST; list++) {
        if (!diorama->lists[list] || !rest_after(diorama->lists[list], change->pointer)) continue;
        afresh[list] = true;
        is_list = wu_equal(diorama->lists[list], change->pointer);
    }
    return !is_list || diorama->sort != WU_OF_SCENE; // a list may take an inherited one's place
}

void wu_diorama_follow(wu_diorama *diorama) {
    int64_t count = wu_change_count(diorama->workspace);
    if (!diorama->project || diorama->changes == count) return;
    bool afresh[2] = {false}, backdrop = false;
    for (; diorama->changes < count; diorama->changes++) {
        const wu_change *change = wu_change_number(diorama->workspace, diorama->changes);
        if (!change) afresh[0] = afresh[1] = backdrop = diorama->is_outdated = true;
        else if (change->draft != diorama->draft) diorama->is_outdated = true;
        else backdrop |= follow_change(diorama, change, afresh);
    }
    const wu_kit *kit = diorama->kit;
    int32_t seed = diorama->seed;
    if (backdrop) wu_read_backdrop(diorama);
    afresh[WU_PIECE_LIST] |= kit != diorama->kit || seed != diorama->seed;
    for (int list = 0; list < WU_BACKDROP_LIST; list++) {
        if (afresh[list]) wu_empty_exhibits(diorama, list);
        read_missing(diorama, list);
    }
}
