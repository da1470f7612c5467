#include "cli/view_score.h"

#include "world/draw_text.h"

enum { ROWS = 4, ROW = CLI_SCORE_HEIGHT / ROWS, LOWEST = 33, DRUM_ROOM = 9 };

typedef struct {
    wu_draw_list *list;
    int top, width, steps; // of a row
} roll;

// `from` and `to` count up from the foot of the step's row.
static void fill(const roll *roll, int step, int steps, int from, int to, wu_color color) {
    int at = step % roll->steps, foot = roll->top + (step / roll->steps + 1) * ROW - 1;
    int left = at * roll->width / roll->steps, right = (at + steps) * roll->width / roll->steps;
    wu_fill_pixels(roll->list, &(wu_draw_style){0}, left, foot - to, wu_max(right - 1, left + 1),
                   foot - from, color);
}

void cli_draw_score(wu_draw_list *list, const wu_composition *music, int top, int width,
                    int64_t frame) {
    static const wu_color colors[WU_PARTS] = {{255, 220, 100, 255}, {240, 120, 170, 255},
                                              {70, 120, 170, 255},  {55, 65, 100, 255},
                                              {110, 200, 130, 255}, {150, 150, 160, 255}};
    static const int back_to_front[] = {WU_DRUMS, WU_PAD,           WU_CHORDS,
                                        WU_BASS,  WU_COUNTERMELODY, WU_MELODY};
    const wu_score *score = &music->score;
    int bar = score->metre.steps;
    roll roll = {list, top, width, (score->bar_count + ROWS - 1) / ROWS * bar};
    for (int i = 0; i < score->bar_count; i++)
        fill(&roll, i * bar, bar, 0, ROW - 2, (wu_color){24, 24, 32, 255});
    for (int layer = 0; layer < WU_PARTS; layer++)
        for (int i = 0; i < score->notes.count; i++) {
            const wu_score_note *note = &score->notes.items[i];
            if (note->part != back_to_front[layer] || music->gains[note->part] <= 0) continue;
            bool is_drum = note->part == WU_DRUMS;
            int y = is_drum ? note->pitch
                            : (int)wu_clamp((note->pitch - LOWEST) * 2, DRUM_ROOM, ROW - 4);
            fill(&roll, note->step, note->steps, y, y + (is_drum ? 1 : 2), colors[note->part]);
        }
    for (int i = 0; i < score->section_count; i++) {
        int step = score->sections[i].first_bar * bar;
        int x = step % roll.steps * width / roll.steps + 2, y = top + step / roll.steps * ROW + 2;
        wu_draw_text(list, &(wu_draw_style){0}, &(wu_text_style){WU_WHITE}, (float)x, (float)y,
                     (char[]){score->sections[i].letter, 0});
    }
    if (frame >= 0 && frame < music->sound.loop_to)
        fill(&roll, (int)(frame * score->bar_count * bar / music->sound.loop_to), 0, 0, ROW - 2,
             WU_WHITE);
}
