// A composed piece as a piano roll, in four rows.
#ifndef WU_CLI_VIEW_SCORE_H
#define WU_CLI_VIEW_SCORE_H

#include "audio/composer/music.h"
#include "world/draw_shapes.h"

enum { CLI_SCORE_HEIGHT = 480 };

// `frame` is the one that is being heard, or -1.
void cli_draw_score(wu_draw_list *list, const wu_composition *music, int top, int width,
                    int64_t frame);

#endif
