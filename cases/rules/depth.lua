rule("depth.functions", {
  text = "The depth test compares the incoming depth with the stored one, by any of the eight functions.",
  scope = "xna",
  evidence = "spec",
})

rule("depth.write", {
  text = "Depth is stored only for pixels that pass, and only while both the test and writing are on.",
  scope = "xna",
  evidence = "spec",
})

rule("depth.presets", {
  text = "Default tests and writes, DepthRead only tests, and None does neither.",
  scope = "xna",
  evidence = "spec",
})

rule("depth.interpolation", {
  text = "A pixel's depth is z over w, and varies linearly across the screen.",
  scope = "xna",
  evidence = "xna_api",
})

rule("depth.clip_range", {
  text = "Clip depth runs from 0 to w, and what lies outside is cut away.",
  scope = "xna",
  evidence = "spec",
})

rule("depth.bias", {
  text = "DepthBias is added to depth, as a share of the range from 0 to 1, whatever the depth format.",
  scope = "xna",
  evidence = "spec",
})

rule("depth.bias_follows_destination", {
  text = "DepthBias keeps its meaning when the destination's depth format changes under it.",
  scope = "xna",
  evidence = "spec",
})

rule("depth.slope_bias", {
  text = "SlopeScaleDepthBias adds that many times a triangle's steepest change of depth per pixel.",
  scope = "xna",
  evidence = "spec",
})
