// A .sprites.json: its frames as they will be, rendered a few at a time.
#include "editor/characters/inside.h"

#include "render/renderer.h"

static const double share_of_a_frame = 0.025; // seconds

typedef struct {
    editor_derived file;
    wu_arena arena;
    wu_problems refusal;
    wu_sprite_layout layout;
    wu_color *pixels; // NULL if it cannot be made
    int row, frame;   // the next to be rendered
    gui_picture picture;
} sheet_view;

static bool shoot(void *renderer, const wu_draw_list *list, wu_arena *arena, wu_image *picture,
                  wu_problems *problems) {
    return wu_renderer_picture(renderer, list, arena, picture, problems);
}

static wu_image image_of(const sheet_view *view) {
    const wu_sprite_layout *layout = &view->layout;
    return wu_image_of(layout->columns * layout->width, layout->rows * layout->height,
                       view->pixels);
}

static int frames_in(const wu_sprite_layout *layout, int row) {
    return layout->runs[row / layout->file->directions].frames;
}

static void start_afresh(wu_editor *editor, sheet_view *view) {
    wu_arena_free(&view->arena);
    wu_problems_free(&view->refusal);
    wu_sprite_layout layout = view->layout =
        wu_lay_out_sprites(view->file.asset->data, &view->arena);
    view->row = view->frame = 0;
    view->pixels = NULL;
    if (wu_may_write_sprites(&layout, view->file.project->catalogue, &view->refusal))
        view->pixels = WU_NEW(&view->arena, wu_color,
                              (size_t)layout.columns * layout.width * layout.rows * layout.height);
}

static void render_on(wu_editor *editor, sheet_view *view, double seconds) {
    if (editor_derive(editor, &view->file, editor->tab->draft->path)) start_afresh(editor, view);
    const wu_sprite_layout *layout = &view->layout;
    if (!view->pixels || view->row == layout->rows) return;
    int stride = layout->columns * layout->width;
    for (double end = gui_seconds() + seconds; view->row < layout->rows && gui_seconds() < end;) {
        wu_color *corner = view->pixels + (ptrdiff_t)view->row * layout->height * stride +
                           (ptrdiff_t)view->frame * layout->width;
        if (!wu_render_sprite(layout, view->row, view->frame,
                              (wu_photographer){editor_renderer(editor), shoot}, corner, stride,
                              &view->refusal)) {
            view->pixels = NULL;
            return;
        }
        if (++view->frame == frames_in(layout, view->row)) view->row++, view->frame = 0;
    }
    wu_image image = image_of(view);
    editor_render_image(editor, &view->picture, &image);
}

static void draw_cell(wu_editor *editor, const sheet_view *view, int row, float zoom) {
    const wu_sprite_layout *layout = &view->layout;
    const wu_sprite_run *run = &layout->runs[row / layout->file->directions];
    int frames = run->frames, rest = run->performance.loops ? 0 : layout->file->fps / 2;
    int frame =
        (int)wu_min((int64_t)(gui_seconds() * layout->file->fps) % (frames + rest), frames - 1);
    const char *name = wu_sprite_clip_name(layout, row, &editor->frame);
    float width = (float)layout->width, height = (float)layout->height;
    if (row % layout->file->directions) gui_same_line_if_fits(width * zoom);
    gui_space(width * zoom, height * zoom + gui_row_height());
    gui_name_last(name);
    gui_box box = gui_last_box();
    box.height = height * zoom;
    gui_fill_box(box, (wu_color){92, 100, 116, 255}, 3);
    wu_pair pivot = {box.x + (float)layout->pivot_x * zoom, box.y + (float)layout->pivot_y * zoom};
    gui_fill_box((gui_box){box.x, pivot.y, box.width, 1}, (wu_color){255, 255, 255, 50}, 0);
    gui_fill_box((gui_box){pivot.x, box.y, 1, box.height}, (wu_color){255, 255, 255, 50}, 0);
    gui_draw_part(&view->picture,
                  (gui_box){(float)frame * width, (float)row * height, width, height}, box,
                  WU_WHITE);
    gui_push_clip(gui_last_box());
    gui_draw_text((wu_pair){box.x + 2, box.y + box.height + 2}, gui_color(GUI_DIM), 0.9F, name);
    gui_pop_clip();
}

static void draw_summary(wu_editor *editor, const sheet_view *view) {
    const wu_sprite_layout *layout = &view->layout;
    editor_command_button(editor, "Write sprite sheet");
    gui_same_line();
    gui_shaded_text(GUI_DIM, "%s, %d × %d, at %.1f px/m%s", layout->file->picture,
                    layout->columns * layout->width, layout->rows * layout->height, layout->scale,
                    view->pixels && view->row < layout->rows ? "  …" : "");
    if (view->file.is_stale)
        gui_wrapped_text(GUI_WARNING, "⚠ The file has errors; this is its last good version.");
    if (layout->is_cropped)
        gui_wrapped_text(GUI_WARNING,
                         "⚠ Some poses do not fit; raise the size, or lower the scale.");
    if (view->refusal.count) gui_wrapped_text(GUI_ERROR, "%s", view->refusal.items[0].message);
}

