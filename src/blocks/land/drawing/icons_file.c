// Reads a .icons.json: a sheet with a small picture of each kind of cube, for items and widgets.
#include "assets/clips.h"
#include "blocks/land/cubes.h"
#include "blocks/stock.h"

#include <math.h>

enum { COLUMNS = 32 };

typedef struct {
    const wu_asset *cubes;
    int32_t size;
} icons;

static const wu_field icons_fields[] = {
    WU_FIELD_OF(icons, cubes, &wu_cubes_asset_type, .required = true,
                .help = "Each of its kinds gets a frame of that name."),
    WU_FIELD(icons, size, .initial = "16", .range = {4, 64}, .unit = "px",
             .help = "A frame's side. Twice that of the textures keeps each of their columns."),
};
static const wu_type icons_type = {WU_STRUCT("icons", icons, icons_fields),
                                   .help = "A sheet with a picture of each kind of cube."};

static uint8_t dimmed(uint8_t channel, uint8_t by, float light) {
    return (uint8_t)((float)(channel * by) / 255 * light);
}

// `across` and `down` are shares of the face.
static wu_color color_on(const wu_cubes *cubes, const wu_cube_kind *kind, int face, float across,
                         float down, float light) {
    if (across < 0 || across >= 1 || down < 0 || down >= 1) return (wu_color){0};
    wu_rect tile = kind->faces[face];
    wu_color texel = {255, 255, 255, 255}, tint = kind->color;
    if (tile.width) {
        const wu_image *image = &((const wu_sheet *)cubes->sheet->data)->image;
        texel = image->pixels[(tile.y + (int)(down * (float)tile.height)) * image->width + tile.x +
                              (int)(across * (float)tile.width)];
    }
    return (wu_color){dimmed(texel.r, tint.r, light), dimmed(texel.g, tint.g, light),
                      dimmed(texel.b, tint.b, light), dimmed(texel.a, tint.a, 1)};
}

// A cube is seen on its corner, with its top filling the upper half. A plant is seen flat.
static wu_color color_at(const wu_cubes *cubes, const wu_cube_kind *kind, float x, float y) {
    if (kind->shape == WU_CROSSED_CUBE) return color_on(cubes, kind, WU_CUBE_SIDE, x, y, 1);
    float aside = x - 0.5f, under_top = y - (0.5f - fabsf(aside) / 2);
    if (under_top < 0) return color_on(cubes, kind, WU_CUBE_TOP, 2 * y + aside, 2 * y - aside, 1);
    return color_on(cubes, kind, WU_CUBE_SIDE, aside < 0 ? 2 * x : 2 * aside, 2 * under_top,
                    aside < 0 ? 0.82f : 0.62f);
}

static const void *load_icons(wu_loader *loader) {
    wu_reader *reader = &loader->reader;
    wu_node root;
    const icons *file = wu_load_described(loader, &icons_type, &root);
    if (!file) return NULL;
    const wu_cubes *cubes = file->cubes->data;
    int size = file->size, width = size * (int)wu_min(cubes->count, COLUMNS),
        height = size * ((cubes->count - 1) / COLUMNS + 1);
    wu_color *pixels = WU_NEW(reader->arena, wu_color, width * height);
    wu_sheet_frame *frames = WU_NEW(reader->arena, wu_sheet_frame, cubes->count);
    for (int i = 0; i < cubes->count; i++) {
        wu_rect at = {i % COLUMNS * size, i / COLUMNS * size, size, size};
        frames[i] = wu_frame_of(cubes->kinds[i].name, at, (wu_list){0});
        for (int y = 0; i != WU_AIR && y < size; y++)
            for (int x = 0; x < size; x++)
                pixels[(at.y + y) * width + at.x + x] =
                    color_at(cubes, &cubes->kinds[i], ((float)x + 0.5f) / (float)size,
                             ((float)y + 0.5f) / (float)size);
    }
    wu_sheet *sheet = WU_NEW(reader->arena, wu_sheet, 1);
    *sheet = (wu_sheet){wu_image_of(width, height, pixels), frames, .frame_count = cubes->count};
    return wu_finish_sheet(reader, &root, (wu_list){0}, sheet);
}

void wu_add_icons_file(wu_registry *registry) {
    static const wu_asset_kind kind = {"cube icons",
                                       "sheet",
                                       {".icons.json"},
                                       .load = load_icons,
                                       .describe = wu_describe_sheet,
                                       .type = &icons_type};
    wu_add_asset_kind(registry, &kind);
}
