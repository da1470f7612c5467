#include "blocks/hero/boom.h"

#include "base/maths.h"

#include <math.h>

// A cast stops this short, so that rounding never leaves the next one starting inside a slope.
static const double skin = 0.004;

static wu_box box_about(wu_vec place, wu_fixed radius) {
    wu_vec corner = wu_vec_of(radius, radius, radius);
    return (wu_box){wu_vec_subtract(place, corner), wu_vec_add(place, corner)};
}

typedef struct {
    const wu_piece *post;
    wu_box around;
    bool touched;
} neighbours;

static void note_neighbour(void *context, const wu_piece *piece) {
    neighbours *found = context;
    found->touched |= wu_boxes_overlap(&piece->box, &found->around) &&
                      memcmp(&piece->box, &found->post->box, sizeof piece->box) != 0;
}

// A door's jamb is as thin as a post, but it touches a wall.
static bool is_post(const wu_boom *boom, const wu_piece *piece) {
    const wu_box *box = &piece->box;
    if (wu_box_side(box, WU_X) > boom->thin || wu_box_side(box, WU_Z) > boom->thin) return false;
    const wu_fixed hair = WU_ONE / 32;
    wu_fixed middle = wu_box_middle(box, WU_Y);
    neighbours found = {piece,
                        {wu_vec_of(box->min.x - hair, middle, box->min.z - hair),
                         wu_vec_of(box->max.x + hair, middle + 1, box->max.z + hair)}};
    wu_visit(&boom->walls, &found.around, note_neighbour, &found);
    return !found.touched;
}

typedef struct {
    const wu_boom *boom;
    wu_box box;
    wu_vec by;
    double share;
} casting;

// A height map meets only the middle of a box, and the eye must keep clear of it on every side.
static void cast_corners(casting *cast, const wu_piece *ground) {
    for (int corner = 0; corner < 4; corner++) {
        wu_vec at = wu_vec_of(wu_box_face(&cast->box, WU_X, corner % 2 ? 1 : -1), cast->box.min.y,
                              wu_box_face(&cast->box, WU_Z, corner / 2 ? 1 : -1));
        wu_box ray = {at, wu_vec_add(at, wu_vec_of(1, 1, 1))};
        wu_impact impact;
        if (wu_cast_at_piece(ground, &ray, cast->by, -1, &impact) && !wu_vec_is_zero(impact.normal))
            cast->share = fmin(cast->share, impact.share);
    }
}

static void cast_at(void *context, const wu_piece *piece) {
    casting *cast = context;
    if (piece->heights) cast_corners(cast, piece);
    wu_impact impact;
    if (wu_cast_at_piece(piece, &cast->box, cast->by, -1, &impact) && impact.share < cast->share &&
        !is_post(cast->boom, piece))
        cast->share = impact.share;
}

static double free_share(const wu_boom *boom, wu_vec from, wu_vec by) {
    if (!boom->walls.space || wu_vec_is_zero(by)) return 1;
    casting cast = {boom, box_about(from, boom->radius), by, 1};
    wu_box region = wu_box_swept(cast.box, by);
    wu_visit(&boom->walls, &region, cast_at, &cast);
    return cast.share < 1 ? fmax(cast.share - skin / wu_to_double(wu_vec_length(by) + 1), 0) : 1;
}

wu_vec wu_slide_eye(const wu_boom *boom, wu_vec from, wu_vec to) {
    wu_vec by = wu_vec_subtract(to, from);
    return wu_vec_add(from, wu_scaled(by, free_share(boom, from, by)));
}

wu_vec wu_free_eye(const wu_boom *boom, wu_vec place) {
    wu_box box = box_about(place, boom->radius + 2);
    if (!boom->walls.space || !wu_overlaps(&boom->walls, &box, NULL)) return place;
    wu_put_out(&boom->walls, &box, wu_vec_of(WU_ONE, WU_ONE, WU_ONE));
    return wu_middle_of_box(&box);
}

wu_point wu_gaze_along(double turn, double pitch) {
    double level = wu_cosine(pitch);
    return wu_point_of((float)(wu_sine(turn) * level), (float)-wu_sine(pitch),
                       (float)(wu_cosine(turn) * level));
}

double wu_reach_back(const wu_boom *boom, wu_vec from, wu_point gaze, double most) {
    return most * free_share(boom, from, wu_from_point(wu_point_times(gaze, (float)-most)));
}
