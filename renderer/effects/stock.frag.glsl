#ifdef TEXTURED
uniform sampler2D ez_Texture0;
#endif
#ifdef DUAL_TEXTURE
uniform sampler2D ez_Texture1;
#endif
#ifdef ENVIRONMENT_MAP
uniform samplerCube ez_Texture1;
#endif

void main() {
    vec4 color = v_color;
#ifdef TEXTURED
    color *= texture2D(ez_Texture0, v_uv);
#endif

#if defined(ALPHA_TEST)
    // VARIANT says whether to keep an alpha below, at or above the reference, which is in w.
    float excess = color.a - VARIANT.w;
    const float HALF_STEP = 0.5 / 255.0;
    if ((excess < -HALF_STEP ? VARIANT.x : excess < HALF_STEP ? VARIANT.y : VARIANT.z) == 0.0) {
        discard;
    }
#elif defined(DUAL_TEXTURE)
    color *= vec4(2.0, 2.0, 2.0, 1.0) * texture2D(ez_Texture1, v_uv2);
#elif defined(ENVIRONMENT_MAP)
    vec4 environment = textureCube(ez_Texture1, v_reflection.xyz) * color.a;
    color.rgb = mix(color.rgb, environment.rgb, v_reflection.w) + VARIANT.rgb * environment.a;
#elif defined(VERTEX_LIT)
    color.rgb += v_highlight * color.a;
#elif defined(PIXEL_LIT)
    vec3 highlight;
    color *= shade(unit(v_normal), unit(EYE - v_position), highlight);
    color.rgb += highlight * color.a;
#endif

    ez_Output0 = vec4(mix(color.rgb, FOG_COLOR * color.a, v_fog), color.a);
}
