// The page of samples that `view` shows for a font.
#ifndef WU_TOOLS_EXHIBIT_SPECIMEN_H
#define WU_TOOLS_EXHIBIT_SPECIMEN_H

#include "world/draw_text.h"

wu_rect wu_specimen_size(const wu_font *font);
// `shown` is the part of the page that the list shows.
void wu_draw_specimen(wu_draw_list *list, const wu_font *font, wu_rect shown, double milliseconds);

#endif
