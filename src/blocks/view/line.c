// A line between entities or places, such as a switch's wire or a rope.
#include "blocks/space/beam.h"
#include "blocks/stock.h"
#include "blocks/view/clip_mask.h"
#include "logic/actions.h"
#include "world/draw_shapes.h"
#include "world/looks.h"
#include "world/orientation.h"

#include <math.h>

typedef struct {
    wu_name from, to;
    wu_point from_offset, to_offset;
    wu_list points;
    int32_t bend, dash, gap, depth;
    float thickness, speed, sag, emission;
    wu_color color, lit_color;
    wu_variant lit_when;
    bool additive, visible, lit;
} line;

enum { STRAIGHT, ACROSS_FIRST, ACROSS_LAST };
static const wu_type bend_type = {WU_ENUM("straight", "across_first", "across_last")};

static const wu_field line_fields[] = {
    WU_FIELD_OF(line, from, &wu_target_type, .initial = "\"self\"", .help = "Where it starts."),
    WU_FIELD_OF(line, from_offset, &wu_triple_type, .range = {-1e6, 1e6}, .unit = "px",
                .help = "From there."),
    WU_FIELD_OF(line, points, &wu_vec_list_type, .range = {-1e6, 1e6}, .unit = "px", .fitted = true,
                .help = "What it passes through, measured from this entity."),
    WU_FIELD_OF(line, to, &wu_target_type,
                .help = "Where it ends; else at the last of its points."),
    WU_FIELD_OF(line, to_offset, &wu_triple_type, .range = {-1e6, 1e6}, .unit = "px",
                .help = "From there."),
    WU_FIELD_OF(line, bend, &bend_type,
                .help = "Makes each stretch a level part and an upright one."),
    WU_FIELD(line, thickness, .initial = "1", .in_3d = "0.05", .range = {0, 1000}, .unit = "px",
             .help = "Its width."),
    WU_FIELD(line, sag, .range = {-1e4, 1e4}, .unit = "m",
             .help = "In 3D: how far the middle of each stretch hangs down."),
    WU_FIELD(line, emission, .range = {0, 16}, .help = "In 3D: how brightly it shines by itself."),
    WU_FIELD(line, dash, .range = {0, 1e4}, .unit = "px",
             .help = "The length of its dashes, in 3D in centimetres; 0 is unbroken."),
    WU_FIELD(line, gap, .range = {0, 1e4}, .unit = "px",
             .help = "Between them; 0 is as long as a dash."),
    WU_FIELD(line, speed, .range = {-1e4, 1e4}, .unit = "px/s",
             .help = "How fast they travel to its end; with a \"lit_when\", only while it is lit."),
    WU_FIELD(line, color, .initial = "\"#fff\"", .help = "Its colour."),
    WU_FIELD_OF(line, lit_when, &wu_condition_type, .help = "It is lit while this holds."),
    WU_FIELD(line, lit_color, .initial = "\"#fd4\"", .help = "Its colour while it is lit."),
    WU_FIELD(line, additive, .help = "Adds its light to what is behind it."),
    WU_FIELD(line, depth, .help = "Higher is in front."),
    WU_FIELD(line, visible, .initial = "true", .help = "Whether it is drawn."),
    WU_FIELD(line, lit, .state = true, .help = "It has its lit colour."),
};

static const wu_component line_component = {
    {WU_STRUCT("line", line, line_fields), .short_for = "to",
     .help =
         "A line from an entity, through points, to another. It is not drawn if either is gone."},
};

static void light_lines(wu_world *world) {
    WU_EACH (it, world, &line_component) {
        wu_variant test = ((const line *)it.data)->lit_when;
        if (!test.type) continue;
        bool lit = wu_holds(world, &(wu_cast){it.entity, it.entity}, test);
        line *self = wu_get(world, it.entity, &line_component);
        if (self) self->lit = lit;
    }
}

typedef struct {
    wu_draw_list *list;
    const line *line;
    wu_draw_style style;
    wu_pair at;
    wu_dashes dashes;
} pen;

static void draw_straight_to(pen *pen, wu_pair to) {
    const line *line = pen->line;
    if (to.x == pen->at.x && to.y == pen->at.y) return;
    wu_draw_dashed_line(pen->list, &pen->style, pen->at, to, line->thickness,
                        line->lit ? line->lit_color : line->color, &pen->dashes);
    pen->at = to;
}

static void draw_to(pen *pen, wu_pair to) {
    if (pen->line->bend == ACROSS_FIRST) draw_straight_to(pen, (wu_pair){to.x, pen->at.y});
    if (pen->line->bend == ACROSS_LAST) draw_straight_to(pen, (wu_pair){pen->at.x, to.y});
    draw_straight_to(pen, to);
}

static wu_pair sum(wu_pair a, wu_pair b) {
    return (wu_pair){a.x + b.x, a.y + b.y};
}

