uniform sampler2D ez_Texture0;

void main() {
    ez_Output0 = texture2D(ez_Texture0, ez_TexCoord) * ez_Color;
}
