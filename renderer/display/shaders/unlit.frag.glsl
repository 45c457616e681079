vec4 ezd_fragment(vec2 uv) {
    return ezd_texel(uv) * ezd_Tint;
}
