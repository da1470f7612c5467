#include "tools/exhibit/specimen.h"

#include <stdlib.h>

enum { MARGIN = 8 };

// A line is left out if the font lacks its first letter.
static const char *const samples[] = {
    "ABCDEFGHIJKLMNOPQRSTUVWXYZ 0123456789",
    "abcdefghijklmnopqrstuvwxyz .,:;!?'\"()+-*/=%&@#",
    "Wind the little toy, and it will jump for a while.",
    "Éclair, Größe, mañana, źródło, příliš, ağaç, île",
    "Κούρδισε το παιχνίδι και θα αρχίσει να πηδά.",
    "Заведи игрушку, и она запрыгает. Ґудзик, їжак.",
    "ぜんまいを巻くと、おもちゃが跳ねます。",
    "上紧发条，玩具就会跳起来。",
    "태엽을 감으면 장난감이 뜁니다.",
    "←↑→↓ ◀▲▼▶ ✓✕ ♥♡ ★☆ ●○■□△ … “a” ‘b’ «c» – — €",
    ("[color=yellow]Colour[/color] [wave]and wave[/wave] [key]E[/key] [key]Space[/key] "
     "[pad]A[/pad] [pad]✕[/pad] [pad]△[/pad] [pad]LB[/pad]"),
};

static wu_buffer page_of(const wu_font *font) {
    wu_typeface type;
    wu_set_typeface(&type, font, NULL, 0, 1);
    wu_buffer page = {0};
    for (int i = 0; i < WU_COUNT(samples); i++) {
        const char *at = samples[i];
        if (wu_has_letter(&type, wu_next_character(&at)))
            wu_buffer_format(&page, "%s%s", i ? "\n" : "", samples[i]);
    }
    return page;
}

wu_rect wu_specimen_size(const wu_font *font) {
    wu_buffer page = page_of(font);
    wu_text_size size = wu_measure_text(&(wu_text_style){.font = font, .markup = true}, page.bytes);
    free(page.bytes);
    return (wu_rect){0, 0, size.width + MARGIN * 2, size.height + MARGIN * 2};
}

void wu_draw_specimen(wu_draw_list *list, const wu_font *font, wu_rect shown, double milliseconds) {
    wu_buffer page = page_of(font);
    wu_text_style style = {WU_WHITE, .font = font, .markup = true, .milliseconds = milliseconds};
    wu_draw_begin(list, shown.width, shown.height, (wu_color){32, 30, 44, 255});
    wu_draw_text(list, &(wu_draw_style){0}, &style, (float)(MARGIN - shown.x),
                 (float)(MARGIN - shown.y), page.bytes);
    wu_draw_finish(list);
    free(page.bytes);
}
