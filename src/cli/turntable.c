#include "cli/turntable.h"

#include "app/app.h"
#include "tools/exhibit/exhibit.h"
#include "world/draw_shapes.h"

#include <math.h>
#include <stdlib.h>

enum { WIDTH = 960, HEIGHT = 540 };

typedef struct {
    const cli_exhibit *exhibit;
    wu_orbit orbit;
    wu_input last;
    int64_t ticks;
} turntable;

static void draw(void *context, wu_fixed between, wu_draw_list *list) {
    const turntable *table = context;
    wu_outlook outlook = wu_outlook_of_orbit(&table->orbit);
    if (table->exhibit->draw_whole) {
        table->exhibit->draw_whole(table->exhibit->context, &outlook.eye,
                                   (wu_rect){0, 0, WIDTH, HEIGHT}, list);
        return;
    }
    wu_draw_begin(list, WIDTH, HEIGHT, (wu_color){0, 0, 0, 255});
    wu_begin_space(&list->space, &outlook, (float)WIDTH / HEIGHT,
                   (double)table->ticks / WU_TICK_RATE);
    table->exhibit->draw(table->exhibit->context, list);
    wu_draw_finish(list);
}

static bool step(void *context, const wu_input *live) {
    turntable *table = context;
    const uint8_t *held = live->amounts[0], *before = table->last.amounts[0];
    table->orbit.turn += (held[WU_RIGHT] - held[WU_LEFT]) * 2.0 / WU_FULL;
    table->orbit.tilt += (held[WU_UP] - held[WU_DOWN]) * 1.5 / WU_FULL;
    if (held[WU_CLICK] && before[WU_CLICK]) {
        table->orbit.turn -= (live->pointer_x - table->last.pointer_x) * 0.4;
        table->orbit.tilt += (live->pointer_y - table->last.pointer_y) * 0.4;
    }
    table->orbit.tilt = fmin(fmax(table->orbit.tilt, -89), 89);
    uint32_t pressed = 0;
    for (int i = 0; i < WU_MOST_ACTIONS; i++)
        if (held[i] >= WU_HELD_FROM && before[i] < WU_HELD_FROM) pressed |= 1U << i;
    if (pressed & 1U << WU_SCROLL_UP) table->orbit.distance /= 1.12;
    if (pressed & 1U << WU_SCROLL_DOWN) table->orbit.distance *= 1.12;
    table->orbit.distance =
        fmin(fmax(table->orbit.distance, table->orbit.radius / 20.0), table->orbit.radius * 40.0);
    if (table->exhibit->step) table->exhibit->step(table->exhibit->context, pressed);
    table->last = *live;
    table->ticks++;
    return true;
}

static bool read_degrees(cli_call *call, const char *option, double most, double *degrees) {
    const char *text = cli_text(call, option);
    char *end = NULL;
    if (!text) return true;
    *degrees = strtod(text, &end);
    return (end != text && !*end && fabs(*degrees) <= most) ||
           wu_error(&call->problems, (wu_place){0}, "out-of-range",
                    "%s takes degrees from %g to %g, and not \"%s\"", option, -most, most, text);
}

void cli_turntable(cli_call *call, const cli_exhibit *exhibit) {
    turntable table = {
        exhibit,
        {.turn = exhibit->head_on ? 0 : 30, .tilt = exhibit->tilt > 0 ? exhibit->tilt : 20}};
    if (!read_degrees(call, "--turn", 360, &table.orbit.turn) ||
        !read_degrees(call, "--tilt", 89, &table.orbit.tilt))
        return;
    wu_fit_orbit(&table.orbit, &exhibit->extent, (float)WIDTH / HEIGHT);
    if (cli_text(call, "--screenshot")) {
        wu_draw_list list = {0};
        draw(&table, WU_ONE, &list);
        cli_write_picture(call, cli_text(call, "--screenshot"), &list);
        wu_draw_list_free(&list);
        return;
    }
    cli_report(call);
    wu_app *app = wu_app_open(
        &(wu_app_desc){&table, call->operand, WIDTH, HEIGHT, .step = step, .draw = draw},
        &call->problems);
    if (!app) return;
    while (wu_app_frame(app)) continue;
    wu_app_close(app);
}

void cli_outline(wu_draw_list *list, const wu_affine *place, const wu_extent *box, wu_color color) {
    const wu_draw_space *space = &list->space;
    wu_point origin = wu_from_eye(space, (wu_vec){0});
    wu_pair corners[8];
    for (int corner = 0; corner < 8; corner++) {
        wu_point at;
        for (int axis = 0; axis < 3; axis++)
            at.axis[axis] = (corner >> axis & 1 ? box->max : box->min).axis[axis];
        at = wu_point_add(wu_moved_by(place, at), origin);
        if (!wu_project_place(&space->eye, space->aspect, at, &corners[corner])) return;
        corners[corner].x *= (float)list->width;
        corners[corner].y *= (float)list->height;
    }
    for (int from = 0; from < 8; from++)
        for (int bit = 1; bit < 8; bit *= 2)
            if (!(from & bit))
                wu_draw_line(list, &(wu_draw_style){0}, corners[from].x, corners[from].y,
                             corners[from | bit].x, corners[from | bit].y, 1, color);
}
