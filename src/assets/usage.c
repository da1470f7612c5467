#include "assets/entries.h"

#include "assets/archive/archive.h"
#include "base/poison.h"
#include "base/sort.h"

#include <stdlib.h>

// Addresses from `first` to `last`, which is one past an arena's used bytes: an empty list's.
typedef struct {
    uintptr_t first, last;
    int entry;
} span;

struct wu_census {
    wu_catalogue *catalogue;
    WU_ARRAY(span) spans; // by rising address
    int entry;            // whose spans are being added
    int *counts;          // by entry
    WU_ARRAY(int) found;  // the entries with a count, in the order of their finding
    int followed;         // how many of those have had their own needs counted
};

static const wu_asset_kind jotter_kind = {"jotter", "jotter", .lazy = true};

wu_jotter *wu_present_jotter(wu_catalogue *catalogue) {
    if (!catalogue->jotter.arena) {
        wu_asset_entry *entry = wu_add_entry(catalogue, "(values made in play)", &jotter_kind);
        entry->state = WU_LOADED;
        entry->whole = true;
        catalogue->jotter.arena = &entry->arena;
    }
    return &catalogue->jotter;
}

static void add_span(void *context, const void *memory, size_t size) {
    wu_census *census = context;
    *WU_PUSH(&census->spans) = (span){(uintptr_t)memory, (uintptr_t)memory + size, census->entry};
}

static int compare_spans(const void *first, const void *second) {
    uintptr_t a = ((const span *)first)->first, b = ((const span *)second)->first;
    return (a > b) - (a < b);
}

wu_census *wu_begin_census(wu_catalogue *catalogue) {
    wu_census *census = wu_alloc(sizeof *census);
    census->catalogue = catalogue;
    census->counts = wu_alloc(sizeof *census->counts * (size_t)catalogue->entries.count);
    for (; census->entry < catalogue->entries.count; census->entry++) {
        wu_asset_entry *entry = catalogue->entries.items[census->entry];
        entry->number = census->entry;
        if (entry->state != WU_LOADED) continue;
        if (!entry->kind->lazy) add_span(census, &entry->asset, sizeof entry->asset);
        wu_arena_visit(&entry->arena, add_span, census);
    }
    wu_sort(census->spans.items, census->spans.count, sizeof(span), compare_spans, NULL);
    return census;
}

static void end_census(wu_census *census) {
    free(census->spans.items);
    free(census->counts);
    free(census->found.items);
    free(census);
}

static void count(wu_census *census, int entry) {
    if (!census->counts[entry]++) *WU_PUSH(&census->found) = entry;
}

// The address is not before the first span.
static void count_address(wu_census *census, uintptr_t address) {
    const span *spans = census->spans.items;
    int low = 0, high = census->spans.count;
    while (high - low > 1) {
        int middle = low + (high - low) / 2;
        if (spans[middle].first <= address) low = middle;
        else high = middle;
    }
    if (address <= spans[low].last) count(census, spans[low].entry);
}

typedef uintptr_t __attribute__((may_alias)) any_word;

// It reads the fences that an arena leaves between its pieces, too.
WU_READS_POISON void wu_count_references(void *context, const void *memory, size_t size) {
    wu_census *census = context;
    if (!census->spans.count) return;
    uintptr_t lowest = census->spans.items[0].first;
    uintptr_t range = census->spans.items[census->spans.count - 1].last - lowest;
    const any_word *words = memory;
    WU_BEGIN_BLIND_READING();
    for (size_t i = 0; i < size / sizeof *words; i++)
        if (words[i] - lowest <= range) count_address(census, words[i]);
    WU_END_BLIND_READING();
}

static void count_needs(wu_census *census) {
    while (census->followed < census->found.count) {
        const wu_asset_entry *entry =
            census->catalogue->entries.items[census->found.items[census->followed++]];
        for (int i = 0; i < entry->needs.count; i++) count(census, entry->needs.items[i]->number);
        if (entry->kind == &jotter_kind) wu_arena_visit(&entry->arena, wu_count_references, census);
    }
}

static void count_registry(wu_census *census) {
    const wu_registry *registry = census->catalogue->registry;
    wu_arena_visit(&registry->arena, wu_count_references, census);
    wu_count_references(census, registry->entries.items,
                        sizeof(wu_registered) * (size_t)registry->entries.count);
    wu_count_references(census, registry->initials.items,
                        sizeof(wu_initial_value) * (size_t)registry->initials.count);
}

static void count_holds(wu_census *census) {
    const wu_asset_entries *entries = &census->catalogue->entries;
    for (int i = 0; i < entries->count; i++) {
        wu_asset_entry *entry = entries->items[i];
        entry->only_held = !census->counts[i];
        if (!entry->holds) continue;
        count(census, i);
        census->counts[i] += entry->holds - 1;
    }
}

