// Each arrow tries a few bends, and a few places for its label on each, and takes what hides least.
// That needs no waypoints, so it works as well for boxes that a person has placed.
#include "tools/graphs/diagram.h"

#include <math.h>

enum { LAST = WU_CURVE_POINTS - 1, CROWD = 120 };

static const float bends[] = {0,    24,  -24,  48,  -48,  80,  -80, 120,
                              -120, 170, -170, 230, -230, 300, -300};
static const int label_points[] = {12, 10, 14, 8, 16, 6, 18};

float wu_shared_area(wu_frame_box a, wu_frame_box b, float margin) {
    if (a.x - margin >= b.x + b.width || b.x >= a.x + a.width + margin ||
        a.y - margin >= b.y + b.height || b.y >= a.y + a.height + margin)
        return 0;
    return (fminf(a.x + a.width + margin, b.x + b.width) - fmaxf(a.x - margin, b.x)) *
           (fminf(a.y + a.height + margin, b.y + b.height) - fmaxf(a.y - margin, b.y));
}

float wu_distance_to_arrow(const wu_arrow *arrow, wu_pair at) {
    float least = INFINITY;
    for (int i = 0; i < LAST; i++) {
        wu_pair a = arrow->points[i], b = arrow->points[i + 1], way = {b.x - a.x, b.y - a.y};
        float share =
            ((at.x - a.x) * way.x + (at.y - a.y) * way.y) / (way.x * way.x + way.y * way.y + 1e-6F);
        share = fminf(fmaxf(share, 0), 1);
        least = fminf(least, hypotf(a.x + way.x * share - at.x, a.y + way.y * share - at.y));
    }
    return least;
}

static bool is_within(const wu_frame_box *box, wu_pair at, float margin) {
    return at.x > box->x - margin && at.x < box->x + box->width + margin &&
           at.y > box->y - margin && at.y < box->y + box->height + margin;
}

static wu_pair middle_of(const wu_frame_box *box) {
    return (wu_pair){box->x + box->width / 2, box->y + box->height / 2};
}

static wu_pair on_curve(const wu_pair pulls[4], float t) {
    float s = 1 - t, a = s * s * s, b = 3 * s * s * t, c = 3 * s * t * t, d = t * t * t;
    return (wu_pair){a * pulls[0].x + b * pulls[1].x + c * pulls[2].x + d * pulls[3].x,
                     a * pulls[0].y + b * pulls[1].y + c * pulls[2].y + d * pulls[3].y};
}

// Where the curve leaves the box, between one of its ends and its middle.
static float find_rim(const wu_pair pulls[4], const wu_frame_box *box, float inside,
                      float outside) {
    for (int i = 0; i < 12; i++) {
        float between = (inside + outside) / 2;
        if (is_within(box, on_curve(pulls, between), 2)) inside = between;
        else outside = between;
    }
    return outside;
}

static void bend_arrow(const wu_diagram *diagram, wu_arrow *arrow, float bend) {
    const wu_frame_box *from = &diagram->boxes[arrow->from], *to = &diagram->boxes[arrow->to];
    wu_pair a = middle_of(from), b = middle_of(to), way = {b.x - a.x, b.y - a.y};
    float length = fmaxf(hypotf(way.x, way.y), 1);
    wu_pair aside = {way.y / length * bend, -way.x / length * bend};
    wu_pair pulls[4] = {a,
                        {a.x + way.x * 0.25F + aside.x, a.y + way.y * 0.25F + aside.y},
                        {b.x - way.x * 0.25F + aside.x, b.y - way.y * 0.25F + aside.y},
                        b};
    if (from == to) {
        float reach = (from->height * 0.67F + 56 + arrow->label.height / 2 + fabsf(bend) * 0.7F) *
                      (bend < 0 ? 1.0F : -1.0F);
        pulls[1] = (wu_pair){a.x - 170 - fabsf(bend), a.y + reach};
        pulls[2] = (wu_pair){a.x + 170 + fabsf(bend), a.y + reach};
    }
    float start = find_rim(pulls, from, 0, from == to ? 0.5F : 0.9F);
    float end = find_rim(pulls, to, 1, from == to ? 0.5F : 0.1F);
    for (int i = 0; i <= LAST; i++)
        arrow->points[i] = on_curve(pulls, start + (end - start) * (float)i / LAST);
}

