// What a running game sounds like. Each file is one tone, so the mix tells which are playing.
#include "support/logic.h"
#include "support/run.h"
#include "support/sound.h"

#include "play/sound.h"
#include "world/requests.h"

#define ON(action, actions) "{'when':{'is':'pressed','action':'" action "'},'run':[" actions "]}"
#define PLAY(file, more) "{'do':'play_sound','sound':'" file "'" more "}"
#define MUSIC(file, more) "{'do':'play_music','piece':'" file "'" more "}"
#define PAUSE(on) "{'do':'set','target':'scene','field':'clock.paused','to':" on "}"
#define LOUD "'options':{'volume':1,'music_volume':1,'effects_volume':1}"

enum { A = 300, B = 700, C = 1100 };

static wu_mixer *mixer;
static wu_run_sound sound;

static void put_game(const char *components) {
    put_json("game.json", "{'scene':'main.scene.json','components':{" LOUD "%s}}", components);
}

static int enter(void **state) {
    int status = enter_scratch(state);
    put_tone("a.wav", A, 1, 44100);
    put_tone("b.wav", B, 1, 44100);
    put_tone("c.wav", C, 0.05, 44100);
    put_game("");
    mixer = wu_mixer_open();
    return status;
}

static int leave(void **state) {
    wu_end_run_sound(&sound);
    wu_mixer_close(mixer);
    return leave_run(state);
}

static void open_heard(const char *scene) {
    open_run("%s", scene);
    wu_sound_run(&sound, &run, mixer);
}

static recording hear(const char *action, int ticks) {
    recording heard = new_recording(ticks * WU_FRAMES_IN_A_TICK);
    for (int i = 0; i < ticks; i++) {
        hold(action, 1);
        wu_mixer_render(mixer, heard.frames + i * WU_FRAMES_IN_A_TICK * 2, WU_FRAMES_IN_A_TICK);
    }
    return heard;
}

// Presses it, lets that many ticks pass, and gives the three after them.
static recording after(const char *action, int ticks) {
    hear(action, 1);
    hear("", ticks);
    return hear("", 3);
}

static void a_sound_plays_once_at_its_volume_and_pitch(void **state) {
    open_heard("{'rules':[" ON("jump", PLAY("a.wav", ",'volume':0.5,'pitch':2")) "]}");
    assert_silent(peak_of(hear("", 3)));
    assert_about(height_of(after("jump", 20), A * 2), 0.25);
    assert_silent(peak_of(after("", 8)));
}

static void lua_plays_sounds_and_music(void **state) {
    put_file("it.lua", "return {start = function(self)\n"
                       "  self.entity:play_sound('a.wav', {volume = 0.5})\n"
                       "  game:play_music('b.wav')\nend}");
    open_heard("{'entities':[{'components':{'script':'it.lua'}}]}");
    recording heard = after("", 5);
    assert_about(height_of(heard, A), 0.25);
    assert_about(height_of(heard, B), 0.5);
}

static void sounds_change_neither_the_hash_nor_the_random_numbers(void **state) {
    open_heard("{'rules':[" ON(
        "jump", "{'do':'play_sound','sound':['a.wav','b.wav'],'pitch_variation':3}") "]}");
    hear("", 2);
    hear("jump", 1);
    assert_true(peak_of(hear("", 3)) > 0.4);
    uint64_t with_sound = hash_now();
    put_json("main.scene.json", "{'rules':[" ON("jump", "{'do':'play_sound','sound':[]}") "]}");
    assert_true(wu_play_again(&run, &test_problems));
    assert_int_equal(wu_game_hash(run.game), with_sound);
}

static void a_crowd_is_as_loud_as_its_loudest(void **state) {
    put_file("it.lua", "return {start = function(self)\n"
                       "  game:play_sound('a.wav', {volume = 0.2})\n"
                       "  for _ = 1, 2000 do game:play_sound('a.wav', {volume = 0.6}) end\nend}");
    open_heard("{'entities':[{'components':{'script':'it.lua'}}]}");
    hear("", 1);
    int count;
    wu_requests(world, &count);
    assert_int_equal(count, 2);
    assert_about(height_of(hear("", 6), A), 0.3);
}

