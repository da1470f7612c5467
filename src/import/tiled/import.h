// What the parts of the Tiled importer share while they turn one map's tree into a wu_map. Each
// part reports all that it finds wrong and goes on; the map is given up at the end if any did.
#ifndef WU_IMPORT_TILED_IMPORT_H
#define WU_IMPORT_TILED_IMPORT_H

#include "assets/catalogue.h"
#include "assets/map.h"
#include "import/tiled/tree.h"

enum {
    WU_TILED_FARTHEST = 1 << 29,    // in pixels, for cells and objects
    WU_TILED_MOST_OFFSET = 1 << 23, // in pixels, for one layer or group
    WU_TILED_MOST_TILES = 1 << 20,
    WU_TILED_MOST_LAYERS = 4096,
    WU_TILED_MOST_FILES = 4096, // tilesets and templates
    WU_TILED_MOST_PROPERTIES = 512,
};

// What a tile hands down to the objects that show it.
// A tile's id in a file takes all the bits that its flips leave.
#define WU_TILED_ID_BITS (WU_TILE_BITS | WU_LINK_BITS)

typedef struct {
    wu_name class_name;
    wu_properties properties;
} wu_tiled_legacy;

typedef struct {
    const char *name;
    int base;       // where its tiles start among the map's
    int grid_count; // the tiles cut from its image, whose ids are their numbers
    const int *ids; // of the tiles after those, rising
    int id_count;
    const wu_tiled_legacy **legacies; // by tile; NULL for most
    double anchor_x, anchor_y; // the share of a tile object that is left of and above its place
} wu_tiled_tileset;

// The tilesets of a map or a template, by rising first id.
typedef struct {
    struct wu_tiled_range {
        uint32_t first;
        const wu_tiled_tileset *tileset; // NULL if it had errors
    } * ranges;
    int count;
} wu_tiled_palette;

// A tileset or a template in a file of its own, which is read once however often it is named.
typedef struct {
    wu_name key;
    const char *holds;
    const wu_tiled_element *root; // until its reader takes it; NULL if it had errors
    const void *result;           // what its reader made of it
} wu_tiled_external;

typedef struct {
    const wu_image *from, *image;
    wu_color clear;
} wu_tiled_keyed_image;

// What a layer is given by its own properties and name, and by those of the groups around it.
typedef struct {
    wu_map_layer layer;
    bool has_depth;
} wu_tiled_layer;

typedef WU_ARRAY(wu_map_shape) wu_tiled_shapes;

typedef struct {
    wu_loader *loader;
    wu_arena *arena, *scratch;
    wu_problems *problems;
    wu_map *map;
    const wu_tiled_element *root;
    wu_tiled_palette palette;
    WU_ARRAY(wu_tile) tiles;
    WU_ARRAY(wu_tiled_layer) layers;
    WU_ARRAY(wu_tiled_external *) externals;
    WU_ARRAY(wu_tiled_keyed_image) keyed_images;
    int64_t cells, pixels, work; // spent so far, of their limits
    int unnumbered_objects, nesting;
    bool exhausted; // a limit was passed, so nothing more is read
} wu_tiled_import;

static inline wu_name wu_tiled_intern(const wu_tiled_import *import, const char *text) {
    return wu_intern(import->loader->reader.registry, text);
}

// files.c

const wu_tiled_element *wu_tiled_read_root(wu_tiled_import *import, const char *key,
                                           const char *holds);
// The file that a value of `element` names. Never NULL.
wu_tiled_external *wu_tiled_follow(wu_tiled_import *import, const wu_tiled_element *element,
                                   const char *key, const char *holds);
// The element's "image" with its transparent colour cleared; NULL if it has none or a bad one.
const wu_image *wu_tiled_image(wu_tiled_import *import, const wu_tiled_element *element);
// The same picture repeated to a size at which filling the screen takes few quads.
const wu_image *wu_tiled_widen(wu_tiled_import *import, const wu_image *image, bool across,
                               bool down, wu_place place);
// Reports that the map is over a limit, and ends the reading. Returns false.
bool wu_tiled_too_large(wu_tiled_import *import, wu_place place, int64_t limit, const char *what,
                        const char *advice);
// Templates and tiles let a small file ask for much, so each copy made of them counts as work.
bool wu_tiled_spend(wu_tiled_import *import, int64_t work, wu_place place);

// properties.c

// Those of `element`, which may be NULL, laid over the inherited ones.
wu_properties wu_tiled_properties(wu_tiled_import *import, const wu_tiled_element *element,
                                  wu_properties inherited);
// NULL if there is none.
const wu_property *wu_tiled_property(wu_properties properties, const char *name);
bool wu_tiled_switch(wu_tiled_import *import, wu_properties properties, const char *name,
                     bool otherwise);
wu_look wu_tiled_look(wu_tiled_import *import, wu_properties properties, wu_look inherited);
wu_surface wu_tiled_surface(wu_tiled_import *import, wu_properties properties,
                            wu_surface inherited);
wu_name wu_tiled_class(wu_tiled_import *import, const wu_tiled_element *element);

static inline bool wu_tiled_collides(wu_surface surface) {
    return surface.solid || surface.one_way || surface.ladder;
}

// tilesets.c

wu_tiled_palette wu_tiled_read_palette(wu_tiled_import *import, const wu_tiled_element *parent);
// Turns Tiled's global id into a cell, and tells its tileset. False, with no error, if there is no
// such tile; a tile of a tileset that had errors is empty.
bool wu_tiled_resolve(const wu_tiled_palette *palette, uint32_t *cell,
                      const wu_tiled_tileset **tileset);
// The error for an id that does not resolve. `user` is "the object", "the cell at 3, 4", ...
bool wu_tiled_no_such_tile(wu_tiled_import *import, const wu_tiled_palette *palette, uint32_t id,
                           const char *user, wu_place place);

// cells.c, layers.c, objects.c

void wu_tiled_read_cells(wu_tiled_import *import, const wu_tiled_element *element,
                         wu_map_layer *layer);
void wu_tiled_read_layers(wu_tiled_import *import);
void wu_tiled_read_objects(wu_tiled_import *import, const wu_tiled_element *element,
                           wu_map_layer *layer);
// An object with only what does not depend on a map: for a tile's collision shapes.
wu_map_object wu_tiled_read_figure(wu_tiled_import *import, const wu_tiled_element *element);

static inline bool wu_tiled_is_entity(const wu_map_object *object) {
    return object->class_name || wu_equal_any_case(object->name, "player");
}

// shapes.c

// Adds the rectangles and ramps that cover an object, with a warning if they only come near it.
void wu_tiled_add_shapes(wu_tiled_import *import, const wu_map_object *object, wu_surface surface,
                         wu_tiled_shapes *shapes);
// The same for an object that shows a tile with shapes of its own.
void wu_tiled_add_tile_shapes(wu_tiled_import *import, const wu_map_object *object,
                              wu_surface surface, wu_tiled_shapes *shapes);
// Clockwise about the origin.
wu_vec wu_tiled_turn(wu_vec point, double degrees);

#endif
