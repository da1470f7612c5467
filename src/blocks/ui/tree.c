// Gathers the visible widgets in their order, each with its style.
#include "blocks/ui/tree.h"

#include "blocks/effects/parent.h"
#include "blocks/ui/screen.h"
#include "blocks/view/projection.h"

#include <stdlib.h>

enum { MOST_KINDS = 32, WORLD_ROOM = 4096 };

// Sorted, siblings lie side by side, and the topmost come first.
typedef struct {
    int64_t keys[4]; // the parent's number, two ranks, its own number
    wu_entity entity;
} link;

typedef struct {
    wu_widget_tree *tree;
    WU_ARRAY(link) links;
    const wu_widget_kind *kinds[MOST_KINDS];
    int kind_count;
    wu_entity focus;
} gathering;

static int compare_links(const void *first, const void *second) {
    const link *a = first, *b = second;
    for (int i = 0; i < WU_COUNT(a->keys); i++)
        if (a->keys[i] != b->keys[i]) return a->keys[i] < b->keys[i] ? -1 : 1;
    return 0;
}

static void list_links(gathering *all) {
    const wu_world *world = all->tree->world;
    wu_entity cover = wu_covering_screen(world);
    WU_EACH (it, world, &wu_widget_component) {
        const wu_widget *widget = it.data;
        const wu_parent *parent = wu_get(world, it.entity, &wu_parent_component);
        wu_entity above = parent ? parent->entity : WU_NOBODY;
        bool is_screen = wu_get(world, it.entity, &wu_screen_component);
        if (!widget->visible || (above.generation && !wu_alive(world, above)) ||
            (is_screen && it.entity.generation < cover.generation))
            continue;
        int64_t layer = is_screen ? 2 : !above.generation;
        *WU_PUSH(&all->links) =
            wu_get(world, above, &wu_widget_component)
                ? (link){{above.generation, widget->order, 0, it.entity.generation}, it.entity}
                : (link){{0, widget->depth, layer, it.entity.generation}, it.entity};
    }
    if (all->links.count)
        qsort(all->links.items, (size_t)all->links.count, sizeof(link), compare_links);
}

static int first_child(const gathering *all, wu_entity entity) {
    int low = 0, high = all->links.count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (all->links.items[middle].keys[0] < entity.generation) low = middle + 1;
        else high = middle;
    }
    return low;
}

static void dress(const wu_widget_tree *tree, wu_laid *laid, const wu_laid *outer) {
    if (outer) laid->style = wu_inherited_style(&outer->style);
    else wu_apply_style(tree->theme, "default", WU_PLAIN, &laid->style);
    const wu_panel_look *panel = wu_get(tree->world, laid->entity, &wu_panel_component);
    if (panel) {
        bool has_own = panel->own.fill.given || panel->own.border.given || panel->own.sheet;
        if (panel->style || !has_own)
            wu_apply_style(tree->theme, panel->style ? panel->style : "panel", laid->mood,
                           &laid->style);
        wu_lay_style_over(&laid->style, &panel->own);
    }
    if (laid->kind) {
        wu_name name = *(const wu_name *)laid->data;
        if (wu_is_control(laid)) wu_apply_style(tree->theme, "control", laid->mood, &laid->style);
        wu_apply_style(tree->theme, laid->kind->component->type.name, laid->mood, &laid->style);
        wu_apply_style(tree->theme, name, laid->mood, &laid->style);
    }
    bool own_padding = laid->layout && laid->layout->padding.given;
    wu_inset padding = own_padding ? laid->layout->padding : laid->style.padding;
    for (int axis = 0; axis < 2; axis++) laid->padding[axis] = padding.axis[axis] * tree->scale;
}

