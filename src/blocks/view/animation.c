// Plays a sprite's clip, and raises the clip's events. This is part of the simulation, since rules
// answer those events.
#include "blocks/characters/character.h"
#include "blocks/stock.h"
#include "blocks/view/sprite.h"
#include "logic/action_review.h"

#include <stdlib.h>

static const char clip_ended[] = "clip_ended";

// Time is kept in ticks, in which it adds up exactly at the usual speed.
typedef struct {
    wu_fixed ticks, speed;
    int32_t steps_begun;
    const wu_clip *clip;
} animation;

static const wu_field animation_fields[] = {
    WU_FIELD(animation, speed, .initial = "1", .range = {0, 100}, .help = "1 plays it as drawn."),
    WU_FIELD(animation, ticks, .state = true, .range = {0, 1e9},
             .help = "Since the clip began or looped."),
    WU_FIELD(animation, steps_begun, .state = true, .range = {0, 1e9}, .help = "In that time."),
};
static const wu_component animation_component = {
    {WU_STRUCT("animation", animation, animation_fields),
     .help = "How far a sprite's clip has come. A sprite gets one when it needs one."},
    .needs = {&wu_sprite_component},
};

static void fail_for_clip(wu_world *world, wu_entity entity, const wu_sprite *sprite) {
    wu_buffer who = {0};
    wu_describe_entity(world, entity, &who);
    wu_guess guess = {.word = sprite->clip};
    wu_fail(world, "%s: %s has no clip or frame \"%s\"; %s", who.bytes, sprite->sheet->path,
            sprite->clip, wu_clip_advice(&guess, sprite->sheet->data));
    free(who.bytes);
}

void wu_follow_clip(wu_world *world, wu_entity entity) {
    wu_sprite *sprite = wu_get(world, entity, &wu_sprite_component);
    const wu_sheet *sheet = sprite->sheet ? sprite->sheet->data : NULL;
    const wu_clip *clip = sheet && sprite->clip ? wu_clip_named(sheet, sprite->clip) : NULL;
    if (sheet && sprite->clip && !clip) fail_for_clip(world, entity, sprite);
    animation *playing = wu_get(world, entity, &animation_component);
    if (playing && clip && playing->clip == clip) return;
    sprite->frame = sheet ? &sheet->frames[clip ? clip->steps[0].frame : 0] : NULL;
    if (clip && (clip->step_count > 1 || !clip->loops || clip->steps[0].event))
        playing = wu_add(world, entity, &animation_component, NULL);
    if (!playing) return;
    // Only a change of clip starts again: a file may give the time at which the first one starts.
    *playing = playing->clip ? (animation){.speed = playing->speed} : *playing;
    playing->clip = clip;
}

void wu_play_clip(wu_world *world, wu_entity entity, wu_name clip) {
    wu_sprite *sprite = wu_get(world, entity, &wu_sprite_component);
    if (!sprite || sprite->clip == clip) return;
    sprite->clip = clip;
    wu_follow_clip(world, entity);
}

bool wu_clip_is_ending(const wu_world *world, wu_entity entity) {
    const animation *playing = wu_get(world, entity, &animation_component);
    return playing && playing->clip && !playing->clip->loops &&
           playing->steps_begun <= playing->clip->step_count;
}

void wu_hold_clip(wu_world *world, wu_entity entity) {
    animation *playing = wu_get(world, entity, &animation_component);
    if (playing && playing->steps_begun) playing->ticks -= playing->speed;
}

// A step begins on the tick nearest to its time.
static bool has_passed(const animation *playing, const wu_clip_step *step) {
    return playing->ticks + WU_ONE / 2 > step->ends * WU_TICK_RATE;
}