static void a_list_never_gives_the_same_sound_twice_running(void **state) {
    put_tone("a.wav", A, 0.05, 44100);
    put_tone("b.wav", B, 0.05, 44100);
    open_heard(
        "{'rules':[" ON("jump", "{'do':'play_sound','sound':['a.wav','b.wav','c.wav']}") "]}");
    int last = 0, counts[3] = {0};
    for (int i = 0; i < 30; i++) {
        recording heard = hear("jump", 3);
        int which = height_of(heard, A) > 0.3 ? 0 : height_of(heard, B) > 0.3 ? 1 : 2;
        if (i) assert_int_not_equal(which, last);
        counts[last = which]++;
        hear("", 1);
    }
    assert_true(counts[0] > 4 && counts[1] > 4 && counts[2] > 4);
}

static void the_pitch_varies_within_its_bounds(void **state) {
    open_heard("{'rules':[" ON("jump", PLAY("c.wav", ",'pitch_variation':12")) "]}");
    double least = 1, most = 0;
    for (int i = 0; i < 30; i++) {
        double slope = jump_in(part_of(hear("jump", 7), 0.005, 0.015));
        least = fmin(least, slope);
        most = fmax(most, slope);
        hear("", 1);
    }
    double plain = 0.5 * TURN * C / WU_MIXER_RATE;
    assert_within(least / plain, 0.49, 0.7);
    assert_within(most / plain, 1.4, 2.01);
}

static void a_source_is_heard_from_where_it_is(void **state) {
    open_heard(
        "{'entities':[{'at':[100,90],'components':{'sound_source':'a.wav','drift':{'velocity':[120,0]}}}]}");
    recording left = after("", 7), middle = after("", 16), right = after("", 80);
    assert_true(height_on(LEFT, left, A) > height_on(RIGHT, left, A) * 1.1);
    assert_about(height_on(LEFT, middle, A), 0.5);
    assert_about(height_on(RIGHT, middle, A), 0.5);
    assert_true(height_on(RIGHT, right, A) > height_on(LEFT, right, A) * 2);
    assert_within(height_on(RIGHT, right, A), 0.2, 0.45);
    assert_silent(peak_of(after("", 130)));
}

static void a_listener_in_3d_hears_by_direction(void **state) {
    open_heard("{'components':{'environment':{'up':'+y'}},'entities':["
               "{'at':[50,0,50],'components':{'listener':{'right':[0,0,-2]}}},"
               "{'at':[50,0,53],'build':[" PLAY(
                   "a.wav", ",'at':'self'") "]},"
                                            "{'at':[100,0,50],'build':[" PLAY(
                                                "b.wav", ",'at':'self'") "]}]}");
    recording heard = after("", 2);
    assert_true(height_on(LEFT, heard, A) > height_on(RIGHT, heard, A) * 2);
    assert_silent(height_of(heard, B));
}

static void many_sources_of_one_sound_add_up_as_if_out_of_step(void **state) {
    open_heard(
        "{'entities':[{'name':'it','components':{'sound_source':{'sound':'a.wav','placed':false,'volume':0.5}}},"
        "{'components':{'sound_source':{'sound':'a.wav','placed':false,'volume':0.5}}}],"
        "'rules':[" ON("jump", "{'do':'despawn','target':'it'}") "]}");
    assert_about(height_of(after("", 10), A), 0.25 * sqrt(2));
    assert_about(height_of(after("jump", 10), A), 0.25);
}

static void the_options_turn_music_and_effects_down(void **state) {
    open_heard("{'components':{'music':'a.wav','sound_source':'b.wav'},'rules':[" ON(
        "left",
        "{'do':'set','target':'game','field':'options.music_volume','to':0.5}") "," ON("right",
                                                                                       "{'do':'set','target':'game','field':'options.volume','to':0}") "]}");
    recording heard = after("left", 10);
    assert_about(height_of(heard, A), 0.125);
    assert_about(height_of(heard, B), 0.5);
    assert_silent(peak_of(after("right", 6)));
}

static void buses_fade_and_duck(void **state) {
    put_game(",'mixer':{'buses':{'music':0.5,'radio':{'volume':0.5,'ducks':{'music':0.2}}}}");
    open_heard("{'components':{'music':'a.wav'},'rules':[" ON(
        "jump",
        PLAY(
            "b.wav",
            ",'bus':'radio'")) "," ON("left",
                                      "{'do':'fade_bus','bus':'music','volume':0,'seconds':1}") "]}");
    assert_about(height_of(after("", 2), A), 0.25);
    recording heard = after("jump", 30);
    assert_about(height_of(heard, A), 0.05);
    assert_about(height_of(heard, B), 0.25);
    assert_about(height_of(after("", 150), A), 0.25);
    assert_within(height_of(after("left", 28), A), 0.11, 0.14);
    assert_silent(peak_of(after("", 30)));
    assert_true(wu_play_reload(&run, &test_problems));
    assert_silent(peak_of(after("", 3)));
}

