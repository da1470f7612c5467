// A project's worlds and levels: where each lies, and which of them make the map.
#include "import/ldtk/import.h"

static void read_level(wu_ldtk_import *import, wu_ldtk_level *level) {
    const char *path = wu_ldtk_text(import, &level->node, "externalRelPath");
    wu_node own = level->node, named = wu_member(&own, "externalRelPath");
    level->depth = wu_ldtk_pixels(import, &own, "worldDepth");
    level->box.x = wu_ldtk_pixels(import, &own, "worldX");
    level->box.y = wu_ldtk_pixels(import, &own, "worldY");
    level->box.width = (int)wu_ldtk_number(import, &own, "pxWid", 0, 1, WU_LDTK_FARTHEST);
    level->box.height = (int)wu_ldtk_number(import, &own, "pxHei", 0, 1, WU_LDTK_FARTHEST);
    if (path[0] && !json_is_array(json_object_get(own.json, "layerInstances")))
        wu_ldtk_open(import, wu_path_join(import->scratch, import->folder, path),
                     wu_node_place(&named), &level->node);
    wu_node layers = wu_member(&level->node, "layerInstances");
    if (!json_is_array(layers.json)) wu_ldtk_damaged(import, &layers, "layerInstances", "a list");
}

static void read_world(wu_ldtk_import *import, const wu_node *world, int number) {
    const char *layout = wu_ldtk_text(import, world, "worldLayout");
    bool column = wu_equal(layout, "LinearVertical");
    bool row = wu_equal(layout, "LinearHorizontal") || !layout[0]; // the oldest have no layout
    wu_node levels = wu_ldtk_list(import, world, "levels", WU_LDTK_MOST_ITEMS);
    int64_t along = 0, count = import->levels.count;
    wu_ldtk_spend(import, &count, wu_length(&levels), WU_LDTK_MOST_ITEMS, "levels");
    for (int i = 0; i < wu_length(&levels) && wu_ldtk_is_well(import); i++) {
        wu_ldtk_level level = {.node = wu_item(&levels, i), .world = number};
        read_level(import, &level);
        if (row || column) {
            level.box.x = row ? (int)along : 0;
            level.box.y = row ? 0 : (int)along;
            wu_ldtk_spend(import, &along, row ? level.box.width : level.box.height,
                          WU_LDTK_FARTHEST, "pixels from end to end");
        }
        *WU_PUSH(&import->levels) = level;
    }
}

void wu_ldtk_read_levels(wu_ldtk_import *import) {
    wu_node worlds = wu_ldtk_list(import, &import->root, "worlds", WU_LDTK_MOST_ITEMS);
    read_world(import, &import->root, -1);
    for (int i = 0; i < wu_length(&worlds); i++) {
        wu_node world = wu_item(&worlds, i);
        read_world(import, &world, i);
    }
    wu_node levels = wu_member(&import->root, "levels");
    if (!import->levels.count)
        wu_ldtk_damaged(import, &levels, "levels", "a list of at least one level");
}

// The level of that name, or else the first one of the world of that name, or NULL.
static wu_ldtk_level *find(wu_ldtk_import *import, const wu_node *name, bool *is_world) {
    wu_guess guess = {.word = json_is_string(name->json) ? json_string_value(name->json) : ""};
    wu_node worlds = wu_member(&import->root, "worlds");
    for (int pass = 0; pass < 2; pass++) {
        *is_world = pass;
        for (int i = 0; i < import->levels.count; i++) {
            wu_ldtk_level *level = &import->levels.items[i];
            if (*is_world && level->world < 0) continue;
            wu_node named = *is_world ? wu_item(&worlds, level->world) : level->node;
            const char *identifier = wu_ldtk_text(import, &named, "identifier");
            if (wu_equal(identifier, guess.word)) return level;
            wu_guess_offer(&guess, identifier);
        }
    }
    wu_error(import->problems, wu_node_place(name), "unknown-level",
             "the project has no level or world \"%s\"; %s", guess.word,
             wu_guess_advice(&guess, ""));
    return NULL;
}

void wu_ldtk_choose_levels(wu_ldtk_import *import, const wu_node *name) {
    bool is_world = true;
    wu_ldtk_level *levels = import->levels.items, *end = levels + import->levels.count;
    const wu_ldtk_level *first = name->json ? find(import, name, &is_world) : levels;
    if (!first) return;
    int left = first->box.x, top = first->box.y;
    for (wu_ldtk_level *level = levels; level < end; level++) {
        // Levels at other depths lie over these, so one map cannot hold them too.
        level->chosen = level == first ||
                        (is_world && level->world == first->world && level->depth == first->depth);
        if (!level->chosen) continue;
        left = (int)wu_min(left, level->box.x);
        top = (int)wu_min(top, level->box.y);
    }
    wu_map *map = import->map;
    for (wu_ldtk_level *level = levels; level < end; level++) {
        if (!level->chosen) continue;
        wu_rect *box = &level->box;
        box->x -= left;
        box->y -= top;
        map->width = (int)wu_max(map->width, (box->x + box->width - 1) / map->tile_width + 1);
        map->height = (int)wu_max(map->height, (box->y + box->height - 1) / map->tile_height + 1);
    }
}

wu_node wu_ldtk_layers_of(wu_ldtk_import *import, const wu_ldtk_level *level) {
    return wu_ldtk_list(import, &level->node, "layerInstances", WU_LDTK_MOST_ITEMS);
}
