local rules = require "lib.rules"

rules.xna("blend.factors", {
  text = "Each of the thirteen factors weighs the source or the destination as its name says, for colour and "
    .. "for alpha.",
  evidence = "xna_test",
  source = "MonoGame Tests/Framework/Graphics/BlendStateTest.cs; Direct3D 9 docs: D3DBLEND",
  used_by = "color_source, color_destination, alpha_source, alpha_destination, blend preset",
})

rules.xna("blend.functions", {
  text = "Add, Subtract (source less destination), ReverseSubtract, Min and Max combine the weighed terms, and "
    .. "the result is clamped.",
  evidence = "xna_run",
  source = "CNA tests/reference/xna40/blend-function-one-zero; Direct3D 9 docs: D3DBLENDOP",
  used_by = "blend color_function, blend alpha_function",
})

rules.xna("blend.separate_alpha", {
  text = "Colour and alpha each have factors and a function of their own.",
  evidence = "xna_il",
  source = "CNA GraphicsProfileBlendStateTests.cpp; Direct3D 9 docs: D3DRENDERSTATETYPE",
  used_by = "alpha_source, alpha_destination, blend alpha_function",
})

rules.xna("blend.presets", {
  text = "Opaque replaces, AlphaBlend takes premultiplied colour, NonPremultiplied takes straight colour, and "
    .. "Additive adds the source weighed by its alpha.",
  evidence = "ports",
  source = "FNA src/Graphics/States/BlendState.cs",
  used_by = "blend preset, blend=Additive, display.state flags=Blend",
})

rules.xna("blend.min_max_factors", {
  text = "Min or Max with a factor other than One is NotSupported.",
  evidence = "xna_run",
  source = "CNA tests/reference/xna40/blend-function-one-zero; CNA GraphicsProfileBlendStateTests.cpp",
})

rules.libeasygl("blend.unavailable", {
  text = "A blend state that the context cannot honour is NotSupported, and the old state stays.",
})

rules.xna("blend.blend_factor", {
  text = "The device's BlendFactor is white at first, acts as soon as it is set, and is overwritten by each "
    .. "blend state assigned.",
  evidence = "xna_il",
  source = "CNA GraphicsDeviceEntryStateTests.cpp; MonoGame Tests/Framework/Graphics/GraphicsDeviceTest.cs",
  used_by = "blend_factor, blend factor",
})

rules.xna("blend.write_mask", {
  text = "Draws change only the colour channels of the write mask.",
  evidence = "xna_api",
  source = "Direct3D 9 docs: D3DRENDERSTATETYPE",
  used_by = "blend write",
})

rules.xna("blend.sample_mask", {
  text = "MultiSampleMask picks the samples that a draw may change. It can be set alone, and is overwritten by "
    .. "each blend state assigned.",
  evidence = "xna_il",
  source = "CNA GraphicsDeviceEntryStateTests.cpp; Direct3D 9 docs: D3DRENDERSTATETYPE",
  used_by = "sample_mask",
})

rules.xna("blend.reach", {
  text = "Under Reach, colour and alpha have the same function and factors, but a colour factor may go with "
    .. "its alpha twin, as SourceColor with SourceAlpha. Anything else, and SourceAlphaSaturation as a "
    .. "destination, is NotSupported.",
  evidence = "xna_il",
  source = "CNA GraphicsProfileBlendStateTests.cpp",
})

rules.xna("blend.float_targets", {
  text = "Blending or masking a draw into a float target other than HdrBlendable is NotSupported.",
  evidence = "xna_il",
  source = "CNA GraphicsProfileDrawValidationTests.cpp",
})

rules.easygl("blend.float_slots", {
  text = "In a set of targets, only the masks of the float slots can make a draw NotSupported.",
})
