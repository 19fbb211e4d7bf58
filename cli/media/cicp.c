#include "cli/media/cicp.h"

#include "gles/base/maths.h"

#include <glib.h>
#include <math.h>

enum { TRANSFER_PQ = 16, TRANSFER_HLG = 18 };
enum { STEP = 16, STEPS = 65536 / STEP, LEVELS = 65535, LANES = 4 };

// One channel of several pixels.
typedef float floats __attribute__((vector_size(LANES * 4)));
typedef int32_t ints __attribute__((vector_size(LANES * 4)));

// HDR's reference white (ITU-R BT.2408) becomes 1, and HLG is shown as on its nominal display.
static const double WHITE_NITS = 203, HLG_PEAK_NITS = 1000;
// HDR light is kept up to here, and all above is pressed into what is left below white.
static const float KNEE = 0.7F, SOFT_KNEE = 0.4F;

struct cicp_tables {
    bool is_hdr, is_hlg, is_soft;
    float matrix[3][3], luminance[3];
    float light[UINT16_MAX + 1]; // by stored value
    float hlg_gain[STEPS + 2];   // by the square root of the scene's luminance
    uint8_t encoded[LEVELS + 1]; // by linear light
};

struct matrix {
    double at[3][3];
};

static const struct gamut {
    int number;
    double xy[4][2]; // red, green, blue and white
} gamuts[] = {
    {1, {{0.64, 0.33}, {0.3, 0.6}, {0.15, 0.06}, {0.3127, 0.329}}},        // sRGB and BT.709
    {4, {{0.67, 0.33}, {0.21, 0.71}, {0.14, 0.08}, {0.31, 0.316}}},        // NTSC of 1953
    {5, {{0.64, 0.33}, {0.29, 0.6}, {0.15, 0.06}, {0.3127, 0.329}}},       // BT.601, 625 lines
    {6, {{0.63, 0.34}, {0.31, 0.595}, {0.155, 0.07}, {0.3127, 0.329}}},    // BT.601, 525 lines
    {7, {{0.63, 0.34}, {0.31, 0.595}, {0.155, 0.07}, {0.3127, 0.329}}},    // SMPTE 240M
    {8, {{0.681, 0.319}, {0.243, 0.692}, {0.145, 0.049}, {0.31, 0.316}}},  // film
    {9, {{0.708, 0.292}, {0.17, 0.797}, {0.131, 0.046}, {0.3127, 0.329}}}, // BT.2020
    {11, {{0.68, 0.32}, {0.265, 0.69}, {0.15, 0.06}, {0.314, 0.351}}},     // DCI-P3
    {12, {{0.68, 0.32}, {0.265, 0.69}, {0.15, 0.06}, {0.3127, 0.329}}},    // Display P3
    {22, {{0.63, 0.34}, {0.295, 0.605}, {0.155, 0.077}, {0.3127, 0.329}}}, // EBU 3213
};

static const struct gamut *find_gamut(int primaries)
{
    for (size_t i = 0; i < G_N_ELEMENTS(gamuts); i++)
        if (gamuts[i].number == (primaries == 0 || primaries == 2 ? 1 : primaries))
            return &gamuts[i];
    return NULL;
}

// The curves of ordinary video describe a camera, not a screen, and screens show such values
// just as they show sRGB's.
static bool is_shown_as_srgb(int transfer)
{
    return (transfer >= 0 && transfer <= 2) || transfer == 6 || transfer == 7 ||
           (transfer >= 11 && transfer <= 15);
}

// 0 for a curve that isn't a plain power.
static double find_gamma(int transfer)
{
    static const double gammas[] = {[4] = 2.2, [5] = 2.8, [8] = 1, [17] = 2.6};
    return (size_t)transfer < G_N_ELEMENTS(gammas) ? gammas[transfer] : 0;
}

bool cicp_is_hdr(struct cicp cicp)
{
    return cicp.transfer == TRANSFER_PQ || cicp.transfer == TRANSFER_HLG;
}

bool cicp_is_known(struct cicp cicp)
{
    return find_gamut(cicp.primaries) &&
           (is_shown_as_srgb(cicp.transfer) || find_gamma(cicp.transfer) > 0 || cicp_is_hdr(cicp));
}

