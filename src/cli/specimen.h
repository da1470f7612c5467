// The page of samples that `view` shows for a font.
#ifndef WU_CLI_SPECIMEN_H
#define WU_CLI_SPECIMEN_H

#include "world/draw_text.h"

wu_rect cli_specimen_size(const wu_font *font);
// `shown` is the part of the page that the list shows.
void cli_draw_specimen(wu_draw_list *list, const wu_font *font, wu_rect shown, double milliseconds);

#endif
