#include "cli/base/parse.h"

#include "cli/base/suggest.h"

#include <glib.h>
#include <inttypes.h>
#include <libavutil/mathematics.h>
#include <libavutil/parseutils.h>
#include <math.h>
#include <string.h>

#define DIGITS "0123456789"
#define BILLION INT64_C(1000000000)

// strtod alone would also take hexadecimal, inf and nan.
static bool is_decimal(const char *text)
{
    char *end = NULL;
    g_ascii_strtod(text, &end);
    return *text && !*end && !text[strspn(text, DIGITS "+-.eE")];
}

static bool has_comma_between_digits(const char *text)
{
    const char *comma = strchr(text, ',');
    return comma && comma > text && g_ascii_isdigit(comma[-1]) && g_ascii_isdigit(comma[1]);
}

bool parse_number(const char *text, double *number, struct error *error)
{
    if (!is_decimal(text)) {
        const char *hint = "";
        if (has_comma_between_digits(text))
            hint = ": write a point for a decimal comma, and nothing between thousands";
        else if (strstr(text, "\u2212") || strstr(text, "\u2013"))
            hint = ": write a plain hyphen for the minus sign";
        else if (strpbrk(text, "*("))
            hint = ": in a preset, a formula starts with =";
        else if (g_ascii_isdigit(*text))
            hint = ": write it like 0.25 or 2e6, with no unit";
        return error_set(error, STATUS_BAD_INPUT, "\"%.80s\" is not a number%s", text, hint);
    }
    *number = g_ascii_strtod(text, NULL);
    return isfinite(*number) || error_set(error, STATUS_BAD_INPUT, "%.80s is too large", text);
}

bool parse_integer(const char *text, int64_t least, int64_t most, int64_t *integer,
                   struct error *error)
{
    double number = 0;
    if (!parse_number(text, &number, error))
        return false;
    if (number != floor(number))
        return error_set(error, STATUS_BAD_INPUT, "%.80s is not a whole number", text);
    if (fabs(number) > 0x1p53 || (int64_t)number < least || (int64_t)number > most)
        return error_set(error, STATUS_BAD_INPUT,
                         "%.80s is out of range; it must be from %" PRId64 " to %" PRId64, text,
                         least, most);
    *integer = (int64_t)number;
    return true;
}

// Goes digit by digit, since a double doesn't hold nine decimal places of a large number.
static int64_t decimal_billionths(const char *text)
{
    const char *digit = text + strspn(text, "+-");
    const char *end = digit + strcspn(digit, "eE");
    int64_t exponent = *end ? g_ascii_strtoll(end + 1, NULL, 10) : 0;
    int64_t places = (int64_t)strspn(digit, DIGITS) + CLAMP(exponent, -BILLION, BILLION) + 9;
    int64_t sum = 0;
    for (; digit < end && places >= 0; digit++) {
        if (*digit != '.')
            sum = places-- > 0 ? sum * 10 + (*digit - '0') : sum + (*digit >= '5');
    }
    for (; sum && places > 0; places--)
        sum *= 10;
    return *text == '-' ? -sum : sum;
}

bool parse_rational(const char *text, struct rational *rational, struct error *error)
{
    int64_t above = 0, below = BILLION;
    const char *slash = strchr(text, '/');
    if (slash) {
        g_autofree char *first = g_strstrip(g_strndup(text, slash - text));
        g_autofree char *second = g_strstrip(g_strdup(slash + 1));
        if (!parse_integer(first, -1000 * BILLION, 1000 * BILLION, &above, error) ||
            !parse_integer(second, 1, BILLION, &below, error))
            return error_prefix(error, "in the fraction \"%.80s\", ", text);
    } else {
        double number = 0;
        if (!parse_number(text, &number, error))
            return false;
        if (fabs(number) > (double)BILLION)
            return error_set(error, STATUS_BAD_INPUT, "%.80s is too large", text);
        above = decimal_billionths(text);
    }
    int64_t common = av_gcd(ABS(above), below);
    *rational = (struct rational){above / common, below / common};
    return true;
}

bool parse_flag(const char *text, bool *flag)
{
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on"};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        if (g_ascii_strcasecmp(text, words[i]) == 0) {
            *flag = i % 2;
            return true;
        }
    }
    return false;
}

