rule("depth_format.depth_test", {
  text = "The depth test runs under every depth format but None, whatever planes the window really has.",
  scope = "xna",
  evidence = "spec",
})

rule("depth_format.stencil_test", {
  text = "The stencil test runs under Depth24Stencil8 only.",
  scope = "xna",
  evidence = "spec",
})

rule("depth_format.follows_destination", {
  text = "Which tests run is decided by the destination bound at the time of a draw, with no need to assign "
    .. "state again.",
  scope = "xna",
  evidence = "spec",
})

rule("depth_format.reset", {
  text = "A reset can change the back buffer's depth format from any to any other.",
  scope = "xna",
  evidence = "spec",
})

rule("depth_format.precision", {
  text = "Depth16 cannot tell apart depths that the 24-bit formats can.",
  scope = "xna",
  evidence = "xna_api",
})

rule("depth_format.window_planes", {
  text = "Without multisampling the back buffer keeps the window's 24 depth bits, even under Depth16.",
  scope = "easygl",
  evidence = "spec",
})

rule("depth_format.own_buffer", {
  text = "Each target has depth and stencil of its own, apart from other targets and the back buffer.",
  scope = "xna",
  evidence = "xna_api",
})
