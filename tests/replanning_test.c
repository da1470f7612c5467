// Changes to a plan keep it clean, and keep all that is in it at its place in the world.
#include "support/test.h"

#include "base/hash.h"
#include "tools/check.h"
#include "tools/plans/plans.h"

static wu_project project;
static wu_replanning work;

static int leave_plan(void **state) {
    wu_project_close(&project);
    wu_workspace_close(work.workspace);
    work = (wu_replanning){0};
    return leave_scratch(state);
}

#define PLAN_TEST(function) cmocka_unit_test_setup_teardown(function, enter_scratch, leave_plan)
#define LINING                                                                                     \
    "'lining': {'floor': 'floor', 'wall': 'wall', 'ceiling': 'ceiling', 'doorway': 'doorway'}"
#define METRES(x, y, z) wu_vec_of(wu_from_double(x), wu_from_double(y), wu_from_double(z))

static void load(bool is_clean) {
    wu_project_close(&project);
    assert_true(wu_project_open_over(&project, ".", wu_unsaved_texts(work.workspace), NULL,
                                     &test_problems));
    wu_check(&project, &test_problems);
    if (is_clean) assert_no_problems();
    wu_problems_free(&test_problems);
    work.plan =
        wu_load(project.catalogue, "a.plan.json", NULL, (wu_place){0}, &test_problems)->data;
}

// The hall lies from x 0 to 16 and z 0 to 8. The den, which is turned, lies east of it.
static void open_plan(void) {
    put_json("game.json", "{'scene': 'main.scene.json'}");
    put_json(
        "main.scene.json",
        "{'extends': 'stock/3d/scene.prefab.json', 'components': {'rooms': {'plan': 'a.plan.json'}},"
        "'entities': [{'prefab': 'stock/3d/hero.prefab.json', 'at': [3, 0, 3]}]}");
    put_json("a.plan.json",
             "{'rooms': [{'id': 'hall', 'file': 'hall.room.json'},"
             "{'id': 'den', 'file': 'den.room.json', 'at': [16, 0, 8], 'turn': 90}]}");
    put_json(
        "hall.room.json",
        "{" LINING
        ", 'shape': [{'to': [16, 6, 8]}], 'accesses': [{'at': [15, 0, 3], 'side': 'east'}],"
        "'pieces': [{'piece': 'block', 'at': [1, 0, 7], 'to': [13, 0, 7]},"
        "{'piece': 'barrel', 'at': [14, 0, 1], 'repeat': 4, 'step': [-4, 0, 0]}],"
        "'entities': [{'id': 'near', 'at': [2, 0, 2]}, {'id': 'far', 'at': [12, 0, 2], 'turn': 90}]}");
    put_json(
        "den.room.json",
        "{" LINING
        ", 'shape': [{'to': [8, 3, 6]}], 'accesses': [{'at': [5, 0, 1], 'side': 'north'}],"
        "'pieces': [{'piece': 'stairs', 'at': [1, 0, 5], 'to': [3, 0, 5]}], 'entities': [{'id': 'far', 'at': [6, 0, 4],"
        "'rules': [{'on': 'entered', 'run': [{'do': 'teleport', 'to': 'hall/far'}]}]}]}");
    work = (wu_replanning){wu_workspace_open("."), .registry = &project.registry,
                           .arena = &test_arena};
    work.draft = wu_draft_of(work.workspace, "a.plan.json");
    load(true);
}

static const wu_room *room(const char *id) {
    const wu_room *found = wu_room_named(work.plan, id);
    assert_non_null(found);
    return found;
}

// The volume of all furniture with its moments about the origin, and where the entities are.
static uint64_t contents(void) {
    int64_t sums[4] = {0};
    uint64_t places = 0;
    for (const wu_room *it = work.plan->rooms; it < work.plan->rooms + work.plan->room_count;
         it++) {
        for (int i = 0; i < it->file->furniture.boxes.count; i++) {
            wu_box box =
                wu_sited_box(it->site, ((const wu_piece *)it->file->furniture.boxes.items)[i].box);
            int64_t volume = 1;
            for (int axis = 0; axis < 3; axis++) volume *= wu_round(wu_box_side(&box, axis) * 10);
            for (int axis = 0; axis < 3; axis++)
                sums[axis] += volume * wu_round(wu_box_middle(&box, axis) * 100);
            sums[3] += volume;
        }
        for (int i = 1; i < it->placements.count; i++)
            places +=
                wu_hash_bytes(&((const wu_placement *)it->placements.items)[i].at, sizeof(wu_vec));
    }
    return wu_hash_mix(wu_hash_bytes(sums, sizeof sums), places);
}

static const char *text_of(const char *path) {
    return wu_draft_text(wu_draft_of(work.workspace, path));
}

