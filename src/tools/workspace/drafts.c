// Opening a workspace, and reading files into drafts.
#include "assets/catalogue.h"
#include "assets/packs.h"
#include "base/hash.h"
#include "tools/workspace/inside.h"

#include <stdlib.h>
#include <unistd.h>

char *wu_copy_of(const char *text) {
    return text ? memcpy(wu_alloc(strlen(text) + 1), text, strlen(text) + 1) : NULL;
}

bool wu_is_inside_game(const char *path) {
    return path[0] && !wu_path_is_absolute(path) && strncmp(path, "../", 3) != 0 &&
           !wu_equal(path, "..");
}

const char *wu_workspace_file(const wu_workspace *workspace, wu_arena *arena, const char *path) {
    return wu_path_join(arena, wu_root_among(workspace->roots, path), path);
}

wu_workspace *wu_workspace_open(const char *folder) {
    wu_workspace *workspace = wu_alloc(sizeof *workspace);
    workspace->folder = wu_path_join(&workspace->arena, "", folder);
    workspace->roots = wu_find_roots(&workspace->arena, folder, NULL);
    workspace->unsaved = json_object();
    workspace->lock = -1;
    return workspace;
}

void wu_use_roots(wu_workspace *workspace, wu_paths roots) {
    bool same = roots.count == workspace->roots.count;
    for (int i = 0; i < roots.count && same; i++)
        same = wu_equal(roots.items[i], workspace->roots.items[i]);
    if (same) return;
    workspace->roots =
        (wu_paths){WU_NEW(&workspace->arena, const char *, roots.count), roots.count};
    for (int i = 0; i < roots.count; i++)
        workspace->roots.items[i] = wu_arena_format(&workspace->arena, "%s", roots.items[i]);
}

void wu_workspace_close(wu_workspace *workspace) {
    if (!workspace) return;
    if (workspace->lock >= 0) close(workspace->lock);
    wu_free_steps(workspace);
    for (wu_version *version = workspace->versions; version; version = version->older) {
        wu_free_spans(&version->spans);
        json_decref(version->root);
        wu_arena_free(&version->arena);
    }
    for (int i = 0; i < workspace->files.count; i++) free(workspace->files.items[i]->text.bytes);
    free((void *)workspace->files.items);
    free((void *)workspace->taken_over.items);
    json_decref(workspace->unsaved);
    wu_arena_free(&workspace->arena);
    free(workspace);
}

wu_version *wu_version_of_text(wu_workspace *workspace, const char *text) {
    wu_version *version = WU_NEW(&workspace->arena, wu_version, 1);
    version->older = workspace->versions;
    workspace->versions = version;
    if (!text) return version;
    version->text = wu_arena_text(&version->arena, text, strlen(text));
    wu_document document;
    wu_problems told_by_check = {0};
    if (wu_document_parse(&document, "", version->text, &told_by_check)) {
        version->root = json_incref(document.root);
        wu_find_spans(&version->spans, version->text, version->root);
    }
    wu_document_free(&document);
    wu_problems_free(&told_by_check);
    return version;
}

static bool belongs_to_another_tool(const char *path, const json_t *root) {
    static const char *const endings[] = {".tmx", ".tsx",   ".tx",   ".tmj",   ".tsj",
                                          ".tj",  ".world", ".ldtk", ".ldtkl", ".gltf"};
    for (int i = 0; i < WU_COUNT(endings); i++)
        if (wu_ends_with(path, endings[i])) return true;
    return json_object_get(root, "tiledversion") || json_object_get(root, "tilewidth");
}

