// Which clip of a sheet shows an entity in 3D, by the clips' names.
#ifndef WU_BLOCKS_ISO_POSES_H
#define WU_BLOCKS_ISO_POSES_H

#include "assets/sheet.h"
#include "world/frame.h"

// The one named after what its body does, or else "run" while it moves and "idle" while it does
// not. NULL if the sheet has none of them. The world may be NULL.
const wu_clip *wu_clip_for_motion(const wu_sheet *sheet, const wu_world *world, wu_entity entity);

// `clip` faces right. Of it and its kin, such as "run_up" or "run_120", the one that is nearest to
// how the eye sees the front of `place`; and whether it takes a mirror to be so.
const wu_clip *wu_clip_for_facing(const wu_sheet *sheet, const wu_clip *clip, const wu_eye *eye,
                                  const wu_affine *place, bool *mirrored);

#endif
