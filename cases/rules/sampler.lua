rule("sampler.filter", {
  text = "Each TextureFilter chooses point or linear separately for minifying, for magnifying and between levels.",
  scope = "xna", evidence = "xna_api",
})
rule("sampler.one_level", {
  text = "A texture without mips samples its one level under every filter.",
  scope = "xna", evidence = "spec",
})
rule("sampler.address", {
  text = "Outside 0 to 1, Wrap repeats, Clamp holds the edge texel and Mirror repeats back and forth, on each "
    .. "axis separately.",
  scope = "xna", evidence = "xna_api",
})
rule("sampler.presets", {
  text = "The six presets set their filter and their address mode on all axes, and every slot starts as LinearWrap.",
  scope = "xna", evidence = "xna_api",
})
rule("sampler.slots", {
  text = "A sampler state belongs to its slot: it holds for whichever texture is there, and for no other slot.",
  scope = "xna", evidence = "xna_api",
})
rule("sampler.slot_range", {
  text = "There are 16 pixel slots and 4 vertex slots. Any other is ArgumentOutOfRange.",
  scope = "xna", evidence = "xna_api",
})
rule("sampler.max_mip_level", {
  text = "MaxMipLevel, read unsigned, is the finest level that may be sampled.",
  scope = "xna", evidence = "spec",
})
rule("sampler.lod_bias", {
  text = "MipMapLevelOfDetailBias is added to the level of detail.",
  scope = "xna", evidence = "spec",
})
rule("sampler.ignored_fields", {
  text = "A context without MaxMipLevel, a level-of-detail bias or anisotropy accepts those fields and ignores them.",
  scope = "easygl", evidence = "spec",
})
rule("sampler.anisotropy", {
  text = "The Anisotropic filter sends MaxAnisotropy to GL, read unsigned and capped at the driver's limit. "
    .. "Every other filter has an anisotropy of 1.",
  scope = "easygl", evidence = "spec",
})
rule("sampler.float_formats", {
  text = "A draw that samples a float or half-float texture with any filter but Point is NotSupported.",
  scope = "xna", evidence = "xna_api",
})
rule("sampler.vertex_textures", {
  text = "Under HiDef the vertex stage has four slots of its own, for float and half-float textures. Other "
    .. "formats, and any use under Reach, are NotSupported.",
  scope = "xna", evidence = "xna_api",
})
