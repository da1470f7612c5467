#include "editor/graphs/graph_view.h"

#include <math.h>
#include <stdlib.h>

enum { LAST = WU_CURVE_POINTS - 1, ROUNDING = 6 };

static const char *const phase_signs[WU_STATE_PHASES] = {"↳", "↻", "↰"};
static const wu_color phase_colors[WU_STATE_PHASES] = {
    {127, 208, 138, 255}, {108, 178, 255, 255}, {240, 160, 120, 255}};
static const wu_color own_color = {52, 92, 140, 255}, any_color = {176, 140, 235, 255};
static const float least_legible = 0.4F, seconds_lit = 1.5F;

static void write_at(const graph_view *view, float x, float y, wu_color color, float scale,
                     const char *text) {
    gui_draw_text(graph_to_screen(view, (wu_pair){x, y}), color, scale * view->zoom, text);
}

static void draw_grid(const graph_view *view) {
    float step = view->zoom < 0.5F ? 200 : 50;
    gui_box box = view->box;
    wu_pair first = graph_to_screen(view, (wu_pair){floorf(view->corner.x / step) * step,
                                                    floorf(view->corner.y / step) * step});
    wu_color color = ink_faint(gui_color(GUI_LINE), 0.22F);
    gui_fill_box(box, gui_color(GUI_CANVAS), 0);
    step *= view->zoom;
    for (int i = 0; (float)i * step < box.width + step; i++)
        gui_fill_box((gui_box){floorf(first.x + (float)i * step), box.y, 1, box.height}, color, 0);
    for (int i = 0; (float)i * step < box.height + step; i++)
        gui_fill_box((gui_box){box.x, floorf(first.y + (float)i * step), box.width, 1}, color, 0);
}

static wu_color color_of_edge(wu_editor *editor, const graph_view *view, int index) {
    const wu_graph_edge *edge = &view->graph.edges.items[index];
    wu_color color = view->graph.nodes.items[edge->from].is_any
                         ? any_color
                         : ink_mix(gui_color(GUI_DIM), gui_color(GUI_TEXT), 0.25F);
    if (view->hovered.edge == index) color = gui_color(GUI_TEXT);
    if (graph_node_is_selected(editor, view, edge->from)) color = gui_color(GUI_ACCENT);
    if (graph_edge_is_selected(editor, view, index)) color = gui_color(GUI_SELECTION);
    return view->live_edge == index ? gui_color(GUI_GOOD) : color;
}

static void draw_arrow(wu_editor *editor, const graph_view *view, int index) {
    wu_pair points[WU_CURVE_POINTS];
    for (int i = 0; i <= LAST; i++)
        points[i] = graph_to_screen(view, view->diagram.arrows[index].points[i]);
    wu_color color = color_of_edge(editor, view, index);
    float thickness = fmaxf(1.2F, 1.7F * view->zoom), size = fmaxf(6, 11 * view->zoom);
    if (view->live_edge == index) thickness += 3 * fmaxf(0, 1 - view->live_seconds / seconds_lit);
    if (!view->graph.edges.items[index].is_inherited)
        gui_draw_lines(points, WU_CURVE_POINTS, false, color, thickness);
    else
        for (int i = 0; i < LAST; i += 2)
            gui_draw_line(points[i], ink_between(points[i + 1], points[i + 2], 0.3F), color,
                          thickness);
    wu_pair tip = points[LAST], way = {tip.x - points[LAST - 2].x, tip.y - points[LAST - 2].y};
    float scale = size / fmaxf(hypotf(way.x, way.y), 0.01F);
    way = (wu_pair){way.x * scale, way.y * scale};
    const wu_pair head[] = {tip,
                            {tip.x - way.x - way.y * 0.45F, tip.y - way.y + way.x * 0.45F},
                            {tip.x - way.x + way.y * 0.45F, tip.y - way.y - way.x * 0.45F}};
    gui_fill_convex(head, WU_COUNT(head), color);
}

