// Reads the models, the palette, the materials and the scene graph.
#include "import/vox/vox.h"

#include "base/cursor.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_MODELS = 1 << 16, FARTHEST = 1 << 20, LONGEST_VALUE = 255 };

bool wu_vox_damaged(wu_vox_file *file, const char *how) {
    return wu_error(file->loader->reader.problems, (wu_place){file->loader->file}, "bad-model",
                    "%s; save it again from MagicaVoxel", how);
}

bool wu_vox_too_large(wu_vox_file *file, const char *what, int most) {
    return wu_error(file->loader->reader.problems, (wu_place){file->loader->file}, "too-large",
                    "has over %d %s; split it", most, what);
}

// A file without a palette has a cube of six levels but for black, and then four ramps.
static void use_usual_palette(wu_color *palette) {
    static const uint8_t ramp[] = {0xEE, 0xDD, 0xBB, 0xAA, 0x88, 0x77, 0x55, 0x44, 0x22, 0x11};
    wu_color *next = palette + 1;
    for (int i = 215; i > 0; i--)
        *next++ = (wu_color){(uint8_t)(i / 36 * 51), (uint8_t)(i / 6 % 6 * 51),
                             (uint8_t)(i % 6 * 51), 255};
    for (int i = 0; i < 4 * WU_COUNT(ramp); i++) {
        int which = i / WU_COUNT(ramp);
        uint8_t level = ramp[i % WU_COUNT(ramp)];
        *next++ =
            (wu_color){which % 3 ? 0 : level, which % 2 ? level : 0, which > 1 ? level : 0, 255};
    }
}

static wu_bytes take_text(wu_cursor *in) {
    return wu_take_bytes(in, wu_take_u32(in));
}

static wu_cursor take_dictionary(wu_cursor *in) {
    wu_cursor start = *in;
    for (uint64_t texts = 2 * (uint64_t)wu_take_u32(in); texts-- && !in->overran;) take_text(in);
    return start;
}

typedef struct {
    char text[LONGEST_VALUE + 1];
} entry;

// Empty if it has none.
static entry look_up(wu_cursor dictionary, const char *key) {
    entry found = {{0}};
    for (uint32_t count = wu_take_u32(&dictionary); count-- && !dictionary.overran;) {
        wu_bytes name = take_text(&dictionary), value = take_text(&dictionary);
        if (name.size != strlen(key) || memcmp(name.bytes, key, name.size) != 0) continue;
        memcpy(found.text, value.bytes, value.size < LONGEST_VALUE ? value.size : LONGEST_VALUE);
        break;
    }
    return found;
}

// strtod would ask the locale.
static float share_in(wu_cursor dictionary, const char *key, float otherwise) {
    json_t *number = json_loads(look_up(dictionary, key).text, JSON_DECODE_ANY, NULL);
    float share =
        json_is_number(number) ? (float)fmin(fmax(json_number_value(number), 0), 1) : otherwise;
    json_decref(number);
    return share;
}

static void read_material(wu_vox_file *file, wu_cursor *in) {
    uint32_t index = wu_take_u32(in);
    wu_cursor says = take_dictionary(in);
    if (index >= WU_VOXEL_COLORS) return;
    wu_material *material = &file->materials[index];
    entry sort = look_up(says, "_type");
    float weight = share_in(says, "_weight", 0);
    if (wu_equal(sort.text, "_emit")) material->emission = 2 * share_in(says, "_emit", weight);
    if (wu_equal(sort.text, "_metal") || wu_equal(sort.text, "_blend"))
        material->reflection = share_in(says, "_metal", weight);
    if (wu_equal(sort.text, "_glass") || wu_equal(sort.text, "_blend"))
        material->color.a =
            (uint8_t)(255 - 204 * share_in(says, "_trans", share_in(says, "_alpha", weight)));
    material->transparent = material->color.a < 255;
}

// The bits give the column of the first two rows' entries, and then the sign of each row's.
static bool read_place(wu_cursor frame, wu_vox_place *place) {
    entry turn = look_up(frame, "_r"), move = look_up(frame, "_t");
    unsigned long bits = turn.text[0] ? strtoul(turn.text, NULL, 10) : 4;
    int first = (int)(bits & 3), second = (int)(bits >> 2 & 3);
    if (first == second || first == 3 || second == 3) return false;
    const int columns[] = {first, second, 3 - first - second};
    char *at = move.text;
    for (int row = 0; row < 3; row++) {
        place->turn[row][columns[row]] = bits >> (4 + row) & 1 ? -1 : 1;
        place->move[row] = wu_clamp(strtoll(at, &at, 10), -FARTHEST, FARTHEST);
    }
    return true;
}

