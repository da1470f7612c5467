// Wrapping, pages, the reveal, carets and tags.
#include "support/dice.h"
#include "support/test.h"

#include "assets/markup.h"
#include "world/text_layout.h"

static wu_draw_list list;

static wu_text_style columns(int count) {
    return (wu_text_style){WU_WHITE, .wrap_width = count * 6, .font = &wu_mono_font,
                           .markup = true};
}

// What shows, with "|" between lines.
static const char *lines_of(wu_text_style style, const char *text) {
    wu_text_layout layout = wu_lay_out_text(&style, text);
    wu_buffer lines = {0};
    wu_buffer_add(&lines, "", 0);
    for (int row = 0; row < layout.lines.count; row++) {
        if (row) wu_buffer_add(&lines, "|", 1);
        for (int i = layout.lines.items[row].first; i < layout.lines.items[row].end; i++) {
            uint32_t character = layout.letters.items[i].character;
            if (layout.letters.items[i].inked)
                wu_buffer_add_character(&lines, character == 0xAD ? '-' : character);
        }
    }
    wu_text_layout_free(&layout);
    return wu_arena_adopt(&test_arena, lines.bytes, lines.length + 1);
}

static void draw(wu_text_style style, const char *text) {
    wu_draw_begin(&list, 200, 200, (wu_color){0});
    wu_draw_text(&list, &(wu_draw_style){0}, &style, 100, 20, text);
}

static bool is_inked(int x, int y) {
    for (int i = 0; i < list.quads.count; i++) {
        wu_quad quad = list.quads.items[i];
        if (x >= (int)quad.x && x < (int)(quad.x + quad.across_x) && y >= (int)quad.y &&
            y < (int)(quad.y + quad.down_y))
            return true;
    }
    return false;
}

static void lines_break_at_spaces_hyphens_and_between_ideographs(void **state) {
    assert_string_equal(lines_of(columns(8), "a well-worn key"), "a well-|worn key");
    assert_string_equal(lines_of(columns(6), "take -5 off"), "take|-5 off");
    assert_string_equal(lines_of(columns(7), "Aufzieh\u00ADspiel\u00ADzeug"),
                        "Aufzieh|spiel-|zeug");
    assert_string_equal(lines_of(columns(20), "Spiel\u00ADzeug"), "Spielzeug");
    assert_string_equal(lines_of(columns(7), "pay 10\u00A0kg"), "pay|10\u00A0kg");
    assert_string_equal(lines_of(columns(4), "ab\u200Bcde"), "ab|cde");
    assert_string_equal(lines_of(columns(4), "これは鍵。「門」だ"), "これは|鍵。|「門」だ");
    assert_string_equal(lines_of(columns(4), "가나 다라마"), "가나|다라마");
    assert_string_equal(lines_of(columns(3), "a\r\n\n  b\n"), "a||  b|");
}

static void tags_take_no_room_and_a_key_is_never_cut(void **state) {
    assert_string_equal(lines_of(columns(5), "[color=red]ab[/color] [wave]cd[/wave] [pause]e"),
                        "ab cd|e");
    assert_string_equal(lines_of(columns(5), "ab[key]Num 1[/key]c"), "ab|Num 1|c");
    assert_string_equal(lines_of(columns(0), "[[a] [b] [color=x]["), "[a] [b] [color=x][");
    assert_string_equal(lines_of((wu_text_style){0}, "[wave][["), "[wave][[");
}

static void the_pixel_font_is_proportional_but_for_digits(void **state) {
    const wu_text_style style = {0};
    assert_int_equal(wu_measure_text(&style, "i").width, 2);
    assert_int_equal(wu_measure_text(&style, "111").width, wu_measure_text(&style, "888").width);
    assert_int_equal(wu_measure_text(&style, "The gate is shut until the toll is paid.").height,
                     11);
    assert_int_equal(wu_measure_text(&style, "The gate is shut until the toll is paid.").width,
                     177);
    assert_int_equal(
        wu_measure_text(&(wu_text_style){.line_spacing = 2, .scale = 2}, "a\nb").height, 48);
}

static void pages_hold_so_many_lines_and_keep_their_tags(void **state) {
    const char *text = "[color=#f00]aa bb cc[page]dd\nee\n";
    wu_text_style style = columns(2);
    style.page_lines = 2;
    assert_int_equal(wu_count_pages(&style, text), 3);
    assert_int_equal(wu_count_pages(&style, ""), 1);
    const char *const pages[] = {"aa|bb", "cc", "dd|ee"};
    for (style.page = 0; style.page < 3; style.page++) {
        assert_string_equal(lines_of(style, text), pages[style.page]);
        draw(style, text);
        assert_int_equal(list.quads.items[0].color.g, 0);
    }
}

