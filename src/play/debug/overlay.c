// Draws the debugger: its status line, its panels, the time of each system, the log and the
// console. All is laid out in cells of the font, in the window's own pixels, so it is as sharp over
// a game of 160x90 as over any other.
#include "play/debug/debugger.h"

#include "assets/font.h"
#include "assets/pixel_font.h"
#include "assets/usage.h"
#include "base/sort.h"
#include "play/debug/boxes.h"
#include "world/draw_shapes.h"
#include "world/draw_text.h"

#include <stdlib.h>

enum {
    MOST_ASSETS_SHOWN = 5,
    MOST_SYSTEMS_SHOWN = 10,
    SYSTEMS_COLUMNS = 32,
    WIDEST_PANEL = 110,
    LOG_ROWS = 6
};
// The window has at least this many pixels for each one of the font.
enum { PIXELS_ACROSS = 600, PIXELS_DOWN = 340 };

static const wu_color white = {235, 238, 245, 255}, grey = {150, 158, 175, 255},
                      yellow = {255, 215, 90, 255}, red = {255, 125, 115, 255},
                      shade = {14, 16, 24, 215}, dark = {14, 16, 24, 245};

typedef struct {
    wu_draw_list *list;
    wu_draw_style style;
    int scale, cell_width, cell_height;
    wu_arena scratch;
} canvas;

static void fill(canvas *canvas, wu_rect area, wu_color color) {
    wu_fill_pixels(canvas->list, &canvas->style, area.x, area.y, area.x + area.width,
                   area.y + area.height, color);
}

static wu_text_size measure(const canvas *canvas, const char *text, int wrap_width) {
    return wu_measure_text(
        &(wu_text_style){.scale = canvas->scale, .wrap_width = wrap_width, .font = &wu_mono_font},
        text);
}

static wu_text_size print(canvas *canvas, int x, int y, wu_color color, const char *text,
                          int wrap_width) {
    wu_text_style style = {color, .scale = canvas->scale, .wrap_width = wrap_width,
                           .font = &wu_mono_font};
    wu_draw_text(canvas->list, &canvas->style, &style, (float)x, (float)y, text);
    return measure(canvas, text, wrap_width);
}

static const char *status_of(const wu_debugger *debugger, canvas *canvas) {
    const wu_play *play = debugger->play;
    long long tick = wu_tick(play->game->world), seconds = tick / WU_TICK_RATE;
    const char *mode = play->failed                 ? "STOPPED"
                       : debugger->rewinding        ? "<< WINDING BACK"
                       : debugger->paused           ? "PAUSED"
                       : wu_play_is_replaying(play) ? "REPLAY"
                                                    : "PLAYING";
    return wu_arena_format(&canvas->scratch, "%s  %lld:%02lld  tick %lld  ", mode, seconds / 60,
                           seconds % 60, tick);
}

// Returns where it ends, from the top.
static int draw_status(const wu_debugger *debugger, canvas *canvas) {
    bool has_status = debugger->shows_overlay || wu_debugger_is_still(debugger);
    bool has_notice = debugger->notice_for > 0;
    if (!has_status && !has_notice) return 0;
    const char *status = has_status ? status_of(debugger, canvas) : "";
    const char *rest = has_notice ? debugger->notice.bytes : WU_DEBUGGER_KEYS;
    int gap = canvas->cell_width / 2, left = 3 * gap, x = left + measure(canvas, status, 0).width;
    int room = (int)wu_max(canvas->list->width - x - left, canvas->cell_width);
    wu_text_size size = measure(canvas, rest, room);
    fill(canvas, (wu_rect){gap, gap, x + size.width + gap, size.height + 2 * gap}, shade);
    print(canvas, left, 2 * gap, debugger->play->failed ? red : yellow, status, 0);
    print(canvas, x, 2 * gap, has_notice ? white : grey, rest, room);
    return size.height + 4 * gap;
}

static int slowest_first(const void *a, const void *b) {
    double first = ((const wu_system_time *)a)->seconds,
           second = ((const wu_system_time *)b)->seconds;
    return (first < second) - (first > second);
}

static void draw_row(canvas *canvas, wu_rect row, wu_color color, const char *text, double share) {
    fill(canvas,
         (wu_rect){row.x, row.y + canvas->scale, (int)(row.width * share),
                   row.height - canvas->scale},
         (wu_color){70, 110, 190, 150});
    print(canvas, row.x, row.y, color, text, 0);
}

static void draw_time(canvas *canvas, wu_rect row, wu_color color, const char *name, double seconds,
                      double share) {
    draw_row(canvas, row, color,
             wu_arena_format(&canvas->scratch, "%-22.22s%7.3f ms", name, seconds * 1000), share);
}

static void draw_size(canvas *canvas, wu_rect row, wu_color color, const char *name, size_t bytes,
                      double share) {
    draw_row(canvas, row, color,
             wu_arena_format(&canvas->scratch, "%-22.21s%7zu KB", name, (bytes + 1023) / 1024),
             share);
}

