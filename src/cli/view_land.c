#include "cli/view_land.h"

#include <stdlib.h>

enum { USUAL_SPAN = 512 };

// A whole number that is followed by `stop`.
static bool read_metres(const char **text, char stop, int64_t *metres) {
    char *end;
    *metres = strtoll(*text, &end, 10);
    int64_t most = wu_floor(WU_FARTHEST) - WU_WIDEST_LAND_MAP;
    bool is_good = end != *text && *end == stop && *metres >= -most && *metres <= most;
    *text = end + 1;
    return is_good;
}

bool cli_read_land_options(const cli_call *call, wu_land_map_desc *desc) {
    uint64_t span = USUAL_SPAN;
    const char *around = cli_text(call, "--around"), *rest = around;
    if (!cli_whole_number(call, "--seed", INT32_MAX, &desc->seed) ||
        !cli_whole_number(call, "--span", WU_WIDEST_LAND_MAP, &span))
        return false;
    desc->span = (int)wu_max((int64_t)span, WU_NARROWEST_LAND_MAP);
    if (!around || (read_metres(&rest, ',', &desc->x) && read_metres(&rest, 0, &desc->z)))
        return true;
    cli_misuse(call->command, "--around takes two whole numbers such as 100,-40, not \"%s\"",
               around);
    return false;
}

const wu_image *cli_map_land(cli_call *call, const wu_generator *generator,
                             const wu_land_map_desc *desc) {
    wu_image *image = WU_NEW(&call->arena, wu_image, 1);
    return wu_map_land(&call->arena, generator, desc, image, &call->problems) ? image : NULL;
}
