// What the parts of the LDtk importer share while they turn a project's levels into one wu_map.
// The first error ends the reading: these files are written by a program, so one fault is damage.
#ifndef WU_IMPORT_LDTK_IMPORT_H
#define WU_IMPORT_LDTK_IMPORT_H

#include "assets/catalogue.h"
#include "assets/map.h"

enum {
    WU_LDTK_FARTHEST = 1 << 22, // in pixels
    WU_LDTK_LARGEST_GRID = 1024,
    WU_LDTK_MOST_ITEMS = 4096, // levels, layers, tilesets, or fields of an entity
    WU_LDTK_MOST_TILES = 1 << 18,
};

typedef struct {
    wu_node node;
    int world, depth;
    wu_rect box; // in its world; once it is chosen, in the map
    bool chosen;
} wu_ldtk_level;

// A picture or an IntGrid value, at a pixel of the map.
typedef struct {
    const wu_image *image; // or NULL
    wu_rect source;
    int x, y, size;
    uint8_t alpha;
    uint32_t flips;
    wu_surface surface;
} wu_ldtk_stamp;

typedef struct {
    wu_rect cells; // that it touches
    uint32_t cell;
    int height; // how many lie under it
} wu_ldtk_placed;

typedef WU_ARRAY(wu_ldtk_placed) wu_ldtk_pile;
typedef WU_ARRAY(wu_map_object) wu_ldtk_objects;

typedef struct {
    const wu_image *image; // or NULL
    wu_rect frame;
    int size;
    json_t *surfaces; // by tile id, an object of true properties
} wu_ldtk_tileset;

// One layer of one level.
typedef struct {
    wu_node node, definition;
    const wu_ldtk_level *level;
    int x, y, grid; // in the map
} wu_ldtk_layer;

typedef struct {
    wu_loader *loader;
    wu_arena *arena, *scratch;
    wu_problems *problems;
    int errors; // before the load
    const char *folder;
    wu_node root, definitions;
    wu_map *map;
    WU_ARRAY(wu_ldtk_level) levels;
    WU_ARRAY(wu_tile) tiles;
    WU_ARRAY(wu_map_layer) layers;
    wu_ldtk_tileset *tilesets; // in the order of their definitions; read when first used
    json_t *known_tiles;       // their numbers, by a text of all that tells them apart
    int64_t cells, pixels, work;
} wu_ldtk_import;

static inline bool wu_ldtk_is_well(const wu_ldtk_import *import) {
    return import->problems->errors == import->errors;
}

static inline wu_name wu_ldtk_intern(const wu_ldtk_import *import, const char *text) {
    return wu_intern(import->loader->reader.registry, text);
}

// values.c. A key that is missing or null gives the default; one of the wrong sort is an error.

bool wu_ldtk_open(wu_ldtk_import *import, const char *key, wu_place from, wu_node *root);
bool wu_ldtk_damaged(wu_ldtk_import *import, const wu_node *node, const char *key,
                     const char *expected);
// Adds to one of the import's sums. False after any error, so that loops can end on it.
bool wu_ldtk_spend(wu_ldtk_import *import, int64_t *sum, int64_t more, int64_t most,
                   const char *what);
bool wu_ldtk_work(wu_ldtk_import *import, int64_t steps);
double wu_ldtk_number(wu_ldtk_import *import, const wu_node *parent, const char *key,
                      double otherwise, double least, double most);
int wu_ldtk_pixels(wu_ldtk_import *import, const wu_node *parent, const char *key);
void wu_ldtk_numbers(wu_ldtk_import *import, const wu_node *parent, const char *key, int count,
                     double *numbers);
const char *wu_ldtk_text(wu_ldtk_import *import, const wu_node *parent, const char *key);
wu_color wu_ldtk_color(wu_ldtk_import *import, const wu_node *parent, const char *key);
wu_node wu_ldtk_list(wu_ldtk_import *import, const wu_node *parent, const char *key, int most);
// The one of "layers", "entities" or "tilesets" whose "uid" this is. Its `json` is NULL for none.
wu_node wu_ldtk_definition(wu_ldtk_import *import, const char *sort, const json_t *uid);
// "PlayerStart" as "player_start".
const char *wu_ldtk_plain_name(wu_arena *arena, const char *name);

// levels.c

void wu_ldtk_read_levels(wu_ldtk_import *import);
// `name` holds a level's or a world's; with no `json`, the first world is meant.
void wu_ldtk_choose_levels(wu_ldtk_import *import, const wu_node *name);
wu_node wu_ldtk_layers_of(wu_ldtk_import *import, const wu_ldtk_level *level);

// tiles.c

const wu_image *wu_ldtk_image(wu_ldtk_import *import, const wu_node *parent, const char *key,
                              wu_rect *frame);
const wu_image *wu_ldtk_swatch(wu_ldtk_import *import, wu_color color);
const wu_ldtk_tileset *wu_ldtk_tileset_of(wu_ldtk_import *import, const json_t *uid);
// The part of a frame that these four numbers name; false if none is within it.
bool wu_ldtk_crop(wu_rect frame, const double *part, wu_rect *source);
// The number of a tile for objects to show.
uint32_t wu_ldtk_picture(wu_ldtk_import *import, const wu_image *image, wu_rect source);
void wu_ldtk_stamp_on(wu_ldtk_import *import, wu_ldtk_pile *pile, wu_ldtk_stamp stamp);
// Adds as many layers like this one as the pile is high, and frees the pile.
void wu_ldtk_spread(wu_ldtk_import *import, wu_ldtk_pile *pile, wu_map_layer like);

// layers.c, entities.c

void wu_ldtk_read_layers(wu_ldtk_import *import);
void wu_ldtk_read_entities(wu_ldtk_import *import, const wu_ldtk_layer *layer,
                           wu_ldtk_objects *objects);

#endif
