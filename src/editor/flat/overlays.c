// What the editor draws over the world: the grid, the screen, boxes, paths, links and the
// selection.
#include "editor/flat/flat.h"

#include <math.h>

enum { LEAST_GRID_GAP = 8, PIN = 5 };

static const wu_color shadow = {0, 0, 0, 150};

wu_color flat_faint(wu_color color, int alpha) {
    return (wu_color){color.r, color.g, color.b, (uint8_t)alpha};
}

// By its name, so that a type has one colour everywhere.
wu_color flat_color_of(const wu_component *component) {
    static const wu_color colors[] = {
        {255, 112, 102, 255}, {255, 205, 84, 255},  {122, 226, 130, 255}, {92, 214, 232, 255},
        {200, 150, 255, 255}, {255, 146, 208, 255}, {255, 164, 84, 255}};
    unsigned sum = 0;
    for (const char *at = component->type.name; *at; at++) sum = sum * 26 + (unsigned char)*at;
    return colors[sum % WU_COUNT(colors)];
}

void flat_draw_label(wu_pair at, wu_color color, const char *text) {
    wu_pair size = gui_text_size(text);
    gui_fill_box((gui_box){at.x, at.y, size.x + 8, size.y + 2}, (wu_color){16, 17, 22, 205}, 3);
    gui_draw_text((wu_pair){at.x + 4, at.y + 1}, color, 1, text);
}

const char *flat_title_of(wu_arena *arena, const flat_thing *thing) {
    const wu_placement *placed = thing->placed;
    return wu_arena_text(arena, placed->id, strcspn(placed->id, "@"));
}

const flat_thing *flat_next_named(const flat_view *view, wu_name name, int *from) {
    while (name && *from < view->stage.thing_count) {
        const flat_thing *thing = &view->stage.things[(*from)++];
        if (thing->placed->id == name || thing->placed->prefab.name == name) return thing;
    }
    return NULL;
}

static void draw_grid(const flat_view *view) {
    gui_box box = view->canvas.box;
    wu_pair cell = flat_cell_size(view), origin = flat_to_screen(view, flat_layer_origin(view));
    wu_pair gap = {cell.x * view->zoom, cell.y * view->zoom};
    if (fminf(gap.x, gap.y) < LEAST_GRID_GAP || view->stage.map.orientation != WU_ORTHOGONAL)
        return;
    wu_color color = {128, 132, 150, 56};
    for (int i = (int)ceilf((box.x - origin.x) / gap.x), end = i + (int)(box.width / gap.x);
         i <= end; i++)
        gui_fill_box((gui_box){roundf(origin.x + (float)i * gap.x), box.y, 1, box.height}, color,
                     0);
    for (int i = (int)ceilf((box.y - origin.y) / gap.y), end = i + (int)(box.height / gap.y);
         i <= end; i++)
        gui_fill_box((gui_box){box.x, roundf(origin.y + (float)i * gap.y), box.width, 1}, color, 0);
}

static void dim_outside(const flat_view *view) {
    gui_box all = view->canvas.box, map = flat_on_screen(view, flat_whole(view));
    float right = map.x + map.width, bottom = map.y + map.height;
    const gui_box sides[] = {{all.x, all.y, all.width, map.y - all.y},
                             {all.x, bottom, all.width, all.y + all.height - bottom},
                             {all.x, map.y, map.x - all.x, map.height},
                             {right, map.y, all.x + all.width - right, map.height}};
    for (int i = 0; i < WU_COUNT(sides); i++)
        if (sides[i].width > 0 && sides[i].height > 0)
            gui_fill_box(sides[i], flat_faint(gui_color(GUI_CANVAS), 175), 0);
}

static wu_pair middle_of(const flat_view *view, const flat_thing *thing) {
    gui_box box = flat_on_screen(view, thing->bounds);
    return (wu_pair){box.x + box.width / 2, box.y + box.height / 2};
}

static void draw_arrow(wu_pair from, wu_pair to, wu_color color) {
    if (from.x == to.x && from.y == to.y) return;
    gui_draw_line(from, to, flat_faint(shadow, color.a / 2), 3.5f);
    gui_draw_arrow(from, to, color, 1.5f);
}

// A link that all of a prefab's entities have, such as one to the player, would only be clutter.
static void draw_links(const flat_view *view, const flat_thing *thing, const flat_mark *mark,
                       bool is_selected, wu_color color) {
    const wu_asset *base = thing->placed->prefab.base;
    if (!is_selected && base &&
        wu_part_of(base->data, mark->component) ==
            wu_part_of(&thing->placed->prefab, mark->component))
        return;
    for (int i = 0; i < mark->items.count; i++) {
        const flat_thing *other;
        for (int from = 0;
             (other = flat_next_named(view, ((const wu_name *)mark->items.items)[i], &from));)
            draw_arrow(middle_of(view, thing), middle_of(view, other), color);
    }
}

