// What the kinds of sheet share: their "clips" and "pivot" keys.
#ifndef WU_ASSETS_CLIPS_H
#define WU_ASSETS_CLIPS_H

#include "assets/sheet.h"

enum { WU_MOST_FRAMES = 16384 };

extern const wu_type wu_clips_type;
extern const wu_asset_kind wu_pixels_kind;

// A frame whose pivot is the middle of its base, unless `pivot` holds an x and a y.
wu_sheet_frame wu_frame_of(wu_name name, wu_rect source, wu_list pivot);

// Reports a list of whole numbers that is there but has not `count` of them.
bool wu_expect_numbers(wu_reader *reader, const wu_node *object, const char *key, int count,
                       const char *shape);

// Gives a sheet that has its frames the file's clips, and one for each frame. NULL on errors.
const wu_sheet *wu_finish_sheet(wu_reader *reader, const wu_node *root, wu_list clips,
                                wu_sheet *sheet);

void wu_describe_sheet(const void *data, json_t *facts);

#endif
