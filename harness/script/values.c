/* Parses the value of one field. */
#include "script/parser.h"

#include <ctype.h>

enum {
    MAX_NAME_LENGTH = 64,
    MAX_ELEMENT_OFFSET = 1 << 16
};

/* Parses one comma-separated item into the C type of an item. */
typedef bool item_parser(script *parsed, const script_field *field, span text, void *item);

static bool int_item(script *parsed, const script_field *field, span text, void *item) {
    bool may_be_unsigned = field->type == SCRIPT_BITS || field->type == SCRIPT_INTS;
    long long value;
    if (!parse_integer(parsed, text, INT32_MIN, may_be_unsigned ? UINT32_MAX : INT32_MAX, &value)) {
        return false;
    }
    *(int *)item = (int)(uint32_t)value;
    return true;
}

static bool byte_item(script *parsed, const script_field *field, span text, void *item) {
    (void)field;
    long long value;
    if (!parse_integer(parsed, text, 0, UINT8_MAX, &value)) {
        return false;
    }
    *(uint8_t *)item = (uint8_t)value;
    return true;
}

static bool float_item(script *parsed, const script_field *field, span text, void *item) {
    (void)field;
    return parse_float(parsed, text, item);
}

static bool bool_item(script *parsed, const script_field *field, span text, void *item) {
    (void)field;
    *(bool *)item = span_is(text, "true");
    return *(bool *)item || span_is(text, "false") ||
           parser_fail(parsed, "'%.*s' is not true or false", SPAN_TEXT(text));
}

static bool parse_choice(script *parsed, const script_enum *values, span text, int *value) {
    const script_enum_value *found = script_enum_find(values, text.start, text.length);
    if (!found) {
        parser_fail(parsed, "'%.*s' is not one of ", SPAN_TEXT(text));
        script_enum_list(values, &parsed->error);
        return false;
    }
    *value = found->value;
    return true;
}

static bool choice_item(script *parsed, const script_field *field, span text, void *item) {
    return parse_choice(parsed, field->values, text, item);
}

static bool reference_item(script *parsed, const script_field *field, span text, void *item) {
    if (span_is(text, "null")) {
        *(script_name *)item = (script_name){SCRIPT_NULL, "null"};
        return true;
    }
    int slot = parser_find_name(parsed, text);
    if (slot == SCRIPT_NULL) {
        return parser_fail(parsed, "no earlier command has id=%.*s", SPAN_TEXT(text));
    }
    const named_resource *resource = (const named_resource *)parsed->names.data + slot;
    if (*field->kinds && !list_has_word(field->kinds, resource->kind)) {
        return parser_fail(parsed, "'%s' is of kind %s, and this takes: %s", resource->text,
                           resource->kind, field->kinds);
    }
    *(script_name *)item = (script_name){slot, resource->text};
    return true;
}

static bool new_item(script *parsed, const script_field *field, span text, void *item) {
    bool valid = text.length > 0 && text.length <= MAX_NAME_LENGTH && !span_is(text, "null");
    for (size_t i = 0; valid && i < text.length; i++) {
        char c = text.start[i];
        valid = isalnum((unsigned char)c) || c == '_' || c == '-' || c == '.';
    }
    if (!valid) {
        return parser_fail(parsed, "'%.*s' is not a name: use up to %d letters, digits, _, - and .",
                           SPAN_TEXT(text), MAX_NAME_LENGTH);
    }
    if (parser_find_name(parsed, text) != SCRIPT_NULL) {
        return parser_fail(parsed, "the name '%.*s' is taken", SPAN_TEXT(text));
    }
    parsed->created = (named_resource){parser_keep(parsed, text.start, text.length), field->kinds};
    *(script_name *)item = (script_name){script_name_count(parsed), parsed->created.text};
    return true;
}

/* Usage[index]:Format[@offset]. An offset that was left out stays negative. */
static bool element_item(script *parsed, const script_field *field, span text, void *item) {
    (void)field;
    span usage, format, offset = text;
    next_item(&offset, ':', &usage);
    if (!next_item(&offset, '@', &format)) {
        return parser_fail(parsed, "'%.*s' is not Usage:Format", SPAN_TEXT(text));
    }
    span index = {usage.start + usage.length, 0};
    while (usage.length && isdigit((unsigned char)usage.start[usage.length - 1])) {
        usage.length--, index.start--, index.length++;
    }
    int usage_value, format_value;
    long long index_value = 0, offset_value = -1;
    if (!parse_choice(parsed, &xna_element_usage_enum, usage, &usage_value) ||
        !parse_choice(parsed, &xna_element_format_enum, format, &format_value) ||
        (index.length && !parse_integer(parsed, index, 0, UINT8_MAX, &index_value)) ||
        (offset.start && !parse_integer(parsed, offset, 0, MAX_ELEMENT_OFFSET, &offset_value))) {
        return false;
    }
    *(script_element *)item =
        (script_element){usage_value, (int)index_value, format_value, (int)offset_value};
    return true;
}

enum {
    ANY_COUNT
};

