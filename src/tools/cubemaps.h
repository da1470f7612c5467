// Ray-traces the stand-in rooms of *.cubemap.json files. It uses only arithmetic that IEEE 754
// defines exactly, so every machine gives the same pixels.
#ifndef WU_TOOLS_CUBEMAPS_H
#define WU_TOOLS_CUBEMAPS_H

#include "blocks/space/cubemap_file.h"

// The six faces as a cross, with the file's stamp.
wu_image wu_trace_cubemap(wu_arena *arena, const wu_cubemap_file *file);

#endif
