// Loads the sounds of the current folder, with no game around them.
#ifndef WU_TESTS_SOUND_FILES_H
#define WU_TESTS_SOUND_FILES_H

#include "support/sound.h"

#include "play/project.h"

#define SOUND_TEST(function) cmocka_unit_test_setup_teardown(function, enter_scratch, leave_sounds)

static wu_project sounds;

static inline int leave_sounds(void **state) {
    wu_project_close(&sounds);
    return leave_scratch(state);
}

static inline wu_sound *try_sound(const char *path) {
    if (!sounds.catalogue) assert_true(wu_project_open(&sounds, ".", NULL, &test_problems));
    return wu_sound_of(wu_load(sounds.catalogue, path, "sound", (wu_place){0}, &test_problems));
}

static inline wu_sound *load_sound(const char *path) {
    wu_sound *sound = try_sound(path);
    assert_no_problems();
    assert_non_null(sound);
    return sound;
}

static inline recording read_sound(wu_sound *sound, bool loops, int most) {
    recording heard = new_recording(most);
    wu_stream stream = sound->open(sound, loops);
    heard.count = stream.read(stream.state, heard.frames, most);
    stream.close(stream.state);
    return heard;
}

#endif
