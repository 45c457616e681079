local rules = require "lib.rules"

rules.xna("texture.formats", {
  text = "Each surface format has XNA's bit layout. Channels that it lacks sample as 1, but Alpha8 has black "
    .. "for its colour.",
  evidence = "xna_run",
  source = "CNA tools/xna-oracle/reference/format-expansion; Direct3D 9 docs: D3DFORMAT",
  used_by = "texture format, texture_cube format, texture_3d format, target format, target_cube format, "
    .. "display.texture palette, display.text",
})

rules.xna("texture.range_and_precision", {
  text = "Signed, wide and float formats keep their sign, range and precision when sampled.",
  evidence = "xna_api",
  source = "Direct3D 9 docs: D3DFORMAT",
})

rules.xna("texture.format_shapes", {
  text = "A signed format for a cube, and a signed or compressed one for a volume, are NotSupported.",
  evidence = "xna_il",
  source = "CNA GraphicsProfileFormatConstructionTests.cpp; CNA spikes/xna-pixel-center-spike",
})

rules.easygl("texture.format_refused", {
  text = "A format that the context lacks is NotSupported. No other format is put in its place, and the "
    .. "message names the format and the kind of texture.",
})

rules.xna("texture.transfers", {
  text = "SetData and GetData move tightly packed texels, top row first, for a whole level or any part of it.",
  evidence = "xna_test",
  source = "MonoGame Tests/Framework/Graphics/Texture2DTest.cs",
  used_by = "set_texture_data, read_texture_data",
})

rules.xna("texture.bad_region", {
  text = "A transfer with an empty array is ArgumentNull. One whose box is empty or leaves the level, or whose "
    .. "data has another size, is Argument. Neither changes a texel.",
  evidence = "xna_run",
  source = "FNA issue 780; MonoGame issue 5260; MonoGame Tests/Framework/Graphics/Texture2DTest.cs",
})

rules.xna("texture.dxt_snap", {
  text = "A DXT rectangle snaps to whole blocks: its corner rounds down, and its size rounds up.",
  evidence = "xna_test",
  source = "MonoGame Tests/Framework/Graphics/Texture2DNonVisualTest.cs; MonoGame issue 5557",
})

rules.libeasygl("texture.bad_transfer", {
  text = "A transfer to a missing level is ArgumentOutOfRange, and one whose box splits a block or overflows is "
    .. "Argument. Neither changes a texel.",
  replaces = "texture.dxt_snap",
})

rules.xna("texture.update_order", {
  text = "A write reaches the draws after it and none before it, and changes no other texture or slot.",
  evidence = "ports",
  source = "CNA TextureDataBindingContractTests.cpp",
})

rules.xna("texture.write_in_slot", {
  text = "Writing to a texture that is in a sampler slot is InvalidOperation.",
  evidence = "xna_il",
  source = "CNA TextureDataBindingContractTests.cpp",
})

rules.easygl("texture.written_while_sampled", {
  text = "A texture can be written while it is in a sampler slot.",
  replaces = "texture.write_in_slot",
})

rules.xna("texture.mip_chain", {
  text = "A mip chain halves each size, rounding down but not below 1, until all sizes are 1.",
  evidence = "xna_il",
  source = "CNA GraphicsProfileBoundaryTests.cpp; MonoGame Tests/Framework/Graphics/Texture2DTest.cs",
})

rules.easygl("texture.mips_as_written", {
  text = "Each level of a texture holds what was written to it, and zero bytes until then. Levels are never "
    .. "generated.",
  used_by = "set_texture_data level",
})

rules.xna("texture.dxt", {
  text = "DXT blocks decode by the S3TC rules, and GetData returns the very blocks that were written.",
  evidence = "xna_test",
  source = "MonoGame Tests/Framework/Graphics/Texture2DNonVisualTest.cs; Direct3D 9 docs: Opaque and 1-Bit "
    .. "Alpha Textures",
  used_by = "format=Dxt1, format=Dxt3, format=Dxt5",
})

rules.easygl("texture.dxt_fallback", {
  text = "Without S3TC in the driver, DXT textures are decoded on the CPU and behave the same.",
})

rules.xna("texture.cube", {
  text = "A cube has six separate faces, laid out as in Direct3D.",
  evidence = "xna_api",
  source = "Direct3D 9 docs: Cubic Environment Mapping",
  used_by = "texture_cube, target_cube",
})

rules.xna("texture.volume", {
  text = "A volume's slices run front to back along the third texture coordinate.",
  evidence = "xna_api",
  source = "Direct3D 9 docs: Volume Texture Resources",
  used_by = "texture_3d",
})

rules.easygl("texture.null", {
  text = "An empty slot samples as opaque black, for every kind of sampler. Disposing a texture empties its "
    .. "slots.",
})

rules.xna("texture.sizes", {
  text = "A size below 1 is ArgumentOutOfRange, and a DXT size that is no multiple of 4 is Argument.",
  evidence = "xna_run",
  source = "FNA issue 802; MonoGame Tests/Framework/Graphics/Texture3DNonVisualTest.cs",
})

rules.xna("texture.limits", {
  text = "HiDef allows 4,096 texels a side for 2D and cube textures and 256 for volumes, at an aspect of up to "
    .. "2,048 to 1. More is NotSupported.",
  evidence = "xna_il",
  source = "CNA GraphicsProfileBoundaryTests.cpp",
})

rules.xna("texture.reach", {
  text = "Reach allows 2,048 texels a side for 2D textures and 512 for cubes, no volumes, and for 2D textures "
    .. "only the formats up to NormalizedByte4.",
  evidence = "xna_run",
  source = "CNA spikes/xna-pixel-center-spike; CNA GraphicsProfileBoundaryTests.cpp",
})

rules.xna("texture.reach_cubes", {
  text = "Under Reach a cube has one of the formats from Color to Dxt5. Any other is NotSupported.",
  evidence = "xna_run",
  source = "CNA spikes/xna-pixel-center-spike",
})

rules.easygl("texture.reach_cubes_as_hidef", {
  text = "Under Reach a cube can have any format that it can have under HiDef.",
  replaces = "texture.reach_cubes",
})

rules.xna("texture.reach_npot", {
  text = "Under Reach a size that is no power of two is allowed only for 2D textures without mips or DXT, and "
    .. "only with Clamp.",
  evidence = "xna_il",
  source = "CNA GraphicsProfileBoundaryTests.cpp; CNA GraphicsProfileDrawValidationTests.cpp",
})

rules.xna("texture.npot", {
  text = "Under HiDef a size that is no power of two may wrap and have mips. A context that cannot do so "
    .. "refuses.",
  evidence = "xna_il",
  source = "CNA GraphicsProfileBoundaryTests.cpp; CNA GraphicsProfileDrawValidationTests.cpp",
})

rules.easygl("texture.npot_refused", {
  text = "On a context that can neither wrap such a size nor give it mips, both are NotSupported.",
})
