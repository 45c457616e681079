local rules = require "lib.rules"

rules.xna("mrt.outputs", {
  text = "With one to four targets bound, each shader output goes to the target in its slot.",
  evidence = "xna_api",
  source = "Direct3D 9 docs: Output Color Register",
  used_by = "targets=several",
})

rules.xna("mrt.unwritten_slots", {
  text = "A slot that the shader has no output for keeps its contents. Stock effects and sprites write slot 0 "
    .. "only.",
  evidence = "xna_api",
  source = "Direct3D 9 docs: Output Color Register; Microsoft's stock effects, in FNA src/Graphics/Effect/StockEffects",
})

rules.libeasygl("mrt.glsl_outputs", {
  text = "Custom GLSL may write any of the slots, and the others keep their contents.",
})

rules.xna("mrt.replacement", {
  text = "A new set of targets replaces the old one whole, and its order decides the slots.",
  evidence = "xna_il",
  source = "CNA RenderTargetBindingRefreshTests.cpp",
})

rules.xna("mrt.clear", {
  text = "A clear reaches every bound slot, whatever their write masks.",
  evidence = "xna_il",
  source = "CNA RenderTargetMixedUsageRefreshTests.cpp; Direct3D 9 docs: IDirect3DDevice9::Clear",
  used_by = "clear under targets=several",
})

rules.xna("mrt.masks", {
  text = "Each slot has a colour write mask of its own.",
  evidence = "xna_api",
  source = "Direct3D 9 docs: Multiple Render Targets",
  used_by = "write1, write2, write3",
})

rules.easygl("mrt.unequal_masks", {
  text = "Without indexed masks, bound slots whose masks differ are NotSupported, at the bind or when the "
    .. "state changes later. Masks of unused slots do not count.",
})

rules.xna("mrt.blending", {
  text = "The blend state applies in every slot, against that slot's own contents.",
  evidence = "xna_api",
  source = "Direct3D 9 docs: Multiple Render Targets",
})

rules.xna("mrt.depth_from_first", {
  text = "A set of targets uses the depth and stencil of slot 0.",
  evidence = "xna_il",
  source = "CNA RenderTargetMixedUsageRefreshTests.cpp",
})

rules.xna("mrt.own_usage", {
  text = "A bind turns each DiscardContents slot purple, and leaves the others. Depth and stencil follow slot " .. "0.",
  evidence = "xna_il",
  source = "CNA RenderTargetMixedUsageRefreshTests.cpp",
})

rules.easygl("mrt.usage_from_first", {
  text = "The usage of slot 0 decides whether a bind clears the whole set.",
  replaces = "mrt.own_usage",
})

rules.libeasygl("mrt.usage_per_slot", {
  text = "A bind clears each DiscardContents slot, and leaves the others. Depth and stencil follow slot 0.",
  replaces = "mrt.usage_from_first",
})

rules.xna("mrt.finish", {
  text = "Every member of a set that is unbound gets its mips, and can be sampled at once.",
  evidence = "ports",
  source = "FNA src/Graphics/GraphicsDevice.cs",
})

rules.easygl("mrt.multisampled", {
  text = "A set can be multisampled, and every member is resolved when it is unbound.",
})

rules.xna("mrt.cube_faces", {
  text = "A cube face can stand in any slot of a set.",
  evidence = "xna_il",
  source = "CNA RenderTargetMixedUsageRefreshTests.cpp",
})

rules.xna("mrt.mixed_formats", {
  text = "Targets of different formats can be bound together if their pixels are of one size.",
  evidence = "xna_il",
  source = "CNA RenderTargetBindingRefreshTests.cpp; Direct3D 9 docs: Multiple Render Targets",
})

rules.xna("mrt.too_many", {
  text = "More targets than the profile or the context has is NotSupported, and the old binding stays.",
  evidence = "xna_il",
  source = "CNA RenderTargetBindingRefreshTests.cpp",
})

rules.xna("mrt.mismatch", {
  text = "A set with unequal sizes, sample counts or pixel sizes is Argument, and the old binding stays.",
  evidence = "xna_il",
  source = "CNA GraphicsDeviceLossRefreshTests.cpp; CNA RenderTargetBindingRefreshTests.cpp",
})

rules.easygl("mrt.bad_entry", {
  text = "A set with a null entry, or with one resource twice, is Argument, and the old binding stays.",
})

rules.easygl("mrt.foreign", {
  text = "A target of another device is InvalidOperation, and the old binding stays.",
})

rules.easygl("mrt.pending_error", {
  text = "A set of several targets is refused while a GL error is pending, and the old binding stays.",
})
