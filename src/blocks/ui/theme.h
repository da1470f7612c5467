// A theme says how all widgets look and sound: a few named colours, and styles that use them.
#ifndef WU_BLOCKS_UI_THEME_H
#define WU_BLOCKS_UI_THEME_H

#include "assets/sheet.h"
#include "world/world.h"

// A colour of the theme, or else one that is spelt out.
typedef struct {
    wu_name name;
    wu_color color;
    int32_t given;
} wu_paint;

typedef struct {
    int32_t axis[2], given;
} wu_inset;

extern const wu_type wu_paint_type, wu_inset_type, wu_style_name_type, wu_style_align_type;

// What is not given is all zero, so that one style can be laid over another.
typedef struct {
    // Its own box.
    wu_paint fill, border, shadow, marker;
    const wu_asset *sheet;
    wu_name frame;
    int32_t slice, corner;
    wu_inset padding;
    int32_t align; // 1 + WU_ALIGN_...
    // What the widgets within it go on with.
    wu_paint color, outline, text_shadow, accent, track;
    const wu_asset *font;
    int32_t text_size, text_scale;
} wu_style;

// clang-format off
#define WU_PAINT_FIELD(member, its_help) \
    WU_FIELD_OF(wu_style, member, &wu_paint_type, .help = (its_help))
// The fields of a struct whose first member is a wu_style.
#define WU_BOX_FIELDS \
    WU_PAINT_FIELD(fill, "Of its box."), \
    WU_PAINT_FIELD(border, "A line within the box's edge."), \
    WU_PAINT_FIELD(shadow, "A line beneath the box."), \
    WU_FIELD(wu_style, corner, .range = {0, 16}, .help = "How much is cut off each corner."), \
    WU_FIELD_OF(wu_style, sheet, &wu_sheet_asset_type, \
                .help = "Art for the box, in place of its fill and border."), \
    WU_FIELD(wu_style, frame, .help = "Of the sheet; else its first."), \
    WU_FIELD(wu_style, slice, .range = {0, 1000}, .unit = "px", \
             .help = "The side of the art's corners; else a third of it. The rest is repeated.")
// clang-format on

typedef enum { WU_PLAIN, WU_FOCUSED, WU_DISABLED, WU_MOODS } wu_mood;
typedef enum { WU_MOVE_SOUND, WU_CONFIRM_SOUND, WU_CANCEL_SOUND, WU_UI_SOUNDS } wu_ui_sound;

typedef struct wu_theme wu_theme;

// Never NULL.
const wu_theme *wu_theme_of(const wu_world *world);
// For whatever reads a widget: has the stock theme loaded with the game.
void wu_need_theme(wu_reader *reader, const wu_node *node, void *value);

// How many pixels of the screen make one unit of a widget's lengths.
int wu_ui_scale(const wu_world *world, const wu_theme *theme);
// In units.
int wu_theme_gap(const wu_theme *theme);
// Transparent if it is not given.
wu_color wu_color_of(const wu_theme *theme, wu_paint paint);

// What a widget within one of this style starts from.
wu_style wu_inherited_style(const wu_style *outer);
void wu_lay_style_over(wu_style *style, const wu_style *over);
// Nothing happens if the theme has none of that name.
void wu_apply_style(const wu_theme *theme, const char *name, wu_mood mood, wu_style *style);

void wu_play_ui_sound(wu_world *world, wu_ui_sound sound);

#endif
