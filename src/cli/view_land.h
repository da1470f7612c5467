// `windup view` of a generator.
#ifndef WU_CLI_VIEW_LAND_H
#define WU_CLI_VIEW_LAND_H

#include "cli/cli.h"
#include "tools/exhibit/land_map.h"

// False after a message.
bool cli_read_land_options(const cli_call *call, wu_land_map_desc *desc);
// NULL after an error.
const wu_image *cli_map_land(cli_call *call, const wu_generator *generator,
                             const wu_land_map_desc *desc);

#endif