// In these two, only the arrows before `routed` count, but for `except`.
static float cost_of_curve(const wu_diagram *diagram, const wu_arrow *arrow, int routed,
                           int except) {
    float cost = 0;
    for (int point = 0; point <= LAST; point++) {
        wu_pair at = arrow->points[point];
        for (int i = 0; i < diagram->box_count; i++)
            if (i != arrow->from && i != arrow->to && is_within(&diagram->boxes[i], at, 10))
                cost += 120;
        for (int i = 0; i < routed; i++) {
            const wu_arrow *other = &diagram->arrows[i];
            if (i == except) continue;
            if (is_within(&other->label, at, 3)) cost += 14;
            wu_pair twin =
                other->points[other->from == arrow->to && other->to != other->from ? LAST - point
                                                                                   : point];
            if (fabsf(twin.x - at.x) + fabsf(twin.y - at.y) < 12) cost += 25;
        }
    }
    return cost;
}

static float cost_of_label(const wu_diagram *diagram, wu_frame_box label, int routed, int except) {
    float cost = 0;
    for (int i = 0; i < diagram->box_count; i++)
        cost += wu_shared_area(label, diagram->boxes[i], 8) / 3;
    for (int i = 0; i < routed; i++) {
        if (i == except) continue;
        cost += wu_shared_area(label, diagram->arrows[i].label, 3) / 2;
        for (int point = 0; point <= LAST; point++)
            if (is_within(&label, diagram->arrows[i].points[point], 3)) cost += 14;
    }
    return cost;
}

static void route(wu_diagram *diagram, int index, int routed) {
    wu_arrow trial = diagram->arrows[index], best = trial;
    float least = INFINITY;
    for (int i = 0; i < WU_COUNT(bends) && fabsf(bends[i]) * 0.6F < least; i++) {
        bend_arrow(diagram, &trial, bends[i]);
        float curve = fabsf(bends[i]) * 0.6F + cost_of_curve(diagram, &trial, routed, index);
        for (int j = 0; j < WU_COUNT(label_points) && curve + (float)j * 3 < least; j++) {
            wu_pair at = trial.points[label_points[j]];
            trial.label.x = at.x - trial.label.width / 2;
            trial.label.y = at.y - trial.label.height / 2;
            float cost = curve + (float)j * 3 + cost_of_label(diagram, trial.label, routed, index);
            if (is_within(&trial.label, trial.points[LAST], 11)) cost += 150; // on the arrowhead
            if (cost >= least) continue;
            least = cost;
            best = trial;
        }
    }
    diagram->arrows[index] = best;
}

void wu_route_arrows(wu_diagram *diagram) {
    if (diagram->arrow_count > CROWD) { // searching would make a drag crawl
        for (int i = 0; i < diagram->arrow_count; i++) {
            wu_arrow *arrow = &diagram->arrows[i];
            bend_arrow(diagram, arrow, bends[1 + i % 3 * 2]);
            arrow->label.x = arrow->points[LAST / 2].x - arrow->label.width / 2;
            arrow->label.y = arrow->points[LAST / 2].y - arrow->label.height / 2;
        }
        return;
    }
    for (int i = 0; i < diagram->arrow_count; i++) route(diagram, i, i);
    // The early ones knew nothing of the late.
    for (int pass = 0; pass < 2; pass++)
        for (int i = 0; i < diagram->arrow_count; i++) route(diagram, i, diagram->arrow_count);
}
