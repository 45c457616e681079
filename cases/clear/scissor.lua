-- cases/clear/scissor.lua defines clear.scissor.*
case("ignored", { rule = "clear.whole_target" }, function()
  device { size = { 64, 64 } }
  rasterizer { scissor_test = true }
  scissor { rect = { 8, 8, 16, 16 } }
  clear { color = { 255, 0, 0, 255 } }
  fill { color = { 0, 255, 0, 255 } } -- helper: one quad over the viewport
  expect_pixels { rect = { 8, 8, 16, 16 }, color = { 0, 255, 0, 255 }, outside = { 255, 0, 0, 255 } }
  expect_golden()
end)
