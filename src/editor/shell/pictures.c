// Draw lists as pictures, and input for a game that is shown in one.
#include "editor/shell/shell.h"

#include <math.h>

static bool render(wu_editor *editor, gui_picture *picture, const wu_draw_list *list, int width,
                   int height) {
    if (width < 1 || height < 1) return false;
    wu_problems problems = {0};
    double began = gui_seconds();
    bool is_resized = !picture->texture || width != picture->width || height != picture->height;
    bool drawn = wu_renderer_to_texture(editor->shell->renderer, list, width, height,
                                        &picture->texture, is_resized, &problems);
    if (drawn) picture->width = width, picture->height = height;
    else if (problems.count) editor_status(editor, "%s", problems.items[0].message);
    wu_problems_free(&problems);
    // Every frame has to draw, so that is no part of what a renewal costs.
    if (editor->shell->renewal.began > 0) editor->shell->renewal.began += gui_seconds() - began;
    return drawn;
}

void editor_show_list(wu_editor *editor, gui_picture *picture, const wu_draw_list *list,
                      gui_box box) {
    if (!gui_is_shown()) return;
    // Without a graphics card a world is slow to draw, and menus would lag behind the mouse.
    bool stays = picture->texture && gui_is_only_hovering() && !gui_is_in(box, gui_mouse_now().at);
    if (!stays && list->space.eye.on)
        render(editor, picture, list, (int)lroundf(box.width * gui_scale()),
               (int)lroundf(box.height * gui_scale()));
    else if (!stays) editor_render(editor, picture, list);
    gui_draw_picture(picture, box, WU_WHITE);
}

bool editor_render(wu_editor *editor, gui_picture *picture, const wu_draw_list *list) {
    return render(editor, picture, list, list->width, list->height);
}

bool editor_render_image(wu_editor *editor, gui_picture *picture, const wu_image *image) {
    if (!wu_renderer_upload(editor->shell->renderer, image, &picture->texture)) return false;
    picture->width = image->width;
    picture->height = image->height;
    return true;
}

// This frame may still show it.
void editor_free_picture(wu_editor *editor, gui_picture *picture) {
    if (picture->texture) *WU_PUSH(&editor->shell->spent_textures) = picture->texture;
    *picture = (gui_picture){0};
}

wu_renderer *editor_renderer(const wu_editor *editor) {
    return editor->shell->renderer;
}

void editor_lend_input(wu_editor *editor, wu_devices *devices, gui_box screen) {
    if (!gui_has_popup() && !gui_is_typing()) gui_lend_input(devices, screen);
}

void editor_take_input_back(wu_editor *editor) {
    gui_lend_input(NULL, (gui_box){0});
}