static void a_misspelt_bus_is_warned_of(void **state) {
    put_game(",'mixer':{'buses':{'radio':{'ducks':{'musik':0.2}}}}");
    put_json("main.scene.json", "{'build':[" PLAY("a.wav", ",'bus':'raddio'") "]}");
    check_game();
    assert_int_equal(test_problems.count, 2);
    assert_contains(test_problems.items[0].message, "did you mean \"music\"?");
    assert_contains(test_problems.items[1].message, "did you mean \"radio\"?");
}

static void a_pause_holds_the_worlds_sounds_but_not_music_or_new_ones(void **state) {
    put_tone("c.wav", C, 0.6, 44100);
    open_heard("{'components':{'clock':{},'music':{'piece':'a.wav','volume':0.5}},'build':[" PLAY(
        "b.wav", "") "],'rules':[" ON("left",
                                      PAUSE("true") "," PLAY(
                                          "c.wav", "")) "," ON("right", PAUSE("false")) "]}");
    hear("", 5);
    recording heard = after("left", 5);
    assert_about(height_of(heard, A), 0.25);
    assert_silent(height_of(heard, B));
    assert_about(height_of(heard, C), 0.5);
    hear("", 90);
    assert_about(height_of(after("right", 40), B), 0.5);
}

static void stop_sounds_ends_those_of_one_bus(void **state) {
    open_heard("{'build':[" PLAY("a.wav", "") "," PLAY("b.wav", ",'bus':'ui'") "],'rules':[" ON(
        "jump", "{'do':'stop_sounds','bus':'effects'}") "]}");
    hear("", 3);
    recording heard = after("jump", 5);
    assert_silent(height_of(heard, A));
    assert_about(height_of(heard, B), 0.5);
}

#define GO_TO(name) "{'do':'go_to_scene','scene':'" name ".scene.json'}"

// It is one note and then another, which tells how far it has come.
static void put_tune(void) {
    put_json("tune.synth.json",
             "{'wave':'sine','pitch':300,'steps':[0,12],'step_time':1,'hold':3}");
}

static void a_piece_goes_on_across_scenes_and_another_crossfades(void **state) {
    put_tune();
    put_json("same.scene.json",
             "{'components':{'music':'tune.synth.json'},'rules':[" ON("jump", GO_TO("none")) "]}");
    put_json("none.scene.json", "{'rules':[" ON("jump", GO_TO("other")) "]}");
    put_json("other.scene.json",
             "{'components':{'music':'b.wav'},'rules':[" ON("jump", GO_TO("quiet")) "]}");
    put_json("quiet.scene.json", "{'components':{'music':{'crossfade':0.1}}}");
    open_heard(
        "{'components':{'music':'tune.synth.json'},'rules':[" ON("jump", GO_TO("same")) "]}");
    assert_about(height_of(after("", 50), A), 0.5);
    assert_about(height_of(after("jump", 10), A * 2), 0.5);
    assert_about(height_of(after("jump", 10), A * 2), 0.5);
    recording midway = after("jump", 28);
    assert_within(height_of(midway, A * 2), 0.33, 0.38);
    assert_within(height_of(midway, B), 0.33, 0.38);
    assert_silent(height_of(after("", 30), A * 2));
    assert_silent(peak_of(after("jump", 8)));
}

static void music_restarts_only_when_asked_and_a_jingle_plays_once(void **state) {
    put_tune();
    open_heard("{'rules':[" ON("left", MUSIC("tune.synth.json", "")) "," ON(
        "right",
        MUSIC(
            "tune.synth.json",
            ",'restart':true,'crossfade':0")) "," ON("up",
                                                     MUSIC(
                                                         "b.wav",
                                                         ",'loops':false,'crossfade':0")) "," ON("down",
                                                                                                 "{'do':'stop_music','seconds':0.1}") "]}");
    after("left", 60);
    assert_about(height_of(after("left", 3), A * 2), 0.5);
    assert_about(height_of(after("right", 3), A), 0.5);
    assert_about(height_of(after("up", 3), B), 0.5);
    assert_silent(peak_of(after("", 60)));
    assert_about(height_of(after("up", 3), B), 0.5);
    assert_silent(peak_of(after("down", 8)));
}

