#include "cli/base/suggest.h"

#include <glib.h>
#include <string.h>

enum { LONGEST_WORD = 64 };

static char fold(char letter)
{
    return letter == '-' || letter == ' ' ? '_' : g_ascii_tolower(letter);
}

// How many letters must be added, dropped, changed or swapped with a neighbour.
static int edit_distance(const char *a, int a_length, const char *b, int b_length)
{
    int cost[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (int i = 0; i <= a_length; i++) {
        for (int j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            int best = cost[i - 1][j - 1] + (fold(a[i - 1]) != fold(b[j - 1]));
            best = MIN(best, MIN(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[a_length][b_length];
}

// How many letters two words begin with alike. Slips are rarer there, which settles a tie.
static int agreeing(const char *word, const char *other)
{
    int count = 0;
    while (word[count] && word[count] == other[count])
        count++;
    return count;
}

const char *suggest_nearest(const char *word, const char *const *choices)
{
    int length = (int)strnlen(word, LONGEST_WORD);
    const char *nearest = NULL, *alike = NULL;
    int least = MIN((length + 1) / 3, 3) + 1;
    for (; *choices; choices++) {
        int other = (int)strnlen(*choices, LONGEST_WORD);
        int distance =
            ABS(length - other) <= least ? edit_distance(word, length, *choices, other) : INT_MAX;
        if (distance < least ||
            (nearest && distance == least && agreeing(word, *choices) > agreeing(word, nearest))) {
            least = distance;
            nearest = *choices;
        }
        int shorter = MIN(length, other);
        if (!alike && shorter >= 3 && g_ascii_strncasecmp(word, *choices, shorter) == 0)
            alike = *choices;
    }
    return nearest ? nearest : alike;
}

bool suggest_in_error(struct error *error, const char *word, const char *const *choices)
{
    const char *nearest = suggest_nearest(word, choices);
    g_autoptr(GString) ending = g_string_new(NULL);
    if (nearest)
        g_string_printf(ending, "; did you mean \"%s\"?", nearest);
    for (int i = 0; !nearest && choices[i]; i++) {
        g_string_append(ending, i == 0 ? "; expected " : choices[i + 1] ? ", " : " or ");
        g_string_append(ending, choices[i]);
    }
    g_strlcat(error->message, ending->str, sizeof error->message);
    return false;
}
