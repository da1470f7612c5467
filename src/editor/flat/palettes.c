// The panes from which tiles and prefabs are chosen.
#include "editor/flat/flat.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { TILE_SIDE = 38 };

void flat_take_brush(flat_view *view, wu_brush brush) {
    free(view->brush.cells.items);
    view->brush = brush;
    if (view->tool != FLAT_RECTANGLE && view->tool != FLAT_FILL && view->tool != FLAT_REPEAT)
        view->tool = FLAT_BRUSH;
}

static const char *describe_tile(const flat_view *view, int symbol) {
    const wu_tileset *tileset = flat_tileset(view);
    const wu_tile *tile = &tileset->tiles[symbol + 1];
    const wu_asset *base =
        tileset->entities[symbol] ? tileset->entities[symbol]->prefab.base : NULL;
    const char *key = ((const wu_entry *)tileset->symbols.items)[symbol].key;
    const json_t *source = json_object_get(
        json_object_get(wu_draft_of(view->editor->workspace, view->stage.tileset_path)->root,
                        "tiles"),
        key);
    const char *clip =
        json_string_value(json_is_string(source) ? source : json_object_get(source, "clip"));
    return wu_arena_format(
        &view->editor->frame, "%s  %s%s%s%s%s%s%s", key, clip ? clip : "",
        tile->surface.solid ? "\nSolid" : "", tile->surface.one_way ? "\nSolid from above" : "",
        tile->surface.ladder ? "\nA ladder" : "", tile->tiling ? "\nFollows its neighbours" : "",
        base ? "\nPlaces " : "", base ? base->path : "");
}

static bool is_in_brush(const flat_view *view, uint32_t character) {
    for (int i = 0; i < view->brush.cells.width * view->brush.cells.height; i++)
        if (view->brush.cells.items[i] == character) return true;
    return false;
}

// With Shift it joins the brush, whose tiles are then scattered.
static void choose_tile(flat_view *view, uint32_t character, bool too) {
    const wu_cells *old = &view->brush.cells;
    int count = too ? old->width * old->height : 0;
    wu_brush brush = {
        wu_cut_cells(&(wu_cells){count, 1, old->items}, (wu_rect){0, 0, count + 1, 1}),
        count ? WU_BRUSH_SCATTER : WU_BRUSH_STAMP};
    brush.cells.items[count] = character;
    flat_take_brush(view, brush);
}

static void draw_swatch(flat_view *view, int symbol) {
    const wu_tileset *tileset = flat_tileset(view);
    const char *key = ((const wu_entry *)tileset->symbols.items)[symbol].key;
    uint32_t character = flat_character_of(tileset, symbol);
    if (gui_swatch("##tile", gui_color(GUI_RAISED), TILE_SIDE, false))
        choose_tile(view, character, gui_mouse_now().shift);
    gui_box box = gui_last_box();
    gui_name_place(box, "tile %s", key);
    if (gui_is_hovered()) gui_tip(describe_tile(view, symbol));
    if (symbol < view->swatches.parts.count) {
        gui_box part = view->swatches.parts.items[symbol];
        float scale = (TILE_SIDE - 2) / fmaxf(part.width, part.height);
        if (scale > 1) scale = floorf(scale);
        gui_draw_part(&view->swatches.picture, part,
                      (gui_box){floorf(box.x + (TILE_SIDE - part.width * scale) / 2),
                                floorf(box.y + (TILE_SIDE - part.height * scale) / 2),
                                part.width * scale, part.height * scale},
                      WU_WHITE);
    }
    gui_draw_text((wu_pair){box.x + 4, box.y + 2}, (wu_color){0, 0, 0, 220}, 0.8f, key);
    gui_draw_text((wu_pair){box.x + 3, box.y + 1}, WU_WHITE, 0.8f, key);
    if (is_in_brush(view, character))
        gui_draw_box((gui_box){box.x + 1, box.y + 1, TILE_SIDE - 2, TILE_SIDE - 2},
                     gui_color(GUI_ACCENT), 3, 2);
}

