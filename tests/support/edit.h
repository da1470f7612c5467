// Edits the files of a development run, and asks what has become of the game.
#ifndef WU_TESTS_EDIT_H
#define WU_TESTS_EDIT_H

#include "support/run.h"

#include "logic/blackboard.h"

static inline const char *text_of(const char *path) {
    wu_bytes text;
    assert_true(wu_read_text(&test_arena, path, &text, &test_problems));
    return text.bytes;
}

// Saves as editors do, to a new file that is then renamed. It writes " for '.
static inline void save_edit(const char *path, const char *from, const char *to) {
    char *wanted = wu_arena_format(&test_arena, "%s", from);
    for (char *at = wanted; (at = strchr(at, '\''));) *at = '"';
    const char *text = text_of(path), *at = strstr(text, wanted);
    assert_contains(text, wanted);
    put_json("saved", "%.*s%s%s", (int)(at - text), text, to, at + strlen(wanted));
    assert_int_equal(rename("saved", path), 0);
}

static inline void edit(const char *path, const char *from, const char *to) {
    save_edit(path, from, to);
    let_pass(0.5);
    if (debugger.broken_edit.title) fail_msg("%s", debugger.broken_edit.text.bytes);
    assert_logged("Reloaded");
}

static inline wu_value value_of(wu_entity entity, const char *name) {
    return wu_recall(world, entity, wu_interned(wu_world_registry(world), name));
}

static inline double counter(const char *name) {
    return wu_value_as_number(value_of(wu_game_entity(world), name));
}

static inline int count_named(const char *name) {
    int count = 0;
    WU_EACH (it, world, &wu_identity_component)
        count += wu_equal(((const wu_identity *)it.data)->name, name);
    return count;
}

#endif
