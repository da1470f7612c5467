// Between the world and the screen: panning, zooming and snapping.
#include "editor/flat/flat.h"

#include "world/draw_map.h"

#include <math.h>

static const float zooms[] = {0.125f, 0.25f, 0.375f, 0.5f, 0.75f, 1, 1.5f, 2, 3, 4, 6, 8, 12, 16};
const char *const flat_snappings[] = {"Cell", "Half a cell", "Quarter", "Pixel", NULL};

enum { BY_PIXEL = 3, USUAL_CELL = 16 };

static wu_pair origin_of(const flat_view *view) {
    gui_box box = view->canvas.box;
    return (wu_pair){roundf(box.x + box.width / 2 - view->middle.x * view->zoom),
                     roundf(box.y + box.height / 2 - view->middle.y * view->zoom)};
}

wu_pair flat_to_screen(const flat_view *view, wu_pair place) {
    wu_pair origin = origin_of(view);
    return (wu_pair){origin.x + place.x * view->zoom, origin.y + place.y * view->zoom};
}

wu_pair flat_to_world(const flat_view *view, wu_pair at) {
    wu_pair origin = origin_of(view);
    return (wu_pair){(at.x - origin.x) / view->zoom, (at.y - origin.y) / view->zoom};
}

gui_box flat_on_screen(const flat_view *view, gui_box box) {
    wu_pair corner = flat_to_screen(view, (wu_pair){box.x, box.y});
    return (gui_box){corner.x, corner.y, box.width * view->zoom, box.height * view->zoom};
}

static int step_below(float zoom) {
    int step = 0;
    while (step + 1 < WU_COUNT(zooms) && zooms[step + 1] <= zoom) step++;
    return step;
}

void flat_zoom_by(flat_view *view, int steps, wu_pair about) {
    float zoom = zooms[wu_clamp(step_below(view->zoom) + steps, 0, WU_COUNT(zooms) - 1)];
    view->middle.x = about.x + (view->middle.x - about.x) * view->zoom / zoom;
    view->middle.y = about.y + (view->middle.y - about.y) * view->zoom / zoom;
    view->zoom = zoom;
}

void flat_look_at(flat_view *view, gui_box box) {
    float across = view->canvas.box.width / (box.width + USUAL_CELL);
    float down = view->canvas.box.height / (box.height + USUAL_CELL);
    view->zoom = zooms[step_below(fminf(fminf(across, down), 8))];
    view->middle = (wu_pair){box.x + box.width / 2, box.y + box.height / 2};
}

gui_box flat_whole(const flat_view *view) {
    const flat_stage *stage = &view->stage;
    if (view->is_prefab && stage->thing_count) {
        gui_box box = flat_around(stage->things->bounds, (gui_box){-16, -24, 32, 32});
        for (int i = 0; i < stage->things->mark_count; i++)
            box = flat_around(box, stage->things->marks[i].box);
        return box;
    }
    if (!stage->map.width) return stage->screen;
    wu_rect map = wu_map_picture(&stage->map, true);
    return flat_around(stage->screen,
                       (gui_box){(float)map.x, (float)map.y, (float)map.width, (float)map.height});
}

void flat_steer(flat_view *view) {
    static const float farthest = 4e6f; // beyond it, floats miss pixels
    const gui_mouse *mouse = &view->canvas.mouse;
    bool right_pans = view->tool == FLAT_SELECT || view->tool > FLAT_PICKER;
    if (mouse->dragging[GUI_MIDDLE] || (right_pans && mouse->dragging[GUI_RIGHT]) ||
        (mouse->dragging[GUI_LEFT] && gui_held("Space") && !view->drag.sort)) {
        view->middle.x -= mouse->moved.x / view->zoom;
        view->middle.y -= mouse->moved.y / view->zoom;
        gui_set_cursor(GUI_MOVE);
    }
    float sideways = mouse->wheel.x + (mouse->shift ? mouse->wheel.y : 0);
    view->middle.x -= sideways * 64 / view->zoom;
    if (mouse->wheel.y != 0 && !mouse->shift)
        flat_zoom_by(view, mouse->wheel.y > 0 ? 1 : -1, flat_to_world(view, mouse->at));
    view->middle.x = fmaxf(-farthest, fminf(view->middle.x, farthest));
    view->middle.y = fmaxf(-farthest, fminf(view->middle.y, farthest));
    if (view->canvas.hovered || view->canvas.active) view->cursor = flat_to_world(view, mouse->at);
}

wu_pair flat_cell_size(const flat_view *view) {
    const wu_tileset *tileset = flat_tileset(view);
    const wu_map *map = &view->stage.map;
    if (tileset) return (wu_pair){(float)tileset->width, (float)tileset->height};
    return map->tile_width ? (wu_pair){(float)map->tile_width, (float)map->tile_height}
                           : (wu_pair){USUAL_CELL, USUAL_CELL};
}

wu_pair flat_snapped(const flat_view *view, wu_pair place) {
    wu_pair step = {1, 1}, cell = flat_cell_size(view);
    float share = (float)(1 << view->snapping);
    if (view->snapping != BY_PIXEL && !view->canvas.mouse.control)
        step = (wu_pair){cell.x / share, cell.y / share};
    return (wu_pair){roundf(roundf(place.x / step.x) * step.x),
                     roundf(roundf(place.y / step.y) * step.y)};
}
