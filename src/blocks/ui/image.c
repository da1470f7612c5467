// A widget that shows a frame of a sheet, or plays a clip of it round and round.
#include "blocks/stock.h"
#include "blocks/ui/pen.h"

typedef struct {
    wu_name style;
    const wu_asset *sheet;
    wu_name frame;
    int32_t scale;
    wu_color tint;
} image;

static void check_image(wu_reader *reader, const wu_node *node, void *value) {
    const image *image = value;
    wu_node frame = wu_member(node, "frame");
    if (image->sheet && image->frame && frame.json)
        wu_expect_clip(reader, &frame, image->sheet, image->frame);
    wu_need_theme(reader, node, value);
}

static const wu_field image_fields[] = {
    WU_FIELD_OF(image, sheet, &wu_sheet_asset_type,
                .help = "An image, a .sheet.json or a .pixels.json."),
    WU_FIELD(image, frame, .help = "A frame or clip of the sheet; else its first frame."),
    WU_FIELD(image, scale, .initial = "1", .range = {1, 64},
             .help = "Units for each of its pixels."),
    WU_FIELD(image, tint, .initial = "\"#fff\"", .help = "Multiplies its colours and alpha."),
    WU_STYLE_FIELD,
};
static const wu_component image_component = {
    {WU_STRUCT("image", image, image_fields), .short_for = "sheet", .check = check_image,
     .help = "A picture in the middle of a widget. One that is too large is drawn smaller."},
    .needs = {&wu_widget_component},
    .role = "widget",
};

static wu_size measure(const wu_widget_tree *tree, const wu_laid *laid, int width) {
    const image *image = laid->data;
    if (!image->sheet) return (wu_size){0};
    wu_rect source = wu_source_of(tree->world, image->sheet->data, image->frame);
    int scale = image->scale * tree->scale;
    return (wu_size){source.width * scale, source.height * scale};
}

static void draw(const wu_pen *pen, const wu_laid *laid, wu_rect box) {
    const image *image = laid->data;
    if (!image->sheet) return;
    const wu_sheet *sheet = image->sheet->data;
    wu_rect source = wu_source_of(pen->tree->world, sheet, image->frame);
    int scale = image->scale * pen->tree->scale;
    while (scale > 1 && (source.width * scale > box.width || source.height * scale > box.height))
        scale--;
    wu_draw_picture(pen, &sheet->image, source, box.x + (box.width - source.width * scale) / 2,
                    box.y + (box.height - source.height * scale) / 2, scale, image->tint);
}

void wu_add_image(wu_registry *registry) {
    static const wu_widget_kind kind = {&image_component, measure, draw};
    wu_add_widget_kind(registry, &kind);
}
