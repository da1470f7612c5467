#include "blocks/story/dialogue.h"

#include "assets/catalogue.h"
#include "blocks/sound/sound.h"
#include "blocks/stock.h"
#include "blocks/story/cutscene.h"
#include "blocks/story/lines.h"
#include "blocks/ui/list.h"
#include "blocks/ui/screen.h"
#include "logic/errands.h"
#include "world/clock.h"
#include "world/hearing.h"
#include "world/options.h"

// Choices come a moment after the last letter, so that a press meant to hurry it picks none.
enum { TICKS_TO_CHOICES = 12, TICKS_BETWEEN_BLIPS = 4 };
// How long the box waits for another line. In a cutscene no player is kept waiting by that.
enum { TICKS_OF_GRACE = 2, TICKS_OF_GRACE_IN_CUTSCENE = 10 };

static const wu_type prefab_type = {WU_REFERENCE("prefab")};

static const wu_field dialogue_fields[] = {
    WU_FIELD(wu_dialogue, box, .state = true, .help = "The screen that shows it."),
    WU_FIELD_OF(wu_dialogue, prefab, &prefab_type, .state = true, .help = "The box's."),
    WU_FIELD(wu_dialogue, line, .state = true, .help = "The line's own entity; nobody once read."),
    WU_FIELD(wu_dialogue, speaker, .state = true, .help = "Who says it."),
    WU_FIELD(wu_dialogue, text, .state = true, .help = "Its text, as it was given."),
    WU_FIELD(wu_dialogue, asking, .state = true, .help = "Its choices are shown."),
    WU_FIELD(wu_dialogue, choice, .state = true, .help = "The key of the one with the focus."),
    WU_FIELD(wu_dialogue, at_top, .state = true, .help = "The box has made way for the player."),
};
const wu_component wu_dialogue_component = {
    {WU_STRUCT("dialogue", wu_dialogue, dialogue_fields),
     .help = "The game has it while a box of dialogue is open."},
    .engine_only = true,
};

static const wu_field typewriter_fields[] = {
    WU_FIELD(wu_typewriter, page, .state = true, .range = {0, 1e6}, .help = "From 0."),
    WU_FIELD(wu_typewriter, shown, .state = true, .range = {0, 1e6}, .help = "Letters of it."),
    WU_FIELD(wu_typewriter, complete, .state = true, .help = "That is all of them."),
    WU_FIELD(wu_typewriter, idle, .state = true, .unit = "ticks",
             .help = "Since the page was complete, or the line was read."),
    WU_FIELD(wu_typewriter, blip_in, .state = true, .unit = "ticks", .help = "Until the next."),
};
const wu_component wu_typewriter_component = {
    {WU_STRUCT("typewriter", wu_typewriter, typewriter_fields),
     .help = "How much of its line a box of dialogue shows."},
    .engine_only = true,
};

// The box keeps showing the line. It stops pausing, or a paused speaker could not go on.
static void leave_line(wu_world *world, wu_dialogue *dialogue) {
    wu_typewriter *writer = wu_get(world, dialogue->box, &wu_typewriter_component);
    wu_modal *modal = wu_get(world, dialogue->box, &wu_modal_component);
    if (writer) writer->idle = 0;
    if (modal) modal->pauses = false;
    dialogue->line = WU_NOBODY;
    dialogue->choice = NULL;
    wu_show_asking(world, false);
}

static void blip(wu_world *world, wu_entity who) {
    const wu_speaker *speaker = wu_get(world, who, &wu_speaker_component);
    if (speaker)
        wu_play_one_of(world, speaker->voice,
                       &(wu_voicing){.volume = 1, .pitch = speaker->pitch, .pitch_variation = 1},
                       WU_NOBODY);
}

static void type_on(wu_world *world, const wu_dialogue *dialogue, wu_typewriter *writer,
                    wu_speech_extent extent, bool at_once) {
    double speed = wu_options_of(world)->text_speed;
    writer->shown += wu_from_double(speed / WU_TICK_RATE);
    writer->complete = at_once || speed == 0 || writer->shown >= wu_whole(extent.letters);
    writer->blip_in -= writer->blip_in > 0;
    if (extent.is_voiced && !writer->blip_in) {
        writer->blip_in = TICKS_BETWEEN_BLIPS;
        blip(world, dialogue->speaker);
    }
    wu_show_mood(world, !writer->complete);
}

static const wu_choice *chosen_now(const wu_world *world, const wu_dialogue *dialogue) {
    wu_name chosen = wu_interned(wu_world_registry(world), "chosen");
    int count;
    const wu_event *events = wu_events(world, &count);
    for (int i = 0; i < count; i++)
        if (events[i].name == chosen && wu_same(events[i].entity, dialogue->box))
            return wu_choice_of(wu_get(world, dialogue->line, &wu_line_component),
                                events[i].detail);
    return NULL;
}

