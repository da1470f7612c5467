// A rectangle, an ellipse or a line, for a game that has no art yet or wants none.
#include "blocks/stock.h"
#include "blocks/view/clip_mask.h"
#include "blocks/view/sprite.h"
#include "world/draw_shapes.h"
#include "world/frame.h"
#include "world/looks.h"
#include "world/world.h"

typedef struct {
    int32_t form, depth;
    wu_vec size;
    wu_list points;
    wu_pair offset;
    wu_color color;
    float thickness;
    bool additive, on_screen, visible;
} shape;

enum { RECTANGLE, ELLIPSE, LINE };
static const wu_type form_type = {WU_ENUM("rectangle", "ellipse", "line")};

static const wu_field shape_fields[] = {
    WU_FIELD_OF(shape, form, &form_type, .help = "What is drawn."),
    WU_FIELD(shape, size, .initial = "[16, 16]", .range = {0, 1e6}, .unit = "px", .fitted = true,
             .help = "Of a rectangle or ellipse, which stands on the entity as a body does."),
    WU_FIELD_OF(shape, points, &wu_vec_list_type, .range = {-1e6, 1e6}, .unit = "px",
                .fitted = true, .help = "What a line joins, from the entity."),
    WU_FIELD(shape, offset, .unit = "px", .help = "Moves it."),
    WU_FIELD(shape, color, .initial = "\"#fff\"", .help = "Its colour."),
    WU_FIELD(shape, thickness, .range = {0, 1000}, .unit = "px",
             .help = "Of its line or border; 0 fills it."),
    WU_FIELD(shape, additive, .help = "Adds its light to what is behind it."),
    WU_FIELD(shape, on_screen,
             .help = "The entity's place is on the screen, whatever the camera does."),
    WU_FIELD(shape, depth, .help = "Higher is in front."),
    WU_FIELD(shape, visible, .initial = "true", .help = "Whether it is drawn."),
};
static const wu_component shape_component = {
    {WU_STRUCT("shape", shape, shape_fields), .help = "A rectangle, an ellipse or a line."},
};

bool wu_is_hidden(const wu_world *world, wu_entity entity) {
    const wu_sprite *sprite = wu_get(world, entity, &wu_sprite_component);
    const shape *shape = wu_get(world, entity, &shape_component);
    return (sprite || shape) && !(sprite && sprite->visible) && !(shape && shape->visible);
}

static float pixels(wu_fixed length) {
    return (float)wu_to_double(length);
}

static void draw_shape(wu_draw_list *list, const wu_draw_style *style, const shape *shape, float x,
                       float y) {
    const wu_vec *points = shape->points.items;
    float width = pixels(shape->size.x), height = pixels(shape->size.y);
    if (shape->form != LINE)
        (shape->form == ELLIPSE ? wu_draw_ellipse : wu_draw_rectangle)(
            list, style, x - width / 2, y - height, width, height, shape->thickness, shape->color);
    for (int i = 1; shape->form == LINE && i < shape->points.count; i++)
        wu_draw_line(list, style, x + pixels(points[i - 1].x), y + pixels(points[i - 1].y),
                     x + pixels(points[i].x), y + pixels(points[i].y), shape->thickness,
                     shape->color);
}

static void draw_shapes(const wu_world *world, wu_frame *frame) {

    bool sort_by_y = wu_environment_of(world)->sort_by_y;
    WU_EACH (it, world, &shape_component) {
        const shape *shape = it.data;
        if (!shape->visible || wu_get(world, it.entity, &wu_blinked_component)) continue;
        wu_pair places[2];
        for (int i = 0, count = wu_begin_entity(world, frame, it.entity, !shape->on_screen, places);
             i < count; i++) {
            wu_pair at = places[i];
            wu_draw_style style = {NULL, shape->depth, sort_by_y ? at.y : 0, shape->additive};
            style.look.glows = shape->on_screen;
            wu_dress(world, it.entity, frame->list, &style);
            draw_shape(frame->list, &style, shape, at.x + shape->offset.x, at.y + shape->offset.y);
        }
    }
}

void wu_add_shape(wu_registry *registry) {
    static const wu_system system = {"shapes", WU_PHASE_ANIMATE, .draw = draw_shapes};
    wu_add_component(registry, &shape_component);
    wu_add_system(registry, &system);
}
