// What every display shader's fragment stage starts with. Its own source follows.
uniform sampler2D ez_Texture0;
uniform sampler2D ez_Texture1;
uniform bool ezd_Indexed;
uniform bool ezd_Blended;
varying vec2 ezd_TexCoord;
varying vec4 ezd_Tint;

vec4 ezd_texel(vec2 uv) {
    vec4 texel = texture2D(ez_Texture0, uv);
    // The centre of the palette entry, so that all 256 indices are exact.
    vec4 entry = texture2D(ez_Texture1, vec2((texel.a * 255.0 + 0.5) / 256.0));
    return ezd_Indexed ? entry : texel;
}

vec4 ezd_fragment(vec2 uv);

void main() {
    vec4 color = ezd_fragment(ezd_TexCoord);
    if (ezd_Blended) {
        if (color.a <= 0.0) {
            discard;
        }
        // Premultiplied, so that an opaque destination stays opaque.
        color.rgb *= color.a;
    }
    ez_Output0 = color;
}