static void a_scenes_jingle_plays_on_each_visit(void **state) {
    open_heard("{'components':{'music':{'piece':'b.wav','loops':false}},'rules':[" ON(
        "jump", GO_TO("main")) "]}");
    assert_about(height_of(after("", 3), B), 0.5);
    assert_silent(peak_of(after("", 60)));
    assert_about(height_of(after("jump", 3), B), 0.5);
}

static void a_sound_outlasts_the_scene_that_asked_for_it(void **state) {
    put_json("next.scene.json", "{}");
    open_heard("{'rules':[" ON("jump", PLAY("a.wav", "") "," GO_TO("next")) "]}");
    hear("", 2);
    assert_about(height_of(after("jump", 20), A), 0.5);
}

static void a_seek_is_silent_and_leads_to_the_music_of_that_time(void **state) {
    put_tone("c.wav", C, 2, 44100);
    open_heard("{'components':{'music':'a.wav'},'rules':[" ON(
        "jump", MUSIC("b.wav", "") "," PLAY("c.wav", ",'volume':0.4")) "]}");
    hear("", 20);
    assert_true(height_of(after("jump", 70), C) > 0.19);
    wu_play_seek(&run, 10);
    wu_play_seek(&run, 21);
    wu_play_seek(&run, 10);
    recording heard = after("", 4);
    assert_about(height_of(heard, A), 0.5);
    assert_silent(height_of(heard, B) + height_of(heard, C));
}

static void a_reload_keeps_the_music_going_unless_it_was_edited(void **state) {
    put_tune();
    open_heard("{'components':{'music':'tune.synth.json'}}");
    hear("", 62);
    assert_true(wu_play_reload(&run, &test_problems));
    assert_about(height_of(after("", 1), A * 2), 0.5);
    put_json("tune.synth.json", "{'wave':'sine','pitch':1100,'hold':3}");
    assert_true(wu_play_reload(&run, &test_problems));
    assert_about(height_of(after("", 62), C), 0.5);
    put_json("main.scene.json", "{'components':{'music':'b.wav'}}");
    assert_true(wu_play_reload(&run, &test_problems));
    assert_about(height_of(after("", 62), B), 0.5);
}

static void a_checkpoint_brings_back_its_music_and_bus_fades(void **state) {
    open_heard("{'rules':[" ON("left", MUSIC("a.wav", "") ",{'do':'checkpoint'}") "," ON(
        "up",
        MUSIC(
            "b.wav",
            "") ",{'do':'fade_bus','bus':'music','volume':0.5}") "," ON("right",
                                                                        "{'do':'return_to_checkpoint'}") "]}");
    after("left", 2);
    assert_about(height_of(after("up", 62), B), 0.25);
    recording heard = after("right", 62);
    assert_about(height_of(heard, A), 0.5);
    assert_silent(height_of(heard, B));
}

static void a_fast_replay_plays_only_its_music(void **state) {
    open_heard("{'components':{'music':'a.wav'},'rules':[" ON("jump",
                                                              PLAY("c.wav", ",'volume':0.4")) "]}");
    for (int i = 0; i < 30; i++) {
        hold("jump", 4);
        hold("", 3);
        recording heard = hear("", 1);
        if (i > 8) assert_about(peak_of(heard), 0.5);
    }
    hear("", 60);
    assert_true(height_of(hear("jump", 3), C) > 0.19);
}

static void the_debugger_hushes_everything(void **state) {
    open_heard("{'components':{'music':'a.wav'},'rules':[" ON("jump", PLAY("b.wav", "")) "]}");
    hear("", 3);
    wu_hush_run(&sound, true);
    assert_silent(peak_of(after("jump", 2)));
    wu_hush_run(&sound, false);
    recording heard = after("", 2);
    assert_about(height_of(heard, A), 0.5);
    assert_silent(height_of(heard, B));
}

#define FEET                                                                                       \
    "'footsteps':{'sound':'a.wav','materials':{'ice':'b.wav'},'pitch_variation':0,'stride':20}"
#define COUNT_STEPS                                                                                \
    "'rules':[{'on':'stepped','run':[" COUNT(                                                      \
        "steps") "]},{'on':'stepped','detail':'ice','run':[" COUNT("icy") "]}]"

static void put_steps(void) {
    put_tone("a.wav", A, 0.05, 44100);
    put_tone("b.wav", B, 0.05, 44100);
}

// The file that each step is heard to play, as its letter.
static const char *steps_in(const char *action, int ticks) {
    const char *letters = "";
    for (int i = 0; i < ticks; i++) {
        int64_t before = counter("steps");
        recording heard = hear(action, 1);
        if (counter("steps") == before) continue;
        char letter = height_of(heard, A) > 0.1 ? 'a' : height_of(heard, B) > 0.1 ? 'b' : '?';
        letters = wu_arena_format(&test_arena, "%s%c", letters, letter);
    }
    return letters;
}

