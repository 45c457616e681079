local rules = require "lib.rules"

rules.xna("depth.functions", {
  text = "The depth test compares the incoming depth with the stored one, by any of the eight functions.",
  evidence = "xna_api",
  source = "Direct3D 9 docs: D3DCMPFUNC",
  used_by = "depth_function, display.state flags=DepthTest",
})

rules.xna("depth.write", {
  text = "Depth is stored only for pixels that pass, and only while both the test and writing are on.",
  evidence = "xna_api",
  source = "Direct3D 9 docs: D3DRENDERSTATETYPE; Direct3D 9 docs: Depth Buffers",
  used_by = "depth_write=false, preset=DepthRead",
})

rules.xna("depth.presets", {
  text = "Default tests and writes, DepthRead only tests, and None does neither.",
  evidence = "ports",
  source = "FNA src/Graphics/States/DepthStencilState.cs",
  used_by = "depth_stencil preset",
})

rules.xna("depth.interpolation", {
  text = "A pixel's depth is z over w, and varies linearly across the screen.",
  evidence = "xna_api",
  source = "Direct3D 9 docs: Viewports and Clipping; Direct3D 9 docs: Depth Buffers",
})

rules.xna("depth.clip_range", {
  text = "Clip depth runs from 0 to w, and what lies outside is cut away.",
  evidence = "xna_api",
  source = "Direct3D 9 docs: Viewports and Clipping",
  used_by = "clear depth, viewport depth_range",
})

rules.xna("depth.bias", {
  text = "DepthBias is added to depth, as a share of the range from 0 to 1, whatever the depth format.",
  evidence = "xna_run",
  source = "CNA spikes/xna-pixel-center-spike; Direct3D 9 docs: Depth Bias",
  used_by = "depth_bias",
})

rules.xna("depth.bias_follows_destination", {
  text = "DepthBias keeps its meaning when the destination's depth format changes under it.",
  evidence = "xna_api",
  source = "Direct3D 9 docs: Depth Bias; FNA3D src/FNA3D_Driver_OpenGL.c",
})

rules.xna("depth.slope_bias", {
  text = "SlopeScaleDepthBias adds that many times a triangle's steepest change of depth per pixel.",
  evidence = "xna_api",
  source = "Direct3D 9 docs: Depth Bias",
  used_by = "slope_bias",
})
