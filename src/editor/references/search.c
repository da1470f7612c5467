// Finding references loads the whole game, so it is done on a thread, and only while they are
// shown.
#include "editor/references/references.h"

#include "platform/threads.h"
#include "tools/references/questions.h"

#include <stdatomic.h>
#include <stdlib.h>

typedef struct {
    wu_references all;
    const char *folder;
    void (*add_blocks)(wu_registry *registry);
    json_t *drafts;
    int64_t generation, changes;
    void *thread;
    atomic_bool is_done;
} search;

typedef struct {
    search *done, *running;
    int64_t number;
} searches;

static int run(void *context) {
    search *job = context;
    wu_find_references(&job->all, job->folder, job->drafts, job->add_blocks);
    atomic_store(&job->is_done, true);
    return 0;
}

static void drop(search *job) {
    if (!job) return;
    if (job->thread) wu_system_threads.join(job->thread);
    wu_free_references(&job->all);
    json_decref(job->drafts);
    free(job);
}

static void close_searches(wu_editor *editor, void *state) {
    drop(((searches *)state)->running);
    drop(((searches *)state)->done);
}

static const editor_part search_part = {"reference search", sizeof(searches),
                                        .close = close_searches};

editor_references references_now(wu_editor *editor) {
    searches *state = editor_state(editor, &search_part);
    if (state->running && atomic_load(&state->running->is_done)) {
        drop(state->done);
        *state = (searches){state->running, NULL, state->number + 1};
    }
    int64_t changes = wu_change_count(editor->workspace);
    bool is_fresh = state->done && state->done->generation == editor->generation &&
                    state->done->changes == changes;
    if (!is_fresh && !state->running && !gui_mouse_now().down[GUI_LEFT]) {
        search *job = state->running = wu_alloc(sizeof *job);
        job->folder = editor->folder;
        job->add_blocks = editor->add_blocks;
        job->drafts = json_deep_copy(wu_unsaved_texts(editor->workspace));
        job->generation = editor->generation;
        job->changes = changes;
        job->thread = wu_system_threads.start(run, job);
        if (!job->thread) run(job);
    }
    if (!is_fresh) gui_wake_in(0.1);
    return (editor_references){state->done ? &state->done->all : NULL, state->number, is_fresh};
}

wu_paths references_to_file(wu_editor *editor, const char *path) {
    wu_references all;
    wu_find_references(&all, editor->folder, wu_unsaved_texts(editor->workspace),
                       editor->add_blocks);
    wu_paths files = wu_files_naming(&all, &editor->frame, path);
    wu_free_references(&all);
    return files;
}

void references_add_search(wu_editor *editor) {
    editor_add_part(editor, &search_part);
}
