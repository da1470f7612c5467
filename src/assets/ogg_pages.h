// The container of an Ogg file: pages, each with a checksum.
#ifndef WU_ASSETS_OGG_PAGES_H
#define WU_ASSETS_OGG_PAGES_H

#include "assets/sound.h"

// Checks every page, so that the decoder never sees a damaged one. Shortens `file` to its whole
// pages, and gives how many frames they hold. After an error, that is 0.
int64_t wu_check_ogg_pages(wu_loader *loader, wu_bytes *file);

#endif
