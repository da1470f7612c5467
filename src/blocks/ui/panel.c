// A panel gives a widget a box: one of the theme's, a plain fill and border, or nine-slice art.
#include "blocks/stock.h"
#include "blocks/ui/widget.h"

static void check_panel(wu_reader *reader, const wu_node *node, void *value) {
    const wu_style *own = value;
    wu_node frame = wu_member(node, "frame");
    if (own->sheet && own->frame) wu_expect_clip(reader, &frame, own->sheet, own->frame);
    wu_need_theme(reader, node, value);
}

static const wu_field panel_fields[] = {
    WU_FIELD_OF(wu_panel_look, style, &wu_style_name_type,
                .help = "Of the theme; else \"panel\", unless it has a fill, border or sheet."),
    WU_BOX_FIELDS,
};
const wu_component wu_panel_component = {
    {WU_STRUCT("panel", wu_panel_look, panel_fields), .short_for = "style", .check = check_panel,
     .help = "A box behind a widget and its children."},
    .needs = {&wu_widget_component},
};

void wu_add_panel(wu_registry *registry) {
    wu_add_component(registry, &wu_panel_component);
}
