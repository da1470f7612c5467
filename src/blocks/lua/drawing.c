// Scripts draw by leaving commands during the tick, which every frame shows until the next tick.
// They are cosmetic, and so outside the hash.
#include "blocks/stock.h"
#include "blocks/view/clip_mask.h"
#include "blocks/view/sprite.h"
#include "logic/texts.h"
#include "script/sandbox/sandbox.h"
#include "script/script.h"
#include "world/draw_shapes.h"
#include "world/frame.h"
#include "world/lens.h"
#include "world/looks.h"

#include <stdlib.h>

enum { OWN_DEPTH = INT32_MIN, MOST_COMMANDS = 100000, LONGEST_TEXT = 4096 };

typedef enum { RECTANGLE, CIRCLE, LINE, TEXT, SPRITE, ENTITY, DIMMING } form;

typedef struct {
    form form;
    bool unpaused; // its script draws anew even in a tick that the world sits out
    wu_vec at;
    wu_pair size; // also a line's reach
    int text;     // where it starts among the letters
    const wu_asset *sheet;
    const wu_sheet_frame *frame;
    wu_entity entity;

    wu_clip_area clip; // none while its size is below 0
    int32_t dash, gap;
    const wu_asset *font;
    wu_color color, outline, shadow;
    int32_t depth, align, wrap, font_size, line_spacing;
    wu_look look;
    float thickness, scale, degrees;
    bool on_screen, additive, flip_x, flip_y;
} command;

typedef struct {
    WU_ARRAY(command) commands;
    WU_ARRAY(char) letters;
} drawing;

static const wu_type align_type = {WU_ENUM("left", "center", "right")};

#define CLIP_FIELD                                                                                 \
    WU_FIELD_OF(command, clip, &wu_clip_area_type, .help = "A rectangle to clip it to.")

static const wu_field option_fields[] = {
    WU_FIELD(command, color, .help = "Its colour; a sprite's tint."),
    WU_FIELD(command, depth, .help = "Higher is in front."),
    WU_FIELD(command, on_screen, .help = "The place is on the screen, whatever the camera does."),
    WU_FIELD(command, additive, .help = "Adds its light to what is behind it."),
    WU_FIELD_OF(command, look, &wu_look_component.type, .help = "Its palette and blend."),
    WU_FIELD(command, thickness, .range = {0, 1000}, .help = "Of a line or border; 0 fills."),
    WU_FIELD(command, scale, .range = {0, 64}, .help = "Of a sprite; of text, in whole steps."),
    WU_FIELD(command, degrees, .help = "Turns a sprite clockwise."),
    WU_FIELD(command, flip_x, .help = "Mirrors a sprite."),
    WU_FIELD(command, flip_y, .help = "Turns a sprite upside down."),
    WU_FIELD(command, outline, .help = "A border around letters."),
    WU_FIELD(command, shadow, .help = "Below and to the right of letters."),
    WU_FIELD_OF(command, font, &wu_font_type, .help = "Else the game's own."),
    {"size", offsetof(command, font_size), &wu_int_type, .range = {0, 256},
     .help = "Of a smooth font."},
    WU_FIELD(command, line_spacing, .range = {-64, 256}, .help = "Added between lines."),
    WU_FIELD_OF(command, align, &align_type, .help = "Which part of a line is at the place."),
    WU_FIELD(command, wrap, .range = {0, 1e5}, .help = "The longest line; 0 is any."),
    WU_FIELD(command, dash, .range = {0, 1e4},
             .help = "The length of a line's dashes; 0 is unbroken."),
    WU_FIELD(command, gap, .range = {0, 1e4}, .help = "Between them; 0 is as long as a dash."),
    CLIP_FIELD,
};

static void free_drawing(wu_world *world, wu_entity entity);

static const wu_component drawing_component = {
    {.name = "lua_drawing", .size = sizeof(drawing)}, .derived = true, .stop = free_drawing};

static void free_drawing(wu_world *world, wu_entity entity) {
    const drawing *all = wu_get(world, entity, &drawing_component);
    wu_world_resize(world, all->commands.items, 0);
    wu_world_resize(world, all->letters.items, 0);
}

static command begin(lua_State *lua, form form, int at, int options) {
    command made = {form,
                    wu_is_unpaused(wu_script_world(lua), wu_script_owner(lua)),
                    wu_expect_vec(lua, at),
                    .color = WU_WHITE,
                    .depth = 50,
                    .scale = 1,
                    .clip.size = {.x = -1}};
    wu_expect_options(lua, options, option_fields, WU_COUNT(option_fields), &made);
    return made;
}

