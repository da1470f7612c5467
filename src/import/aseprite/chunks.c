// Reads the header, the frames and their chunks.
#include "import/aseprite/sprite.h"

#include "base/cursor.h"

#include <stdlib.h>

enum { FILE_MAGIC = 0xA5E0, FRAME_MAGIC = 0xF1FA, HEADER_SIZE = 128, COLORS = 256 };
enum { MOST_LAYERS = 4096, MOST_NAMED = 4096, FARTHEST = 1 << 20 };
enum {
    OLD_PALETTE = 0x0004,
    OLD_DIM_PALETTE = 0x0011,
    LAYER = 0x2004,
    CEL = 0x2005,
    CEL_EXTRA = 0x2006,
    TAGS = 0x2018,
    PALETTE = 0x2019,
    USER_DATA = 0x2020,
    SLICE = 0x2022,
    TILESET = 0x2023,
};

typedef struct {
    wu_ase_sprite *sprite;
    wu_cursor in; // over one chunk
    bool layers_have_opacity, has_new_palette, follows_cel;
    wu_color *palette;
    bool palette_is_shared; // with an earlier frame
} parsing;

bool wu_ase_damaged(wu_ase_sprite *sprite, const char *how) {
    return wu_error(sprite->loader->reader.problems, (wu_place){sprite->loader->file}, "bad-sprite",
                    "%s; save it again from Aseprite", how);
}

static bool too_many(parsing *it, const char *what, int most) {
    return wu_error(it->sprite->loader->reader.problems, (wu_place){it->sprite->loader->file},
                    "too-large", "has over %d %s; use fewer", most, what);
}

static wu_name take_name(parsing *it) {
    wu_loader *loader = it->sprite->loader;
    wu_bytes bytes = wu_take_bytes(&it->in, wu_take_u16(&it->in));
    char *text = wu_arena_text(loader->scratch, bytes.bytes, bytes.size);
    for (const char *at = text; *at;)
        if (wu_next_character(&at) == WU_NOT_UTF8) text[at - text - 1] = '?', at = text;
    return wu_intern(loader->reader.registry, text);
}

static wu_color *own_palette(parsing *it) {
    if (it->palette_is_shared)
        it->palette =
            wu_arena_copy(it->sprite->loader->scratch, it->palette, sizeof *it->palette * COLORS);
    it->palette_is_shared = false;
    return it->palette;
}

static void read_old_palette(parsing *it, int brightest) {
    if (it->has_new_palette) return;
    wu_color *palette = own_palette(it);
    int index = 0;
    for (int packets = wu_take_u16(&it->in); packets-- && !it->in.overran;) {
        index += wu_take_u8(&it->in);
        for (int count = (wu_take_u8(&it->in) + COLORS - 1) % COLORS + 1; count--; index++) {
            uint8_t rgb[3];
            for (int i = 0; i < 3; i++) rgb[i] = (uint8_t)(wu_take_u8(&it->in) * 255 / brightest);
            if (index < COLORS) palette[index] = (wu_color){rgb[0], rgb[1], rgb[2], 255};
        }
    }
}

static void read_palette(parsing *it) {
    wu_color *palette = own_palette(it);
    it->has_new_palette = true;
    wu_take_u32(&it->in);
    uint32_t first = wu_take_u32(&it->in), last = wu_take_u32(&it->in);
    wu_take_bytes(&it->in, 8);
    for (uint32_t index = first; index <= last && index < COLORS; index++) {
        bool is_named = wu_take_u16(&it->in) & 1;
        wu_bytes rgba = wu_take_bytes(&it->in, sizeof(wu_color));
        memcpy(&palette[index], rgba.bytes, rgba.size);
        if (is_named) wu_take_bytes(&it->in, wu_take_u16(&it->in));
    }
}

static bool read_layer(parsing *it) {
    enum { VISIBLE = 1, BACKGROUND = 8, REFERENCE = 64 };
    wu_ase_sprite *sprite = it->sprite;
    if (sprite->layers.count == MOST_LAYERS) return too_many(it, "layers", MOST_LAYERS);
    int flags = wu_take_u16(&it->in), sort = wu_take_u16(&it->in);
    wu_ase_layer layer = {.sort = sort, .depth = wu_take_u16(&it->in)};
    wu_take_u32(&it->in);
    layer.mode = wu_take_u16(&it->in);
    layer.opacity = wu_take_u8(&it->in);
    wu_take_bytes(&it->in, 3);
    layer.name = take_name(it);
    if (sort == WU_ASE_TILEMAP) layer.tileset = wu_take_u32(&it->in);
    if (sort > WU_ASE_TILEMAP || layer.mode >= WU_ASE_BLEND_MODES)
        return wu_ase_damaged(sprite, "has a kind of layer or a blend mode that is not known");
    if (layer.depth >= WU_ASE_DEEPEST_GROUP)
        return too_many(it, "groups within one another", WU_ASE_DEEPEST_GROUP);
    layer.parent = sprite->layers.count - 1;
    while (layer.parent >= 0 && sprite->layers.items[layer.parent].depth >= layer.depth)
        layer.parent = sprite->layers.items[layer.parent].parent;
    const wu_ase_layer *parent = layer.parent < 0 ? NULL : &sprite->layers.items[layer.parent];
    if (parent && parent->sort != WU_ASE_GROUP)
        return wu_ase_damaged(sprite, "has a layer within one that is no group");
    layer.shown = (flags & (VISIBLE | REFERENCE)) == VISIBLE && (!parent || parent->shown);
    layer.is_background = flags & BACKGROUND;
    if (layer.is_background || !it->layers_have_opacity) layer.opacity = 255;
    *WU_PUSH(&sprite->layers) = layer;
    return true;
}

