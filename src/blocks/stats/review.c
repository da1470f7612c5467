// For `check`: a stat that drives a component which its entity lacks does nothing, in silence.
#include "blocks/effects/parent.h"
#include "blocks/stats/stats.h"
#include "logic/action_review.h"
#include "logic/scene.h"

static void review_drives(const wu_prefab *self, wu_place place, wu_problems *problems) {
    const wu_stats *stats = wu_part_of(self, &wu_stats_component);
    for (int i = 0; stats && i < stats->stats.count; i++) {
        const wu_stat *stat = &stats->stats.items[i];
        for (int j = 0; j < stat->drives.count; j++) {
            const wu_field_path *path = (const wu_field_path *)stat->drives.items + j;
            if (path->component == &wu_transform_component || wu_part_of(self, path->component))
                continue;
            wu_warn(
                problems, place, "drives-nothing",
                "the stat \"%s\"%s%s drives \"%s\", but its entity has no \"%s\"; add that, or name another field",
                stat->name, self->base ? " of an entity from " : "",
                self->base ? self->base->path : "", path->text, path->component->type.name);
        }
    }
}

static void review_family(const wu_prefab *self, wu_place place, wu_problems *problems) {
    const wu_list *children = wu_part_of(self, &wu_children_component);
    review_drives(self, place, problems);
    for (int i = 0; children && i < children->count; i++)
        review_family(&((const wu_placement *)children->items)[i].prefab, place, problems);
}

static void review_entity(const wu_prefab *self, const wu_prefab *scene, wu_place place,
                          wu_registry *registry, wu_problems *problems) {
    // A base may leave the component to those that extend or place it, which are reviewed in turn.
    if (!scene && wu_is_declared(registry, WU_BASE_FAMILY, place.path)) return;
    review_family(self, place, problems);
}

static void review_scene(const wu_scene *scene, wu_registry *registry, wu_problems *problems) {
    review_family(&scene->prefab, (wu_place){scene->file}, problems);
}

void wu_add_stats_review(wu_registry *registry) {
    static const wu_part_review parts[] = {{&wu_stats_component, review_entity, true},
                                           {&wu_children_component, review_entity, true}};
    static const wu_scene_review scene = {"stats", review_scene};
    for (int i = 0; i < WU_COUNT(parts); i++) wu_add_part_review(registry, &parts[i]);
    wu_add_scene_review(registry, &scene);
}
