// Shapes are peeled by Guo and Hall's parallel thinning, which keeps their holes and connections.
#include "cli/media/skeleton.h"

#include "cli/media/contours_seen.h"

enum { INK = 1, QUEUED = 2, STEP = 5, DIAGONAL_STEP = 7 };

// With a border of one empty pixel.
struct sheet {
    int width, count;
    int around[8]; // offsets, clockwise from above
    uint8_t *ink;
    uint8_t *walked;  // a bit for each way
    uint16_t *depths; // in fifths of a pixel
};

static bool is_ink(const uint8_t *pixel, const uint8_t *ground, bool opaque)
{
    int most = 0;
    for (int c = 0; c < 3; c++)
        most = MAX(most, abs(pixel[c] - ground[c]));
    return opaque ? most > 24 : pixel[3] > 24;
}

static void measure_depths(struct sheet *sheet)
{
    for (int way = 1; way >= -1; way -= 2) {
        for (int i = way > 0 ? 0 : sheet->count - 1; i >= 0 && i < sheet->count; i += way) {
            int depth = way > 0 ? UINT16_MAX : sheet->depths[i];
            for (int k = 6; sheet->ink[i] && k < 10; k++)
                depth = MIN(depth, sheet->depths[i + way * sheet->around[k % 8]] +
                                       (k % 2 ? DIAGONAL_STEP : STEP));
            sheet->depths[i] = (uint16_t)(sheet->ink[i] ? depth : 0);
        }
    }
}

static bool can_peel(const struct sheet *sheet, int at, int turn)
{
    bool p[10];
    for (int k = 0; k < 10; k++)
        p[k] = sheet->ink[at + sheet->around[(k + 4 * turn) % 8]] & INK;
    int pieces = 0, pairs = 0, other_pairs = 0;
    for (int k = 0; k < 8; k += 2) {
        pieces += !p[k] && (p[k + 1] || p[k + 2]);
        pairs += p[k] || p[k + 1];
        other_pairs += p[k + 1] || p[k + 2];
    }
    int fewest = MIN(pairs, other_pairs);
    return pieces == 1 && fewest >= 2 && fewest <= 3 && !((p[4] || p[5] || !p[7]) && p[6]);
}

static void enqueue(struct sheet *sheet, GArray *rim, int at)
{
    if (sheet->ink[at] == INK) {
        sheet->ink[at] |= QUEUED;
        g_array_append_val(rim, at);
    }
}

static void thin(struct sheet *sheet)
{
    g_autoptr(GArray) rim = g_array_new(false, false, sizeof(int));
    g_autoptr(GArray) peeled = g_array_new(false, false, sizeof(int));
    for (int i = 0; i < sheet->count; i++) {
        if (sheet->depths[i] <= DIAGONAL_STEP)
            enqueue(sheet, rim, i);
    }
    for (int turn = 0, idle = 0; idle < 2; turn ^= 1) {
        guint kept = 0;
        g_array_set_size(peeled, 0);
        for (guint i = 0; i < rim->len; i++) {
            int at = g_array_index(rim, int, i);
            if (can_peel(sheet, at, turn))
                g_array_append_val(peeled, at);
            else if (can_peel(sheet, at, !turn))
                g_array_index(rim, int, kept++) = at;
            else
                sheet->ink[at] = INK; // until a neighbour goes
        }
        g_array_set_size(rim, kept);
        for (guint i = 0; i < peeled->len; i++)
            sheet->ink[g_array_index(peeled, int, i)] = 0;
        for (guint i = 0; i < 8 * peeled->len; i++)
            enqueue(sheet, rim, g_array_index(peeled, int, i / 8) + sheet->around[i % 8]);
        idle = peeled->len ? 0 : idle + 1;
    }
}

// A bit for each way on. A diagonal counts only where no two straight steps go round it.
static unsigned ways_from(const struct sheet *sheet, int at)
{
    unsigned ways = 0;
    for (int k = 0; k < 8; k++)
        ways |= (unsigned)(sheet->ink[at + sheet->around[k]] != 0) << k;
    unsigned straight = ways & 0x55;
    return ways & ~(straight << 1 | straight >> 1 | (straight & 1) << 7);
}

