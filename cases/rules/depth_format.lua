local rules = require "lib.rules"

rules.xna("depth_format.depth_test", {
  text = "The depth test runs under every depth format but None, whatever planes the window really has.",
  evidence = "xna_api",
  source = "Direct3D 9 docs: Depth Buffers; CNA BackBufferDepthStencilContractTests.cpp",
  used_by = "depth_format",
})

rules.xna("depth_format.stencil_test", {
  text = "The stencil test runs under Depth24Stencil8 only.",
  evidence = "xna_api",
  source = "Direct3D 9 docs: D3DFORMAT; CNA BackBufferDepthStencilContractTests.cpp",
  used_by = "stencil_test=true",
})

rules.xna("depth_format.follows_destination", {
  text = "Which tests run is decided by the destination bound at the time of a draw, with no need to assign "
    .. "state again.",
  evidence = "ports",
  source = "CNA modules/graphics/src/Xna/GraphicsDevice.cpp",
})

rules.xna("depth_format.reset", {
  text = "A reset can change the back buffer's depth format from any to any other.",
  evidence = "ports",
  source = "CNA modules/graphics/src/Xna/GraphicsDevice.cpp",
  used_by = "reset depth_format",
})

rules.xna("depth_format.precision", {
  text = "The 24-bit formats tell apart depths that 16 bits cannot.",
  evidence = "xna_api",
  source = "Direct3D 9 docs: D3DFORMAT",
})

rules.easygl("depth_format.sixteen_bits", {
  text = "A Depth16 target has no more than 16 bits.",
})

rules.easygl("depth_format.window_planes", {
  text = "Without multisampling the back buffer keeps the window's 24 depth bits, even under Depth16.",
})

rules.xna("depth_format.own_buffer", {
  text = "Each target has depth and stencil of its own, apart from other targets and the back buffer.",
  evidence = "xna_il",
  source = "CNA RenderTargetMixedUsageRefreshTests.cpp",
})
