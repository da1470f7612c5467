#include "blocks/ui/screen.h"

#include "blocks/stock.h"
#include "blocks/ui/bind.h"
#include "blocks/ui/focus.h"
#include "blocks/ui/list.h"
#include "blocks/ui/menus.h"
#include "data/renames.h"
#include "logic/prefab.h"
#include "logic/source.h"
#include "world/hearing.h"

#include <stdlib.h>

static const char opened[] = "screen_opened", closed[] = "screen_closed", focused[] = "focused";

static void start_screen(wu_world *world, wu_entity entity) {
    wu_screen_state *screen = wu_get(world, entity, &wu_screen_component);
    screen->pointer[0] = wu_input_now(world)->pointer_x;
    screen->pointer[1] = wu_input_now(world)->pointer_y;
    wu_add(world, entity, &wu_modal_component, &(wu_modal){.pauses = true});
    wu_emit_event(world, (wu_event){opened, entity, .detail = wu_widget_key(world, entity)});
}

static const wu_field screen_fields[] = {
    WU_FIELD_OF(wu_screen_state, first, &wu_target_type,
                .help = "The control that has the focus at first; else the first that can."),
    WU_FIELD(wu_screen_state, closes, .initial = "true", .help = "Whether cancel closes it."),
    WU_FIELD(wu_screen_state, covers, .help = "It hides the screens beneath it."),
    WU_FIELD(wu_screen_state, pausable, .initial = "true",
             .help = "If it neither pauses nor closes: whether the pause screen can open over it."),
    WU_FIELD(wu_screen_state, focus, .state = true, .help = "The control that has the focus."),
    WU_FIELD(wu_screen_state, repeats, .state = true, .range = {0, 4},
             .help = "The direction that is held, from 1."),
    WU_FIELD(wu_screen_state, repeat_in, .state = true, .unit = "ticks",
             .help = "Until that counts again."),
};
const wu_component wu_screen_component = {
    {WU_STRUCT("screen", wu_screen_state, screen_fields), .check = wu_need_theme,
     .help = "A topmost widget that takes the input. It pauses the world, unless it has a "
             "\"modal\" of its own that does not."},
    .needs = {&wu_widget_component},
    .start = start_screen,
};

wu_entity wu_top_screen(const wu_world *world) {
    wu_entity top = WU_NOBODY;
    WU_EACH (it, world, &wu_screen_component) top = it.entity;
    return top;
}

wu_entity wu_covering_screen(const wu_world *world) {
    wu_entity top = WU_NOBODY;
    WU_EACH (it, world, &wu_screen_component)
        if (((const wu_screen_state *)it.data)->covers) top = it.entity;
    return top;
}

wu_entity wu_focus(const wu_world *world) {
    const wu_screen_state *screen = wu_get(world, wu_top_screen(world), &wu_screen_component);
    return screen && wu_alive(world, screen->focus) ? screen->focus : WU_NOBODY;
}

void wu_set_focus(wu_world *world, wu_entity widget) {
    wu_entity top = wu_top_widget(world, widget);
    wu_screen_state *screen = wu_get(world, top, &wu_screen_component);
    if (!screen || wu_same(screen->focus, widget)) return;
    screen->focus = widget;
    wu_emit_event(world, (wu_event){focused, widget, top, wu_widget_key(world, widget)});
}

// The first that can have the focus; or, when the focus has gone, the one that took its place.
static int pick_focus(const wu_widget_tree *tree, int top, const wu_screen_state *screen) {
    wu_entity entity = tree->items[top].entity;
    wu_entity first = screen->focus.generation || !screen->first
                          ? WU_NOBODY
                          : wu_target_widget(tree->world, &(wu_cast){entity}, screen->first);
    int picked = -1;
    for (int i = top, rank = 0; i < tree->items[top].end; i++) {
        if (!wu_takes_focus(&tree->items[i])) continue;
        if (wu_is_within(tree->world, tree->items[i].entity, first)) return i;
        if (rank++ <= screen->rank) picked = i;
    }
    return picked;
}

