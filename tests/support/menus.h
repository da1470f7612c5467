// Reads a game's screens in a window, and works them with a controller.
#ifndef WU_TESTS_MENUS_H
#define WU_TESTS_MENUS_H

#include "support/window.h"

#include "blocks/ui/pen.h"
#include "blocks/ui/screen.h"

static inline const char *read_out(wu_entity only) {
    wu_buffer words = {0};
    wu_read_widgets(world, only, &words);
    return wu_arena_adopt(&test_arena, words.bytes, words.length + 1);
}

#define assert_shows(part) assert_contains(read_out(WU_NOBODY), part)

// Into the current folder.
static inline void copy_game(const char *folder) {
    wu_paths files = wu_list_files(&test_arena, folder);
    for (int i = 0; i < files.count; i++) {
        wu_bytes text;
        assert_true(wu_read_text(&test_arena, wu_path_join(&test_arena, folder, files.items[i]),
                                 &text, &test_problems));
        put_file(files.items[i], text.bytes);
    }
}

// `go_down` moves the focus by one, in the way that the test is about.
static inline void bring_focus_to(const char *words, void (*go_down)(void)) {
    for (int i = 0; i < 12 && !strstr(read_out(wu_focus(world)), words); i++) go_down();
    assert_contains(read_out(wu_focus(world)), words);
}

#endif
