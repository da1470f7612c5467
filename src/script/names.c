// Scripts send events and set blackboard values that data listens for. Without running them, the
// best that `check` can do is to look for those names in their text.
#include "script/sandbox/sandbox.h"
#include "script/script.h"

static bool is_in_word(char letter) {
    return letter == '_' || (letter >= '0' && letter <= '9') ||
           ((letter | 0x20) >= 'a' && (letter | 0x20) <= 'z');
}

static bool holds_word(const char *text, const char *word) {
    for (const char *at = text; (at = strstr(at, word)); at++)
        if ((at == text || !is_in_word(at[-1])) && !is_in_word(at[strlen(word)])) return true;
    return false;
}

void wu_declare_names_in(wu_registry *registry, const wu_asset *script) {
    const char *source = ((const wu_script *)script->data)->source.bytes;
    for (int i = 0; i < registry->mentioned.count; i++) {
        const wu_mention *mention = &registry->mentioned.items[i];
        if (holds_word(source, mention->name)) wu_declare(registry, mention->family, mention->name);
    }
}
