// Unsaved work, kept against a crash. Each editor has NAME.json in .windup/recovery, and holds a
// lock on NAME.lock, which the system lets go of however the process ends.
#include "base/hash.h"
#include "tools/workspace/inside.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

static const char *with_ending(wu_arena *arena, const char *name, const char *ending) {
    return wu_arena_format(arena, "%s.%s", name, ending);
}

// -1 if another editor has it.
static int take_lock(wu_arena *arena, const char *name) {
    int lock = open(with_ending(arena, name, "lock"), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    // Where there are no locks, work is offered back too readily, which is the lesser harm.
    if (lock < 0 || flock(lock, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) return lock;
    close(lock);
    return -1;
}

static void delete_work(const char *name) {
    wu_arena scratch = {0};
    remove(with_ending(&scratch, name, "json"));
    remove(with_ending(&scratch, name, "lock"));
    wu_arena_free(&scratch);
}

static void delete_taken_over(wu_workspace *workspace) {
    while (workspace->taken_over.count)
        delete_work(workspace->taken_over.items[--workspace->taken_over.count]);
}

static bool claim_name(wu_workspace *workspace, wu_arena *arena, wu_problems *problems) {
    enum { MOST_EDITORS = 1000 };
    const char *folder = wu_hidden_folder(workspace, arena, "recovery", problems);
    for (int number = 1; folder && workspace->lock < 0 && number <= MOST_EDITORS; number++) {
        const char *name = wu_arena_format(arena, "%s/%04d", folder, number);
        if (!wu_is_file(with_ending(arena, name, "json"))) workspace->lock = take_lock(arena, name);
        if (workspace->lock >= 0)
            workspace->recovery_name = wu_arena_format(&workspace->arena, "%s", name);
    }
    return folder && (workspace->lock >= 0 ||
                      wu_error(problems, (wu_place){.path = folder}, "unwritable",
                               "cannot take unsaved work: %s; save often", strerror(errno)));
}

static json_t *unsaved_work(wu_workspace *workspace, wu_arena *arena) {
    json_t *files = json_object(), *text;
    const char *path;
    json_object_foreach ((json_t *)wu_unsaved_texts(workspace), path, text) {
        const wu_draft_file *file = (wu_draft_file *)wu_draft_of(workspace, path);
        const char *base = wu_arena_format(arena, "%016llx", (unsigned long long)file->disk_hash);
        json_object_set_new(files, path, json_pack("{sssO}", "base", base, "text", text));
    }
    return json_pack("{siso}", "format", 1, "files", files);
}

bool wu_keep_recovery(wu_workspace *workspace, wu_problems *problems) {
    uint64_t now = 0;
    for (int i = 0; i < workspace->files.count; i++) {
        const wu_draft_file *file = workspace->files.items[i];
        if (wu_is_unsaved(&file->draft))
            now = wu_hash_mix(wu_hash_mix(now, (uint64_t)i), (uint64_t)file->state);
    }
    if (!now) wu_forget_recovery(workspace);
    if (now == workspace->kept) return true;
    wu_arena scratch = {0};
    json_t *work = unsaved_work(workspace, &scratch);
    char *text = json_dumps(work, JSON_COMPACT);
    bool kept = text && claim_name(workspace, &scratch, problems) &&
                wu_write_file(with_ending(&scratch, workspace->recovery_name, "json"), text,
                              strlen(text), problems);
    if (kept) {
        workspace->kept = now;
        delete_taken_over(workspace);
    }
    free(text);
    json_decref(work);
    wu_arena_free(&scratch);
    return kept;
}

void wu_forget_recovery(wu_workspace *workspace) {
    delete_taken_over(workspace);
    workspace->kept = 0;
    if (workspace->lock < 0) return;
    delete_work(workspace->recovery_name);
    close(workspace->lock);
    workspace->lock = -1;
}

// Without their endings.
static wu_paths names_left(wu_workspace *workspace, wu_arena *arena) {
    const char *folder = wu_workspace_file(workspace, arena, ".windup/recovery");
    wu_paths files = wu_list_folder(arena, folder), names = {files.items, 0};
    for (int i = 0; i < files.count; i++) {
        if (!wu_ends_with(files.items[i], ".json")) continue;
        int length = (int)(strlen(files.items[i]) - strlen(".json"));
        const char *name = wu_arena_format(arena, "%s/%.*s", folder, length, files.items[i]);
        bool taken = false;
        for (int k = 0; k < workspace->taken_over.count; k++)
            taken |= wu_equal(workspace->taken_over.items[k], name);
        int lock = taken ? -1 : take_lock(arena, name);
        if (lock < 0) continue;
        close(lock);
        names.items[names.count++] = name;
    }
    return names;
}

static json_t *work_named(wu_arena *arena, const char *name) {
    return json_load_file(with_ending(arena, name, "json"), 0, NULL);
}

wu_paths wu_recoverable(wu_workspace *workspace, wu_arena *arena) {
    wu_paths names = names_left(workspace, arena);
    json_t *all = json_object(), *unused;
    for (int i = 0; i < names.count; i++) {
        json_t *work = work_named(arena, names.items[i]);
        json_object_update(all, json_object_get(work, "files"));
        json_decref(work);
    }
    wu_paths paths = {WU_NEW(arena, const char *, json_object_size(all) + 1)};
    const char *path;
    json_object_foreach (all, path, unused)
        paths.items[paths.count++] = wu_arena_format(arena, "%s", path);
    json_decref(all);
    return paths;
}

static void recover_file(wu_workspace *workspace, const char *path, const json_t *kept) {
    wu_draft *draft = wu_draft_of(workspace, path);
    wu_draft_file *file = (wu_draft_file *)draft;
    const char *base = json_string_value(json_object_get(kept, "base"));
    const json_t *text = json_object_get(kept, "text");
    if (!base || !text || !wu_edit_text(workspace, draft, json_string_value(text))) return;
    uint64_t hash = strtoull(base, NULL, 16);
    if (!wu_is_unsaved(draft) || hash == file->disk_hash) return;
    file->disk_hash = hash;
    draft->in_conflict = true;
}

// Each editor's work is a step of its own, so that none is lost where two have the same file.
void wu_recover(wu_workspace *workspace) {
    wu_paths names = names_left(workspace, &workspace->arena);
    wu_end_step(workspace, NULL);
    for (int i = 0; i < names.count; i++) {
        json_t *work = work_named(&workspace->arena, names.items[i]), *kept;
        const char *path;
        json_object_foreach (json_object_get(work, "files"), path, kept)
            recover_file(workspace, path, kept);
        json_decref(work);
        *WU_PUSH(&workspace->taken_over) = names.items[i];
        wu_end_step(workspace, "Recover");
    }
}

void wu_decline_recovery(wu_workspace *workspace) {
    wu_arena scratch = {0};
    wu_problems ignored = {0};
    wu_paths names = names_left(workspace, &scratch);
    for (int i = 0; i < names.count; i++) {
        const char *path =
            wu_arena_format(&scratch, ".windup/recovery/%s.json", wu_path_name(names.items[i]));
        if (wu_copy_to_trash(workspace, path, &ignored)) delete_work(names.items[i]);
    }
    wu_problems_free(&ignored);
    wu_arena_free(&scratch);
}
