#include "tools/exhibit/exhibit.h"

#include "base/maths.h"

#include <math.h>

enum { FIELD_OF_VIEW = 35 };

static wu_point toward_eye(const wu_orbit *orbit) {
    double level = wu_cosine(orbit->tilt);
    return wu_point_of((float)(wu_sine(orbit->turn) * level), (float)wu_sine(orbit->tilt),
                       (float)(wu_cosine(orbit->turn) * level));
}

wu_outlook wu_outlook_of_orbit(const wu_orbit *orbit) {
    wu_outlook outlook = wu_plain_outlook();
    wu_point back = toward_eye(orbit);
    float distance = (float)orbit->distance;
    wu_aim_eye(&outlook.eye,
               wu_from_point(wu_point_add(orbit->middle, wu_point_times(back, distance))),
               wu_point_times(back, -1), FIELD_OF_VIEW);
    outlook.eye.nearest = distance / 50;
    outlook.eye.farthest = distance + 2 * orbit->radius;
    outlook.air.shadow_distance = 2 * (distance + orbit->radius);
    outlook.air.toward_sun = wu_unit(wu_point_of(-0.35f, 0.8f, 0.5f));
    outlook.air.zenith = wu_linear_light((wu_color){96, 104, 126, 255}, 1);
    outlook.air.horizon = wu_linear_light((wu_color){80, 85, 104, 255}, 1);
    outlook.air.nadir = wu_linear_light((wu_color){44, 45, 58, 255}, 1);
    return outlook;
}

void wu_fit_orbit(wu_orbit *orbit, const wu_extent *extent, float aspect) {
    orbit->radius = 1;
    if (!wu_is_empty_extent(extent)) {
        orbit->middle = wu_point_mix(extent->min, extent->max, 0.5f);
        orbit->radius =
            fmaxf(wu_point_length(wu_point_subtract(extent->max, orbit->middle)), 0.002f);
    }
    wu_eye eye;
    wu_aim_eye(&eye, (wu_vec){0}, wu_point_times(toward_eye(orbit), -1), FIELD_OF_VIEW);
    double slope = 0.88 * wu_sine(FIELD_OF_VIEW / 2.0) / wu_cosine(FIELD_OF_VIEW / 2.0);
    orbit->distance = orbit->radius;
    for (int corner = 0; corner < 8 && !wu_is_empty_extent(extent); corner++) {
        wu_point at;
        for (int axis = 0; axis < 3; axis++)
            at.axis[axis] = (corner >> axis & 1 ? extent->max : extent->min).axis[axis];
        at = wu_point_subtract(at, orbit->middle);
        double aside = fmaxf(fabsf(wu_dot(at, eye.up)), fabsf(wu_dot(at, eye.right)) / aspect);
        orbit->distance = fmax(orbit->distance, aside / slope - wu_dot(at, eye.forward));
    }
}
