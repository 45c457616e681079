#include "run/centres.h"

#include "run/attempt.h"

struct centre_check {
    GMutex lock;
    player_link *probe; /* until the player has been asked */
    player_link *reference;
    bool has_gl_centres;
};

centre_check *centre_check_new(const player_link *player, player_link *reference) {
    centre_check *check = g_new0(centre_check, 1);
    g_mutex_init(&check->lock);
    check->probe = link_twin(player);
    check->reference = reference;
    return check;
}

void centre_check_free(centre_check *check) {
    if (check) {
        link_free(check->probe);
        link_free(check->reference);
        g_mutex_clear(&check->lock);
        g_free(check);
    }
}

/* A square from 0.25 to 1.25 holds the centre of pixel 0,0 in GL, and that of pixel 1,1 in XNA. */
static bool draws_with_gl_centres(player_link *player, const greeting *hello) {
    static const script_verb_id used[] = {VERB_clear, VERB_basic_effect, VERB_draw_user,
                                          VERB_read_pixels};
    for (size_t i = 0; i < G_N_ELEMENTS(used); i++) {
        if (!script_verb_set_has(&hello->verbs, used[i])) {
            return false;
        }
    }
    static const uint8_t first_pixel_only[] = {255, 255, 255, 255, 0, 0, 0, 255,
                                               0,   0,   0,   255, 0, 0, 0, 255};
    g_autoptr(GString) script_text = g_string_new(
        "device size=2,2\nclear color=0,0,0,255\nbasic_effect vertex_color=true\n"
        "draw_user primitive=TriangleStrip count=2 layout=Position:Vector3,Color:Color "
        "data=f32:-0.75,0.75,0,hex:ffffffff,f32:0.25,0.75,0,hex:ffffffff,"
        "f32:-0.75,-0.25,0,hex:ffffffff,f32:0.25,-0.25,0,hex:ffffffff\nread_pixels\n");
    const reply *answer = link_play(player, script_text, NULL, NULL);
    const record *seen = answer ? reply_find(answer, RECORD_PIXELS, 5) : NULL;
    return seen && seen->size == sizeof first_pixel_only &&
           memcmp(reply_data(answer, seen), first_pixel_only, seen->size) == 0;
}

/* Under multisampling the reference's band is too wide to judge by. */
static bool allows_either_centre(const suite_case *which) {
    bool allows = which->rules[0] && !(which->needs & CAN(MSAA));
    for (const suite_rule *const *rule = which->rules; *rule; rule++) {
        allows &= (*rule)->any_centre;
    }
    return allows;
}

static bool has_wrong_picture(const verdict *judged) {
    bool wrong = false;
    for (guint i = 0; judged->findings && i < judged->findings->len; i++) {
        wrong |= ((const finding *)judged->findings->pdata[i])->diff != NULL;
    }
    return wrong;
}

static bool reference_admits(player_link *reference, const suite_case *which,
                             const case_plan *plan) {
    const greeting *hello = link_greet(reference, NULL);
    g_auto(verdict) lack = {0};
    return hello && judge_can_play(which, plan, hello, &lack);
}

/* A variation changes no picture, and may use commands that the reference lacks. */
static reply *draw_on_reference(player_link *reference, const built_case *built,
                                const char *flags) {
    const reply *drawn = link_play(reference, built_case_plain_plan(built)->script, flags, NULL);
    return !drawn                ? NULL
           : built->varied.plain ? varied_reply_renumber(&built->varied, drawn)
                                 : reply_copy(drawn);
}

void centre_check_rejudge(centre_check *check, const built_case *built, const greeting *player,
                          const reply *answer, golden_store *goldens, verdict *judged) {
    if (!allows_either_centre(built->which) || !has_wrong_picture(judged)) {
        return;
    }
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&check->lock);
    if (check->probe) {
        check->has_gl_centres = draws_with_gl_centres(check->probe, player);
        g_clear_pointer(&check->probe, link_free);
    }
    if (!check->has_gl_centres ||
        !reference_admits(check->reference, built->which, built_case_plain_plan(built))) {
        return;
    }
    g_autoptr(reply) xna = draw_on_reference(check->reference, built, "bands");
    g_autoptr(reply) gl =
        xna ? draw_on_reference(check->reference, built, "bands gl_centres") : NULL;
    if (gl) {
        verdict_clear(judged);
        judge_with_gl_centres(built->plan, player, answer, goldens, xna, gl, judged);
    }
}
