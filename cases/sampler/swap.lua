-- The texture changes under a sampler and an effect that stay as they are.

case("one_level_then_mips", { rule = "sampler.one_level" }, function()
  device { size = { 3, 1 } }
  local function solid(color)
    return texels(2, 2, function() return color end)
  end
  texture { id = "plain", size = { 2, 2 }, data = solid(RED) }
  texture { id = "chain", size = { 2, 2 }, mips = true, data = solid(BLUE) }
  set_texture_data { texture = "chain", level = 1, data = GREEN }
  sampler { preset = "PointWrap" }
  basic_effect { texture = "plain" }
  for x, name in pairs { [0] = "plain", "chain", "plain" } do
    bind_texture { texture = name }
    quad { rect = { x, 0, 1, 1 }, uv = { 0, 0, 8, 8 }, effect = false }
  end
  expect_pixels { rect = { 1, 0, 1, 1 }, color = GREEN, outside = RED }
end)
