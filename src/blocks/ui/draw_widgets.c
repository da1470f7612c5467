// Draws the widgets. Each draws itself whole, and what it added is then cut and faded.
#include "blocks/stock.h"
#include "blocks/ui/focus.h"
#include "blocks/ui/pen.h"
#include "blocks/ui/screen.h"
#include "world/lens.h"
#include "world/looks.h"

#include <math.h>

// Cuts one axis of an upright quad. A picture is cut between its own pixels.
static void cut(float *at, float *length, uint16_t *first, uint16_t *count, int low, int high) {
    float before = fmaxf((float)low - *at, 0), after = fmaxf(*at + *length - (float)high, 0);
    if (before + after <= 0 || *length <= 0) return;
    if (*count > 1 && before + after < *length) {
        float pixel = *length / *count;
        int skipped = (int)ceilf(before / pixel), dropped = (int)ceilf(after / pixel);
        before = (float)skipped * pixel;
        after = (float)dropped * pixel;
        *first = (uint16_t)(*first + skipped);
        *count = (uint16_t)wu_max(*count - skipped - dropped, 1);
    }
    *at += before;
    *length = fmaxf(*length - before - after, 0);
}

static void finish_quads(wu_draw_list *list, int first, const wu_laid *laid) {
    wu_rect clip = laid->clip;
    for (int i = first; i < list->quads.count; i++) {
        wu_quad *quad = &list->quads.items[i];
        cut(&quad->x, &quad->across_x, &quad->left, &quad->width, clip.x, clip.x + clip.width);
        cut(&quad->y, &quad->down_y, &quad->top, &quad->height, clip.y, clip.y + clip.height);
        quad->color.a = (uint8_t)lroundf((float)quad->color.a * laid->opacity);
    }
}

// It lies just outside the box, so that it takes no room.
static void draw_scroll_bar(const wu_pen *pen, const wu_laid *laid) {
    wu_rect box = wu_inside(laid);
    int unit = pen->tree->scale, axis = wu_scroll_axis(laid), room = axis ? box.height : box.width;
    if (laid->layout->roll > 0 || laid->content <= room) return;
    int thumb = (int)wu_clamp((int64_t)room * room / laid->content, wu_min(4 * unit, room), room);
    int at = (int)((int64_t)(room - thumb) * laid->scroll / (laid->content - room));
    wu_rect track = axis ? (wu_rect){box.x + box.width + unit, box.y, unit, room}
                         : (wu_rect){box.x, box.y + box.height + unit, room, unit};
    wu_fill(pen, track, laid->style.track);
    wu_fill(pen,
            axis ? (wu_rect){track.x, track.y + at, unit, thumb}
                 : (wu_rect){track.x + at, track.y, thumb, unit},
            laid->style.accent);
}

static void draw_widget(const wu_pen *pen, const wu_laid *laid) {
    int first = pen->list->quads.count;
    wu_rect box = wu_outside(laid), seen = wu_cut_to(box, laid->clip);
    if ((box.width && !seen.width) || (box.height && !seen.height) || laid->opacity <= 0) return;
    wu_draw_box(pen, box, &laid->style);
    wu_draw_arrow(pen, (wu_rect){box.x, box.y, laid->padding[0], box.height}, 1,
                  laid->style.marker);
    if (laid->kind && laid->kind->draw) laid->kind->draw(pen, laid, wu_inside(laid));
    if (wu_scrolls(laid)) draw_scroll_bar(pen, laid);
    finish_quads(pen->list, first, laid);
}

// A widget is drawn as those around it are, apart from what its own look says.
static wu_draw_style style_of(const wu_widget_tree *tree, int index, wu_draw_list *list) {
    const wu_laid *laid = &tree->items[index];
    wu_draw_style style = laid->parent >= 0
                              ? style_of(tree, laid->parent, list)
                              : (wu_draw_style){.depth = laid->widget->depth, .look.glows = true};
    wu_dress(tree->world, laid->entity, list, &style);
    return style;
}

// Nothing else would tell a player with no mouse how to read on.
static void draw_scroll_prompt(const wu_pen *pen, const wu_laid *laid) {
    int device = wu_input_now(pen->tree->world)->devices[0], first = pen->list->quads.count;
    if (device == WU_MOUSE || device == WU_TOUCH || laid->opacity <= 0 ||
        laid->scroll >= laid->content - wu_room_along(laid))
        return;
    wu_words prompt = {"{prompt:scroll_down}"};
    wu_rect box = wu_inside(laid);
    int height = wu_measure_words(pen->tree, laid, prompt, 0).height;
    box.y += box.height + laid->padding[1] - height;
    box.height = height;
    wu_draw_words(pen, laid, prompt, box, WU_ALIGN_RIGHT);
    finish_quads(pen->list, first, laid);
}

static void draw_tree(wu_pen *pen, wu_entity only) {
    const wu_widget_tree *tree = pen->tree;
    int top = wu_index_in(tree, wu_top_screen(tree->world));
    int long_text = top < 0 || only.generation ? -1 : wu_long_text_in(tree, top);
    for (int i = 0; i < tree->count; i++) {
        wu_laid laid = tree->items[i];
        if (only.generation && !wu_is_within(tree->world, laid.entity, only)) continue;
        if (!pen->words) pen->style = style_of(tree, i, pen->list);
        else if (only.generation) laid.clip = wu_outside(&laid);
        else laid.clip = wu_cut_to(laid.clip, wu_screen(tree->world));
        draw_widget(pen, &laid);
        if (long_text >= 0 && tree->items[long_text].end == i + 1)
            draw_scroll_prompt(pen, &tree->items[long_text]);
    }
}

static void draw_widgets(const wu_world *world, wu_frame *frame) {
    wu_draw_in_world(frame->list, false);
    wu_widget_tree tree = wu_arrange(world, frame);
    draw_tree(&(wu_pen){&tree, frame->list}, WU_NOBODY);
    wu_tree_free(&tree);
}

void wu_read_widgets(const wu_world *world, wu_entity only, wu_buffer *lines) {
    wu_draw_list unseen = {0};
    wu_frame frame = wu_world_aim(world, WU_ONE, &unseen);
    wu_widget_tree tree = wu_arrange(world, &frame);
    wu_buffer_add(lines, "", 0);
    draw_tree(&(wu_pen){&tree, &unseen, .words = lines}, only);
    wu_tree_free(&tree);
    wu_draw_list_free(&unseen);
}

void wu_add_draw_widgets(wu_registry *registry) {
    static const wu_system system = {"widgets", WU_PHASE_CAMERA, .draw = draw_widgets};
    wu_add_system(registry, &system);
}
