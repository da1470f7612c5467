// What a task writes, and how that gets into the game without losing anybody's work.
#include "tools/commands/job.h"

#include <errno.h>
#include <stdlib.h>

const char *wu_job_work_file(wu_job *job, const char *ending) {
    return wu_job_file(job, wu_job_text(job, WU_WORK_FOLDER "/%d%s", ++job->work_files, ending));
}

const wu_output *wu_job_output(const wu_job *job, const char *path) {
    for (int i = 0; i < job->outputs.count; i++)
        if (wu_equal(job->outputs.items[i].path, path)) return &job->outputs.items[i];
    return NULL;
}

const char *wu_job_stage(wu_job *job, const char *path, bool is_edit) {
    path = wu_path_join(&job->texts, "", path);
    const char *fault = wu_job_path_fault(job, path);
    if (!fault && wu_is_folder(wu_job_file(job, path))) fault = "is a folder; name a file";
    if (!fault && !job->inputs) fault = "is written outside of a task; use wu_do_task";
    if (fault) return wu_job_fail(job, NULL, "\"%s\" %s", path, fault), NULL;
    const wu_output *known = wu_job_output(job, path);
    if (known) return known->staged;
    const char *ending = strrchr(wu_path_name(path), '.');
    const char *staged = wu_job_work_file(job, ending ? ending : "");
    *WU_PUSH(&job->outputs) = (wu_output){path, staged, is_edit};
    return staged;
}

bool wu_job_write(wu_job *job, const char *path, const void *bytes, size_t size) {
    const char *staged = wu_job_stage(job, path, false);
    return staged && wu_write_file(staged, bytes, size, job->problems);
}

bool wu_job_write_picture(wu_job *job, const char *path, const wu_image *picture) {
    const char *staged = wu_job_stage(job, path, false);
    return staged && wu_write_png(staged, picture, job->problems);
}

bool wu_job_write_json(wu_job *job, const char *path, json_t *json, int open_levels) {
    wu_buffer text = {0};
    wu_json_write(&text, json, open_levels);
    wu_buffer_add(&text, "\n", 1);
    bool written = wu_job_write(job, path, text.bytes, text.length);
    free(text.bytes);
    json_decref(json);
    return written;
}

static bool is_precious(wu_job *job, wu_digest contents) {
    return contents.text[0] && !wu_was_made(job->ledger, contents);
}

bool wu_may_replace(wu_job *job, const wu_task *task, const char *path) {
    const char *file = wu_job_file(job, path);
    bool is_known = wu_is_on_record(job->ledger, path);
    if (job->desc->force || (task->adopts && !is_known) ||
        !is_precious(job, wu_digest_of_file(file)))
        return true;
    return wu_error(job->problems, (wu_place){file}, "conflict",
                    "%s, and would be lost; move it away, or add --force, which sets it aside",
                    is_known ? "was edited after a command made it" : "was not made by a command");
}

// Under its hash, so that no older copy is lost. It is a copy, so the game never lacks the file.
static const char *set_aside(wu_job *job, const char *path, wu_digest contents) {
    const char *kept =
        wu_job_file(job, wu_job_text(job, ".windup/trash/%.8s/%s", contents.text, path));
    wu_bytes old;
    return wu_read_file(&job->arena, wu_job_file(job, path), &old, job->problems) &&
                   wu_make_folder(wu_path_folder(&job->arena, kept), job->problems) &&
                   wu_write_file(kept, old.bytes, old.size, job->problems)
               ? kept
               : NULL;
}

typedef struct {
    wu_digest old, made;
    const char *kept; // where the old file was set aside, if it was
} replacement;

static bool differs(const replacement *file) {
    return !wu_equal(file->old.text, file->made.text);
}