static double power(double base, double exponent)
{
    return base > 0 ? maths_exp2(exponent * maths_log2(base)) : 0;
}

// The curves of PQ and HLG are those of ITU-R BT.2100. HLG's gives the scene's light, 0 to 1.
static double to_light(int transfer, double value)
{
    if (transfer == TRANSFER_PQ) {
        double root = power(value, 32.0 / 2523);
        double ratio = (root - 107.0 / 128) / (2413.0 / 128 - 2392.0 / 128 * root);
        return power(ratio, 8192.0 / 1305) * 10000 / WHITE_NITS;
    }
    if (transfer == TRANSFER_HLG)
        return value <= 0.5
                   ? value * value / 3
                   : (maths_exp2((value - 0.55991073) / 0.17883277 * M_LOG2E) + 0.28466892) / 12;
    return is_shown_as_srgb(transfer) ? srgb_to_linear(value) : power(value, find_gamma(transfer));
}

static struct matrix multiply(struct matrix a, struct matrix b)
{
    struct matrix product = {0};
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            for (int k = 0; k < 3; k++)
                product.at[i][j] += a.at[i][k] * b.at[k][j];
    return product;
}

static struct matrix invert(struct matrix m)
{
    struct matrix inverse;
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            inverse.at[j][i] = m.at[(i + 1) % 3][(j + 1) % 3] * m.at[(i + 2) % 3][(j + 2) % 3] -
                               m.at[(i + 1) % 3][(j + 2) % 3] * m.at[(i + 2) % 3][(j + 1) % 3];
    double determinant = multiply(m, inverse).at[0][0];
    for (int i = 0; i < 9; i++)
        inverse.at[i / 3][i % 3] /= determinant;
    return inverse;
}

// A diagonal matrix of what `m` makes of the XYZ of the gamut's white.
static struct matrix weigh_white(struct matrix m, const struct gamut *gamut)
{
    double x = gamut->xy[3][0], y = gamut->xy[3][1];
    struct matrix weights = {0};
    for (int i = 0; i < 3; i++)
        weights.at[i][i] = (m.at[i][0] * x + m.at[i][1] * y + m.at[i][2] * (1 - x - y)) / y;
    return weights;
}

static struct matrix to_xyz(const struct gamut *gamut)
{
    struct matrix corners;
    for (int i = 0; i < 3; i++) {
        corners.at[0][i] = gamut->xy[i][0];
        corners.at[1][i] = gamut->xy[i][1];
        corners.at[2][i] = 1 - gamut->xy[i][0] - gamut->xy[i][1];
    }
    return multiply(corners, weigh_white(invert(corners), gamut));
}

// Bradford's cone responses, as shares of those to the gamut's own white, so that white stays
// white.
static struct matrix to_cones(const struct gamut *gamut)
{
    static const struct matrix bradford = {
        {{0.8951, 0.2664, -0.1614}, {-0.7502, 1.7135, 0.0367}, {0.0389, -0.0685, 1.0296}}};
    return multiply(invert(weigh_white(bradford, gamut)), multiply(bradford, to_xyz(gamut)));
}

// The curves are slow to work out, and as good as straight over a step.
static void fill_light(float *light, int transfer)
{
    double below = 0;
    for (int start = 0; start < UINT16_MAX; start += STEP) {
        double above = to_light(transfer, (double)(start + STEP) / UINT16_MAX);
        for (int i = 0; i < STEP; i++)
            light[start + i] = (float)(below + (above - below) * i / STEP);
        below = above;
    }
}

struct cicp_tables *cicp_tables_create(struct cicp cicp)
{
    const struct gamut *gamut = find_gamut(cicp.primaries), *srgb = &gamuts[0];
    if (!cicp_is_known(cicp) || (gamut == srgb && is_shown_as_srgb(cicp.transfer)))
        return NULL;
    struct cicp_tables *tables = g_new0(struct cicp_tables, 1);
    tables->is_hdr = cicp_is_hdr(cicp);
    tables->is_hlg = cicp.transfer == TRANSFER_HLG;
    struct matrix matrix = multiply(invert(to_cones(srgb)), to_cones(gamut)), xyz = to_xyz(gamut);
    for (int i = 0; i < 9; i++)
        tables->matrix[i / 3][i % 3] = (float)matrix.at[i / 3][i % 3];
    for (int i = 0; i < 3; i++)
        tables->luminance[i] = (float)xyz.at[1][i];

