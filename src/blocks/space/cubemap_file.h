// A *.cubemap.json describes a simple room that stands in for a real one in what reflects.
// `windup do GAME cubemaps` traces it to a PNG beside it: the six faces, as a cross.
#ifndef WU_BLOCKS_SPACE_CUBEMAP_FILE_H
#define WU_BLOCKS_SPACE_CUBEMAP_FILE_H

#include "windup/types.h"
#include "world/draw_space.h"

// A box, a sphere or a panel.
typedef struct {
    wu_vec from, to, at, size;
    float radius;
    wu_color color;
    float emission;
} wu_traced_thing;

typedef struct {
    wu_vec size;
    wu_color walls, floor, ceiling;
} wu_traced_room;

typedef struct {
    wu_vec at;
    wu_color color;
    float strength, range, radius;
} wu_traced_light;

typedef enum { WU_TRACED, WU_NOT_TRACED, WU_STALE } wu_tracing;

typedef struct {
    wu_cubemap cubemap; // first, for atmospheres; it has no pixels until it is traced

    int32_t size;
    wu_vec eye;
    wu_traced_room room; // open sky, if its size is zero
    wu_color ambient, sky, horizon, ground, sun_color;
    float sun_strength;
    wu_vec sun_direction;
    wu_list boxes, spheres, panels; // wu_traced_thing
    wu_list lights;

    const char *file, *picture; // from the current folder
    uint64_t stamp;             // a hash of the description, which the picture carries too
    wu_tracing tracing;
} wu_cubemap_file;

// Where a face lies in a cross of 4 by 3.
wu_rect wu_face_in_cross(int face, int side);
// Hides the stamp in the lowest bits of the first face, where no tool that keeps pixels loses it.
void wu_stamp_cross(wu_color *cross, int side, uint64_t stamp);

#endif
