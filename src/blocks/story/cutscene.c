#include "blocks/story/cutscene.h"

#include "blocks/stock.h"
#include "blocks/story/fade.h"
#include "logic/actions.h"
#include "logic/errands.h"
#include "world/draw_shapes.h"
#include "world/frame.h"
#include "world/hearing.h"
#include "world/lens.h"

enum { TICKS_FOR_BARS = 15, BARS_IN_A_SCREEN = 9, MOST_CUTSCENES = 64 };

static const char cutscene_started[] = "cutscene_started", cutscene_ended[] = "cutscene_ended";

static void tell_of_end(wu_world *world, wu_entity entity) {
    const wu_errand *errand = wu_get(world, entity, &wu_errand_component);
    wu_emit(world, cutscene_ended, errand ? errand->owner : entity, WU_NOBODY);
}

static const wu_field cutscene_fields[] = {
    WU_CUTSCENE_FIELDS,
    WU_FIELD(wu_cutscene, lasts, .state = true, .help = "It has more to come than what waits now."),
};
const wu_component wu_cutscene_component = {
    {WU_STRUCT("cutscene_running", wu_cutscene, cutscene_fields),
     .help = "A cutscene that is under way, on an entity of its own."},
    .engine_only = true,
    .stop = tell_of_end,
};

// On the game entity: for how many ticks they have been sliding in.
static const wu_component bars_component = {
    {"bars", .kind = &wu_struct_kind, .size = sizeof(int32_t)}, .derived = true};

wu_entity wu_begin_cutscene(wu_world *world, wu_cast *cast, bool waits, wu_cutscene cutscene) {
    if (wu_pool_of(world, &wu_cutscene_component)->count >= MOST_CUTSCENES) {
        wu_fail(world, "over %d cutscenes run at once; look for one that starts itself",
                MOST_CUTSCENES);
        return WU_NOBODY;
    }
    wu_entity entity = wu_begin_errand(world, cast, waits, &wu_cutscene_component, &cutscene);
    if (!wu_add(world, entity, &wu_modal_component, NULL)) return WU_NOBODY;
    // What started it may well be despawned in it, and the story must not break off there.
    wu_running_errand(world, entity)->goes_on = true;
    wu_emit(world, cutscene_started, cast->self, WU_NOBODY);
    return entity;
}

bool wu_in_cutscene(const wu_world *world) {
    WU_EACH (it, world, &wu_cutscene_component) return true;
    return false;
}

static void slide_bars(wu_world *world, bool wanted) {
    wu_entity game = wu_game_entity(world);
    int32_t *shown =
        wanted ? wu_add(world, game, &bars_component, NULL) : wu_get(world, game, &bars_component);
    if (shown) *shown = (int32_t)wu_approach(*shown, wanted ? TICKS_FOR_BARS : 0, 1);
    if (shown && !*shown) wu_remove(world, game, &bars_component);
}

static void end_cutscenes(wu_world *world) {
    bool wants_bars = false;
    WU_EACH (it, world, &wu_cutscene_component) {
        const wu_cutscene *cutscene = it.data;
        wants_bars |= cutscene->style.bars;
        if (cutscene->lasts || wu_has_waiting_actions(world, it.entity)) continue;
        // Its waiter may be paused, and the player is not to be kept waiting with it.
        wu_remove(world, it.entity, &wu_modal_component);
        wu_remove(world, it.entity, &wu_cutscene_component);
        wu_finish_errand(world, it.entity, (wu_value){0}, (wu_list){0});
    }
    slide_bars(world, wants_bars);
}

static void draw_bars(const wu_world *world, wu_frame *frame) {
    wu_draw_in_world(frame->list, false);
    const int32_t *shown = wu_get(world, wu_game_entity(world), &bars_component);
    if (!shown) return;
    int width = frame->list->width, height = frame->list->height;
    int bar = height / BARS_IN_A_SCREEN * *shown / TICKS_FOR_BARS;
    wu_draw_style style = {.depth = WU_BARS_DEPTH};
    wu_fill_pixels(frame->list, &style, 0, 0, width, bar, (wu_color){.a = 255});
    wu_fill_pixels(frame->list, &style, 0, height - bar, width, height, (wu_color){.a = 255});
}

typedef struct {
    wu_cutscene_style style;
    wu_list run;
} order;

static const wu_field order_fields[] = {
    WU_FIELD_OF(order, run, &wu_actions_type, .required = true, .help = "Its actions, in turn."),
    WU_CUTSCENE_FIELDS,
};

static void run_cutscene(wu_world *world, wu_cast *cast, const void *data) {
    const order *order = data;
    wu_cast inner = {cast->self,
                     cast->sender,
                     cast->other,
                     cast->event,
                     cast->detail,
                     cast->amount,
                     .spawn_depth = cast->spawn_depth};
    inner.scope = wu_begin_cutscene(world, cast, true, (wu_cutscene){order->style});
    wu_run(world, &inner, order->run);
}

static bool holds_in_cutscene(wu_world *world, const wu_cast *cast, const void *data) {
    return wu_in_cutscene(world);
}

void wu_add_cutscene(wu_registry *registry) {
    static const wu_system system = {"cutscenes",       WU_PHASE_CONTROL, end_cutscenes,
                                     .draw = draw_bars, .unpaused = true, .essential = true};
    static const wu_action action = {
        {WU_STRUCT("cutscene", order, order_fields),
         .help = "Runs actions while the players' controls rest, and waits for them."},
        run_cutscene};
    static const wu_condition condition = {
        {"in_cutscene", "A cutscene is running.", .kind = &wu_struct_kind, .size = 1},
        holds_in_cutscene,
        &wu_cutscene_component};
    wu_add_component(registry, &wu_cutscene_component);
    wu_add_component(registry, &bars_component);
    wu_add_system(registry, &system);
    wu_add_action(registry, &action);
    wu_add_condition(registry, &condition);
    wu_add_event(registry, cutscene_started, "It has started a cutscene.");
    wu_add_event(registry, cutscene_ended,
                 "A cutscene that it started has ended, in whatever way.");
}
