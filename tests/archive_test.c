// Archives: what is in them, and what comes of damage. ARCHIVE_ROUNDS=20000 makes the damage more
// thorough, which is best done under the sanitizers.
#include "support/test.h"

#include "assets/archive/cooked.h"
#include "assets/map.h"
#include "base/hash.h"
#include "blocks/kits/stored_assembly.h"
#include "data/packed.h"
#include "play/game.h"
#include "tools/cook/cook.h"
#include "world/draw_list.h"

#define SAMPLER SOURCE_FOLDER "/tests/archives/game"

static const char *const scenes[] = {"flat.scene.json", "solid.scene.json"};
static int files_parsed;

// In place of Jansson's. A file has a line's end after its start; a default in a description, or a
// comment on a uniform, has none.
json_t *json_loads(const char *input, size_t flags, json_error_t *error) {
    files_parsed += strchr(input + strspn(input, " \n"), '\n') != NULL;
    return json_loadb(input, strlen(input), flags, error);
}

static wu_bytes cooked(const char *folder) {
    wu_bytes archive;
    assert_true(wu_cook(folder, "game.windup", wu_add_importers, &test_problems));
    assert_true(wu_read_file(&test_arena, "game.windup", &archive, &test_problems));
    wu_problems_free(&test_problems);
    return archive;
}

// The hash after a few ticks, each of them drawn; or 0.
static uint64_t play(wu_game_desc desc) {
    wu_game *game = wu_game_open(&desc, &test_problems);
    bool well = game != NULL;
    for (int i = 0; well && i < 8; i++) {
        wu_draw_list list = {0};
        well = wu_game_step(game, &(wu_input){0}, &test_problems);
        wu_world_draw(game->world, WU_ONE, &list);
        wu_draw_list_free(&list);
    }
    uint64_t hash = well ? wu_game_hash(game) : 0;
    wu_game_close(game);
    return hash;
}

static uint64_t play_from_memory(wu_bytes archive, const char *scene) {
    return play(
        (wu_game_desc){"memory", scene, .archive = archive.bytes, .archive_size = archive.size});
}

static void it_plays_alike_from_a_file_from_the_end_of_another_and_from_memory(void **state) {
    wu_bytes archive = cooked(SAMPLER);
    wu_buffer player = {0};
    wu_buffer_format(&player, "\177ELF and so on");
    wu_buffer_add(&player, archive.bytes, archive.size);
    assert_true(wu_write_file("player", player.bytes, player.length, &test_problems));
    free(player.bytes);
    for (int i = 0; i < WU_COUNT(scenes); i++) {
        uint64_t hash = play((wu_game_desc){SAMPLER, scenes[i], .add_blocks = wu_add_importers});
        assert_int_not_equal(hash, 0);
        assert_int_equal(play((wu_game_desc){"game.windup", scenes[i]}), hash);
        assert_int_equal(play((wu_game_desc){"player", scenes[i]}), hash);
        assert_int_equal(play_from_memory(archive, scenes[i]), hash);
    }
}

// With no importers. Returns how many assets that was.
static int load_whole(const char *path) {
    wu_project project;
    assert_true(wu_project_open(&project, path, NULL, &test_problems));
    assert_true(wu_project_load_settings(&project, &test_problems));
    wu_paths keys = wu_catalogue_list(project.catalogue, &test_arena);
    for (int i = 0; i < keys.count; i++)
        assert_non_null(
            wu_load(project.catalogue, keys.items[i], NULL, (wu_place){0}, &test_problems));
    assert_true(wu_load_everything(project.catalogue, &test_problems));
    wu_project_close(&project);
    return keys.count;
}

static void a_cooked_game_parses_no_file_and_needs_no_importer(void **state) {
    const char *const games[] = {SAMPLER, SOURCE_FOLDER "/templates/3d"};
    for (int i = 0; i < WU_COUNT(games); i++) {
        cooked(games[i]);
        assert_true(files_parsed > 10);
        files_parsed = 0;
        assert_true(load_whole("game.windup") > 10);
        assert_int_not_equal(play((wu_game_desc){"game.windup"}), 0);
        assert_int_equal(files_parsed, 0);
    }
}

// Never cook this one again: it stands for the games that have been shipped.
static void the_first_format_still_opens_whole(void **state) {
    const char *path = SOURCE_FOLDER "/tests/archives/format-1.windup";
    assert_int_equal(load_whole(path), 12);
    for (int i = 0; i < WU_COUNT(scenes); i++)
        assert_int_equal(play((wu_game_desc){path, scenes[i]}),
                         play((wu_game_desc){SAMPLER, scenes[i], .add_blocks = wu_add_importers}));
    assert_no_problems();
}

