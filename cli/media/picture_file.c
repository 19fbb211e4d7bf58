#include "cli/media/picture_file.h"

#include "cli/base/warning.h"
#include "cli/media/image.h"

#include <isa-l/crc.h>
#include <libavutil/imgutils.h>
#include <libavutil/intreadwrite.h>
#include <stdlib.h>

#define READABLE "PNG, JPEG, HEIC, AVIF, JPEG XL, WebP, TIFF, BMP, GIF or SVG"

enum { TAG_ORIENTATION = 274 };

static uint32_t tiff_number(const uint8_t *tiff, size_t at, bool is_short)
{
    if (tiff[0] == 'M')
        return is_short ? AV_RB16(tiff + at) : AV_RB32(tiff + at);
    return is_short ? AV_RL16(tiff + at) : AV_RL32(tiff + at);
}

// An EXIF block is laid out as a TIFF file. Gives a tag's one value in the first directory, or 0.
static uint32_t tiff_tag(const uint8_t *tiff, size_t size, uint32_t tag)
{
    size_t at = size >= 8 ? tiff_number(tiff, 4, false) : size;
    if (at + 2 > size)
        return 0;
    uint32_t count = tiff_number(tiff, at, true);
    for (at += 2; count > 0 && at + 12 <= size; count--, at += 12)
        if (tiff_number(tiff, at, true) == tag && tiff_number(tiff, at + 4, false) == 1)
            return tiff_number(tiff, at + 8, tiff_number(tiff, at + 2, true) == 3);
    return 0;
}

int exif_orientation(const uint8_t *bytes, size_t size)
{
    size_t skip = size >= 6 && memcmp(bytes, "Exif\0", 5) == 0 ? 6 : 0;
    uint32_t orientation = tiff_tag(bytes + skip, size - skip, TAG_ORIENTATION);
    return orientation <= 8 ? (int)orientation : 0;
}

void picture_file_warn(const struct picture_file *file, const char *text)
{
    warn("%s: %s", file->name, text);
}

static bool cut_short(const struct picture_file *file, struct error *error)
{
    return error_set(error, STATUS_BAD_INPUT, "the %s file is truncated", file->format);
}

// FFmpeg's decoders stop a little short of the limit, and would call such a file damaged.
static bool check_size(int64_t width, int64_t height, struct error *error)
{
    return image_check_size(width, height, error) &&
           (MIN(width, height) == 0 ||
            av_image_check_size((unsigned)width, (unsigned)height, 0, NULL) >= 0 ||
            error_set(error, STATUS_BAD_INPUT,
                      "%dx%d is too large for FFmpeg, which stops near 16000x16000; save it "
                      "smaller, or as JPEG or TIFF",
                      (int)width, (int)height));
}

// Damage to any other chunk that isn't the picture itself changes no pixel.
static bool bears_on_pixels(const uint8_t *type)
{
    return memcmp(type, "iCCP", 4) == 0 || memcmp(type, "cICP", 4) == 0 ||
           memcmp(type, "eXIf", 4) == 0 || memcmp(type, "tRNS", 4) == 0;
}

// A file that stops after some whole IDAT chunks may have all its pixels, which decoding tells.
static bool inspect_png(struct picture_file *file, struct error *error)
{
    if (file->size >= 24 &&
        !check_size(AV_RB32(file->bytes + 16), AV_RB32(file->bytes + 20), error))
        return false;
    bool has_pixels = false;
    for (size_t at = 8; at + 8 <= file->size;) {
        const uint8_t *chunk = file->bytes + at;
        size_t length = AV_RB32(chunk);
        at += length + 12;
        if (memcmp(chunk + 4, "IEND", 4) == 0)
            return true;
        bool is_pixels = memcmp(chunk + 4, "IDAT", 4) == 0;
        has_pixels |= is_pixels;
        if (at > file->size)
            return (has_pixels && !is_pixels && !bears_on_pixels(chunk + 4)) ||
                   cut_short(file, error);
        if (bears_on_pixels(chunk + 4) &&
            crc32_gzip_refl(0, chunk + 4, length + 4) != AV_RB32(chunk + 8 + length))
            return error_set(error, STATUS_BAD_INPUT, "the PNG file's %.4s chunk is damaged",
                             (const char *)chunk + 4);
        if (memcmp(chunk + 4, "cICP", 4) == 0 && length == 4)
            file->cicp = chunk + 8;
        if (memcmp(chunk + 4, "acTL", 4) == 0 && length == 8)
            file->is_animated = AV_RB32(chunk + 8) > 1;
        if (memcmp(chunk + 4, "iCCP", 4) == 0) {
            file->profile = chunk + 8;
            file->profile_size = length;
        }
        if (memcmp(chunk + 4, "eXIf", 4) == 0)
            file->orientation = exif_orientation(chunk + 8, length);
        // Grey of under 8 bits with a transparent level keeps its values, whatever its profile.
        if (memcmp(chunk + 4, "tRNS", 4) == 0 && at > 33 && file->size > 25 &&
            file->bytes[24] < 8 && file->bytes[25] == 0)
            file->profile = NULL;
    }
    return has_pixels || cut_short(file, error);
}