// Where an end is drawn, measured from the line's own entity. False if it is gone.
static bool find_end(const wu_world *world, const wu_frame *frame, wu_entity entity, wu_name target,
                     wu_pair *way) {
    const wu_transform *own = wu_get(world, entity, &wu_transform_component);
    const wu_transform *end = wu_get(world, wu_target(world, &(wu_cast){entity, entity}, target),
                                     &wu_transform_component);
    if (!end) return !target;
    *way = sum(*way, (wu_pair){(float)(wu_pixel_of(frame, end, 0) - wu_pixel_of(frame, own, 0)),
                               (float)(wu_pixel_of(frame, end, 1) - wu_pixel_of(frame, own, 1))});
    return true;
}

static void draw_line(const wu_world *world, wu_frame *frame, wu_entity entity, const line *line) {
    wu_pair from = {line->from_offset.x, line->from_offset.y};
    wu_pair to = {line->to_offset.x, line->to_offset.y}, places[2];
    if (!line->visible || !find_end(world, frame, entity, line->from, &from) ||
        !find_end(world, frame, entity, line->to, &to))
        return;
    double moved = line->lit || !line->lit_when.type ? frame->milliseconds / 1000 * line->speed : 0;
    const wu_vec *points = line->points.items;
    for (int i = 0, count = wu_begin_entity(world, frame, entity, true, places); i < count; i++) {
        pen pen = {frame->list,
                   line,
                   {.depth = line->depth, .additive = line->additive},
                   sum(places[i], from),
                   {line->dash, line->gap ? line->gap : line->dash, -(int64_t)moved}};
        wu_dress(world, entity, frame->list, &pen.style);
        for (int j = 0; j < line->points.count; j++)
            draw_to(&pen, sum(places[i], (wu_pair){(float)wu_to_double(points[j].x),
                                                   (float)wu_to_double(points[j].y)}));
        if (line->to) draw_to(&pen, sum(places[i], to));
    }
}

static wu_point along_stretch(const line *line, wu_point from, wu_point to, float share) {
    wu_point at = wu_point_mix(from, to, share);
    at.y -= 4 * line->sag * share * (1 - share);
    return at;
}

// It is drawn in pieces: its dashes, or enough of them for a curve.
static void draw_stretch(wu_frame *frame, const line *line, wu_point from, wu_point to) {
    enum { PIECES_OF_A_CURVE = 12, MOST_DASHES = 1000 };
    float length = wu_point_length(wu_point_subtract(to, from));
    if (length <= 0) return;
    float step = line->sag != 0 ? 1.f / PIECES_OF_A_CURVE : 1, piece = step, first = 0;
    float period = (float)(line->dash + (line->gap ? line->gap : line->dash)) / 100;
    if (line->dash && length / period < MOST_DASHES) {
        double moved =
            line->lit || !line->lit_when.type ? frame->milliseconds / 1000 * line->speed : 0;
        step = period / length;
        piece = (float)line->dash / 100 / length;
        first = (float)(moved / period - floor(moved / period) - 1) * step;
    }
    wu_finish finish = {line->lit ? line->lit_color : line->color,
                        .emission = fmaxf(line->emission, line->additive)};
    for (int i = 0; first + (float)i * step < 0.9999f; i++) {
        float start = first + (float)i * step;
        if (start + piece <= 0) continue;
        wu_draw_beam(&frame->list->space, along_stretch(line, from, to, fmaxf(start, 0)),
                     along_stretch(line, from, to, fminf(start + piece, 1)), line->thickness,
                     finish);
    }
}

static void draw_in_space(const wu_world *world, wu_frame *frame, wu_entity entity,
                          const line *line) {
    wu_cast cast = {entity, entity};
    wu_entity first = line->from ? wu_target(world, &cast, line->from) : entity;
    wu_entity last = line->to ? wu_target(world, &cast, line->to) : entity;
    if (!line->visible || !wu_alive(world, first) || !wu_alive(world, last)) return;
    wu_affine own = wu_drawn_place(world, frame, entity);
    wu_affine start = wu_drawn_place(world, frame, first), end = wu_drawn_place(world, frame, last);
    wu_point at = wu_moved_by(&start, line->from_offset);
    for (int i = 0; i < line->points.count; i++) {
        wu_point next = wu_moved_by(&own, wu_to_point(((const wu_vec *)line->points.items)[i]));
        draw_stretch(frame, line, at, next);
        at = next;
    }
    if (line->to) draw_stretch(frame, line, at, wu_moved_by(&end, line->to_offset));
}

static void draw_lines(const wu_world *world, wu_frame *frame) {
    WU_EACH (it, world, &line_component)
        (frame->list->space.eye.on ? draw_in_space : draw_line)(world, frame, it.entity, it.data);
}

void wu_add_line(wu_registry *registry) {
    static const wu_system system = {"drawn_lines", WU_PHASE_CAMERA, light_lines,
                                     .draw = draw_lines};
    wu_add_component(registry, &line_component);
    wu_add_system(registry, &system);
}
