// All of Windup's C API. Start reading at game.h.
#ifndef WINDUP_WINDUP_H
#define WINDUP_WINDUP_H

#include "windup/actions.h"
#include "windup/combat.h"
#include "windup/commands.h"
#include "windup/game.h"
#include "windup/listings.h"
#include "windup/paths.h"
#include "windup/physics.h"
#include "windup/requests.h"

#endif