static void advance(wu_world *world, wu_entity entity, animation *playing) {
    const wu_clip *clip = playing->clip;
    if (playing->steps_begun > clip->step_count) return;
    if (playing->steps_begun) playing->ticks += playing->speed;
    for (int begun = 0; begun <= clip->step_count; begun++) {
        int next = playing->steps_begun;
        if (next && !has_passed(playing, &clip->steps[next - 1])) return;
        if (next == clip->step_count && !clip->loops) {
            playing->steps_begun++;
            wu_emit(world, clip_ended, entity, WU_NOBODY);
            return;
        }
        if (next == clip->step_count) {
            wu_fixed length = wu_max(wu_ticks(clip->steps[next - 1].ends), 1) * WU_ONE;
            playing->ticks = wu_max(playing->ticks - length, 0) % length;
            next = 0;
        }
        playing->steps_begun = next + 1;
        if (clip->steps[next].event) wu_emit(world, clip->steps[next].event, entity, WU_NOBODY);
    }
}

static void animate(wu_world *world) {
    const wu_pool *sprites = wu_pool_of(world, &wu_sprite_component);
    WU_EACH (it, world, &animation_component) {
        animation *playing = it.data;
        if (!playing->clip || !wu_is_running(world, it.entity)) continue;
        advance(world, it.entity, playing);
        wu_sprite *sprite = wu_pool_get(sprites, it.entity);
        int64_t step = wu_clamp(playing->steps_begun, 1, playing->clip->step_count) - 1;
        sprite->frame =
            ((const wu_sheet *)sprite->sheet->data)->frames + playing->clip->steps[step].frame;
    }
}

typedef struct {
    wu_name clip, target;
    const wu_asset *sheet;
    wu_place place; // of the clip's name
} cue;

static const wu_field cue_fields[] = {
    WU_FIELD(cue, clip, .required = true,
             .help = "A clip or frame of the target's sheet, or a character's motion."),
    WU_FIELD_OF(cue, sheet, &wu_sheet_asset_type, .help = "Becomes the target's sheet first."),
    WU_TARGET_FIELD(cue, "self"),
};

static void run_cue(wu_world *world, wu_cast *cast, const void *data) {
    const cue *cue = data;
    wu_entity target = wu_target(world, cast, cue->target);
    wu_sprite *sprite = wu_get(world, target, &wu_sprite_component);
    if (!sprite) wu_play_motion(world, target, cue->clip);
    if (sprite && cue->sheet) sprite->sheet = cue->sheet;
    wu_play_clip(world, target, NULL);
    wu_play_clip(world, target, cue->clip);
}

static void note_place(wu_reader *reader, const wu_node *node, void *value) {
    wu_node clip = wu_member(node, "clip");
    wu_place *place = &((cue *)value)->place;
    *place = wu_node_place(&clip);
    place->path = wu_intern(reader->registry, place->path);
}

// Only a warning, since the sprite may have another sheet by the time that the action runs.
static void review_cue(const wu_prefab *self, const void *data, wu_problems *problems) {
    const cue *cue = data;
    const wu_sprite *sprite = wu_part_of(self, &wu_sprite_component);
    const wu_asset *sheet = cue->sheet;
    if (!sprite && wu_equal(cue->target, "self"))
        wu_review_motion(self, cue->clip, cue->place, problems);
    if (!sheet && sprite && wu_equal(cue->target, "self")) sheet = sprite->sheet;
    if (!cue->clip || !sheet || wu_clip_named(sheet->data, cue->clip)) return;
    wu_guess guess = {.word = cue->clip};
    wu_warn(problems, cue->place, "unknown-clip", "%s has no clip or frame \"%s\"; %s", sheet->path,
            cue->clip, wu_clip_advice(&guess, sheet->data));
}

void wu_add_animation(wu_registry *registry) {
    static const wu_system system = {"animation", WU_PHASE_ANIMATE, animate, .unpaused = true};
    static const wu_action action = {{WU_STRUCT("animate", cue, cue_fields), .check = note_place,
                                      .help = "Plays a clip from its start."},
                                     run_cue};
    static const wu_action_review review = {&action, review_cue};
    wu_add_component(registry, &animation_component);
    wu_add_event(registry, clip_ended, "A clip that does not loop has played to its end.");
    wu_add_action(registry, &action);
    wu_add_action_review(registry, &review);
    wu_add_system(registry, &system);
}
