// A widget that shows the rooms visited so far as a model seen from above, which the player turns.
#include "base/maths.h"
#include "base/sort.h"
#include "blocks/rooms/rooms.h"
#include "blocks/stock.h"
#include "blocks/ui/pen.h"
#include "world/draw_shapes.h"
#include "world/orientation.h"

#include <math.h>
#include <stdlib.h>

enum { WIDTH = 120, HEIGHT = 80, TURN_STEP = 15 };

typedef struct {
    wu_name style;
    int32_t turn, tilt;
    float stretch, largest_scale;
    bool all;
    wu_name marks;
} room_map;

static const wu_field room_map_fields[] = {
    WU_FIELD(room_map, turn, .initial = "30", .range = {-360, 360}, .unit = "degrees",
             .help = "The side that it is seen from; at 0 north is up. Left and right change it."),
    WU_FIELD(room_map, tilt, .initial = "35", .range = {0, 90}, .unit = "degrees",
             .help = "From how far above; 90 gives a ground plan."),
    WU_FIELD(room_map, stretch, .initial = "1", .range = {0, 16},
             .help = "Multiplies heights, to part the storeys."),
    WU_FIELD(room_map, largest_scale, .initial = "3", .range = {0.01, 1000},
             .help = "The most units that a metre takes, while few rooms are known."),
    WU_FIELD(room_map, all, .help = "It also shows, faintly, the rooms that were not visited."),
    WU_FIELD(room_map, marks, .initial = "\"player\"", .help = "The entity whose place it marks."),
    WU_STYLE_FIELD,
};
static const wu_component room_map_component = {
    {WU_STRUCT("room_map", room_map, room_map_fields), .check = wu_need_theme,
     .help = "A map of the visited rooms, with marks at the accesses that lead on to others."},
    .needs = {&wu_widget_component},
    .role = "widget",
};

typedef struct {
    const wu_pen *pen;
    const wu_laid *laid;
    wu_vec origin;
    wu_point right, down, back; // the first two in pixels for each metre
    wu_pair at;                 // of the origin
} chart;

static wu_pair along(const chart *chart, wu_vec way) {
    return (wu_pair){wu_dot(wu_to_point(way), chart->right), wu_dot(wu_to_point(way), chart->down)};
}

static wu_pair charted(const chart *chart, wu_vec place) {
    wu_pair way = along(chart, wu_vec_subtract(place, chart->origin));
    return (wu_pair){chart->at.x + way.x, chart->at.y + way.y};
}

typedef struct {
    const wu_room *room;
    wu_box box;
    float nearness;
    bool visited;
} slab;

typedef WU_ARRAY(slab) slabs;

static void aim(chart *chart, const room_map *map) {
    float sine = (float)wu_sine(map->turn), cosine = (float)wu_cosine(map->turn);
    float steep = (float)wu_sine(map->tilt), flat = (float)wu_cosine(map->tilt);
    chart->right = wu_point_of(cosine, 0, -sine);
    chart->down = wu_point_of(sine * steep, -flat * map->stretch, cosine * steep);
    chart->back = wu_point_of(sine, 0, cosine);
}

static void fit(chart *chart, const slabs *shown, wu_rect box, float largest_scale) {
    wu_extent whole = WU_NO_EXTENT;
    for (int i = 0; i < 8 * shown->count; i++) {
        const wu_box *it = &shown->items[i / 8].box;
        wu_pair at =
            charted(chart, wu_vec_of((i & 1 ? it->max : it->min).x, (i & 2 ? it->max : it->min).y,
                                     (i & 4 ? it->max : it->min).z));
        wu_extend(&whole, wu_point_of(at.x, at.y, 0));
    }
    wu_point size = wu_point_subtract(whole.max, whole.min);
    wu_point middle = wu_point_mix(whole.min, whole.max, 0.5f);
    float scale = fminf(largest_scale, 0.96f * fminf((float)box.width / fmaxf(size.x, 1),
                                                     (float)box.height / fmaxf(size.y, 1)));
    chart->right = wu_point_times(chart->right, scale);
    chart->down = wu_point_times(chart->down, scale);
    chart->at = (wu_pair){(float)box.x + (float)box.width / 2 - middle.x * scale,
                          (float)box.y + (float)box.height / 2 - middle.y * scale};
}

