rule("raster.pixel_centre", {
  text = "Pixel centres lie at whole coordinates of the viewport, as in Direct3D 9.",
  scope = "xna",
  evidence = "xna_image",
})

rule("raster.fill_rule", {
  text = "A pixel centre on a top or left edge is drawn, and one on a bottom or right edge is not, so "
    .. "neighbours neither overlap nor leave gaps.",
  scope = "xna",
  evidence = "spec",
})

rule("raster.multisampled_centre", {
  text = "A multisampled target has its pixel centres at halves, as in GL. A multisampled back buffer keeps "
    .. "XNA's.",
  scope = "easygl",
  evidence = "spec",
})

rule("raster.culling", {
  text = "The cull mode names the winding, as seen on screen, that is not drawn.",
  scope = "xna",
  evidence = "xna_image",
})

rule("raster.strip_winding", {
  text = "Every triangle of a strip counts as having the winding of the first.",
  scope = "xna",
  evidence = "xna_api",
})

rule("raster.clipping", {
  text = "Geometry is cut to the view volume before the divide by w, so nothing behind the eye or beside the "
    .. "viewport shows.",
  scope = "xna",
  evidence = "xna_api",
})

rule("raster.interpolation", {
  text = "Vertex colours are interpolated with perspective, at the pixel centre.",
  scope = "xna",
  evidence = "xna_api",
})

rule("raster.lines_and_points", {
  text = "Lines and points are one pixel wide, follow the pixel centres of triangles, and are never culled.",
  scope = "easygl",
  evidence = "spec",
})

rule("raster.multisample_toggle", {
  text = "On desktop GL, turning MultiSampleAntiAlias off makes edges hard. Elsewhere it changes nothing.",
  scope = "easygl",
  evidence = "spec",
})