// All that can be refused is refused before the first file is replaced.
static bool prepare(wu_job *job, const wu_task *task, replacement *files) {
    bool may = true;
    for (int i = 0; i < job->outputs.count; i++) {
        const wu_output *output = &job->outputs.items[i];
        files[i].old = wu_digest_of_file(wu_job_file(job, output->path));
        files[i].made = wu_digest_of_file(output->staged);
        if (differs(&files[i]) && !output->is_edit) may &= wu_may_replace(job, task, output->path);
    }
    for (int i = 0; may && i < job->outputs.count; i++) {
        const char *path = job->outputs.items[i].path;
        may = wu_make_folder(wu_path_folder(&job->arena, wu_job_file(job, path)), job->problems);
        if (!may || !differs(&files[i]) || !is_precious(job, files[i].old)) continue;
        files[i].kept = set_aside(job, path, files[i].old);
        may = files[i].kept != NULL;
    }
    return may;
}

// If the command is killed from here on, the next one still knows the new files for its own.
static bool announce(wu_job *job, const replacement *files) {
    if (!json_is_array(json_object_get(job->ledger, "unfinished")))
        json_object_set_new(job->ledger, "unfinished", json_array());
    for (int i = 0; i < job->outputs.count; i++)
        if (!job->outputs.items[i].is_edit)
            json_array_append_new(json_object_get(job->ledger, "unfinished"),
                                  json_string(files[i].made.text));
    return wu_write_ledger(job->desc->folder, job->ledger, job->problems);
}

static bool replace(wu_job *job, const wu_output *output, const replacement *file) {
    const char *to = wu_job_file(job, output->path);
    if (!differs(file)) wu_job_result(job, "%s came out the same", to);
    else if (rename(output->staged, to) != 0)
        return wu_error(job->problems, (wu_place){to}, "unwritable",
                        "cannot be written: %s; check its folder's permissions", strerror(errno));
    else if (file->kept) wu_job_result(job, "Wrote %s; what was there is now %s", to, file->kept);
    else wu_job_result(job, "Wrote %s", to);
    return true;
}

// What the task itself has changed must not make it run again.
static json_t *record_of(wu_job *job, const replacement *files, wu_digest recipe) {
    json_t *wrote = json_object(), *digest;
    for (int i = 0; i < job->outputs.count; i++) {
        const wu_output *output = &job->outputs.items[i];
        json_object_del(job->inputs, output->path);
        json_object_set_new(output->is_edit ? job->inputs : wrote, output->path,
                            json_string(files[i].made.text));
    }
    const char *path;
    json_object_foreach (job->inputs, path, digest)
        if (wu_path_name(path)[0] == '*' && !wu_equal(path, WU_WHOLE_GAME))
            json_string_set(digest, wu_digest_of_input(job->project->catalogue, path, NULL).text);
    return json_pack("{sssssOso}", "command", job->command, "recipe", recipe.text, "read",
                     job->inputs, "wrote", wrote);
}

static void forget_announcement(wu_job *job, json_t *record) {
    json_t *unfinished = json_object_get(job->ledger, "unfinished"), *digest;
    const char *path;
    json_object_foreach (json_object_get(record, "wrote"), path, digest)
        for (size_t i = json_array_size(unfinished); i--;)
            if (json_equal(json_array_get(unfinished, i), digest)) json_array_remove(unfinished, i);
    if (!json_array_size(unfinished)) json_object_del(job->ledger, "unfinished");
}

bool wu_commit_task(wu_job *job, const wu_task *task, wu_digest recipe) {
    if (!job->outputs.count) return true;
    replacement *files = WU_NEW(&job->arena, replacement, job->outputs.count);
    if (!prepare(job, task, files) || !announce(job, files)) return false;
    for (int i = 0; i < job->outputs.count; i++)
        if (!replace(job, &job->outputs.items[i], &files[i])) return false;
    json_t *record = record_of(job, files, recipe);
    forget_announcement(job, record);
    wu_enter_record(job->ledger, task->title, record);
    return wu_write_ledger(job->desc->folder, job->ledger, job->problems);
}