static void draw_label(wu_editor *editor, const graph_view *view, int index) {
    const wu_graph_edge *edge = &view->graph.edges.items[index];
    const wu_arrow *arrow = &view->diagram.arrows[index];
    wu_frame_box at = arrow->label;
    gui_box box = graph_box_on_screen(view, at);
    wu_color color = color_of_edge(editor, view, index);
    const char *from = view->graph.nodes.items[edge->from].name;
    gui_name_place(box, "transition %s %d", from, edge->order + 1);
    if (graph_edge_is_selected(editor, view, index)) {
        for (int i = 0; i <= LAST; i += LAST) {
            wu_pair end = graph_to_screen(view, arrow->points[i]);
            gui_draw_circle(end, 6, gui_color(GUI_SELECTION), 2);
            gui_name_place((gui_box){end.x - 3, end.y - 3, 6, 6}, "%s", i ? "head" : "tail");
        }
    }
    if (view->zoom < least_legible || !ink_touches(box, view->box)) return;
    gui_fill_box(box, gui_color(GUI_PANEL), 4 * view->zoom);
    gui_draw_box(box, ink_faint(color, 0.55F), 4 * view->zoom, 1);
    if (edge->rivals > 1) {
        gui_fill_box((gui_box){box.x, box.y, BADGE_WIDTH * view->zoom, box.height}, color,
                     4 * view->zoom);
        const char *number = wu_arena_format(&editor->frame, "%d", edge->order + 1);
        write_at(view, at.x + (BADGE_WIDTH - gui_text_size(number).x * small_print) / 2,
                 at.y + (at.height - LABEL_LINE) / 2 + 1, gui_color(GUI_CANVAS), small_print,
                 number);
        at.x += BADGE_WIDTH;
    }
    for (int i = 0; i < view->labels[index].count; i++)
        write_at(view, at.x + 5, at.y + 3 + (float)(i * LABEL_LINE), gui_color(GUI_TEXT),
                 small_print, view->labels[index].lines[i]);
}

static void draw_actions(wu_editor *editor, const graph_view *view, int index) {
    const graph_card *card = &view->cards[index];
    wu_frame_box at = view->diagram.boxes[index];
    float y = at.y + TITLE_HEIGHT + 4;
    if (!card->count)
        write_at(view, at.x + 8, y, gui_color(GUI_DIM), small_print,
                 view->graph.nodes.items[index].is_missing ? "there is no such state"
                                                           : "no actions");
    for (int i = 0; i < card->count; i++) {
        const card_line *line = &card->lines[i];
        if (line->is_first)
            write_at(view, at.x + 7, y, phase_colors[line->phase], small_print,
                     phase_signs[line->phase]);
        write_at(
            view, at.x + 22, y,
            ink_mix(gui_color(GUI_TEXT), gui_color(GUI_DIM), line->is_inherited ? 0.75F : 0.1F),
            small_print, line->text);
        const char *more = wu_arena_format(&editor->frame, "+%d", line->more);
        if (line->more)
            write_at(view, at.x + at.width - 6 - gui_text_size(more).x * small_print, y,
                     phase_colors[line->phase], small_print, more);
        y += CARD_LINE;
    }
}

static wu_color color_of_title(const graph_view *view, int index) {
    const wu_graph_node *node = &view->graph.nodes.items[index];
    if (view->live_node == index) return ink_mix(gui_color(GUI_GOOD), gui_color(GUI_CANVAS), 0.4F);
    if (node->is_any || node->is_missing)
        return ink_mix(node->is_any ? any_color : gui_color(GUI_ERROR), gui_color(GUI_CANVAS),
                       0.55F);
    return node->is_own ? own_color : gui_color(GUI_RAISED);
}

static void draw_title(wu_editor *editor, const graph_view *view, int index) {
    const wu_graph_node *node = &view->graph.nodes.items[index];
    wu_frame_box at = view->diagram.boxes[index];
    const char *tag = !node->base ? "" : node->is_own ? "overrides" : "inherited";
    if (wu_text_in(node->state, "ends")) tag = wu_text_in(node->state, "ends");
    if (view->crowds[index]) tag = wu_arena_format(&editor->frame, "● %d", view->crowds[index]);
    if (view->live_node == index)
        tag = wu_arena_format(&editor->frame, "%.1f s", (double)view->live_seconds);
    float tag_width = gui_text_size(tag).x * small_print, left = node->is_any ? 16 : 8;
    write_at(view, at.x + at.width - 7 - tag_width, at.y + 7,
             view->crowds[index] && view->live_node != index
                 ? gui_color(GUI_GOOD)
                 : ink_faint(gui_color(GUI_TEXT), 0.65F),
             small_print, tag);
    if (index == view->graph.start) {
        write_at(view, at.x + left, at.y + 5, gui_color(GUI_GOOD), 1, "▶");
        left += 16;
    }
    gui_push_font(GUI_BOLD_FONT);
    write_at(view, at.x + left, at.y + (node->is_any ? 7.0F : 5.0F), gui_color(GUI_TEXT), 1,
             node->is_any ? (view->graph.is_quest ? "Any stage" : "Any state")
                          : ink_fit(&editor->frame, node->name, at.width - left - tag_width - 10));
    gui_pop_font();
}