static wu_color shaded(const chart *chart, wu_color color, float light, float alpha) {
    return (wu_color){(uint8_t)((float)color.r * light), (uint8_t)((float)color.g * light),
                      (uint8_t)((float)color.b * light),
                      (uint8_t)((float)color.a * alpha * chart->laid->opacity)};
}

static void draw_face(const chart *chart, wu_box face, int axis, wu_color color) {
    wu_pair edges[2], corner = charted(chart, face.min);
    for (int i = 0; i < 2; i++) {
        wu_vec edge = {0};
        int other = (axis + 1 + i) % WU_AXES;
        edge.axis[other] = wu_box_side(&face, other);
        edges[i] = along(chart, edge);
    }
    *wu_draw_quad(chart->pen->list, &chart->pen->style) = (wu_quad){
        corner.x, corner.y, edges[0].x, edges[0].y, edges[1].x, edges[1].y, .color = color};
}

static void draw_rim(const chart *chart, wu_box floor, wu_color color) {
    wu_pair corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = charted(chart, wu_vec_of((i == 1 || i == 2 ? floor.max : floor.min).x,
                                              floor.max.y, (i < 2 ? floor.min : floor.max).z));
    for (int i = 0; i < 4; i++)
        wu_draw_line(chart->pen->list, &chart->pen->style, corners[i].x, corners[i].y,
                     corners[(i + 1) % 4].x, corners[(i + 1) % 4].y, 1, color);
}

// A floor with some thickness, and the two far walls as glass.
static void draw_slab(const chart *chart, const slab *it, bool current, bool on_level) {
    const wu_style *style = &chart->laid->style;
    wu_color color = it->room->file->color.a ? it->room->file->color
                                             : wu_color_of(chart->pen->tree->theme, style->color);
    float alpha = !it->visited ? 0.12f : on_level ? 0.95f : 0.22f, light = current ? 1 : 0.78f;
    wu_box floor = it->box;
    floor.max.y = floor.min.y;
    floor.min.y -= it->room->file->grid.y / 4;
    for (int axis = WU_X; axis <= WU_Z; axis += 2) {
        wu_side near = (wu_side)(2 * axis + (chart->back.axis[axis] > 0));
        float shade = light * (axis ? 0.62f : 0.45f);
        draw_face(chart, wu_face_of_box(it->box, wu_opposite_side(near)), axis,
                  shaded(chart, color, shade + 0.2f, alpha * (current ? 0.4f : 0.16f)));
        draw_face(chart, wu_face_of_box(floor, near), axis, shaded(chart, color, shade, alpha));
    }
    draw_face(chart, wu_face_of_box(floor, WU_UPWARD), WU_Y, shaded(chart, color, light, alpha));
    draw_rim(chart, floor, shaded(chart, color, on_level ? 0.35f : 1, on_level ? 1 : 0.3f));
}

static void draw_dot(const chart *chart, wu_pair at, float side, wu_color color) {
    const wu_pen *pen = chart->pen;
    for (int rim = 1; rim >= 0; rim--) {
        float whole = (side + 2 * (float)rim) * (float)pen->tree->scale;
        wu_draw_ellipse(pen->list, &pen->style, at.x - whole / 2, at.y - whole / 2, whole, whole, 0,
                        shaded(chart, color, rim ? 0.1f : 1, 1));
    }
}

static void draw_ways_on(const chart *chart, const wu_plan *plan, const wu_room *room) {
    const wu_world *world = chart->pen->tree->world;
    const wu_access *accesses = room->accesses.items;
    for (const wu_access *it = accesses; it < accesses + room->accesses.count; it++) {
        if (it->leads_to < 0 || wu_was_room_visited(world, &plan->rooms[it->leads_to])) continue;
        wu_vec at = wu_vec_of(wu_box_middle(&it->face, WU_X), it->face.min.y,
                              wu_box_middle(&it->face, WU_Z));
        draw_dot(chart, charted(chart, at), 3,
                 wu_color_of(chart->pen->tree->theme, chart->laid->style.accent));
    }
}