static void keep_focus(wu_world *world) {
    wu_entity entity = wu_top_screen(world);
    wu_screen_state *screen = wu_get(world, entity, &wu_screen_component);
    if (!screen) return;
    wu_widget_tree tree = wu_arrange(world, NULL);
    int top = wu_index_in(&tree, entity), index = wu_index_in(&tree, screen->focus);
    if (top >= 0 && (index < 0 || !wu_takes_focus(&tree.items[index])))
        index = pick_focus(&tree, top, screen);
    if (top >= 0 && index >= 0) {
        int rank = 0;
        for (int i = top; i < index; i++) rank += wu_takes_focus(&tree.items[i]);
        wu_set_focus(world, tree.items[index].entity);
        if (!screen->pointed && (!wu_same(screen->revealed, screen->focus) || rank != screen->rank))
            wu_reveal(world, &tree, index);
        screen->rank = rank;
        screen->pointed = false;
        screen->revealed = screen->focus;
    } else if (top >= 0) {
        screen->focus = WU_NOBODY;
    }
    wu_tree_free(&tree);
}

static void settle(wu_world *world, const wu_changes *changes) {
    wu_follow_bindings(world, changes);
    wu_fill_lists(world, changes);
    wu_follow_bindings(world, NULL);
    keep_focus(world);
    wu_show_details(world);
    wu_follow_bindings(world, NULL);
}

void wu_settle_widgets(wu_world *world) {
    settle(world, NULL);
}

static void settle_after_tick(wu_world *world) {
    if (!wu_pool_of(world, &wu_widget_component)->count && !wu_has_bindings(world)) return;
    wu_changes changes = wu_changes_of_tick(world);
    settle(world, &changes);
    free(changes.items);
}

wu_entity wu_open_screen(wu_world *world, const wu_asset *prefab, const wu_memo *values, int count,
                         const wu_cast *cause) {
    const wu_prefab *own = prefab->data;
    wu_entity entity = wu_spawn(world, (wu_vec){0});
    // Its children are widgets, and see its values, even if the prefab does not say so.
    if (!wu_part_of(own, &wu_widget_component)) wu_add(world, entity, &wu_widget_component, NULL);
    wu_attach(world, entity, &wu_blackboard_component, wu_part_of(own, &wu_blackboard_component));
    wu_apply_prefab_with(world, entity, own, NULL, &(wu_blackboard){(wu_memo *)values, count});
    wu_add(world, entity, &wu_screen_component, NULL);
    wu_adapt_screen(world, entity);
    wu_build(world, entity, own, cause);
    return entity;
}

void wu_close_screen(wu_world *world, wu_entity screen) {
    if (!wu_get(world, screen, &wu_screen_component)) return;
    wu_emit_event(world, (wu_event){closed, screen, .detail = wu_widget_key(world, screen)});
    wu_despawn(world, screen);
}

typedef struct {
    const wu_asset *screen;
    wu_list blackboard;
    wu_name remember_as;
    bool wait;
} opening;

static const wu_type prefab_type = {WU_REFERENCE("prefab")};
static const wu_type values_type = {WU_TABLE(&wu_source_type), .family = WU_FLAG_FAMILY};

static void check_opening(wu_reader *reader, const wu_node *node, void *value) {
    wu_list values = ((const opening *)value)->blackboard;
    for (int i = 0; i < values.count; i++)
        wu_declare(reader->registry, wu_key_declaration_type.family,
                   ((const wu_entry *)values.items)[i].key);
    wu_need_theme(reader, node, value);
}

