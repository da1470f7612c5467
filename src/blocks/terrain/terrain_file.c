#include "blocks/terrain/terrain_file.h"

#include "assets/sheet.h"
#include "base/maths.h"
#include "blocks/stock.h"

#include <stb_image.h>
#include <stdlib.h>
#include <string.h>

enum { WHITE = 0xffff };

const wu_type wu_terrain_type = {WU_ASSET("terrain")};

static const wu_field band_fields[] = {
    WU_FIELD(wu_terrain_band, color, .required = true, .help = "Covers the bands before it."),
    WU_FIELD(wu_terrain_band, above, .range = {0, WU_HIGHEST_GROUND}, .unit = "m",
             .help = "It lies only where the ground is higher than this."),
    WU_FIELD(wu_terrain_band, steeper, .range = {0, 90}, .unit = "degrees",
             .help = "It lies only where the ground is steeper than this."),
};
static const wu_type band_type = {WU_STRUCT("terrain band", wu_terrain_band, band_fields),
                                  .short_for = "color",
                                  .help = "A colour of a terrain, by height and slope."};
static const wu_type bands_type = {WU_LIST(&band_type)};

static const wu_field source_fields[] = {
    WU_FIELD_OF(wu_terrain_source, heights, &wu_sheet_asset_type, .required = true,
                .help = "A picture that is lighter where the ground is higher. Its top is at -z."),
    WU_FIELD(wu_terrain_source, cell_size, .initial = "1", .range = {0.05, WU_WIDEST_GROUND_CELL},
             .unit = "m", .help = "From one pixel to the next."),
    WU_FIELD(wu_terrain_source, height, .initial = "16", .range = {0, WU_HIGHEST_GROUND},
             .unit = "m", .help = "Of white. Black is at 0."),
    WU_FIELD(wu_terrain_source, smoothing, .range = {0, 16},
             .help = "How often the heights are blurred, as against the terraces of 8 bits."),
    WU_FIELD(wu_terrain_source, steepest, .initial = "45", .range = {1, 60}, .unit = "degrees",
             .help = "Bodies cannot walk up what is steeper, and slide down it."),
    WU_FIELD(wu_terrain_source, material, .help = "What a body that stands on it reports."),
    WU_FIELD_OF(wu_terrain_source, bands, &bands_type,
                .help = "Its colours. With neither these nor a texture, it is grass and rock."),
    WU_FIELD_OF(wu_terrain_source, texture, &wu_sheet_asset_type,
                .help = "A picture that is laid over it, and multiplies the bands."),
    WU_FIELD(wu_terrain_source, texture_size, .range = {0, 1e4}, .unit = "m",
             .help = "The texture repeats at this width. At 0 it covers the whole once."),
    WU_FIELD(wu_terrain_source, crisp, .help = "The texture's pixels are not blended."),
    WU_FIELD(wu_terrain_source, cel, .help = "Light falls on it in a few flat steps."),
};

static void check_source(wu_reader *reader, const wu_node *node, void *value) {
    const wu_terrain_source *source = value;
    if (!source->heights) {
        wu_error(reader->problems, wu_node_place(node), "missing-key",
                 "a terrain needs its \"heights\"; name a picture");
        return;
    }
    wu_rect size = ((const wu_sheet *)source->heights->data)->frames->source;
    wu_node heights = wu_member(node, "heights");
    if (wu_min(size.width, size.height) < 2 || wu_max(size.width, size.height) > WU_WIDEST_TERRAIN)
        wu_error(reader->problems, wu_node_place(&heights), "out-of-range",
                 "%s is %d x %d; give it from 2 to %d pixels a side, and set \"cell_size\" to suit",
                 source->heights->path, size.width, size.height, WU_WIDEST_TERRAIN);
}

static const wu_type source_type = {WU_STRUCT("terrain", wu_terrain_source, source_fields),
                                    .check = check_source,
                                    .help = "Ground whose heights come from a picture."};

wu_image wu_first_frame_of(wu_arena *arena, const wu_asset *sheet) {
    const wu_image *whole = &((const wu_sheet *)sheet->data)->image;
    wu_rect from = ((const wu_sheet *)sheet->data)->frames->source;
    if (from.width == whole->width && from.height == whole->height) return *whole;
    wu_color *pixels = WU_NEW(arena, wu_color, from.width * from.height);
    for (int y = 0; y < from.height; y++)
        memcpy(&pixels[y * from.width], &whole->pixels[(from.y + y) * whole->width + from.x],
               sizeof *pixels * from.width);
    return wu_image_of(from.width, from.height, pixels);
}