static void offer_tilesets(flat_view *view) {
    wu_editor *editor = view->editor;
    gui_wrapped_text(GUI_DIM, "The scene has no tileset that loads. Choose one to paint with:");
    for (int i = 0; i < editor->files.count; i++) {
        const char *path = editor->files.items[i];
        if (!wu_ends_with(path, ".tileset.json")) continue;
        if (gui_selectable(path, false)) {
            flat_place_prefab(view, path);
            if (!flat_layer(view)) flat_add_layer(view);
        }
        gui_tip("Gives the scene this tileset.");
    }
}

void flat_draw_tiles(wu_editor *editor, const editor_pane *pane) {
    flat_view *view = flat_view_of(editor);
    flat_catch_up(view);
    const wu_tileset *tileset = flat_tileset(view);
    if (json_object_get(view->draft->root, "map")) {
        gui_wrapped_text(GUI_DIM, "%s", flat_why_not_paint(view));
    } else if (!tileset) {
        offer_tilesets(view);
    } else {
        flat_draw_brush_sets(view);
        for (int i = 0; i < tileset->symbols.count; i++) {
            if (i) gui_same_line_if_fits(TILE_SIDE);
            gui_push_number(i);
            draw_swatch(view, i);
            gui_pop_id();
        }
    }
}

// Those of menus and dialogues have no place in the world.
static bool is_offered(const flat_view *view, const char *path) {
    if (!wu_ends_with(path, ".prefab.json") || !editor_matches(path, view->search)) return false;
    return view->search[0] ||
           !wu_value_at(wu_draft_of(view->editor->workspace, path)->root, "/components/widget");
}

static void draw_prefab(flat_view *view, const char *path) {
    wu_editor *editor = view->editor;
    const char *name =
        wu_arena_text(&editor->frame, wu_path_name(path), strcspn(wu_path_name(path), "."));
    bool is_chosen = view->tool == FLAT_PLACE && wu_equal(view->prefab, path);
    if (gui_selectable(wu_arena_format(&editor->frame, "##%s", path), is_chosen)) {
        snprintf(view->prefab, sizeof view->prefab, "%s", path);
        view->tool = FLAT_PLACE;
    }
    if (!gui_is_in_sight()) return;
    gui_box row = gui_last_box();
    gui_name_place(row, "prefab %s", name);
    gui_tip("Choose it and click in the scene, or drag it there.");
    gui_drag_source("asset", path, name);
    wu_pair size = gui_text_size(name);
    wu_pair at = {row.x + row.height + 12, row.y + (row.height - size.y) / 2};
    gui_draw_text(at, gui_color(GUI_TEXT), 1, name);
    gui_draw_text((wu_pair){at.x + size.x + 8, at.y}, gui_color(GUI_DIM), 1,
                  wu_arena_text(&editor->frame, path, (size_t)(wu_path_name(path) - path)));
    const gui_picture *picture =
        editor->hooks.thumbnail ? editor->hooks.thumbnail(editor, path) : NULL;
    if (!picture || !picture->width) return;
    float scale = row.height / (float)wu_max(picture->width, picture->height);
    size = (wu_pair){(float)picture->width * scale, (float)picture->height * scale};
    gui_draw_picture(picture,
                     (gui_box){row.x + 6 + (row.height - size.x) / 2,
                               row.y + (row.height - size.y) / 2, size.x, size.y},
                     WU_WHITE);
}

void flat_draw_prefabs(wu_editor *editor, const editor_pane *pane) {
    flat_view *view = flat_view_of(editor);
    gui_next_width(-1);
    gui_text_field("##Search", view->search, sizeof view->search, "Search", 0);
    gui_tip("Shows the prefabs whose paths have these words.");
    if (!gui_begin_region("List", 0, 0, 0)) return;
    for (int i = 0; i < editor->files.count; i++)
        if (is_offered(view, editor->files.items[i])) draw_prefab(view, editor->files.items[i]);
    gui_end_region();
}
