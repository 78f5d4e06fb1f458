/* The built-in font's accented letters, each a drawn glyph and a mark, and the characters that
 * share another's drawing. built_in_tables.h describes the grid. */
#include "core/text/built_in_tables.h"

/* clang-format off */
static const MarkDrawing marks[MARK_COUNT] = {
    [MARK_NONE] = {ANCHOR_ABOVE, "", NULL},
    [MARK_ACUTE] = {ANCHOR_ABOVE, "M-5 124L16 145", "M-7 158L17 174"},
    [MARK_BREVE] = {ANCHOR_ABOVE, "M-23 144C-21 131-12 125 0 125S21 131 23 144",
                    "M-24 174C-21 163-12 159 0 159S21 163 24 174"},
    [MARK_CAPITAL_TONOS] = {ANCHOR_LEFT, "M-31 130L-36 106", NULL},
    [MARK_CARON] = {ANCHOR_ABOVE, "M-21 144L0 124L21 144", "M-23 174L0 158L23 174"},
    [MARK_CEDILLA] = {ANCHOR_BELOW, "M2-2L-2-17C19-16 19-42-3-42Q-8-42-13-40", NULL},
    [MARK_CIRCUMFLEX] = {ANCHOR_ABOVE, "M-21 124L0 144L21 124", "M-23 158L0 174L23 158"},
    [MARK_COMMA] = {ANCHOR_BELOW, "M3-28Q2-36-4-42", NULL},
    [MARK_DIAERESIS] = {ANCHOR_ABOVE, "M-19 128" DOT "M19 128" DOT, "M-21 161" DOT "M21 161" DOT},
    [MARK_DIAERESIS_TONOS] = {ANCHOR_ABOVE, "M-25 124" DOT "M25 124" DOT "M-1 142L7 162", NULL},
    [MARK_DOT] = {ANCHOR_ABOVE, "M0 128" DOT, "M0 161" DOT},
    [MARK_DOUBLE_ACUTE] = {ANCHOR_ABOVE, "M-20 124L-6 145M14 124L28 145",
                           "M-22 158L-7 174M16 158L31 174"},
    [MARK_GRAVE] = {ANCHOR_ABOVE, "M5 124L-16 145", "M7 158L-17 174"},
    [MARK_MACRON] = {ANCHOR_ABOVE, "M-23 130H23", "M-25 162H25"},
    [MARK_OGONEK] = {ANCHOR_OGONEK, "M0 0C-13-8-20-16-20-26C-20-38-7-42 4-37", NULL},
    [MARK_RING] = {ANCHOR_ABOVE, "M0 122a17 17 0 0 0 0 34a17 17 0 0 0 0-34z",
                   "M0 138a18 18 0 0 0 0 36a18 18 0 0 0 0-36z"},
    [MARK_TILDE] = {ANCHOR_ABOVE, "M-26 127C-23 136-18 140-12 140C-3 140 3 127 12 127"
                                  "C18 127 23 131 26 140",
                    "M-28 160C-25 168-20 172-13 172C-3 172 3 160 13 160C20 160 25 164 28 172"},
    [MARK_TONOS] = {ANCHOR_ABOVE, "M-2 124L7 146", NULL},
    [MARK_TURNED_COMMA] = {ANCHOR_ABOVE, "M-3 125Q-2 137 5 146", NULL},
};

/* The x of each anchor of a base, in the order of MarkAnchor. Zero is the middle of the advance. */
static const struct {
    uint16_t base;
    uint8_t x[ANCHOR_COUNT];
} anchors[] = {
    {'A', {0, 0, 117, 44}},   {'C', {74, 74}},          {'D', {64}},
    {'E', {60, 0, 95, 25}},   {'G', {75, 75}},          {'H', {0, 0, 0, 25}},
    {'I', {0, 0, 46, 17}},    {'J', {68}},              {'K', {0, 65}},
    {'L', {29, 60}},          {'O', {0, 0, 0, 26}},     {'R', {60, 64}},
    {'U', {0, 0, 80}},        {'Y', {0, 0, 0, 12}},     {'a', {0, 0, 86}},
    {'c', {57, 57}},          {'e', {56, 0, 78}},       {'g', {57}},
    {'h', {23}},              {'i', {0, 0, 25}},        {'k', {0, 55}},
    {'l', {23, 31}},          {'r', {45, 23}},          {'t', {0, 46}},
    {'u', {0, 0, 90}},        {0x03A9, {0, 0, 0, 26}},  {0x03B1, {57}},
    {0x03B9, {23}},
};

