// The player's own bindings, and the rules that keep them usable.
//
// Two actions are rivals if they are needed at the same time: in play, or in a menu. Rivals never
// come to share a control. Actions that share one in game.json are meant to, and are no rivals.
#include "blocks/controllers/controllers.h"
#include "blocks/stock.h"
#include "logic/actions.h"

typedef struct {
    wu_list actions;
} rebound;

static const wu_type changes_type = {WU_TABLE(&wu_bindings_type)};
static const wu_field rebound_fields[] = {
    WU_FIELD_OF(rebound, actions, &changes_type, .state = true,
                .help = "All the bindings of each action that differs from game.json."),
};
const wu_component wu_rebound_component = {
    {WU_STRUCT("rebound", rebound, rebound_fields),
     .help = "On the game: the bindings that the player has changed."},
    .game_only = true,
    .setting = true,
};

bool wu_has_control(wu_list bindings, wu_binding control) {
    for (int i = 0; i < bindings.count; i++)
        if (wu_same_control(((const wu_binding *)bindings.items)[i], control)) return true;
    return false;
}

static bool drives(wu_binding binding, int player) {
    return binding.player ? binding.player == player + 1
                          : !player || binding.device == WU_CONTROLLER;
}

const wu_binding *wu_main_binding(wu_list bindings, int side, int player) {
    const wu_binding *items = bindings.items;
    for (int i = 0; i < bindings.count; i++)
        if (wu_side_of(items[i].device) == side && drives(items[i], player)) return &items[i];
    return NULL;
}

bool wu_is_rebindable(const wu_controls *game, int action) {
    for (int i = 0; i < game->rebindable.count; i++)
        if (((const int32_t *)game->rebindable.items)[i] == action) return true;
    return false;
}

static bool is_for_menus(int action) {
    return action < WU_STOCK_ACTIONS && action != WU_JUMP;
}

static bool is_for_play(const wu_controls *game, int action) {
    return action == WU_MENU || action >= WU_STOCK_ACTIONS || wu_is_rebindable(game, action);
}

static bool are_rivals(const wu_controls *game, int a, int b) {
    for (int i = 0; i < game->bindings[a].count; i++) {
        wu_binding control = ((const wu_binding *)game->bindings[a].items)[i];
        if (control.device != WU_TOUCH && wu_has_control(game->bindings[b], control)) return false;
    }
    return a != b &&
           ((is_for_menus(a) && is_for_menus(b)) || (is_for_play(game, a) && is_for_play(game, b)));
}

// Whether the first player has a control on that side which does nothing else in a menu.
static bool works_in_menus(const wu_controls *game, const wu_controls *now, int action, int side) {
    const wu_binding *bindings = now->bindings[action].items;
    for (int i = 0; i < now->bindings[action].count; i++) {
        bool works = wu_side_of(bindings[i].device) == side && drives(bindings[i], 0);
        for (int other = 0; works && other <= WU_CLICK; other++)
            works = !is_for_menus(other) || !wu_has_control(now->bindings[other], bindings[i]) ||
                    !are_rivals(game, action, other);
        if (works) return true;
    }
    return false;
}

static bool locks_out(const wu_controls *game, const wu_controls *now) {
    static const int sides[] = {WU_KEYBOARD, WU_CONTROLLER};
    for (int action = 0; action <= WU_CLICK; action++)
        for (int i = 0; is_for_menus(action) && i < WU_COUNT(sides); i++)
            if (wu_main_binding(game->bindings[action], sides[i], 0) &&
                !works_in_menus(game, now, action, sides[i]))
                return true;
    return false;
}

// The changes may come from an older version of the game, or from a file that was edited by hand.
wu_controls wu_controls_now(const wu_world *world) {
    const rebound *changes = wu_get(world, wu_game_entity(world), &wu_rebound_component);
    wu_controls game = wu_game_controls(world), now = game;
    if (!changes || !changes->actions.count) return now;
    for (int i = 0; i < changes->actions.count; i++) {
        const wu_entry *entry = (const wu_entry *)changes->actions.items + i;
        int action = wu_word_index(wu_world_registry(world), "input action", entry->key);
        if (action >= 0) now.bindings[action] = *(const wu_list *)entry->value;
    }
    if (locks_out(&game, &now))
        for (int action = 0; action < WU_STOCK_ACTIONS; action++)
            if (is_for_menus(action)) now.bindings[action] = game.bindings[action];
    return now;
}

typedef struct {
    const wu_controls *game;
    wu_controls now;
    wu_arena *arena;
} draft;

// Each player has their own controller, but all share the keyboard.
static bool clashes(wu_binding a, wu_binding b) {
    return wu_same_control(a, b) &&
           (a.device != WU_CONTROLLER || !a.player || !b.player || a.player == b.player);
}

