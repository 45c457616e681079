-- Binds seen in colour alone, so that a renderer without depth or stencil is held to them too.

local function bind_twice(usage)
  device { size = { 4, 4 } }
  target { id = "t", size = { 6, 3 }, usage = usage }
  set_targets { targets = "t" }
  clear { color = RED }
  set_targets {}
  set_targets { targets = "t" }
  quad { rect = { 1, 0, 2, 1 }, size = { 6, 3 }, color = GREEN }
  set_targets {}
end

case("preserve", { rule = "target.preserve" }, function()
  bind_twice("PreserveContents")
  expect_pixels { from = "t", rect = { 1, 0, 2, 1 }, color = GREEN, outside = RED }
end)

case("discard", { rule = "target.discard" }, function()
  bind_twice("DiscardContents")
  expect_pixels { from = "t", rect = { 1, 0, 2, 1 }, color = GREEN, outside = BLACK }
end)

case("bind_resets_rectangles", { rule = "target.resets_rectangles" }, function()
  device { size = { 4, 4 } }
  target { id = "t", size = { 8, 6 } }
  rasterizer { scissor_test = true }
  scissor { rect = { 1, 1, 2, 2 } }
  viewport { rect = { 0, 1, 2, 2 } }
  set_targets { targets = "t" }
  fill { color = GREEN }
  set_targets {}
  fill { color = BLUE }
  expect_pixels { from = "t", color = GREEN }
  expect_pixels { color = BLUE }
end)
