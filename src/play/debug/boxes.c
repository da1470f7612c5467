#include "play/debug/boxes.h"

#include "blocks/combat/combat.h"
#include "blocks/physics/physics.h"
#include "data/kind.h"
#include "logic/machines.h"
#include "play/debug/wires.h"
#include "script/script.h"
#include "world/draw_shapes.h"
#include "world/draw_text.h"
#include "world/orientation.h"

#include <math.h>
#include <stdlib.h>

enum { TILE, ONE_WAY, LADDER, SOLID, BODY, TRIGGER, HURT, HIT };

const wu_box_sort wu_box_sorts[] = {
    [TILE] = {"tile", {120, 170, 255, 150}},
    [ONE_WAY] = {"one-way", {90, 235, 235, 255}},
    [LADDER] = {"ladder", {220, 160, 90, 255}},
    [SOLID] = {"solid", {150, 190, 255, 255}},
    [BODY] = {"body", {110, 255, 120, 255}},
    [TRIGGER] = {"trigger", {255, 225, 80, 255}},
    [HURT] = {"hurt", {225, 130, 255, 255}},
    [HIT] = {"hit", {255, 80, 80, 255}},
    {NULL},
};

// In a crowd, more than this would hide the game and each other.
enum { MOST_LABELS = 100, METRES_SHOWN = 16 };

typedef struct {
    const wu_world *world;
    wu_frame frame;
    wu_rect screen;
    double zoom;
    int scale, down;
    wu_wire_pen wires; // in 3D
} view;

static const wu_draw_style box_style = {0}, label_style = {.depth = 1};

static float window_place(const view *view, int axis, wu_fixed at) {
    double pixels = wu_to_double(at - wu_whole(axis ? view->frame.top : view->frame.left));
    pixels -= axis ? view->frame.inset.y : view->frame.inset.x;
    return (float)round(pixels * view->frame.zoom * view->zoom +
                        (axis ? view->screen.y : view->screen.x));
}

// What lies beyond the game's screen is cut off.
static void outline(const view *view, wu_box box, int sort, bool round) {
    if (view->down < 0) {
        wu_draw_wires(&view->wires, &(wu_piece){box}, wu_box_sorts[sort].color);
        return;
    }
    wu_rect screen = view->screen;
    float left = window_place(view, WU_X, box.min.x), right = window_place(view, WU_X, box.max.x);
    float top = window_place(view, WU_Y, box.min.y), bottom = window_place(view, WU_Y, box.max.y);
    float x = fmaxf(left, (float)screen.x), y = fmaxf(top, (float)screen.y);
    float width = fminf(right, (float)(screen.x + screen.width)) - x;
    float height = fminf(bottom, (float)(screen.y + screen.height)) - y;
    if (width <= 0 || height <= 0) return;
    wu_draw_list *list = view->frame.list;
    wu_color color = wu_box_sorts[sort].color, wash = {color.r, color.g, color.b, 36};
    float line = (float)view->scale, across = fminf(right - left, bottom - top);
    if (round) {
        wu_draw_ellipse(list, &box_style, (left + right - across) / 2, (top + bottom - across) / 2,
                        across, across, line, color);
        return;
    }
    wu_draw_rectangle(list, &box_style, x, y, width, height, 0, wash);
    wu_draw_rectangle(list, &box_style, x, y, width, height, line, color);
}

static void draw_piece(void *context, const wu_piece *piece) {
    const view *view = context;
    if (piece->entity.generation || piece->heights) return;
    int sort = piece->sorts & WU_SOLID ? TILE : piece->sorts & WU_ONE_WAY ? ONE_WAY : LADDER;
    if (view->down < 0) {
        wu_draw_wires(&view->wires, piece, wu_box_sorts[sort].color);
        return;
    }
    wu_box box = piece->box;
    outline(view, box, sort, false);
    if (wu_is_ramp(piece))
        wu_draw_line(view->frame.list, &box_style, window_place(view, WU_X, box.min.x),
                     window_place(view, WU_Y, box.min.y + piece->sunk[0]),
                     window_place(view, WU_X, box.max.x),
                     window_place(view, WU_Y, box.min.y + piece->sunk[1]), (float)view->scale * 2,
                     wu_box_sorts[SOLID].color);
}

// From the space as the last tick left it: asking for it afresh would write to the world.
static void draw_tiles(view *view) {
    const wu_physics *physics =
        wu_get(view->world, wu_scene_entity(view->world), &wu_physics_component);
    if (!physics) return;
    wu_rect size = wu_screen(view->world);
    size.width = (int)ceil(size.width / view->frame.zoom + view->frame.inset.x);
    size.height = (int)ceil(size.height / view->frame.zoom + view->frame.inset.y);
    int64_t left = view->frame.left, top = view->frame.top;
    wu_box region = {wu_vec_of(wu_whole(left), wu_whole(top), -WU_ONE),
                     wu_vec_of(wu_whole(left + size.width), wu_whole(top + size.height), WU_ONE)};
    if (view->down < 0) {
        const wu_eye *eye = &view->frame.outlook.eye;
        wu_vec half = wu_vec_of(wu_whole(METRES_SHOWN / 2), wu_whole(METRES_SHOWN / 2),
                                wu_whole(METRES_SHOWN / 2));
        wu_vec middle = wu_vec_add(
            eye->position,
            wu_from_point(wu_point_times(eye->forward, eye->span > 0 ? 0 : METRES_SHOWN / 2.0f)));
        region = (wu_box){wu_vec_subtract(middle, half), wu_vec_add(middle, half)};
    }
    wu_visit(&(wu_probe){&physics->space, UINT32_MAX, UINT32_MAX}, &region, draw_piece, view);
}