static void draw_mark(const flat_view *view, const flat_thing *thing, const flat_mark *mark,
                      bool is_selected) {
    wu_color color = flat_faint(flat_color_of(mark->component), is_selected ? 255 : 170);
    if (mark->sort == FLAT_LINK) {
        draw_links(view, thing, mark, is_selected, color);
    } else if (mark->sort != FLAT_BOX) {
        wu_pair from = flat_to_screen(view, thing->at);
        for (int i = 0; i < mark->items.count; i++) {
            wu_pair by = flat_pair_of(((const wu_vec *)mark->items.items)[i]);
            wu_pair to = flat_to_screen(view, (wu_pair){thing->at.x + by.x, thing->at.y + by.y});
            draw_arrow(from, to, color);
            from = to;
        }
    } else if (is_selected || (thing->picture.width <= 0 && thing->index >= 0)) {
        gui_box box = flat_on_screen(view, mark->box);
        bool is_small = fminf(mark->box.width, mark->box.height) <= 3 * flat_cell_size(view).x;
        if (!mark->is_drawn && is_small) gui_fill_box(box, flat_faint(color, 40), 0);
        gui_draw_box(box, color, 0, 1);
    }
}

static void draw_pin(wu_pair at, wu_color color) {
    const wu_pair corners[] = {
        {at.x, at.y - PIN}, {at.x + PIN, at.y}, {at.x, at.y + PIN}, {at.x - PIN, at.y}};
    gui_fill_convex(corners, WU_COUNT(corners), color);
    gui_draw_lines(corners, WU_COUNT(corners), true, shadow, 1);
}

static void draw_thing(const flat_view *view, const flat_thing *thing) {
    bool is_selected = view->is_prefab || flat_is_selected(view, thing);
    gui_box box = flat_on_screen(view, thing->bounds);
    if (!is_selected && !view->shown[FLAT_BOXES]) return;
    for (int i = 0; i < thing->mark_count; i++)
        draw_mark(view, thing, &thing->marks[i], is_selected);
    if (is_selected && !view->is_prefab) {
        gui_box around = {box.x - 2, box.y - 2, box.width + 4, box.height + 4};
        gui_draw_box(around, shadow, 2, 4);
        gui_draw_box(around, gui_color(GUI_ACCENT), 2, 2);
    }
    if (is_selected || (thing->picture.width <= 0 && thing->index >= 0))
        draw_pin(flat_to_screen(view, thing->at), is_selected ? gui_color(GUI_ACCENT) : WU_WHITE);
    if (thing->picture.width <= 0 && thing->index >= 0 && !view->is_prefab && view->zoom >= 1) {
        const char *title = flat_title_of(&view->editor->frame, thing);
        bool fits = box.width > gui_text_size(title).x + 12 && box.height > 24;
        if (fits || thing->bounds.width <= 4)
            flat_draw_label(fits ? (wu_pair){box.x + 2, box.y + 2}
                                 : (wu_pair){box.x + box.width / 2 + 8, box.y - 6},
                            gui_color(GUI_TEXT), title);
    }
}

// Those of a Tiled map that are no entities: markers and colliding shapes.
static void draw_objects(const flat_view *view) {
    const bool *taken = view->stage.scene->taken;
    for (int index = 0, number = 0; index < view->stage.map.layer_count; index++) {
        const wu_map_layer *layer = &view->stage.layers[index];
        for (int i = 0; i < layer->object_count; i++, number++) {
            const wu_map_object *object = &layer->objects[i];
            if ((taken && taken[number]) || object->sort == WU_OBJECT_TILE || !layer->visible)
                continue;
            wu_pair corner = flat_pair_of(
                wu_vec_of(layer->offset_x + object->x, layer->offset_y + object->y, 0));
            wu_pair size = flat_pair_of(wu_vec_of(object->width, object->height, 0));
            gui_box box = flat_on_screen(view, (gui_box){corner.x, corner.y, size.x, size.y});
            int count = object->points.count;
            wu_pair *points = WU_NEW(&view->editor->frame, wu_pair, count + 1);
            for (int j = 0; j < count; j++) {
                wu_pair by = flat_pair_of(((const wu_vec *)object->points.items)[j]);
                points[j] = flat_to_screen(view, (wu_pair){corner.x + by.x, corner.y + by.y});
            }
            wu_color color = {205, 210, 225, 210};
            if (count) gui_draw_lines(points, count, object->sort == WU_OBJECT_POLYGON, color, 1);
            else if (size.x > 0) gui_draw_box(box, color, 0, 1);
            else draw_pin((wu_pair){box.x, box.y}, color);
            if (object->name) flat_draw_label((wu_pair){box.x + 6, box.y + 2}, color, object->name);
        }
    }
}

void flat_draw_overlays(flat_view *view) {
    if (!view->is_prefab) dim_outside(view);
    if (view->shown[FLAT_GRID]) draw_grid(view);
    if (view->shown[FLAT_SCREEN] && !view->is_prefab) {
        gui_box screen = flat_on_screen(view, view->stage.screen);
        gui_draw_box(screen, flat_faint(shadow, 70), 0, 3);
        gui_draw_box(screen, flat_faint(WU_WHITE, 190), 0, 1);
    }
    if (view->shown[FLAT_BOXES]) draw_objects(view);
    for (int i = 0; i < view->stage.thing_count; i++) draw_thing(view, &view->stage.things[i]);
    if (view->is_stale || view->stage.is_partial)
        flat_draw_label((wu_pair){view->canvas.box.x + 8, view->canvas.box.y + 8},
                        gui_color(GUI_WARNING),
                        view->is_stale ? "This is the last version that loaded; see Problems."
                                       : "What has errors is left out; see Problems.");
}
