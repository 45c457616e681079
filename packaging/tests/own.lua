case("red", function()
  device { size = { 4, 4 } }
  clear { color = { 255, 0, 0, 255 } }
  expect_pixels { color = { 255, 0, 0, 255 } }
end)