static void follow_player(wu_world *world, wu_dialogue *dialogue, wu_typewriter *writer) {
    bool pressed = wu_anyone_pressed(world, WU_CONFIRM) || wu_anyone_pressed(world, WU_CLICK);
    wu_speech_extent extent = wu_measure_speech(world, dialogue->box);
    // Another language may need fewer pages.
    writer->page = (int32_t)wu_min(writer->page, extent.pages - 1);
    if (!writer->complete) {
        type_on(world, dialogue, writer, extent, pressed);
    } else if (writer->page + 1 < extent.pages && !dialogue->asking) {
        if (pressed) *writer = (wu_typewriter){.page = writer->page + 1};
    } else if (!wu_running_errand(world, dialogue->line)->asks) {
        if (pressed) wu_finish_line(world, dialogue->line, NULL);
    } else if (!dialogue->asking) {
        if (++writer->idle >= TICKS_TO_CHOICES) wu_show_asking(world, true);
    } else {
        const wu_choice *choice = chosen_now(world, dialogue);
        if (choice) wu_finish_line(world, dialogue->line, choice);
    }
}

static void pass_lines(wu_world *world) {
    for (wu_entity line; (line = wu_first_line(world)).generation;) {
        if (wu_running_errand(world, line)->asks) return;
        wu_finish_line(world, line, NULL);
    }
}

// So a cutscene goes the same way, however long its lines take to read.
static void hold_cutscenes(wu_world *world) {
    WU_EACH (it, world, &wu_cutscene_component) {
        wu_errand *cutscene = wu_running_errand(world, it.entity);
        if (cutscene) cutscene->on_hold = false;
    }
    WU_EACH (it, world, &wu_line_component) {
        wu_errand *errand = wu_running_errand(world, it.entity);
        while (errand && (errand = wu_running_errand(world, errand->scope))) errand->on_hold = true;
    }
}

static void hear_player(wu_world *world) {
    wu_dialogue *dialogue = wu_get(world, wu_game_entity(world), &wu_dialogue_component);
    wu_typewriter *writer =
        dialogue ? wu_get(world, dialogue->box, &wu_typewriter_component) : NULL;
    if (wu_is_hurried(world)) pass_lines(world);
    else if (writer && wu_running_errand(world, dialogue->line) &&
             wu_same(wu_input_holder(world), dialogue->box))
        follow_player(world, dialogue, writer);
    if (dialogue && dialogue->line.generation && !wu_running_errand(world, dialogue->line))
        leave_line(world, dialogue);
    hold_cutscenes(world);
}

// A cutscene that has begun since the box opened is the newer, and would have the input.
static void keep_input(wu_world *world, wu_entity box) {
    wu_entity newest = WU_NOBODY;
    WU_EACH (it, world, &wu_modal_component) newest = it.entity;
    const wu_modal *own = wu_get(world, box, &wu_modal_component);
    if (!own || !wu_get(world, newest, &wu_cutscene_component)) return;
    wu_modal modal = *own;
    wu_remove(world, box, &wu_modal_component);
    wu_add(world, box, &wu_modal_component, &modal);
}

static void wait_for_more(wu_world *world, wu_dialogue *dialogue) {
    wu_typewriter *writer = wu_get(world, dialogue->box, &wu_typewriter_component);
    if (dialogue->line.generation || dialogue->asking) leave_line(world, dialogue);
    int grace = wu_in_cutscene(world) ? TICKS_OF_GRACE_IN_CUTSCENE : TICKS_OF_GRACE;
    if (!writer || wu_is_hurried(world) || ++writer->idle > grace) wu_close_dialogue(world);
}

static void show_first_line(wu_world *world) {
    wu_entity game = wu_game_entity(world);
    wu_entity line = wu_is_hurried(world) ? WU_NOBODY : wu_first_line(world);
    wu_dialogue *dialogue = wu_get(world, game, &wu_dialogue_component);
    if (!line.generation) {
        if (dialogue) wait_for_more(world, dialogue);
        return;
    }
    if (!dialogue || !wu_same(dialogue->line, line) || !wu_alive(world, dialogue->box))
        wu_show_line(world, line);
    dialogue = wu_get(world, game, &wu_dialogue_component);
    if (!dialogue) return;
    wu_typewriter *writer = wu_get(world, dialogue->box, &wu_typewriter_component);
    if (dialogue->asking && writer && writer->idle == TICKS_TO_CHOICES) {
        writer->idle++;
        wu_place_choices(world);
    }
    if (wu_same(wu_top_screen(world), dialogue->box))
        dialogue->choice = dialogue->asking ? wu_row_key(world, wu_focus(world)) : NULL;
    keep_input(world, dialogue->box);
}

// The box's own file may have changed, so the line is shown anew.
static void resume_dialogue(wu_world *world) {
    wu_close_dialogue(world);
    show_first_line(world);
}

void wu_add_dialogue(wu_registry *registry) {
    static const wu_system systems[] = {
        {"hear_dialogue", WU_PHASE_CONTROL, hear_player, .unpaused = true, .essential = true},
        {"show_dialogue", WU_PHASE_CAMERA, show_first_line, .resume = resume_dialogue,
         .unpaused = true, .essential = true},
    };
    wu_add_component(registry, &wu_dialogue_component);
    wu_add_component(registry, &wu_typewriter_component);
    for (int i = 0; i < WU_COUNT(systems); i++) wu_add_system(registry, &systems[i]);
}
