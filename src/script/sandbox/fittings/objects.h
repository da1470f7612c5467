// For lobject.c, which converts numbers and raises them to powers in constants.
#define LUA_CORE
#include <lprefix.h>

#include "script/sandbox/fittings/text.h"
