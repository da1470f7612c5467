// Lays a frame's cels over one another.
#include "import/aseprite/sprite.h"

#include "base/sort.h"

#include <stdlib.h>
#include <zlib.h>

enum { MOST_WORK = 1 << 28, MOST_SHRINKING = 1032 }; // the second is deflate's own limit

typedef struct {
    wu_ase_sprite *sprite;
    const wu_ase_frame *frame;
    wu_color *canvas;
    const wu_ase_layer *layer;
    double opacity;
} brush;

// A cel, or a group that is painted by itself.
typedef struct {
    int layer, z;
    const wu_ase_cel *cel;
} coat;

static bool spend(wu_ase_sprite *sprite, int64_t pixels) {
    sprite->work += pixels;
    return sprite->work <= MOST_WORK ||
           wu_error(sprite->loader->reader.problems, (wu_place){sprite->loader->file}, "too-large",
                    "has over %d pixels in all its layers and frames; split or flatten it",
                    MOST_WORK);
}

static const uint8_t *unpack(wu_ase_sprite *sprite, wu_arena *arena, wu_bytes data, bool packed,
                             int64_t count, int item_size) {
    if (!spend(sprite, count)) return NULL;
    size_t size = (size_t)count * item_size;
    if (!size || (!packed && size <= data.size)) return (const uint8_t *)data.bytes;
    if (packed && size / MOST_SHRINKING <= data.size) {
        uint8_t *bytes = wu_arena_alloc(arena, size);
        uLongf made = size;
        int status = uncompress(bytes, &made, (const Bytef *)data.bytes, data.size);
        if (status == Z_OK && made == size) return bytes;
    }
    wu_ase_damaged(sprite, "has pixels that are cut off or damaged");
    return NULL;
}

static void dab(const brush *with, int64_t x, int64_t y, const uint8_t *pixel) {
    const wu_ase_sprite *sprite = with->sprite;
    if (x < 0 || y < 0 || x >= sprite->width || y >= sprite->height) return;
    wu_color color;
    if (sprite->pixel_bytes == 4) color = (wu_color){pixel[0], pixel[1], pixel[2], pixel[3]};
    else if (sprite->pixel_bytes == 2) color = (wu_color){pixel[0], pixel[0], pixel[0], pixel[1]};
    else if (*pixel == sprite->clear_index && !with->layer->is_background) return;
    else color = with->frame->palette[*pixel];
    wu_color *under = &with->canvas[y * sprite->width + x];
    *under = wu_ase_blend(with->layer->mode, *under, color, with->opacity);
}

static const wu_ase_tileset *tileset_of(wu_ase_sprite *sprite, const wu_ase_layer *layer) {
    for (int i = 0; i < sprite->tilesets.count; i++) {
        wu_ase_tileset *set = &sprite->tilesets.items[i];
        if (set->id != layer->tileset || !set->data.bytes) continue;
        if (!set->pixels)
            set->pixels = unpack(sprite, sprite->loader->scratch, set->data, true,
                                 wu_min(set->count, MOST_WORK + 1) * set->width * set->height,
                                 sprite->pixel_bytes);
        return set->pixels ? set : NULL;
    }
    wu_ase_damaged(sprite, "has a tilemap whose tiles are not in this file");
    return NULL;
}

// As in Tiled, the diagonal flip comes first. It is meant for square tiles.
static void paint_tile(const brush *with, const wu_ase_cel *cel, const wu_ase_tileset *set,
                       uint32_t tile, int64_t left, int64_t top) {
    int64_t first = (int64_t)(tile & cel->id_mask) * set->width * set->height;
    bool swaps = tile & cel->diagonal_mask;
    for (int y = 0; y < set->height; y++) {
        for (int x = 0; x < set->width; x++) {
            int across = tile & cel->x_mask ? set->width - 1 - x : x;
            int down = tile & cel->y_mask ? set->height - 1 - y : y;
            int64_t column = swaps ? down : across, row = swaps ? across : down;
            if (column < set->width && row < set->height)
                dab(with, left + x, top + y,
                    set->pixels + (first + row * set->width + column) * with->sprite->pixel_bytes);
        }
    }
}

