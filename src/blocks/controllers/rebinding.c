// Listens for the control that the player wants for an action. Meanwhile the window turns presses
// into answers, and not into actions; all that follows from one is decided here.
#include "blocks/controllers/controllers.h"
#include "blocks/stock.h"
#include "data/kind.h"
#include "logic/listings.h"
#include "logic/source.h"
#include "world/hearing.h"
#include "world/requests.h"

static const char started_event[] = "rebind_started", ended_event[] = "rebind_ended";

enum { EITHER, KEYBOARD, CONTROLLER };
static const wu_type side_type = {WU_ENUM("any", "keyboard", "controller")};

typedef struct {
    int32_t action, device, player, ticks;
} rebinding;

static const wu_field rebinding_fields[] = {
    WU_FIELD_OF(rebinding, action, &wu_input_action_type, .state = true, .help = "For which."),
    WU_FIELD_OF(rebinding, device, &side_type, .state = true, .help = "What it listens to."),
    WU_FIELD(rebinding, player, .initial = "1", .range = {1, WU_PLAYERS}, .state = true,
             .help = "For whom."),
    WU_FIELD(rebinding, ticks, .state = true, .help = "Until it gives up."),
};
static const wu_component rebinding_component = {
    {WU_STRUCT("rebinding", rebinding, rebinding_fields),
     .help = "On the modal entity that `rebind` makes for as long as it listens."},
    .engine_only = true,
};

static const rebinding *under_way(const wu_world *world) {
    WU_EACH (it, world, &rebinding_component) return it.data;
    return NULL;
}

bool wu_is_listening(const wu_world *world) {
    return under_way(world);
}

void wu_refresh_bindings(wu_world *world) {
    wu_name detail = wu_intern(wu_world_registry(world), wu_rebound_component.type.name);
    wu_emit_event(world, (wu_event){wu_changed_event, wu_game_entity(world), .detail = detail});
}

static void announce(wu_world *world, wu_name event, const char *detail) {
    wu_emit_event(world, (wu_event){event, wu_game_entity(world),
                                    .detail = wu_intern(wu_world_registry(world), detail)});
    wu_refresh_bindings(world);
}

static void finish(wu_world *world, const char *outcome) {
    WU_EACH (it, world, &rebinding_component) {
        wu_despawn(world, it.entity);
        announce(world, ended_event, outcome);
    }
}

typedef struct {
    wu_source action, player;
    int32_t device;
    wu_fixed seconds;
} rebind;

static const wu_field rebind_fields[] = {
    WU_FIELD_OF(rebind, action, &wu_source_type, .required = true,
                .help = "The name of a rebindable input action."),
    WU_FIELD_OF(rebind, device, &side_type, .help = "What to listen to; the mouse is keyboard."),
    WU_FIELD_OF(rebind, player, &wu_number_source_type, .initial = "1", .range = {1, WU_PLAYERS},
                .help = "Whose binding."),
    WU_FIELD(rebind, seconds, .initial = "5", .range = {0.1, 600}, .unit = "s",
             .help = "When to give up."),
};

static void check_rebind(wu_reader *reader, const wu_node *node, void *value) {
    wu_node action = wu_member(node, "action");
    int32_t unused;
    if (action.json && ((const rebind *)value)->action.sort == WU_FROM_CONSTANT)
        wu_read(reader, &action, &wu_input_action_type, &unused);
}

static void run_rebind(wu_world *world, wu_cast *cast, const void *data) {
    const rebind *asked = data;
    wu_value name = wu_evaluate(world, cast, &asked->action);
    double player = wu_evaluate_number(world, cast, &asked->player);
    int action = name.sort == WU_TEXT && name.text
                     ? wu_word_index(wu_world_registry(world), "input action", name.text)
                     : -1;
    wu_controls game = wu_game_controls(world);
    finish(world, "cancelled");
    if (!wu_is_rebindable(&game, action) || !(player >= 1 && player <= game.players)) {
        announce(world, ended_event, "refused");
        return;
    }
    wu_entity listener = wu_spawn(world, (wu_vec){0});
    wu_add(world, listener, &wu_modal_component, NULL);
    wu_add(world, listener, &rebinding_component,
           &(rebinding){action, asked->device, (int32_t)player, (int32_t)wu_ticks(asked->seconds)});
    announce(world, started_event, name.text);
    cast->awaited = listener;
    cast->ticks_to_wait = 1;
}

typedef struct {
    wu_binding control;
} press;

static const wu_field press_fields[] = {
    WU_FIELD_OF(press, control, &wu_binding_type, .required = true, .help = "What was pressed."),
};

