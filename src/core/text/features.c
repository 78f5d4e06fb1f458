/* Reads a list of OpenType features, such as "tnum, -liga, salt=2". */
#include "core/text/typesetter.h"

#include <string.h>

#define SEPARATORS ", \t"
#define DIGITS "0123456789"
#define TAG_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ" DIGITS

enum {
    MOST_DIGITS = 5
};

/* Returns the end of the feature, or NULL if it is not one. */
static const char *parse_feature(const char *text, FontFeature *feature)
{
    feature->value = *text != '-';
    text += *text == '-' || *text == '+';
    if (strspn(text, TAG_LETTERS) != sizeof feature->tag)
        return NULL;
    memcpy(feature->tag, text, sizeof feature->tag);
    text += sizeof feature->tag;
    if (*text == '=') {
        size_t digits = strspn(++text, DIGITS);
        if (digits == 0 || digits > MOST_DIGITS)
            return NULL;
        for (feature->value = 0; digits-- > 0; text++)
            feature->value = feature->value * 10 + (uint32_t)(*text - '0');
    }
    return !*text || strchr(SEPARATORS, *text) ? text : NULL;
}

const char *dip_features_parse(const char *text, FontFeature *features, size_t *count)
{
    for (*count = 0; *text && *(text += strspn(text, SEPARATORS)); ++*count) {
        FontFeature feature;
        const char *end = parse_feature(text, &feature);
        if (!end)
            return text;
        if (features)
            features[*count] = feature;
        text = end;
    }
    return NULL;
}
