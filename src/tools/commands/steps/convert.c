// Blender turns a modeller's file into a .glb. blender/convert.py is its side of the work.
#include "tools/commands/job.h"
#include "tools/process.h"

#include <errno.h>
#include <stdlib.h>

enum { LONGEST_OUTPUT = 1 << 20, SHOWN_OUTPUT = 600 };

extern const wu_embedded wu_blender_files[];

typedef struct {
    wu_name source, to, collection;
    double scale;
    bool animations;
} converting;

static const char *options_of(wu_job *job, const converting *step) {
    json_t *json = json_pack("{sfsbss?}", "scale", step->scale, "animations", step->animations,
                             "collection", step->collection);
    wu_buffer text = {0};
    wu_json_write(&text, json, 0);
    json_decref(json);
    return wu_arena_adopt(&job->texts, text.bytes, text.length + 1);
}

static bool report_no_blender(wu_job *job, const char *source, const char *program, int cause) {
    return wu_job_fail(job, source,
                       "converting this needs Blender, and \"%s\" %s; install it (on Debian or "
                       "Ubuntu: apt install blender python3-numpy; else from blender.org), or set "
                       "WINDUP_BLENDER to its path",
                       program,
                       cause == ENOENT ? "was not found"
                                       : wu_job_text(job, "does not start: %s", strerror(cause)));
}

static bool report_failure(wu_job *job, const char *source, int status, const wu_buffer *output) {
    const char *message = wu_job_text(
        job, "Blender %s; see whether the file opens there, and that it is Blender 3.3 or later",
        status < 0 ? "crashed on this" : "ended without converting this");
    const char *tail = output->bytes;
    if (output->length > SHOWN_OUTPUT) tail += output->length - SHOWN_OUTPUT;
    if (tail != output->bytes && strchr(tail, '\n')) tail = strchr(tail, '\n') + 1;
    wu_place place = {wu_file_of(job->project->catalogue, &job->arena, source)};
    return wu_error_with_details(job->problems, place, "failed-step", message, tail);
}

static bool take_report(wu_job *job, const char *source, const json_t *report) {
    const char *failure = json_string_value(json_object_get(report, "failure"));
    if (failure) return wu_job_fail(job, source, "%s", failure);
    size_t index;
    json_t *item;
    json_array_foreach (json_object_get(report, "links"), index, item)
        if (json_is_string(item)) wu_job_depend(job, json_string_value(item));
    wu_place place = {wu_file_of(job->project->catalogue, &job->arena, source)};
    json_array_foreach (json_object_get(report, "warnings"), index, item)
        if (json_is_string(item))
            wu_warn(job->problems, place, "conversion", "%s", json_string_value(item));
    return true;
}

// Every path is absolute and comes after "--", and the script opens the source itself, so no name
// can be taken for an option.
static int start_blender(wu_job *job, const converting *step, const char *const *files,
                         wu_process *blender) {
    const char *program = getenv("WINDUP_BLENDER");
    wu_arena *arena = &job->arena;
    const char *words[] = {
        program && program[0] ? program : "blender",
        "--background",
        "--factory-startup",
        "--disable-autoexec",
        "-noaudio",
        "--python-exit-code",
        "1",
        "--python",
        wu_absolute_path(arena, files[0]),
        "--",
        wu_absolute_path(arena, wu_file_of(job->project->catalogue, arena, step->source)),
        wu_absolute_path(arena, files[1]),
        wu_absolute_path(arena, files[2]),
        wu_absolute_path(arena, job->desc->folder),
        options_of(job, step),
        NULL};
    int cause = wu_start_process(blender, words, false);
    if (cause) report_no_blender(job, step->source, words[0], cause);
    return cause;
}