wu_version *wu_version_on_disk(wu_workspace *workspace, const char *path) {
    wu_arena scratch = {0};
    wu_problems told_by_check = {0};
    const char *file = wu_workspace_file(workspace, &scratch, path);
    bool there = wu_is_inside_game(path) && wu_file_stamp(file);
    const wu_embedded *stock = there ? NULL : wu_embedded_file(wu_stock_files, path);
    wu_bytes text = {stock ? wu_arena_text(&scratch, stock->bytes, stock->size) : NULL}, raw = {0};
    bool read = there && wu_read_text(&scratch, file, &text, &told_by_check) &&
                wu_read_file(&scratch, file, &raw, &told_by_check);
    wu_version *version = wu_version_of_text(workspace, there && !read ? "" : text.bytes);
    version->stock = stock;
    version->foreign = !wu_is_inside_game(path) ||
                       (there && (!read || belongs_to_another_tool(path, version->root)));
    if (read && (raw.size != text.size || memcmp(raw.bytes, text.bytes, raw.size) != 0)) {
        version->raw = (wu_bytes){wu_arena_copy(&version->arena, raw.bytes, raw.size), raw.size};
        version->crlf = memchr(raw.bytes, '\r', raw.size);
        version->marked = strncmp(raw.bytes, "\xEF\xBB\xBF", 3) == 0;
    }
    wu_problems_free(&told_by_check);
    wu_arena_free(&scratch);
    return version;
}

uint64_t wu_hash_on_disk(const wu_version *version) {
    return wu_hash_text(version->stock ? NULL : version->text);
}

void wu_show_version(wu_draft_file *file, wu_version *version) {
    file->version = version;
    file->draft.root = version->root;
    file->draft.exists = version->text;
    file->draft.read_only = version->stock || version->foreign;
}

wu_draft *wu_draft_of(wu_workspace *workspace, const char *path) {
    wu_arena scratch = {0};
    path = wu_path_join(&scratch, "", path ? path : "");
    wu_draft_file *file = NULL;
    for (int i = 0; i < workspace->files.count && !file; i++)
        if (wu_equal(workspace->files.items[i]->draft.path, path)) file = workspace->files.items[i];
    if (!file) {
        file = *WU_PUSH(&workspace->files) = WU_NEW(&workspace->arena, wu_draft_file, 1);
        file->draft.path = wu_arena_text(&workspace->arena, path, strlen(path));
        file->draft.revision = 1;
        file->stamp = wu_file_stamp(wu_workspace_file(workspace, &scratch, path));
        wu_show_version(file, wu_version_on_disk(workspace, path));
        file->disk_hash = wu_hash_on_disk(file->version);
    }
    wu_arena_free(&scratch);
    return &file->draft;
}

wu_draft *wu_draft_number(const wu_workspace *workspace, int index) {
    return index >= 0 && index < workspace->files.count ? &workspace->files.items[index]->draft
                                                        : NULL;
}

const char *wu_draft_text(wu_draft *draft) {
    wu_draft_file *file = (wu_draft_file *)draft;
    if (!draft->root) return file->version->text ? file->version->text : "";
    if (file->text_revision != draft->revision) {
        file->text.length = 0;
        wu_write_as_found(&file->text, &file->version->spans, draft->root);
        file->text_revision = draft->revision;
    }
    return file->text.bytes;
}

bool wu_is_unsaved(const wu_draft *draft) {
    const wu_draft_file *file = (const wu_draft_file *)draft;
    return file->state != file->saved_state;
}

const json_t *wu_unsaved_texts(wu_workspace *workspace) {
    for (int i = 0; i < workspace->files.count; i++) {
        wu_draft_file *file = workspace->files.items[i];
        wu_draft *draft = &file->draft;
        if (!wu_is_unsaved(draft)) {
            json_object_del(workspace->unsaved, draft->path);
            file->listed_revision = 0;
        } else if (file->listed_revision != draft->revision) {
            bool gone = !draft->exists || file->version->stock;
            json_object_set_new_nocheck(workspace->unsaved, draft->path,
                                        gone ? json_null()
                                             : json_string_nocheck(wu_draft_text(draft)));
            file->listed_revision = draft->revision;
        }
    }
    return workspace->unsaved;
}