static int append(lua_State *lua, command made, const char *text) {
    wu_world *world = wu_script_world(lua);
    drawing *all = wu_add(world, wu_scene_entity(world), &drawing_component, NULL);
    int size = text ? (int)strnlen(text, LONGEST_TEXT) + 1 : 0;
    if (size > LONGEST_TEXT)
        return luaL_error(lua, "this text is over the limit of %d bytes; split it", LONGEST_TEXT);
    if (all && all->commands.count == MOST_COMMANDS)
        return luaL_error(lua, "this tick is at its limit of %d drawings; draw less",
                          MOST_COMMANDS);
    if (!all || !WU_WORLD_RESERVE(world, &all->commands, all->commands.count + 1) ||
        !WU_WORLD_RESERVE(world, &all->letters, all->letters.count + size))
        return 0;
    made.text = all->letters.count;
    if (text) memcpy(all->letters.items + made.text, text, (size_t)size);
    all->letters.count += size;
    all->commands.items[all->commands.count++] = made;
    return 0;
}

static wu_pair pair_of(wu_vec vec) {
    return (wu_pair){(float)wu_to_double(vec.x), (float)wu_to_double(vec.y)};
}

static int rectangle(lua_State *lua) {
    static const wu_field size = {"size", .type = &wu_pair_type, .range = {0, 1e6}};
    command made = begin(lua, RECTANGLE, 1, 3);
    wu_expect_value(lua, 2, &size, &made.size);
    return append(lua, made, NULL);
}

static int circle(lua_State *lua) {
    static const wu_field radius = {"radius", .type = &wu_float_type, .range = {0, 5e5}};
    command made = begin(lua, CIRCLE, 1, 3);
    wu_expect_value(lua, 2, &radius, &made.size.x);
    return append(lua, made, NULL);
}

static int line(lua_State *lua) {
    command made = begin(lua, LINE, 1, 3);
    made.size = pair_of(wu_vec_subtract(wu_expect_vec(lua, 2), made.at));
    return append(lua, made, NULL);
}

static int text(lua_State *lua) {
    command made = begin(lua, TEXT, 2, 3);
    const char *given = luaL_tolstring(lua, 1, NULL);
    wu_buffer markup = {0};
    wu_text_markup(wu_script_world(lua), wu_script_owner(lua), given, &markup);
    // A copy on the stack is not lost if `append` raises an error, as it does for one too long.
    char copy[LONGEST_TEXT + 1];
    size_t length = (size_t)wu_min((int64_t)markup.length, LONGEST_TEXT);
    memcpy(copy, markup.bytes, length);
    copy[length] = 0;
    free(markup.bytes);
    return append(lua, made, copy);
}

// A frame's number, or a name, which for a clip gives its first frame.
static const wu_sheet_frame *expect_frame(lua_State *lua, int index, const wu_asset *asset) {
    const wu_sheet *sheet = asset->data;
    if (lua_type(lua, index) != LUA_TSTRING) {
        lua_Integer number = luaL_checkinteger(lua, index);
        if (number >= 0 && number < sheet->frame_count) return &sheet->frames[number];
        luaL_error(lua, "%s has no frame %I; use 0 to %d", asset->path, number,
                   sheet->frame_count - 1);
    }
    wu_guess guess = {.word = lua_tostring(lua, index)};
    for (int i = 0; i < sheet->clip_count; i++)
        if (wu_equal(sheet->clips[i].name, guess.word))
            return &sheet->frames[sheet->clips[i].steps[0].frame];
    for (int i = 0; i < sheet->clip_count; i++) wu_guess_offer(&guess, sheet->clips[i].name);
    luaL_error(lua, "%s has no frame or clip \"%s\"; %s", asset->path, guess.word,
               wu_guess_advice(&guess, "give a frame's number"));
    return NULL;
}

static int sprite(lua_State *lua) {
    static const wu_field sheet = {"sheet", .type = &wu_sheet_asset_type};
    command made = begin(lua, SPRITE, 3, 4);
    luaL_checktype(lua, 1, LUA_TSTRING);
    wu_expect_value(lua, 1, &sheet, &made.sheet);
    made.frame = expect_frame(lua, 2, made.sheet);
    return append(lua, made, NULL);
}

static int entity(lua_State *lua) {
    static const wu_field fields[] = {
        {"offset", offsetof(command, size), &wu_pair_type, .range = {-1e6, 1e6},
         .help = "From where it is."},
        WU_FIELD(command, depth, .help = "Else its sprite's."),
        CLIP_FIELD,
    };
    command made = {ENTITY, wu_is_unpaused(wu_script_world(lua), wu_script_owner(lua)),
                    .entity = wu_expect_entity(lua, 1), .depth = OWN_DEPTH, .clip.size = {.x = -1}};
    wu_expect_options(lua, 2, fields, WU_COUNT(fields), &made);
    return append(lua, made, NULL);
}

