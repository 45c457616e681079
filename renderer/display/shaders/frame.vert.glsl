// What every display shader's vertex stage starts with. Its own source follows.
uniform mat4 ezd_Transform;
uniform vec4 ezd_Color;
uniform vec2 ezd_HalfPixel;
uniform bool ezd_VertexColors;
varying vec2 ezd_TexCoord;
varying vec4 ezd_Tint;

vec4 ezd_vertex(vec4 position);

void main() {
    vec4 clip = ezd_vertex(ez_Input1);
    // From GL's pixel centres and clip depth to XNA's.
    gl_Position = vec4(clip.xy + ezd_HalfPixel * clip.w, (clip.z + clip.w) * 0.5, clip.w);
    ezd_TexCoord = ez_Input0.xy;
    ezd_Tint = ezd_VertexColors ? ezd_Color * ez_Input2 : ezd_Color;
}
