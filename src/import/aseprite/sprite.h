// An Aseprite file as its chunks describe it. Pixels stay packed until a frame is painted.
#ifndef WU_IMPORT_ASEPRITE_SPRITE_H
#define WU_IMPORT_ASEPRITE_SPRITE_H

#include "assets/sheet.h"

enum { WU_ASE_DEEPEST_GROUP = 64, WU_ASE_BLEND_MODES = 19 };

typedef struct {
    wu_name name;
    enum { WU_ASE_PICTURE, WU_ASE_GROUP, WU_ASE_TILEMAP } sort;
    int parent, depth; // the parent is -1 at the top
    int mode, opacity;
    bool shown; // and so are the groups around it
    bool is_background;
    uint32_t tileset;
} wu_ase_layer;

typedef struct {
    int layer, x, y, z, opacity;
    int width, height; // in tiles, if `tile_bytes` is not 0
    wu_bytes data;
    bool packed;
    int tile_bytes;
    uint32_t id_mask, x_mask, y_mask, diagonal_mask;
} wu_ase_cel;

typedef struct {
    int milliseconds;
    int first_cel, cel_count;
    const wu_color *palette; // of 256
    wu_name event;
} wu_ase_frame;

typedef struct {
    uint32_t id, count;
    int width, height;
    wu_bytes data;         // NULL if it is in another file
    const uint8_t *pixels; // once they are unpacked
} wu_ase_tileset;

typedef struct {
    wu_name name;
    int from, to, repeats;
    bool backward, turns;
} wu_ase_tag;

// It holds from its frame until the next key.
typedef struct {
    uint32_t frame;
    wu_rect bounds, middle; // the middle, of nine parts, counts from the bounds
    int pivot_x, pivot_y;
} wu_ase_key;

typedef struct {
    wu_name name;
    bool has_middle, has_pivot;
    const wu_ase_key *keys;
    int key_count;
} wu_ase_slice;

typedef struct {
    wu_loader *loader;
    int width, height, pixel_bytes, clear_index;
    bool paints_groups; // each by itself, with a mode and an opacity
    WU_ARRAY(wu_ase_layer) layers;
    WU_ARRAY(wu_ase_frame) frames;
    WU_ARRAY(wu_ase_cel) cels;
    WU_ARRAY(wu_ase_tileset) tilesets;
    WU_ARRAY(wu_ase_tag) tags;
    WU_ARRAY(wu_ase_slice) slices;
    int64_t work;
} wu_ase_sprite;

// Free it even if this fails.
bool wu_ase_read(wu_ase_sprite *sprite, wu_bytes file);
void wu_ase_free(wu_ase_sprite *sprite);
// Returns false.
bool wu_ase_damaged(wu_ase_sprite *sprite, const char *how);

// Into a clear picture of the sprite's size.
bool wu_ase_paint(wu_ase_sprite *sprite, int frame, wu_color *canvas);

// `opacity` is from 0 to 1.
wu_color wu_ase_blend(int mode, wu_color under, wu_color over, double opacity);

#endif