static struct spot spot_at(const struct sheet *sheet, int at)
{
    int row = at / sheet->width;
    return (struct spot){.x = at % sheet->width - 0.5, .y = row - 0.5};
}

static guint joint_at(const struct sheet *sheet, struct skeleton *skeleton, GHashTable *by_pixel,
                      int at)
{
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(by_pixel, &sheet->ink[at]));
    if (number)
        return number - 1;
    struct joint joint = {spot_at(sheet, at), (double)sheet->depths[at] / STEP};
    g_array_append_val(skeleton->joints, joint);
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    g_hash_table_insert(by_pixel, &sheet->ink[at], GUINT_TO_POINTER(skeleton->joints->len));
    return skeleton->joints->len - 1;
}

static void walk_bones(struct sheet *sheet, struct skeleton *skeleton, GHashTable *by_pixel,
                       int start)
{
    guint first = joint_at(sheet, skeleton, by_pixel, start);
    while (ways_from(sheet, start) & ~sheet->walked[start]) {
        struct contour line = {0};
        int at = start;
        double depths = 0;
        contour_extend(&line, spot_at(sheet, at));
        do {
            int way = __builtin_ctz(ways_from(sheet, at) & ~sheet->walked[at]);
            sheet->walked[at] |= (uint8_t)(1 << way);
            at += sheet->around[way];
            sheet->walked[at] |= (uint8_t)(1 << (way + 4) % 8);
            depths += sheet->depths[at];
            contour_extend(&line, spot_at(sheet, at));
        } while (at != start && __builtin_popcount(ways_from(sheet, at)) == 2);
        struct bone bone = {line.spots,
                            depths / STEP / (line.spots->len - 1),
                            {first, joint_at(sheet, skeleton, by_pixel, at)}};
        g_array_append_val(skeleton->bones, bone);
    }
}

struct skeleton skeleton_find(const struct image *image)
{
    int width = image->width + 2, count = width * (image->height + 2);
    g_autofree uint8_t *ink = g_malloc0(count), *walked = g_malloc0(count);
    g_autofree uint16_t *depths = g_new0(uint16_t, count);
    struct sheet sheet = {
        width, count,  {-width, 1 - width, 1, width + 1, width, width - 1, -1, -width - 1},
        ink,   walked, depths};
    bool opaque = image_is_opaque(image);
    const uint8_t *ground = &image->pixels[opaque ? 4 * ((size_t)image->width + 1) : 0];
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            ink[(y + 1) * width + x + 1] =
                is_ink(&image->pixels[4 * ((size_t)y * image->width + x)], ground, opaque);
    measure_depths(&sheet);
    thin(&sheet);

    struct skeleton skeleton = {g_array_new(false, false, sizeof(struct joint)),
                                g_array_new(false, false, sizeof(struct bone))};
    g_autoptr(GHashTable) by_pixel = g_hash_table_new(NULL, NULL);
    for (int rings = 0; rings < 2; rings++) {
        for (int i = 0; i < count; i++) {
            if (ink[i] && (rings ? !walked[i] : __builtin_popcount(ways_from(&sheet, i)) != 2))
                walk_bones(&sheet, &skeleton, by_pixel, i);
        }
    }
    return skeleton;
}

void skeleton_clear(struct skeleton *skeleton)
{
    for (guint i = 0; i < skeleton->bones->len; i++)
        g_array_unref(g_array_index(skeleton->bones, struct bone, i).spots);
    g_array_unref(skeleton->bones);
    g_array_unref(skeleton->joints);
}

void skeleton_color(const struct image *image, struct spot *spot)
{
    size_t x = CLAMP((int)spot->x, 0, image->width - 1);
    size_t y = CLAMP((int)spot->y, 0, image->height - 1);
    memcpy(spot->color, &image->pixels[4 * (y * image->width + x)], sizeof spot->color);
}