static void gather(gathering *all, wu_entity entity, int parent) {
    wu_widget_tree *tree = all->tree;
    wu_laid laid = {entity, wu_get(tree->world, entity, &wu_widget_component),
                    wu_get(tree->world, entity, &wu_layout_component), .parent = parent};
    for (int i = 0; i < all->kind_count && !laid.kind; i++)
        if ((laid.data = wu_get(tree->world, entity, all->kinds[i]->component)))
            laid.kind = all->kinds[i];
    const wu_laid *outer = parent >= 0 ? &tree->items[parent] : NULL;
    laid.opacity = laid.widget->opacity * (outer ? outer->opacity : 1);
    laid.mood = outer ? outer->mood : WU_PLAIN;
    if (!laid.widget->enabled) laid.mood = WU_DISABLED;
    else if (!laid.mood && wu_same(entity, all->focus)) laid.mood = WU_FOCUSED;
    dress(tree, &laid, outer);
    int index = tree->count;
    *WU_PUSH(tree) = laid;
    for (int i = first_child(all, entity);
         i < all->links.count && all->links.items[i].keys[0] == entity.generation; i++)
        gather(all, all->links.items[i].entity, index);
    tree->items[index].end = tree->count;
}

// A room whose anchored point is where the entity is drawn.
static wu_rect room_in_world(const wu_frame *frame, const wu_world *world, const wu_laid *laid) {
    const wu_parent *parent = wu_get(world, laid->entity, &wu_parent_component);
    const wu_transform *own = wu_get(world, laid->entity, &wu_transform_component);
    const wu_transform *above = wu_get(world, parent->entity, &wu_transform_component);
    int anchor = laid->widget->anchor ? laid->widget->anchor - 1 : 7;
    if (frame->outlook.eye.on) {
        wu_pair at;
        if (!wu_shown_in_3d(world, frame, laid->entity, &at)) at = (wu_pair){-1000000, -1000000};
        return (wu_rect){(int)at.x - anchor % 3 * WORLD_ROOM / 2,
                         (int)at.y - anchor / 3 * WORLD_ROOM / 2, WORLD_ROOM, WORLD_ROOM};
    }
    int64_t x = wu_pixel_of(frame, above, 0) + wu_round(own->position.x - above->position.x);
    int64_t y = wu_pixel_of(frame, above, 1) + wu_round(own->position.y - above->position.y);
    return (wu_rect){
        (int)wu_clamp(wu_on_screen(frame, 0, x), -1000000, 1000000) - anchor % 3 * WORLD_ROOM / 2,
        (int)wu_clamp(wu_on_screen(frame, 1, y), -1000000, 1000000) - anchor / 3 * WORLD_ROOM / 2,
        WORLD_ROOM, WORLD_ROOM};
}

wu_widget_tree wu_arrange(const wu_world *world, const wu_frame *frame) {
    wu_widget_tree tree = {world};
    if (!wu_pool_of(world, &wu_widget_component)->count) return tree;
    tree.theme = wu_theme_of(world);
    tree.scale = wu_ui_scale(world, tree.theme);
    gathering all = {&tree, .focus = wu_focus(world)};
    const wu_registered *entry;
    for (int i = 0;
         all.kind_count < MOST_KINDS && (entry = wu_next(wu_world_registry(world), "widget", &i));)
        all.kinds[all.kind_count++] = entry->item;
    list_links(&all);
    for (int i = 0; i < all.links.count && !all.links.items[i].keys[0]; i++) {
        wu_entity entity = all.links.items[i].entity, above = wu_parent_of(world, entity);
        bool in_world = above.generation && !wu_same(above, wu_scene_entity(world)) &&
                        !wu_same(above, wu_game_entity(world));
        if (in_world && !frame) continue;
        int top = tree.count;
        gather(&all, entity, -1);
        tree.items[top].in_world = in_world;
        wu_lay_out(&tree, top,
                   in_world ? room_in_world(frame, world, &tree.items[top]) : wu_screen(world));
    }
    wu_place_notices(&tree);
    free(all.links.items);
    return tree;
}

void wu_tree_free(wu_widget_tree *tree) {
    free(tree->items);
    *tree = (wu_widget_tree){0};
}

int wu_index_in(const wu_widget_tree *tree, wu_entity entity) {
    for (int i = 0; i < tree->count; i++)
        if (wu_same(tree->items[i].entity, entity)) return i;
    return -1;
}
