/* Which rules a run is held to, and how a renderer with GL's pixel centres is judged. */
#include "tests/cli/installation.h"

#define RULE(id, fields) "rule('" id "', { text = 'T.', evidence = 'spec', " fields " })\n"
#define OWN " --cases own"

static void write_families(void) {
    write_file("own/rules.lua",
               RULE("all", "scope = 'xna', source = 'Page 7'") RULE("purple", "scope = 'xna'")
                   RULE("black", "scope = 'easygl', replaces = 'purple'")
                       RULE("policy", "scope = 'libeasygl'"));
    write_case("own/a.lua", "rule = 'all'", 7, "expect_pixels { color = RED }");
    write_case("own/b.lua", "rule = 'purple'", 7, RIGHT_7);
    write_case("own/c.lua", "rule = { 'all', 'black' }", 7, RIGHT_7);
    write_case("own/d.lua", "rule = 'policy'", 7, RIGHT_7);
}

static void a_family_keeps_the_rules_that_it_does_not_replace(G_GNUC_UNUSED void **state) {
    write_families();
    assert_string_equal(glconform(0, "list --scope xna" OWN), "a.it\nb.it\n");
    assert_string_equal(glconform(0, "list --scope easygl" OWN), "a.it\nc.it\n");
    assert_string_equal(glconform(0, "list" OWN), "a.it\nc.it\nd.it\n");
    assert_holds(glconform(0, "show b.it" OWN), "scope xna");
}

static void only_a_wider_rule_can_be_replaced(G_GNUC_UNUSED void **state) {
    write_families();
    write_file("own/rules.lua",
               RULE("all", "scope = 'easygl'") RULE("purple", "scope = 'xna', replaces = 'all'"));
    assert_holds(glconform(2, "list" OWN), "rules.lua:2: rule purple: replaces 'all'");
}

static void a_failure_shows_its_source(G_GNUC_UNUSED void **state) {
    write_families();
    assert_holds(glconform(1, "run --driver reference" OWN),
                 "Page 7 (a specification; not run on XNA)");
}

static void the_greeting_gives_the_default_scope(G_GNUC_UNUSED void **state) {
    write_families();
    write_file("greeter",
               "printf 'glconform-player 1\\nname N\\nprofile n\\nscope xna\\nverbs device\\n"
               "capabilities\\nready\\n'\n"
               "while read -r word; do [ \"$word\" != end ] || echo done 1; done\n");
    glconform(1, "run --player 'sh greeter'" OWN);
    assert_string_equal(cells(), "a.it@n,Skip\nb.it@n,Skip\n");
    glconform(1, "run --player 'sh greeter' --scope easygl" OWN);
    assert_string_equal(cells(), "a.it@n,Skip\nc.it@n,Skip\n");
}

/* Each script is fine on libeasygl. */
static void the_reference_is_strict_as_xna(G_GNUC_UNUSED void **state) {
    static const char *const scripts[][2] = {
        {"vertex_buffer { id = 'v', layout = 'Position:Vector2', data = ('\\0'):rep(24) }"
         " index_buffer { id = 'i', indices = { 0, 1, 2 } } bind_vertices { buffers = 'v' }"
         " bind_indices { buffer = 'i' } basic_effect {} draw_indexed { count = 1 } " RIGHT_7,
         "XNA does not define an index outside min_index and vertex_count"},
        {"present {} " RIGHT_7, "actual 68,34,136,255"},
        {"target { id = 't', size = { 1, 1 } } expect_pixels { from = 't', color = TRANSPARENT }",
         "actual 90,90,90,90"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(scripts); i++) {
        write_case("own/a.lua", "", 7, scripts[i][0]);
        glconform(0, "run --driver reference" OWN);
        assert_holds(glconform(1, "run --driver reference --scope xna" OWN), scripts[i][1]);
    }
}

/* Green rises by 16 with each pixel, so half a pixel shows, and so does a twentieth of the green.
 */
static void gl_centres_fail_only_the_rules_about_them(G_GNUC_UNUSED void **state) {
    write_file("own/rules.lua",
               RULE("centre", "scope = 'xna'") RULE("shade", "scope = 'xna', any_centre = true"));
    write_file(
        "own/a.lua",
        "for _, name in ipairs { 'centre', 'shade' } do case(name, { rule = name }, function()\n"
        "  local layout, green = 'Position:Vector2,Color:Color', { 0, 192, 0, 255 }\n"
        "  device { size = { 4, 4 } }\n"
        "  basic_effect { vertex_color = true, diffuse = { 1, 1, 1 } }\n"
        "  draw_user { count = 1, layout = layout, data = vertices(layout,\n"
        "    { { -3, 3, BLACK }, { 3, 3, green }, { -3, -30, BLACK } }) }\n"
        "  expect_pixels { color = function(x) return { 0, 64 + 16 * x, 0, 255 } end }\n"
        "end) end\n");
    glconform(0, "run --player " FAULTY_REFERENCE OWN);
    glconform(1, "run --player '" FAULTY_REFERENCE " gl_centres'" OWN);
    assert_string_equal(cells(), "a.centre@reference,Fail\na.shade@reference,Pass\n");
    assert_holds(
        glconform(1, "run a.shade --player '" FAULTY_REFERENCE " gl_centres_and_dimmer'" OWN),
        "even with GL's pixel centres");

    /* The reference cannot play this variation, whose verb here only sets the default blend. */
    write_file("host.sh", "sed -u 's/^disturb_gl$/blend/' | " FAULTY_REFERENCE
                          " gl_centres | sed -u 's/^verbs /verbs disturb_gl /'\n");
    glconform(0, "run a.shade --player 'sh host.sh' --scope libeasygl --vary host" OWN);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_family_keeps_the_rules_that_it_does_not_replace),
        TEST(only_a_wider_rule_can_be_replaced),
        TEST(a_failure_shows_its_source),
        TEST(the_greeting_gives_the_default_scope),
        TEST(the_reference_is_strict_as_xna),
        TEST(gl_centres_fail_only_the_rules_about_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
