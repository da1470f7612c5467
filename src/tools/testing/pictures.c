// Compares the game's screen with a picture that was accepted before.
#include "tools/testing/inside.h"

#include "base/sort.h"
#include "script/sandbox/sandbox.h"
#include "world/frame.h"

// Of 255. Drivers round blended colours in different ways.
enum { SLACK = 3 };

static bool is_alike(wu_color a, wu_color b) {
    return wu_abs(a.r - b.r) <= SLACK && wu_abs(a.g - b.g) <= SLACK && wu_abs(a.b - b.b) <= SLACK &&
           wu_abs(a.a - b.a) <= SLACK;
}

typedef struct {
    int64_t count;
    wu_image picture; // the screen in dim grey, with the pixels that differ in red
} difference;

static difference difference_of(const wu_image *actual, const wu_image *wanted, wu_arena *arena) {
    wu_color *pixels = WU_NEW(arena, wu_color, (size_t)actual->width * actual->height);
    int64_t count = 0;
    for (int y = 0; y < actual->height; y++) {
        for (int x = 0; x < actual->width; x++) {
            wu_color color = actual->pixels[y * actual->width + x];
            bool alike = x < wanted->width && y < wanted->height &&
                         is_alike(color, wanted->pixels[y * wanted->width + x]);
            uint8_t grey = (uint8_t)((color.r + color.g + color.b) / 9);
            pixels[y * actual->width + x] =
                alike ? (wu_color){grey, grey, grey, 255} : (wu_color){255, 0, 0, 255};
            count += !alike;
        }
    }
    return (difference){count, wu_image_of(actual->width, actual->height, pixels)};
}

static void leave_picture(wu_testing *testing, const char *name, const char *suffix,
                          const wu_image *picture, const char *caption) {
    const char *path = wu_evidence_path(testing, name, suffix);
    if (path && wu_write_png(path, picture, testing->problems))
        wu_buffer_format(&testing->remarks, "%s: %s\n", caption, path);
}

// NULL if the two match. Otherwise it says how they differ, and `found` may show it.
static const char *mismatch(wu_testing *testing, const char *path, const wu_image *actual,
                            int64_t spare, wu_arena *scratch, difference *found) {
    if (!wu_is_file(path)) return "is missing";
    wu_problems ignored = {0};
    wu_image wanted;
    bool read = wu_read_image(scratch, path, &wanted, &ignored);
    wu_problems_free(&ignored);
    if (!read) return "cannot be read as a picture";
    *found = difference_of(actual, &wanted, scratch);
    if (wanted.width != actual->width || wanted.height != actual->height)
        return wu_arena_format(scratch, "is %dx%d, but the screen is %dx%d", wanted.width,
                               wanted.height, actual->width, actual->height);
    if (found->count <= spare) return NULL;
    return wu_arena_format(scratch, "differs from the screen in %lld pixel%s",
                           (long long)found->count, found->count == 1 ? "" : "s");
}

static const char *compare(wu_testing *testing, const char *name, const wu_image *actual,
                           int64_t spare, wu_arena *scratch) {
    const char *path = wu_testing_path(testing, wu_arena_format(scratch, "tests/%s.png", name));
    // Two tests that disagree about one picture must not both pass by renewing it in turn.
    bool is_shared = wu_was_used(testing, path);
    difference found = {0};
    const char *how = mismatch(testing, path, actual, spare, scratch, &found);
    if (!how) return NULL;
    if (testing->desc->accept && !is_shared) {
        if (!wu_make_folder(wu_path_folder(scratch, path), testing->problems) ||
            !wu_write_png(path, actual, testing->problems))
            return "the picture could not be renewed";
        wu_buffer_format(&testing->remarks, "renewed %s\n", path);
        return NULL;
    }
    leave_picture(testing, name, ".actual.png", actual, "the screen");
    if (found.picture.pixels)
        leave_picture(testing, name, ".difference.png", &found.picture, "the difference");
    return wu_arena_format(&testing->arena, "tests/%s.png %s; %s", name, how,
                           testing->desc->accept
                               ? "this run has used it already, so give this picture another name"
                               : "if the screen is right, run `windup test --accept`");
}

