// The sound device. It is opened on a thread of its own, since that can take longer than all the
// rest of a game's start. Where there is none, nothing is heard and nothing is wrong.
#ifndef WU_PLATFORM_SPEAKER_H
#define WU_PLATFORM_SPEAKER_H

#include "audio/mixer.h"

typedef struct wu_speaker wu_speaker;

// From soon after this until it is closed, another thread renders the mixer. SDL cannot start two
// of its parts at once, so call it when a window has been polled for its second frame; and close it
// before that window.
wu_speaker *wu_speaker_open(wu_mixer *mixer);
void wu_speaker_close(wu_speaker *speaker);

#endif