static bool link_cel(parsing *it, wu_ase_cel *cel) {
    wu_ase_sprite *sprite = it->sprite;
    int index = wu_take_u16(&it->in);
    const wu_ase_frame *frame =
        index < sprite->frames.count - 1 ? &sprite->frames.items[index] : NULL;
    for (int i = 0; frame && i < frame->cel_count; i++) {
        wu_ase_cel first = sprite->cels.items[frame->first_cel + i];
        if (first.layer != cel->layer) continue;
        first.x = cel->x, first.y = cel->y, first.z = cel->z, first.opacity = cel->opacity;
        *cel = first;
        return true;
    }
    return wu_ase_damaged(sprite, "has a cel that is linked to none");
}

static bool read_cel(parsing *it, wu_ase_frame *frame) {
    enum { RAW, LINKED, PACKED, TILES };
    wu_ase_sprite *sprite = it->sprite;
    wu_ase_cel cel = {.layer = wu_take_u16(&it->in)};
    cel.x = (int16_t)wu_take_u16(&it->in);
    cel.y = (int16_t)wu_take_u16(&it->in);
    cel.opacity = wu_take_u8(&it->in);
    int sort = wu_take_u16(&it->in);
    cel.z = (int16_t)wu_take_u16(&it->in);
    wu_take_bytes(&it->in, 5);
    if (sort > TILES || cel.layer >= sprite->layers.count ||
        sprite->layers.items[cel.layer].sort == WU_ASE_GROUP ||
        frame->cel_count == sprite->layers.count)
        return wu_ase_damaged(sprite, "has a cel that fits no layer");
    if (sort == LINKED && !link_cel(it, &cel)) return false;
    if (sort != LINKED) {
        cel.width = wu_take_u16(&it->in);
        cel.height = wu_take_u16(&it->in);
        cel.packed = sort != RAW;
    }
    if (sort == TILES) {
        cel.tile_bytes = wu_take_u16(&it->in) / 8;
        uint32_t *masks[] = {&cel.id_mask, &cel.x_mask, &cel.y_mask, &cel.diagonal_mask};
        for (int i = 0; i < WU_COUNT(masks); i++) *masks[i] = wu_take_u32(&it->in);
        wu_take_bytes(&it->in, 10);
        if (cel.tile_bytes < 1 || cel.tile_bytes > 4)
            return wu_ase_damaged(sprite, "has tiles of a size that is not known");
    }
    if (sort != LINKED) cel.data = wu_take_bytes(&it->in, it->in.left);
    *WU_PUSH(&sprite->cels) = cel;
    frame->cel_count++;
    return true;
}

static bool read_tags(parsing *it) {
    int count = wu_take_u16(&it->in);
    if (it->sprite->tags.count + count > MOST_NAMED) return too_many(it, "tags", MOST_NAMED);
    wu_take_bytes(&it->in, 8);
    while (count-- && !it->in.overran) {
        wu_ase_tag tag = {.from = wu_take_u16(&it->in)};
        tag.to = wu_take_u16(&it->in);
        int direction = wu_take_u8(&it->in);
        tag.backward = direction & 1;
        tag.turns = direction & 2;
        tag.repeats = wu_take_u16(&it->in);
        wu_take_bytes(&it->in, 10);
        tag.name = take_name(it);
        *WU_PUSH(&it->sprite->tags) = tag;
    }
    return true;
}

static int take_length(parsing *it) {
    return (int)wu_clamp((int32_t)wu_take_u32(&it->in), -FARTHEST, FARTHEST);
}

static wu_rect take_rect(parsing *it) {
    int numbers[4];
    for (int i = 0; i < 4; i++) numbers[i] = take_length(it);
    return (wu_rect){numbers[0], numbers[1], numbers[2], numbers[3]};
}

static bool read_slice(parsing *it) {
    enum { LEAST_KEY_SIZE = 20 };
    if (it->sprite->slices.count == MOST_NAMED) return too_many(it, "slices", MOST_NAMED);
    uint32_t count = wu_take_u32(&it->in), flags = wu_take_u32(&it->in);
    wu_take_u32(&it->in);
    wu_ase_slice slice = {take_name(it), flags & 1, flags & 2};
    if (count > it->in.left / LEAST_KEY_SIZE)
        return wu_ase_damaged(it->sprite, "has a slice that is cut off");
    wu_ase_key *keys = WU_NEW(it->sprite->loader->scratch, wu_ase_key, count);
    for (wu_ase_key *key = keys; key < keys + count; key++) {
        key->frame = wu_take_u32(&it->in);
        key->bounds = take_rect(it);
        if (slice.has_middle) key->middle = take_rect(it);
        if (slice.has_pivot) key->pivot_x = take_length(it), key->pivot_y = take_length(it);
    }
    slice.keys = keys;
    slice.key_count = (int)count;
    *WU_PUSH(&it->sprite->slices) = slice;
    return true;
}