static const struct {
    item_parser *parse;
    size_t item_size;
    size_t count;
} shapes[SCRIPT_TYPE_COUNT] = {
    [SCRIPT_BOOL] = {bool_item, sizeof(bool), 1},
    [SCRIPT_INT] = {int_item, sizeof(int), 1},
    [SCRIPT_BITS] = {int_item, sizeof(int), 1},
    [SCRIPT_INT2] = {int_item, sizeof(int), 2},
    [SCRIPT_INT3] = {int_item, sizeof(int), 3},
    [SCRIPT_RECT] = {int_item, sizeof(int), 4},
    [SCRIPT_COLOR] = {byte_item, 1, 4},
    [SCRIPT_FLOAT] = {float_item, sizeof(float), 1},
    [SCRIPT_VEC2] = {float_item, sizeof(float), 2},
    [SCRIPT_VEC3] = {float_item, sizeof(float), 3},
    [SCRIPT_VEC4] = {float_item, sizeof(float), 4},
    [SCRIPT_MATRIX] = {float_item, sizeof(float), 16},
    [SCRIPT_CHOICE] = {choice_item, sizeof(int), 1},
    [SCRIPT_NEW] = {new_item, sizeof(script_name), 1},
    [SCRIPT_REF] = {reference_item, sizeof(script_name), 1},
    [SCRIPT_INTS] = {int_item, sizeof(int), ANY_COUNT},
    [SCRIPT_FLOATS] = {float_item, sizeof(float), ANY_COUNT},
    [SCRIPT_CHOICES] = {choice_item, sizeof(int), ANY_COUNT},
    [SCRIPT_REFS] = {reference_item, sizeof(script_name), ANY_COUNT},
    [SCRIPT_LAYOUT] = {element_item, sizeof(script_element), ANY_COUNT},
};

static bool parse_vector(script *parsed, const script_field *field, span text, char *value) {
    size_t wanted = shapes[field->type].count, count = 0;
    for (span rest = items_of(text), item; next_item(&rest, ',', &item); count++) {
        if (count < wanted &&
            !shapes[field->type].parse(parsed, field, item,
                                       value + count * shapes[field->type].item_size)) {
            return false;
        }
    }
    return count == wanted ||
           parser_fail(parsed, "takes %zu value%s, not %zu", wanted, wanted == 1 ? "" : "s", count);
}

/* Every list type starts with the same two members. */
static void *keep_list(script *parsed, size_t item_size, void *value) {
    void *items = parser_keep(parsed, parsed->scratch.data, parsed->scratch.size);
    script_ints list = {items, parsed->scratch.size / item_size};
    memcpy(value, &list, sizeof list);
    return items;
}

static void place_elements(script_layout *layout, script_element *elements) {
    static const int sizes[] = {4, 8, 12, 16, 4, 4, 4, 8, 4, 8, 4, 8};
    int next = 0;
    for (size_t i = 0; i < layout->count; i++) {
        elements[i].offset = elements[i].offset < 0 ? next : elements[i].offset;
        next = elements[i].offset + sizes[elements[i].format];
        layout->size = next > layout->size ? next : layout->size;
    }
}

static bool parse_list(script *parsed, const script_field *field, span text, void *value) {
    size_t item_size = shapes[field->type].item_size;
    for (span rest = items_of(text), item; next_item(&rest, ',', &item);) {
        if (!shapes[field->type].parse(parsed, field, item,
                                       buffer_extend(&parsed->scratch, item_size))) {
            return false;
        }
    }
    void *items = keep_list(parsed, item_size, value);
    if (field->type == SCRIPT_LAYOUT) {
        place_elements(value, items);
    }
    return true;
}

static bool parse_texts(script *parsed, span rest, script_texts *texts) {
    while (rest.length) {
        if (parsed->scratch.size) {
            if (rest.start[0] != ',') {
                return parser_fail(parsed, "'%.*s' follows the closing quote", SPAN_TEXT(rest));
            }
            rest.start++, rest.length--;
        }
        const char *text;
        if (!parse_text(parsed, &rest, &text)) {
            return false;
        }
        buffer_add(&parsed->scratch, &text, sizeof text);
    }
    keep_list(parsed, sizeof(const char *), texts);
    return true;
}

static bool parse_one_text(script *parsed, span text, const char **value) {
    script_texts texts = {0};
    if (!parse_texts(parsed, text, &texts)) {
        return false;
    }
    if (texts.count != 1) {
        return parser_fail(parsed, "takes one text, not %zu", texts.count);
    }
    *value = texts.items[0];
    return true;
}

static bool parse_set(script *parsed, const script_field *field, span text, int *value) {
    *value = 0;
    for (span rest = items_of(text), item; next_item(&rest, ',', &item);) {
        bool named = item.length && isalpha((unsigned char)item.start[0]);
        int bits = 0;
        if (!(named ? choice_item : int_item)(parsed, field, item, &bits)) {
            return false;
        }
        *value |= bits;
    }
    return true;
}

bool parse_value(script *parsed, const script_field *field, span text, void *value) {
    buffer_truncate(&parsed->scratch, 0);
    switch (field->type) {
    case SCRIPT_TEXT:
        return parse_one_text(parsed, text, value);
    case SCRIPT_TEXTS:
        return parse_texts(parsed, text, value);
    case SCRIPT_DATA:
        return script_parse_data(parsed, text.start, text.length, value);
    case SCRIPT_SET:
        return parse_set(parsed, field, text, value);
    default:
        return shapes[field->type].count == ANY_COUNT ? parse_list(parsed, field, text, value)
                                                      : parse_vector(parsed, field, text, value);
    }
}