static bool inspect_webp(struct picture_file *file, struct error *error)
{
    size_t end = (size_t)AV_RL32(file->bytes + 4) + 8;
    if (end > file->size + 1) // some writers leave out the last chunk's padding
        return cut_short(file, error);
    end = MIN(end, file->size);
    for (size_t at = 12; at + 8 <= end;) {
        const uint8_t *chunk = file->bytes + at;
        size_t length = AV_RL32(chunk + 4);
        if (at + 8 + length > end)
            return cut_short(file, error);
        if (memcmp(chunk, "ANIM", 4) == 0)
            return error_set(error, STATUS_BAD_INPUT,
                             "can't read animated WebP as a still; play it with {video: ...}, or "
                             "save one frame as " READABLE);
        if (memcmp(chunk, "EXIF", 4) == 0)
            file->orientation = exif_orientation(chunk + 8, length);
        at += 8 + length + length % 2;
    }
    return true;
}

// Writers often get the header's count of bytes wrong, so it decides only where rows are packed.
static bool bmp_is_whole(const uint8_t *bytes, size_t size)
{
    enum { PLAIN = 0, MASKED = 3 };
    if (AV_RL32(bytes + 2) <= size)
        return true;
    if (size < 54 || AV_RL32(bytes + 14) < 40 ||
        (AV_RL32(bytes + 30) != PLAIN && AV_RL32(bytes + 30) != MASKED))
        return false;
    uint64_t row = ((uint64_t)AV_RL32(bytes + 18) * AV_RL16(bytes + 28) + 31) / 32 * 4;
    return AV_RL32(bytes + 10) + (double)row * (double)llabs((int32_t)AV_RL32(bytes + 22)) <=
           (double)size;
}

static bool inspect_bmp(struct picture_file *file, struct error *error)
{
    if (file->size < 26 || !bmp_is_whole(file->bytes, file->size))
        return cut_short(file, error);
    bool has_long_sizes = AV_RL32(file->bytes + 14) > 12;
    return !has_long_sizes ||
           check_size(AV_RL32(file->bytes + 18), llabs((int32_t)AV_RL32(file->bytes + 22)), error);
}

static size_t gif_palette_bytes(uint8_t flags)
{
    return flags & 0x80 ? (size_t)6 << (flags & 7) : 0;
}

// Follows the blocks, to see if there is more than the first image, which is the one shown.
static bool inspect_gif(struct picture_file *file, struct error *error)
{
    const uint8_t *bytes = file->bytes;
    if (file->size < 13)
        return cut_short(file, error);
    if (!check_size(AV_RL16(bytes + 6), AV_RL16(bytes + 8), error))
        return false;
    bool has_image = false;
    size_t at = 13 + gif_palette_bytes(bytes[10]);
    for (; at + 11 < file->size && (!has_image || bytes[at] == '!' || bytes[at] == ','); at++) {
        bool is_image = bytes[at] == ',';
        file->is_animated |= has_image && is_image;
        at += is_image ? 11 + gif_palette_bytes(bytes[at + 9]) : 2;
        while (at < file->size && bytes[at])
            at += bytes[at] + 1;
        has_image |= is_image && at < file->size;
    }
    file->is_cut =
        at > file->size || (at < file->size && bytes[at] != ';' && bytes[file->size - 1] != ';');
    return has_image || cut_short(file, error);
}

#define MARK(offset, text) offset, text, sizeof(text) - 1