    fill_light(tables->light, cicp.transfer);
    // The display raises luminance to the power 1.2.
    for (int i = 0; tables->is_hlg && i <= STEPS + 1; i++)
        tables->hlg_gain[i] = (float)(power((double)i / STEPS, 0.4) * HLG_PEAK_NITS / WHITE_NITS);
    for (int level = 0, i = 0; level <= 255; level++)
        for (double end = srgb_to_linear((level + 0.5) / 255) * LEVELS; i <= LEVELS && i < end; i++)
            tables->encoded[i] = (uint8_t)level;
    return tables;
}

void cicp_tables_soften(struct cicp_tables *tables)
{
    tables->is_soft = tables->is_hdr;
}

void cicp_tables_destroy(struct cicp_tables *tables)
{
    g_free(tables);
}

static inline floats look_up(const float *table, const uint16_t *channel)
{
    return (floats){table[channel[0]], table[channel[4]], table[channel[8]], table[channel[12]]};
}

static inline floats dot(const float a[3], const floats b[3])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static inline floats pick(ints where, floats yes, floats no)
{
    return (floats)((where & (ints)yes) | (~where & (ints)no));
}

static inline floats larger(floats a, floats b)
{
    return pick(a > b, a, b);
}

static inline floats shoulder(floats light, float knee)
{
    floats excess = light - knee;
    return knee + (1 - knee) * excess / (excess + (1 - knee));
}

// One factor for all three channels, so that a highlight keeps its hue.
static inline floats tone_gain(const struct cicp_tables *tables, const floats light[3],
                               const floats rgb[3])
{
    floats gain = {1, 1, 1, 1};
    if (tables->is_hlg) {
        floats luminance = dot(tables->luminance, light);
        for (int i = 0; i < LANES; i++)
            gain[i] = tables->hlg_gain[(int)(sqrtf(luminance[i]) * STEPS + 0.5F)];
    }
    floats peak = larger(rgb[0], larger(rgb[1], rgb[2]));
    return tables->is_soft ? gain
                           : pick(peak * gain > KNEE, shoulder(peak * gain, KNEE) / peak, gain);
}

static void convert_lanes(const struct cicp_tables *tables, const uint16_t *deep,
                          uint8_t *restrict converted)
{
    const floats light[3] = {look_up(tables->light, deep), look_up(tables->light, deep + 1),
                             look_up(tables->light, deep + 2)};
    const floats rgb[3] = {dot(tables->matrix[0], light), dot(tables->matrix[1], light),
                           dot(tables->matrix[2], light)};
    floats gain = tables->is_hdr ? tone_gain(tables, light, rgb) : (floats){1, 1, 1, 1};
#pragma GCC unroll 3
    for (int c = 0; c < 3; c++) {
        floats shown = rgb[c] * gain;
        if (tables->is_soft)
            shown = pick(shown > SOFT_KNEE, shoulder(shown, SOFT_KNEE), shown);
        ints level = __builtin_convertvector(shown * (float)LEVELS + 0.5F, ints);
        level = ((level & (level > 0)) | (level > LEVELS)) & LEVELS;
#pragma GCC unroll 4
        for (int i = 0; i < LANES; i++)
            converted[i * 4 + c] = tables->encoded[level[i]];
    }
#pragma GCC unroll 4
    for (int i = 0; i < LANES; i++)
        converted[i * 4 + 3] = (uint8_t)((deep[i * 4 + 3] + 128) / 257);
}

void cicp_convert(const struct cicp_tables *tables, const uint16_t *deep, uint8_t *converted,
                  size_t count)
{
    size_t rest = count % LANES, whole = (count - rest) * 4;
    for (size_t at = 0; at < whole; at += sizeof(uint8_t[LANES][4]))
        convert_lanes(tables, deep + at, converted + at);
    uint16_t last[LANES * 4] = {0};
    uint8_t last_converted[LANES * 4];
    memcpy(last, deep + whole, rest * 4 * sizeof *last);
    convert_lanes(tables, last, last_converted);
    memcpy(converted + whole, last_converted, rest * 4);
}
