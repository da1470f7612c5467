// The C library's `sin` differs between targets in its last bits. These use only operations that
// IEEE 754 defines exactly, so they do not.
#ifndef WU_BASE_MATHS_H
#define WU_BASE_MATHS_H

// Angles are in degrees, so that quarter turns are exact.
double wu_sine(double degrees);
double wu_cosine(double degrees);

#endif
