#include "cli/media/heif.h"

#include "cli/media/image.h"
#include "cli/media/profile.h"
#include "gles/base/parallel.h"

#include <libheif/heif.h>
#include <pthread.h>

struct reader {
    struct picture_file *file;
    struct heif_context *context;
    struct heif_image_handle *handle;
    struct heif_image *decoded;
    enum heif_channel channels[4]; // the planes that give red, green, blue and alpha
    struct cicp cicp;
    bool is_narrow; // black was stored as 16, and white as 235
    struct profile *profile;
    struct image *image;
};

static void load_codecs(void)
{
    heif_init(NULL);
}

static bool check(const struct reader *reader, struct heif_error result, struct error *error)
{
    const char *format = reader->file->format;
    if (result.code == heif_error_Ok)
        return true;
    if (result.subcode == heif_suberror_End_of_data)
        return error_set(error, STATUS_BAD_INPUT, "the %s file is truncated", format);
    g_autofree char *reason = g_strdelimit(g_strchomp(g_strdup(result.message)), "\n", ' ');
    bool lacks_codec = result.subcode == heif_suberror_Unsupported_codec ||
                       result.code == heif_error_Plugin_loading_error;
    return error_set(error, STATUS_BAD_INPUT, "can't decode the %s file: %s%s", format, reason,
                     lacks_codec ? "; install libheif's plug-ins for libde265 and dav1d" : "");
}

// The container's description comes before the one in the coded picture.
static void read_nclx(struct reader *reader)
{
    struct heif_color_profile_nclx *nclx = NULL;
    if (heif_image_handle_get_nclx_color_profile(reader->handle, &nclx).code != heif_error_Ok &&
        heif_image_get_nclx_color_profile(reader->decoded, &nclx).code != heif_error_Ok)
        return;
    reader->is_narrow = !nclx->full_range_flag;
    reader->cicp = (struct cicp){nclx->color_primaries, nclx->transfer_characteristics};
    heif_nclx_color_profile_free(nclx);
}

static bool is_grey(const struct heif_image *decoded)
{
    int stride = 0;
    const uint8_t *red = heif_image_get_plane_readonly(decoded, heif_channel_R, &stride);
    const uint8_t *blue = heif_image_get_plane_readonly(decoded, heif_channel_B, &stride);
    size_t size = (size_t)heif_image_get_width(decoded, heif_channel_R) *
                  (heif_image_get_bits_per_pixel(decoded, heif_channel_R) / 8);
    for (ptrdiff_t y = 0; y < heif_image_get_height(decoded, heif_channel_R); y++)
        if (memcmp(red + y * stride, blue + y * stride, size) != 0)
            return false;
    return true;
}

// libheif 1.15 widens a narrow range only where there is colour, so grey is taken as it is stored.
static void take_stored_grey(struct reader *reader)
{
    struct heif_image *stored = NULL;
    heif_decode_image(reader->handle, &stored, heif_colorspace_undefined, heif_chroma_undefined,
                      NULL);
    if (stored && heif_image_get_chroma_format(stored) == heif_chroma_monochrome) {
        heif_image_release(reader->decoded);
        reader->decoded = g_steal_pointer(&stored);
        reader->channels[0] = reader->channels[1] = reader->channels[2] = heif_channel_Y;
    }
    heif_image_release(stored);
}

static struct profile *read_profile(const struct reader *reader)
{
    size_t size = heif_image_handle_get_raw_color_profile_size(reader->handle);
    g_autofree void *icc = g_malloc0(size);
    if (icc)
        heif_image_handle_get_raw_color_profile(reader->handle, icc);
    bool is_deep = heif_image_get_bits_per_pixel_range(reader->decoded, reader->channels[0]) > 8;
    return profile_choose(reader->file, icc, size, reader->cicp,
                          is_deep ? PROFILE_RGBA16 : PROFILE_RGBA8);
}

