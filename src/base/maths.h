// The C library's `sin`, `pow` and their like differ between targets in their last bits. These use
// only operations that IEEE 754 defines exactly, so they do not.
#ifndef WU_BASE_MATHS_H
#define WU_BASE_MATHS_H

// Angles are in degrees, so that quarter turns are exact.
double wu_sine(double degrees);
double wu_cosine(double degrees);

// These stand in for the C library's, with the same answers at zeros, infinities and NaN. Angles
// are in radians, and lose accuracy beyond 2^40.
double wu_sin(double angle);
double wu_cos(double angle);
double wu_tan(double angle);
double wu_asin(double sine);
double wu_acos(double cosine);
double wu_atan2(double y, double x);

// Where a double can hold the true answer, as for 10^15 or the logarithm of 243 to base 3, that is
// the answer.
double wu_exp(double x);
double wu_log(double x);
double wu_log_to_base(double x, double base);
double wu_pow(double base, double exponent);

#endif
