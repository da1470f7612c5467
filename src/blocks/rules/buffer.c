// Keeps a press for a moment, so that one made during a swing still starts the next.
#include "blocks/stock.h"
#include "logic/actions.h"

typedef struct {
    uint32_t actions;
    wu_fixed seconds;
    int32_t player, kept, ticks_left;
} buffer;

static const wu_type actions_type = {WU_WORD_SET("input action")};

static const wu_field buffer_fields[] = {
    WU_FIELD_OF(buffer, actions, &actions_type, .help = "Whose presses it keeps."),
    WU_FIELD(buffer, seconds, .initial = "0.25", .range = {0, 60}, .unit = "s",
             .help = "For how long."),
    WU_FIELD(buffer, player, .initial = "1", .range = {1, WU_PLAYERS}, .at_most = "players",
             .help = "Whose input it hears."),
    WU_FIELD_OF(buffer, kept, &wu_input_action_type, .state = true, .help = "The latest press."),
    WU_FIELD(buffer, ticks_left, .state = true, .range = {0, 1e6}, .unit = "ticks",
             .help = "Until that is forgotten."),
};
static const wu_component buffer_component = {
    {WU_STRUCT("press_buffer", buffer, buffer_fields), .short_for = "actions",
     .help = "Keeps the latest press of some input actions for a moment, for \"buffered\"."},
};

static void keep_presses(wu_world *world) {
    WU_EACH (it, world, &buffer_component) {
        buffer *own = it.data;
        if (own->ticks_left) own->ticks_left--;
        int player = (int)wu_clamp(own->player, 1, WU_PLAYERS) - 1;
        for (int action = 0; action < WU_MOST_ACTIONS; action++) {
            if (!(own->actions >> action & 1) || !wu_pressed(world, player, action)) continue;
            own->kept = action;
            own->ticks_left = (int32_t)wu_ticks(own->seconds) + 1;
        }
    }
}

typedef struct {
    int32_t action;
    wu_name target;
} question;

static const wu_field question_fields[] = {
    WU_FIELD_OF(question, action, &wu_input_action_type, .required = true, .help = "Which action."),
    WU_TARGET_FIELD(question, "self"),
};

static bool is_buffered(wu_world *world, const wu_cast *cast, const void *data) {
    const question *asked = data;
    const buffer *own = wu_get(world, wu_target(world, cast, asked->target), &buffer_component);
    return own && own->ticks_left && own->kept == asked->action;
}

static const wu_field clear_fields[] = {WU_TARGET_FIELD(question, "self")};

static void run_clear(wu_world *world, wu_cast *cast, const void *data) {
    buffer *own =
        wu_get(world, wu_target(world, cast, ((const question *)data)->target), &buffer_component);
    if (own) own->ticks_left = 0;
}

void wu_add_buffer(wu_registry *registry) {
    static const wu_system system = {"press_buffers", WU_PHASE_CONTROL, keep_presses};
    static const wu_condition condition = {
        {WU_STRUCT("buffered", question, question_fields),
         .help = "The target's \"press_buffer\" holds a press of this action."},
        is_buffered,
        &buffer_component};
    static const wu_action action = {
        {WU_STRUCT("clear_buffer", question, clear_fields),
         .help = "Uses up the press that the target's \"press_buffer\" holds."},
        run_clear};
    wu_add_component(registry, &buffer_component);
    wu_add_system(registry, &system);
    wu_add_condition(registry, &condition);
    wu_add_action(registry, &action);
}
