#include "command.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void command_split(command *into, char *line, int number) {
    *into = (command){.number = number, .verb = strtok(line, " \n")};
    for (char *pair; into->field_count < MAX_FIELDS && (pair = strtok(NULL, " \n"));) {
        char *equals = strchr(pair, '=');
        *equals = '\0';
        into->keys[into->field_count] = pair;
        into->values[into->field_count++] = equals + 1;
    }
}

const char *field(command *from, const char *key, const char *fallback) {
    for (int i = 0; i < from->field_count; i++) {
        if (strcmp(from->keys[i], key) == 0) {
            from->used[i] = true;
            return from->values[i];
        }
    }
    return fallback;
}

bool field_is(command *from, const char *key, const char *fallback, const char *value) {
    return strcmp(field(from, key, fallback), value) == 0;
}

bool field_numbers(command *from, const char *key, float *numbers, int count) {
    const char *at = field(from, key, NULL);
    for (int i = 0; at && i < count; i++) {
        char *end;
        numbers[i] = strtof(at, &end);
        at = end + (*end == ',');
    }
    return at != NULL;
}

int field_choice(command *from, const char *key, const char *fallback, const char *const *names) {
    for (int i = 0; names[i]; i++) {
        if (field_is(from, key, fallback, names[i])) {
            return i;
        }
    }
    return -1;
}

/* The player takes only Color texels and float vertices, so it has no use for the type f16. */
uint8_t *field_data(command *from, const char *key, size_t *size) {
    char *bytes;
    FILE *packed = open_memstream(&bytes, size);
    const char *type = "u8:";
    for (const char *item = field(from, key, ""); *item; item += *item == ',') {
        const char *end = item + strcspn(item, ",");
        if (strncmp(item, "hex:", 4) == 0) {
            for (item += 4; item < end; item += 2) {
                fputc((int)strtol((char[]){item[0], item[1], '\0'}, NULL, 16), packed);
            }
            continue;
        }
        const char *colon = memchr(item, ':', (size_t)(end - item));
        type = colon ? item : type;
        double number = strtod(colon ? colon + 1 : item, NULL);
        float real = (float)number;
        uint32_t whole = type[0] == 'f' ? 0 : (uint32_t)(int64_t)number;
        fwrite(type[0] == 'f' ? (void *)&real : &whole, strtoul(type + 1, NULL, 10) / 8, 1, packed);
        item = end;
    }
    fclose(packed);
    return (uint8_t *)bytes;
}

const char *unused_field(const command *from) {
    for (int i = 0; i < from->field_count; i++) {
        if (!from->used[i]) {
            return from->keys[i];
        }
    }
    return NULL;
}