bool parse_resolution(const char *text, int *width, int *height, struct error *error)
{
    static const char *const names[][2] = {
        {"360p", "640x360"},    {"540p", "960x540"},    {"720p", "1280x720"},
        {"1080p", "1920x1080"}, {"1440p", "2560x1440"}, {"2160p", "3840x2160"},
        {"4320p", "7680x4320"},
    };
    g_autofree char *size = g_ascii_strdown(text, -1);
    const char *sides = size;
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        if (strcmp(size, names[i][0]) == 0)
            sides = names[i][1];
    }
    g_auto(GStrv) parts = g_strsplit(sides, strstr(sides, "\u00d7") ? "\u00d7" : "x", 2);
    int64_t across = 0, down = 0;
    if (g_strv_length(parts) != 2 || !g_ascii_isdigit(*g_strstrip(parts[0])))
        return error_set(error, STATUS_BAD_INPUT,
                         "\"%.80s\" is not a size; write it like 1920x1080 or 1080p", text);
    if (!parse_integer(parts[0], 1, SCENE_MAX_SIDE, &across, error) ||
        !parse_integer(g_strstrip(parts[1]), 1, SCENE_MAX_SIDE, &down, error))
        return error_prefix(error, "in the size \"%.80s\", ", text);
    *width = (int)across;
    *height = (int)down;
    return true;
}

static bool parse_hex_color(const char *digits, uint8_t rgba[4])
{
    size_t count = strlen(digits);
    if (digits[strspn(digits, DIGITS "abcdef")] ||
        (count != 3 && count != 4 && count != 6 && count != 8))
        return false;
    size_t width = count < 6 ? 1 : 2;
    rgba[3] = 255;
    for (size_t i = 0; i < count; i += width)
        rgba[i / width] = (uint8_t)(g_ascii_xdigit_value(digits[i]) * 16 +
                                    g_ascii_xdigit_value(digits[i + width - 1]));
    return true;
}

bool color_lacks_hash(const char *text)
{
    size_t count = strspn(text, DIGITS "abcdefABCDEF");
    return !text[count] && (count == 6 || count == 8);
}

static bool fail_color(const char *text, struct error *error)
{
    if (color_lacks_hash(text))
        return error_set(error, STATUS_BAD_INPUT, "\"%s\" is not a colour; did you mean \"#%s\"?",
                         text, text);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, "transparent");
    const char *known = NULL;
    for (int i = 0; (known = av_get_known_color_name(i, NULL)); i++) {
        g_autofree char *name = g_ascii_strdown(known, -1);
        g_strv_builder_add(builder, name);
    }
    g_auto(GStrv) names = g_strv_builder_end(builder);
    const char *near = suggest_nearest(text, (const char *const *)names);
    if (near)
        return error_set(error, STATUS_BAD_INPUT, "\"%.80s\" is not a colour; did you mean \"%s\"?",
                         text, near);
    return error_set(error, STATUS_BAD_INPUT,
                     "\"%.80s\" is not a colour; write a name, \"#rrggbb\" or \"#rrggbbaa\"", text);
}

// av_parse_color would also take "random", and logs what it refuses, so only its names are used.
bool parse_color(const char *text, uint8_t rgba[4], struct error *error)
{
    g_autoptr(GString) word = g_string_ascii_down(g_string_new(text));
    if (strcmp(word->str, "transparent") == 0)
        return parse_hex_color("0000", rgba);
    if (*word->str == '#' && parse_hex_color(word->str + 1, rgba))
        return true;

    // The word is also tried with the other spelling of grey.
    if (!g_string_replace(word, "grey", "gray", 1))
        g_string_replace(word, "gray", "grey", 1);
    const uint8_t *rgb = NULL;
    const char *known = NULL;
    for (int i = 0; (known = av_get_known_color_name(i, &rgb)); i++) {
        if (g_ascii_strcasecmp(known, text) == 0 || g_ascii_strcasecmp(known, word->str) == 0) {
            memcpy(rgba, rgb, 3);
            rgba[3] = 255;
            return true;
        }
    }
    return fail_color(text, error);
}
