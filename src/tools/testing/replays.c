// Replays as tests, and the renewal of their hashes.
#include "tools/testing/inside.h"

#include <inttypes.h>
#include <stdlib.h>

// Returns whether there is a hash for the last tick.
static bool play_through(wu_testing *testing, const char *path, wu_problems *problems) {
    wu_play_desc desc = wu_testing_play(testing);
    desc.replay = path;
    wu_play play;
    bool opened = wu_play_open(&play, &desc, problems);
    int count = play.replay.checks.count;
    if (opened && !count)
        wu_error(problems, (wu_place){.path = path}, "no-hashes",
                 "has no hashes, so it tests nothing; add them with `windup test --accept`");
    while (opened && wu_testing_step(testing, &play, &(wu_input){0})) continue;
    bool is_whole = count && play.replay.checks.items[count - 1].tick == play.replay.length;
    wu_play_close(&play);
    return is_whole;
}

// A replay's text as it is written again: every line as it was, but for the hashes.
typedef struct {
    wu_play play;
    wu_buffer text;
    int64_t hashed; // the tick of the last hash, or -1
} renewal;

// `rest` is what followed an old hash on its line.
static void write_hash(renewal *self, const char *rest) {
    int64_t tick = wu_tick(self->play.game->world);
    bool is_new = tick != self->hashed;
    if (is_new)
        wu_buffer_format(&self->text, "hash %" PRId64 " %016" PRIx64 "%s", tick,
                         wu_game_hash(self->play.game), rest ? " " : "\n");
    if (rest) wu_buffer_format(&self->text, "%.*s\n", (int)strcspn(rest, "\n"), rest);
    self->hashed = tick;
}

static bool renew_line(wu_testing *testing, renewal *self, const char *line) {
    const char *word = line + strspn(line, " \t");
    if (strncmp(word, "hash", 4) == 0) {
        write_hash(self, wu_replay_comment(line));
        return true;
    }
    if (wu_tick(self->play.game->world) - wu_max(self->hashed, 0) >= WU_TICKS_BETWEEN_HASHES)
        write_hash(self, NULL);
    wu_buffer_format(&self->text, "%.*s\n", (int)strcspn(line, "\n"), line);
    int64_t ticks = *word >= '0' && *word <= '9' ? strtoll(word, NULL, 10) : 0;
    for (; ticks > 0; ticks--)
        if (!wu_testing_step(testing, &self->play, &(wu_input){0})) return false;
    return true;
}

static void renew(wu_testing *testing, const char *path) {
    wu_play_desc desc = wu_testing_play(testing);
    desc.replay = path;
    desc.unchecked = true;
    renewal self = {.hashed = -1};
    bool well = wu_play_open(&self.play, &desc, testing->problems);
    for (const char *line = self.play.replay.text; well && *line; line += *line == '\n') {
        well = renew_line(testing, &self, line);
        line += strcspn(line, "\n");
    }
    if (well) write_hash(&self, NULL);
    if (well && wu_write_file(path, self.text.bytes, self.text.length, testing->problems))
        wu_buffer_format(&testing->remarks, "renewed %s\n", path);
    free(self.text.bytes);
    wu_play_close(&self.play);
}

void wu_test_replay(wu_testing *testing, const wu_test *test) {
    const char *path = wu_testing_path(testing, test->file);
    if (!testing->desc->accept) {
        play_through(testing, path, testing->problems);
        return;
    }
    wu_problems differences = {0};
    if (!play_through(testing, path, &differences) || differences.errors) {
        testing->printed.length = 0;
        renew(testing, path);
    }
    wu_problems_free(&differences);
}
