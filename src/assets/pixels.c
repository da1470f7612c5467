// Pixel art written as text: a palette of characters, and frames that are rows of them.
#include "assets/clips.h"
#include "assets/rows.h"

enum { SHELF_WIDTH = 2048 };

typedef struct {
    wu_list palette, frames, clips, pivot;
} pixels_source;

static void check_pixels(wu_reader *reader, const wu_node *node, void *value) {
    const pixels_source *source = value;
    wu_node palette = wu_member(node, "palette"), frames = wu_member(node, "frames");
    wu_expect_numbers(reader, node, "pivot", 2, "[x, y]");
    wu_expect_characters(reader, &palette, source->palette);
    if (!source->frames.count || source->frames.count > WU_MOST_FRAMES)
        wu_error(reader->problems, wu_node_place(&frames), "out-of-range",
                 "there are %d frames; draw 1 to %d", source->frames.count, WU_MOST_FRAMES);
}

typedef struct {
    wu_list rows;
    wu_name copy;
    bool flip_x, flip_y;
    int32_t turns;
} frame_source;

static void check_frame(wu_reader *reader, const wu_node *node, void *value) {
    const frame_source *frame = value;
    if (frame->copy && frame->rows.count)
        wu_error(reader->problems, wu_node_place(node), "conflict",
                 "this frame has both \"rows\" and a \"copy\"; keep one");
}

static const wu_field frame_fields[] = {
    WU_FIELD_OF(frame_source, rows, &wu_name_list_type, .help = "Of equal length."),
    WU_FIELD(frame_source, copy, .help = "In place of rows, an earlier frame."),
    WU_FIELD(frame_source, flip_x, .help = "Mirrors it from left to right."),
    WU_FIELD(frame_source, flip_y, .help = "Turns it upside down."),
    WU_FIELD(frame_source, turns, .range = {0, 3},
             .help = "Quarter turns clockwise, after the flips."),
};
static const wu_type frame_type = {WU_STRUCT("pixel frame", frame_source, frame_fields),
                                   .short_for = "rows", .check = check_frame,
                                   .help = "One picture of pixel art."};
static const wu_type palette_type = {WU_TABLE(&wu_color_type)};
static const wu_type frames_type = {WU_TABLE(&frame_type)};

static const wu_field pixels_fields[] = {
    WU_FIELD_OF(pixels_source, palette, &palette_type, .required = true,
                .help = "A colour for each character. A dot or a space is clear."),
    WU_FIELD_OF(pixels_source, frames, &frames_type, .required = true,
                .help =
                    "Pictures by name, each a list of rows of equal length or a copy of another."),
    WU_FIELD_OF(pixels_source, pivot, &wu_int_list_type, .range = {-16384, 16384}, .unit = "px",
                .help = "The point of a frame that lies on the entity; else its base's middle."),
    WU_FIELD_OF(pixels_source, clips, &wu_clips_type, .help = "Animations, by name."),
};
static const wu_type pixels_type = {WU_STRUCT("pixel art", pixels_source, pixels_fields),
                                    .check = check_pixels, .help = "Pixel art, written as text."};

// The index of the earlier frame that this one copies, or -1.
static int original_of(const pixels_source *source, int index) {
    const wu_entry *entries = source->frames.items;
    wu_name name = ((const frame_source *)entries[index].value)->copy;
    for (int i = 0; name && i < index; i++)
        if (wu_equal(entries[i].key, name)) return i;
    return -1;
}

// Lays the frames out in shelves, a pixel apart so that a turned one shows none of its neighbour.
static void arrange(const pixels_source *source, wu_sheet_frame *frames, int64_t size[2]) {
    int64_t x = 0, y = 0;
    for (int i = 0; i < source->frames.count; i++) {
        const wu_entry *entry = (const wu_entry *)source->frames.items + i;
        const frame_source *frame = entry->value;
        int original = original_of(source, i), height = frame->rows.count;
        int width = height ? wu_count_characters(*(const wu_name *)frame->rows.items) : 0;
        if (original >= 0)
            width = frames[original].source.width, height = frames[original].source.height;
        if (frame->turns % 2) {
            int upright = width;
            width = height;
            height = upright;
        }
        if (x && x + width > SHELF_WIDTH) x = 0, y = size[1] + 1;
        frames[i] =
            wu_frame_of(entry->key, (wu_rect){(int)x, (int)y, width, height}, source->pivot);
        size[0] = wu_max(size[0], x + width);
        size[1] = wu_max(size[1], y + height);
        x += width + 1;
    }
}

