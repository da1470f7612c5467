#include "world/volume.h"

#include <math.h>

float wu_reach_of_volume(const wu_volume *volume, wu_point way) {
    float upward = wu_dot(way, wu_turned_by(&volume->place, wu_point_of(0, 1, 0)));
    wu_volume_shape shape = volume->shader->shape;
    bool ends_at_rim = shape == WU_DISC || (shape == WU_DOME && upward < 0);
    return volume->radius * (ends_at_rim ? sqrtf(fmaxf(1 - upward * upward, 0)) : 1);
}
