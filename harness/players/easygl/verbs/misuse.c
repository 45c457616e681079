/* Verbs that reach what an orderly game does not: bad arguments, and a second device. */
#include "players/easygl/session.h"

#include <stdlib.h>
#include <string.h>

PLAY(spoil) {
    s->spoil = args;
    return PLAYED;
}

static bool is_one_of(const char *name, const char *const *names) {
    while (*names && strcmp(name, *names) != 0) {
        names++;
    }
    return *names;
}

/* Only what the handlers pass on without looking at it may be spoiled. */
static bool spoil_field(const script_field *field, int number, void *value) {
    static const char *const pointers[] = {"data", "text", "name", "values", "bones", NULL};
    if (field->type == SCRIPT_CHOICE && !strstr(field->values->name, "preset")) {
        memcpy(value, &number, sizeof number);
        return true;
    }
    if (is_one_of(field->name, pointers)) {
        memcpy(value, &(const void *){NULL}, sizeof(void *));
        return true;
    }
    return false;
}

ez_status session_play_spoiled(session *s, const script_command *command, verb_player *play) {
    const spoil_args *spoil = s->spoil;
    s->spoil = NULL;
    const script_verb *verb = script_verb_of(command->verb);
    const script_field *field = script_find_field(verb, spoil->field, strlen(spoil->field));
    char *args = memcpy(checked_realloc(NULL, verb->args_size + 1), command->args, verb->args_size);
    bool spoiled = field && !strstr(verb->name, "display") &&
                   spoil_field(field, spoil->value, args + field->offset);
    ez_status status = spoiled ? play(s, args)
                               : session_fail(s, "%s has no field \"%s\" that can be spoiled",
                                              verb->name, spoil->field);
    free(args);
    return status;
}

ez_status session_provide_foreign_device(session *s) {
    const ez_device_desc desc = {ez_device_profile(s->device), s->presentation};
    return s->foreign_device ? PLAYED
                             : ez_device_create(s->rig->context, &desc, &s->foreign_device);
}

PLAY(switch_device) {
    EZ_TRY(session_provide_foreign_device(s));
    ez_device *other = s->foreign_device;
    s->foreign_device = s->device;
    s->device = other;
    s->unnamed_effect = NULL; /* it must stay applied on its own device */
    return PLAYED;
}

static int number_of(const session *s, const void *object) {
    for (int slot = 0; object && slot < s->slot_count; slot++) {
        if (s->slots[slot].object == object) {
            return slot + 1;
        }
    }
    return object ? -1 : 0;
}

PLAY(read_bindings) {
    ez_texture *texture;
    EZ_TRY(ez_get_texture(s->device, args->slot, &texture));
    ez_sampler_state sampler;
    EZ_TRY(ez_get_sampler(s->device, args->slot, &sampler));
    ez_vertex_binding streams[EZ_MAX_STREAMS];
    int count = ez_get_vertex_buffers(s->device, streams);
    ez_vertex_binding stream = args->slot < count ? streams[args->slot] : (ez_vertex_binding){0};
    reply_values(s->out, s->command,
                 "streams=%d stream=%d,%d,%d,%d indices=%d texture=%d filter=%s max_anisotropy=%d",
                 count, number_of(s, stream.buffer), stream.vertex_offset,
                 stream.instance_frequency, stream.buffer ? ez_buffer_stride(stream.buffer) : 0,
                 number_of(s, ez_get_index_buffer(s->device)), number_of(s, texture),
                 script_enum_text(&xna_filter_enum, sampler.filter), sampler.max_anisotropy);
    return PLAYED;
}

const verb_handler misuse_handlers[] = {
    HANDLER(spoil),
    HANDLER(switch_device),
    HANDLER(read_bindings),
    {0},
};
