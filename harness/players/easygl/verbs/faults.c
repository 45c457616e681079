/* Verbs that reach what an orderly game on a sound driver does not. */
#include "players/easygl/heap.h"
#include "players/easygl/session.h"

#include <easygl/display.h>

#include <stdlib.h>
#include <string.h>

PLAY(raise_gl_error) {
    guard_raise_error(s->rig->guard, args->out_of_memory);
    return PLAYED;
}

PLAY(reject_framebuffer) {
    guard_reject_framebuffer(s->rig->guard, args->nth);
    return PLAYED;
}

PLAY(pretend) {
    guard_pretend(s->rig->guard, args);
    s->pretended = true;
    return PLAYED;
}

PLAY(disturb_gl) {
    guard_disturb(s->rig->guard);
    ez_context_forget_state(s->rig->context);
    return PLAYED;
}

PLAY(fail_allocations) {
    s->failing = args;
    return PLAYED;
}

PLAY(spoil) {
    s->spoil = args;
    return PLAYED;
}

static bool take_spoil(session *s, const char *part) {
    bool named = s->spoil && strcmp(s->spoil->field, part) == 0;
    if (named) {
        s->spoil = NULL;
    }
    return named;
}

int session_number(session *s, const char *part, int honest) {
    const spoil_args *spoil = s->spoil;
    return take_spoil(s, part) ? spoil->value : honest;
}

int session_length(session *s, int honest) {
    return s->spoil && s->spoil->value <= honest ? session_number(s, "length", honest) : honest;
}

const void *session_pointer(session *s, const char *part, const void *honest) {
    return take_spoil(s, part) ? NULL : honest;
}

static bool is_one_of(const char *name, const char *const *names) {
    while (*names && strcmp(name, *names) != 0) {
        names++;
    }
    return *names;
}

/* Only what the handlers pass on without looking at it may be spoiled. */
static void spoil_field(session *s, const script_field *field, char *args) {
    static const char *const pointers[] = {"data", "text", "name", "values", "bones", NULL};
    if (field->type == SCRIPT_CHOICE && !strstr(field->values->name, "preset")) {
        memcpy(args + field->offset, &s->spoil->value, sizeof(int));
        s->spoil = NULL;
    } else if (is_one_of(field->name, pointers)) {
        memcpy(args + field->offset, &(const void *){NULL}, sizeof(void *));
        s->spoil = NULL;
    }
}

static ez_status play_spoiled(session *s, const script_command *command, verb_player *play) {
    const spoil_args *spoil = s->spoil;
    const script_verb *verb = script_verb_of(command->verb);
    const script_field *field = script_find_field(verb, spoil->field, strlen(spoil->field));
    char *args = memcpy(checked_realloc(NULL, verb->args_size), command->args, verb->args_size);
    /* The display layer trusts its pointers. */
    if (field && (field->type == SCRIPT_CHOICE || !strstr(verb->name, "display"))) {
        spoil_field(s, field, args);
    }
    ez_status status = play(s, args);
    free(args);
    return s->spoil ? session_fail(s, "%s has no field \"%s\" that can be spoiled", verb->name,
                                   spoil->field)
                    : status;
}

static ez_status play_failing(session *s, const script_command *command, verb_player *play) {
    const fail_allocations_args *failing = s->failing;
    s->failing = NULL;
    size_t replied = s->out->size;
    for (int nth = failing->has_nth ? failing->nth : 1;; nth++) {
        heap_fail_nth(nth);
        ez_status status = play(s, command->args);
        bool failed = heap_stop_failing();
        if (failed && status.code != EZ_OUT_OF_MEMORY) {
            buffer_truncate(s->out, replied);
            return session_fail(s, "allocation %d failed, and the renderer did not say OutOfMemory",
                                nth);
        }
        if (!failed || failing->has_nth) {
            return status;
        }
        buffer_truncate(s->out, replied);
    }
}

ez_status session_play(session *s, const script_command *command, verb_player *play) {
    if (s->spoil) {
        return play_spoiled(s, command, play);
    }
    return s->failing ? play_failing(s, command, play) : play(s, command->args);
}

PLAY(second_context) {
    ez_context_desc desc = rig_context_desc(s->rig);
    desc.identity = session_number(s, "identity", desc.identity);
    if (!session_pointer(s, "loader", &desc)) {
        desc.get_proc_address = NULL;
    }
    ez_context *context;
    EZ_TRY(ez_context_create(&desc, &context));
    ez_device *device;
    ez_status status =
        args->device ? ez_device_create(context, &ez_device_defaults, &device) : PLAYED;
    ez_context_destroy(context);
    ez_context_forget_state(s->rig->context);
    return status;
}

PLAY(destroy_nothing) {
    ez_buffer_destroy(NULL);
    ez_context_destroy(NULL);
    ez_device_destroy(NULL);
    ez_effect_destroy(NULL);
    ez_font_destroy(NULL);
    ez_query_destroy(NULL);
    ez_sprite_batch_destroy(NULL);
    ez_texture_destroy(NULL);
    ezd_destroy(NULL);
    return PLAYED;
}

const verb_handler fault_handlers[] = {
    HANDLER(raise_gl_error), HANDLER(reject_framebuffer), HANDLER(pretend),
    HANDLER(disturb_gl),     HANDLER(fail_allocations),   HANDLER(spoil),
    HANDLER(second_context), HANDLER(destroy_nothing),    {0},
};
