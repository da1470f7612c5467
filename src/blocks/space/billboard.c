// A picture that faces the eye in 3D: a frame or a clip of a sheet, or else a soft disc.
#include "blocks/space/billboard.h"

#include "assets/sheet.h"
#include "blocks/iso/poses.h"
#include "blocks/space/lamp.h"
#include "blocks/stock.h"
#include "world/clock.h"

#include <math.h>

typedef struct {
    const wu_asset *sheet;
    wu_name clip;
    wu_pair size;
    wu_vec offset;
    wu_color color, flash;
    float emission, flicker, degrees, pixels_per_metre;
    bool additive, upright, visible, flip_x, by_facing, by_motion;
    // Only for show: a clip that does not loop counts from when it was set.
    wu_name playing;
    double began;
} billboard;

static void check_billboard(wu_reader *reader, const wu_node *node, void *value) {
    const billboard *own = value;
    wu_node clip = wu_member(node, "clip");
    if (own->sheet && own->clip) wu_expect_clip(reader, &clip, own->sheet, own->clip);
}

static void follow_clip(wu_world *world, wu_entity entity) {
    billboard *own = wu_get(world, entity, &wu_billboard_component);
    if (own->playing == own->clip) return;
    own->playing = own->clip;
    own->began = (double)wu_ticks_run(world) / WU_TICK_RATE;
}

static const wu_field billboard_fields[] = {
    WU_FIELD_OF(billboard, sheet, &wu_sheet_asset_type,
                .help = "Its picture. Without one it is a soft disc, as for a flame or a halo."),
    WU_FIELD(billboard, clip, .help = "A clip or frame of the sheet. It raises no events."),
    WU_FIELD(billboard, size, .range = {0, 1e4}, .unit = "m", .uniform = true,
             .help = "Else a disc is 1 m wide, and a frame goes by \"pixels_per_metre\"."),
    WU_FIELD(billboard, pixels_per_metre, .initial = "16", .range = {0.01, 1e4},
             .help = "Of a sheet, if it has no size."),
    WU_FIELD(
        billboard, by_facing,
        .help =
            "Shows the clip with _up, _down_right or the like added that best fits its facing, as the eye sees that; mirrored if need be."),
    WU_FIELD(
        billboard, by_motion,
        .help =
            "While no clip plays, shows the one named after its motion: idle, run, jump, fall or dash."),
    WU_FIELD(billboard, flip_x, .help = "Mirrors it."),
    WU_FIELD(billboard, flash,
             .help = "Covers its colours by this one's alpha, as when it is hit."),
    WU_FIELD(billboard, offset, .range = {-1e4, 1e4}, .unit = "m",
             .help = "From the entity to the disc's middle, or to the frame's pivot."),
    WU_FIELD(billboard, color, .initial = "\"#fff\"", .help = "Multiplies its colours and alpha."),
    WU_FIELD(billboard, emission, .range = {0, 16},
             .help = "How brightly it shines by itself, with a glow around it."),
    WU_FIELD(billboard, additive, .help = "It is all light, and hides nothing behind it."),
    WU_FIELD(billboard, flicker, .range = {0, 1},
             .help = "The share by which its size wavers, in step with the entity's lamp."),
    WU_FIELD(billboard, degrees, .range = {-1e6, 1e6}, .help = "Turns it clockwise."),
    WU_FIELD(billboard, upright, .help = "It turns about y only, as a tree or a person would."),
    WU_FIELD(billboard, visible, .initial = "true", .help = "Whether it is drawn."),
};
const wu_component wu_billboard_component = {
    {WU_STRUCT("billboard", billboard, billboard_fields), .short_for = "sheet",
     .check = check_billboard, .help = "A picture or a soft disc that faces the eye in 3D."},
    .start = follow_clip,
    .changed = follow_clip,
};

static const wu_clip *clip_at(const billboard *own, const wu_stance *stance, double seconds) {
    const wu_sheet *sheet = own->sheet->data;
    const wu_clip *clip = own->clip ? wu_clip_named(sheet, own->clip) : NULL;
    if (!own->by_motion ||
        (clip && (clip->loops ||
                  seconds - own->began < wu_to_double(clip->steps[clip->step_count - 1].ends))))
        return clip;
    return wu_clip_for_motion(sheet, stance->world, stance->entity);
}

static const wu_sheet_frame *frame_at(const billboard *own, const wu_clip *clip, double seconds) {
    const wu_sheet *sheet = own->sheet->data;
    if (!clip) return sheet->frames;
    int step = 0, last = clip->step_count - 1;
    double length = wu_to_double(clip->steps[last].ends);
    seconds = clip->loops && length > 0 ? fmod(seconds, length) : seconds - own->began;
    while (step < last && wu_to_double(clip->steps[step].ends) <= seconds) step++;
    return &sheet->frames[clip->steps[step].frame];
}

static void draw_billboard(wu_frame *frame, const void *value, const wu_stance *stance) {
    const billboard *own = value;
    if (!own->visible || !(stance->views & WU_SEEN)) return;
    wu_billboard drawn = {wu_moved_by(&stance->place, wu_to_point(own->offset)),
                          {1, 1},
                          own->degrees,
                          .color = own->color,
                          .emission = own->emission,
                          .additive = own->additive,
                          .upright = own->upright,
                          .flash = own->flash};
    if (own->sheet) {
        const wu_clip *clip = clip_at(own, stance, frame->milliseconds / 1000);
        if (clip && own->by_facing)
            clip = wu_clip_for_facing(own->sheet->data, clip, &frame->list->space.eye,
                                      &stance->place, &drawn.mirrored);
        drawn.mirrored ^= own->flip_x;
        const wu_sheet_frame *shown = frame_at(own, clip, frame->milliseconds / 1000);
        wu_pair pixels = {(float)shown->source.width, (float)shown->source.height};
        drawn.image = &((const wu_sheet *)own->sheet->data)->image;
        drawn.source = shown->source;
        drawn.size = (wu_pair){pixels.x / own->pixels_per_metre, pixels.y / own->pixels_per_metre};
        drawn.pivot = (wu_pair){(float)shown->pivot_x / pixels.x - 0.5f,
                                (float)shown->pivot_y / pixels.y - 0.5f};
    }
    if (own->size.x > 0 || own->size.y > 0) drawn.size = own->size;
    float left = 1 - own->flicker * wu_flicker(stance->seed, frame->milliseconds);
    drawn.size = (wu_pair){drawn.size.x * left, drawn.size.y * left};
    wu_draw_billboard(&frame->list->space, &drawn);
}

float wu_reach_of_billboard(const void *value) {
    const billboard *own = value;
    const wu_sheet *sheet = own->sheet ? own->sheet->data : NULL;
    float size = fmaxf(own->size.x + own->size.y, 2);
    for (int i = 0; sheet && i < sheet->frame_count; i++) {
        wu_rect source = sheet->frames[i].source;
        size = fmaxf(size, (float)(source.width + source.height) / own->pixels_per_metre);
    }
    return size + wu_point_length(wu_to_point(own->offset));
}

static const wu_likeness likeness = {&wu_billboard_component, draw_billboard, .blinks = true};

static void draw_billboards(const wu_world *world, wu_frame *frame) {
    wu_draw_likenesses(world, frame, &likeness);
}

void wu_add_billboard(wu_registry *registry) {
    static const wu_system system = {"billboards", WU_PHASE_ANIMATE, .draw = draw_billboards};
    wu_add_component(registry, &wu_billboard_component);
    wu_add_likeness(registry, &likeness);
    wu_add_system(registry, &system);
}