static int dim(lua_State *lua) {
    static const wu_field size = {"size", .type = &wu_vec_type, .range = {0, 1e9}};
    static const wu_field fields[] = {
        WU_FIELD(command, color, .help = "What is laid over the rest."),
        WU_FIELD(command, depth, .help = "What is above this is not dimmed."),
        WU_FIELD_OF(command, look, &wu_look_component.type, .help = "Its palette and blend."),
    };
    command made = {DIMMING, wu_is_unpaused(wu_script_world(lua), wu_script_owner(lua)),
                    .clip = {wu_expect_vec(lua, 1), .outside = true}, .color = {0, 0, 0, 128},
                    .depth = 50};
    wu_expect_value(lua, 2, &size, &made.clip.size);
    wu_expect_options(lua, 3, fields, WU_COUNT(fields), &made);
    return append(lua, made, NULL);
}

static void draw_sprite(wu_draw_list *list, wu_draw_style style, const command *what, float x,
                        float y) {
    wu_sprite sprite = {.sheet = what->sheet,
                        .frame = what->frame,
                        .scale = {what->scale, what->scale},
                        .degrees = what->degrees,
                        .flip_x = what->flip_x,
                        .flip_y = what->flip_y,
                        .tint = what->color};
    style.image = &((const wu_sheet *)what->sheet->data)->image;
    *wu_draw_quad(list, &style) = wu_sprite_quad(&sprite, x, y);
}

static wu_text_style look_of(const wu_world *world, const wu_frame *frame, const command *what) {
    wu_text_style look = wu_text_style_for(world, what->font);
    look.color = what->color;
    look.outline = what->outline;
    look.shadow = what->shadow;
    look.scale = (int)what->scale;
    look.size = what->font_size;
    look.line_spacing = what->line_spacing;
    look.align = what->align;
    look.wrap_width = what->wrap;
    look.milliseconds = frame->milliseconds;
    return look;
}

static void draw_one(const wu_world *world, wu_frame *frame, const command *what,
                     const char *letters) {
    wu_draw_list *list = frame->list;
    wu_draw_in_world(list, !what->on_screen);
    if (what->clip.size.x >= 0) wu_clip_to(frame, &what->clip, !what->on_screen);
    wu_draw_style style = {.depth = what->depth, .additive = what->additive};
    style.look.glows = what->on_screen;
    wu_apply_look(list, &what->look, &style);
    float x = (float)(wu_round(what->at.x) - (what->on_screen ? 0 : frame->left));
    float y = (float)(wu_round(what->at.y) - (what->on_screen ? 0 : frame->top));
    float width = what->size.x, height = what->size.y;
    if (what->form == RECTANGLE)
        wu_draw_rectangle(list, &style, x, y, width, height, what->thickness, what->color);
    else if (what->form == CIRCLE)
        wu_draw_ellipse(list, &style, x - width, y - width, 2 * width, 2 * width, what->thickness,
                        what->color);
    else if (what->form == LINE)
        wu_draw_dashed_line(list, &style, (wu_pair){x, y}, (wu_pair){x + width, y + height},
                            what->thickness, what->color,
                            &(wu_dashes){what->dash, what->gap ? what->gap : what->dash});
    else if (what->form == DIMMING) wu_cover_screen(list, &style, what->color);
    else if (what->form == ENTITY)
        wu_draw_sprite_of(world, frame, what->entity, what->size,
                          what->depth == OWN_DEPTH ? NULL : &what->depth);
    else if (what->form == TEXT) {
        wu_text_style look = look_of(world, frame, what);
        wu_draw_text(list, &style, &look, x, y, letters + what->text);
    } else draw_sprite(list, style, what, x, y);
}

static void draw_all(const wu_world *world, wu_frame *frame) {
    const drawing *all = wu_get(world, wu_scene_entity(world), &drawing_component);
    for (int i = 0; all && i < all->commands.count; i++)
        draw_one(world, frame, &all->commands.items[i], all->letters.items);
}

// What a paused script has drawn stays.
static void clear(wu_world *world) {
    drawing *all = wu_get(world, wu_scene_entity(world), &drawing_component);
    if (!all) return;
    int kept = 0, letters = 0;
    for (int i = 0; !wu_world_runs(world) && i < all->commands.count; i++) {
        command one = all->commands.items[i];
        if (one.unpaused) continue;
        int size = one.form == TEXT ? (int)strlen(all->letters.items + one.text) + 1 : 0;
        if (size)
            memmove(all->letters.items + letters, all->letters.items + one.text, (size_t)size);
        one.text = letters;
        letters += size;
        all->commands.items[kept++] = one;
    }
    all->commands.count = kept;
    all->letters.count = letters;
}

static void open_drawing(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"rectangle", rectangle}, {"circle", circle}, {"line", line}, {"text", text},
        {"sprite", sprite},       {"entity", entity}, {"dim", dim},   {0}};
    wu_extend_library(lua, "draw", functions);
}

void wu_add_lua_drawing(wu_registry *registry) {
    static const wu_lua_library library = {"drawing", open_drawing};
    static const wu_system system = {"lua_drawing", WU_PHASE_CONTROL, clear, .draw = draw_all,
                                     .unpaused = true};
    wu_add_lua_library(registry, &library);
    wu_add_component(registry, &drawing_component);
    wu_add_system(registry, &system);
}
