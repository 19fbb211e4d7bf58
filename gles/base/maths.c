#include "gles/base/maths.h"

#include <math.h>

double maths_sin(double degrees)
{
    double folded = degrees - 360 * floor(degrees / 360 + 0.5);
    if (fabs(folded) > 90)
        folded = copysign(180, folded) - folded;
    if (fabs(folded) == 90)
        return copysign(1, folded);
    double x = folded * (M_PI / 180);
    double sum = 1;
    for (int n = 22; n > 0; n -= 2)
        sum = 1 - sum * x * x / (n * (n + 1));
    return x * sum;
}

double maths_cos(double degrees)
{
    return maths_sin(degrees + 90);
}

double maths_exp2(double x)
{
    double whole = floor(x);
    double sum = 1;
    for (int n = 18; n > 0; n--)
        sum = 1 + sum * (x - whole) * M_LN2 / n;
    return ldexp(sum, (int)whole);
}

double maths_log2(double x)
{
    int exponent = 0;
    double mantissa = 2 * frexp(x, &exponent);
    double z = (mantissa - 1) / (mantissa + 1);
    double sum = 0;
    for (int n = 33; n > 0; n -= 2)
        sum = 1.0 / n + sum * z * z;
    return exponent - 1 + 2 * z * sum / M_LN2;
}

double srgb_to_linear(double encoded)
{
    if (encoded <= 0.04045)
        return encoded / 12.92;
    return maths_exp2(2.4 * maths_log2((encoded + 0.055) / 1.055));
}

double srgb_from_linear(double linear)
{
    if (linear <= 0.0031308)
        return linear * 12.92;
    return 1.055 * maths_exp2(maths_log2(linear) / 2.4) - 0.055;
}

uint32_t maths_hash(uint32_t x)
{
    x = (x ^ (x >> 16)) * 0x7feb352dU;
    x = (x ^ (x >> 15)) * 0x846ca68bU;
    return x ^ (x >> 16);
}
