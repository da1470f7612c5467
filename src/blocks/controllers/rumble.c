// Asks for a controller to shake. It changes nothing in the world.
#include "blocks/controllers/controllers.h"
#include "blocks/stock.h"
#include "logic/source.h"
#include "world/clock.h"
#include "world/requests.h"

const char wu_rumble_request_kind[] = "rumble";

typedef struct {
    wu_source strong, weak, seconds, player;
} rumble;

static const wu_field rumble_fields[] = {
    WU_FIELD_OF(rumble, strong, &wu_number_source_type, .initial = "0.5", .range = {0, 1},
                .help = "The heavy motor, for blows and blasts."),
    WU_FIELD_OF(rumble, weak, &wu_number_source_type, .initial = "0.5", .range = {0, 1},
                .help = "The light motor, for clicks and buzzes."),
    WU_FIELD_OF(rumble, seconds, &wu_number_source_type, .initial = "0.2", .range = {0, 60},
                .unit = "s", .help = "How long, in the player's time."),
    WU_FIELD_OF(rumble, player, &wu_number_source_type, .initial = "0", .range = {0, WU_PLAYERS},
                .help = "Whose controller; 0 for everyone's."),
};

static double share(double number) {
    return number > 1 ? 1 : number > 0 ? number : 0;
}

static void run_rumble(wu_world *world, wu_cast *cast, const void *data) {
    const rumble *rumble = data;
    wu_rumble_request request = {0};
    request.strong = share(wu_evaluate_number(world, cast, &rumble->strong));
    request.weak = share(wu_evaluate_number(world, cast, &rumble->weak));
    request.ticks = wu_evaluate_ticks(world, cast, &rumble->seconds);
    double player = wu_evaluate_number(world, cast, &rumble->player);
    for (; request.player < WU_PLAYERS && !wu_is_hurried(world); request.player++)
        if ((player == 0 || player == request.player + 1) &&
            wu_input_now(world)->devices[request.player] == WU_CONTROLLER)
            wu_ask_for(world, wu_rumble_request_kind, &request, sizeof request);
}

void wu_add_rumble(wu_registry *registry) {
    static const wu_action action = {
        {WU_STRUCT("rumble", rumble, rumble_fields),
         .help = "Shakes the controller of a player who is using one, scaled by options.rumble."},
        run_rumble};
    wu_add_action(registry, &action);
}
