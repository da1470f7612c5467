#include "world/line_breaks.h"

enum { ZERO_WIDTH_SPACE = 0x200B, WORD_JOINER = 0x2060, NO_BREAK_SPACE = 0xA0 };

static bool is_among(uint32_t character, const uint_least16_t *characters) {
    while (*characters && *characters != character) characters++;
    return *characters;
}

// Chinese and Japanese have no spaces. Korean has, and breaks at them.
static bool stands_alone(uint32_t character) {
    return (character >= 0x2E80 && character < 0x3130) ||
           (character >= 0x3190 && character < 0xA000) ||
           (character >= 0xF900 && character < 0xFB00) ||
           (character >= 0xFF00 && character < 0xFFA0) ||
           (character >= 0x20000 && character < 0x40000);
}

bool wu_may_break(uint32_t before, uint32_t last, uint32_t next) {
    if (last == ' ') return false; // it ends before the spaces
    if (next == ' ' || last == ZERO_WIDTH_SPACE || last == WU_SOFT_HYPHEN) return true;
    if (last == WORD_JOINER || next == WORD_JOINER || last == NO_BREAK_SPACE ||
        next == NO_BREAK_SPACE)
        return false;
    bool after_dash = (last == '-' || last == 0x2010 || last == 0x2013 || last == 0x2014) &&
                      before != ' ' && next != last;
    if (!after_dash && !stands_alone(last) && !stands_alone(next)) return false;
    return !is_among(last, u"([{“‘«「『（【〈《〔［｛") &&
           !is_among(next, u".,!?:;)]}%\"”’»…‥、。，．・：；！？」』）】〉》〕］｝ー〜～々ゝゞヽヾ"
                           u"ぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮヵヶ\u3099\u309A");
}