static bool read_tileset(parsing *it) {
    enum { LINKS_TO_FILE = 1, HOLDS_TILES = 2 };
    if (it->sprite->tilesets.count == MOST_LAYERS) return too_many(it, "tilesets", MOST_LAYERS);
    wu_ase_tileset set = {.id = wu_take_u32(&it->in)};
    uint32_t flags = wu_take_u32(&it->in);
    set.count = wu_take_u32(&it->in);
    set.width = wu_take_u16(&it->in);
    set.height = wu_take_u16(&it->in);
    wu_take_bytes(&it->in, 16);
    take_name(it);
    if (flags & LINKS_TO_FILE) wu_take_bytes(&it->in, 8);
    if (flags & HOLDS_TILES) set.data = wu_take_bytes(&it->in, wu_take_u32(&it->in));
    *WU_PUSH(&it->sprite->tilesets) = set;
    return true;
}

static void read_event(parsing *it, wu_ase_frame *frame) {
    wu_name text = wu_take_u32(&it->in) & 1 ? take_name(it) : NULL;
    if (text && !text[strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789_")]) frame->event = text;
}

static bool read_chunk(parsing *it, int sort, wu_ase_frame *frame) {
    bool follows_cel = it->follows_cel;
    it->follows_cel = sort == CEL || (sort == CEL_EXTRA && follows_cel);
    switch (sort) {
    case LAYER: return read_layer(it);
    case CEL: return read_cel(it, frame);
    case TAGS: return read_tags(it);
    case SLICE: return read_slice(it);
    case TILESET: return read_tileset(it);
    case OLD_PALETTE: read_old_palette(it, 255); break;
    case OLD_DIM_PALETTE: read_old_palette(it, 63); break;
    case PALETTE: read_palette(it); break;
    default:
        if (sort == USER_DATA && follows_cel) read_event(it, frame);
    }
    return true;
}

// Frames and chunks start with a size that counts itself.
static wu_cursor take_sized(wu_cursor *in) {
    return wu_cursor_over(wu_take_bytes(in, (size_t)wu_take_u32(in) - 4));
}

static bool read_frame(parsing *it, wu_cursor *file, int usual_milliseconds) {
    wu_ase_sprite *sprite = it->sprite;
    wu_cursor in = take_sized(file);
    if (wu_take_u16(&in) != FRAME_MAGIC) return wu_ase_damaged(sprite, "is cut off or damaged");
    uint32_t few = wu_take_u16(&in);
    int milliseconds = wu_take_u16(&in);
    wu_take_u16(&in);
    uint32_t many = wu_take_u32(&in);
    wu_ase_frame *frame = WU_PUSH(&sprite->frames);
    *frame = (wu_ase_frame){milliseconds ? milliseconds : usual_milliseconds, sprite->cels.count};
    for (uint32_t count = many ? many : few; count--;) {
        it->in = take_sized(&in);
        if (!read_chunk(it, wu_take_u16(&it->in), frame)) return false;
        if (it->in.overran) return wu_ase_damaged(sprite, "has a chunk that is cut off");
    }
    frame->palette = it->palette;
    it->palette_is_shared = true;
    return true;
}

bool wu_ase_read(wu_ase_sprite *sprite, wu_bytes file) {
    wu_cursor in = wu_cursor_over(file), header = wu_cursor_over(wu_take_bytes(&in, HEADER_SIZE));
    wu_take_u32(&header);
    if (wu_take_u16(&header) != FILE_MAGIC)
        return wu_ase_damaged(sprite, "does not begin as an Aseprite file does");
    int frames = wu_take_u16(&header);
    sprite->width = wu_take_u16(&header);
    sprite->height = wu_take_u16(&header);
    int depth = wu_take_u16(&header);
    uint32_t flags = wu_take_u32(&header);
    int milliseconds = wu_take_u16(&header);
    wu_take_bytes(&header, 8);
    sprite->clear_index = wu_take_u8(&header);
    sprite->pixel_bytes = depth / 8;
    sprite->paints_groups = flags & 2;
    if (!frames || !sprite->width || !sprite->height || (depth != 8 && depth != 16 && depth != 32))
        return wu_ase_damaged(sprite, "has no frames, no size or an unknown colour depth");
    parsing it = {sprite, .layers_have_opacity = flags & 1,
                  .palette = WU_NEW(sprite->loader->scratch, wu_color, COLORS)};
    while (frames--)
        if (!read_frame(&it, &in, (int)wu_max(milliseconds, 1))) return false;
    return true;
}

void wu_ase_free(wu_ase_sprite *sprite) {
    free(sprite->layers.items);
    free(sprite->frames.items);
    free(sprite->cels.items);
    free(sprite->tilesets.items);
    free(sprite->tags.items);
    free(sprite->slices.items);
}
