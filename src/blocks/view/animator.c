// Picks a sprite's clip from what its body is doing, by the clips' names.
#include "blocks/stock.h"
#include "blocks/view/sprite.h"
#include "windup/physics.h"
#include "world/world.h"

enum { MOTIONS = WU_GRAPPLING + 1 };
enum { SIDEWAYS, UPWARD, DOWNWARD, VIEWS };

typedef struct {
    bool flips, active;
    const wu_asset *sheet; // for which the clips were looked up
    wu_name clips[MOTIONS][VIEWS];
} animator;

static const wu_field animator_fields[] = {
    WU_FIELD(animator, flips, .initial = "true",
             .help = "Mirrors the sprite, which is drawn facing right, while the body faces left."),
    WU_FIELD(animator, active, .initial = "true",
             .help = "While it is off, the clip is left to actions, as for a pose that loops."),
};
const wu_component wu_animator_component = {
    {WU_STRUCT("animator", animator, animator_fields),
     .help =
         "Plays the sheet's clip named after the body's motion: idle, run, jump, fall, climb, slide, grip, push or pull, "
         "with _up or _down added if there is one for that facing. A clip that does not loop, "
         "and that an action started, plays to its end first."},
    .needs = {&wu_sprite_component, &wu_body_component},
};

static wu_name clip_for(const wu_world *world, const wu_sheet *sheet, int motion, int view) {
    static const char *const endings[VIEWS] = {"", "_up", "_down"};
    static const int stand_ins[MOTIONS] = {
        [WU_JUMPING] = WU_RUNNING, [WU_FALLING] = WU_JUMPING,  [WU_CLIMBING] = WU_RUNNING,
        [WU_SLIDING] = WU_FALLING, [WU_PUSHING] = WU_RUNNING,  [WU_PULLING] = WU_PUSHING,
        [WU_DASHING] = WU_RUNNING, [WU_GRAPPLING] = WU_JUMPING};
    char text[32];
    snprintf(text, sizeof text, "%s%s", wu_motion_type.choices[motion], endings[view]);
    wu_name name = wu_interned(wu_world_registry(world), text);
    if (name && wu_clip_named(sheet, name)) return name;
    if (view != SIDEWAYS) return clip_for(world, sheet, motion, SIDEWAYS);
    return motion == WU_IDLE ? NULL : clip_for(world, sheet, stand_ins[motion], view);
}

static bool is_own_clip(const animator *animator, wu_name clip) {
    for (int i = 0; i < MOTIONS * VIEWS; i++)
        if (animator->clips[i / VIEWS][i % VIEWS] == clip) return true;
    return false;
}

static void choose_clips(wu_world *world) {
    WU_EACH (it, world, &wu_animator_component) {
        animator *animator = it.data;
        wu_sprite *sprite = wu_get(world, it.entity, &wu_sprite_component);
        const wu_body *body = wu_get(world, it.entity, &wu_body_component);
        if (!sprite->sheet) continue;
        for (int i = 0; animator->sheet != sprite->sheet && i < MOTIONS * VIEWS; i++)
            animator->clips[i / VIEWS][i % VIEWS] =
                clip_for(world, sprite->sheet->data, i / VIEWS, i % VIEWS);
        animator->sheet = sprite->sheet;

        if (animator->flips && body->facing.x) sprite->flip_x = body->facing.x < 0;
        if (!animator->active) continue;
        int view = body->facing.x || !body->facing.y ? SIDEWAYS
                   : body->facing.y < 0              ? UPWARD
                                                     : DOWNWARD;
        wu_name clip = animator->clips[body->motion][view];
        if (clip && clip != sprite->clip &&
            (is_own_clip(animator, sprite->clip) || !wu_clip_is_ending(world, it.entity)))
            wu_play_clip(world, it.entity, clip);
        if (body->motion == WU_CLIMBING && !body->velocity.x && !body->velocity.y)
            wu_hold_clip(world, it.entity);
    }
}

void wu_add_animator(wu_registry *registry) {
    static const wu_system system = {"animators", WU_PHASE_ANIMATE, choose_clips};
    wu_add_component(registry, &wu_animator_component);
    wu_add_system(registry, &system);
}
