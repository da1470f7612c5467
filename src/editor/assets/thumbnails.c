// Small pictures of assets. Each is made when it is first asked for, and only a few in a frame.
#include "base/hash.h"
#include "editor/assets/preview.h"
#include "editor/parts.h"

#include <stdlib.h>

enum { SIDE = 96, MOST_A_FRAME = 4 };
static const double SECONDS_A_FRAME = 0.008;

typedef struct {
    char *path;
    gui_picture picture;
    int64_t generation, revision; // as it was made
    bool is_made, is_wanted;
} thumbnail;

typedef struct {
    WU_ARRAY(thumbnail *) all;
    json_t *numbers; // by path
    wu_draw_list list;
} album;

static void make(wu_editor *editor, album *album, thumbnail *one) {
    wu_catalogue *catalogue = editor->project->catalogue;
    const wu_asset_kind *kind = wu_kind_of(catalogue, one->path);
    one->is_made = true;
    one->is_wanted = false;
    one->generation = editor->generation;
    if (!kind || !preview_is_quick(kind->family)) return;
    wu_problems problems = {0};
    const wu_asset *asset = wu_load(catalogue, one->path, NULL, (wu_place){0}, &problems);
    preview shown = {0};
    if (asset && wu_load_whole(catalogue, asset, &problems) &&
        preview_open(&shown, editor->project, asset)) {
        if (shown.sheet) shown.whole = shown.sheet->frames[0].source;
        if (shown.font) shown.whole.width = shown.whole.height = 48;
        preview_draw(&shown, (wu_rect){0, 0, SIDE, SIDE}, &album->list);
        editor_render(editor, &one->picture, &album->list);
    }
    preview_close(&shown);
    wu_problems_free(&problems);
}

// They wait while the user drags or types.
static void update(wu_editor *editor, void *state) {
    album *album = state;
    double started = gui_seconds();
    int made = 0, waiting = 0;
    for (int i = 0; i < album->all.count; i++) {
        if (!album->all.items[i]->is_wanted) continue;
        bool has_time = made < MOST_A_FRAME && (!made || gui_seconds() - started < SECONDS_A_FRAME);
        if (has_time && !gui_mouse_now().down[GUI_LEFT])
            make(editor, album, album->all.items[i]), made++;
        else album->all.items[i]->is_wanted = false, waiting++;
    }
    gui_publish("thumbnails waiting", "%d", waiting);
}

static void close_album(wu_editor *editor, void *state) {
    album *album = state;
    for (int i = 0; i < album->all.count; i++) {
        editor_free_picture(editor, &album->all.items[i]->picture);
        free(album->all.items[i]->path);
        free(album->all.items[i]);
    }
    free((void *)album->all.items);
    json_decref(album->numbers);
    wu_draw_list_free(&album->list);
}

static const editor_part part = {"thumbnails", sizeof(album), update, close_album};

// A picture is made again when its own file changes; one that has failed, when any does.
static const gui_picture *thumbnail_of(wu_editor *editor, const char *path) {
    album *album = editor_state(editor, &part);
    json_t *number = json_object_get(album->numbers, path);
    if (!number) {
        if (json_object_set_new(album->numbers, path, json_integer(album->all.count))) return NULL;
        thumbnail *added = *WU_PUSH(&album->all) = wu_alloc(sizeof *added);
        added->path = memcpy(wu_alloc(strlen(path) + 1), path, strlen(path) + 1);
        number = json_object_get(album->numbers, path);
    }
    thumbnail *one = album->all.items[json_integer_value(number)];
    if (one->is_made && one->generation != editor->generation) {
        const char *file = wu_file_of(editor->project->catalogue, &editor->frame, path);
        const char *draft = json_string_value(wu_draft_in(editor->project->catalogue, path));
        int64_t revision = (int64_t)(draft ? wu_hash_text(draft) : wu_file_stamp(file));
        one->is_made = one->picture.texture && revision == one->revision;
        one->revision = revision;
        one->generation = editor->generation;
    }
    if (!one->is_made) {
        one->is_wanted = true;
        gui_wake_in(0.01);
    }
    return one->picture.texture ? &one->picture : NULL;
}

void editor_add_thumbnails(wu_editor *editor) {
    album *album = editor_add_part(editor, &part);
    album->numbers = json_object();
    editor->hooks.thumbnail = thumbnail_of;
}
