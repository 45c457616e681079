rule("texture.formats", {
  text = "Each surface format has XNA's bit layout. Channels that it lacks sample as 1, but Alpha8 has black "
    .. "for its colour.",
  scope = "xna", evidence = "xna_api",
})
rule("texture.range_and_precision", {
  text = "Signed, wide and float formats keep their sign, range and precision when sampled.",
  scope = "xna", evidence = "xna_api",
})
rule("texture.format_refused", {
  text = "A format that the context lacks, a signed format for a cube, and a signed or compressed one for a "
    .. "volume are NotSupported. No other format is put in their place, and the message names both.",
  scope = "easygl", evidence = "spec",
})
rule("texture.transfers", {
  text = "SetData and GetData move tightly packed texels, top row first, for a whole level or any part of it.",
  scope = "xna", evidence = "xna_api",
})
rule("texture.bad_transfer", {
  text = "A transfer to a missing level is ArgumentOutOfRange. One whose box is empty, leaves the level or "
    .. "splits a block, or whose data has another size, is Argument. Neither changes a texel.",
  scope = "easygl", evidence = "policy",
})
rule("texture.update_order", {
  text = "A write reaches the draws after it and none before it, and changes no other texture or slot.",
  scope = "xna", evidence = "xna_api",
})
rule("texture.mip_chain", {
  text = "A mip chain halves each size, rounding down but not below 1, until all sizes are 1.",
  scope = "xna", evidence = "xna_api",
})
rule("texture.mips_as_written", {
  text = "Each level of a texture holds what was written to it, and zero bytes until then. Levels are never generated.",
  scope = "easygl", evidence = "spec",
})
rule("texture.dxt", {
  text = "DXT blocks decode by the S3TC rules, and GetData returns the very blocks that were written.",
  scope = "xna", evidence = "spec",
})
rule("texture.dxt_fallback", {
  text = "Without S3TC in the driver, DXT textures are decoded on the CPU and behave the same.",
  scope = "easygl", evidence = "spec",
})
rule("texture.cube", {
  text = "A cube has six separate faces, laid out as in Direct3D.",
  scope = "xna", evidence = "xna_api",
})
rule("texture.volume", {
  text = "A volume's slices run front to back along the third texture coordinate.",
  scope = "xna", evidence = "xna_api",
})
rule("texture.null", {
  text = "An empty slot samples as opaque black, for every kind of sampler. Disposing a texture empties its slots.",
  scope = "easygl", evidence = "spec",
})
rule("texture.sizes", {
  text = "A size below 1 is ArgumentOutOfRange, and a DXT size that is no multiple of 4 is Argument.",
  scope = "xna", evidence = "xna_api",
})
rule("texture.limits", {
  text = "HiDef allows 4,096 texels a side for 2D and cube textures and 256 for volumes, at an aspect of up to "
    .. "2,048 to 1. More is NotSupported.",
  scope = "xna", evidence = "xna_api",
})
rule("texture.reach", {
  text = "Reach allows 2,048 texels a side for 2D textures and 512 for cubes, no volumes, and for 2D textures "
    .. "only the formats up to NormalizedByte4.",
  scope = "xna", evidence = "xna_api",
})
rule("texture.reach_npot", {
  text = "Under Reach a size that is no power of two is allowed only for 2D textures without mips or DXT, and "
    .. "only with Clamp.",
  scope = "xna", evidence = "xna_api",
})
rule("texture.npot", {
  text = "Under HiDef a size that is no power of two may wrap and have mips. A context that cannot do so refuses.",
  scope = "easygl", evidence = "spec",
})
