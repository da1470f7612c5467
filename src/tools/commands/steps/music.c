// Renders a piece of music, or any other sound, to a WAV file.
#include "assets/wav.h"
#include "tools/commands/job.h"

enum { BATCH = 1024 };

typedef struct {
    wu_name source, to;
    int32_t loops;
} recording;

static bool record(wu_job *job, const void *data) {
    const recording *step = data;
    const wu_asset *asset = wu_job_load(job, step->source, "sound");
    const char *staged = asset ? wu_job_stage(job, step->to, false) : NULL;
    if (!staged) return false;
    wu_sound *sound = wu_sound_of(asset);
    int64_t end = sound->loop_to ? sound->loop_to : sound->frames;
    int64_t left =
        step->loops ? sound->loop_from + (end - sound->loop_from) * step->loops : sound->frames;
    wu_wav_writer writer = {sound->rate};
    wu_stream stream = sound->open(sound, step->loops > 0);
    float frames[BATCH * 2];
    for (int got = 1; left > 0 && got && !writer.overflowed; left -= got) {
        got = stream.read(stream.state, frames, (int)wu_min(left, BATCH));
        wu_wav_add(&writer, frames, got);
    }
    stream.close(stream.state);
    return wu_wav_finish(&writer, staged, job->problems);
}

static bool run_music(wu_job *job, const void *data) {
    recording step = *(const recording *)data;
    const char *ending = wu_ends_with(step.source, ".synth.json") ? ".synth.json" : ".music.json";
    if (!step.to) step.to = wu_job_ending(job, step.source, ending, ".wav");
    if (wu_equal(step.to, step.source))
        return wu_job_fail(job, NULL, "this would replace its own source; give another \"to\"");
    const char *title = wu_job_text(job, "render %s to %s", step.source, step.to);
    return wu_do_task(job, &(wu_task){title, record, &step, step.to});
}

static void check_recording(wu_reader *reader, const wu_node *node, void *value) {
    wu_expect_ending(reader, node, "to", ".wav");
}

static const wu_field recording_fields[] = {
    WU_FIELD_OF(recording, source, &wu_path_type, .required = true,
                .help = "A .music.json, or any other sound."),
    WU_FIELD_OF(recording, to, &wu_path_type, .help = "Without it, a .wav beside the source."),
    WU_FIELD(recording, loops, .range = {0, 100},
             .help = "How often its loop is played. With 0 it plays once, and rings out."),
};

const wu_step wu_music_step = {{WU_STRUCT("music", recording, recording_fields),
                                .check = check_recording, .help = "Renders music to a WAV file."},
                               run_music};
