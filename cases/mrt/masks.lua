local slots = require "lib.slots"
local tables = require "lib.tables"

local FIELDS = { "write", "write1", "write2", "write3" }

local function set_masks(masks)
  local state = {}
  for i, mask in ipairs(masks) do
    state[FIELDS[i]] = mask
  end
  blend(state)
end

local function expect_masked(ids, masks, ground)
  ground = ground or slots.GROUND
  for i, id in ipairs(ids) do
    local color = tables.generate(1, 4, function(channel)
      return (masks[i] >> (channel - 1) & 1 == 1 and slots.output(i - 1) or ground)[channel]
    end)
    expect_pixels { from = id, rect = slots.MARK, color = color, outside = ground }
  end
end

-- Each list of masks is put into GL by a draw, and the last is checked.
local SEQUENCES = {
  distinct = { { 1, 2, 4, 8 } },
  distinct_to_distinct = { { 1, 2, 4, 8 }, { 14, 2, 0, 7 } },
  distinct_to_equal = { { 1, 2, 4, 8 }, { 1, 1, 1, 1 } },
  equal_to_distinct = { { 1, 1, 1, 1 }, { 1, 2, 4, 8 } },
  first_changed = { { 15, 15, 15, 15 }, { 0, 15, 15, 15 } },
  last_changed = { { 15, 15, 15, 15 }, { 15, 15, 15, 0 } },
}

for name, sequence in pairs(SEQUENCES) do
  case(name, { rule = "mrt.masks", needs = "indexed_masks" }, function()
    local ids = slots.open(4)
    set_targets { targets = ids }
    slots.apply_effect()
    for i, masks in ipairs(sequence) do
      set_masks(masks)
      slots.draw(i < #sequence and { rect = { -8, 0, 4, 4 } } or nil)
    end
    set_targets {}
    expect_masked(ids, sequence[#sequence])
  end)
end

for name, masks in pairs { equal = { 1, 1, 1, 1 }, distinct = { 15, 0, 4, 8 } } do
  local needs = name == "equal" and "mrt" or "indexed_masks"
  case("clear_under_" .. name, { rule = { "mrt.clear", "clear.write_masks" }, needs = needs }, function()
    local ids, cleared = slots.open(4), { 99, 88, 77, 66 }
    set_masks(masks)
    set_targets { targets = ids }
    slots.apply_effect()
    slots.draw()
    clear { color = cleared }
    slots.draw()
    set_targets {}
    expect_masked(ids, masks, cleared)
  end)
end

case("unused_slots", { rule = "mrt.unequal_masks", needs = "mrt" }, function()
  local ids = slots.open(2)
  set_masks { 5, 5, 2, 8 }
  set_targets { targets = ids }
  set_masks { 5, 5, 8, 2 }
  slots.apply_effect()
  slots.draw()
  set_targets {}
  expect_masked(ids, { 5, 5 })
end)

case("single_target", { rule = "mrt.unequal_masks" }, function()
  set_targets { targets = slots.open(1) }
  set_masks { 5, 2, 8, 0 }
  slots.draw { effect = true }
  set_targets {}
  expect_masked({ "t0" }, { 5 })
end)

for slot = 1, 3 do
  local masks = { 15, 15, 15, 15 }
  masks[slot + 1] = 7

  case("unequal_at_bind.slot_" .. slot, { rule = "mrt.unequal_masks" }, function()
    local ids = slots.open(slot + 1)
    set_masks(masks)
    set_targets { targets = ids }
    expect_refused { error = "NotSupported", unless = "indexed_masks" }
    expect_state { targets = 0, unless = "indexed_masks" }
    expect_state { targets = slot + 1, when = "indexed_masks" }
  end)

  case("unequal_later.slot_" .. slot, { rule = "mrt.unequal_masks", needs = "mrt" }, function()
    local ids = slots.open(slot + 1)
    set_targets { targets = ids }
    set_masks(masks)
    expect_refused { error = "NotSupported", unless = "indexed_masks" }
    slots.apply_effect()
    slots.draw()
    set_targets {}
    local full = slots.output(slot)
    slots.expect(ids[slot + 1], full, { unless = "indexed_masks" })
    slots.expect(ids[slot + 1], { full[1], full[2], full[3], slots.GROUND[4] }, { when = "indexed_masks" })
  end)
end
