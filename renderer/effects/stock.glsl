// What both stages of the stock effects share. effects.h numbers the constants.
#define TRANSFORM mat4(ez_Constants[1], ez_Constants[2], ez_Constants[3], ez_Constants[4])
#define DIFFUSE ez_Constants[5]
#define FOG_VECTOR ez_Constants[6]
#define FOG_COLOR ez_Constants[7].rgb
#define VARIANT ez_Constants[8]
#define EMISSIVE ez_Constants[9].rgb
#define ENVIRONMENT_AMOUNT ez_Constants[9].w
#define SPECULAR ez_Constants[10].rgb
#define SPECULAR_POWER ez_Constants[10].w
#define EYE ez_Constants[11].xyz
#define FRESNEL ez_Constants[11].w
#define WORLD(column) ez_Constants[12 + column]
#define NORMAL(column) ez_Constants[15 + column].xyz
#define LIGHT_DIRECTION(light) ez_Constants[18 + 3 * light].xyz
#define LIGHT_DIFFUSE(light) ez_Constants[19 + 3 * light].rgb
#define LIGHT_SPECULAR(light) ez_Constants[20 + 3 * light].rgb

varying vec4 v_color;
varying float v_fog;
#ifdef TEXTURED
varying vec2 v_uv;
#endif
#ifdef DUAL_TEXTURE
varying vec2 v_uv2;
#endif
#ifdef ENVIRONMENT_MAP
varying vec4 v_reflection; // w: how much of it shows
#elif defined(VERTEX_LIT)
varying vec3 v_highlight;
#endif
#ifdef PIXEL_LIT
varying vec3 v_position;
varying vec3 v_normal;
#endif

#if defined(VERTEX_LIT) || defined(PIXEL_LIT)
// GLSL leaves normalize and pow undefined at zero.
const float TINY = 1e-30;

vec3 unit(vec3 v) {
    return v * inversesqrt(max(dot(v, v), TINY));
}

float power(float base, float exponent) {
    return pow(max(base, TINY), exponent);
}

void add_light(vec3 direction, vec3 light_diffuse, vec3 light_specular, vec3 normal, vec3 to_eye,
               inout vec3 diffuse, inout vec3 highlight) {
    float facing = -dot(direction, normal);
    float alignment = facing < 0.0 ? 0.0 : dot(unit(to_eye - direction), normal);
    diffuse += max(facing, 0.0) * light_diffuse;
    highlight += power(alignment, SPECULAR_POWER) * light_specular;
}

// Both vectors have unit length.
vec4 shade(vec3 normal, vec3 to_eye, out vec3 highlight) {
    vec3 diffuse = vec3(0.0);
    highlight = vec3(0.0);
    add_light(LIGHT_DIRECTION(0), LIGHT_DIFFUSE(0), LIGHT_SPECULAR(0), normal, to_eye, diffuse, highlight);
    add_light(LIGHT_DIRECTION(1), LIGHT_DIFFUSE(1), LIGHT_SPECULAR(1), normal, to_eye, diffuse, highlight);
    add_light(LIGHT_DIRECTION(2), LIGHT_DIFFUSE(2), LIGHT_SPECULAR(2), normal, to_eye, diffuse, highlight);
    highlight *= SPECULAR;
    return vec4(DIFFUSE.rgb * diffuse + EMISSIVE, DIFFUSE.a);
}
#endif
