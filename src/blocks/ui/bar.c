// A bar shows a value as a share of its length, or as a line of icons such as hearts.
#include "blocks/stock.h"
#include "blocks/ui/pen.h"

#include <math.h>

enum { WIDTH = 48, HEIGHT = 4, MOST_ICONS = 200 };

typedef struct {
    wu_name style;
    double value, max, per_icon;
    wu_paint color;
    const wu_asset *sheet;
    wu_name full, empty;
    int32_t gap;
} bar;

static void check_bar(wu_reader *reader, const wu_node *node, void *value) {
    const bar *bar = value;
    wu_node full = wu_member(node, "full"), empty = wu_member(node, "empty");
    if (bar->sheet && bar->full) wu_expect_clip(reader, &full, bar->sheet, bar->full);
    if (bar->sheet && bar->empty) wu_expect_clip(reader, &empty, bar->sheet, bar->empty);
    wu_need_theme(reader, node, value);
}

static const wu_field bar_fields[] = {
    WU_FIELD(bar, value, .range = {0, 1e12}, .help = "How much there is."),
    WU_FIELD(bar, max, .initial = "1", .range = {0, 1e12}, .help = "What would fill it."),
    WU_FIELD_OF(bar, color, &wu_paint_type, .help = "Of its full part; else its style's accent."),
    WU_FIELD_OF(bar, sheet, &wu_sheet_asset_type, .help = "Makes it a line of icons."),
    WU_FIELD(bar, full,
             .help = "The frame of a full icon, of which part may show; else the first."),
    WU_FIELD(bar, empty, .help = "The frame of an empty icon; else none is drawn."),
    WU_FIELD(bar, per_icon, .initial = "1", .range = {0.001, 1e12},
             .help = "What each stands for."),
    WU_FIELD(bar, gap, .initial = "1", .range = {0, 100}, .help = "Between icons."),
    WU_STYLE_FIELD,
};
static const wu_component bar_component = {
    {WU_STRUCT("bar", bar, bar_fields), .check = check_bar,
     .help = "Shows a value as a length, or as icons."},
    .needs = {&wu_widget_component},
    .role = "widget",
};

static int icons_of(const bar *bar) {
    return (int)fmin(ceil((bar->empty ? bar->max : bar->value) / bar->per_icon), MOST_ICONS);
}

static wu_size measure(const wu_widget_tree *tree, const wu_laid *laid, int width) {
    const bar *bar = laid->data;
    if (!bar->sheet) return (wu_size){WIDTH * tree->scale, HEIGHT * tree->scale};
    wu_rect icon = wu_source_of(tree->world, bar->sheet->data, bar->full);
    return (wu_size){(int)wu_max(icons_of(bar) * (icon.width + bar->gap) - bar->gap, 0) *
                         tree->scale,
                     icon.height * tree->scale};
}

// A little never looks like none, nor nearly all like all.
static int part_of(int length, double share) {
    if (!(share > 0) || share >= 1) return share >= 1 ? length : 0;
    return (int)wu_clamp(lround(length * share), 1, length - 1);
}

static void draw_icons(const wu_pen *pen, const bar *bar, wu_rect box) {
    const wu_sheet *sheet = bar->sheet->data;
    wu_rect full = wu_source_of(pen->tree->world, sheet, bar->full);
    int unit = pen->tree->scale;
    for (int i = 0; i < icons_of(bar); i++) {
        int x = box.x + i * (full.width + bar->gap) * unit;
        wu_rect left = full, right = wu_source_of(pen->tree->world, sheet, bar->empty);
        left.width = part_of(full.width, bar->value / bar->per_icon - i);
        right.x += left.width;
        right.width = bar->empty ? right.width - left.width : 0;
        wu_draw_picture(pen, &sheet->image, left, x, box.y, unit, WU_WHITE);
        wu_draw_picture(pen, &sheet->image, right, x + left.width * unit, box.y, unit, WU_WHITE);
    }
}

static void draw(const wu_pen *pen, const wu_laid *laid, wu_rect box) {
    const bar *bar = laid->data;
    if (bar->sheet) {
        draw_icons(pen, bar, box);
        return;
    }
    int full = part_of(box.width, bar->max > 0 ? bar->value / bar->max : 0);
    wu_fill(pen, (wu_rect){box.x, box.y, full, box.height},
            bar->color.given ? bar->color : laid->style.accent);
    wu_fill(pen, (wu_rect){box.x + full, box.y, box.width - full, box.height}, laid->style.track);
}

void wu_add_bar(wu_registry *registry) {
    static const wu_widget_kind kind = {&bar_component, measure, draw};
    wu_add_widget_kind(registry, &kind);
}