// Shades a table at the right edge, and gives its first row.
static wu_rect begin_table(canvas *canvas, int top, int rows) {
    int margin = canvas->cell_width, width = SYSTEMS_COLUMNS * canvas->cell_width;
    wu_rect row = {canvas->list->width - width - margin * 3 / 2, top + margin / 2, width,
                   canvas->cell_height};
    fill(canvas, (wu_rect){row.x - margin, top, width + 2 * margin, rows * row.height + margin},
         shade);
    return row;
}

// Those that only rewind still holds are grey.
static void draw_assets(const wu_catalogue *catalogue, canvas *canvas, int top) {
    wu_asset_uses uses = wu_loaded_assets(catalogue, &canvas->scratch);
    int shown = (int)wu_min(uses.count, MOST_ASSETS_SHOWN);
    wu_rect row = begin_table(canvas, top, shown + 1);
    draw_size(canvas, row, yellow, wu_arena_format(&canvas->scratch, "%d assets", uses.count),
              uses.bytes, 0);
    for (const wu_asset_use *use = uses.items; use < uses.items + shown; use++) {
        row.y += row.height;
        draw_size(canvas, row, use->only_held ? grey : white, wu_path_name(use->path), use->bytes,
                  (double)use->bytes / (double)uses.bytes);
    }
}

// Returns where it ends, from the top.
static int draw_systems(const wu_profile *profile, canvas *canvas, int top) {
    int count = profile->times.count, shown = (int)wu_min(count, MOST_SYSTEMS_SHOWN);
    if (!count) return top;
    wu_system_time *times =
        wu_arena_copy(&canvas->scratch, profile->times.items, sizeof *times * count);
    wu_sort(times, count, sizeof *times, slowest_first, NULL);
    double total = 0;
    for (int i = 0; i < count; i++) total += times[i].seconds;
    wu_rect row = begin_table(canvas, top, shown + 1);
    draw_time(canvas, row, yellow, "all systems", total, 0);
    for (int i = 0; i < shown; i++) {
        row.y += row.height;
        draw_time(canvas, row, white, times[i].system->name, times[i].seconds,
                  total > 0 ? times[i].seconds / total : 0);
    }
    return row.y + row.height + canvas->cell_width;
}

// Returns where it ends, from the top.
static int draw_counts(const wu_render_counts *drawn, canvas *canvas, int top) {
    static const char *const names[] = {"draw calls in 3D", "instances", "triangles", "lamps"};
    const long long counts[] = {drawn->calls, drawn->instances, drawn->triangles, drawn->lamps};
    if (!drawn->calls) return top;
    wu_rect row = begin_table(canvas, top, WU_COUNT(names));
    for (int i = 0; i < WU_COUNT(names); i++, row.y += row.height)
        draw_row(canvas, row, i ? white : yellow,
                 wu_arena_format(&canvas->scratch, "%-22s%10lld", names[i], counts[i]), 0);
    return row.y + canvas->cell_width;
}

static void draw_legend(canvas *canvas, int top) {
    int x = canvas->cell_width / 2;
    for (const wu_box_sort *sort = wu_box_sorts; sort->name; sort++) {
        int width = measure(canvas, sort->name, 0).width + canvas->cell_width * 2;
        fill(canvas, (wu_rect){x, top, width, canvas->cell_height + canvas->cell_width / 2}, shade);
        wu_color color = {sort->color.r, sort->color.g, sort->color.b, 255};
        print(canvas, x + canvas->cell_width, top + canvas->cell_width / 4, color, sort->name, 0);
        x += width;
    }
}

// A line that is too long for the window scrolls, so that the caret stays in sight.
static void draw_prompt(const wu_console *console, canvas *canvas, int top) {
    int margin = canvas->cell_width, width = canvas->list->width;
    fill(canvas, (wu_rect){0, top, width, canvas->list->height - top}, dark);
    const char *before =
        wu_arena_format(&canvas->scratch, "> %.*s", (int)console->caret, console->line);
    int caret = 0;
    for (const char *at = before; *at; caret += canvas->cell_width) wu_next_character(&at);
    int x = (int)wu_min(margin, width - 2 * margin - caret), y = top + margin / 2;
    print(canvas, x, y, white, wu_arena_format(&canvas->scratch, "> %s", console->line), 0);
    fill(canvas, (wu_rect){x + caret, y, canvas->scale, canvas->cell_height}, yellow);
}

// From the bottom up, with as many of the latest lines as fit the height.
static void draw_log(const wu_log *log, canvas *canvas, int bottom, int height) {
    const wu_color colors[WU_LOG_SORTS] = {white, {140, 200, 255, 255}, yellow, red, grey};
    int margin = canvas->cell_width, room = canvas->list->width - 2 * margin, used = 0, count = 0;
    for (const wu_log_line *line; used < height && (line = wu_log_latest(log, count)); count++)
        used += (int)wu_max(measure(canvas, line->text, room).height, canvas->cell_height);
    if (!count) return;
    fill(canvas, (wu_rect){0, bottom - used - margin, canvas->list->width, used + margin}, shade);
    for (int y = bottom - used - margin / 2; count--;) {
        const wu_log_line *line = wu_log_latest(log, count);
        y += (int)wu_max(print(canvas, margin, y, colors[line->sort], line->text, room).height,
                         canvas->cell_height);
    }
}