// Where the entity is drawn in this frame.
static wu_vec place_of(const view *view, wu_entity entity) {
    const wu_transform *transform = wu_get(view->world, entity, &wu_transform_component);
    if (view->down < 0) return wu_drawn_position(&view->frame, transform);
    return wu_vec_of(wu_whole(wu_pixel_of(&view->frame, transform, WU_X)),
                     wu_whole(wu_pixel_of(&view->frame, transform, WU_Y)), 0);
}

// Every component that is a box has the fields "size" and "offset".
static wu_box box_of(const view *view, wu_entity entity, const wu_component *component) {
    const char *data = wu_get(view->world, entity, component);
    const wu_vec *size = (const wu_vec *)(data + wu_field_named(&component->type, "size")->offset);
    const wu_vec *offset =
        (const wu_vec *)(data + wu_field_named(&component->type, "offset")->offset);
    wu_vec place = place_of(view, entity);
    return wu_box_on(&place, offset, size, view->down);
}

static void draw_all(const view *view, const wu_component *component, int sort) {
    WU_EACH (it, view->world, component) {
        bool round = sort == TRIGGER && ((const wu_trigger *)it.data)->shape == WU_TRIGGER_CIRCLE;
        outline(view, box_of(view, it.entity, component), sort, round);
    }
}

static void draw_area(const view *view, wu_entity entity, const wu_area *area, int sort) {
    const wu_transform *transform = wu_get(view->world, entity, &wu_transform_component);
    wu_vec lag = wu_vec_subtract(place_of(view, entity), transform->position);
    wu_box box = wu_box_of_area(view->world, entity, area);
    outline(view, (wu_box){wu_vec_add(box.min, lag), wu_vec_add(box.max, lag)}, sort, false);
}

static void draw_combat(const view *view) {
    WU_EACH (it, view->world, &wu_hurtbox_component) {
        const wu_hurtbox *box = it.data;
        if (box->active) draw_area(view, it.entity, &box->area, HURT);
    }
    WU_EACH (it, view->world, &wu_hitbox_component) {
        const wu_hitbox *box = it.data;
        if (box->active) draw_area(view, it.entity, &box->area, HIT);
    }
}

// False if it has none, or is out of sight.
static bool draw_label(const view *view, wu_entity entity, wu_buffer *text) {
    wu_vec place = place_of(view, entity);
    float x = window_place(view, WU_X, place.x), y = window_place(view, WU_Y, place.y);
    if (view->down < 0) {
        wu_pair at;
        wu_vec way = wu_vec_subtract(place, view->frame.outlook.eye.position);
        if (wu_vec_length(way) > wu_whole(METRES_SHOWN) || !wu_wire_place(&view->wires, place, &at))
            return false;
        x = roundf(at.x);
        y = roundf(at.y);
    }
    wu_rect screen = view->screen;
    if (x < (float)screen.x || x > (float)(screen.x + screen.width) || y < (float)screen.y ||
        y > (float)(screen.y + screen.height))
        return false;
    const wu_identity *identity = wu_get(view->world, entity, &wu_identity_component);
    text->length = 0;
    if (identity && identity->name) wu_buffer_format(text, "%s", identity->name);
    if (text->length && wu_get(view->world, entity, &wu_machines_component))
        wu_buffer_format(text, "\n");
    wu_machine_states(view->world, entity, text);
    wu_name state = wu_script_state(view->world, entity);
    if (state) wu_buffer_format(text, "%sscript: %s", text->length ? "\n" : "", state);
    if (!text->length) return false;
    wu_text_style style = {
        {255, 255, 255, 255}, {0, 0, 0, 255}, view->scale, WU_ALIGN_CENTER, .font = &wu_mono_font};
    wu_draw_text(view->frame.list, &label_style, &style, x, y + (float)(2 * view->scale),
                 text->bytes);
    return true;
}

static void draw_labels(const view *view) {
    wu_buffer text = {0};
    int drawn = 0;
    WU_EACH (it, view->world, &wu_transform_component)
        if (drawn < MOST_LABELS) drawn += draw_label(view, it.entity, &text);
    free(text.bytes);
}

void wu_draw_boxes(const wu_world *world, wu_fixed between, wu_rect screen, int scale,
                   wu_draw_list *list) {
    view view = {world,  wu_world_aim(world, between, list),
                 screen, (double)screen.width / wu_screen(world).width,
                 scale,  wu_down_in(world)};
    view.wires = (wu_wire_pen){&view.frame, screen, (float)scale};
    // A bright game would drown the lines.
    wu_fill_pixels(list, &box_style, screen.x, screen.y, screen.x + screen.width,
                   screen.y + screen.height, (wu_color){0, 0, 16, 80});
    draw_tiles(&view);
    draw_all(&view, &wu_ladder_component, LADDER);
    draw_all(&view, &wu_solid_component, SOLID);
    draw_all(&view, &wu_trigger_component, TRIGGER);
    draw_all(&view, &wu_body_component, BODY);
    draw_combat(&view);
    draw_labels(&view);
}
