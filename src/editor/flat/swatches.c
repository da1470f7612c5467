// Pictures of a tileset's characters. They are laid far apart in a scene with the components of the
// one that is edited, so that they have its palettes, and entities show too.
#include "editor/flat/flat.h"

#include "world/frame.h"

#include <math.h>
#include <stdlib.h>

enum { ACROSS = 12, ROOM = 64 }; // characters in a row; and at least this many pixels for each

static json_t *sample_scene(const flat_view *view, int gap) {
    const wu_tileset *tileset = flat_tileset(view);
    int count = tileset->symbols.count;
    wu_cells cells =
        wu_cut_cells(&(wu_cells){0}, (wu_rect){0, 0, ACROSS * gap, (count / ACROSS + 1) * gap});
    for (int i = 0; i < count; i++)
        cells.items[(i / ACROSS * gap + gap - 2) * cells.width + i % ACROSS * gap + gap / 2] =
            flat_character_of(tileset, i);
    json_t *root = view->draft->root;
    json_t *scene = json_pack("{sO*sO*sss[o]}", "extends", json_object_get(root, "extends"),
                              "components", json_object_get(root, "components"), "tileset",
                              view->stage.tileset_path, "layers", wu_rows_of(&cells));
    free(cells.items);
    return scene;
}

static gui_box within(gui_box box, gui_box room) {
    return flat_between((wu_pair){fmaxf(box.x, room.x), fmaxf(box.y, room.y)},
                        (wu_pair){fminf(box.x + box.width, room.x + room.width),
                                  fminf(box.y + box.height, room.y + room.height)});
}

static void measure(flat_swatches *swatches, const flat_stage *stage, const wu_tileset *tileset,
                    int gap) {
    wu_pair size = {(float)tileset->width, (float)tileset->height};
    swatches->parts.count = swatches->cells.count = 0;
    for (int i = 0, placed = 0; i < tileset->symbols.count; i++) {
        int column = i % ACROSS * gap, row = i / ACROSS * gap, middle = column + gap / 2;
        gui_box room = {(float)column * size.x, (float)row * size.y, (float)gap * size.x,
                        (float)gap * size.y};
        gui_box cell = {(float)middle * size.x, (float)(row + gap - 2) * size.y, size.x, size.y};
        const wu_tile *tile = &tileset->tiles[i + 1];
        gui_box part = flat_around(cell, (gui_box){cell.x + tile->offset_x,
                                                   cell.y + size.y + tile->offset_y - tile->height,
                                                   tile->width, tile->height});
        if (tileset->entities[i] && placed < stage->thing_count)
            part = flat_around(part, stage->things[placed++].picture);
        *WU_PUSH(&swatches->cells) = cell;
        *WU_PUSH(&swatches->parts) = within(part, room);
    }
}

void flat_update_swatches(flat_view *view) {
    flat_swatches *swatches = &view->swatches;
    const wu_tileset *tileset = flat_tileset(view);
    if (!tileset || view->is_stale) return;
    if (swatches->generation == view->generation && swatches->tileset == tileset) return;
    if (gui_is_busy() && swatches->parts.count == tileset->symbols.count) return;
    swatches->generation = view->generation;
    swatches->tileset = tileset;
    int gap = (int)wu_clamp(ROOM / wu_min(tileset->width, tileset->height) + 1, 3, 16);
    flat_stage stage = {0};
    if (flat_set_stage(&stage, view->editor, sample_scene(view, gap))) {
        measure(swatches, &stage, tileset, gap);
        flat_switch_system(&stage, "lights", false);
        flat_switch_system(&stage, "shaders", false);
        wu_draw_list list = {0};
        wu_world_draw_area(stage.world, wu_map_bounds(&stage.map), &list);
        list.background = (wu_color){0};
        if (!editor_render(view->editor, &swatches->picture, &list)) swatches->parts.count = 0;
        wu_draw_list_free(&list);
    }
    flat_clear_stage(&stage);
}

void flat_free_swatches(flat_view *view) {
    editor_free_picture(view->editor, &view->swatches.picture);
    free(view->swatches.parts.items);
    free(view->swatches.cells.items);
}

void flat_draw_tile(const flat_view *view, uint32_t character, gui_box cell, wu_color tint) {
    const flat_swatches *swatches = &view->swatches;
    int symbol = flat_symbol_of(flat_tileset(view), character);
    if (symbol < 0 || symbol >= swatches->parts.count) return;
    gui_box part = swatches->parts.items[symbol], own = swatches->cells.items[symbol];
    float scale = cell.width / own.width;
    gui_draw_part(&swatches->picture, part,
                  (gui_box){cell.x + (part.x - own.x) * scale, cell.y + (part.y - own.y) * scale,
                            part.width * scale, part.height * scale},
                  tint);
}
