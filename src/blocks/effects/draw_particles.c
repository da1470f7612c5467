#include "base/hash.h"
#include "blocks/effects/particles.h"
#include "world/looks.h"

#include <math.h>

// From 0 to 1, out of the next 12 of some random bits.
static float take_share(uint64_t *bits) {
    float share = (float)(*bits & 4095) / 4095;
    *bits >>= 12;
    return share;
}

// Floor, for what is within an int's range. floorf is a call on the oldest processors we build for.
static float whole_below(float value) {
    float whole = (float)(int32_t)value;
    return whole - (float)(whole > value);
}

// Two parabolas, which are right to a thousandth, the same everywhere, and far quicker than
// wu_sine.
static float rough_sine(float turns) {
    float within = turns - whole_below(turns + 0.5F);
    float arch = 8 * within * (1 - 2 * fabsf(within));
    return arch + 0.225F * arch * (fabsf(arch) - 1);
}

static uint8_t mix_byte(uint8_t from, uint8_t to, float share) {
    return (uint8_t)((float)from + (float)(to - from) * share);
}

static wu_color color_at(const wu_particle_look *look, float share) {
    wu_color from = look->color, to = look->end_color;
    if (!(to.r | to.g | to.b | to.a)) to = (wu_color){from.r, from.g, from.b, 0};
    return (wu_color){mix_byte(from.r, to.r, share), mix_byte(from.g, to.g, share),
                      mix_byte(from.b, to.b, share), mix_byte(from.a, to.a, share)};
}

// The clip is stretched over the particle's life.
static wu_rect source_at(const wu_sheet *sheet, const wu_clip *clip, float share) {
    if (!clip) return sheet->frames[0].source;
    int step = 0, last = clip->step_count - 1;
    while (step < last && (float)clip->steps[step].ends <= share * (float)clip->steps[last].ends)
        step++;
    return sheet->frames[clip->steps[step].frame].source;
}

// From where its puff was let go.
static wu_pair place_at(const wu_particle_look *look, uint64_t bits, float seconds, float share) {
    float turns = (look->degrees + look->spread * (take_share(&bits) - 0.5F)) / 360;
    float speed = look->speed * (1 - look->variety * take_share(&bits));
    float way = speed * seconds * (1 - look->slowing * share / 2), fall = seconds * seconds / 2;
    float x = look->offset.x + look->area.x * (take_share(&bits) - 0.5F);
    float y = look->offset.y + look->area.y * (take_share(&bits) - 0.5F);
    return (wu_pair){x + way * rough_sine(turns + 0.25F) + look->gravity.x * fall,
                     y + way * rough_sine(turns) + look->gravity.y * fall};
}

void wu_draw_puff(wu_frame *frame, const wu_puff *puff, const wu_particle_look *look, float seconds,
                  bool sort_by_y) {
    const wu_sheet *sheet = look->sheet ? look->sheet->data : NULL;
    const wu_clip *clip = sheet && look->clip ? wu_clip_named(sheet, look->clip) : NULL;
    wu_pair origin = {(float)(puff->x - frame->left), (float)(puff->y - frame->top)};
    wu_draw_style style = {sheet ? &sheet->image : NULL, look->depth, sort_by_y ? origin.y : 0,
                           look->additive};
    wu_apply_look(frame->list, &look->look, &style);
    for (int i = 0; i < puff->count; i++) {
        uint64_t bits = wu_hash_mix(0, (uint64_t)puff->seed << 32 | (uint32_t)i);
        float life = look->life * (1 - look->variety * take_share(&bits));
        if (seconds >= life) continue;
        float share = seconds / life, scale = look->scale + (look->end_scale - look->scale) * share;
        wu_pair at = place_at(look, bits, seconds, share);
        wu_rect source = sheet ? source_at(sheet, clip, share) : (wu_rect){0, 0, 1, 1};
        float width = sheet ? (float)source.width * scale : whole_below(look->size * scale + 0.5F);
        float height = sheet ? (float)source.height * scale : width;
        float x = origin.x + (puff->mirrored ? -at.x : at.x) - width / 2;
        float y = origin.y + at.y - height / 2;
        if (width <= 0 || x <= -width || x >= (float)frame->list->width || y <= -height ||
            y >= (float)frame->list->height)
            continue;
        *wu_draw_quad(frame->list, &style) = (wu_quad){
            .x = whole_below(x + 0.5F),
            .y = whole_below(y + 0.5F),
            .across_x = width,
            .down_y = height,
            .left = (uint16_t)source.x,
            .top = (uint16_t)source.y,
            .width = (uint16_t)source.width,
            .height = (uint16_t)source.height,
            .color = color_at(look, share),
        };
    }
}

