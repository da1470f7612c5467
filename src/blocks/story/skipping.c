// Holding "cancel" skips a cutscene. Nothing is left out: the very same ticks run, but behind a
// cover, silently and as fast as the machine goes, and lines pass as soon as they come. So whatever
// a cutscene does, a skipped one does too.
#include "blocks/stock.h"
#include "blocks/story/cutscene.h"
#include "blocks/story/dialogue.h"
#include "blocks/story/fade.h"
#include "blocks/story/lines.h"
#include "logic/errands.h"
#include "logic/texts.h"
#include "world/clock.h"
#include "world/draw_shapes.h"
#include "world/frame.h"
#include "world/hearing.h"
#include "world/lens.h"

#include <stdlib.h>

// The cover comes down in the last ticks of the hold.
enum { TICKS_TO_HOLD = 40, TICKS_OF_COVER = 10, TICKS_OF_HINT = 180 };
// A cutscene that never ends by itself must not leave the player in the dark.
enum { LONGEST_SKIP = 10 * 60 * WU_TICK_RATE };

typedef struct {
    int32_t held, skipped, hint_left;
} skipping;

static const wu_field skipping_fields[] = {
    WU_FIELD(skipping, held, .state = true, .range = {0, TICKS_TO_HOLD}, .unit = "ticks",
             .help = "How long \"cancel\" has been held."),
    WU_FIELD(skipping, skipped, .state = true, .range = {0, LONGEST_SKIP}, .unit = "ticks",
             .help = "How much has been skipped."),
    WU_FIELD(skipping, hint_left, .initial = "180", .state = true, .range = {0, TICKS_OF_HINT},
             .unit = "ticks", .help = "How much longer the hint shows."),
};
static const wu_component skipping_component = {
    {WU_STRUCT("skipping", skipping, skipping_fields),
     .help = "The game has it while there is a cutscene."},
    .engine_only = true,
    .unsaved = true,
};

// A question needs the player, and so does any screen that has opened over the cutscene.
bool wu_can_skip(const wu_world *world) {
    WU_EACH (it, world, &wu_cutscene_component)
        if (!((const wu_cutscene *)it.data)->style.skippable) return false;
    const wu_errand *line = wu_running_errand(world, wu_first_line(world));
    if (line && line->asks) return false;
    WU_EACH (it, world, &wu_modal_component)
        if (!wu_get(world, it.entity, &wu_cutscene_component) &&
            !wu_get(world, it.entity, &wu_typewriter_component) &&
            !wu_get(world, it.entity, &wu_departure_component))
            return false;
    return wu_in_cutscene(world);
}

static bool anyone_holds_cancel(const wu_world *world) {
    for (int player = 0; player < WU_PLAYERS; player++)
        if (wu_held_anyway(world, player, WU_CANCEL)) return true;
    return false;
}

static void follow_hold(wu_world *world) {
    wu_entity game = wu_game_entity(world);
    skipping *skip = wu_in_cutscene(world) ? wu_add(world, game, &skipping_component, NULL)
                                           : wu_get(world, game, &skipping_component);
    if (!skip) return;
    bool is_hurried = wu_is_hurried(world);
    skip->skipped = is_hurried ? skip->skipped + 1 : 0;
    if (wu_can_skip(world) &&
        (is_hurried ? skip->skipped < LONGEST_SKIP : anyone_holds_cancel(world))) {
        skip->held += skip->held < TICKS_TO_HOLD;
        skip->hint_left = is_hurried ? 0 : TICKS_OF_HINT / 2;
        if (skip->held == TICKS_TO_HOLD) wu_add(world, game, &wu_hurried_component, NULL);
        return;
    }
    skip->held = skip->held > TICKS_TO_HOLD - TICKS_OF_COVER ? skip->held - 1 : 0;
    skip->hint_left -= skip->hint_left > 0;
    wu_remove(world, game, &wu_hurried_component);
    if (!skip->held && !wu_in_cutscene(world)) wu_remove(world, game, &skipping_component);
}

// In a corner that dialogue leaves free, on a plate that fills up as the button is held.
static void draw_hint(const wu_world *world, wu_frame *frame, int held) {
    wu_buffer markup = {0};
    wu_text_markup(world, WU_NOBODY, "story.skip", &markup);
    wu_text_style text = wu_text_style_for(world, NULL);
    text.scale = (int)wu_max(frame->list->height / 240, 1);
    wu_text_size size = wu_measure_text(&text, markup.bytes);
    int gap = 2 * text.scale, right = frame->list->width - gap, left = right - size.width - 2 * gap;
    const wu_dialogue *dialogue = wu_get(world, wu_game_entity(world), &wu_dialogue_component);
    int top = dialogue && dialogue->at_top ? frame->list->height - size.height - 2 * gap : gap;
    int bottom = top + size.height + gap;
    wu_draw_style style = {.depth = WU_COVER_DEPTH - 1};
    wu_fill_pixels(frame->list, &style, left, top, right, bottom, (wu_color){0, 0, 0, 200});
    wu_fill_pixels(frame->list, &style, left, bottom - text.scale,
                   left + (right - left) * wu_min(held, TICKS_TO_HOLD - TICKS_OF_COVER) /
                              (TICKS_TO_HOLD - TICKS_OF_COVER),
                   bottom, WU_WHITE);
    wu_draw_text(frame->list, &style, &text, (float)(left + gap), (float)(top + text.scale),
                 markup.bytes);
    free(markup.bytes);
}

static void draw_skipping(const wu_world *world, wu_frame *frame) {
    wu_draw_in_world(frame->list, false);
    const skipping *skip = wu_get(world, wu_game_entity(world), &skipping_component);
    if (!skip) return;
    if (skip->hint_left && wu_can_skip(world)) draw_hint(world, frame, skip->held);
    wu_draw_veil(frame, WU_COVER_DEPTH, (wu_color){.a = 255},
                 (double)wu_max(skip->held - (TICKS_TO_HOLD - TICKS_OF_COVER), 0) / TICKS_OF_COVER);
}

void wu_add_skipping(wu_registry *registry) {
    static const wu_system system = {"skipping",       WU_PHASE_CAMERA,
                                     follow_hold,      .draw = draw_skipping,
                                     .unpaused = true, .essential = true};
    wu_add_component(registry, &skipping_component);
    wu_add_system(registry, &system);
}
