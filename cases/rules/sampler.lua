local rules = require "lib.rules"

rules.xna("sampler.filter", {
  text = "Each TextureFilter chooses point or linear separately for minifying, for magnifying and between "
    .. "levels.",
  evidence = "xna_run",
  source = "CNA spikes/xna-pixel-center-spike; Direct3D 9 docs: D3DSAMPLERSTATETYPE",
  used_by = "sampler filter, sampler preset, begin_sprites sampler",
})

rules.xna("sampler.one_level", {
  text = "A texture without mips samples its one level under every filter.",
  evidence = "xna_run",
  source = "CNA spikes/xna-pixel-center-spike",
})

rules.xna("sampler.address", {
  text = "Outside 0 to 1, Wrap repeats, Clamp holds the edge texel and Mirror repeats back and forth, on each "
    .. "axis separately.",
  evidence = "xna_image",
  source = "CNA tools/xna-oracle/scenes/sprite_wrap_quad.scene; Direct3D 9 docs: D3DTEXTUREADDRESS",
  used_by = "address_u, address_v, address_w, sampler preset, begin_sprites sampler",
})

rules.xna("sampler.presets", {
  text = "The six presets set their filter and their address mode on all axes, and every slot starts as "
    .. "LinearWrap.",
  evidence = "ports",
  source = "FNA src/Graphics/States/SamplerState.cs; FNA src/Graphics/SamplerStateCollection.cs",
})

rules.xna("sampler.slots", {
  text = "A sampler state belongs to its slot: it holds for whichever texture is there, and for no other slot.",
  evidence = "xna_run",
  source = "CNA spikes/xna-spritebatch-sampler0-spike; Direct3D 9 docs: D3DSAMPLERSTATETYPE",
  used_by = "sampler slot, bind_texture slot",
})

rules.xna("sampler.slot_range", {
  text = "There are 16 pixel slots and 4 vertex slots. Any other is ArgumentOutOfRange.",
  evidence = "xna_il",
  source = "CNA GraphicsDeviceEntryResourceTests.cpp",
})

rules.xna("sampler.max_mip_level", {
  text = "MaxMipLevel is the finest level that may be sampled.",
  evidence = "xna_api",
  source = "Direct3D 9 docs: D3DSAMPLERSTATETYPE",
  used_by = "max_mip_level",
})

rules.easygl("sampler.max_mip_level_range", {
  text = "MaxMipLevel is read unsigned, and one past the last level means the last.",
})

rules.xna("sampler.lod_bias", {
  text = "MipMapLevelOfDetailBias is added to the level of detail.",
  evidence = "xna_api",
  source = "Direct3D 9 docs: D3DSAMPLERSTATETYPE",
  used_by = "lod_bias",
})

rules.easygl("sampler.ignored_fields", {
  text = "A context without MaxMipLevel, a level-of-detail bias or anisotropy accepts those fields and ignores "
    .. "them.",
})

rules.easygl("sampler.anisotropy", {
  text = "The Anisotropic filter sends MaxAnisotropy to GL, read unsigned and capped at the driver's limit. "
    .. "Every other filter has an anisotropy of 1.",
  used_by = "max_anisotropy, filter=Anisotropic",
})

rules.xna("sampler.float_formats", {
  text = "A draw that samples a float or half-float texture with any filter but Point is NotSupported.",
  evidence = "xna_il",
  source = "CNA GraphicsProfileDrawValidationTests.cpp",
})

rules.xna("sampler.vertex_textures", {
  text = "Under HiDef the vertex stage has four slots of its own, for float and half-float textures; other "
    .. "formats are NotSupported. Reach has no such slot, so any is ArgumentOutOfRange.",
  evidence = "xna_il",
  source = "CNA GraphicsProfileFormatConstructionTests.cpp; CNA GraphicsDeviceEntryResourceTests.cpp",
  used_by = "stage=Vertex",
})