static const struct signature {
    size_t offset;
    const char *mark;
    size_t length;
    const char *format;
    enum AVCodecID codec; // none where the format can only be named
    bool (*inspect)(struct picture_file *file, struct error *error);
} signatures[] = {
    {MARK(0, "\x89PNG"), "PNG", AV_CODEC_ID_PNG, inspect_png},
    {MARK(0, "\xff\xd8\xff"), "JPEG", AV_CODEC_ID_MJPEG, NULL},
    {MARK(8, "WEBP"), "WebP", AV_CODEC_ID_WEBP, inspect_webp},
    {MARK(8, "CR\2"), "camera raw (CR2)", AV_CODEC_ID_NONE, NULL},
    {MARK(0, "II*\0"), "TIFF", AV_CODEC_ID_TIFF, NULL},
    {MARK(0, "MM\0*"), "TIFF", AV_CODEC_ID_TIFF, NULL},
    {MARK(0, "II+\0"), "TIFF", AV_CODEC_ID_TIFF, NULL},
    {MARK(0, "MM\0+"), "TIFF", AV_CODEC_ID_TIFF, NULL},
    {MARK(0, "BM"), "BMP", AV_CODEC_ID_BMP, inspect_bmp},
    {MARK(0, "GIF8"), "GIF", AV_CODEC_ID_GIF, inspect_gif},
    {MARK(0, "\x1f\x8b"), "SVG", AV_CODEC_ID_SVG, NULL},     // compressed
    {MARK(0, "\xef\xbb\xbf"), "SVG", AV_CODEC_ID_SVG, NULL}, // after a byte order mark
    {MARK(0, "\xff\xfe<"), "SVG", AV_CODEC_ID_SVG, NULL},
    {MARK(0, "\xfe\xff\0<"), "SVG", AV_CODEC_ID_SVG, NULL},
    {MARK(4, "ftyphe"), "HEIC", AV_CODEC_ID_HEVC, NULL},
    {MARK(4, "ftypavi"), "AVIF", AV_CODEC_ID_AV1, NULL},
    {MARK(4, "ftypmif"), "HEIF", AV_CODEC_ID_HEVC, NULL}, // or AV1, which libheif will find
    {MARK(4, "ftypmsf1"), "HEIF", AV_CODEC_ID_HEVC, NULL},
    {MARK(4, "ftypcrx"), "camera raw (CR3)", AV_CODEC_ID_NONE, NULL},
    {MARK(4, "ftyp"), "MP4 or QuickTime video", AV_CODEC_ID_NONE, NULL},
    {MARK(0, "\x1a\x45\xdf\xa3"), "Matroska or WebM video", AV_CODEC_ID_NONE, NULL},
    {MARK(0, "\xff\x0a"), "JPEG XL", AV_CODEC_ID_JPEGXL, NULL},
    {MARK(4, "JXL "), "JPEG XL", AV_CODEC_ID_JPEGXL, NULL},
    {MARK(4, "jP  "), "JPEG 2000", AV_CODEC_ID_NONE, NULL},
    {MARK(0, "%PDF"), "PDF", AV_CODEC_ID_NONE, NULL},
    {MARK(0, "%!PS"), "PostScript (EPS)", AV_CODEC_ID_NONE, NULL},
    {MARK(0, "8BPS"), "Photoshop (PSD)", AV_CODEC_ID_NONE, NULL},
    {MARK(0, "gimp xcf"), "GIMP (XCF)", AV_CODEC_ID_NONE, NULL},
    {MARK(0, "v/1\1"), "OpenEXR", AV_CODEC_ID_NONE, NULL},
    {MARK(0, "qoif"), "QOI", AV_CODEC_ID_NONE, NULL},
    {MARK(0, "P5\n"), "Netpbm (PGM)", AV_CODEC_ID_NONE, NULL},
    {MARK(0, "P6\n"), "Netpbm (PPM)", AV_CODEC_ID_NONE, NULL},
    {MARK(0, "\0\0\1\0"), "Windows icon (ICO)", AV_CODEC_ID_NONE, NULL},
    {MARK(0, "version https://git-lfs"), "Git LFS pointer", AV_CODEC_ID_NONE, NULL},
};

bool picture_file_inspect(GBytes *contents, const char *name, struct picture_file *file,
                          struct error *error)
{
    size_t size = 0;
    const uint8_t *bytes = g_bytes_get_data(contents, &size);
    *file = (struct picture_file){name, bytes, size, .format = "SVG", .codec = AV_CODEC_ID_SVG};
    for (size_t i = 0; i < G_N_ELEMENTS(signatures); i++) {
        const struct signature *signature = &signatures[i];
        if (size < signature->offset + signature->length ||
            memcmp(bytes + signature->offset, signature->mark, signature->length) != 0)
            continue;
        if (signature->codec == AV_CODEC_ID_NONE)
            return error_set(error, STATUS_BAD_INPUT, "can't read %s files; use " READABLE,
                             signature->format);
        file->format = signature->format;
        file->codec = signature->codec;
        return !signature->inspect || signature->inspect(file, error);
    }
    size_t at = 0;
    while (at + 1 < size && g_ascii_isspace(bytes[at]))
        at++;
    return bytes[at] == '<' ||
           error_set(error, STATUS_BAD_INPUT, "not a picture in a known format; use " READABLE);
}