const char *wu_compare_screen(wu_testing *testing, const wu_world *world, const char *name,
                              int64_t spare) {
    if (!name[0] || name[0] == '/' || name[strspn(name, WU_PLAIN_CHARACTERS "-/")])
        return wu_arena_format(&testing->arena,
                               "\"%s\" is no name for a picture; use letters, digits, _, - and /",
                               name);
    wu_arena scratch = {0};
    wu_draw_list list = {0};
    wu_image actual;
    wu_world_draw(world, WU_ONE, &list);
    const char *why_not =
        testing->desc->render(testing->desc->context, &list, &scratch, &actual, testing->problems)
            ? compare(testing, name, &actual, spare, &scratch)
            : "the screen could not be drawn";
    wu_draw_list_free(&list);
    wu_arena_free(&scratch);
    return why_not;
}

static int compare_colors(const void *a, const void *b) {
    return memcmp(a, b, 3);
}

// Drops most repeats in one pass, which leaves little to sort of a screen that has few colours.
static int thin_out(wu_color *colors, int count) {
    uint32_t recent[251] = {0};
    int kept = 0;
    for (int i = 0; i < count; i++) {
        wu_color color = colors[i];
        uint32_t key = 1U << 24 | (uint32_t)(color.r << 16 | color.g << 8 | color.b);
        uint32_t *slot = &recent[key % WU_COUNT(recent)];
        if (*slot != key) colors[kept++] = color;
        *slot = key;
    }
    return kept;
}

// Sorts them, drops repeats, and gives how many are left.
static int distinct(wu_color *colors, int count) {
    count = thin_out(colors, count);
    wu_sort(colors, count, sizeof *colors, compare_colors, NULL);
    int kept = 0;
    for (int i = 0; i < count; i++)
        if (!kept || compare_colors(&colors[kept - 1], &colors[i]) != 0) colors[kept++] = colors[i];
    return kept;
}

static void push_colors(lua_State *lua, const wu_color *colors, int count) {
    lua_createtable(lua, count, 0);
    for (int i = 0; i < count; i++) {
        char text[8];
        snprintf(text, sizeof text, "#%02x%02x%02x", colors[i].r, colors[i].g, colors[i].b);
        lua_pushstring(lua, text);
        lua_rawseti(lua, -2, i + 1);
    }
}

bool wu_push_screen_colors(lua_State *lua, wu_testing *testing, const wu_world *world) {
    wu_arena scratch = {0};
    wu_draw_list list = {0};
    wu_image screen;
    wu_color allowed[WU_MOST_PALETTES * WU_MOST_SHADES], *seen = NULL;
    int allowed_count = 0, seen_count = 0;
    wu_world_draw(world, WU_ONE, &list);
    for (int i = 0; i < list.effects.palette_count; i++) {
        wu_list colors = list.effects.palettes[i].colors;
        memcpy(allowed + allowed_count, colors.items, (size_t)colors.count * sizeof *allowed);
        allowed_count += colors.count;
    }
    if (testing->desc->render(testing->desc->context, &list, &scratch, &screen,
                              testing->problems)) {
        int count = screen.width * screen.height;
        wu_color *all = wu_arena_copy(&scratch, screen.pixels, (size_t)count * sizeof *all);
        seen_count = distinct(all, count);
        // Lua may raise an error, so what it is given lies where nothing need be freed.
        seen = wu_arena_copy(&testing->arena, all, (size_t)seen_count * sizeof *all);
    }
    wu_draw_list_free(&list);
    wu_arena_free(&scratch);
    if (!seen) return false;
    push_colors(lua, seen, seen_count);
    push_colors(lua, allowed, distinct(allowed, allowed_count));
    return true;
}