// Into every fourth place of `row`, at 16 bits. An alpha plane needn't be the picture's size.
static void read_channel(const struct reader *reader, enum heif_channel channel, size_t y,
                         uint16_t *row)
{
    const struct heif_image *decoded = reader->decoded;
    size_t width = reader->image->width;
    int stride = 0;
    const uint8_t *stored = heif_image_get_plane_readonly(decoded, channel, &stride);
    if (!stored) {
        for (size_t x = 0; x < width; x++)
            row[x * 4] = UINT16_MAX;
        return;
    }
    int bits = heif_image_get_bits_per_pixel_range(decoded, channel);
    size_t stored_width = heif_image_get_width(decoded, channel);
    stored += y * heif_image_get_height(decoded, channel) / reader->image->height * stride;
    bool widens = channel == heif_channel_Y && bits >= 8;
    uint32_t black = widens ? 16U << (bits - 8) : 0;
    uint32_t white = widens ? 235U << (bits - 8) : (1U << bits) - 1;
    for (size_t x = 0; x < width; x++) {
        size_t at = stored_width == width ? x : x * stored_width / width;
        uint32_t value = bits > 8 ? ((const uint16_t *)stored)[at] : stored[at];
        row[x * 4] = (uint16_t)(white == 255 ? value * 257
                                             : (CLAMP(value, black, white) - black) * 65535 /
                                                   (white - black));
    }
}

static void unpremultiply(uint16_t *row, size_t width)
{
    for (uint16_t *pixel = row; pixel < row + width * 4; pixel += 4)
        for (int c = 0; c < 3 && pixel[3]; c++)
            pixel[c] = (uint16_t)MIN(65535U, pixel[c] * 65535U / pixel[3]);
}

static void convert_rows(void *context, size_t begin, size_t end)
{
    const struct reader *reader = context;
    size_t width = reader->image->width;
    uint16_t *row = g_new0(uint16_t, width * 4);
    for (size_t y = begin; y < end; y++) {
        for (int c = 0; c < 4; c++)
            read_channel(reader, reader->channels[c], y, row + c);
        if (heif_image_handle_is_premultiplied_alpha(reader->handle))
            unpremultiply(row, width);
        profile_round(reader->profile, row, reader->image->pixels + y * width * 4, width);
    }
    g_free(row);
}

static bool read_pixels(struct reader *reader, int threads, struct error *error)
{
    struct picture_file *file = reader->file;
    struct heif_context *context = reader->context;
    heif_context_set_max_decoding_threads(context, threads);
    if (!check(reader,
               heif_context_read_from_memory_without_copy(context, file->bytes, file->size, NULL),
               error) ||
        !check(reader, heif_context_get_primary_image_handle(context, &reader->handle), error) ||
        !image_check_size(heif_image_handle_get_ispe_width(reader->handle),
                          heif_image_handle_get_ispe_height(reader->handle), error) ||
        !check(reader,
               heif_decode_image(reader->handle, &reader->decoded, heif_colorspace_RGB,
                                 heif_chroma_444, NULL),
               error) ||
        !image_allocate(reader->image, heif_image_get_width(reader->decoded, heif_channel_R),
                        heif_image_get_height(reader->decoded, heif_channel_R), error))
        return false;
    read_nclx(reader);
    if (reader->is_narrow && is_grey(reader->decoded))
        take_stored_grey(reader);
    reader->profile = read_profile(reader);
    parallel_for(threads, reader->image->height, 64, convert_rows, reader);

    int length = (int)MIN(file->size, 4096);
    file->is_animated = heif_has_compatible_brand(file->bytes, length, "msf1") == 1 ||
                        heif_has_compatible_brand(file->bytes, length, "avis") == 1;
    if (heif_context_get_number_of_top_level_images(context) > 1)
        picture_file_warn(file, "the file holds several pictures, and only its main one is shown");
    return true;
}

bool heif_file_decode(struct picture_file *file, int threads, struct image *image,
                      struct error *error)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_codecs);
    struct reader reader = {
        file, heif_context_alloc(), .image = image,
        .channels = {heif_channel_R, heif_channel_G, heif_channel_B, heif_channel_Alpha}};
    bool done = read_pixels(&reader, threads, error);
    profile_destroy(reader.profile);
    heif_image_release(reader.decoded);
    heif_image_handle_release(reader.handle);
    heif_context_free(reader.context);
    return done;
}
