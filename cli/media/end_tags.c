#include "cli/media/end_tags.h"

#include <glib.h>
#include <libavutil/intreadwrite.h>
#include <stdbool.h>
#include <unistd.h>

enum { ID3V1 = 128, ID3V1_EXTENSION = 227, ID3V2_FOOTER = 10, APE_FOOTER = 32, LYRICS_FOOTER = 15 };
enum { MOST_TAGS = 8 };

static bool read_before(int file, int64_t end, uint8_t *bytes, int size)
{
    return end > size && pread(file, bytes, size, end - size) == size;
}

// The size of the tag that ends here, or 0.
static int64_t measure_tag(int file, int64_t end)
{
    uint8_t bytes[ID3V1 + ID3V1_EXTENSION];
    // Before ID3v1, whose mark is part of APE's.
    if (read_before(file, end, bytes, APE_FOOTER) && memcmp(bytes, "APETAGEX", 8) == 0)
        return (int64_t)AV_RL32(bytes + 12) + (bytes[23] & 0x80 ? APE_FOOTER : 0);
    if (read_before(file, end, bytes, ID3V2_FOOTER) && memcmp(bytes, "3DI\4", 4) == 0)
        return (bytes[6] << 21 | bytes[7] << 14 | bytes[8] << 7 | bytes[9]) + 2 * ID3V2_FOOTER;
    if (read_before(file, end, bytes, LYRICS_FOOTER) && memcmp(bytes + 6, "LYRICS200", 9) == 0)
        return (int64_t)g_ascii_strtoull((const char *)bytes, NULL, 10) + LYRICS_FOOTER;
    if (!read_before(file, end, bytes, ID3V1) || memcmp(bytes, "TAG", 3) != 0)
        return 0;
    bool extended = read_before(file, end, bytes, sizeof bytes) && memcmp(bytes, "TAG+", 4) == 0;
    return ID3V1 + (extended ? ID3V1_EXTENSION : 0);
}

int64_t end_tags_find(int file, int64_t size)
{
    for (int i = 0; i < MOST_TAGS; i++) {
        int64_t tag = measure_tag(file, size);
        if (tag <= 0 || tag >= size)
            break;
        size -= tag;
    }
    return size;
}