// The text's first lines, if all of it is higher than this.
static const char *what_fits(canvas *canvas, const char *text, int room, int height) {
    const char *fitting = "";
    for (const char *end = text; (end = strchr(end, '\n')); end++) {
        const char *longer = wu_arena_text(&canvas->scratch, text, (size_t)(end - text));
        if (*fitting && measure(canvas, longer, room).height > height)
            return wu_arena_format(&canvas->scratch, "%s\n... and more, in the terminal", fitting);
        fitting = longer;
    }
    return fitting;
}

// Returns where it ends, from the top.
static int draw_panel(const wu_panel *panel, canvas *canvas, int top, int bottom) {
    if (!panel->title) return top;
    wu_color color = panel->is_error ? red : yellow;
    int margin = 2 * canvas->cell_width, line = canvas->cell_height;
    int width =
        (int)wu_min(canvas->list->width - 2 * margin, (int64_t)WIDEST_PANEL * canvas->cell_width);
    int left = (canvas->list->width - width) / 2, x = left + margin, room = width - 2 * margin;
    const char *text = what_fits(canvas, panel->text.bytes ? panel->text.bytes : "", room,
                                 bottom - top - 7 * line);
    int height =
        3 * line + measure(canvas, text, room).height + measure(canvas, panel->advice, room).height;
    top += line;
    fill(canvas, (wu_rect){left, top, width, height}, dark);
    fill(canvas, (wu_rect){left, top, 2 * canvas->scale, height}, color);
    int y = top + line / 2;
    y += print(canvas, x, y, color, panel->title, 0).height + line / 2;
    y += print(canvas, x, y, white, text, room).height + line / 2;
    print(canvas, x, y, grey, panel->advice, room);
    return top + height;
}

// The panel would be in the way of play, so it soon leaves only a badge, until the game is paused.
static void draw_substitutes(const wu_debugger *debugger, canvas *canvas, int top, int bottom) {
    const wu_panel *panel = &debugger->substitutes;
    if (!panel->title) return;
    bool has_room = !debugger->broken_edit.title && !debugger->stop.title;
    if (has_room && (debugger->substitutes_for > 0 || debugger->paused)) {
        draw_panel(panel, canvas, top, bottom * 2 / 3);
        return;
    }
    const char *text =
        wu_arena_format(&canvas->scratch, "Stand-ins for %d problem%s; F5 lists them",
                        debugger->excused, debugger->excused == 1 ? "" : "s");
    int gap = canvas->cell_width / 2, width = measure(canvas, text, 0).width + 4 * gap;
    wu_rect badge = {canvas->list->width - width - gap, bottom - canvas->cell_height - 3 * gap,
                     width, canvas->cell_height + 2 * gap};
    fill(canvas, badge, (wu_color){150, 0, 150, 235});
    print(canvas, badge.x + 2 * gap, badge.y + gap, white, text, 0);
}

void wu_debugger_draw(const wu_debugger *debugger, wu_rect screen, wu_fixed between,
                      wu_draw_list *list) {
    if (debugger->play->waiting) return; // the game is not ours to read
    int scale = (int)wu_max(wu_min(list->width / PIXELS_ACROSS, list->height / PIXELS_DOWN), 1);
    scale -= scale > 2; // a large window is better spent on more text
    canvas canvas = {list, {.depth = 2}, scale, scale * WU_GLYPH_WIDTH, scale * WU_GLYPH_HEIGHT};
    int top = draw_status(debugger, &canvas), bottom = list->height;
    if (debugger->shows_overlay) {
        wu_draw_boxes(debugger->play->game->world, between, screen, scale, list);
        draw_legend(&canvas, top);
        int below = draw_counts(&debugger->drawn, &canvas, top);
        below = draw_systems(&debugger->profile, &canvas, below);
        draw_assets(debugger->play->game->project.catalogue, &canvas, below);
        top += canvas.cell_height;
    }
    if (debugger->console.open) {
        bottom -= canvas.cell_height + canvas.cell_width;
        draw_prompt(&debugger->console, &canvas, bottom);
    }
    if (debugger->console.open) draw_log(&debugger->log, &canvas, bottom, list->height / 3);
    else if (debugger->shows_overlay)
        draw_log(&debugger->log, &canvas, bottom, LOG_ROWS * canvas.cell_height);
    if (debugger->console.open) bottom -= list->height / 3;
    draw_substitutes(debugger, &canvas, top, bottom);
    top = draw_panel(&debugger->broken_edit, &canvas, top, bottom / 2);
    draw_panel(&debugger->stop, &canvas, top, bottom);
    wu_arena_free(&canvas.scratch);
}