static void draw_mark(const chart *chart, wu_name name) {
    const wu_world *world = chart->pen->tree->world;
    wu_entity entity = name ? wu_find_name(world, name) : WU_NOBODY;
    const wu_transform *transform = wu_get(world, entity, &wu_transform_component);
    if (!transform) return;
    wu_pair at = charted(chart, transform->position);
    wu_pair ahead = along(chart, wu_turned(wu_vec_of(0, 0, WU_ONE), wu_turn_of(world, entity)));
    float reach = 4.5f * (float)chart->pen->tree->scale / fmaxf(hypotf(ahead.x, ahead.y), 1e-6f);
    draw_dot(chart, (wu_pair){at.x + ahead.x * reach, at.y + ahead.y * reach}, 2, WU_WHITE);
    draw_dot(chart, at, 5, WU_WHITE);
}

// Lower floors first, and of two on one level, the farther.
static int compare_slabs(const void *one, const void *other) {
    const slab *a = one, *b = other;
    if (a->box.min.y != b->box.min.y) return a->box.min.y < b->box.min.y ? -1 : 1;
    return (a->nearness > b->nearness) - (a->nearness < b->nearness);
}

static slabs slabs_shown(const chart *chart, const wu_plan *plan, bool all) {
    slabs shown = {0};
    for (const wu_room *room = plan->rooms; room < plan->rooms + plan->room_count; room++) {
        bool visited = wu_was_room_visited(chart->pen->tree->world, room);
        for (int i = 0; (visited || all) && i < room->shape.count; i++) {
            wu_box box = ((const wu_room_box *)room->shape.items)[i].box;
            float nearness =
                wu_dot(wu_to_point(wu_vec_subtract(box.min, chart->origin)), chart->back);
            *WU_PUSH(&shown) = (slab){room, box, nearness, visited};
        }
    }
    slab *spare = wu_alloc(sizeof *spare * (shown.count + 1));
    wu_sort(shown.items, shown.count, sizeof *spare, compare_slabs, spare);
    free(spare);
    return shown;
}

static void draw(const wu_pen *pen, const wu_laid *laid, wu_rect box) {
    const room_map *map = laid->data;
    const wu_world *world = pen->tree->world;
    const wu_plan *plan = wu_plan_of(world);
    if (!plan || !plan->room_count || pen->words) return;
    chart chart = {pen, laid, plan->rooms[0].site.at};
    aim(&chart, map);
    slabs shown = slabs_shown(&chart, plan, map->all);
    if (!shown.count) return;
    fit(&chart, &shown, box, map->largest_scale * (float)pen->tree->scale);
    // The rooms that the marked one's height passes through are drawn last, over the fainter rest.
    const wu_transform *marked = wu_get(
        world, map->marks ? wu_find_name(world, map->marks) : WU_NOBODY, &wu_transform_component);
    for (int on_level = 0; on_level < 2; on_level++)
        for (const slab *it = shown.items; it < shown.items + shown.count; it++) {
            bool current = it->room == wu_current_room(world);
            const wu_box *bounds = &it->room->bounds;
            if (on_level ==
                (!marked || current ||
                 (bounds->min.y <= marked->position.y && marked->position.y < bounds->max.y)))
                draw_slab(&chart, it, current, on_level);
        }
    for (const wu_room *room = plan->rooms; room < plan->rooms + plan->room_count; room++)
        if (wu_was_room_visited(world, room)) draw_ways_on(&chart, plan, room);
    draw_mark(&chart, map->marks);
    free(shown.items);
}

static wu_size measure(const wu_widget_tree *tree, const wu_laid *laid, int width) {
    return (wu_size){WIDTH * tree->scale, HEIGHT * tree->scale};
}

static void adjust(wu_world *world, wu_entity entity, int way) {
    room_map *map = wu_get(world, entity, &room_map_component);
    map->turn = (map->turn + way * TURN_STEP) % 360;
    wu_tell_adjusted(world, entity, NULL, map->turn);
}

void wu_add_room_map(wu_registry *registry) {
    static const wu_widget_kind kind = {&room_map_component, measure, draw, .adjust = adjust};
    wu_add_widget_kind(registry, &kind);
}
