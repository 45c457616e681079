#include "script/serve.h"

#include <math.h>
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static int open_script(void **state) {
    *state = script_new();
    return 0;
}

static int close_script(void **state) {
    script_free(*state);
    return 0;
}

/* Parses `lines` after a device, and returns the arguments of the last. */
static const void *parse(script *parsed, const char *lines) {
    buffer text = {0};
    buffer_format(&text, "device\n%s", lines);
    bool valid = script_parse(parsed, text.data, text.size);
    buffer_free(&text);
    return valid ? script_commands(parsed)[script_command_count(parsed) - 1].args : NULL;
}

static void fields_left_out_hold_their_defaults(void **state) {
    const basic_effect_args *effect = parse(*state, "basic_effect alpha=0.25");
    assert_true(effect->stock.has_alpha && effect->stock.alpha == 0.25F);
    assert_true(!effect->shading.has_specular_power && effect->shading.specular_power == 16);
    assert_true(effect->stock.world[15] == 1 && effect->stock.world[12] == 0);
    assert_int_equal(effect->stock.texture.slot, SCRIPT_NULL);
}

static void flags_and_masks_combine(void **state) {
    const blend_args *blend =
        parse(*state, "blend write=red,Alpha,2 write1= sample_mask=4294967294");
    assert_int_equal(blend->write, 11);
    assert_int_equal(blend->write1, 0);
    assert_int_equal(blend->write2, 15);
    assert_int_equal(blend->sample_mask, -2);
}

static void layouts_place_their_elements(void **state) {
    const vertex_buffer_args *created = parse(
        *state,
        "vertex_buffer id=v layout=Color:Color@20,Position:Vector3@0,TextureCoordinate1:Short2");
    script_layout layout = created->declaration.layout;
    assert_int_equal(layout.count, 3);
    assert_int_equal(layout.items[2].offset, 12);
    assert_int_equal(layout.items[2].usage_index, 1);
    assert_int_equal(script_stride(&created->declaration), 24);
}

static void data_packs_little_endian(void **state) {
    static const char text[] =
        "7,s8:-1,u16:258,s16:-2,hex:0aFf,3,f32:1,f16:1,-2,65504,1e-7,0.3333333,1e6";
    static const uint8_t expected[] = {7,    0xff, 2,    1,    0xfe, 0xff, 0x0a, 0xff, 3,
                                       0,    0,    0,    0x80, 0x3f, 0,    0x3c, 0,    0xc0,
                                       0xff, 0x7b, 0x02, 0,    0x55, 0x35, 0,    0x7c};
    script_data data;
    assert_true(script_parse_data(*state, text, strlen(text), &data));
    assert_int_equal(data.size, sizeof expected);
    assert_memory_equal(data.bytes, expected, sizeof expected);
}

static void text_survives_quoting(void **state) {
    static const char text[] = "a \"b\", \\ c\n\r\tend\\";
    buffer line = {0};
    buffer_add_text(&line, "custom_effect id=e fragment=\"\",");
    script_write_text(&line, text, strlen(text));
    const custom_effect_args *effect = parse(*state, line.data);
    buffer_free(&line);
    assert_int_equal(effect->fragment.count, 2);
    assert_string_equal(effect->fragment.items[0], "");
    assert_string_equal(effect->fragment.items[1], text);
}

static void any_float_survives_writing(void **state) {
    buffer line = {0};
    uint32_t bits = 1;
    for (int i = 0; i < 50000; i++) {
        bits = bits * 1664525 + 1013904223;
        float value;
        memcpy(&value, &bits, sizeof value);
        value = i % 2 ? value : (float)(int32_t)bits / 0x1p28F;
        buffer_truncate(&line, 0);
        buffer_add_text(&line, "rasterizer depth_bias=");
        script_write_number(&line, value);
        float read = ((const rasterizer_args *)parse(*state, line.data))->depth_bias;
        assert_true(read == value || (isnan(read) && isnan(value)));
    }
    buffer_free(&line);
}