static void a_packed_document_keeps_its_values_and_their_places(void **state) {
    const char *text = "{\"a\": [1, -9223372036854775808, 0.1, -0.0, 1.0, \"\", \"é\"],\n\n"
                       "  \"b\":\n {\"a\": null, \"\": [true, false, {}]}}";
    wu_document plain, unpacked;
    wu_buffer packed = {0};
    assert_true(wu_document_parse(&plain, "a.json", text, &test_problems));
    wu_pack_document(&plain, &packed);
    assert_int_equal(strlen(packed.bytes), packed.length);
    assert_true(wu_document_parse(&unpacked, "a.json", packed.bytes, &test_problems));
    assert_true(json_equal(plain.root, unpacked.root));
    wu_node root = wu_root(&unpacked), inner = wu_member(&root, "b");
    assert_int_equal(wu_key_place(&inner).line * 100 + wu_key_place(&inner).column, 303);
    assert_int_equal(wu_node_place(&inner).line * 100 + wu_node_place(&inner).column, 402);
    wu_document_free(&plain);
    wu_document_free(&unpacked);
    free(packed.bytes);
}

typedef struct {
    int dropped, kept, added;
} row;

typedef struct {
    const row *rows, *dropped;
    int count;
} table;

static void a_later_mould_passes_over_dropped_fields_and_zeroes_added_ones(void **state) {
    const wu_mould_field old_row[] = {WU_MEMBER(row, dropped, WU_INTS),
                                      WU_MEMBER(row, kept, WU_INTS)};
    const wu_mould_field new_row[] = {WU_MEMBER(row, added, WU_INTS),
                                      WU_MEMBER(row, kept, WU_INTS, .range = {0, 9})};
    const wu_mould rows[] = {{WU_MOULD("row", row, old_row)}, {WU_MOULD("row", row, new_row)}};
    const wu_mould_field old_table[] = {WU_POINTER(table, dropped, &rows[0]),
                                        WU_COUNTED(table, rows, count, &rows[0])};
    const wu_mould_field new_table[] = {WU_COUNTED(table, rows, count, &rows[1])};
    const wu_mould earlier = {WU_MOULD("table", table, old_table)};
    const wu_mould later = {WU_MOULD("table", table, new_table)};
    wu_reader reader = {.arena = &test_arena};
    for (int kept = 9; kept <= 10; kept++) {
        wu_buffer stored = {0};
        table written = {(row[]){{1, 2, 3}, {4, kept, 6}}, &(row){7}, 2}, read = {0};
        assert_null(wu_write_moulded(NULL, &earlier, &written, &stored));
        const char *fault =
            wu_read_moulded(&reader, &later, (wu_bytes){stored.bytes, stored.length}, &read);
        if (kept == 9) assert_memory_equal(read.rows, ((row[]){{0, 2}, {0, 9}}), 2 * sizeof(row));
        else assert_string_equal(fault, "the \"kept\" of a row is out of range");
        free(stored.bytes);
    }
}

// A member that its mould lacks would be zero in a cooked game. Only padding may lie between them.
static void assert_covered(const wu_mould *mould) {
    assert_true(mould->field_count <= WU_MOST_MOULD_FIELDS);
    for (size_t at = 0; at < mould->size;) {
        const wu_mould_field *next = NULL;
        for (const wu_mould_field *it = mould->fields; it < mould->fields + mould->field_count;
             it++)
            if (it->offset >= at && (!next || it->offset < next->offset)) next = it;
        size_t gap = (next ? next->offset : mould->size) - at;
        size_t alignment = !next || next->sort >= WU_NUMBER_SORTS || next->size % 8 == 0 ? 8
                           : next->size % 4 == 0                                         ? 4
                                                                                         : 1;
        if (gap >= alignment) fail_msg("the mould of a %s lacks a member at %zu", mould->name, at);
        at = next ? next->offset + next->size : mould->size;
        if (next && next->mould) assert_covered(next->mould);
    }
}

static void the_moulds_have_every_member(void **state) {
    assert_covered(&wu_model_mould);
    assert_covered(&wu_sheet_mould);
    assert_covered(&wu_map_mould);
    assert_covered(&wu_assembly_mould);
}

static wu_random dice;

static int rounds(void) {
    const char *wanted = getenv("ARCHIVE_ROUNDS");
    return wanted ? (int)strtol(wanted, NULL, 10) : 60;
}

static wu_bytes damaged(wu_arena *arena, wu_bytes whole) {
    static const uint8_t telling[] = {0, 1, 2, 0x7F, 0x80, 0xFF};
    uint8_t *bytes = wu_arena_copy(arena, whole.bytes, whole.size);
    if (!wu_random_below(&dice, 16))
        return (wu_bytes){(char *)bytes, wu_random_below(&dice, whole.size)};
    for (uint64_t count = 1 + wu_random_below(&dice, 3); count; count--) {
        uint8_t *at = bytes + wu_random_below(&dice, whole.size);
        uint64_t roll = wu_random_below(&dice, 16);
        *at = (uint8_t)(roll < sizeof telling ? telling[roll] : *at ^ 1 << roll % 8);
    }
    return (wu_bytes){(char *)bytes, whole.size};
}

