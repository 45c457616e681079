rule("wireframe.edges", {
  text = "WireFrame draws the three edges of each triangle and leaves its inside alone.",
  scope = "xna",
  evidence = "spec",
})

rule("wireframe.still_triangles", {
  text = "Wireframe triangles are culled, clipped, biased and stencilled just as solid ones are.",
  scope = "xna",
  evidence = "spec",
})

rule("wireframe.refused", {
  text = "Without a native polygon mode, drawing wireframe triangles is NotSupported. It is never imitated "
    .. "with lines.",
  scope = "easygl",
  evidence = "spec",
})

rule("wireframe.triangles_only", {
  text = "The fill mode does not affect lines, points or clears.",
  scope = "xna",
  evidence = "spec",
})
