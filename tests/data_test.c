#include "support/test.h"

#include "data/kind.h"

typedef struct {
    wu_fixed speed;
    int32_t count, mood;
    bool open;
    wu_color tint;
    wu_vec size;
    wu_name label;
    wu_list stops;
    float zoom;
} door;

static const wu_type mood_type = {WU_ENUM("calm", "angry")};
static const wu_field door_fields[] = {
    WU_FIELD(door, speed, .initial = "48", .range = {0, 100}, .formerly = "rate"),
    WU_FIELD(door, count, .help = ""),
    WU_FIELD_OF(door, mood, &mood_type, .help = ""),
    WU_FIELD(door, open, .help = ""),
    WU_FIELD(door, tint, .initial = "\"#fff\""),
    WU_FIELD(door, size, .help = ""),
    WU_FIELD(door, label, .help = ""),
    WU_FIELD_OF(door, stops, &wu_vec_list_type, .help = ""),
    WU_FIELD(door, zoom, .help = ""),
};
static const wu_type door_type = {WU_STRUCT("door", door, door_fields)};

// The same block as an earlier version had it: fewer fields, in another order, one by another name.
typedef struct {
    bool open;
    wu_fixed rate;
} old_door;

static const wu_field old_fields[] = {WU_FIELD(old_door, open, .help = ""),
                                      WU_FIELD(old_door, rate, .initial = "48")};
static const wu_type old_type = {WU_STRUCT("door", old_door, old_fields)};

static wu_registry registry;

static void *read_as(const wu_type *type, const char *json) {
    wu_reader reader = {&registry, &test_arena, &test_problems};
    wu_document document;
    wu_bytes text;
    put_json("d.json", "%s", json);
    assert_true(wu_read_text(&test_arena, "d.json", &text, &test_problems));
    if (!wu_document_parse(&document, "d.json", text.bytes, &test_problems)) return NULL;
    wu_node root = wu_root(&document);
    void *value = wu_fresh(&reader, type);
    bool read = wu_read(&reader, &root, type, value);
    wu_document_free(&document);
    return read ? value : NULL;
}

static uint64_t hash_of(const wu_type *type, const char *json) {
    const void *value = read_as(type, json);
    assert_no_problems();
    return wu_hash(&registry, type, value);
}

static void what_is_read_is_written_back_without_its_defaults(void **state) {
    const door *read = read_as(
        &door_type, "{'speed': 48, 'count': 3.0, 'mood': 'angry', 'tint': '#f808', 'note': [],"
                    " 'size': [0.1, 2, -3], 'label': 'é', 'stops': [[1, 2]], 'zoom': 0.1}");
    assert_no_problems();
    assert_int_equal(read->size.x, 6554);
    json_t *json = wu_write(&registry, &door_type, read);
    wu_buffer text = {0};
    wu_json_write(&text, json, 0);
    assert_string_equal(
        text.bytes,
        "{\"count\": 3, \"mood\": \"angry\", \"tint\": \"#ff880088\", \"size\": [0.1, 2, -3], "
        "\"label\": \"é\", \"stops\": [[1, 2]], \"zoom\": 0.1}");
    free(text.bytes);
    json_decref(json);
}

static void adding_renaming_or_moving_a_field_keeps_the_hash(void **state) {
    uint64_t old = hash_of(&old_type, "{'rate': 7, 'open': true}");
    assert_int_equal(hash_of(&door_type, "{'speed': 7, 'open': true}"), old);
    assert_int_equal(hash_of(&door_type, "{'rate': 7, 'open': true, 'stops': []}"), old);
}

static void every_field_counts_in_the_hash(void **state) {
    const char *doors[] = {"{}",
                           "{'speed': 1}",
                           "{'count': 1}",
                           "{'mood': 'angry'}",
                           "{'open': true}",
                           "{'tint': '#000'}",
                           "{'size': [0, 1]}",
                           "{'size': [1, 0]}",
                           "{'label': 'a'}",
                           "{'stops': [[0, 0]]}",
                           "{'zoom': 1}"};
    for (int i = 0; i < WU_COUNT(doors); i++)
        for (int j = 0; j < i; j++)
            assert_int_not_equal(hash_of(&door_type, doors[i]), hash_of(&door_type, doors[j]));
}

static void one_reading_reports_every_mistake_in_its_place(void **state) {
    assert_null(read_as(&door_type, "{'label': 'é \\' ,]', 'sped': 1,\n"
                                    " 'speed': 101, 'count': 1.5,\n"
                                    " 'mood': 'angy', 'open': 'true',\n"
                                    " 'tint': 'red', 'size': [1],\n"
                                    " 'stops': [[1, 2], [3, null]]}"));
    assert_problem("unknown-key",
                   "d.json:1:22: \"sped\" is not a field of door; did you mean \"speed\"?");
    assert_problem("out-of-range", "d.json:2:11: 101 is out of range for \"speed\"; use 0 to 100");
    assert_problem("wrong-type", "d.json:2:25: 1.5 has a fraction");
    assert_problem("unknown-word",
                   "d.json:3:10: \"angy\" is not one of the choices here; did you mean \"angry\"?");
    assert_problem("wrong-type",
                   "d.json:3:26: \"open\" is text; write true or false, without quotes");
    assert_problem("wrong-type", "d.json:4:10: \"red\" is not a colour");
    assert_problem("wrong-type", "d.json:4:25: this list has 1 item");
    assert_problem("wrong-type", "d.json:5:24: an item of \"stops\" is null; write a number");
    assert_int_equal(test_problems.count, 8);
}

static void slips_in_json_are_named(void **state) {
    const char *cases[][3] = {
        {"{\n  // why\n}", "json-comment", ":2:3: JSON has no comments"},
        {"{'label': '//', /* */}", "json-comment", ":1:17: "},
        {"{'stops': [],\n}", "json-trailing-comma", ":1:13: JSON allows no trailing comma"},
        {"{'count': 1, 'count': 2}", "json-syntax", "keep one of the two"},
        {"{'count': 1\n 'open': true, }", "json-syntax", ":2:"},
        {"{'count': 1", "json-syntax", "ends early"},
        {" \n", "json-syntax", "the file is empty"},
    };
    for (int i = 0; i < WU_COUNT(cases); i++) {
        assert_null(read_as(&door_type, cases[i][0]));
        assert_problem(cases[i][1], cases[i][2]);
        wu_problems_free(&test_problems);
    }
}

static void deep_nesting_is_refused(void **state) {
    char *text = wu_arena_alloc(&test_arena, 100001);
    assert_null(read_as(&door_type, memset(text, '[', 100000)));
    assert_problem("too-deep", ":1:65: ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(what_is_read_is_written_back_without_its_defaults),
        TEST(adding_renaming_or_moving_a_field_keeps_the_hash),
        TEST(every_field_counts_in_the_hash),
        TEST(one_reading_reports_every_mistake_in_its_place),
        TEST(slips_in_json_are_named),
        TEST(deep_nesting_is_refused),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    wu_registry_free(&registry);
    return failed;
}
