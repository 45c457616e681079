rule("blend.factors", {
  text = "Each of the thirteen factors weighs the source or the destination as its name says, for colour and "
    .. "for alpha.",
  scope = "xna",
  evidence = "spec",
})

rule("blend.functions", {
  text = "Add, Subtract (source less destination), ReverseSubtract, Min and Max combine the weighed terms, and "
    .. "the result is clamped.",
  scope = "xna",
  evidence = "spec",
})

rule("blend.separate_alpha", {
  text = "Colour and alpha each have factors and a function of their own.",
  scope = "xna",
  evidence = "spec",
})

rule("blend.presets", {
  text = "Opaque replaces, AlphaBlend takes premultiplied colour, NonPremultiplied takes straight colour, and "
    .. "Additive adds the source weighed by its alpha.",
  scope = "xna",
  evidence = "spec",
})

rule("blend.min_max_factors", {
  text = "Min or Max with a factor other than One is NotSupported.",
  scope = "xna",
  evidence = "spec",
})

rule("blend.unavailable", {
  text = "A blend state that the context cannot honour is NotSupported, and the old state stays.",
  scope = "easygl",
  evidence = "policy",
})

rule("blend.blend_factor", {
  text = "The device's BlendFactor is white at first, acts as soon as it is set, and is overwritten by each "
    .. "blend state assigned.",
  scope = "xna",
  evidence = "spec",
})

rule("blend.write_mask", {
  text = "Draws change only the colour channels of the write mask.",
  scope = "xna",
  evidence = "spec",
})

rule("blend.sample_mask", {
  text = "MultiSampleMask picks the samples that a draw may change. It can be set alone, and is overwritten by "
    .. "each blend state assigned.",
  scope = "xna",
  evidence = "spec",
})

rule("blend.reach", {
  text = "Reach has neither separate alpha blending nor SourceAlphaSaturation as a destination: both are "
    .. "NotSupported.",
  scope = "xna",
  evidence = "spec",
})

rule("blend.float_targets", {
  text = "Blending or masking a draw into a float target other than HdrBlendable is NotSupported.",
  scope = "xna",
  evidence = "spec",
})