static void a_reveal_counts_pauses_and_moves_no_letter(void **state) {
    const char *text = "é[pause=3] [key]Esc[/key] long";
    wu_text_style style = columns(8);
    style.align = WU_ALIGN_CENTER;
    assert_int_equal(wu_count_letters(&style, text), 11);
    assert_int_equal(wu_letter_at(&style, text, 0), 0xE9);
    assert_int_equal(wu_letter_at(&style, text, 2), 0);
    assert_int_equal(wu_letter_at(&style, text, 7), 'l');
    static bool before[60][30];
    int inked[12] = {0};
    style.revealing = true;
    for (style.revealed = 0; style.revealed < 12; style.revealed++) {
        draw(style, text);
        for (int x = 0; x < 60; x++)
            for (int y = 0; y < 30; y++) {
                assert_true(is_inked(x + 70, y + 18) >= before[x][y]);
                inked[style.revealed] += before[x][y] = is_inked(x + 70, y + 18);
            }
    }
    assert_true(!inked[0] && inked[1] && inked[5] == inked[1] && inked[11] > inked[10]);
}

static void nothing_is_drawn_outside_the_clip(void **state) {
    wu_text_style style = {WU_WHITE, {0, 0, 0, 255}, 3, .clip = {104, 25, 10, 11}};
    draw(style, "WWW\nWWW");
    assert_true(is_inked(104, 25) && is_inked(113, 35));
    assert_false(is_inked(103, 25) || is_inked(104, 24) || is_inked(114, 35) || is_inked(113, 36));
}

static void a_caret_and_a_click_agree(void **state) {
    const char *text = "жж ab\nc";
    wu_text_style style = columns(3);
    const int places[][3] = {{0, 0, 0}, {2, 6, 0}, {4, 12, 0}, {5, 0, 12}, {7, 12, 12}, {9, 6, 24}};
    for (int i = 0; i < WU_COUNT(places); i++) {
        wu_rect caret = wu_text_caret(&style, text, places[i][0]);
        assert_int_equal(caret.x, places[i][1]);
        assert_int_equal(caret.y, places[i][2]);
        assert_int_equal(wu_text_offset_at(&style, text, caret.x + 2, caret.y + 5), places[i][0]);
    }
    assert_int_equal(wu_text_caret(&style, "", 0).height, 12);
}

static void waves_move_with_time_and_icons_are_frames_of_the_sheet(void **state) {
    wu_text_style style = {WU_WHITE, .markup = true};
    draw(style, "[wave]I[/wave]");
    float top = list.quads.items[0].y;
    style.milliseconds = 240;
    draw(style, "[wave]I[/wave]");
    assert_true(list.quads.items[0].y != top);

    const wu_sheet_frame frame = {"coin", {8, 0, 8, 8}};
    const wu_sheet sheet = {{16, 8}, &frame, &(wu_clip){"coin", &(wu_clip_step){0}, 1}, 1, 1};
    style.icons = &sheet;
    draw(style, "[icon=coin]");
    assert_ptr_equal(list.batches.items[0].style.image, &sheet.image);
    assert_int_equal(list.quads.items[0].left, 8);
    assert_int_equal(wu_measure_text(&style, "[icon=coin]").width, 9);
}

static void any_jumble_keeps_its_letters_and_fits_its_own_measure(void **state) {
    static const char *const pieces[] = {
        "a",     "Wi",          " ",        "-",       "\n",      "[",        "[[",
        "]",     "あ",          "。",       "\xE2",    "[pause]", "[key]",    "[/key]",
        "[pad]", "[color=red]", "[/color]", "[shake]", "[page]",  "[icon=x]", "\u200B"};
    uint64_t dice = 1;
    for (int round = 0; round < 2000; round++) {
        const char *text = "";
        for (int64_t i = roll(&dice, 1, 20); i; i--)
            text = wu_arena_format(&test_arena, "%s%s", text,
                                   pieces[roll(&dice, 0, WU_COUNT(pieces) - 1)]);
        wu_text_style style = {WU_WHITE, .markup = true};
        int letters = wu_count_letters(&style, text);
        wu_text_size whole = wu_measure_text(&style, text);
        style.wrap_width = whole.width;
        assert_int_equal(wu_measure_text(&style, text).height, whole.height);
        style.wrap_width = (int)roll(&dice, 1, 40);
        assert_int_equal(wu_count_letters(&style, text), letters);
        draw(style, text);

        wu_buffer markup = {0}, plain = {0};
        wu_add_as_markup(&markup, text);
        wu_strip_markup(&plain, markup.bytes);
        assert_string_equal(plain.bytes, text);
        free(markup.bytes);
        free(plain.bytes);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(lines_break_at_spaces_hyphens_and_between_ideographs),
        TEST(tags_take_no_room_and_a_key_is_never_cut),
        TEST(the_pixel_font_is_proportional_but_for_digits),
        TEST(pages_hold_so_many_lines_and_keep_their_tags),
        TEST(a_reveal_counts_pauses_and_moves_no_letter),
        TEST(nothing_is_drawn_outside_the_clip),
        TEST(a_caret_and_a_click_agree),
        TEST(waves_move_with_time_and_icons_are_frames_of_the_sheet),
        TEST(any_jumble_keeps_its_letters_and_fits_its_own_measure),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    wu_draw_list_free(&list);
    return failed;
}
