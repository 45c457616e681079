-- Scripts in which the fuzzer caught the CPU reference's band leaving out a right result.

local function ramp(x, y)
  return { 22 + 31 * x, 250 - 29 * x, 60 + 45 * y, 255 }
end

case("filter_weight_between_256ths", { rule = "texture.range_and_precision", needs = "norm16" }, function()
  device { size = { 8, 12 } }
  texture { id = "wide", size = { 1, 2 }, format = "Rg32", data = { "u16", 65291, 31251, 255, 33376 } }
  begin_sprites {}
  sprite { texture = "wide", rect = { 1, 2, 6, 10 } }
  end_sprites {}
  expect_golden()
end)

case("ten_bits_rounded_down", { rule = "target.formats", needs = "sized_formats" }, function()
  device { size = { 8, 4 } }
  texture { id = "ramp", size = { 8, 4 }, data = texels(8, 4, ramp) }
  target { id = "ten", size = { 8, 4 }, format = "Rgba1010102" }
  set_targets { targets = "ten" }
  begin_sprites {}
  sprite { texture = "ramp", color = { 204, 204, 204, 255 } }
  end_sprites {}
  set_targets {}
  begin_sprites {}
  sprite { texture = "ten" }
  end_sprites {}
  expect_golden()
end)

case("whole_mip_level", { rule = "sampler.filter" }, function()
  device { size = { 16, 16 } }
  texture { id = "levels", size = { 8, 4 }, format = "Alpha8", mips = true, data = ("\0"):rep(32) }
  set_texture_data { texture = "levels", level = 1, data = ("\0"):rep(8) }
  set_texture_data { texture = "levels", level = 2, data = { 255, 255 } }
  set_texture_data { texture = "levels", level = 3, data = { 0 } }
  clear { color = RED }
  viewport { rect = { 0, 1, 4, 7 } }
  basic_effect { texture = "levels" }
  draw_user {
    primitive = "TriangleStrip", count = 2, layout = "Position:Vector2,TextureCoordinate:Vector2",
    data = { "f32", -0.5, 5 / 7, 0, 0, 0.5, 5 / 7, 1, 0, -0.5, -1, 0, 1, 0.5, -1, 1, 1 },
  }
  expect_golden()
end)

case("point_on_the_viewport_edge", { rule = "raster.lines_and_points" }, function()
  device { size = { 8, 8 } }
  viewport { rect = { 2, 2, 4, 4 } }
  basic_effect {}
  draw_user {
    primitive = "PointListEXT", count = 3, layout = "Position:Vector2",
    data = { "f32", -1, -1, -0.5, 0.5, 0.5, 0 },
  }
  expect_golden()
end)