void wu_unload_entry(wu_asset_entry *entry) {
    wu_arena_free(&entry->arena);
    free((void *)entry->needs.items);
    entry->needs = (wu_asset_entries){0};
    entry->asset.data = NULL;
    entry->state = WU_UNLOADED;
    entry->whole = entry->only_held = false;
}

static void free_uncounted(const wu_census *census) {
    wu_catalogue *catalogue = census->catalogue;
    int kept = 0;
    for (int i = 0; i < catalogue->entries.count; i++) {
        wu_asset_entry *entry = catalogue->entries.items[i];
        entry->references = census->counts[i];
        if (!entry->references) wu_unload_entry(entry);
        if (!entry->references && entry->kind == &jotter_kind) free(entry);
        else catalogue->entries.items[kept++] = entry;
    }
    catalogue->entries.count = kept;
    catalogue->wanted.count = 0;
    catalogue->jotter = (wu_jotter){0};
}

void wu_sweep_uncounted(wu_census *census) {
    const wu_catalogue *catalogue = census->catalogue;
    if (!catalogue->closed) count_registry(census);
    for (int i = 0; i < catalogue->entries.count && !catalogue->closed; i++)
        if (catalogue->entries.items[i]->permanent) count(census, i);
    count_needs(census);
    count_holds(census);
    count_needs(census);
    free_uncounted(census);
    end_census(census);
}

static void free_catalogue(wu_catalogue *catalogue) {
    for (int i = 0; i < catalogue->entries.count; i++) {
        wu_unload_entry(catalogue->entries.items[i]);
        free(catalogue->entries.items[i]);
    }
    free((void *)catalogue->entries.items);
    free((void *)catalogue->loading.items);
    free((void *)catalogue->wanted.items);
    wu_problems_free(&catalogue->excuses.errors);
    free((void *)catalogue->excuses.keys.items);
    json_decref(catalogue->files);
    json_decref(catalogue->drafts);
    wu_archive_close(catalogue->archive);
    free(catalogue);
}

void wu_catalogue_close(wu_catalogue *catalogue) {
    if (!catalogue) return;
    catalogue->closed = true;
    if (catalogue->holds) wu_sweep_uncounted(wu_begin_census(catalogue));
    else free_catalogue(catalogue);
}

void wu_hold_asset(const wu_asset *asset) {
    wu_asset_entry *entry = (wu_asset_entry *)asset;
    entry->holds++;
    entry->catalogue->holds++;
}

void wu_release_asset(const wu_asset *asset) {
    wu_asset_entry *entry = (wu_asset_entry *)asset;
    entry->holds--;
    if (!--entry->catalogue->holds && entry->catalogue->closed) free_catalogue(entry->catalogue);
}

void wu_keep_asset(const wu_asset *asset) {
    ((wu_asset_entry *)asset)->permanent = true;
}

wu_holding wu_hold_counted(wu_census *census) {
    wu_holding holding = {0};
    WU_RESERVE(&holding, census->found.count);
    for (int i = 0; i < census->found.count; i++) {
        const wu_asset *asset = &census->catalogue->entries.items[census->found.items[i]]->asset;
        wu_hold_asset(asset);
        holding.items[holding.count++] = asset;
    }
    end_census(census);
    return holding;
}

void wu_release_holding(wu_holding *holding) {
    for (int i = 0; i < holding->count; i++) wu_release_asset(holding->items[i]);
    free((void *)holding->items);
    *holding = (wu_holding){0};
}

const wu_asset *wu_next_loaded(const wu_catalogue *catalogue, const char *family, int *cursor) {
    while (*cursor < catalogue->entries.count) {
        const wu_asset_entry *entry = catalogue->entries.items[(*cursor)++];
        if (entry->state == WU_LOADED && entry->kind && wu_equal(entry->kind->family, family))
            return &entry->asset;
    }
    return NULL;
}

static int largest_first(const void *first, const void *second) {
    const wu_asset_use *a = first, *b = second;
    return a->bytes != b->bytes ? (a->bytes < b->bytes ? 1 : -1) : strcmp(a->path, b->path);
}

wu_asset_uses wu_loaded_assets(const wu_catalogue *catalogue, wu_arena *arena) {
    wu_asset_uses uses = {WU_NEW(arena, wu_asset_use, catalogue->entries.count)};
    for (int i = 0; i < catalogue->entries.count; i++) {
        const wu_asset_entry *entry = catalogue->entries.items[i];
        if (entry->state != WU_LOADED) continue;
        size_t bytes = wu_arena_size(&entry->arena) + entry->other_bytes;
        uses.items[uses.count++] = (wu_asset_use){entry->asset.path, bytes, entry->loads,
                                                  entry->references, entry->only_held};
        uses.bytes += bytes;
    }
    wu_sort(uses.items, uses.count, sizeof *uses.items, largest_first, NULL);
    return uses;
}
