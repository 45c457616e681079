-- A read through the renderer would finish the frame itself.
local probe = require "lib.probe"

local OPTIONS = { rule = "device.present_shows" }

local function expect_shown(picture)
  present {}
  read_drawable {}
  expect_bytes { data = texels(8, 8, picture) }
end

local function show_frames(kind)
  local surface = probe.open(kind)
  for i, color in ipairs { { 200, 100, 50, 25 }, { 5, 60, 128, 255 } } do
    clear { color = BLUE }
    surface:quad { rect = { 1, i, 5, 3 }, color = color }
    expect_shown(probe.layers(BLUE, { { 1, i, 5, 3 }, color }))
  end
end

probe.cases({ "back_buffer" }, "frames", OPTIONS, show_frames)
probe.cases({ "msaa_back_buffer" }, "frames", { rule = { OPTIONS.rule, "raster.multisampled_centre" } }, show_frames)

-- The first device has drawn to the drawable that they share.
case("nothing_drawn", { rule = { OPTIONS.rule, "device.starts_cleared" } }, function()
  device { size = { 8, 8 } }
  clear { color = RED }
  switch_device {}
  expect_shown(probe.layers(BLACK))
end)