// The control of `menu` backs out, and so does that of `cancel` on a device that is not listened
// to. On one that is, the player may well want B or X for something.
static void hear_press(wu_world *world, const void *data) {
    if (!under_way(world)) return;
    rebinding wanted = *under_way(world);
    wu_binding control = ((const press *)data)->control;
    wu_controls now = wu_controls_now(world);
    int side = wu_side_of(control.device);
    bool fits = side != WU_TOUCH &&
                (wanted.device == EITHER || (wanted.device == KEYBOARD) == (side == WU_KEYBOARD));
    bool was_its_own = wu_has_control(wu_game_controls(world).bindings[wanted.action], control);
    if (fits && (was_its_own || !wu_has_control(now.bindings[WU_MENU], control)))
        finish(world,
               wu_rebind(world, wanted.action, wanted.player - 1, control) ? "bound" : "refused");
    else if (wu_has_control(now.bindings[WU_MENU], control) ||
             wu_has_control(now.bindings[WU_CANCEL], control))
        finish(world, "cancelled");
}

// Actions still come from a touch screen, and from a replay that was written by hand.
static void wait_for_press(wu_world *world) {
    WU_EACH (it, world, &rebinding_component) {
        rebinding *wanted = it.data;
        if (wu_pressed_anyway(world, 0, WU_CANCEL) || wu_pressed_anyway(world, 0, WU_CLICK))
            finish(world, "cancelled");
        else if (--wanted->ticks <= 0) finish(world, "timed_out");
    }
}

static void cancel_rebind(wu_world *world, wu_cast *cast, const void *data) {
    finish(world, "cancelled");
}

static bool is_listening(wu_world *world, const wu_cast *cast, const void *data) {
    return under_way(world);
}

static void list_binding(const wu_world *world, wu_list bindings, int action, int player,
                         wu_listed *rows) {
    wu_name name = wu_word_at(rows->registry, "input action", action);
    const rebinding *wanted = under_way(world);
    wu_arena scratch = {0};
    wu_list_row(rows, player ? wu_arena_format(&scratch, "p%d.%s", player + 1, name) : name);
    wu_list_text(rows, "action", name);
    wu_list_text(rows, "name", wu_arena_format(&scratch, "action.%s", name));
    wu_list_number(rows, "player", player + 1);
    wu_label key = wu_label_of(world, wu_main_binding(bindings, WU_KEYBOARD, player), player);
    wu_label button = wu_label_of(world, wu_main_binding(bindings, WU_CONTROLLER, player), player);
    wu_list_text(rows, "keyboard", key.text);
    wu_list_text(rows, "controller", button.text);
    wu_list_flag(rows, "listening",
                 wanted && wanted->action == action && wanted->player == player + 1);
    wu_arena_free(&scratch);
}

static void list_bindings(const wu_world *world, wu_entity owner, wu_listed *rows) {
    wu_controls now = wu_controls_now(world);
    const int32_t *actions = now.rebindable.items;
    for (int player = 0; player < now.players; player++)
        for (int i = 0; i < now.rebindable.count; i++)
            list_binding(world, now.bindings[actions[i]], actions[i], player, rows);
}

void wu_add_rebinding(wu_registry *registry) {
    static const wu_system system = {"rebinding", WU_PHASE_CONTROL, wait_for_press,
                                     .unpaused = true, .essential = true};
    static const wu_action start = {
        {WU_STRUCT("rebind", rebind, rebind_fields), .check = check_rebind,
         .help = "Waits for the player to press a control, and binds it to an input action."},
        run_rebind};
    static const wu_action cancel = {{"cancel_rebind", .kind = &wu_struct_kind, .size = 1,
                                      .help = "Stops `rebind` from listening."},
                                     cancel_rebind};
    static const wu_condition condition = {{"listening", .kind = &wu_struct_kind, .size = 1,
                                            .help = "A `rebind` is waiting for a press."},
                                           is_listening};
    static const wu_answer answer = {
        {WU_STRUCT("pressed", press, press_fields), .help = "A press while `rebind` listens."},
        hear_press};
    static const wu_listing listing = {
        "bindings",
        "Each rebindable action of each player: action, name (its text key), player, keyboard and "
        "controller (labels), and listening.",
        &wu_rebound_component, list_bindings, "action name player keyboard controller listening"};
    wu_add_component(registry, &rebinding_component);
    wu_add_system(registry, &system);
    wu_add_action(registry, &start);
    wu_add_action(registry, &cancel);
    wu_add_condition(registry, &condition);
    wu_add_answer(registry, &answer);
    wu_add_listing(registry, &listing);
    wu_add_event(registry, started_event,
                 "To the game: `rebind` listens for the action that the detail names.");
    wu_add_event(registry, ended_event,
                 "To the game: `rebind` is over. The detail is bound, cancelled, timed_out or "
                 "refused.");
}
