// Saving drafts, and hearing of what other programs have saved.
#include "base/hash.h"
#include "play/keeping.h"
#include "tools/workspace/inside.h"

#include <errno.h>
#include <stdlib.h>

const char *wu_hidden_folder(wu_workspace *workspace, wu_arena *arena, const char *name,
                             wu_problems *problems) {
    const char *hidden = wu_workspace_file(workspace, arena, ".windup");
    const char *folder = wu_path_join(arena, hidden, name);
    return wu_make_keeping_folder(hidden, problems) && wu_make_folder(folder, problems) ? folder
                                                                                        : NULL;
}

bool wu_copy_to_trash(wu_workspace *workspace, const char *path, wu_problems *problems) {
    wu_arena scratch = {0};
    const char *file = wu_workspace_file(workspace, &scratch, path), *folder = NULL;
    wu_bytes bytes = {0};
    bool safe = !wu_is_file(file);
    if (!safe && wu_read_file(&scratch, file, &bytes, problems))
        folder = wu_hidden_folder(workspace, &scratch, "trash", problems);
    if (folder) {
        const char *name =
            wu_arena_format(&scratch, "%08x-%s", (unsigned)wu_hash_bytes(bytes.bytes, bytes.size),
                            wu_path_name(path));
        safe =
            wu_write_file(wu_path_join(&scratch, folder, name), bytes.bytes, bytes.size, problems);
    }
    wu_arena_free(&scratch);
    return safe;
}

bool wu_put_bytes(wu_workspace *workspace, const char *path, wu_bytes bytes,
                  wu_problems *problems) {
    wu_arena scratch = {0};
    const char *file = wu_workspace_file(workspace, &scratch, path);
    const char *folder = wu_path_folder(&scratch, file);
    bool done = bytes.bytes ? (wu_is_folder(folder) || wu_make_folder(folder, problems)) &&
                                  wu_write_file(file, bytes.bytes, bytes.size, problems)
                            : remove(file) == 0 || errno == ENOENT ||
                                  wu_error(problems, (wu_place){.path = file}, "unwritable",
                                           "cannot be deleted: %s; check its folder's permissions",
                                           strerror(errno));
    wu_arena_free(&scratch);
    return done;
}

static uint64_t stamp_of(const wu_workspace *workspace, const wu_draft *draft) {
    wu_arena scratch = {0};
    uint64_t stamp = wu_file_stamp(wu_workspace_file(workspace, &scratch, draft->path));
    wu_arena_free(&scratch);
    return stamp;
}

// NULL if saving it leaves no file.
static const char *own_text(wu_draft_file *file) {
    return file->draft.exists && !file->version->stock ? wu_draft_text(&file->draft) : NULL;
}

static void agree_with_disk(wu_draft_file *file, uint64_t hash) {
    file->disk_hash = hash;
    file->saved_state = file->state;
    file->draft.in_conflict = false;
}

static void take_version(wu_workspace *workspace, wu_draft_file *file, wu_version *theirs) {
    wu_change_version(workspace, file, theirs);
    agree_with_disk(file, wu_hash_on_disk(theirs));
}

// Returns whether the file has another text than when it was last read or written.
static bool look_at(wu_workspace *workspace, wu_draft_file *file) {
    uint64_t stamp = stamp_of(workspace, &file->draft);
    if (stamp == file->stamp) return false;
    file->stamp = stamp;
    wu_version *theirs = wu_version_on_disk(workspace, file->draft.path);
    uint64_t hash = wu_hash_on_disk(theirs);
    if (hash == file->disk_hash) {
        file->draft.in_conflict = false;
        return false;
    }
    if (hash == wu_hash_text(own_text(file))) agree_with_disk(file, hash);
    else if (wu_is_unsaved(&file->draft) || file->draft.in_conflict) file->draft.in_conflict = true;
    else take_version(workspace, file, theirs);
    return true;
}

bool wu_look_outside(wu_workspace *workspace) {
    if (wu_has_open_step(workspace)) return false;
    bool any = false;
    for (int i = 0; i < workspace->files.count; i++)
        any |= look_at(workspace, workspace->files.items[i]);
    wu_end_step(workspace, "Reload");
    return any;
}

void wu_settle_conflict(wu_workspace *workspace, wu_draft *draft, bool take_theirs) {
    wu_draft_file *file = (wu_draft_file *)draft;
    wu_version *ours = file->version;
    wu_end_step(workspace, NULL);
    file->stamp = stamp_of(workspace, draft);
    take_version(workspace, file, wu_version_on_disk(workspace, draft->path));
    wu_end_step(workspace, "Reload");
    if (take_theirs) return;
    wu_change_version(workspace, file, ours);
    wu_end_step(workspace, "Keep my changes");
}

// With the line ends and the byte order mark that the file came with.
static wu_buffer bytes_for(const wu_version *version, const char *text) {
    wu_buffer bytes = {0};
    if (version->raw.bytes && wu_equal(text, version->text)) {
        wu_buffer_add(&bytes, version->raw.bytes, version->raw.size);
        return bytes;
    }
    wu_buffer_add(&bytes, "\xEF\xBB\xBF", version->marked ? 3 : 0);
    while (*text) {
        size_t length = version->crlf ? strcspn(text, "\n") : strlen(text);
        wu_buffer_add(&bytes, text, length);
        wu_buffer_add(&bytes, "\r\n", text[length] ? 2 : 0);
        text += length + (text[length] != 0);
    }
    return bytes;
}

bool wu_save_draft(wu_workspace *workspace, wu_draft *draft, wu_problems *problems) {
    wu_draft_file *file = (wu_draft_file *)draft;
    if (file->version->foreign) file->saved_state = file->state;
    if (!wu_is_unsaved(draft)) return true;
    look_at(workspace, file);
    if (draft->in_conflict)
        return wu_error(problems, (wu_place){.path = draft->path}, "conflict",
                        "was changed by another program too; choose which changes to keep");
    const char *text = own_text(file);
    wu_buffer bytes = text ? bytes_for(file->version, text) : (wu_buffer){0};
    bool saved =
        (text || wu_copy_to_trash(workspace, draft->path, problems)) &&
        wu_put_bytes(workspace, draft->path, (wu_bytes){bytes.bytes, bytes.length}, problems);
    free(bytes.bytes);
    if (!saved) return false;
    file->stamp = stamp_of(workspace, draft);
    agree_with_disk(file, wu_hash_text(text));
    return true;
}

// Deleting comes last, and only if all else is safe: a deleted file's contents may have moved.
bool wu_save_all(wu_workspace *workspace, wu_problems *problems) {
    bool all = true;
    for (int deleting = 0; deleting < 2 && all; deleting++)
        for (int i = 0; i < workspace->files.count; i++) {
            wu_draft *draft = &workspace->files.items[i]->draft;
            if (draft->exists != deleting) all &= wu_save_draft(workspace, draft, problems);
        }
    return all;
}