static bool paint_tiles(const brush *with, const wu_ase_cel *cel, const uint8_t *tiles) {
    const wu_ase_tileset *set = tileset_of(with->sprite, with->layer);
    for (int i = 0; set && i < cel->width * cel->height; i++) {
        uint32_t tile = 0;
        for (int byte = 0; byte < cel->tile_bytes; byte++)
            tile |= (uint32_t)tiles[(size_t)i * cel->tile_bytes + byte] << 8 * byte;
        if ((tile & cel->id_mask) >= set->count) continue;
        if (!spend(with->sprite, (int64_t)set->width * set->height)) return false;
        paint_tile(with, cel, set, tile, cel->x + (int64_t)(i % cel->width) * set->width,
                   cel->y + (int64_t)(i / cel->width) * set->height);
    }
    return set;
}

static bool paint_cel(brush with, const wu_ase_cel *cel) {
    wu_arena scratch = {0};
    int size = cel->tile_bytes ? cel->tile_bytes : with.sprite->pixel_bytes;
    const uint8_t *items = unpack(with.sprite, &scratch, cel->data, cel->packed,
                                  (int64_t)cel->width * cel->height, size);
    with.opacity *= cel->opacity / 255.0;
    bool painted = items && (!cel->tile_bytes || paint_tiles(&with, cel, items));
    for (int i = 0; items && !cel->tile_bytes && i < cel->width * cel->height; i++)
        dab(&with, cel->x + i % cel->width, cel->y + i / cel->width, items + (size_t)i * size);
    wu_arena_free(&scratch);
    return painted;
}

static bool paint_within(wu_ase_sprite *sprite, const wu_ase_frame *frame, int group,
                         wu_color *canvas);

static bool paint_group(brush with, int group) {
    int count = with.sprite->width * with.sprite->height;
    if (!spend(with.sprite, count)) return false;
    wu_color *own = wu_alloc(sizeof *own * count);
    bool painted = paint_within(with.sprite, with.frame, group, own);
    for (int i = 0; i < count; i++)
        with.canvas[i] = wu_ase_blend(with.layer->mode, with.canvas[i], own[i], with.opacity);
    free(own);
    return painted;
}

// A cel's z moves it by so many layers, and past the layer that it then ties with.
static int compare_coats(const void *first, const void *second) {
    const coat *a = first, *b = second;
    int order = a->layer + a->z - b->layer - b->z;
    return order ? order : a->z - b->z;
}

static bool paint_within(wu_ase_sprite *sprite, const wu_ase_frame *frame, int group,
                         wu_color *canvas) {
    const wu_ase_layer *layers = sprite->layers.items;
    WU_ARRAY(coat) coats = {0};
    for (int i = 0; i < frame->cel_count; i++) {
        const wu_ase_cel *cel = &sprite->cels.items[frame->first_cel + i];
        if (layers[cel->layer].shown &&
            (!sprite->paints_groups || layers[cel->layer].parent == group))
            *WU_PUSH(&coats) = (coat){cel->layer, cel->z, cel};
    }
    for (int i = 0; i < sprite->layers.count && sprite->paints_groups; i++)
        if (layers[i].sort == WU_ASE_GROUP && layers[i].shown && layers[i].parent == group)
            *WU_PUSH(&coats) = (coat){i};
    wu_sort(coats.items, coats.count, sizeof *coats.items, compare_coats, NULL);
    bool painted = spend(sprite, sprite->layers.count);
    for (int i = 0; i < coats.count && painted; i++) {
        const coat *it = &coats.items[i];
        brush with = {sprite, frame, canvas, &layers[it->layer], layers[it->layer].opacity / 255.0};
        painted = it->cel ? paint_cel(with, it->cel) : paint_group(with, it->layer);
    }
    free(coats.items);
    return painted;
}

bool wu_ase_paint(wu_ase_sprite *sprite, int frame, wu_color *canvas) {
    return paint_within(sprite, &sprite->frames.items[frame], -1, canvas);
}
