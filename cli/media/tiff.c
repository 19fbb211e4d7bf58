#include "cli/media/tiff.h"

#include "cli/media/image.h"
#include "cli/media/profile.h"

#include <pthread.h>
#include <stdio.h>
#include <tiffio.h>

struct source {
    const struct picture_file *file;
    toff_t position;
    bool ran_out; // libtiff goes on without a palette or a profile that was cut off
};

struct reader {
    TIFFRGBAImage rgba; // first, since libtiff's callback gets only this
    bool is_cmyk, has_alpha, is_premultiplied;
    bool has_other_channels;
    struct profile *deep_profile;
};

static tmsize_t read_bytes(thandle_t handle, void *buffer, tmsize_t size)
{
    struct source *source = handle;
    size_t start = MIN(source->position, source->file->size);
    size_t count = MIN((size_t)size, source->file->size - start);
    memcpy(buffer, source->file->bytes + start, count);
    source->position += count;
    source->ran_out |= count < (size_t)size;
    return (tmsize_t)count;
}

static toff_t count_bytes(thandle_t handle)
{
    return ((struct source *)handle)->file->size;
}

static toff_t seek_bytes(thandle_t handle, toff_t offset, int whence)
{
    struct source *source = handle;
    toff_t base = whence == SEEK_END ? count_bytes(handle) : source->position;
    return source->position = (whence == SEEK_SET ? 0 : base) + offset;
}

static int close_source(thandle_t handle)
{
    (void)handle;
    return 0;
}

static void silence_libtiff(void)
{
    TIFFSetErrorHandler(NULL);
    TIFFSetWarningHandler(NULL);
}

static bool fail(struct error *error)
{
    return error_set(error, STATUS_BAD_INPUT, "the TIFF file is damaged or truncated");
}

// Takes libtiff's place for 16 bits, so that a wide profile is applied before they are rounded.
static void put_deep(TIFFRGBAImage *rgba, uint32_t *raster, uint32_t x, uint32_t y, uint32_t width,
                     uint32_t height, int32_t skip_stored, int32_t skip_raster,
                     unsigned char *bytes) // NOLINT(readability-non-const-parameter)
{
    (void)x, (void)y;
    const struct reader *reader = (struct reader *)rgba;
    size_t channels = rgba->samplesperpixel, step = rgba->photometric == PHOTOMETRIC_RGB;
    const uint16_t *stored = (const uint16_t *)bytes;
    uint16_t *row = g_new(uint16_t, (size_t)width * 4);
    for (; height > 0; height--, stored += skip_stored * channels, raster += skip_raster) {
        for (size_t i = 0; i < width; i++, stored += channels) {
            for (size_t c = 0; c < 3; c++)
                row[i * 4 + c] = stored[c * step];
            row[i * 4 + 3] = reader->has_alpha ? stored[1 + 2 * step] : UINT16_MAX;
        }
        if (reader->deep_profile)
            profile_convert(reader->deep_profile, row, width);
        for (size_t i = 0; i < width; i++, raster++) {
            *raster = 0;
            for (size_t c = 0; c < 4; c++)
                *raster |= (row[i * 4 + c] + 128U) / 257 << 8 * c;
        }
    }
    g_free(row);
}

// libtiff would premultiply straight alpha and mix inks by a rule of thumb. Told that both are
// premultiplied RGBA already, it hands over the four channels as they are.
static bool ask_for_stored_values(TIFF *tiff, struct reader *reader, struct error *error)
{
    uint16_t photometric = 0, extra_count = 0, *extras = NULL;
    TIFFGetField(tiff, TIFFTAG_PHOTOMETRIC, &photometric);
    TIFFGetField(tiff, TIFFTAG_EXTRASAMPLES, &extra_count, &extras);
    bool has_alpha = extra_count > 0 && extras[0] != EXTRASAMPLE_UNSPECIFIED;
    reader->has_other_channels = extra_count > has_alpha;
    reader->is_premultiplied = has_alpha && extras[0] == EXTRASAMPLE_ASSOCALPHA;
    reader->is_cmyk = photometric == PHOTOMETRIC_SEPARATED;
    reader->has_alpha = has_alpha || reader->is_cmyk;
    if (reader->is_cmyk && has_alpha)
        return error_set(error, STATUS_BAD_INPUT,
                         "can't read CMYK TIFF with alpha; save it as RGB");
    if (reader->is_cmyk)
        TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_RGB);
    if (reader->has_alpha) {
        int count = extra_count + reader->is_cmyk;
        uint16_t *kinds = g_new0(uint16_t, count);
        kinds[0] = EXTRASAMPLE_ASSOCALPHA;
        TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, count, kinds);
        g_free(kinds);
    }
    return true;
}

