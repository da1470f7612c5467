// Our maths against the C library's, which is close enough to the truth to measure by.
#include "support/test.h"

#include "base/hash.h"
#include "base/maths.h"

#include <float.h>
#include <math.h>

enum { SAMPLES = 20000 };

static const double edges[] = {0,        -0.0,  1,      -1,       2,         -2,
                               3,        -3,    0.5,    -0.5,     1e-310,    DBL_MAX,
                               -DBL_MAX, 1e-20, 1075.0, HUGE_VAL, -HUGE_VAL, NAN};

static wu_random stream;

static double between(double least, double most) {
    return least + (most - least) * (double)(wu_random_next(&stream) >> 11) * 0x1p-53;
}

static void assert_close(double ours, double theirs, int last_places, double x, double y) {
    double place = nextafter(fabs(theirs), HUGE_VAL) - fabs(theirs);
    bool close = isnan(theirs) ? isnan(ours)
                 : isinf(theirs) || theirs == 0
                     ? ours == theirs && !signbit(ours) == !signbit(theirs)
                     : fabs(ours - theirs) <= last_places * place;
    if (!close) fail_msg("of %.17g and %.17g: %.17g, not %.17g", x, y, ours, theirs);
}

static void functions_of_one_number_are_close(void **state) {
    static const struct {
        double (*ours)(double), (*theirs)(double), least, most;
        int last_places;
    } cases[] = {
        {wu_sin, sin, -7, 7, 1},     {wu_sin, sin, -1e12, 1e12, 1}, {wu_cos, cos, -7, 7, 1},
        {wu_cos, cos, -1e6, 1e6, 1}, {wu_tan, tan, -100, 100, 3},   {wu_asin, asin, -1, 1, 3},
        {wu_acos, acos, -1, 1, 3},   {wu_exp, exp, -750, 715, 1},   {wu_exp, exp, -1, 1, 1},
        {wu_log, log, 0.9, 1.1, 1},  {wu_log, log, 0, 1e9, 1},
    };
    for (int i = 0; i < WU_COUNT(cases); i++) {
        for (int j = -WU_COUNT(edges); j < SAMPLES; j++) {
            double x = j < 0 ? edges[-j - 1] : between(cases[i].least, cases[i].most);
            if (fabs(x) == DBL_MAX && cases[i].ours != wu_exp && cases[i].ours != wu_log) continue;
            assert_close(cases[i].ours(x), cases[i].theirs(x), cases[i].last_places, x, i);
        }
    }
    assert_close(wu_sin(3.141592653589793), sin(3.141592653589793), 1, 0, 0);
    assert_true(fabs(wu_sin(DBL_MAX)) <= 1);
}

static void powers_and_directions_are_close(void **state) {
    for (int i = 0; i < WU_COUNT(edges); i++) {
        for (int j = 0; j < WU_COUNT(edges); j++) {
            double x = edges[i], y = edges[j];
            assert_close(wu_pow(x, y), pow(x, y), 1, x, y);
            assert_close(wu_atan2(x, y), atan2(x, y), 1, x, y);
        }
    }
    for (int i = 0; i < SAMPLES; i++) {
        double x = between(-10, 10), y = between(-300, 300);
        assert_close(wu_pow(fabs(x), y), pow(fabs(x), y), 1, x, y);
        assert_close(wu_pow(x, floor(y)), pow(x, floor(y)), 1, x, y);
        assert_close(wu_atan2(x, y / 30), atan2(x, y / 30), 1, x, y);
    }
}

static void whole_powers_and_their_logarithms_are_exact(void **state) {
    for (int base = 2; base < 200; base++) {
        double power = 1;
        for (int exponent = 0; power < 0x1p53; exponent++) {
            assert_close(wu_pow(base, exponent), power, 0, base, exponent);
            assert_close(wu_log_to_base(power, base), exponent, 0, power, base);
            power *= base;
        }
    }
    for (int exponent = -1074; exponent < 1024; exponent++)
        assert_close(wu_pow(2, exponent), ldexp(1, exponent), 0, 2, exponent);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(functions_of_one_number_are_close),
        cmocka_unit_test(powers_and_directions_are_close),
        cmocka_unit_test(whole_powers_and_their_logarithms_are_exact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