static const wu_field opening_fields[] = {
    WU_FIELD_OF(opening, screen, &prefab_type, .required = true, .help = "Its prefab."),
    WU_FIELD_OF(opening, blackboard, &values_type,
                .help = "Values for its blackboard, which all its widgets see."),
    WU_FIELD_OF(opening, remember_as, &wu_key_declaration_type,
                .help = "Keeps the screen on self's blackboard under this name."),
    WU_FIELD(opening, wait, .help = "Holds back the actions after it until it has closed."),
};

static void run_open(wu_world *world, wu_cast *cast, const void *data) {
    const opening *order = data;
    WU_ARRAY(wu_memo) values = {0};
    for (int i = 0; i < order->blackboard.count; i++) {
        const wu_entry *entry = (const wu_entry *)order->blackboard.items + i;
        wu_value value = wu_evaluate(world, cast, entry->value);
        *WU_PUSH(&values) = (wu_memo){entry->key, value};
    }
    wu_entity entity = wu_open_screen(world, order->screen, values.items, values.count, cast);
    free(values.items);
    wu_remember(world, cast->self, order->remember_as, (wu_value){WU_ENTITY, .entity = entity});
    if (!order->wait) return;
    cast->ticks_to_wait = 1;
    cast->awaited = entity;
}

typedef struct {
    wu_name target;
    bool all;
} closing;

static const wu_field closing_fields[] = {
    WU_TARGET_FIELD(closing, "self"),
    WU_FIELD(closing, all, .help = "Closes every screen."),
};

static void run_close(wu_world *world, wu_cast *cast, const void *data) {
    const closing *order = data;
    wu_entity target = wu_target(world, cast, order->target), top = wu_top_widget(world, target);
    if (order->all)
        WU_EACH (it, world, &wu_screen_component) wu_close_screen(world, it.entity);
    else if (wu_get(world, top, &wu_screen_component)) wu_close_screen(world, top);
    else if (wu_same(target, cast->self) && !wu_get(world, top, &wu_widget_component))
        wu_close_screen(world, wu_top_screen(world));
}

static const wu_field focusing_fields[] = {WU_TARGET_FIELD(closing, "self")};

static void run_focus(wu_world *world, wu_cast *cast, const void *data) {
    wu_set_focus(world, wu_target_widget(world, cast, ((const closing *)data)->target));
}

static bool has_focus(wu_world *world, const wu_cast *cast, const void *data) {
    return wu_is_within(world, wu_focus(world),
                        wu_target_widget(world, cast, ((const closing *)data)->target));
}

void wu_add_screen(wu_registry *registry) {
    static const wu_system system = {"settle_widgets",  WU_PHASE_CAMERA,
                                     settle_after_tick, .resume = wu_settle_widgets,
                                     .unpaused = true,  .begin = wu_settle_widgets};
    static const wu_action actions[] = {
        {{WU_STRUCT("open_screen", opening, opening_fields), .check = check_opening,
          .help = "Puts a screen on top of those that are open."},
         run_open},
        {{WU_STRUCT("close_screen", closing, closing_fields),
          .help = "Closes the screen that the target is part of; for a self that is no widget, "
                  "the top one."},
         run_close},
        {{WU_STRUCT("give_focus", closing, focusing_fields),
          .help = "Gives a control the focus of its screen."},
         run_focus},
    };
    static const wu_condition condition = {
        {WU_STRUCT("has_focus", closing, focusing_fields),
         .help = "The target, or a control within it, has the focus of the top screen."},
        has_focus};
    wu_add_component(registry, &wu_screen_component);
    wu_add_system(registry, &system);
    for (int i = 0; i < WU_COUNT(actions); i++) wu_add_action(registry, &actions[i]);
    wu_add_condition(registry, &condition);
    wu_add_event(registry, opened, "The screen has opened. The detail is its name.");
    wu_add_event(registry, closed,
                 "The screen, which is gone, has closed. The detail is its name.");
    wu_add_event(registry, focused,
                 "The control has got the focus. The other party is its screen, and the detail is "
                 "its row's key or else its name.");
}
