#include "cli/command.h"

#include "run/link.h"

#include <stdio.h>

/* GOption knows `-j 4`, but make has taught everyone `-j4`. */
static GStrv split_attached_numbers(int argc, char **argv) {
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    for (int i = 0; i < argc; i++) {
        if (g_str_has_prefix(argv[i], "-j") && g_ascii_isdigit(argv[i][2])) {
            g_strv_builder_add_many(words, "-j", argv[i] + 2, NULL);
        } else {
            g_strv_builder_add(words, argv[i]);
        }
    }
    return g_strv_builder_end(words);
}

GStrv command_parse(const cli_command *self, const GOptionEntry *const *tables, int argc,
                    char **argv, unsigned fewest, unsigned most) {
    g_autofree char *program = g_strconcat("glconform ", self->name, NULL);
    g_autofree char *examples = g_strconcat("Examples:\n", self->examples, NULL);
    g_set_prgname(program);

    g_auto(GStrv) operands = NULL;
    const GOptionEntry remaining[] = {
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &operands, NULL, NULL},
        G_OPTION_ENTRY_NULL};
    g_autoptr(GOptionContext) context = g_option_context_new(self->operands);
    g_option_context_set_summary(context, self->summary);
    g_option_context_set_description(context, examples);
    for (; tables && *tables; tables++) {
        g_option_context_add_main_entries(context, *tables, NULL);
    }
    g_option_context_add_main_entries(context, remaining, NULL);

    g_autoptr(GError) error = NULL;
    g_auto(GStrv) words = split_attached_numbers(argc, argv);
    if (!g_option_context_parse_strv(context, &words, &error)) {
        command_misuse(self, "%s", error->message);
        return NULL;
    }
    if (!operands) {
        operands = g_new0(char *, 1);
    }
    unsigned count = g_strv_length(operands);
    if (count < fewest) {
        command_misuse(self, "%s needs %s", self->name, self->operands);
        return NULL;
    }
    if (count > most) {
        command_misuse(self, "unexpected argument '%s'", operands[most]);
        return NULL;
    }
    return g_steal_pointer(&operands);
}

exit_status command_misuse(const cli_command *self, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    fprintf(stderr, "glconform: %s\nTry 'glconform %s --help'.\n", message, self->name);
    return EXIT_BAD_INPUT;
}

exit_status command_fail(const GError *error) {
    fflush(stdout);
    fprintf(stderr, "glconform: %s\n", error->message);
    return error->domain == PLAYER_ERROR ? EXIT_NO_PLAYER : EXIT_BAD_INPUT;
}
