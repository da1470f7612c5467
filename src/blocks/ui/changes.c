#include "blocks/ui/changes.h"

#include <stdlib.h>

static int compare_changes(const void *first, const void *second) {
    const wu_change *a = first, *b = second;
    if (a->whose != b->whose) return a->whose < b->whose ? -1 : 1;
    return a->component && b->component ? strcmp(a->component, b->component) : 0;
}

wu_changes wu_changes_of_tick(const wu_world *world) {
    wu_changes changes = {0};
    int count;
    const wu_event *events = wu_events(world, &count);
    for (int i = 0; i < count; i++) {
        const wu_event *event = &events[i];
        bool moves = event->name == wu_added_event || event->name == wu_removed_event;
        if (!event->detail || (!moves && event->name != wu_changed_event)) continue;
        *WU_PUSH(&changes) = (wu_change){event->entity.generation, event->detail};
        if (moves) *WU_PUSH(&changes) = (wu_change){0, event->detail};
    }
    if (changes.count)
        qsort(changes.items, (size_t)changes.count, sizeof(wu_change), compare_changes);
    return changes;
}

static bool holds(const wu_changes *changes, wu_change change) {
    return changes && changes->count &&
           bsearch(&change, changes->items, (size_t)changes->count, sizeof change, compare_changes);
}

bool wu_has_changed(const wu_changes *changes, wu_entity entity, const wu_component *component) {
    return component && (holds(changes, (wu_change){entity.generation, component->type.name}) ||
                         holds(changes, (wu_change){0, component->type.name}));
}

bool wu_any_has_changed(const wu_changes *changes, wu_entity entity) {
    return entity.generation && holds(changes, (wu_change){entity.generation});
}
