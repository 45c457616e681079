void main() {
    gl_Position = mat4(ez_Constants[1], ez_Constants[2], ez_Constants[3], ez_Constants[4]) * ez_Input0;
    ez_Color = ez_Input1;
    ez_TexCoord = ez_Input2.xy;
}
