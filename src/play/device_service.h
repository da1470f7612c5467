// Keeps a run and its devices in step. The devices follow the game's bindings, options and rumbles;
// the game is told, by answers, of controllers, the keyboard's layout, full screen, and the press
// that a rebinding waits for.
#ifndef WU_PLAY_DEVICE_SERVICE_H
#define WU_PLAY_DEVICE_SERVICE_H

#include "play/devices.h"
#include "play/play.h"

// The devices must last for as long as the run is stepped.
wu_service wu_device_service(wu_devices *devices);

#endif
