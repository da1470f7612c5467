// Image files, and the .sheet.json that cuts one by a grid or into an atlas's rectangles.
#include "assets/clips.h"
#include "assets/substitutes.h"

const wu_type wu_sheet_asset_type = {WU_ASSET("sheet")};

static const void *load_image(wu_loader *loader) {
    wu_arena *arena = loader->reader.arena;
    wu_sheet *sheet = WU_NEW(arena, wu_sheet, 1);
    wu_bytes file;
    if (!wu_load_bytes(loader, loader->scratch, &file) ||
        !wu_decode_image(arena, (wu_place){loader->file}, file, &sheet->image,
                         loader->reader.problems))
        return NULL;
    wu_sheet_frame whole =
        wu_frame_of(NULL, (wu_rect){0, 0, sheet->image.width, sheet->image.height}, (wu_list){0});
    sheet->frames = wu_arena_copy(arena, &whole, sizeof whole);
    sheet->frame_count = 1;
    return sheet;
}

typedef struct {
    wu_list rect, pivot;
} region;

static void check_region(wu_reader *reader, const wu_node *node, void *value) {
    wu_expect_numbers(reader, node, "rect", 4, "[x, y, width, height]");
    if (json_is_object(node->json)) wu_expect_numbers(reader, node, "pivot", 2, "[x, y]");
}

static const wu_field region_fields[] = {
    WU_FIELD_OF(region, rect, &wu_int_list_type, .required = true, .range = {0, 16384},
                .unit = "px", .help = "Its x, y, width and height in the image."),
    WU_FIELD_OF(region, pivot, &wu_int_list_type, .range = {-16384, 16384}, .unit = "px",
                .help = "In place of the sheet's."),
};
static const wu_type region_type = {WU_STRUCT("region", region, region_fields), .short_for = "rect",
                                    .check = check_region, .help = "One frame of an atlas."};
static const wu_type regions_type = {WU_TABLE(&region_type)};

typedef struct {
    const wu_asset *image;
    wu_list grid, pivot, frames, clips;
    int32_t margin, spacing;
} sheet_source;

static void check_sheet(wu_reader *reader, const wu_node *node, void *value) {
    wu_expect_numbers(reader, node, "grid", 2, "[width, height]");
    wu_expect_numbers(reader, node, "pivot", 2, "[x, y]");
}

static const wu_field sheet_fields[] = {
    WU_FIELD_OF(sheet_source, image, &wu_sheet_asset_type, .required = true,
                .help = "The picture to cut."),
    WU_FIELD_OF(sheet_source, grid, &wu_int_list_type, .range = {1, 16384}, .unit = "px",
                .help = "The width and height of a cell. Cells are frames 0, 1, ..., row by row."),
    WU_FIELD(sheet_source, margin, .range = {0, 16384}, .unit = "px", .help = "Around the grid."),
    WU_FIELD(sheet_source, spacing, .range = {0, 16384}, .unit = "px",
             .help = "Between its cells."),
    WU_FIELD_OF(sheet_source, frames, &regions_type, .help = "Named rectangles, as in an atlas."),
    WU_FIELD_OF(sheet_source, pivot, &wu_int_list_type, .range = {-16384, 16384}, .unit = "px",
                .help = "The point of a frame that lies on the entity; else its base's middle."),
    WU_FIELD_OF(sheet_source, clips, &wu_clips_type, .help = "Animations, by name."),
};
static const wu_type sheet_type = {WU_STRUCT("sheet", sheet_source, sheet_fields),
                                   .check = check_sheet, .help = "Cuts a picture into frames."};

static int cells_along(const sheet_source *source, int axis, int length) {
    if (!source->grid.count) return 0;
    int cell = ((const int32_t *)source->grid.items)[axis];
    return (int)wu_max(0, (length - source->margin + source->spacing) / (cell + source->spacing));
}

static wu_sheet_frame cell_frame(wu_reader *reader, const sheet_source *source, int index,
                                 int columns) {
    const int32_t *cell = source->grid.items;
    char name[16];
    snprintf(name, sizeof name, "%d", index);
    wu_rect rect = {source->margin + index % columns * (cell[0] + source->spacing),
                    source->margin + index / columns * (cell[1] + source->spacing), cell[0],
                    cell[1]};
    return wu_frame_of(wu_intern(reader->registry, name), rect, source->pivot);
}

static const void *load_sheet(wu_loader *loader) {
    wu_reader *reader = &loader->reader;
    wu_node root;
    const sheet_source *source = wu_load_described(loader, &sheet_type, &root);
    if (!source) return NULL;
    if (wu_is_substitute(source->image)) return source->image->data;
    wu_sheet *sheet = WU_NEW(reader->arena, wu_sheet, 1);
    wu_image image = sheet->image = ((const wu_sheet *)source->image->data)->image;
    int columns = cells_along(source, 0, image.width);
    int cells = columns * cells_along(source, 1, image.height),
        count = cells + source->frames.count;
    if (!count || count > WU_MOST_FRAMES) {
        wu_node grid = wu_member(&root, "grid");
        wu_error(
            reader->problems, wu_node_place(&grid), "out-of-range",
            "this cuts %d frames from %d x %d pixels; give a \"grid\" or \"frames\" for 1 to %d",
            count, image.width, image.height, WU_MOST_FRAMES);
        return NULL;
    }
    wu_sheet_frame *frames = WU_NEW(reader->arena, wu_sheet_frame, count);
    for (int i = 0; i < cells; i++) frames[i] = cell_frame(reader, source, i, columns);
    bool inside = true;
    for (int i = 0; i < source->frames.count; i++) {
        const wu_entry *entry = (const wu_entry *)source->frames.items + i;
        const region *region = entry->value;
        const int32_t *at = region->rect.items;
        wu_node table = wu_member(&root, "frames"), node = wu_member(&table, entry->key);
        if (at[0] + at[2] > image.width || at[1] + at[3] > image.height)
            inside = wu_error(reader->problems, wu_node_place(&node), "out-of-range",
                              "this reaches past the image; keep it within %d x %d pixels",
                              image.width, image.height);
        frames[cells + i] = wu_frame_of(entry->key, (wu_rect){at[0], at[1], at[2], at[3]},
                                        region->pivot.count ? region->pivot : source->pivot);
    }
    sheet->frames = frames;
    sheet->frame_count = count;
    return wu_finish_sheet(reader, &root, source->clips, sheet) && inside ? sheet : NULL;
}

void wu_add_sheet_kinds(wu_registry *registry) {
    static const wu_asset_kind kinds[] = {
        {"image", "sheet", {".png"}, .load = load_image, .describe = wu_describe_sheet},
        {"photo",
         "sheet",
         {".jpg", ".jpeg"},
         .load = load_image,
         .describe = wu_describe_sheet,
         .cooked_as_file = true},
        {"bitmap", "sheet", {".bmp", ".gif"}, .load = load_image, .describe = wu_describe_sheet},
        {"sheet",
         "sheet",
         {".sheet.json"},
         .load = load_sheet,
         .describe = wu_describe_sheet,
         .type = &sheet_type,
         .cooked_as_file = true},
    };
    for (int i = 0; i < WU_COUNT(kinds); i++) wu_add_asset_kind(registry, &kinds[i]);
    wu_add_asset_kind(registry, &wu_pixels_kind);
}
