local rules = require "lib.rules"

rules.xna("raster.pixel_centre", {
  text = "Pixel centres lie at whole coordinates of the viewport, as in Direct3D 9.",
  evidence = "xna_image",
  source = "CNA tools/xna-oracle/scenes/colored3d.scene; CNA spikes/xna-pixel-center-spike",
  any_centre = false,
  used_by = rules.DRAWS .. ", display.create",
})

rules.xna("raster.fill_rule", {
  text = "A pixel centre on a top or left edge is drawn, and one on a bottom or right edge is not, so "
    .. "neighbours neither overlap nor leave gaps.",
  evidence = "xna_run",
  source = "CNA spikes/xna-pixel-center-spike; Direct3D 9 docs: Rasterization Rules",
  any_centre = false,
})

rules.xna("raster.sample_centre", {
  text = "Pixel centres lie at whole coordinates under multisampling too, so a quad over the whole viewport "
    .. "covers half of the first row and column.",
  evidence = "xna_run",
  source = "CNA spikes/xna-msaa-pixel-center-spike",
  any_centre = false,
})

rules.easygl("raster.multisampled_centre", {
  text = "A multisampled target has its pixel centres at halves, as in GL. A multisampled back buffer keeps "
    .. "XNA's.",
  replaces = "raster.sample_centre",
  any_centre = false,
})

rules.xna("raster.culling", {
  text = "The cull mode names the winding, as seen on screen, that is not drawn.",
  evidence = "xna_image",
  source = "CNA tools/xna-oracle/scenes/cullmode_cwface_quad.scene",
  used_by = "rasterizer preset, cull, begin_sprites rasterizer, display.state flags=Cull",
})

rules.xna("raster.strip_winding", {
  text = "Every triangle of a strip counts as having the winding of the first.",
  evidence = "xna_api",
  source = "Direct3D 9 docs: D3DPRIMITIVETYPE",
})

rules.xna("raster.clipping", {
  text = "Geometry is cut to the view volume before the divide by w, so nothing behind the eye or beside the "
    .. "viewport shows.",
  evidence = "xna_api",
  source = "Direct3D 9 docs: Viewports and Clipping",
})

rules.xna("raster.interpolation", {
  text = "Vertex colours are interpolated with perspective, at the pixel centre.",
  evidence = "xna_image",
  source = "CNA tools/xna-oracle/scenes/colored3d.scene",
})

rules.xna("raster.lines", {
  text = "Lines are one pixel wide, and are never culled.",
  evidence = "xna_api",
  source = "Direct3D 9 docs: Rasterization Rules; Direct3D 9 docs: Culling State",
  used_by = "primitive=LineList, primitive=LineStrip",
})

rules.easygl("raster.lines_and_points", {
  text = "Lines and points follow the pixel centres of triangles. A point is one pixel, and is never culled.",
  any_centre = false,
})

rules.easygl("raster.multisample_toggle", {
  text = "On desktop GL, turning MultiSampleAntiAlias off makes edges hard. Elsewhere it changes nothing.",
})
