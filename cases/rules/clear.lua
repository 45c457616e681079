local rules = require "lib.rules"

rules.xna("clear.whole_target", {
  text = "A clear covers the whole target, whatever the viewport and scissor, and both still hold afterwards.",
  evidence = "xna_il",
  source = "CNA GraphicsDeviceEntryFrameTests.cpp; MonoGame Tests/Framework/Graphics/ViewportTest.cs",
  used_by = "clear under scissor_test=true, set_targets under scissor_test=true, disturb_gl",
})

rules.xna("clear.aspects", {
  text = "A clear sets the aspects that it names, of colour, depth and stencil, and no others.",
  evidence = "xna_api",
  source = "Direct3D 9 docs: IDirect3DDevice9::Clear",
  used_by = "clear options, display.clear_framebuffer flags=Depth",
})

rules.xna("clear.write_masks", {
  text = "No colour, depth or stencil write mask holds back a clear, and each still holds afterwards.",
  evidence = "xna_api",
  source = "Direct3D 9 docs: D3DRENDERSTATETYPE (D3DRS_COLORWRITEENABLE)",
  used_by = "clear under write, clear under depth_write=false, clear under preset=DepthRead, "
    .. "clear under stencil_write_mask, set_targets under write, set_targets under depth_write=false, "
    .. "set_targets under preset=DepthRead, set_targets under stencil_write_mask, disturb_gl",
})

rules.xna("clear.no_tests", {
  text = "A clear is neither blended nor put to the depth or stencil test.",
  evidence = "xna_api",
  source = "Direct3D 9 docs: IDirect3DDevice9::Clear",
  used_by = "clear under stencil_test=true, clear under depth_function",
})

rules.xna("clear.color_overload", {
  text = "Given only a colour, a clear resets every aspect there is: depth to 1 and stencil to 0.",
  evidence = "xna_il",
  source = "CNA GraphicsDeviceEntryFrameTests.cpp",
})

rules.easygl("clear.float_overload", {
  text = "Given only four floats, a clear sets colour alone, and does not round it to bytes.",
})

rules.easygl("clear.color_depth_overload", {
  text = "Given a colour and a depth, a clear names those two aspects.",
})

rules.xna("clear.vector_overload", {
  text = "A colour given as a vector with options is first clamped and rounded to bytes.",
  evidence = "ports",
  source = "CNA modules/graphics/src/Xna/GraphicsDevice.cpp",
})

rules.easygl("clear.unknown_options", {
  text = "Option bits that name no aspect mean nothing.",
})

rules.xna("clear.missing_aspect", {
  text = "Naming an aspect that the destination's depth format lacks is InvalidOperation, and nothing is "
    .. "cleared.",
  evidence = "xna_il",
  source = "CNA GraphicsDeviceEntryFrameTests.cpp; Direct3D 9 docs: IDirect3DDevice9::Clear",
})

rules.easygl("clear.depth_range", {
  text = "A clear depth outside 0 to 1 becomes the nearer end, and NaN becomes 0.",
})

rules.easygl("clear.stencil_range", {
  text = "Any stencil value is accepted for a clear, and its low eight bits are stored.",
})