// Of an animation, only the first frame is read.
static bool read_node(wu_vox_file *file, wu_cursor *in, int sort) {
    uint32_t number = wu_take_u32(in);
    if (number >= 2 * WU_MOST_NODES) return wu_vox_too_large(file, "nodes", WU_MOST_NODES);
    wu_cursor says = take_dictionary(in);
    entry name = look_up(says, "_name");
    for (const char *at = name.text; *at;)
        if (wu_next_character(&at) == WU_NOT_UTF8) at = memset(name.text, 0, 1);
    wu_vox_node node = {sort, wu_intern(file->loader->reader.registry, name.text),
                        wu_equal(look_up(says, "_hidden").text, "1")};
    uint32_t count = sort == WU_VOX_TRANSFORM ? 1 : wu_take_u32(in);
    if (sort == WU_VOX_SHAPE && count) count = 1;
    node.children = wu_take_bytes(in, count > in->left ? SIZE_MAX : (size_t)count * 4);
    if (sort == WU_VOX_TRANSFORM) {
        wu_take_u32(in);
        node.layer = wu_take_u32(in);
        wu_cursor frame = wu_take_u32(in) ? take_dictionary(in) : wu_cursor_over((wu_bytes){""});
        if (!read_place(frame, &node.place))
            return wu_vox_damaged(file, "has a rotation that is none");
    }
    while ((uint32_t)file->nodes.count <= number) *WU_PUSH(&file->nodes) = (wu_vox_node){0};
    file->nodes.items[number] = node;
    return true;
}

static bool read_size(wu_vox_file *file, wu_cursor *in) {
    if (file->models.count == MOST_MODELS) return wu_vox_too_large(file, "models", MOST_MODELS);
    wu_vox_model *model = WU_PUSH(&file->models);
    *model = (wu_vox_model){0};
    for (int axis = 0; axis < 3; axis++) model->size[axis] = (int)wu_min(wu_take_u32(in), FARTHEST);
    return true;
}

static bool read_voxels(wu_vox_file *file, wu_cursor *in) {
    if (!file->models.count) return wu_vox_damaged(file, "has voxels before their model's size");
    wu_vox_model *model = &file->models.items[file->models.count - 1];
    uint32_t count = wu_take_u32(in);
    wu_bytes voxels = wu_take_bytes(in, count > in->left ? SIZE_MAX : (size_t)count * 4);
    model->voxels = (const uint8_t *)voxels.bytes;
    model->count = (int)(voxels.size / 4);
    return true;
}

static bool read_chunk(wu_vox_file *file, const char *id, wu_cursor *in) {
    if (!memcmp(id, "SIZE", 4)) return read_size(file, in);
    if (!memcmp(id, "XYZI", 4)) return read_voxels(file, in);
    if (!memcmp(id, "nTRN", 4)) return read_node(file, in, WU_VOX_TRANSFORM);
    if (!memcmp(id, "nGRP", 4)) return read_node(file, in, WU_VOX_GROUP);
    if (!memcmp(id, "nSHP", 4)) return read_node(file, in, WU_VOX_SHAPE);
    if (!memcmp(id, "MATL", 4)) read_material(file, in);
    if (!memcmp(id, "LAYR", 4)) {
        uint32_t layer = wu_take_u32(in);
        if (wu_equal(look_up(take_dictionary(in), "_hidden").text, "1") &&
            file->hidden_layers.count < WU_VOXEL_COLORS)
            *WU_PUSH(&file->hidden_layers) = layer;
    }
    if (!memcmp(id, "RGBA", 4)) {
        wu_bytes colors = wu_take_bytes(in, sizeof(wu_color) * (WU_VOXEL_COLORS - 1));
        memcpy(&file->palette[1], colors.bytes, colors.size);
    }
    return true;
}

bool wu_vox_read(wu_vox_file *file, wu_bytes bytes) {
    wu_cursor all = wu_cursor_over(bytes);
    wu_bytes start = wu_take_bytes(&all, 12);
    if (all.overran || memcmp(start.bytes, "VOX ", 4) != 0 ||
        memcmp(start.bytes + 8, "MAIN", 4) != 0)
        return wu_vox_damaged(file, "does not begin as a MagicaVoxel file does");
    use_usual_palette(file->palette);
    for (int i = 0; i < WU_VOXEL_COLORS; i++) file->materials[i].color = WU_WHITE;
    uint32_t own = wu_take_u32(&all), within = wu_take_u32(&all);
    wu_take_bytes(&all, own);
    wu_cursor chunks = wu_cursor_over(wu_take_bytes(&all, within));
    while (chunks.left && !all.overran) {
        const char *id = wu_take_bytes(&chunks, 4).bytes;
        own = wu_take_u32(&chunks), within = wu_take_u32(&chunks);
        wu_cursor in = wu_cursor_over(wu_take_bytes(&chunks, own));
        wu_take_bytes(&chunks, within);
        if (!chunks.overran && !read_chunk(file, id, &in)) return false;
        all.overran = chunks.overran || in.overran;
    }
    for (int i = 0; i < WU_VOXEL_COLORS; i++) file->palette[i].a = 255;
    if (all.overran) return wu_vox_damaged(file, "is cut off or damaged");
    return file->models.count || wu_vox_damaged(file, "has no models");
}

void wu_vox_free(wu_vox_file *file) {
    free(file->models.items);
    free(file->nodes.items);
    free(file->hidden_layers.items);
}