static void draw_card(wu_editor *editor, const graph_view *view, int index) {
    const wu_graph_node *node = &view->graph.nodes.items[index];
    gui_box box = graph_box_on_screen(view, view->diagram.boxes[index]), title = box;
    float rounding = (node->is_any ? 15.0F : ROUNDING) * view->zoom;
    if (!node->is_any) title.height = TITLE_HEIGHT * view->zoom;
    gui_name_place(title, "state %s", node->name);
    wu_pair port = {box.x + box.width, box.y + title.height / 2};
    gui_name_place((gui_box){port.x, port.y - 2, 4, 4}, "rim %s", node->name);
    if (!ink_touches(box, view->box)) return;
    if (view->live_node == index)
        gui_fill_box(ink_grown(box, 7), ink_faint(gui_color(GUI_GOOD), 0.35F), rounding + 7);
    gui_fill_box(box, ink_mix(gui_color(GUI_PANEL), gui_color(GUI_RAISED), node->is_own ? 0.4F : 0),
                 rounding);
    gui_push_clip(title);
    gui_fill_box(box, color_of_title(view, index), rounding);
    gui_pop_clip();
    bool is_hovered = view->hovered.node == index;
    if (graph_node_is_selected(editor, view, index))
        gui_draw_box(ink_grown(box, 1), gui_color(GUI_SELECTION), rounding, 2);
    else
        gui_draw_box(box, gui_color(is_hovered ? GUI_ACCENT : GUI_LINE), rounding,
                     is_hovered && view->hovered.part == ON_RIM ? 3 : 1);
    draw_title(editor, view, index);
    if (!node->is_any && view->zoom >= least_legible) draw_actions(editor, view, index);
    if (is_hovered && !view->is_dragging && !node->is_missing)
        gui_fill_circle(port, 5, gui_color(GUI_ACCENT));
}

static void draw_drag(const graph_view *view) {
    wu_pair from = graph_to_screen(view, view->held_at), to = graph_to_screen(view, view->mouse);
    wu_color color = gui_color(GUI_ACCENT);
    const wu_pair *points =
        view->held.edge >= 0 ? view->diagram.arrows[view->held.edge].points : NULL;
    if (view->held.part == ON_NOTHING) {
        gui_fill_box(ink_box_between(from, to), ink_faint(color, 0.12F), 0);
        gui_draw_box(ink_box_between(from, to), color, 0, 1);
    }
    if (view->held.part == ON_RIM) gui_draw_arrow(from, to, color, 2);
    if (points && view->held.part == ON_HEAD)
        gui_draw_arrow(graph_to_screen(view, points[0]), to, color, 2);
    if (points && view->held.part == ON_TAIL)
        gui_draw_arrow(to, graph_to_screen(view, points[LAST]), color, 2);
}

void graph_draw(wu_editor *editor, const graph_view *view) {
    draw_grid(view);
    for (int i = 0; i < view->diagram.arrow_count; i++) draw_arrow(editor, view, i);
    for (int i = 0; i < view->diagram.box_count; i++) draw_card(editor, view, i);
    for (int i = 0; i < view->diagram.arrow_count; i++) draw_label(editor, view, i);
    if (view->is_dragging) draw_drag(view);
}

static void tell_list(wu_editor *editor, const graph_view *view, wu_buffer *text,
                      const json_t *object, const char *key) {
    json_t *list = wu_resolved(view->graph.parameters, json_object_get(object, key));
    if (json_array_size(list)) wu_buffer_format(text, "\n%s:", key);
    for (size_t i = 0; i < json_array_size(list); i++)
        wu_buffer_format(text, "\n    %s",
                         wu_brief(&editor->frame, view->graph.parameters, json_array_get(list, i)));
}

const char *graph_tip(wu_editor *editor, const graph_view *view) {
    const wu_machine_graph *graph = &view->graph;
    wu_buffer text = {0};
    if (view->hovered.edge >= 0) {
        const wu_graph_edge *edge = &graph->edges.items[view->hovered.edge];
        wu_buffer_format(&text, "%s → %s%s\n%s", graph->nodes.items[edge->from].name,
                         graph->nodes.items[edge->to].name,
                         edge->is_inherited ? " (inherited)" : "",
                         wu_brief_transition(&editor->frame, graph->parameters, edge->json));
        tell_list(editor, view, &text, edge->json, "run");
        tell_list(editor, view, &text, edge->json, "except");
    } else if (view->hovered.node >= 0) {
        const wu_graph_node *node = &graph->nodes.items[view->hovered.node];
        wu_buffer_format(&text, "%s",
                         node->is_any
                             ? "Its transitions lead from every state, and are tried first."
                             : node->name);
        if (node->base) wu_buffer_format(&text, ", from %s", node->base->path);
        if (wu_text_in(node->state, "note"))
            wu_buffer_format(&text, "\n%s", wu_text_in(node->state, "note"));
        for (int i = 0; i < WU_STATE_PHASES; i++)
            tell_list(editor, view, &text, node->state, wu_state_phases[i]);
    }
    return text.bytes ? wu_arena_adopt(&editor->frame, text.bytes, text.length + 1) : NULL;
}