// Each entry of the game's own, as it is before it is compressed.
static wu_archive_item *items_of(wu_bytes bytes, int *count) {
    wu_archive *archive = wu_archive_open("memory", bytes, &test_problems);
    wu_list entries = wu_archive_entries(archive);
    wu_archive_item *items = WU_NEW(&test_arena, wu_archive_item, entries.count);
    *count = 0;
    for (const wu_archive_entry *entry = entries.items; entries.count--; entry++) {
        if (entry->is_stock) continue;
        wu_archive_item *item = &items[(*count)++];
        item->entry = (wu_archive_entry){wu_arena_format(&test_arena, "%s", entry->key),
                                         wu_arena_format(&test_arena, "%s", entry->part)};
        assert_true(wu_archive_read(archive, entry, &test_arena, &item->contents, &test_problems));
    }
    wu_archive_close(archive);
    return items;
}

static wu_bytes sealed(wu_arena *arena, wu_archive_item *items, int count) {
    wu_buffer archive = {0};
    assert_true(wu_write_archive(items, count, &archive, "memory", &test_problems));
    return (wu_bytes){wu_arena_adopt(arena, archive.bytes, archive.length), archive.length};
}

static void damage_gets_a_message_or_does_no_harm(void **state) {
    int count, caught = 0;
    wu_archive_item *items = items_of(cooked(SAMPLER), &count);
    wu_bytes whole = sealed(&test_arena, items, count);
    uint64_t hashes[] = {play_from_memory(whole, scenes[0]), play_from_memory(whole, scenes[1])};
    for (int i = 0; i < rounds(); i++) {
        wu_arena scratch = {0};
        uint64_t hash = play_from_memory(damaged(&scratch, whole), scenes[i % 2]);
        assert_true(test_problems.errors || hash == hashes[i % 2]);
        caught += test_problems.errors > 0;
        wu_problems_free(&test_problems);
        wu_arena_free(&scratch);
    }
    assert_true(caught > rounds() / 4);
}

static void wrong_contents_with_right_checksums_get_a_message_or_play(void **state) {
    int count, caught = 0;
    wu_archive_item *items = items_of(cooked(SAMPLER), &count);
    for (int i = 0; i < rounds(); i++) {
        wu_arena scratch = {0};
        wu_archive_item *item = &items[i % count];
        wu_bytes own = item->contents;
        item->contents = wu_random_below(&dice, 16) ? damaged(&scratch, own)
                                                    : items[wu_random_below(&dice, count)].contents;
        wu_bytes archive = sealed(&scratch, items, count);
        const char *key = item->entry.key;
        bool is_solid = strstr(key, "yard") || strstr(key, "flag") || strstr(key, "solid");
        assert_true(play_from_memory(archive, scenes[is_solid]) || test_problems.errors);
        caught += test_problems.errors > 0;
        item->contents = own;
        wu_problems_free(&test_problems);
        wu_arena_free(&scratch);
    }
    assert_true(caught > rounds() / 4);
}

static void a_map_that_shows_a_tile_that_it_lacks_is_refused(void **state) {
    int count;
    wu_archive_item *items = items_of(cooked(SAMPLER), &count), *item = items;
    while (!wu_equal(item->entry.part, "map")) item++;
    wu_map_layer layer = {.area = {0, 0, 1, 1}, .cells = &(uint32_t){1}};
    wu_map map = {.tile_width = 8, .tile_height = 8, .tiles = &(wu_tile){0}, 1, &layer, 1};
    wu_buffer stored = {0};
    assert_null(wu_write_moulded(NULL, &wu_map_mould, &map, &stored));
    item->contents = (wu_bytes){stored.bytes, stored.length};
    assert_int_equal(play_from_memory(sealed(&test_arena, items, count), NULL), 0);
    assert_problem("archive-damaged", "\"flat.tmx\" is damaged: it shows a tile that it lacks");
    free(stored.bytes);
}

static void a_newer_format_says_so(void **state) {
    wu_bytes archive = sealed(&test_arena, NULL, 0);
    char *footer = (char *)archive.bytes + archive.size - WU_ARCHIVE_FOOTER_SIZE;
    footer[12]++;
    memcpy(footer + 16, &(uint32_t){(uint32_t)wu_hash_bytes(footer, 16)}, 4);
    assert_int_equal(play_from_memory(archive, NULL), 0);
    assert_problem("newer-format", "is in format 2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(it_plays_alike_from_a_file_from_the_end_of_another_and_from_memory),
        TEST(a_cooked_game_parses_no_file_and_needs_no_importer),
        TEST(the_first_format_still_opens_whole),
        TEST(a_packed_document_keeps_its_values_and_their_places),
        TEST(a_later_mould_passes_over_dropped_fields_and_zeroes_added_ones),
        TEST(the_moulds_have_every_member),
        TEST(damage_gets_a_message_or_does_no_harm),
        TEST(wrong_contents_with_right_checksums_get_a_message_or_play),
        TEST(a_map_that_shows_a_tile_that_it_lacks_is_refused),
        TEST(a_newer_format_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
