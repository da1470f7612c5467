#include "assets/plurals.h"

#include <math.h>

const char *const wu_plural_names[WU_PLURAL_FORMS] = {"zero", "one", "two", "few", "many", "other"};

bool wu_is_language_code(const char *text) {
    size_t base = strspn(text, "abcdefghijklmnopqrstuvwxyz");
    const char *rest = text + base;
    if (base < 2 || base > 3) return false;
    return !*rest || ((*rest == '-' || *rest == '_') && rest[1] &&
                      !rest[strspn(rest, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                         "0123456789-_")]);
}

static int folded(char letter) {
    return letter == '_' ? '-' : letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

int wu_language_fit(const char *wanted, const char *offered) {
    int parts = 0;
    for (;; wanted++, offered++) {
        int a = folded(*wanted), b = folded(*offered);
        parts += (!a || a == '-') && (!b || b == '-');
        if (a == b && a) continue;
        bool is_within = !b && (!a || a == '-');
        return parts ? parts * 2 + is_within : 0;
    }
}

typedef enum {
    NO_PLURAL,
    ENGLISH,
    DANISH,
    HINDI,
    SPANISH,
    FRENCH,
    RUSSIAN,
    POLISH,
    CZECH,
    SERBIAN,
    ROMANIAN,
    HEBREW,
    ARABIC,
    RULES
} rule;

static const char *const speakers[RULES] = {
    [NO_PLURAL] = " ja zh ko th vi id ms ",
    [ENGLISH] = " en de nl sv nb nn no fi et el tr hu bg eo eu ka kk sq ",
    [DANISH] = " da ",
    [HINDI] = " hi fa bn ",
    [SPANISH] = " es it ca ",
    [FRENCH] = " fr pt ",
    [RUSSIAN] = " ru uk be ",
    [POLISH] = " pl ",
    [CZECH] = " cs sk ",
    [SERBIAN] = " sr hr bs ",
    [ROMANIAN] = " ro ",
    [HEBREW] = " he ",
    [ARABIC] = " ar ",
};

static rule rule_of(const char *language) {
    if (wu_language_fit(language, "pt-PT") > wu_language_fit(language, "pt")) return SPANISH;
    char word[8];
    snprintf(word, sizeof word, " %.*s ", (int)wu_min((int64_t)strcspn(language, "-_"), 4),
             language);
    int found = 0;
    while (found < RULES && !strstr(speakers[found], word)) found++;
    return (rule)found;
}

bool wu_knows_plurals(const char *language) {
    return rule_of(language) != RULES;
}

// By the last two digits, as most Slavic languages go.
static wu_plural by_ending(int64_t number, wu_plural otherwise) {
    int64_t last = number % 10;
    if (number % 100 / 10 == 1) return otherwise;
    return last == 1 ? WU_PLURAL_ONE : last >= 2 && last <= 4 ? WU_PLURAL_FEW : otherwise;
}

static wu_plural one_if(bool truth) {
    return truth ? WU_PLURAL_ONE : WU_PLURAL_OTHER;
}

static wu_plural of_whole(rule rule, int64_t n) {
    bool millions = n && n % 1000000 == 0;
    switch (rule) {
    case NO_PLURAL: return WU_PLURAL_OTHER;
    case HINDI: return one_if(n <= 1);
    case SPANISH: return millions ? WU_PLURAL_MANY : one_if(n == 1);
    case FRENCH: return millions ? WU_PLURAL_MANY : one_if(n <= 1);
    case RUSSIAN: return by_ending(n, WU_PLURAL_MANY);
    case POLISH: return n > 1 && n % 10 == 1 ? WU_PLURAL_MANY : by_ending(n, WU_PLURAL_MANY);
    case CZECH: return n >= 2 && n <= 4 ? WU_PLURAL_FEW : one_if(n == 1);
    case SERBIAN: return by_ending(n, WU_PLURAL_OTHER);
    case ROMANIAN:
        return !n || (n > 1 && n % 100 >= 1 && n % 100 <= 19) ? WU_PLURAL_FEW : one_if(n == 1);
    case HEBREW: return n == 2 ? WU_PLURAL_TWO : one_if(n == 1);
    case ARABIC:
        if (n <= 2) return (wu_plural)(WU_PLURAL_ZERO + n);
        return n % 100 >= 11 ? WU_PLURAL_MANY : n % 100 >= 3 ? WU_PLURAL_FEW : WU_PLURAL_OTHER;
    default: return one_if(n == 1);
    }
}

// Such a number is shown with two decimals.
static wu_plural of_fraction(rule rule, double n) {
    switch (rule) {
    case DANISH:
    case FRENCH: return one_if(n < 2);
    case HINDI:
    case HEBREW: return one_if(n < 1);
    case CZECH: return WU_PLURAL_MANY;
    case ROMANIAN: return WU_PLURAL_FEW;
    case SERBIAN: return by_ending((int64_t)floor(n * 100 + 0.5), WU_PLURAL_OTHER);
    default: return WU_PLURAL_OTHER;
    }
}

wu_plural wu_plural_of(const char *language, double number) {
    number = fabs(number);
    if (!(number < 1e15)) return WU_PLURAL_OTHER;
    return number == trunc(number) ? of_whole(rule_of(language), (int64_t)number)
                                   : of_fraction(rule_of(language), number);
}