// Takes a control from an action, and puts `instead` in its place unless that is NULL or the action
// has it already. Says whether it put it there.
static bool take_from(draft *draft, int action, wu_binding control, const wu_binding *instead) {
    wu_list old = draft->now.bindings[action];
    wu_binding *kept = WU_NEW(draft->arena, wu_binding, old.count + 1);
    int count = 0;
    bool given = false;
    for (int i = 0; i < old.count; i++) {
        wu_binding binding = ((const wu_binding *)old.items)[i];
        if (!clashes(binding, control)) {
            kept[count++] = binding;
        } else if (instead && !given && !wu_has_control(old, *instead)) {
            kept[count++] = (wu_binding){instead->device, instead->control, binding.player};
            given = true;
        }
    }
    draft->now.bindings[action] = (wu_list){kept, count};
    return given;
}

// `control` has its player. With `swaps`, whoever loses it gets the one that it replaces.
static void give(draft *draft, int action, int player, wu_binding control, bool swaps) {
    wu_list list = draft->now.bindings[action];
    const wu_binding *old = wu_main_binding(list, wu_side_of(control.device), player);
    if (old) control.player = old->player;
    if (old && wu_same_control(*old, control)) return;
    wu_binding *own = WU_NEW(draft->arena, wu_binding, list.count + 1);
    int count = 0;
    for (int i = 0; i < list.count; i++) {
        const wu_binding *binding = (const wu_binding *)list.items + i;
        if (binding == old) own[count++] = control;
        else if (!clashes(*binding, control)) own[count++] = *binding;
        else if (old) own[count++] = (wu_binding){old->device, old->control, binding->player};
    }
    if (!old) own[count++] = control;
    draft->now.bindings[action] = (wu_list){own, count};

    for (int rival = 0; rival < WU_MOST_ACTIONS; rival++) {
        if (!are_rivals(draft->game, action, rival)) continue;
        bool gets = swaps && wu_is_rebindable(draft->game, rival);
        if (!take_from(draft, rival, control, gets ? old : NULL) || !old) continue;
        for (int third = 0; third < WU_MOST_ACTIONS; third++)
            if (are_rivals(draft->game, rival, third)) take_from(draft, third, *old, NULL);
    }
}

static bool are_alike(wu_list a, wu_list b) {
    return a.count == b.count &&
           (!a.count || memcmp(a.items, b.items, (size_t)a.count * sizeof(wu_binding)) == 0);
}

// The lists never change, and lie with the game's files, so that snapshots may point at them.
static void keep(wu_world *world, const draft *draft) {
    wu_registry *registry = wu_world_registry(world);
    wu_entry entries[WU_MOST_ACTIONS];
    int count = 0;
    for (int action = 0; action < WU_MOST_ACTIONS; action++) {
        wu_list list = draft->now.bindings[action];
        if (are_alike(list, draft->game->bindings[action])) continue;
        list.items =
            wu_arena_copy(&registry->arena, list.items, (size_t)list.count * sizeof(wu_binding));
        entries[count++] = (wu_entry){wu_word_at(registry, "input action", action),
                                      wu_arena_copy(&registry->arena, &list, sizeof list)};
    }
    const void *items =
        count ? wu_arena_copy(&registry->arena, entries, (size_t)count * sizeof *entries) : NULL;
    rebound *changes = wu_add(world, wu_game_entity(world), &wu_rebound_component, NULL);
    if (changes) changes->actions = (wu_list){items, count};
}

// One that the player is not offered could not be given a control again.
static bool strands_an_action(const draft *draft, int side) {
    for (int action = WU_STOCK_ACTIONS; action < WU_MOST_ACTIONS; action++)
        if (!wu_is_rebindable(draft->game, action) &&
            wu_main_binding(draft->game->bindings[action], side, 0) &&
            !wu_main_binding(draft->now.bindings[action], side, 0))
            return true;
    return false;
}

bool wu_rebind(wu_world *world, int action, int player, wu_binding control) {
    wu_controls game = wu_game_controls(world);
    if (!wu_is_rebindable(&game, action)) return false;
    control.player = (uint8_t)(player ? player + 1 : 0);
    wu_arena scratch = {0};
    bool done = false;
    for (int swaps = 1; swaps >= 0 && !done; swaps--) {
        draft draft = {&game, wu_controls_now(world), &scratch};
        give(&draft, action, player, control, swaps);
        done =
            !locks_out(&game, &draft.now) && !strands_an_action(&draft, wu_side_of(control.device));
        if (done) keep(world, &draft);
    }
    wu_arena_free(&scratch);
    return done;
}

static void reset_bindings(wu_world *world, wu_cast *cast, const void *data) {
    rebound *changes = wu_get(world, wu_game_entity(world), &wu_rebound_component);
    if (changes) changes->actions = (wu_list){0};
}

void wu_add_rebound(wu_registry *registry) {
    static const wu_action action = {{"reset_bindings", .kind = &wu_struct_kind, .size = 1,
                                      .help = "Goes back to the bindings of game.json."},
                                     reset_bindings};
    wu_add_component(registry, &wu_rebound_component);
    wu_add_action(registry, &action);
}
