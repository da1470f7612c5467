// The tune of one section.
//
// It is first written in plain form, in 4/4 and a major key, from the seed alone. That is then set
// in the piece's own metre and chords, changing as few notes as will do.
#ifndef WU_AUDIO_COMPOSER_PHRASE_H
#define WU_AUDIO_COMPOSER_PHRASE_H

#include "audio/composer/line.h"

// The degree that the theme moves around.
int wu_theme_centre(const wu_score *score, const wu_commission *piece);
// Its steps count from the section's start.
void wu_write_phrase(const wu_score *score, const wu_commission *piece, const wu_section *section,
                     wu_melody_line *line);

#endif
