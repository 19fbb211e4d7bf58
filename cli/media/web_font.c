#include "cli/media/web_font.h"

#include <freetype/freetype.h>
#include <freetype/tttables.h>
#include <glib.h>
#include <sys/mman.h>
#include <unistd.h>

bool web_font_is_in(int file)
{
    char start[3];
    return pread(file, start, sizeof start, 0) == sizeof start && memcmp(start, "wOF", 3) == 0;
}

// Table 0 is the whole font, as FreeType has unpacked it.
static int copy_font(FT_Face face)
{
    FT_ULong size = 0;
    if (FT_Load_Sfnt_Table(face, 0, 0, NULL, &size))
        return -1;
    FT_Byte *bytes = g_malloc(size);
    int file = memfd_create("font", MFD_CLOEXEC);
    bool copied = file >= 0 && !FT_Load_Sfnt_Table(face, 0, 0, bytes, &size) &&
                  write(file, bytes, size) == (ssize_t)size;
    g_free(bytes);
    if (copied || file < 0)
        return file;
    close(file);
    return -1;
}

int web_font_unpack(const char *path)
{
    FT_Library library = NULL;
    FT_Face face = NULL;
    if (FT_Init_FreeType(&library))
        return -1;
    int file = FT_New_Face(library, path, 0, &face) ? -1 : copy_font(face);
    FT_Done_FreeType(library);
    return file;
}

FcFontSet *web_fonts_withdraw(FcConfig *config)
{
    FcFontSet *set = FcConfigGetFonts(config, FcSetSystem), *withdrawn = FcFontSetCreate();
    int kept = 0;
    for (int i = 0; set && i < set->nfont; i++) {
        FcChar8 *path = (FcChar8 *)"";
        FcPatternGetString(set->fonts[i], FC_FILE, 0, &path);
        const char *ending = strrchr((const char *)path, '.');
        if (ending && g_ascii_strncasecmp(ending, ".woff", 5) == 0)
            FcFontSetAdd(withdrawn, set->fonts[i]);
        else
            set->fonts[kept++] = set->fonts[i];
    }
    if (set)
        set->nfont = kept;
    return withdrawn;
}
