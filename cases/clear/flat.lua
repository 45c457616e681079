-- Clears seen in colour alone, so that a renderer without depth or stencil is held to them too.

case("under_viewport", { rule = "clear.whole_target" }, function()
  device { size = { 8, 6 } }
  viewport { rect = { 1, 2, 4, 3 } }
  clear { color = RED }
  fill { color = GREEN }
  expect_pixels { rect = { 1, 2, 4, 3 }, color = GREEN, outside = RED }
end)

case("not_blended", { rule = "clear.no_tests" }, function()
  device { size = { 4, 4 } }
  clear { color = { 200, 100, 50, 255 } }
  blend { preset = "Additive" }
  clear { color = { 10, 20, 30, 40 } }
  expect_pixels { color = { 10, 20, 30, 40 } }
end)

case("only_the_bound_target", { rule = { "clear.whole_target", "target.preserve" } }, function()
  device { size = { 4, 4 } }
  for _, id in ipairs { "first", "second" } do
    target { id = id, size = { 6, 2 }, usage = "PreserveContents" }
    set_targets { targets = id }
    clear { color = id == "first" and RED or BLUE }
  end
  set_targets {}
  clear { color = GREEN }
  expect_pixels { from = "first", color = RED }
  expect_pixels { from = "second", color = BLUE }
  expect_pixels { color = GREEN }
end)
