// The kinds of cube that land is made of, as a *.cubes.json lists them by name.
#ifndef WU_BLOCKS_LAND_CUBES_H
#define WU_BLOCKS_LAND_CUBES_H

#include "assets/sheet.h"

#define WU_CUBE_NAMES "cube" // each kind's name is declared in this family

// An index among the kinds. It holds for one run only: store and hash names instead.
typedef uint16_t wu_cube;

enum { WU_AIR = 0, WU_MOST_CUBE_KINDS = 4096 };
enum { WU_CUBE_TOP, WU_CUBE_SIDE, WU_CUBE_BOTTOM, WU_CUBE_FACES };
enum { WU_WHOLE_CUBE, WU_LEAFY_CUBE, WU_CROSSED_CUBE }; // how it is drawn

typedef struct {
    wu_name name;
    bool solid, liquid;
    bool opaque; // nothing shows through it, so it hides its neighbours' faces
    wu_name texture, top, side, bottom; // as the file names them; see `faces`
    wu_color color;                     // multiplies its textures; its alpha is seen through
    float emission;
    wu_color light;
    float light_range; // in metres; 0 if it gives no light
    float light_strength, flicker;
    int32_t shape;
    wu_name material; // what bodies are told that they touch; its name unless it says
    wu_list values;   // wu_entry of wu_value: a game's own
    wu_name formerly;
    wu_rect faces[WU_CUBE_FACES]; // in the sheet's image; of no size where it is plain `color`
    uint64_t key;                 // a hash of its oldest name
} wu_cube_kind;

typedef struct {
    const wu_asset *sheet;     // a wu_sheet; or NULL
    wu_list listed;            // as the file has them
    const wu_cube_kind *kinds; // by wu_cube; the first is "air"
    int count;
    int tile_side; // of all its textures, which are square; 0 if it has none
    uint64_t key;  // a hash of the whole file, and of its sheet's picture
} wu_cubes;

// A field that names a *.cubes.json, and one that names a kind.
extern const wu_type wu_cubes_asset_type, wu_cube_name_type;

// By its present or former name. -1 if there is none.
int wu_cube_named(const wu_cubes *cubes, const char *name);
// The same, with an error at `place` that suggests a name.
int wu_expect_cube(const wu_cubes *cubes, const char *name, wu_place place, wu_problems *problems);
// What to tell someone who asked for a kind that there is not.
const char *wu_cube_advice(wu_guess *guess, const wu_cubes *cubes);

#endif
