#include "blocks/hero/dodge.h"

#include <math.h>

enum { DUCK_STEP = 4, DUCK_STEPS = 5, STOOP_STEPS = 4, RISE_STEP = 5, STEEPEST = 63 };
enum { SWING_STEP = 6, SWING_STEPS = 4 };
static const double stoop_per_degree = 0.03; // metres
// As it rises the pivot moves on, which makes room, and keeps the way ahead in view.
static const double lead_per_degree = 0.016;
// A step may cost this many metres of the boom. More would be seen as a jump.
static const double slack = 0.15;

typedef struct {
    double degrees, length;
} clearance;

wu_bent_boom wu_bend_boom(const wu_boom *boom, wu_vec pivot, double turn, double pitch,
                          wu_dodge dodge) {
    double duck = fmin(dodge.duck, fmax(pitch, 0));
    double bent = fmin(pitch - duck, fmax(pitch, STEEPEST));
    wu_point onward = wu_gaze_along(turn + dodge.swing, 0);
    onward = wu_point_times(onward, (float)(fmax(bent - pitch, 0) * lead_per_degree));
    onward.y = (float)((duck - dodge.duck) * stoop_per_degree);
    return (wu_bent_boom){wu_slide_eye(boom, pivot, wu_vec_add(pivot, wu_from_point(onward))),
                          turn + dodge.swing, bent};
}

double wu_cramped_length(double length) {
    return fmin(length / 2, 2.5);
}

static double reach_from(const wu_boom_wish *wish, wu_vec pivot, wu_dodge dodge, double most) {
    wu_bent_boom bent = wu_bend_boom(wish->boom, pivot, wish->turn, wish->pitch, dodge);
    return wu_reach_back(wish->boom, bent.pivot, wu_gaze_along(bent.turn, bent.pitch), most);
}

static double reach(const wu_boom_wish *wish, wu_dodge dodge) {
    double now = reach_from(wish, wish->pivots[0], dodge, wish->length);
    bool moves = !wu_vec_is_zero(wu_vec_subtract(wish->pivots[1], wish->pivots[0]));
    return moves ? reach_from(wish, wish->pivots[1], dodge, now) : now;
}

// The least ducking that gives about the longest boom.
static clearance find_duck(const wu_boom_wish *wish, wu_dodge now) {
    double swing = now.swing;
    double level = fmax(wish->pitch, 0), cramped = wu_cramped_length(wish->length);
    clearance best = {0, -1};
    for (int step = 0; step <= DUCK_STEPS && best.length < wish->length; step++) {
        double duck = fmin(step * DUCK_STEP, level), length = reach(wish, (wu_dodge){duck, swing});
        if (length > best.length + wish->length / 25) best = (clearance){duck, length};
    }
    // It stoops only where it would be cramped, but then until it is through. Easing never quite
    // arrives, so it goes a step lower than it must.
    double enough = now.duck > level ? wish->length * 0.9 : cramped;
    for (int step = 0; step < STOOP_STEPS && best.length < enough; step++) {
        double duck = level + step * DUCK_STEP, length = reach(wish, (wu_dodge){duck, swing});
        if (length > fmax(1.5 * cramped, enough)) best = (clearance){duck + DUCK_STEP, length};
    }
    return best;
}

// The least rising that is not cramped, or else the roomiest. A player who looks up means to.
static clearance find_rise(const wu_boom_wish *wish, double swing, clearance best) {
    double cramped = wu_cramped_length(wish->length);
    double most = fmin(STEEPEST - wish->pitch, wish->pitch * 6);
    for (int rise = RISE_STEP; rise <= most && best.length < cramped; rise += RISE_STEP) {
        double length = reach(wish, (wu_dodge){-rise, swing});
        if (length > best.length + 0.02) best = (clearance){-rise, length};
    }
    return best;
}

// A swing must pay for itself by a good part of the boom, so a wall square behind causes none.
static double find_swing(const wu_boom_wish *wish, double duck) {
    double best = 0, worth = reach(wish, (wu_dodge){duck, 0});
    for (int step = 1; step <= SWING_STEPS; step++) {
        double price = wish->length * (0.08 + 0.03 * step);
        for (int side = -1; side <= 1 && worth < wish->length - price; side += 2) {
            double swing = side * step * SWING_STEP;
            double length = reach(wish, (wu_dodge){duck, swing});
            if (length - price <= worth) continue;
            worth = length - price;
            best = swing;
        }
    }
    return best;
}

static double eased(double from, double to, double in, double out) {
    return from + (to - from) * (to * from < 0 || fabs(to) > fabs(from) ? in : out);
}

// Refuses a step that would sweep the boom into something.
static bool step_to(const wu_boom_wish *wish, wu_dodge *dodge, wu_dodge next, double length) {
    double after = reach_from(wish, wish->pivots[0], next, length) + slack;
    if (after < length && after < reach_from(wish, wish->pivots[0], *dodge, length)) return false;
    *dodge = next;
    return true;
}

void wu_dodge_walls(const wu_boom_wish *wish, double in, double out, wu_dodge *dodge,
                    double *length) {
    double low = fmax(dodge->duck, 0);
    double swing = eased(dodge->swing, find_swing(wish, low), in, out);
    step_to(wish, dodge, (wu_dodge){dodge->duck, swing}, *length);
    clearance under = find_duck(wish, *dodge), room = find_rise(wish, dodge->swing, under);
    // It comes down sooner than it goes out, since from above little shows of what is ahead.
    double duck = eased(dodge->duck, room.degrees, in, dodge->duck < 0 ? fmax(in / 2, out) : out);
    // Beyond a doorway, it must come through before it can rise.
    if (!step_to(wish, dodge, (wu_dodge){duck, dodge->swing}, *length)) room = under;
    *length += (room.length - *length) * (room.length < *length || dodge->duck < -20 ? in : out);
    *length = reach_from(wish, wish->pivots[0], *dodge, *length);
}