static void names_get_slots_in_order(void **state) {
    buffer lines = {0};
    for (int i = 0; i < 1000; i++) {
        buffer_format(&lines, "target id=t%d size=1,1\r\n\n# comment\n", i);
    }
    buffer_add_text(&lines, "set_targets targets=t999,null,t17");
    const set_targets_args *set = parse(*state, lines.data);
    buffer_free(&lines);
    assert_int_equal(script_command_count(*state), 1002);
    assert_int_equal(set->targets.items[0].slot, 999);
    assert_int_equal(set->targets.items[1].slot, SCRIPT_NULL);
    assert_int_equal(set->targets.items[2].slot, 17);
    assert_null(parse(*state, "set_targets targets=t17"));
}

static void mistakes_name_their_cause(void **state) {
    static const char *const mistakes[][2] = {
        {"claer", "line 2: unknown verb 'claer'"},
        {"clear colour=1", "clear has no field 'colour'; it has options, color"},
        {"clear color", "'color' is not key=value"},
        {"clear color=1,2,3", "clear: color: takes 4 values, not 3"},
        {"clear color=1,2,3,4,", "takes 4 values, not 5"},
        {"clear color=1,2,3,256", "'256' is not a whole number from 0 to 255"},
        {"clear color=1,2,3,4 stencil=1", "add options"},
        {"clear options=Target depth=1x", "'1x' is not a number"},
        {"clear options=1 options=2", "given twice"},
        {"scissor", "rect is required"},
        {"scissor rect=0,0,1,0.5", "'0.5' is not a whole number"},
        {"scissor rect=0,0,1,4294967295", "not a whole number"},
        {"rasterizer fill=Lines", "'Lines' is not one of Solid, WireFrame"},
        {"rasterizer scissor_test=1", "not true or false"},
        {"device", "device must be the first command"},
        {"bind_texture texture=t", "no earlier command has id=t"},
        {"query id=q\nbind_texture texture=q",
         "line 3: bind_texture: texture: 'q' is of kind query"},
        {"query id=q\nquery id=q", "'q' is taken"},
        {"index_buffer id=i indices=65536", "does not fit in 16 bits"},
        {"texture id=t size=1,1 data=hex:abc", "pairs of hex digits"},
        {"texture id=t size=1,1 data=u64:1", "'u64' is not u8"},
        {"read_calls name=\"open", "no closing quote"},
        {"read_calls name=\"a\"b", "follows the closing quote"},
        {"read_calls name=\"\\q\"", "unknown escape"},
    };
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++) {
        assert_null(parse(*state, mistakes[i][0]));
        if (!strstr(script_error(*state), mistakes[i][1])) {
            fail_msg("'%s' gave: %s", mistakes[i][0], script_error(*state));
        }
    }
}

static void echo(void *player, const player_request *request, buffer *out) {
    (void)player;
    reply_values(out, script_command_count(request->script), "trace=%d bands=%d", request->trace,
                 request->bands);
    reply_refused(out, 1, XNA_ERROR_ARGUMENT, "two\nlines");
}

static void requests_are_answered_with_their_id(void **state) {
    static const char *const exchanges[][2] = {
        {"script 7 bands\ndevice\npresent\nend\n",
         "values 2 trace=0 bands=1\nrefused 1 Argument two lines\ndone 7\n"},
        {"script 8\nwhat\nend\n", "error 0 line 1: unknown verb 'what'\ndone 8\n"},
        {"script 9\nend\n", "error 0 the script is empty\ndone 9\n"},
    };
    for (size_t i = 0; i < sizeof exchanges / sizeof *exchanges; i++) {
        buffer out = {0};
        serve_request(echo, NULL, *state, exchanges[i][0], strlen(exchanges[i][0]), &out);
        assert_string_equal(out.data, exchanges[i][1]);
        buffer_free(&out);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fields_left_out_hold_their_defaults),
        cmocka_unit_test(flags_and_masks_combine),
        cmocka_unit_test(layouts_place_their_elements),
        cmocka_unit_test(data_packs_little_endian),
        cmocka_unit_test(text_survives_quoting),
        cmocka_unit_test(any_float_survives_writing),
        cmocka_unit_test(names_get_slots_in_order),
        cmocka_unit_test(mistakes_name_their_cause),
        cmocka_unit_test(requests_are_answered_with_their_id),
    };
    return cmocka_run_group_tests(tests, open_script, close_script);
}
