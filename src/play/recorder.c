// Writes replays.
#include "play/replay.h"

#include "data/document.h"
#include "data/renaming.h"

#include <inttypes.h>

static void write_quoted(wu_buffer *text, const char *words) {
    json_t *json = json_string(words);
    wu_json_write(text, json, 0);
    json_decref(json);
}

static void write_renames(wu_buffer *text, const wu_registry *registry) {
    json_t *stamp = wu_renames_stamp(registry);
    if (!stamp) return;
    wu_buffer_format(text, "renames");
    for (size_t i = 0; i < json_array_size(stamp); i++)
        wu_buffer_format(text, " %s", json_string_value(json_array_get(stamp, i)));
    wu_buffer_format(text, "\n");
    json_decref(stamp);
}

void wu_recorder_start(wu_recorder *recorder, const wu_registry *registry,
                       wu_replay_header header) {
    *recorder = (wu_recorder){registry};
    wu_buffer *text = &recorder->text;
    wu_buffer_format(text, "windup-replay %d\nseed %" PRIu64 "\n", WU_REPLAY_VERSION, header.seed);
    write_renames(text, registry);
    if (header.top_down) wu_buffer_format(text, "view top-down\n");
    if (header.reloaded_at) wu_buffer_format(text, "reloaded %" PRId64 "\n", header.reloaded_at);
    if (header.debug) wu_buffer_format(text, "debug\n");
    const char *name;
    json_t *content;
    json_object_foreach (header.stored, name, content) {
        wu_buffer_format(text, WU_STORED_PREFIX "%s ", name);
        wu_json_write(text, content, 0);
        wu_buffer_format(text, "\n");
    }
    json_object_foreach (header.chunks, name, content)
        wu_buffer_format(text, "chunk %s %s\n", name, json_string_value(content));
    if (!header.scene) return;
    bool plain = !strpbrk(header.scene, " \t\n#\"");
    wu_buffer_format(text, "scene %s", plain ? header.scene : "");
    if (!plain) write_quoted(text, header.scene);
    wu_buffer_format(text, "\n");
}

static void write_player(wu_recorder *recorder, int player) {
    const wu_input *input = &recorder->held;
    const char prefix[] = {player ? 'p' : 0, (char)('1' + player), '.', 0};
    for (int action = 0; action < WU_MOST_ACTIONS; action++) {
        int amount = input->amounts[player][action];
        wu_name name = amount ? wu_word_at(recorder->registry, "input action", action) : NULL;
        if (name) wu_buffer_format(&recorder->text, " %s%s", prefix, name);
        if (name && amount < WU_FULL) wu_buffer_format(&recorder->text, "=%d", amount);
    }
    if (input->devices[player] != recorder->written.devices[player])
        wu_buffer_format(&recorder->text, " %susing:%s", prefix,
                         wu_device_names[input->devices[player] % WU_DEVICE_KINDS]);
}

void wu_recorder_finish(wu_recorder *recorder) {
    const wu_input *input = &recorder->held;
    wu_buffer *text = &recorder->text;
    if (!recorder->ticks_held) return;
    wu_buffer_format(text, "%" PRId64, recorder->ticks_held);
    for (int player = 0; player < WU_PLAYERS; player++) write_player(recorder, player);
    if (input->pointer_x != recorder->written.pointer_x ||
        input->pointer_y != recorder->written.pointer_y)
        wu_buffer_format(text, " @%d,%d", input->pointer_x, input->pointer_y);
    if (input->mouse_x || input->mouse_y)
        wu_buffer_format(text, " ~%d,%d", input->mouse_x, input->mouse_y);
    if (input->typed[0]) {
        wu_buffer_format(text, " ");
        write_quoted(text, input->typed);
    }
    wu_buffer_format(text, "\n");
    recorder->written = *input;
    recorder->ticks_held = 0;
}

// A line's text is typed in its first tick only, so a tick that types starts a new one.
void wu_record_input(wu_recorder *recorder, const wu_input *input) {
    if (input->typed[0] || memcmp(input, &recorder->held, offsetof(wu_input, typed)) != 0)
        wu_recorder_finish(recorder);
    if (!recorder->ticks_held++) recorder->held = *input;
}

void wu_record_hash(wu_recorder *recorder, int64_t tick, uint64_t hash) {
    wu_recorder_finish(recorder);
    wu_buffer_format(&recorder->text, "hash %" PRId64 " %016" PRIx64 "\n", tick, hash);
}

void wu_record_line(wu_recorder *recorder, const char *line) {
    wu_recorder_finish(recorder);
    wu_buffer_format(&recorder->text, "%s\n", line);
}