// Evenly over a cone, in the axes of an entity that is not turned.
static wu_point way_in_space(const wu_particle_look *look, float first, float second) {
    float pitch = look->degrees / 360, rise = -rough_sine(pitch), ahead = rough_sine(pitch + 0.25F);
    if (look->level) {
        float turns = look->spread * (first - 0.5F) / 360;
        return wu_point_of(rough_sine(turns), 0, rough_sine(turns + 0.25F));
    }
    float along = 1 - first * (1 - rough_sine(look->spread / 720 + 0.25F));
    float aside = sqrtf(fmaxf(1 - along * along, 0)), over = aside * rough_sine(second + 0.25F);
    return wu_point_of(aside * rough_sine(second), along * rise + over * ahead,
                       along * ahead - over * rise);
}

static wu_point place_in_space(const wu_particle_look *look, const wu_puff *puff, uint64_t bits,
                               float seconds, float share) {
    uint64_t more = wu_hash_mix(1, bits);
    float first = take_share(&more), second = take_share(&more);
    float speed = look->speed * (1 - look->variety * take_share(&bits));
    wu_point at = wu_point_times(way_in_space(look, first, second),
                                 speed * seconds * (1 - look->slowing * share / 2));
    for (int axis = 0; axis < 3; axis++)
        at.axis[axis] +=
            look->offset.axis[axis] + look->area.axis[axis] * (take_share(&bits) - 0.5F);
    float turns = (float)puff->turn / 360, sine = rough_sine(turns),
          cosine = rough_sine(turns + 0.25F);
    at = wu_point_of(at.x * cosine + at.z * sine, at.y, at.z * cosine - at.x * sine);
    return wu_point_add(at, wu_point_times(look->gravity, seconds * seconds / 2));
}

void wu_draw_puff_in_space(wu_frame *frame, const wu_puff *puff, const wu_particle_look *look,
                           float seconds) {
    wu_draw_space *space = &frame->list->space;
    const wu_sheet *sheet = look->sheet ? look->sheet->data : NULL;
    const wu_clip *clip = sheet && look->clip ? wu_clip_named(sheet, look->clip) : NULL;
    wu_point origin = wu_from_eye(space, wu_vec_of(puff->x, puff->y, puff->z));
    for (int i = 0; i < puff->count; i++) {
        uint64_t bits = wu_hash_mix(0, (uint64_t)puff->seed << 32 | (uint32_t)i);
        float life = look->life * (1 - look->variety * take_share(&bits));
        if (seconds >= life) continue;
        float share = seconds / life;
        float width = look->size * (look->scale + (look->end_scale - look->scale) * share);
        wu_rect source = sheet ? source_at(sheet, clip, share) : (wu_rect){0, 0, 1, 1};
        wu_draw_billboard(
            space, &(wu_billboard){
                       .at = wu_point_add(origin, place_in_space(look, puff, bits, seconds, share)),
                       .size = {width, width * (float)source.height / (float)source.width},
                       .image = sheet ? &sheet->image : NULL,
                       .source = source,
                       .color = color_at(look, share),
                       .emission = look->emission,
                       .additive = look->additive,
                   });
    }
}