static void draw(wu_editor *editor, editor_tab *tab) {
    sheet_view *view = tab->state;
    render_on(editor, view, share_of_a_frame);
    if (!gui_begin_region("sprites", 0, 0, GUI_PADDED)) return;
    const wu_sprite_layout *layout = &view->layout;
    if (view->file.asset) draw_summary(editor, view);
    else gui_wrapped_text(GUI_DIM, "This file does not load; see Problems.");
    if (view->pixels) {
        float across = (gui_room().width - 14) / (float)wu_min(layout->file->directions, 4) - 8;
        float zoom =
            fmaxf(1, floorf(fminf(across / (float)layout->width, 200 / (float)layout->height)));
        for (int row = 0; row < layout->rows; row++) draw_cell(editor, view, row, zoom);
        gui_wake_in(view->row < layout->rows ? 0 : 0.5 / layout->file->fps);
    }
    gui_publish("rendered", "%s", view->pixels && view->row == layout->rows ? "yes" : "no");
    gui_end_region();
}

static bool can_write(wu_editor *editor, const editor_command *command) {
    const sheet_view *view = editor->tab->state;
    return view->pixels && !view->file.is_stale;
}

static void write_sheet(wu_editor *editor, const editor_command *command) {
    sheet_view *view = editor->tab->state;
    editor_renew(editor);
    render_on(editor, view, HUGE_VAL);
    if (!can_write(editor, command)) return;
    const wu_sprites_file *file = view->layout.file;
    const char *text = wu_sprite_sheet_text(&view->layout, &editor->frame);
    wu_problems problems = {0};
    wu_buffer png = {0};
    wu_image image = image_of(view);
    if (wu_encode_png(&image, &png) &&
        wu_edit_bytes(editor->workspace, file->sheet, &(wu_bytes){text, strlen(text)}, &problems) &&
        wu_edit_bytes(editor->workspace, file->picture, &(wu_bytes){png.bytes, png.length},
                      &problems))
        editor_notice(editor, GUI_GOOD, "Wrote %s and %s.", file->picture, file->sheet);
    editor_report(editor, &problems);
    free(png.bytes);
}

static bool is_listed(const wu_sprites_file *file, wu_name name) {
    for (int i = 0; i < file->motions.count; i++)
        if (((const wu_name *)file->motions.items)[i] == name) return true;
    return false;
}

static void choose_motion(wu_editor *editor, const wu_sprites_file *file, wu_name name, bool on) {
    json_t *motions = json_array();
    for (int i = 0; i < file->motions.count; i++) {
        wu_name each = ((const wu_name *)file->motions.items)[i];
        if (each != name) json_array_append_new(motions, json_string(each));
    }
    if (on) json_array_append_new(motions, json_string(name));
    wu_label_step(editor->workspace, "Choose motions");
    wu_edit_set(editor->workspace, editor->tab->draft, "/motions", motions);
}

static void draw_motions(wu_editor *editor, const editor_pane *pane) {
    const sheet_view *view = editor->tab->state;
    const wu_sprites_file *file = view->file.asset ? view->file.asset->data : NULL;
    wu_list names = file ? wu_list_performances(file->character, &editor->frame) : (wu_list){0};
    for (int i = 0; i < names.count; i++) {
        wu_name name = ((const wu_name *)names.items)[i];
        bool on = is_listed(file, name);
        gui_begin_disabled(on && file->motions.count == 1);
        if (gui_checkbox(name, &on)) choose_motion(editor, file, name, on);
        gui_end_disabled();
        gui_tip("Whether the sheet has clips of this motion.");
    }
}

static int suits(wu_editor *editor, wu_draft *draft, const char *family) {
    return wu_equal(family, "sprites") && draft->root ? 10 : 0;
}

static void close_view(wu_editor *editor, editor_tab *tab) {
    sheet_view *view = tab->state;
    editor_drop_derived(&view->file);
    editor_free_picture(editor, &view->picture);
    wu_problems_free(&view->refusal);
    wu_arena_free(&view->arena);
}

static const editor_command commands[] = {
    {"Write sprite sheet", "Character", "Ctrl+R",
     "Writes the picture and its sheet beside this file, as `windup do GAME sprites` does.",
     write_sheet, can_write},
    {0}};
static const editor_pane panes[] = {{"Motions", EDITOR_LEFT, "Which are rendered.", draw_motions},
                                    {0}};

const editor_view character_sheet_view = {
    "Sprite sheet", suits, sizeof(sheet_view), .close = close_view, draw, commands, panes};