static void paint_frame(wu_reader *reader, const wu_node *node, wu_list palette, wu_rect area,
                        wu_color *pixels, int64_t stride) {
    if (!area.width)
        wu_error(reader->problems, wu_node_place(node), "out-of-range",
                 "this frame is empty; give it rows of characters");
    for (int y = 0; y < area.height && area.width; y++) {
        wu_node row = wu_item(node, y);
        const char *text = json_string_value(row.json);
        int width = wu_count_characters(text);
        if (width != area.width) {
            wu_error(reader->problems, wu_node_place(&row), "uneven-rows",
                     "this row has %d characters; give it %d, like the frame's first", width,
                     area.width);
            continue;
        }
        for (int x = 0; x < width; x++) {
            int index = wu_next_symbol(reader, &row, x, &text, palette, "palette");
            if (index >= 0)
                pixels[(area.y + y) * stride + area.x + x] =
                    *(const wu_color *)((const wu_entry *)palette.items)[index].value;
        }
    }
}

// `from` is the picture as drawn, and `area` is where it goes once it is flipped and turned.
static void copy_frame(const frame_source *frame, const wu_color *from, wu_rect area,
                       wu_color *pixels, int64_t stride) {
    int width = frame->turns % 2 ? area.height : area.width;
    int height = frame->turns % 2 ? area.width : area.height;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            int right = width - 1 - x, below = height - 1 - y;
            const int to_x[] = {x, below, right, y}, to_y[] = {y, x, below, right};
            pixels[(area.y + to_y[frame->turns]) * stride + area.x + to_x[frame->turns]] =
                from[(frame->flip_y ? below : y) * stride + (frame->flip_x ? right : x)];
        }
}

static void make_frame(wu_reader *reader, const wu_node *node, const pixels_source *source,
                       const wu_sheet_frame *frames, int index, wu_color *pixels, int64_t stride) {
    const frame_source *frame = ((const wu_entry *)source->frames.items)[index].value;
    wu_rect area = frames[index].source;
    int original = original_of(source, index);
    wu_node rows = json_is_object(node->json) ? wu_member(node, "rows") : *node;
    if (original >= 0) {
        wu_rect from = frames[original].source;
        copy_frame(frame, pixels + from.y * stride + from.x, area, pixels, stride);
    } else if (frame->copy) {
        wu_node copy = wu_member(node, "copy");
        wu_guess guess = {.word = frame->copy};
        for (int i = 0; i < index; i++) wu_guess_offer(&guess, frames[i].name);
        wu_error(reader->problems, wu_node_place(&copy), "unknown-clip",
                 "no frame before this one is called \"%s\"; %s", frame->copy,
                 wu_guess_advice(&guess, "draw it first"));
    } else if (frame->flip_x || frame->flip_y || frame->turns) {
        wu_error(reader->problems, wu_node_place(node), "missing-key",
                 "only a copy can be flipped or turned; name a frame in \"copy\"");
    } else {
        paint_frame(reader, &rows, source->palette, area, pixels, stride);
    }
}

static const void *load_pixels(wu_loader *loader) {
    wu_reader *reader = &loader->reader;
    wu_node root;
    const pixels_source *source = wu_load_described(loader, &pixels_type, &root);
    if (!source) return NULL;
    wu_sheet_frame *frames = WU_NEW(reader->arena, wu_sheet_frame, source->frames.count);
    int64_t size[2] = {0, 0};
    arrange(source, frames, size);
    wu_node table = wu_member(&root, "frames");
    if (wu_max(size[0], size[1]) > WU_LARGEST_IMAGE_SIDE || size[0] * size[1] > WU_MOST_PIXELS) {
        wu_error(reader->problems, wu_node_place(&table), "too-large",
                 "these frames are over the limit of %d pixels a side; split them",
                 WU_LARGEST_IMAGE_SIDE);
        return NULL;
    }
    int errors = reader->problems->errors;
    wu_color *pixels = WU_NEW(reader->arena, wu_color, size[0] * size[1]);
    for (int i = 0; i < source->frames.count; i++) {
        wu_node node = wu_member(&table, frames[i].name);
        make_frame(reader, &node, source, frames, i, pixels, size[0]);
    }
    wu_sheet *sheet = WU_NEW(reader->arena, wu_sheet, 1);
    *sheet = (wu_sheet){wu_image_of((int)size[0], (int)size[1], pixels), frames,
                        .frame_count = source->frames.count};
    wu_finish_sheet(reader, &root, source->clips, sheet);
    return reader->problems->errors == errors ? sheet : NULL;
}

static void give_every_clip(void *data) {
    ((wu_sheet *)data)->has_every_clip = true;
}

const wu_asset_kind wu_pixels_kind = {"pixel art",
                                      "sheet",
                                      {".pixels.json"},
                                      .load = load_pixels,
                                      .describe = wu_describe_sheet,
                                      .generalise = give_every_clip,
                                      .type = &pixels_type};