static bool convert(wu_job *job, const void *data) {
    const converting *step = data;
    if (!wu_expect_file(job->project->catalogue, step->source, job->place, job->problems))
        return false;
    wu_job_depend(job, step->source);
    const char *script = wu_job_work_file(job, ".py"), *model = wu_job_stage(job, step->to, false),
               *report_file = wu_job_work_file(job, ".json");
    wu_process blender;
    if (!model ||
        !wu_write_file(script, wu_blender_files->bytes, wu_blender_files->size, job->problems) ||
        start_blender(job, step, (const char *[]){script, model, report_file}, &blender) != 0)
        return false;
    wu_buffer output = {0};
    while (wu_read_process(&blender, &output, true))
        if (output.length > LONGEST_OUTPUT) output.length = 0;
    int status = wu_end_process(&blender);
    json_t *report = json_load_file(report_file, 0, NULL);
    bool has_answered = json_object_get(report, "failure") || (report && wu_is_file(model));
    bool is_made = has_answered ? take_report(job, step->source, report)
                                : report_failure(job, step->source, status, &output);
    json_decref(report);
    free(output.bytes);
    return is_made;
}

// Converting it again with other settings would undo the work of the command that names it.
static bool is_anothers(wu_job *job, const char *source) {
    wu_maker maker = wu_command_naming(job->project->catalogue, &job->texts, "source", source);
    if (maker.command) wu_job_say(job, "%s is left to the command \"%s\"", source, maker.command);
    return maker.command != NULL;
}

static bool has_twin(wu_job *job, wu_paths sources, int index, const char *to) {
    for (int i = 0; i < sources.count; i++)
        if (i != index && wu_equal(wu_job_ending(job, sources.items[i], NULL, ".glb"), to))
            return !wu_job_fail(job, sources.items[index],
                                "this and %s would both become %s; rename one, or convert each in "
                                "a step with its own \"to\"",
                                sources.items[i], to);
    return false;
}

static bool run_convert(wu_job *job, const void *data) {
    const converting *step = data;
    wu_paths found = wu_job_sources(job, step->source, wu_needs_blender), sources = {found.items};
    for (int i = 0; i < found.count; i++) {
        if (!wu_needs_blender(found.items[i]))
            return wu_job_fail(job, NULL,
                               "\"%s\" is no folder, nor a .blend, .fbx, .obj or .dae file",
                               found.items[i]);
        if (found.items[i] == step->source || !is_anothers(job, found.items[i]))
            sources.items[sources.count++] = found.items[i];
    }
    bool is_well = true;
    for (int i = 0; i < sources.count; i++) {
        converting one = *step;
        one.source = sources.items[i];
        if (!one.to) one.to = wu_job_ending(job, one.source, NULL, ".glb");
        const char *title = wu_job_text(job, "convert %s to %s", one.source, one.to);
        const char *recipe =
            wu_job_text(job, "%s%s", options_of(job, step), wu_blender_files->bytes);
        is_well &= !has_twin(job, sources, i, one.to) &&
                   wu_do_task(job, &(wu_task){title, convert, &one, one.to, recipe});
    }
    return is_well;
}

static void check_converting(wu_reader *reader, const wu_node *node, void *value) {
    const converting *step = value;
    wu_node to = wu_member(node, "to");
    wu_expect_ending(reader, node, "to", ".glb");
    if (step->to && !(step->source && wu_needs_blender(step->source)))
        wu_error(reader->problems, wu_node_place(&to), "conflict",
                 "\"to\" is for one file; give a .blend, .fbx, .obj or .dae as the \"source\"");
}

static const wu_field converting_fields[] = {
    WU_FIELD_OF(converting, source, &wu_path_type,
                .help = "A file, or a folder of them. Without it, all in the game."),
    WU_FIELD_OF(converting, to, &wu_path_type, .help = "Without it, a .glb beside the source."),
    WU_FIELD(converting, scale, .initial = "1", .range = {0.0001, 10000},
             .help = "0.01 makes metres of centimetres."),
    WU_FIELD(converting, collection, .help = "Of a .blend: only the objects in this collection."),
    WU_FIELD(converting, animations, .initial = "true", .help = "Whether they come too."),
};

const wu_step wu_convert_step = {
    {WU_STRUCT("convert", converting, converting_fields), .check = check_converting,
     .help = "Has Blender turn .blend, FBX, OBJ and Collada files into glTF."},
    run_convert};
