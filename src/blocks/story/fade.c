#include "blocks/story/fade.h"

#include "blocks/stock.h"
#include "blocks/story/cutscene.h"
#include "logic/scene.h"
#include "world/frame.h"
#include "world/hearing.h"

enum { TICKS_TO_RESTORE = 18 };

typedef struct {
    wu_color color;
    wu_fixed share, goal;
    int32_t ticks_left;
    bool in_cutscene;
} fading;

static const wu_field fading_fields[] = {
    WU_FIELD(fading, color, .initial = "\"#000\"", .state = true, .help = "What it fades to."),
    WU_FIELD(fading, share, .state = true, .range = {0, 1}, .help = "How much of that shows."),
    WU_FIELD(fading, goal, .state = true, .range = {0, 1}, .help = "How much of it will."),
    WU_FIELD(fading, ticks_left, .state = true, .range = {0, 1e6}, .unit = "ticks",
             .help = "Until then."),
    WU_FIELD(fading, in_cutscene, .state = true, .help = "It clears when no cutscene is left."),
};
static const wu_component fading_component = {
    {WU_STRUCT("fading", fading, fading_fields),
     .help = "The game has it while the screen is not clear."},
    .engine_only = true,
    .unsaved = true,
};

static fading *fade_to(wu_world *world, wu_fixed goal, int64_t ticks) {
    fading *fade = wu_add(world, wu_game_entity(world), &fading_component, NULL);
    if (!fade) return NULL;
    fade->goal = goal;
    fade->ticks_left = (int32_t)ticks;
    fade->in_cutscene = wu_in_cutscene(world);
    if (!ticks) fade->share = goal;
    return fade;
}

typedef struct {
    const wu_asset *scene;
    wu_name place, who;
    int32_t ticks, age;
} departure;

// Also when a change of scene by other means has overtaken it.
static void fade_back_in(wu_world *world, wu_entity entity) {
    fade_to(world, 0, ((const departure *)wu_get(world, entity, &wu_departure_component))->ticks);
}

static const wu_field departure_fields[] = {
    WU_FIELD_OF(departure, scene, &wu_scene_reference_type, .state = true, .help = "Where to."),
    WU_FIELD(departure, place, .state = true, .help = "Where in that scene."),
    WU_FIELD(departure, who, .state = true, .help = "The traveller."),
    WU_FIELD(departure, ticks, .state = true, .range = {0, 1e6}, .help = "How long a fade takes."),
    WU_FIELD(departure, age, .state = true, .range = {0, 1e6}, .unit = "ticks",
             .help = "How far the first has come."),
};
const wu_component wu_departure_component = {
    {WU_STRUCT("departure", departure, departure_fields),
     .help = "A change of scene that waits for its fade, on an entity of its own."},
    .engine_only = true,
    .stop = fade_back_in,
};

void wu_travel_behind_fade(wu_world *world, const wu_asset *scene, wu_name place, wu_name who,
                           wu_fixed seconds) {
    if (wu_pool_of(world, &wu_departure_component)->count) return;
    int32_t ticks = (int32_t)wu_max(wu_ticks(seconds), 1);
    wu_entity entity = wu_spawn(world, (wu_vec){0});
    wu_add(world, entity, &wu_departure_component, &(departure){scene, place, who, ticks});
    wu_add(world, entity, &wu_modal_component, &(wu_modal){.pauses = true});
    fading *fade = fade_to(world, WU_ONE, ticks);
    if (fade) fade->in_cutscene = false;
}

static void depart(wu_world *world, wu_entity entity, departure *leaving) {
    if (++leaving->age < leaving->ticks) return;
    if (leaving->scene) wu_travel(world, leaving->scene, leaving->place, leaving->who);
    wu_despawn(world, entity);
}

static void advance_fade(wu_world *world) {
    fading *fade = wu_get(world, wu_game_entity(world), &fading_component);
    if (!fade) return;
    if (fade->in_cutscene && fade->goal && !wu_in_cutscene(world))
        fade_to(world, 0, TICKS_TO_RESTORE);
    if (fade->ticks_left) fade->share += (fade->goal - fade->share) / fade->ticks_left--;
    if (!fade->share && !fade->goal) wu_remove(world, wu_game_entity(world), &fading_component);
    WU_EACH (it, world, &wu_departure_component) depart(world, it.entity, it.data);
}

void wu_draw_veil(wu_frame *frame, int32_t depth, wu_color color, double share) {
    color.a = (uint8_t)(color.a * share + 0.5);
    wu_draw_style style = {.depth = depth, .look.glows = true};
    if (frame->list->effects.palette_count) style.look.blend = WU_BLEND_VEIL;
    if (color.a) wu_cover_screen(frame->list, &style, color);
}

static void draw_fade(const wu_world *world, wu_frame *frame) {
    const fading *fade = wu_get(world, wu_game_entity(world), &fading_component);
    if (fade) wu_draw_veil(frame, WU_FADE_DEPTH, fade->color, wu_to_double(fade->share));
}

enum { OUT, IN };
static const wu_type way_type = {WU_ENUM("out", "in")};

typedef struct {
    int32_t way;
    wu_fixed seconds;
    wu_color color;
    bool wait;
} order;

static const wu_field order_fields[] = {
    WU_FIELD_OF(order, way, &way_type, .required = true,
                .help = "Out, to the colour; or in, which starts from it if the screen is clear."),
    WU_FIELD(order, seconds, .initial = "0.4", .range = {0, 600}, .unit = "s", .help = "How long."),
    WU_FIELD(order, color, .help = "Else that of the fade that shows, or black."),
    WU_FIELD(order, wait, .initial = "true", .help = "Holds back the actions after it."),
};

static void run_fade(wu_world *world, wu_cast *cast, const void *data) {
    const order *order = data;
    int64_t ticks = wu_ticks(order->seconds);
    if (order->way == IN && !wu_get(world, wu_game_entity(world), &fading_component))
        fade_to(world, WU_ONE, 0);
    fading *fade = fade_to(world, order->way == OUT ? WU_ONE : 0, ticks);
    if (fade && order->color.a) fade->color = order->color;
    if (order->wait) cast->ticks_to_wait = (int32_t)ticks;
}

void wu_add_fade(wu_registry *registry) {
    static const wu_system system = {"fades",           WU_PHASE_CONTROL, advance_fade,
                                     .draw = draw_fade, .unpaused = true, .essential = true};
    static const wu_action action = {
        {WU_STRUCT("fade", order, order_fields),
         .help = "Fades the screen out or in. It stays so through a change of scene."},
        run_fade};
    wu_add_component(registry, &fading_component);
    wu_add_component(registry, &wu_departure_component);
    wu_add_system(registry, &system);
    wu_add_action(registry, &action);
}