static void steps_from_the_side_sound_like_the_ground(void **state) {
    put_steps();
    open_heard(
        "{'tileset':'test.tileset.json','layers':[['...............#','...............#','...............#',"
        "'########~~~~~~~#']],'entities':[{'at':[16,48],'components':{'body':{'size':[8,8]},"
        "'platformer':{}," FEET "}," COUNT_STEPS "}]}");
    assert_silent(peak_of(hear("", 20)));
    assert_string_equal(steps_in("right", 300), "aaaaaabbbbb");
    assert_string_equal(steps_in("jump", 8), "");
    assert_string_equal(steps_in("", 60), "b");
}

static void steps_from_above_sound_like_the_floor_tile(void **state) {
    put_steps();
    put_json("floor.tileset.json",
             "{'tiles':{'i':{'material':'ice'},'w':{'material':'wood'},'p':{}}}");
    open_heard(
        "{'tileset':'floor.tileset.json','layers':[['iiiiiiiiiiii','wwwwwwwwwwww'],['pppp....wwww']],"
        "'entities':[{'at':[8,16],'components':{'body':{'size':[8,8]},'top_down':{'speed':40}," FEET
        "}," COUNT_STEPS "}]}");
    assert_string_equal(steps_in("right", 270), "bbbbbbaaa");
    assert_int_equal(counter("icy"), 6);
}

static void a_ground_material_overrides_the_floor_within_its_box(void **state) {
    put_steps();
    put_json("floor.tileset.json", "{'tiles':{'w':{'material':'wood'}}}");
    open_heard("{'tileset':'floor.tileset.json','layers':[['wwwwwwwwwwww']],'entities':["
               "{'at':[64,16],'components':{'ground_material':{'size':[128,16],'material':'ice'}}},"
               "{'at':[8,16],'components':{'body':{'size':[8,8]},'top_down':{'speed':40}," FEET
               "}," COUNT_STEPS "}]}");
    assert_string_equal(steps_in("right", 270), "bbbbbbaaa");
}

#define HEARD_TEST(function) cmocka_unit_test_setup_teardown(function, enter, leave)

int main(void) {
    const struct CMUnitTest tests[] = {
        HEARD_TEST(a_sound_plays_once_at_its_volume_and_pitch),
        HEARD_TEST(lua_plays_sounds_and_music),
        HEARD_TEST(sounds_change_neither_the_hash_nor_the_random_numbers),
        HEARD_TEST(a_crowd_is_as_loud_as_its_loudest),
        HEARD_TEST(a_list_never_gives_the_same_sound_twice_running),
        HEARD_TEST(the_pitch_varies_within_its_bounds),
        HEARD_TEST(a_source_is_heard_from_where_it_is),
        HEARD_TEST(a_listener_in_3d_hears_by_direction),
        HEARD_TEST(many_sources_of_one_sound_add_up_as_if_out_of_step),
        HEARD_TEST(the_options_turn_music_and_effects_down),
        HEARD_TEST(buses_fade_and_duck),
        HEARD_TEST(a_misspelt_bus_is_warned_of),
        HEARD_TEST(a_pause_holds_the_worlds_sounds_but_not_music_or_new_ones),
        HEARD_TEST(stop_sounds_ends_those_of_one_bus),
        HEARD_TEST(a_piece_goes_on_across_scenes_and_another_crossfades),
        HEARD_TEST(music_restarts_only_when_asked_and_a_jingle_plays_once),
        HEARD_TEST(a_scenes_jingle_plays_on_each_visit),
        HEARD_TEST(a_sound_outlasts_the_scene_that_asked_for_it),
        HEARD_TEST(a_seek_is_silent_and_leads_to_the_music_of_that_time),
        HEARD_TEST(a_reload_keeps_the_music_going_unless_it_was_edited),
        HEARD_TEST(a_checkpoint_brings_back_its_music_and_bus_fades),
        HEARD_TEST(a_fast_replay_plays_only_its_music),
        HEARD_TEST(the_debugger_hushes_everything),
        HEARD_TEST(steps_from_the_side_sound_like_the_ground),
        HEARD_TEST(steps_from_above_sound_like_the_floor_tile),
        HEARD_TEST(a_ground_material_overrides_the_floor_within_its_box),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