// A sheet has 8 bits to a colour, so a PNG's own file is read again. NULL unless that has 16.
static stbi_us *read_deep_colors(wu_loader *loader, wu_name path, const wu_image *picture) {
    wu_catalogue *catalogue = loader->reader.catalogue;
    const char *ending = strrchr(path, '.');
    wu_bytes file;
    if (!ending || !wu_equal_any_case(ending, ".png") || !wu_has_file(catalogue, path) ||
        !wu_read_game_file(catalogue, loader->scratch, path, &file, loader->reader.problems))
        return NULL;
    const stbi_uc *bytes = (const stbi_uc *)file.bytes;
    int size = (int)file.size, width = 0, height = 0, channels = 0;
    bool is_deep = stbi_is_16_bit_from_memory(bytes, size) &&
                   stbi_info_from_memory(bytes, size, &width, &height, &channels) &&
                   width == picture->width && height == picture->height;
    return is_deep ? stbi_load_16_from_memory(bytes, size, &width, &height, &channels, 3) : NULL;
}

// Along one axis. The ends stay, so that an even slope stays even.
static void blur(int32_t *samples, int lines, int line_stride, int count, int stride) {
    for (int line = 0; line < lines; line++) {
        int32_t *at = samples + (ptrdiff_t)line * line_stride, before = *at;
        for (int i = 1; i < count - 1; i++) {
            at += stride;
            int32_t own = *at;
            *at = (before + 2 * own + at[stride] + 2) / 4;
            before = own;
        }
    }
}

static wu_height_map map_of(wu_loader *loader, const wu_terrain_source *source) {
    wu_image picture = wu_first_frame_of(loader->scratch, source->heights);
    int count = picture.width * picture.height;
    int32_t *samples = WU_NEW(loader->reader.arena, int32_t, count);
    stbi_us *deep = read_deep_colors(loader, source->heights->path, &picture);
    for (ptrdiff_t i = 0; i < count; i++) {
        wu_color pixel = picture.pixels[i];
        int64_t sum = deep ? deep[3 * i] + deep[3 * i + 1] + deep[3 * i + 2]
                           : (pixel.r + pixel.g + pixel.b) * (WHITE / 255);
        samples[i] = pixel.a ? (int32_t)(sum * source->height / 3 / WHITE) : 0;
    }
    stbi_image_free(deep);
    for (int pass = 0; pass < source->smoothing; pass++) {
        blur(samples, picture.height, picture.width, picture.width, 1);
        blur(samples, picture.width, 1, picture.height, picture.width);
    }
    double degrees = wu_to_double(source->steepest);
    // A hair more, so that rounding makes no wall of a slope that is just as steep.
    wu_fixed steepest = wu_from_double(wu_sine(degrees) / wu_cosine(degrees)) + WU_ONE / 1000;
    wu_height_map map = {samples, picture.width - 1, picture.height - 1, source->cell_size,
                         .steepest = steepest};
    for (int i = 0; i < count; i++) map.highest = wu_max(map.highest, samples[i]);
    return map;
}

static const void *load_terrain(wu_loader *loader) {
    wu_node root;
    const wu_terrain_source *source = wu_load_described(loader, &source_type, &root);
    if (!source) return NULL;
    int errors = loader->reader.problems->errors;
    wu_terrain_file *terrain = WU_NEW(loader->reader.arena, wu_terrain_file, 1);
    *terrain = (wu_terrain_file){*source, map_of(loader, source)};
    if (loader->reader.problems->errors != errors) return NULL;
    wu_mesh_terrain(loader->reader.arena, terrain);
    return terrain;
}

static void describe_terrain(const void *data, json_t *facts) {
    const wu_height_map *map = &((const wu_terrain_file *)data)->map;
    json_object_update_new(
        facts, json_pack("{sfsfsfsi}", "width", wu_to_double(map->columns * map->cell_size),
                         "depth", wu_to_double(map->rows * map->cell_size), "highest",
                         wu_to_double(map->highest), "triangles", 2 * map->columns * map->rows));
}

void wu_add_terrain_file(wu_registry *registry) {
    static const wu_asset_kind kind = {"terrain",
                                       "terrain",
                                       {".terrain.json"},
                                       .load = load_terrain,
                                       .describe = describe_terrain,
                                       .type = &source_type};
    wu_add_asset_kind(registry, &kind);
}