static void splitting_keeps_contents_ids_and_accesses(void **state) {
    open_plan();
    uint64_t before = contents();
    assert_true(wu_split_room(&work, room("hall"), WU_X, wu_whole(8)));
    load(true);
    assert_true(contents() == before);
    assert_int_equal(room("hall_2")->neighbours.count, 2);
    assert_ptr_equal(wu_room_at(work.plan, METRES(8.5, 1, 1)), room("hall_2"));
    assert_non_null(strstr(text_of("den.room.json"), "hall_2/far"));
    assert_true(wu_split_room(&work, room("den"), WU_Z, wu_whole(6)));
    load(true);
    assert_true(wu_split_room(&work, room("hall"), WU_Y, wu_whole(3)));
    load(true);
    assert_true(contents() == before);
}

static void merging_a_turned_room_keeps_its_contents(void **state) {
    open_plan();
    uint64_t before = contents();
    assert_true(wu_merge_rooms(&work, room("hall"), room("den")));
    load(true);
    assert_true(contents() == before);
    assert_int_equal(work.plan->room_count, 1);
    assert_int_equal(room("hall")->accesses.count, 0);
    assert_ptr_equal(wu_room_at(work.plan, METRES(21, 1, 7)), room("hall"));
    assert_false(wu_draft_of(work.workspace, "den.room.json")->exists);
}

static void halves_that_are_merged_are_one_box_again(void **state) {
    open_plan();
    assert_true(wu_split_room(&work, room("hall"), WU_X, wu_whole(8)));
    load(true);
    assert_true(wu_merge_rooms(&work, room("hall_2"), room("hall")));
    load(true);
    assert_int_equal(room("hall_2")->shape.count, 1);
    assert_int_equal(wu_box_side(&room("hall_2")->bounds, WU_X), wu_whole(16));
}

static void a_room_that_slides_along_a_wall_stays_joined(void **state) {
    open_plan();
    wu_move_room(&work, room("den"), METRES(0, 0, 2), true);
    load(true);
    assert_int_equal(((const wu_access *)room("hall")->accesses.items)->face.min.z, wu_whole(4));
}

static void an_access_goes_with_the_face_that_is_moved(void **state) {
    open_plan();
    assert_true(
        wu_resize_room(&work, room("hall"), 0, (wu_box){METRES(0, 0, 0), METRES(20, 6, 8)}));
    load(false);
    wu_move_room(&work, room("den"), METRES(4, 0, 0), true);
    load(true);
    assert_int_equal(room("hall")->neighbours.count, 1);
}

static void a_new_room_is_joined_and_parted_by_one_toggle(void **state) {
    open_plan();
    assert_true(wu_add_room(&work, (wu_box){METRES(16, 0, 8), METRES(22, 3, 12)}, room("den")));
    for (int joined = 1; joined >= 0; joined--) {
        load(true);
        wu_access edge;
        assert_true(wu_edge_near(work.plan, room("room_1"), METRES(19, 0, 8.5), false, &edge));
        assert_true(wu_toggle_access(&work, room("room_1"), &edge));
        load(true);
        assert_int_equal(room("room_1")->neighbours.count, joined);
    }
}

static void a_renamed_room_takes_its_file_and_what_names_it_along(void **state) {
    open_plan();
    assert_false(wu_rename_room(&work, room("hall"), "den", true));
    assert_false(wu_rename_room(&work, room("hall"), "../den", true));
    assert_null(wu_undo_label(work.workspace));
    assert_true(wu_rename_room(&work, room("hall"), "nave", true));
    load(true);
    assert_int_equal(room("nave")->neighbours.count, 1);
    assert_false(wu_draft_of(work.workspace, "hall.room.json")->exists);
    assert_true(wu_draft_of(work.workspace, "nave.room.json")->exists);
    assert_non_null(
        strstr(wu_draft_text(wu_draft_of(work.workspace, "den.room.json")), "\"nave/far\""));
}

static void a_cut_outside_the_room_is_refused(void **state) {
    open_plan();
    assert_false(wu_split_room(&work, room("hall"), WU_X, wu_whole(16)));
    assert_non_null(work.refusal);
    assert_null(wu_undo_label(work.workspace));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PLAN_TEST(splitting_keeps_contents_ids_and_accesses),
        PLAN_TEST(merging_a_turned_room_keeps_its_contents),
        PLAN_TEST(halves_that_are_merged_are_one_box_again),
        PLAN_TEST(a_room_that_slides_along_a_wall_stays_joined),
        PLAN_TEST(an_access_goes_with_the_face_that_is_moved),
        PLAN_TEST(a_new_room_is_joined_and_parted_by_one_toggle),
        PLAN_TEST(a_renamed_room_takes_its_file_and_what_names_it_along),
        PLAN_TEST(a_cut_outside_the_room_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
