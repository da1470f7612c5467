#include "blocks/iso/poses.h"

#include "base/maths.h"
#include "windup/physics.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const wu_clip *clip_called(const wu_sheet *sheet, const char *name) {
    for (int i = 0; i < sheet->clip_count; i++)
        if (strcmp(sheet->clips[i].name, name) == 0) return &sheet->clips[i];
    return NULL;
}

static int motion_of(const wu_world *world, wu_entity entity) {
    const wu_transform *at = world ? wu_get(world, entity, &wu_transform_component) : NULL;
    if (!at) return WU_IDLE;
    const wu_body *body = wu_get(world, entity, &wu_body_component);
    if (body) return body->motion;
    return at->position.x != at->previous.x || at->position.z != at->previous.z ? WU_RUNNING
                                                                                : WU_IDLE;
}

const wu_clip *wu_clip_for_motion(const wu_sheet *sheet, const wu_world *world, wu_entity entity) {
    int motion = motion_of(world, entity);
    const wu_clip *clip = clip_called(sheet, wu_motion_type.choices[motion]);
    if (!clip && motion == WU_FALLING) clip = clip_called(sheet, "jump");
    if (!clip && motion != WU_IDLE) clip = clip_called(sheet, "run");
    return clip ? clip : clip_called(sheet, "idle");
}

// Against the clock from the right, as `windup do GAME sprites` names them; or -1.
static int degrees_of(const char *ending) {
    static const char *const names[] = {"right", "up_right",  "up",   "up_left",
                                        "left",  "down_left", "down", "down_right"};
    if (!ending[0]) return 0;
    if (*ending++ != '_') return -1;
    for (int i = 0; i < WU_COUNT(names); i++)
        if (strcmp(ending, names[i]) == 0) return 45 * i;
    // No two of at most 32 directions are nearer than 11 degrees, so "run_2" is only a frame.
    char *end;
    long degrees = strtol(ending, &end, 10);
    return !*end && degrees >= 11 && degrees < 360 ? (int)degrees : -1;
}

// The world's axes lie just between two of four directions. There the side wins, and a clip as it
// was drawn wins over one that is mirrored.
static double misfit(int degrees, bool mirrored, double wanted) {
    double apart = fabs(remainder((mirrored ? 180 - degrees : degrees) - wanted, 360));
    return apart + (degrees % 180 ? 2 : 0) + (mirrored ? 0.5 : 0);
}

const wu_clip *wu_clip_for_facing(const wu_sheet *sheet, const wu_clip *clip, const wu_eye *eye,
                                  const wu_affine *place, bool *mirrored) {
    wu_point front = wu_turned_by(place, wu_point_of(0, 0, 1));
    wu_point sight = eye->span > 0 ? eye->forward : wu_translation_of(place);
    wu_point right = wu_unit(wu_cross(sight, wu_point_of(0, 1, 0)));
    if (wu_dot(right, right) == 0 || eye->span > 0) right = eye->right;
    wu_point ahead = wu_cross(wu_point_of(0, 1, 0), right);
    double wanted = wu_atan2(wu_dot(front, ahead), wu_dot(front, right)) * 57.29577951308232;
    double least = HUGE_VAL;
    const wu_clip *best = clip;
    size_t length = strlen(clip->name);
    for (const wu_clip *kin = sheet->clips; kin < sheet->clips + sheet->clip_count; kin++) {
        int degrees = strncmp(kin->name, clip->name, length) ? -1 : degrees_of(kin->name + length);
        for (int flip = 0; flip < 2 && degrees >= 0; flip++) {
            double apart = misfit(degrees, flip, wanted);
            if (apart >= least) continue;
            least = apart;
            best = kin;
            *mirrored = flip;
        }
    }
    return best;
}
