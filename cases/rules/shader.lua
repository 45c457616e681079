local rules = require "lib.rules"

local function documented(id, text, source, used_by)
  rules.xna(id, { text = text, evidence = "xna_api", source = source, used_by = used_by })
end

documented(
  "shader.parameters",
  "A parameter of a compiled effect keeps the value last set, and reaches every shader that uses it. Each effect "
    .. "has values of its own.",
  "Direct3D 9 docs: Parameters; Direct3D 9 docs: Using an Effect",
  "set_parameter values"
)

documented(
  "shader.defaults",
  "A parameter starts with the value that the compiled effect holds for it.",
  "Direct3D 9 docs: Variable Syntax"
)

documented(
  "shader.matrices",
  "A matrix is set and read by rows, and a shader gets one column of it in each register.",
  "Direct3D 9 docs: ID3DXBaseEffect::SetMatrix; Direct3D 9 docs: ID3DXBaseEffect::GetMatrix; "
    .. "Direct3D 9 docs: Per-Component Math Operations"
)

rules.xna("shader.registers", {
  text = "A parameter goes to the registers that each shader's constant table names, with every element of an array in "
    .. "registers of its own. Each stage has its own registers, and a shader's own constants hold for it alone.",
  evidence = "ports",
  source = "MojoShader mojoshader_effects.c; Direct3D 9 docs: Writing HLSL Shaders in Direct3D 9; "
    .. "Direct3D 9 docs: Constant Float Register",
})

rules.xna("shader.passes", {
  text = "Applying a pass of the current technique sets the shaders that the pass has, with the values that the "
    .. "parameters have then. A stage that it has no shader for keeps the one before.",
  evidence = "ports",
  source = "MojoShader mojoshader_effects.c; Direct3D 9 docs: Using an Effect",
  used_by = "apply_effect pass",
})

rules.xna("shader.pass_states", {
  text = "Applying a pass sets the render states that it names. They hold until the game sets a state object.",
  evidence = "ports",
  source = "FNA src/Graphics/Effect/Effect.cs; Direct3D 9 docs: Effect States",
})

rules.xna("shader.samplers", {
  text = "Applying a pass gives each sampler that its shaders use the texture and the states that the sampler names. "
    .. "A sampler that names none reads what the device has in its slot.",
  evidence = "ports",
  source = "FNA src/Graphics/Effect/Effect.cs; MojoShader mojoshader_effects.c",
  used_by = "set_parameter texture",
})

documented(
  "shader.semantics",
  "Vertex elements meet a vertex shader's inputs, and its outputs meet the pixel shader's inputs, by usage and "
    .. "index, whatever their registers and order.",
  "Direct3D 9 docs: Shader model 3 (HLSL reference)",
  "compiled_effect"
)

documented(
  "shader.color_range",
  "In shader model 2, colours that pass between the stages lie from 0 to 1. Texture coordinates are not clamped, "
    .. "and in model 3 nothing is.",
  "Direct3D 9 docs: Input Color Register; Direct3D 9 docs: Texture Coordinate Register; "
    .. "Direct3D 9 docs: ps_3_0 Registers"
)

documented(
  "shader.clip_space",
  "A vertex shader's position has y upwards and a depth from 0 to w, on the back buffer and on a target.",
  "Direct3D 9 docs: Viewports and Clipping"
)

documented(
  "shader.vpos",
  "vPos is the pixel's column and row in the surface, in whole numbers from the top left.",
  "Direct3D 9 docs: ps_3_0 Registers; Direct3D 9 docs: Semantics; Direct3D 10 docs: Coordinate Systems"
)

documented(
  "shader.vface",
  "vFace is negative where a triangle is counterclockwise on screen, and positive where it is clockwise, "
    .. "whatever the cull mode.",
  "Direct3D 9 docs: ps_3_0 Registers"
)

documented(
  "shader.texkill",
  "texkill drops a pixel if x, y or z is below zero, and that pixel writes no colour, depth or stencil.",
  "Direct3D 9 docs: texkill - ps"
)

documented(
  "shader.texldl",
  "texldl samples at the mip level in w, however fast the coordinates change.",
  "Direct3D 9 docs: texldl - ps; Direct3D 9 docs: texldl - vs"
)

documented(
  "shader.depth_output",
  "What a pixel shader writes to oDepth is tested and stored in place of the triangle's depth.",
  "Direct3D 9 docs: Output Depth Register"
)

documented(
  "shader.flow_control",
  "A bool parameter in a b register chooses a branch, and an int parameter in an i register counts a loop.",
  "Direct3D 9 docs: if bool - vs; Direct3D 9 docs: rep - vs"
)