static const ComposedGlyph glyphs[] = {
    /* NBSP */ {0x00A0, ' ', MARK_NONE},            /* SHY */ {0x00AD, '-', MARK_NONE},
    /* À */ {0x00C0, 'A', MARK_GRAVE},              /* Á */ {0x00C1, 'A', MARK_ACUTE},
    /* Â */ {0x00C2, 'A', MARK_CIRCUMFLEX},         /* Ã */ {0x00C3, 'A', MARK_TILDE},
    /* Ä */ {0x00C4, 'A', MARK_DIAERESIS},          /* Å */ {0x00C5, 'A', MARK_RING},
    /* Ç */ {0x00C7, 'C', MARK_CEDILLA},            /* È */ {0x00C8, 'E', MARK_GRAVE},
    /* É */ {0x00C9, 'E', MARK_ACUTE},              /* Ê */ {0x00CA, 'E', MARK_CIRCUMFLEX},
    /* Ë */ {0x00CB, 'E', MARK_DIAERESIS},          /* Ì */ {0x00CC, 'I', MARK_GRAVE},
    /* Í */ {0x00CD, 'I', MARK_ACUTE},              /* Î */ {0x00CE, 'I', MARK_CIRCUMFLEX},
    /* Ï */ {0x00CF, 'I', MARK_DIAERESIS},          /* Ñ */ {0x00D1, 'N', MARK_TILDE},
    /* Ò */ {0x00D2, 'O', MARK_GRAVE},              /* Ó */ {0x00D3, 'O', MARK_ACUTE},
    /* Ô */ {0x00D4, 'O', MARK_CIRCUMFLEX},         /* Õ */ {0x00D5, 'O', MARK_TILDE},
    /* Ö */ {0x00D6, 'O', MARK_DIAERESIS},          /* Ù */ {0x00D9, 'U', MARK_GRAVE},
    /* Ú */ {0x00DA, 'U', MARK_ACUTE},              /* Û */ {0x00DB, 'U', MARK_CIRCUMFLEX},
    /* Ü */ {0x00DC, 'U', MARK_DIAERESIS},          /* Ý */ {0x00DD, 'Y', MARK_ACUTE},
    /* à */ {0x00E0, 'a', MARK_GRAVE},              /* á */ {0x00E1, 'a', MARK_ACUTE},
    /* â */ {0x00E2, 'a', MARK_CIRCUMFLEX},         /* ã */ {0x00E3, 'a', MARK_TILDE},
    /* ä */ {0x00E4, 'a', MARK_DIAERESIS},          /* å */ {0x00E5, 'a', MARK_RING},
    /* ç */ {0x00E7, 'c', MARK_CEDILLA},            /* è */ {0x00E8, 'e', MARK_GRAVE},
    /* é */ {0x00E9, 'e', MARK_ACUTE},              /* ê */ {0x00EA, 'e', MARK_CIRCUMFLEX},
    /* ë */ {0x00EB, 'e', MARK_DIAERESIS},          /* ì */ {0x00EC, 0x0131, MARK_GRAVE},
    /* í */ {0x00ED, 0x0131, MARK_ACUTE},           /* î */ {0x00EE, 0x0131, MARK_CIRCUMFLEX},
    /* ï */ {0x00EF, 0x0131, MARK_DIAERESIS},       /* ñ */ {0x00F1, 'n', MARK_TILDE},
    /* ò */ {0x00F2, 'o', MARK_GRAVE},              /* ó */ {0x00F3, 'o', MARK_ACUTE},
    /* ô */ {0x00F4, 'o', MARK_CIRCUMFLEX},         /* õ */ {0x00F5, 'o', MARK_TILDE},
    /* ö */ {0x00F6, 'o', MARK_DIAERESIS},          /* ù */ {0x00F9, 'u', MARK_GRAVE},
    /* ú */ {0x00FA, 'u', MARK_ACUTE},              /* û */ {0x00FB, 'u', MARK_CIRCUMFLEX},
    /* ü */ {0x00FC, 'u', MARK_DIAERESIS},          /* ý */ {0x00FD, 'y', MARK_ACUTE},
    /* ÿ */ {0x00FF, 'y', MARK_DIAERESIS},          /* Ā */ {0x0100, 'A', MARK_MACRON},
    /* ā */ {0x0101, 'a', MARK_MACRON},             /* Ă */ {0x0102, 'A', MARK_BREVE},
    /* ă */ {0x0103, 'a', MARK_BREVE},              /* Ą */ {0x0104, 'A', MARK_OGONEK},
    /* ą */ {0x0105, 'a', MARK_OGONEK},             /* Ć */ {0x0106, 'C', MARK_ACUTE},
    /* ć */ {0x0107, 'c', MARK_ACUTE},              /* Ĉ */ {0x0108, 'C', MARK_CIRCUMFLEX},
    /* ĉ */ {0x0109, 'c', MARK_CIRCUMFLEX},         /* Ċ */ {0x010A, 'C', MARK_DOT},
    /* ċ */ {0x010B, 'c', MARK_DOT},                /* Č */ {0x010C, 'C', MARK_CARON},
    /* č */ {0x010D, 'c', MARK_CARON},              /* Ď */ {0x010E, 'D', MARK_CARON},
    /* Đ */ {0x0110, 0x00D0, MARK_NONE},            /* Ē */ {0x0112, 'E', MARK_MACRON},
    /* ē */ {0x0113, 'e', MARK_MACRON},             /* Ĕ */ {0x0114, 'E', MARK_BREVE},
    /* ĕ */ {0x0115, 'e', MARK_BREVE},              /* Ė */ {0x0116, 'E', MARK_DOT},
    /* ė */ {0x0117, 'e', MARK_DOT},                /* Ę */ {0x0118, 'E', MARK_OGONEK},
    /* ę */ {0x0119, 'e', MARK_OGONEK},             /* Ě */ {0x011A, 'E', MARK_CARON},
    /* ě */ {0x011B, 'e', MARK_CARON},              /* Ĝ */ {0x011C, 'G', MARK_CIRCUMFLEX},
    /* ĝ */ {0x011D, 'g', MARK_CIRCUMFLEX},         /* Ğ */ {0x011E, 'G', MARK_BREVE},
    /* ğ */ {0x011F, 'g', MARK_BREVE},              /* Ġ */ {0x0120, 'G', MARK_DOT},
    /* ġ */ {0x0121, 'g', MARK_DOT},                /* Ģ */ {0x0122, 'G', MARK_COMMA},
    /* ģ */ {0x0123, 'g', MARK_TURNED_COMMA},       /* Ĥ */ {0x0124, 'H', MARK_CIRCUMFLEX},
    /* ĥ */ {0x0125, 'h', MARK_CIRCUMFLEX},         /* Ĩ */ {0x0128, 'I', MARK_TILDE},
    /* ĩ */ {0x0129, 0x0131, MARK_TILDE},           /* Ī */ {0x012A, 'I', MARK_MACRON},
    /* ī */ {0x012B, 0x0131, MARK_MACRON},          /* Ĭ */ {0x012C, 'I', MARK_BREVE},
    /* ĭ */ {0x012D, 0x0131, MARK_BREVE},           /* Į */ {0x012E, 'I', MARK_OGONEK},
    /* į */ {0x012F, 'i', MARK_OGONEK},             /* İ */ {0x0130, 'I', MARK_DOT},
    /* Ĵ */ {0x0134, 'J', MARK_CIRCUMFLEX},         /* ĵ */ {0x0135, 0x0237, MARK_CIRCUMFLEX},
    /* Ķ */ {0x0136, 'K', MARK_COMMA},              /* ķ */ {0x0137, 'k', MARK_COMMA},
    /* Ĺ */ {0x0139, 'L', MARK_ACUTE},              /* ĺ */ {0x013A, 'l', MARK_ACUTE},
    /* Ļ */ {0x013B, 'L', MARK_COMMA},              /* ļ */ {0x013C, 'l', MARK_COMMA},
    /* Ń */ {0x0143, 'N', MARK_ACUTE},              /* ń */ {0x0144, 'n', MARK_ACUTE},
    /* Ņ */ {0x0145, 'N', MARK_COMMA},              /* ņ */ {0x0146, 'n', MARK_COMMA},
    /* Ň */ {0x0147, 'N', MARK_CARON},              /* ň */ {0x0148, 'n', MARK_CARON},
    /* Ō */ {0x014C, 'O', MARK_MACRON},             /* ō */ {0x014D, 'o', MARK_MACRON},
    /* Ŏ */ {0x014E, 'O', MARK_BREVE},              /* ŏ */ {0x014F, 'o', MARK_BREVE},
    /* Ő */ {0x0150, 'O', MARK_DOUBLE_ACUTE},       /* ő */ {0x0151, 'o', MARK_DOUBLE_ACUTE},
    /* Ŕ */ {0x0154, 'R', MARK_ACUTE},              /* ŕ */ {0x0155, 'r', MARK_ACUTE},
    /* Ŗ */ {0x0156, 'R', MARK_COMMA},              /* ŗ */ {0x0157, 'r', MARK_COMMA},
    /* Ř */ {0x0158, 'R', MARK_CARON},              /* ř */ {0x0159, 'r', MARK_CARON},
    /* Ś */ {0x015A, 'S', MARK_ACUTE},              /* ś */ {0x015B, 's', MARK_ACUTE},
    /* Ŝ */ {0x015C, 'S', MARK_CIRCUMFLEX},         /* ŝ */ {0x015D, 's', MARK_CIRCUMFLEX},
    /* Ş */ {0x015E, 'S', MARK_CEDILLA},            /* ş */ {0x015F, 's', MARK_CEDILLA},
    /* Š */ {0x0160, 'S', MARK_CARON},              /* š */ {0x0161, 's', MARK_CARON},
    /* Ţ */ {0x0162, 'T', MARK_CEDILLA},            /* ţ */ {0x0163, 't', MARK_CEDILLA},
    /* Ť */ {0x0164, 'T', MARK_CARON},              /* Ũ */ {0x0168, 'U', MARK_TILDE},
    /* ũ */ {0x0169, 'u', MARK_TILDE},              /* Ū */ {0x016A, 'U', MARK_MACRON},
    /* ū */ {0x016B, 'u', MARK_MACRON},             /* Ŭ */ {0x016C, 'U', MARK_BREVE},
    /* ŭ */ {0x016D, 'u', MARK_BREVE},              /* Ů */ {0x016E, 'U', MARK_RING},
    /* ů */ {0x016F, 'u', MARK_RING},               /* Ű */ {0x0170, 'U', MARK_DOUBLE_ACUTE},
    /* ű */ {0x0171, 'u', MARK_DOUBLE_ACUTE},       /* Ų */ {0x0172, 'U', MARK_OGONEK},
    /* ų */ {0x0173, 'u', MARK_OGONEK},             /* Ŵ */ {0x0174, 'W', MARK_CIRCUMFLEX},
    /* ŵ */ {0x0175, 'w', MARK_CIRCUMFLEX},         /* Ŷ */ {0x0176, 'Y', MARK_CIRCUMFLEX},
    /* ŷ */ {0x0177, 'y', MARK_CIRCUMFLEX},         /* Ÿ */ {0x0178, 'Y', MARK_DIAERESIS},
    /* Ź */ {0x0179, 'Z', MARK_ACUTE},              /* ź */ {0x017A, 'z', MARK_ACUTE},
    /* Ż */ {0x017B, 'Z', MARK_DOT},                /* ż */ {0x017C, 'z', MARK_DOT},
    /* Ž */ {0x017D, 'Z', MARK_CARON},              /* ž */ {0x017E, 'z', MARK_CARON},
    /* Ș */ {0x0218, 'S', MARK_COMMA},              /* ș */ {0x0219, 's', MARK_COMMA},
    /* Ț */ {0x021A, 'T', MARK_COMMA},              /* ț */ {0x021B, 't', MARK_COMMA},
    /* Ά */ {0x0386, 'A', MARK_CAPITAL_TONOS},      /* Έ */ {0x0388, 'E', MARK_CAPITAL_TONOS},
    /* Ή */ {0x0389, 'H', MARK_CAPITAL_TONOS},      /* Ί */ {0x038A, 'I', MARK_CAPITAL_TONOS},
    /* Ό */ {0x038C, 'O', MARK_CAPITAL_TONOS},      /* Ύ */ {0x038E, 'Y', MARK_CAPITAL_TONOS},
    /* Ώ */ {0x038F, 0x03A9, MARK_CAPITAL_TONOS},   /* ΐ */ {0x0390, 0x03B9, MARK_DIAERESIS_TONOS},
    /* Α */ {0x0391, 'A', MARK_NONE},               /* Β */ {0x0392, 'B', MARK_NONE},
    /* Ε */ {0x0395, 'E', MARK_NONE},               /* Ζ */ {0x0396, 'Z', MARK_NONE},
    /* Η */ {0x0397, 'H', MARK_NONE},               /* Ι */ {0x0399, 'I', MARK_NONE},
    /* Κ */ {0x039A, 'K', MARK_NONE},               /* Μ */ {0x039C, 'M', MARK_NONE},
    /* Ν */ {0x039D, 'N', MARK_NONE},               /* Ο */ {0x039F, 'O', MARK_NONE},
    /* Ρ */ {0x03A1, 'P', MARK_NONE},               /* Τ */ {0x03A4, 'T', MARK_NONE},
    /* Υ */ {0x03A5, 'Y', MARK_NONE},               /* Χ */ {0x03A7, 'X', MARK_NONE},
    /* Ϊ */ {0x03AA, 'I', MARK_DIAERESIS},          /* Ϋ */ {0x03AB, 'Y', MARK_DIAERESIS},
    /* ά */ {0x03AC, 0x03B1, MARK_TONOS},           /* έ */ {0x03AD, 0x03B5, MARK_TONOS},
    /* ή */ {0x03AE, 0x03B7, MARK_TONOS},           /* ί */ {0x03AF, 0x03B9, MARK_TONOS},
    /* ΰ */ {0x03B0, 0x03C5, MARK_DIAERESIS_TONOS}, /* κ */ {0x03BA, 0x0138, MARK_NONE},
    /* μ */ {0x03BC, 0x00B5, MARK_NONE},            /* ο */ {0x03BF, 'o', MARK_NONE},
    /* ϊ */ {0x03CA, 0x03B9, MARK_DIAERESIS},       /* ϋ */ {0x03CB, 0x03C5, MARK_DIAERESIS},
    /* ό */ {0x03CC, 'o', MARK_TONOS},              /* ύ */ {0x03CD, 0x03C5, MARK_TONOS},
    /* ώ */ {0x03CE, 0x03C9, MARK_TONOS},           /* Ё */ {0x0401, 'E', MARK_DIAERESIS},
    /* Ѕ */ {0x0405, 'S', MARK_NONE},               /* І */ {0x0406, 'I', MARK_NONE},
    /* Ї */ {0x0407, 'I', MARK_DIAERESIS},          /* Ј */ {0x0408, 'J', MARK_NONE},
    /* Ў */ {0x040E, 0x0423, MARK_BREVE},           /* А */ {0x0410, 'A', MARK_NONE},
    /* В */ {0x0412, 'B', MARK_NONE},               /* Г */ {0x0413, 0x0393, MARK_NONE},
    /* Е */ {0x0415, 'E', MARK_NONE},               /* Й */ {0x0419, 0x0418, MARK_BREVE},
    /* К */ {0x041A, 'K', MARK_NONE},               /* М */ {0x041C, 'M', MARK_NONE},
    /* Н */ {0x041D, 'H', MARK_NONE},               /* О */ {0x041E, 'O', MARK_NONE},
    /* П */ {0x041F, 0x03A0, MARK_NONE},            /* Р */ {0x0420, 'P', MARK_NONE},
    /* С */ {0x0421, 'C', MARK_NONE},               /* Т */ {0x0422, 'T', MARK_NONE},
    /* Ф */ {0x0424, 0x03A6, MARK_NONE},            /* Х */ {0x0425, 'X', MARK_NONE},
    /* а */ {0x0430, 'a', MARK_NONE},               /* е */ {0x0435, 'e', MARK_NONE},
    /* й */ {0x0439, 0x0438, MARK_BREVE},           /* к */ {0x043A, 0x0138, MARK_NONE},
    /* о */ {0x043E, 'o', MARK_NONE},               /* р */ {0x0440, 'p', MARK_NONE},
    /* с */ {0x0441, 'c', MARK_NONE},               /* у */ {0x0443, 'y', MARK_NONE},
    /* х */ {0x0445, 'x', MARK_NONE},               /* ё */ {0x0451, 'e', MARK_DIAERESIS},
    /* ѕ */ {0x0455, 's', MARK_NONE},               /* і */ {0x0456, 'i', MARK_NONE},
    /* ї */ {0x0457, 0x0131, MARK_DIAERESIS},       /* ј */ {0x0458, 'j', MARK_NONE},
    /* ў */ {0x045E, 'y', MARK_BREVE},              /* ‐ */ {0x2010, '-', MARK_NONE},
    /* ‑ */ {0x2011, '-', MARK_NONE},               /* NNBSP */ {0x202F, ' ', MARK_NONE},
    /* Ω */ {0x2126, 0x03A9, MARK_NONE},            /* ∆ */ {0x2206, 0x0394, MARK_NONE},
};
/* clang-format on */

const ComposedGlyph *dip_built_in_composed(size_t *count)
{
    *count = sizeof glyphs / sizeof *glyphs;
    return glyphs;
}

const MarkDrawing *dip_built_in_mark(BuiltInMark mark)
{
    return &marks[mark];
}

double dip_built_in_anchor(const DrawnGlyph *base, MarkAnchor anchor)
{
    for (size_t i = 0; i < sizeof anchors / sizeof *anchors; i++) {
        if (anchors[i].base == base->code && anchors[i].x[anchor] != 0)
            return anchors[i].x[anchor];
    }
    return base->advance / 2.0;
}