static bool takes_deep_path(const struct reader *reader)
{
    const TIFFRGBAImage *rgba = &reader->rgba;
    int colors = rgba->photometric == PHOTOMETRIC_RGB ? 3 : 1;
    return rgba->bitspersample == 16 && rgba->isContig &&
           rgba->samplesperpixel >= colors + reader->has_alpha &&
           (colors == 3 || rgba->photometric == PHOTOMETRIC_MINISBLACK);
}

static bool read_pixels(TIFF *tiff, struct reader *reader, int threads, struct image *image,
                        struct error *error)
{
    uint32_t icc_size = 0;
    const void *icc = NULL;
    TIFFGetField(tiff, TIFFTAG_ICCPROFILE, &icc_size, &icc);
    TIFFRGBAImage *rgba = &reader->rgba;
    rgba->req_orientation = rgba->orientation;
    if (takes_deep_path(reader)) {
        rgba->put.contig = put_deep;
        if (!reader->is_cmyk && !reader->is_premultiplied)
            reader->deep_profile = profile_create(icc, icc_size, PROFILE_RGBA16);
    }
    if (!image_allocate(image, rgba->width, rgba->height, error))
        return false;
    uint32_t *pixels = (uint32_t *)image->pixels;
    if (!TIFFRGBAImageGet(rgba, pixels, rgba->width, rgba->height))
        return fail(error);
    uint32_t invert = reader->is_cmyk ? UINT32_MAX : 0, opaque = reader->has_alpha ? 0 : 0xff000000;
    for (size_t i = 0; i < (size_t)image->width * image->height; i++)
        pixels[i] = GUINT32_TO_LE((pixels[i] ^ invert) | opaque);
    if (reader->is_premultiplied)
        image_unpremultiply(image);
    if (!reader->deep_profile)
        profile_apply(icc, icc_size, reader->is_cmyk, threads, image);
    return true;
}

// libtiff 4.5 rounds its own buffer's size up, and then refuses plain tiles for not filling it.
static void *lend_tile_buffer(TIFF *tiff, size_t file_size)
{
    uint16_t compression = 0;
    TIFFGetFieldDefaulted(tiff, TIFFTAG_COMPRESSION, &compression);
    tmsize_t size = TIFFIsTiled(tiff) && compression == COMPRESSION_NONE ? TIFFTileSize(tiff) : 0;
    if (size <= 0 || (size_t)size > file_size)
        return NULL;
    void *buffer = g_malloc(size);
    TIFFReadBufferSetup(tiff, buffer, size);
    return buffer;
}

static bool is_preview(TIFF *tiff)
{
    uint32_t kind = 0;
    TIFFGetField(tiff, TIFFTAG_SUBFILETYPE, &kind);
    return kind & FILETYPE_REDUCEDIMAGE;
}

// Moves on from the first page.
static void warn_of_rest(TIFF *tiff, const struct reader *reader, const struct picture_file *file)
{
    enum { MOST_PREVIEWS = 32 };
    if (reader->has_other_channels)
        picture_file_warn(file, PICTURE_EXTRA_CHANNELS);
    if (is_preview(tiff))
        picture_file_warn(file, "only a small preview is shown; if this is a camera's raw file, "
                                "export the photograph first");
    for (int i = 0; i < MOST_PREVIEWS && TIFFReadDirectory(tiff); i++)
        if (!is_preview(tiff))
            picture_file_warn(file, "the file has several pages, and only the first is shown");
}

bool tiff_decode(struct picture_file *file, int threads, struct image *image, struct error *error)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, silence_libtiff);
    struct source source = {.file = file};
    TIFF *tiff = TIFFClientOpen("", "r", &source, read_bytes, read_bytes, seek_bytes, close_source,
                                count_bytes, NULL, NULL);
    if (!tiff)
        return fail(error);
    struct reader reader = {0};
    void *tile = lend_tile_buffer(tiff, file->size);
    char reason[1024] = "";
    bool done = ask_for_stored_values(tiff, &reader, error) &&
                (TIFFRGBAImageBegin(&reader.rgba, tiff, 1, reason) ||
                 error_set(error, STATUS_BAD_INPUT,
                           "can't read this kind of TIFF (%s); save it with 8 or 16 bits", reason));
    if (done) {
        file->orientation = reader.rgba.orientation;
        done = read_pixels(tiff, &reader, threads, image, error);
        TIFFRGBAImageEnd(&reader.rgba);
    }
    profile_destroy(reader.deep_profile);
    if (source.ran_out)
        done = fail(error);
    if (done)
        warn_of_rest(tiff, &reader, file);
    TIFFClose(tiff);
    g_free(tile);
    return done;
}
