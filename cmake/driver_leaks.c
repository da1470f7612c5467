// Linked into every program of a sanitized build, so that LeakSanitizer passes over what the
// system's graphics drivers leak, and D-Bus, which SDL loads for a window; and nothing else.
#include <dlfcn.h>

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the sanitizer's names
const char *__lsan_default_options(void);
const char *__lsan_default_suppressions(void);

const char *__lsan_default_options(void) {
    return "print_suppressions=0";
}

const char *__lsan_default_suppressions(void) {
    return "leak:_dri.so\nleak:libgallium\nleak:libEGL_\nleak:libGLX_\nleak:libnvidia-\n"
           "leak:libdbus-1.so\n";
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

// A driver that had been unloaded would have no name to be known by.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
int dlclose(void *library) {
    (void)library;
    return 0;
}
